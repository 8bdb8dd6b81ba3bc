//! The marks of a run's moves, which a worker finds.

use crate::predict::MoveMarks;
use crate::run::Run;
use crate::web::jobs::replay::Marks;
use crate::web::prelude::*;

/// The marks by move number, which are none until they are found, and why they could not be.
#[hook]
pub fn use_marks(run: &Same<Run>) -> (Same<Vec<MoveMarks>>, Option<Failure>) {
    let none = Same(use_memo((), |()| Vec::new()));
    match use_load(run.clone(), |run| worker::call(Marks(run.0)).into_future()) {
        Some(Ok(marks)) => (marks, None),
        waiting => (none, waiting.and_then(Result::err)),
    }
}
