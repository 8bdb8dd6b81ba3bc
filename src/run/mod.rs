//! A [`Run`]: one attempt at one game, whether played here, read from a log or unpacked from a link.

mod about;
mod boards;
mod counts;
mod part;
mod prediction;
mod setup;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use about::{Agent, BaselineSource, Baselines, Format, Labels, Problem, Source, Verification};
pub use boards::{BoardId, Boards};
pub use counts::{Counts, Effect, Reported};
pub use part::Part;
pub use prediction::{ExpectedCell, LoggedClaim, PlanStep, Prediction};
pub use setup::{Offered, ResetRule, Setup};

use crate::board::{Action, Board, State};

/// Bytes of memory for all runs together. Boards are stored compactly: 1.5 GB of recording takes about 50 MB.
pub const MEMORY_BYTES: usize = 1 << 30;
/// The same in words.
pub const MEMORY: &str = "1 GB of memory for the runs opened at once";

/// One attempt at one game, from the reset that opens it.
///
/// It crosses from the worker to the page with postcard, so no field here or below may be skipped or untagged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub setup: Setup,
    /// How many levels the game has, where that is known.
    pub win_levels: Option<u32>,
    /// The boards of the opening reset, which is free. Empty where the log lacks them.
    pub opening: Range<BoardId>,
    /// The time of the opening reset, in milliseconds since the Unix epoch.
    pub started: Option<i64>,
    /// The actions on offer at the opening.
    pub available: Offered,
    /// Every counted action. Users number these from 1; the opening is move 0.
    pub moves: Vec<Move>,
    pub boards: Boards,
    /// The log holds actions alone: the moves' `state` and `levels_done` mean nothing until the run is rebuilt.
    pub actions_only: bool,
    /// Counts that a scorecard or a log's own summary gives. They are preferred to counting `moves`.
    pub reported: Option<Reported>,
    /// Set when this is only a stretch of a longer run.
    pub part: Option<Part>,
    pub baselines: Option<Baselines>,
    pub labels: Labels,
    pub source: Source,
    /// What was wrong with the log.
    pub problems: Vec<Problem>,
    /// What came of playing the run again in its game.
    pub verification: Option<Verification>,
    /// The agent and its sub-agents, where the log names them. A parent comes before its children.
    pub agents: Vec<Agent>,
    /// The player's own page of notes.
    pub notes: String,
}

/// One counted action and what came of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// `None` where the log lost it.
    pub action: Option<Action>,
    /// The animation, ending in the settled board. Empty where the log lacks boards.
    pub boards: Range<BoardId>,
    pub state: State,
    pub levels_done: u32,
    /// The actions on offer after this one.
    pub available: Offered,
    /// Milliseconds since the Unix epoch.
    pub time: Option<i64>,
    /// Shared, since one piece of reasoning often leads to many moves.
    pub reasoning: Option<Arc<str>>,
    pub prediction: Option<Box<Prediction>>,
    /// Its place among the actions that were sent together.
    pub plan: Option<PlanStep>,
    /// Tokens, in and out, spent since the move before.
    pub tokens: Option<u64>,
    /// US dollars spent since the move before.
    pub cost: Option<f64>,
    /// Who made it, as an index into [`Run::agents`].
    pub agent: Option<u32>,
}

impl Run {
    /// Move `number`, from 1.
    pub fn get(&self, number: usize) -> Option<&Move> {
        self.moves.get(number.checked_sub(1)?)
    }

    /// The boards of move `number`, where 0 is the opening.
    pub fn frames(&self, number: usize) -> Range<BoardId> {
        match number {
            0 => self.opening.clone(),
            _ => self.get(number).map_or(0..0, |played| played.boards.clone()),
        }
    }

    /// The board on which move `number` came to rest, where 0 is the opening.
    pub fn settled(&self, number: usize) -> Option<Board> {
        self.frames(number).last().map(|id| self.boards.get(id))
    }

    /// Whether there is anything to draw.
    pub fn has_boards(&self) -> bool {
        !self.boards.is_empty()
    }

    /// Levels finished after move `number`, where 0 is the opening.
    pub fn levels_done(&self, number: usize) -> u32 {
        self.get(number).map_or(self.part.as_ref().map_or(0, |part| part.levels_done), |played| played.levels_done)
    }

    /// The level, from 0, that move `number` was made on. The move that finishes a level belongs to it.
    pub fn level_of(&self, number: usize) -> u32 {
        self.setup.start_level.saturating_add(self.levels_done(number.saturating_sub(1)))
    }

    /// How the game stood after move `number`, where 0 is the opening.
    pub fn state(&self, number: usize) -> State {
        self.get(number).map_or(self.part.as_ref().map_or(State::NotFinished, |part| part.state), |played| played.state)
    }

    /// Whether damage to the log may have changed the counts, and so the score.
    pub fn is_uncertain(&self) -> bool {
        self.problems.iter().any(|problem| problem.uncertain)
    }

    /// Tokens spent on the whole run, where the log has them.
    pub fn tokens(&self) -> Option<u64> {
        let logged = || self.moves.iter().filter_map(|played| played.tokens).reduce(u64::saturating_add);
        self.reported.as_ref().and_then(|reported| reported.tokens).or_else(logged)
    }

    /// US dollars spent on the whole run: the label, or else the sum of the moves' costs.
    pub fn cost(&self) -> Option<f64> {
        self.labels.cost.or_else(|| self.moves.iter().filter_map(|played| played.cost).reduce(|sum, cost| sum + cost))
    }

    /// Milliseconds from the first logged time to the last.
    pub fn duration(&self) -> Option<i64> {
        let logged = || {
            let mut times = self.started.into_iter().chain(self.moves.iter().filter_map(|played| played.time));
            let first = times.next()?;
            times.next_back()?.checked_sub(first)
        };
        self.reported.as_ref().and_then(|reported| reported.duration).or_else(logged)
    }

    /// Roughly the bytes that the run takes, less its moves' texts.
    pub fn weight(&self) -> usize {
        size_of::<Self>() + self.notes.len() + size_of_val(self.moves.as_slice()) + self.boards.weight()
    }

    /// The run without its moves, boards and notes, for lists and scorecards. It counts and scores the same.
    pub fn outline(&self) -> Self {
        let score = self.reported.as_ref().and_then(|reported| reported.score);
        Self {
            reported: Some(Reported { counts: self.counts(), score, tokens: self.tokens(), duration: self.duration() }),
            labels: Labels { cost: self.cost(), ..self.labels.clone() },
            ..self.header()
        }
    }

    /// A copy of everything but the moves, boards, agents and notes.
    pub fn header(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            win_levels: self.win_levels,
            started: self.started,
            available: self.available,
            actions_only: self.actions_only,
            reported: self.reported.clone(),
            part: self.part.clone(),
            baselines: self.baselines.clone(),
            labels: self.labels.clone(),
            source: self.source.clone(),
            problems: self.problems.clone(),
            verification: self.verification.clone(),
            ..Self::default()
        }
    }
}
