//! A stretch of a longer run.

use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

use super::{BoardId, Boards, Counts, Move, Run};
use crate::board::State;

/// Where a part lies in its run. The part's opening is the settled board of the move before its first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// Moves of the whole run that come before the part.
    pub moves_before: u32,
    /// Levels finished at the part's opening.
    pub levels_done: u32,
    /// How the game stood at the part's opening.
    pub state: State,
    /// The counts of the whole run.
    pub whole: Counts,
}

impl Run {
    /// The number by which the whole run knows this one's move `number`.
    pub fn number_in_whole(&self, number: usize) -> usize {
        number + self.part.as_ref().map_or(0, |part| part.moves_before as usize)
    }

    /// The moves with these numbers, marked as a part unless they are all there is.
    pub fn slice(&self, numbers: RangeInclusive<usize>) -> Self {
        let end = self.moves.len().min(*numbers.end());
        let before = numbers.start().saturating_sub(1).min(end);
        if (before, end) == (0, self.moves.len()) {
            return self.clone();
        }
        let mut boards = Boards::default();
        let opening = self.frames(before);
        let opening = self.copy_boards(opening.clone().last().map_or(opening, |id| id..id + 1), &mut boards);
        let moves = self.moves[before..end].iter().map(|played| self.copy_move(played, &mut boards)).collect();
        let part = Part {
            moves_before: self.number_in_whole(before) as u32,
            levels_done: self.levels_done(before),
            state: self.state(before),
            whole: self.counts(),
        };
        let (started, available) = self.get(before).map_or((self.started, self.available), |m| (m.time, m.available));
        let (agents, notes) = (self.agents.clone(), self.notes.clone());
        Self { opening, started, available, moves, boards, part: Some(part), agents, notes, ..self.header() }
    }

    /// One of this run's moves, with its boards and any predicted board added to another run's.
    pub fn copy_move(&self, played: &Move, into: &mut Boards) -> Move {
        let mut copy = Move { boards: self.copy_boards(played.boards.clone(), into), ..played.clone() };
        if let Some(predicted) = copy.prediction.as_mut().and_then(|prediction| prediction.board.as_mut()) {
            *predicted = into.push(&self.boards.get(*predicted));
        }
        copy
    }

    fn copy_boards(&self, ids: Range<BoardId>, into: &mut Boards) -> Range<BoardId> {
        let start = into.len() as BoardId;
        for id in ids {
            into.push(&self.boards.get(id));
        }
        start..into.len() as BoardId
    }
}
