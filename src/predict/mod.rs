//! Claims and their grades, timeline marks, plans, world models and search.

mod check;
mod claim;
mod draft;
mod grade;
mod marks;
pub mod model;
mod plan;
mod rates;
mod samples;

pub use check::{Finding, Transition, Verdict};
pub use claim::{Claim, ClaimError, FORMS, Part, parse_claims};
pub use draft::{Draft, Pointing, Press, Remark};
pub use grade::{GradedClaim, MoveGrade, grade_move};
pub use marks::{Mark, MoveMarks, describe_move, mark_run, step_counter};
pub use plan::{Halt, Predicted, action_token, parse_action_token};
pub use rates::{HitRates, Tally};
pub use samples::{SAMPLE_GAME, SAMPLE_MODELS, SAMPLE_RUNS, Sample};
