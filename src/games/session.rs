//! A game in progress and the run that it makes.

use super::{Game, assign, source_hash};
use crate::board::Action;
use crate::engine::{Frame, GameError, Simulator};
use crate::run::{Effect, Move, Run, Setup};

/// Plays a game and counts its actions by the official rules.
#[derive(Clone)]
pub struct Session {
    simulator: Simulator,
    /// The run so far. Its labels and notes, and the reasoning and predictions of its moves, are the caller's to set.
    pub run: Run,
}

/// What came of one action.
#[derive(Debug)]
pub struct Outcome {
    pub effect: Effect,
    pub frame: Frame,
    /// The run that a full reset brought to an end.
    pub closed: Option<Run>,
}

impl Session {
    /// Loads `game` and opens a run. The game's id and hash are filled into `setup`, and a run that starts on a later
    /// level is practice. Times, here and below, are milliseconds since the Unix epoch.
    pub fn start(game: &Game, mut setup: Setup, time: Option<i64>) -> Result<Self, GameError> {
        setup.source_hash = Some(source_hash(&game.source));
        setup.practice |= setup.start_level > 0;
        setup.game_id = Some(game.info.id.clone());
        let (simulator, mut frame) = Simulator::load(&game.source, &setup)?;
        if setup.start_level > 0 {
            // The opening reset showed the first level.
            frame.boards = vec![simulator.board()?];
        }
        let mut run = opened(Run { setup, ..Run::default() }, &frame, time);
        assign(&mut run, &game.info.id, std::slice::from_ref(&game.info));
        Ok(Self { simulator, run })
    }

    /// Plays the first `moves` moves of `run` again, keeping their times, reasoning and predictions, to go on from
    /// there. The boards and counts are the game's. It stops early at a move whose action the log lost.
    pub fn resume(game: &Game, run: &Run, moves: usize) -> Result<Self, GameError> {
        let mut session = Self::start(game, run.setup.clone(), run.started)?;
        session.run.labels = run.labels.clone();
        session.run.notes = run.notes.clone();
        session.run.agents = run.agents.clone();
        for played in run.moves.iter().take(moves).take_while(|played| played.action.is_some()) {
            session.repeat(run, played)?;
        }
        Ok(session)
    }

    /// A new practice run that goes on from move `number` of `run`.
    pub fn take_over(game: &Game, run: &Run, number: usize) -> Result<Self, GameError> {
        let mut session = Self::resume(game, run, number)?;
        session.run.setup.practice = true;
        session.run.labels = Default::default();
        Ok(session)
    }

    /// Plays one action. After an error the run is as it was, but the game cannot go on.
    pub fn act(&mut self, action: Action, time: Option<i64>) -> Result<Outcome, GameError> {
        let frame = self.simulator.act(action)?;
        let mut closed = None;
        let effect = if frame.boards.is_empty() {
            Effect::Refused
        } else if action == Action::Reset && frame.full_reset {
            let setup = Setup { start_level: 0, ..self.run.setup.clone() };
            let next =
                Run { setup, baselines: self.run.baselines.clone(), labels: self.run.labels.clone(), ..Run::default() };
            closed = Some(std::mem::replace(&mut self.run, opened(next, &frame, time)));
            Effect::Opens
        } else {
            self.run.moves.push(Move {
                action: Some(action),
                boards: self.run.boards.extend(&frame.boards),
                state: frame.state,
                levels_done: frame.levels_done,
                available: frame.available.iter().copied().collect(),
                time,
                ..Move::default()
            });
            Effect::Counts
        };
        Ok(Outcome { effect, frame, closed })
    }

    /// Plays a move of another run, keeping what its player said about it. `None` if its action was lost.
    pub fn repeat(&mut self, from: &Run, played: &Move) -> Result<Option<Outcome>, GameError> {
        let Some(action) = played.action else { return Ok(None) };
        let outcome = self.act(action, played.time)?;
        if let (Effect::Counts, Some(made)) = (outcome.effect, self.run.moves.last_mut()) {
            let said = from.copy_move(&Move { boards: 0..0, ..played.clone() }, &mut self.run.boards);
            let Move { state, levels_done, available, .. } = *made;
            *made = Move { boards: made.boards.clone(), state, levels_done, available, ..said };
        }
        Ok(Some(outcome))
    }

    /// The game itself, to clone for a search or to read what it printed. Acting on it goes uncounted.
    pub fn simulator(&mut self) -> &mut Simulator {
        &mut self.simulator
    }
}

fn opened(mut run: Run, frame: &Frame, time: Option<i64>) -> Run {
    run.opening = run.boards.extend(&frame.boards);
    run.win_levels = Some(frame.win_levels);
    run.available = frame.available.iter().copied().collect();
    run.started = time;
    run
}
