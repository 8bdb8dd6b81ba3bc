//! Claims and their grades, timeline marks, plans, world models and search.

mod check;
mod claim;
mod grade;
mod marks;
mod rates;

pub use check::{Finding, Transition, Verdict};
pub use claim::{Claim, ClaimError, FORMS, Part, parse_claims};
pub use grade::{GradedClaim, MoveGrade, grade_move};
pub use marks::{Mark, MoveMarks, describe_move, mark_run, step_counter};
pub use rates::{HitRates, Tally};
