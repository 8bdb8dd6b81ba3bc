//! What a player expected of a move, as plain data. The `predict` module grades it.

use serde::{Deserialize, Serialize};

use super::BoardId;

/// What was predicted before a move, in any of the forms that harnesses use.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prediction {
    /// Claims in arc-skill's syntax, such as `move 12,40 0,-5; level+1`, exactly as written.
    pub claims: Option<String>,
    /// The whole settled board, kept in the run's own boards.
    pub board: Option<BoardId>,
    /// Cells of the settled board.
    pub cells: Vec<ExpectedCell>,
    /// Levels finished after the move.
    pub levels_done: Option<u32>,
    /// The harness's own verdict on the whole prediction.
    pub logged_ok: Option<bool>,
    /// The harness's own verdict on each claim.
    pub logged: Vec<LoggedClaim>,
    /// Whether the move was a step of a plan rather than a single press, where the log tells them apart.
    pub planned: Option<bool>,
}

impl Prediction {
    /// Roughly the bytes that it takes.
    pub fn weight(&self) -> usize {
        let logged = self
            .logged
            .iter()
            .map(|claim| size_of_val(claim) + claim.kind.len() + claim.text.len() + claim.actual.len());
        size_of::<Self>()
            + self.claims.as_ref().map_or(0, String::len)
            + size_of_val(self.cells.as_slice())
            + logged.sum::<usize>()
    }
}

/// The colour expected in column `x` of row `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExpectedCell {
    pub x: i32,
    pub y: i32,
    pub colour: u8,
}

/// One claim as its harness graded it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct LoggedClaim {
    /// The harness's name for the form, such as `region` or `channel_eq`.
    pub kind: String,
    pub text: String,
    /// `None` where the harness could not tell.
    pub ok: Option<bool>,
    /// What happened, in the harness's words.
    pub actual: String,
}

/// A move's place among actions that were sent together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlanStep {
    /// From 1.
    pub step: u32,
    /// The length of the plan, where the log gives it. A plan may be cut short.
    pub of: Option<u32>,
}
