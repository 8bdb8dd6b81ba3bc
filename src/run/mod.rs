//! A [`Run`]: one attempt at one game, whether played here, read from a log or unpacked from a link.

mod boards;
mod setup;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use boards::{BoardId, Boards};
pub use setup::{ResetRule, Setup};

use crate::board::{Action, Board, State};

/// One attempt at one game, from the reset that opens it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub setup: Setup,
    /// How many levels the game has, where that is known.
    pub win_levels: Option<u32>,
    /// The boards of the opening reset, which is free. Empty where the log lacks them.
    pub opening: Range<BoardId>,
    /// Every counted action. Users number these from 1; the opening is move 0.
    pub moves: Vec<Move>,
    pub boards: Boards,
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
    /// Milliseconds since the Unix epoch.
    pub time: Option<i64>,
    /// Shared, since one piece of reasoning often leads to many moves.
    pub reasoning: Option<Arc<str>>,
}

impl Run {
    /// The boards of move `number`, where 0 is the opening.
    pub fn frames(&self, number: usize) -> Range<BoardId> {
        match number.checked_sub(1) {
            None => self.opening.clone(),
            Some(index) => self.moves.get(index).map_or(0..0, |played| played.boards.clone()),
        }
    }

    /// The board on which move `number` came to rest, where 0 is the opening.
    pub fn settled(&self, number: usize) -> Option<Board> {
        self.frames(number).last().map(|id| self.boards.get(id))
    }
}
