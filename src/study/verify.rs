//! Runs games: to admit one to a study, and to play a participant's attempt again.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::definition::setup;
use super::{Attempt, StudyError, StudyGame, StudyResult, checksum};
use crate::board::{Action, State};
use crate::engine::{self, Frame, GameError, Simulator, UnsupportedName};
use crate::games::{Game, Session, source_hash};
use crate::run::{Counts, Format, Move, Offered, Run};

/// What the replay says of one level that was reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Level {
    pub actions: u32,
    pub finished: bool,
}

/// An attempt's levels, or why it failed its replay.
pub type Check = Result<Vec<Level>, String>;

impl Level {
    /// The levels that a run reached. Empty for one that began past the first.
    pub fn all_of(counts: &Counts) -> Vec<Self> {
        let reached = if counts.skipped == 0 { counts.levels_reached().max(counts.finished.len()) } else { 0 };
        (0..reached)
            .map(|level| Self { actions: counts.on_level(level), finished: counts.is_finished(level) })
            .collect()
    }
}

/// Pins a game for a study, if the simulator can run all of it and its reset restarts only the level.
pub fn admit(game: &Game, seed: u64) -> Result<StudyGame, StudyError> {
    let refuse = |why: &dyn Display| StudyError(format!("{} cannot be used in a study: {why}", game.info.id));
    let check = engine::check(&game.source);
    // A participant has one attempt, so what might stop the game is refused even where random play never reached it.
    if let Some(UnsupportedName { file, line, name }) = check.unsupported.first() {
        return Err(refuse(&format!(
            "{file}, line {line}: {name} is not supported. If play never needs it, remove it"
        )));
    }
    let (mut simulator, opening) = Simulator::load(&game.source, &setup(seed)).map_err(|error| refuse(&error))?;
    if let Some(failure) = check.failures.first() {
        return Err(refuse(&format!("on level {}, {}", failure.level.max(1), failure.error)));
    }
    if simulator.act(Action::Reset).map_err(|error| refuse(&error))?.full_reset {
        return Err(refuse(&"its reset restarts the whole game, not the level"));
    }
    let offered: Offered = opening.available.into_iter().collect();
    Ok(StudyGame::new(game, simulator.class_name(), opening.win_levels, offered.0))
}

/// Checks attempts against their games. Each game is loaded once for each seed, and copied for each attempt.
pub struct Verifier {
    games: Vec<(String, Game)>,
    loaded: HashMap<(usize, u64), (Simulator, Frame)>,
}

impl Verifier {
    pub fn new(games: impl IntoIterator<Item = Game>) -> Self {
        Self {
            games: games.into_iter().map(|game| (source_hash(&game.source), game)).collect(),
            loaded: HashMap::new(),
        }
    }

    /// One check for each of the result's attempts.
    pub fn check(&mut self, result: &StudyResult) -> Vec<Check> {
        result.attempts.iter().map(|attempt| self.check_attempt(attempt, result.seed)).collect()
    }

    /// How many levels the attempt's game has, if it is at hand.
    pub fn levels(&mut self, attempt: &Attempt, seed: u64) -> Option<u32> {
        self.opening(attempt, seed).ok().map(|(_, frame)| frame.win_levels)
    }

    fn opening(&mut self, attempt: &Attempt, seed: u64) -> Result<&(Simulator, Frame), String> {
        let index = self.games.iter().position(|(hash, _)| attempt.is_of(hash));
        let index = index.ok_or_else(|| {
            format!("this version of {} is not at hand; give its file, or its study's", attempt.game_id)
        })?;
        Ok(match self.loaded.entry((index, seed)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(Simulator::load(&self.games[index].1.source, &setup(seed)).map_err(|e| e.to_string())?)
            }
        })
    }

    fn check_attempt(&mut self, attempt: &Attempt, seed: u64) -> Check {
        let (simulator, opening) = self.opening(attempt, seed)?;
        let mut simulator = simulator.clone();
        // Only counts are wanted, so the run keeps no boards.
        let mut run = Run::default();
        let mut sum = opening.boards.last().map_or(0, |board| checksum(0, board));
        let mut sums = Vec::new();
        for (step, number) in attempt.steps.iter().zip(1..) {
            let frame = simulator.act(step.action).map_err(|error| format!("at move {number}, {error}"))?;
            let settled = frame.boards.last().filter(|_| !frame.full_reset);
            sum = checksum(sum, settled.ok_or_else(|| format!("move {number} could not have been made"))?);
            let Frame { state, levels_done, .. } = frame;
            if levels_done != run.levels_done(number - 1) && state != State::Win {
                sums.push(sum);
            }
            run.moves.push(Move { action: Some(step.action), state, levels_done, ..Move::default() });
        }
        sums.push(sum);
        if sums != attempt.checksums {
            let agreed = sums.iter().zip(&attempt.checksums).take_while(|(ours, theirs)| ours == theirs).count();
            return Err(format!("the boards of level {} are not those that the participant saw", agreed + 1));
        }
        Ok(Level::all_of(&run.counts()))
    }
}

/// An attempt as a run with all its boards, to watch or to export.
pub fn replay(game: &Game, result: &StudyResult, attempt: &Attempt) -> Result<Run, GameError> {
    let mut session = Session::start(game, setup(result.seed), Some(attempt.started))?;
    for (action, time) in attempt.timed_actions() {
        session.act(action, Some(time))?;
    }
    let mut run = session.run;
    run.labels.name = Some(format!("Participant {}", result.participant.id));
    run.source.format = Format::Study;
    Ok(run)
}
