//! Runs of built-in games, which travel as their actions and are played again on arrival.

use super::Fault;
use super::format::Script;
use super::select::{kept, with_frames};
use super::wire::MAX_BOARDS;
use crate::checksum::crc32;
use crate::games::{self, Session};
use crate::run::{Effect, Move, Run};

/// A script for `part` of `whole`, and `part` without what the game will say, if the game does give this very run.
pub fn write(whole: &Run, part: &Run) -> Option<(Script, Run)> {
    /// After more actions than this, a part's own boards are likely to be shorter.
    const LONGEST_LEAD_IN: usize = 2_000;
    let before = part.number_in_whole(0);
    if whole.part.is_some() || !part.has_boards() || before > LONGEST_LEAD_IN {
        return None;
    }
    let script = Script {
        lead_in: whole.moves[..before].iter().map(|played| played.action).collect(),
        animations: (0..=part.moves.len()).any(|number| part.frames(number).len() > 1),
        checksum: checksum(part),
    };
    play(&script, part).ok()?;
    let mut bare = with_frames(part, part, |_| 0..0);
    bare.setup.source_hash = None;
    Some((script, bare))
}

/// Fills in `bare` by playing its actions.
pub fn play(script: &Script, bare: &Run) -> Result<Run, Fault> {
    let id = bare.setup.game_id.as_deref().unwrap_or_default();
    let game = games::built_in(id).filter(|game| game.info.id == id).ok_or_else(|| Fault::UnknownGame(id.into()))?;
    let mut session = Session::start(&game, bare.setup.clone(), None).map_err(|_| Fault::PlaysOtherwise)?;
    for action in script.lead_in.iter().copied().chain(bare.moves.iter().map(|played| played.action)) {
        let outcome = action.and_then(|action| session.act(action, None).ok());
        if outcome.is_none_or(|outcome| outcome.effect != Effect::Counts) {
            return Err(Fault::PlaysOtherwise);
        }
        if session.run.boards.len() > MAX_BOARDS {
            return Err(Fault::TooLarge { limit: MAX_BOARDS, unit: "boards" });
        }
    }

    let played = session.run.slice(script.lead_in.len() + 1..=session.run.moves.len());
    let mut run = with_frames(bare, &played, |ids| kept(ids, script.animations));
    run.setup.source_hash = played.setup.source_hash;
    run.available = played.available;
    for (made, &Move { state, levels_done, available, .. }) in run.moves.iter_mut().zip(&played.moves) {
        (made.state, made.levels_done, made.available) = (state, levels_done, available);
    }
    if checksum(&run) == script.checksum { Ok(run) } else { Err(Fault::PlaysOtherwise) }
}

/// Of every board, state and level count.
fn checksum(run: &Run) -> u32 {
    (0..=run.moves.len()).fold(0, |sum, number| {
        let sum =
            [run.state(number).name().as_bytes(), &run.levels_done(number).to_le_bytes()].into_iter().fold(sum, crc32);
        run.frames(number).fold(sum, |sum, id| crc32(sum, run.boards.get(id).cells()))
    })
}
