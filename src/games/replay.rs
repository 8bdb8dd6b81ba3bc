//! Plays a logged run again in its game, to check its boards or to give it some.

use std::error::Error;

use super::{Game, Session, names_game, public, source_hash};

use crate::run::{Effect, MEMORY, MEMORY_BYTES, Run, Verification};

fn no_room() -> Box<dyn Error> {
    format!("its boards are past the limit of {MEMORY}").into()
}

/// The game of `run` among `games`: by source hash, else by id. Another version of the game will not do.
pub fn game_for<'a>(run: &Run, games: impl IntoIterator<Item = &'a Game> + Clone) -> Option<&'a Game> {
    let find = |wanted: &dyn Fn(&Game) -> bool| games.clone().into_iter().find(|game| wanted(game));
    let by_hash = run.setup.source_hash.as_ref().and_then(|hash| find(&|game| source_hash(&game.source) == *hash));
    by_hash.or_else(|| {
        let id = run.setup.game_id.as_deref()?;
        find(&|game| game.info.id == id)
            .or_else(|| find(&|game| names_game(id, &game.info.id) || names_game(&game.info.id, id)))
    })
}

/// Plays `run` in `game` and sets its [`Verification`]. Where the game agrees with the log, boards that the log lacks
/// are filled in; where it does not, the run is left as logged.
///
/// The result is that one run, except for a bare list of actions, in which full resets may open several.
pub fn check(run: Run, game: &Game) -> Vec<Run> {
    check_within(run, game, &mut { MEMORY_BYTES })
}

/// As [`check`], taking the boards that it adds out of `room` bytes. A short list of actions can make a great many.
pub fn check_within(mut run: Run, game: &Game, room: &mut usize) -> Vec<Run> {
    let lost = run.moves.iter().position(|played| played.action.is_none());
    let verdict = match lost {
        _ if run.part.is_some() => Ok(Verification::Failed("this is only a part of a run".into())),
        _ if run.moves.is_empty() && run.counts().actions() > 0 => {
            Ok(Verification::Failed("there are only totals".into()))
        }
        Some(index) => Ok(Verification::Failed(format!("the log lost the action of move {}", index + 1))),
        // Without boards or levels to compare, the wrong version would give wrong counts unnoticed.
        None if let Some(id) = other_version(&run, game) => {
            Ok(Verification::Failed(format!("the game at hand is another version, {id}")))
        }
        None if run.actions_only => match rebuild(&run, game, room) {
            Ok(runs) => return runs,
            Err(error) => Err(error),
        },
        None => verify(&mut run, game, room),
    };
    run.verification = Some(verdict.unwrap_or_else(|error| Verification::Failed(error.to_string())));
    vec![run]
}

/// For a list of actions: the id of `game`, if that is known to differ from the one that the list names. A game that
/// came without its version is told by its opening board.
fn other_version(list: &Run, game: &Game) -> Option<String> {
    let logged = list.setup.game_id.as_deref().filter(|id| list.actions_only && id.contains('-'))?;
    let by_board = || Some(public::by_opening(&game.opening()?)?.id);
    let own = Some(game.info.id.as_str()).filter(|id| id.contains('-')).or_else(by_board)?;
    (own != logged).then(|| own.into())
}

/// `played`, with all that the log said about the run as a whole.
fn with_header(played: Run, logged: &Run) -> Run {
    let baselines = logged.baselines.iter().chain(&played.baselines).min_by_key(|baselines| baselines.source).cloned();
    let mut header = logged.header();
    header.setup.game_id = header.setup.game_id.or(played.setup.game_id);
    header.setup.source_hash = played.setup.source_hash;
    let Run { win_levels, opening, started, available, moves, boards, .. } = played;
    let (agents, notes) = (logged.agents.clone(), logged.notes.clone());
    Run {
        win_levels,
        opening,
        started,
        available,
        moves,
        boards,
        baselines,
        agents,
        notes,
        actions_only: false,
        ..header
    }
}

fn rebuild(list: &Run, game: &Game, room: &mut usize) -> Result<Vec<Run>, Box<dyn Error>> {
    let mut session = Session::start(game, list.setup.clone(), list.started)?;
    let (mut runs, mut left) = (Vec::new(), *room);
    for played in &list.moves {
        if let Some(closed) = session.repeat(list, played)?.and_then(|outcome| outcome.closed) {
            left = left.saturating_sub(closed.weight() + list.notes.len());
            runs.push(closed);
        }
        if session.run.weight() > left {
            return Err(no_room());
        }
    }
    *room = left.saturating_sub(session.run.weight());
    runs.push(session.run);
    let rebuilt = |run| Run { verification: Some(Verification::Rebuilt), reported: None, ..with_header(run, list) };
    Ok(runs.into_iter().map(rebuilt).collect())
}

fn verify(logged: &mut Run, game: &Game, room: &mut usize) -> Result<Verification, Box<dyn Error>> {
    let mut session = Session::start(game, logged.setup.clone(), logged.started)?;
    for number in 0..=logged.moves.len() {
        let outcome = logged.get(number).map(|played| session.repeat(logged, played)).transpose()?.flatten();
        let how = match outcome.map(|outcome| outcome.effect) {
            Some(Effect::Opens) => Some("the reset starts the whole game again".into()),
            Some(Effect::Refused) => Some("the game is over and refuses the action".into()),
            // A run that starts on a later level may open on that level's board, or on the reset's.
            None if logged.setup.start_level > 0 => None,
            Some(Effect::Counts) | None => difference(logged, &session.run, number),
        };
        if let Some(how) = how {
            return Ok(Verification::Differs { number: number as u32, how });
        }
        if session.run.weight() > *room + logged.weight() {
            return Err(no_room());
        }
    }
    let verdict = if logged.has_boards() { Verification::Reproduced } else { Verification::Rebuilt };
    if (0..=logged.moves.len()).any(|number| logged.frames(number).is_empty()) {
        *room = (*room + logged.weight()).saturating_sub(session.run.weight());
        *logged = with_header(session.run, logged);
    }
    Ok(verdict)
}

/// Animations are not compared: many logs lack them, and a game may draw one at random.
fn difference(logged: &Run, played: &Run, number: usize) -> Option<String> {
    let levels = [logged, played].map(|run| run.levels_done(number));
    if levels[0] != levels[1] {
        return Some(format!("the log has {} levels finished and the game {}", levels[0], levels[1]));
    }
    let states = [logged, played].map(|run| run.state(number).name());
    if states[0] != states[1] && logged.source.format.has_states() {
        return Some(format!("the log says {} and the game {}", states[0], states[1]));
    }
    let (expected, actual) = (logged.settled(number)?, played.settled(number)?);
    let mut differing = expected.cells().iter().zip(actual.cells()).enumerate().filter(|(_, (a, b))| a != b);
    let (first, (in_log, in_game)) = differing.next()?;
    let (x, y, cells) = (first % crate::board::SIDE, first / crate::board::SIDE, differing.count() + 1);
    Some(format!("{cells} of the cells, the first at {x},{y}, which is {in_log} in the log and {in_game} in the game"))
}
