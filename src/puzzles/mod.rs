//! ARC-AGI-1 and -2: tasks, attempts at them, and pass@2.
//!
//! Files of any supported layout are read into a [`Collection`], and [`score`] marks one of its [`Submission`]s
//! against its tasks.

mod attempts;
mod collection;
mod grid;
mod json;
mod marking;
mod read;
mod report;
pub mod samples;

pub use attempts::{Answer, Attempt, Entry, Note, PairIndex, Program, Reported, Submission, TaskAttempts};
pub use collection::{Collection, Example, Task, Tasks, Test};
pub use grid::{BOARD_COLOURS, Flaw, Grid, MAX_SIDE};
pub use marking::{ATTEMPTS_ALLOWED, Marked, mark};
pub use read::{PuzzleError, looks_like_puzzles, task_id_in};
pub use report::{Outcome, Report, TaskScore, Unscorable, score};
