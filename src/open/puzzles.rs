//! ARC-AGI-1 and -2 files among the leftovers.

use super::{Leftovers, Opened};
use crate::games::name_of;
use crate::puzzles::{looks_like_puzzles, task_id_in};
use crate::run::Problem;

/// A file that is plainly a puzzle file and cannot be read is a problem even in a folder: a task that went missing
/// unnoticed would raise a score.
pub fn claim(leftovers: &mut Leftovers, opened: &mut Opened) {
    // Among logs and games, other JSON is theirs, and a list of grids is more likely to be levels than solutions.
    let alone = opened.is_empty();
    leftovers.claim(|path, bytes| {
        let named_as_task = path.ends_with(".json") && task_id_in(name_of(path)).is_some();
        let plainly = looks_like_puzzles(bytes) || alone && named_as_task;
        (plainly || alone)
            && match opened.puzzles.read(path, bytes) {
                Ok(()) => true,
                Err(error) => {
                    opened.problems.extend(plainly.then(|| Problem::new(path, error.to_string())));
                    plainly
                }
            }
    });
}
