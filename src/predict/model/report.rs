//! What comes of running a world model, as plain data: the page shows it without the interpreter.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::Action;

use crate::run::{BoardId, Boards};

/// Whose rules a model is written to and graded by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contract {
    ArcSkill,
    Schema,
}

impl Contract {
    pub fn name(self) -> &'static str {
        match self {
            Self::ArcSkill => "arc-skill",
            Self::Schema => "Schema",
        }
    }
}

/// How a model did on one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fit {
    /// Nothing was predicted: the model only read the board, or there was none to read.
    #[default]
    Skipped,
    Fit,
    /// The model said that it does not know.
    Gap,
    /// It was wrong, or it raised.
    Mismatch,
}

impl Fit {
    pub fn name(self) -> &'static str {
        match self {
            Self::Skipped => "not checked",
            Self::Fit => "fit",
            Self::Gap => "gap",
            Self::Mismatch => "mismatch",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModelGrade {
    pub fit: Fit,
    /// Why, in words.
    pub detail: String,
    /// Where the model raised.
    pub traceback: Option<String>,
    /// The board that it drew, among the report's.
    pub predicted: Option<BoardId>,
}

impl ModelGrade {
    /// Whether the model was wrong here, raised or was stopped.
    pub fn is_fault(&self) -> bool {
        self.fit == Fit::Mismatch || self.traceback.is_some()
    }
}

/// A model's grades on a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelReport {
    pub contract: Contract,
    /// By move number, the opening first.
    pub moves: Vec<ModelGrade>,
    pub boards: Boards,
    /// What the model printed.
    pub output: String,
}

impl ModelReport {
    pub fn count(&self, fit: Fit) -> usize {
        // Reading the opening board is no move to skip.
        self.moves.iter().skip(usize::from(fit == Fit::Skipped)).filter(|grade| grade.fit == fit).count()
    }

    pub fn first_mismatch(&self) -> Option<usize> {
        self.moves.iter().position(|grade| grade.fit == Fit::Mismatch)
    }

    /// The move at which a limit or an unsupported feature ended the grading.
    pub fn stopped_at(&self) -> Option<usize> {
        self.moves.iter().position(|grade| grade.fit == Fit::Skipped && grade.is_fault())
    }

    /// arc-skill's word for the whole; or `STOPPED`, or `NOT_CHECKED` if no move could be graded.
    pub fn status(&self) -> &'static str {
        if self.stopped_at().is_some() {
            return "STOPPED";
        }
        let statuses = [(Fit::Mismatch, "MISMATCH"), (Fit::Gap, "INCOMPLETE"), (Fit::Fit, "HISTORY_FIT")];
        statuses.into_iter().find(|&(fit, _)| self.count(fit) > 0).map_or("NOT_CHECKED", |(_, status)| status)
    }
}

/// How to search a model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchOptions {
    /// A* on the model's `heuristic`, if it has one; otherwise breadth-first.
    pub use_heuristic: bool,
    /// The most states to expand.
    pub max_nodes: usize,
    /// The time to allow. The caller keeps the clock.
    pub seconds: u32,
    /// The cells to click in a Schema model, which lists no actions. If empty, one cell of each object.
    pub clicks: Vec<(i32, i32)>,
}

impl Default for SearchOptions {
    /// arc-skill's limits.
    fn default() -> Self {
        Self { use_heuristic: true, max_nodes: 250_000, seconds: 15, clicks: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SearchOutcome {
    PlanFound,
    NoPlanInModel,
    TimeLimit,
    NodeLimit,
}

impl SearchOutcome {
    /// arc-skill's word for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::PlanFound => "PLAN_FOUND",
            Self::NoPlanInModel => "NO_PLAN_IN_MODEL",
            Self::TimeLimit => "TIME_LIMIT",
            Self::NodeLimit => "NODE_LIMIT",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchReport {
    pub outcome: SearchOutcome,
    /// States expanded.
    pub nodes: usize,
    /// The actions that finish the level in the model, each with the board that it draws afterwards, if it draws.
    pub plan: Vec<(Action, Option<BoardId>)>,
    pub boards: Boards,
}

/// The outcome in a sentence.
impl fmt::Display for SearchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.outcome, self.plan.len()) {
            (SearchOutcome::PlanFound, 0) => f.write_str("The model takes this level to be finished already")?,
            (SearchOutcome::PlanFound, 1) => f.write_str("Found a plan of 1 action")?,
            (SearchOutcome::PlanFound, actions) => write!(f, "Found a plan of {actions} actions")?,
            (SearchOutcome::NoPlanInModel, _) => f.write_str("No plan finishes the level in this model")?,
            (SearchOutcome::TimeLimit, _) => f.write_str("The time ran out before a plan was found")?,
            (SearchOutcome::NodeLimit, _) => f.write_str("The limit on states was reached before a plan was found")?,
        }
        write!(f, ". States expanded: {}.", self.nodes)
    }
}
