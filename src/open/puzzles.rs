//! ARC-AGI-1 and -2 files among the leftovers.
//!
//! A puzzle file that cannot be read is a problem even in a folder: a task that went missing unnoticed could raise a
//! score.

use super::leftovers::why_not;
use super::{Leftovers, Opened};
use crate::games::name_of;
use crate::puzzles::{PuzzleError, looks_like_puzzles, task_id_in};
use crate::run::Problem;

/// Takes the files that begin as puzzle files do. They come in thousands, so this goes before other readers look.
pub fn claim_plain(leftovers: &mut Leftovers, opened: &mut Opened) {
    leftovers.claim(|path, bytes| {
        match looks_like_puzzles(bytes).then(|| opened.puzzles.read(path, bytes)) {
            None | Some(Err(PuzzleError::Unknown)) => return false,
            Some(Err(error)) => opened.problems.push(Problem::new(path, error.to_string())),
            Some(Ok(())) => {}
        }
        true
    });
}

/// Tries what nothing else wanted, unless there are logs or games: among those, a list of grids is likelier to be
/// levels than solutions.
pub fn claim_rest(leftovers: &mut Leftovers, opened: &mut Opened) {
    if !opened.runs.is_empty() || !opened.games.is_empty() {
        return;
    }
    leftovers.claim(|path, bytes| {
        let message = match opened.puzzles.read(path, bytes) {
            Ok(()) => return true,
            Err(_) if !path.ends_with(".json") || task_id_in(name_of(path)).is_none() => return false,
            Err(PuzzleError::NotJson(_)) if !bytes.starts_with(b"[") => why_not(path, bytes),
            Err(error) => error.to_string(),
        };
        opened.problems.push(Problem::new(path, message));
        true
    });
}
