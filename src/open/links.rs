//! Links to runs, pasted or saved as files.

use super::{Leftovers, Opened, Options};
use crate::games;
use crate::link;
use crate::logs::limits;
use crate::run::Problem;

/// Opens each file that holds a link. Within a folder it must be named as one, since any text may mention a link.
/// `room` is the memory that is left for runs.
pub fn claim(leftovers: &mut Leftovers, options: &Options, room: &mut usize, opened: &mut Opened) {
    let picked = leftovers.picked();
    leftovers.claim(|path, bytes| {
        let is_meant = picked.contains(path) || path.ends_with(link::FILE_ENDING);
        let Some(text) = is_meant.then(|| String::from_utf8_lossy(bytes)).filter(|text| link::is_in(text)) else {
            return false;
        };
        if *room == 0 {
            opened.problems.push(Problem::new(path, limits::exceeded(limits::MEMORY).to_string()));
            return true;
        }
        match link::open(&text) {
            Ok(shared) => {
                let at = shared.run.number_in_whole(shared.landing.at);
                opened.landing = Some(link::Landing { at, ..shared.landing.clone() });
                let mut run = shared.into_run();
                run.source.file = path.into();
                *room = room.saturating_sub(run.weight());
                let built_in = run.setup.game_id.as_deref().and_then(games::built_in);
                let at_hand = opened.games.iter().chain(&options.library).chain(&built_in);
                match games::game_for(&run, at_hand).filter(|_| options.verify || !run.has_boards()) {
                    Some(game) => opened.runs.extend(games::check_within(run, game, room)),
                    None => opened.runs.push(run),
                }
            }
            Err(error) => opened.problems.push(Problem::new(path, error.to_string())),
        }
        true
    });
}
