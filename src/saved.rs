//! How runs are kept in the browser's library and in backups.
//!
//! A run is a [`Header`] and one or more pieces. A log is saved as one piece; play adds a piece for each move, so that
//! saving an action costs the same however long the run is. Fields are stored by name and may be missing, and
//! `tests/saved/` holds samples that every release must open.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::board::{Action, State};
use crate::run::{
    Agent, Baselines, BoardId, Boards, Labels, Move, Offered, Part, PlanStep, Prediction, Problem, Reported, Run,
    Setup, Source, Verification,
};

const VERSION: u8 = 1;

/// All of a run but its moves and boards.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    setup: Setup,
    win_levels: Option<u32>,
    started: Option<i64>,
    available: Offered,
    actions_only: bool,
    reported: Option<Reported>,
    part: Option<Part>,
    baselines: Option<Baselines>,
    labels: Labels,
    source: Source,
    problems: Vec<Problem>,
    verification: Option<Verification>,
    notes: String,
}

impl Header {
    pub fn of(run: &Run) -> Self {
        let Run { setup, win_levels, started, available, actions_only, reported, part, baselines, .. } = run.header();
        let Run { labels, source, problems, verification, .. } = run.header();
        let notes = run.notes.clone();
        Self {
            setup,
            win_levels,
            started,
            available,
            actions_only,
            reported,
            part,
            baselines,
            labels,
            source,
            problems,
            verification,
            notes,
        }
    }

    /// The moves, boards and agents of `body`, under this header.
    pub fn on(self, body: Run) -> Run {
        Run {
            setup: self.setup,
            win_levels: self.win_levels,
            started: self.started,
            available: self.available,
            actions_only: self.actions_only,
            reported: self.reported,
            part: self.part,
            baselines: self.baselines,
            labels: self.labels,
            source: self.source,
            problems: self.problems,
            verification: self.verification,
            notes: self.notes,
            opening: body.opening,
            moves: body.moves,
            boards: body.boards,
            agents: body.agents,
        }
    }
}

/// A piece, less its boards, which are stored beside it in binary.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Piece {
    opening: (BoardId, BoardId),
    moves: Vec<SavedMove>,
    /// Each distinct piece of reasoning, once.
    texts: Vec<Arc<str>>,
    agents: Vec<Agent>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedMove {
    /// The official number.
    id: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<(i32, i32)>,
    boards: (BoardId, BoardId),
    state: State,
    levels: u32,
    offered: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prediction: Option<Box<Prediction>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plan: Option<PlanStep>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tokens: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    agent: Option<u32>,
}

/// Why a saved run will not open.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SavedError {
    #[error("this run was saved by a newer arcscope (format {0}); reload the page")]
    Newer(u8),
    #[error("this saved run is damaged")]
    Damaged,
}

/// A whole run as one piece.
pub fn piece(run: &Run) -> Vec<u8> {
    let mut texts = IndexSet::new();
    let moves = run.moves.iter().map(|played| {
        let Move {
            action,
            boards,
            state,
            levels_done,
            available,
            time,
            reasoning,
            prediction,
            plan,
            tokens,
            cost,
            agent,
        } = played.clone();
        SavedMove {
            id: action.map(Action::id),
            cell: if let Some(Action::Click { x, y }) = action { Some((x, y)) } else { None },
            boards: (boards.start, boards.end),
            state,
            levels: levels_done,
            offered: available.0,
            time,
            text: reasoning.map(|text| texts.insert_full(text).0),
            prediction,
            plan,
            tokens,
            cost,
            agent,
        }
    });
    let (opening, moves) = ((run.opening.start, run.opening.end), moves.collect());
    let piece = Piece { opening, moves, texts: texts.into_iter().collect(), agents: run.agents.clone() };
    let text = serde_json::to_string(&piece).expect("a piece is plain data");
    postcard::to_stdvec(&(VERSION, text, &run.boards)).expect("every length is known")
}

/// The moves of `run` after its first `saved`, as a piece to follow those already saved.
pub fn later_piece(run: &Run, saved: usize) -> Vec<u8> {
    let mut boards = Boards::default();
    let moves = run.moves.iter().skip(saved).map(|played| run.copy_move(played, &mut boards)).collect();
    piece(&Run { moves, boards, ..Run::default() })
}

/// The run that a header and its pieces, in order, make.
pub fn join<'a>(header: Header, pieces: impl IntoIterator<Item = &'a [u8]>) -> Result<Run, SavedError> {
    let mut pieces = pieces.into_iter().map(read);
    let mut run = pieces.next().ok_or(SavedError::Damaged)??;
    for later in pieces {
        let later = later?;
        run.moves.extend(later.moves.iter().map(|played| later.copy_move(played, &mut run.boards)));
    }
    Ok(header.on(run))
}

/// A backup may come from anywhere, so every index is checked.
fn read(bytes: &[u8]) -> Result<Run, SavedError> {
    if let Some(&version) = bytes.first().filter(|&&version| version > VERSION) {
        return Err(SavedError::Newer(version));
    }
    let (_, text, boards): (u8, &str, Boards) = postcard::from_bytes(bytes).map_err(|_| SavedError::Damaged)?;
    let Piece { opening, moves, texts, agents } = serde_json::from_str(text).map_err(|_| SavedError::Damaged)?;
    let range = |(start, end): (BoardId, BoardId)| -> Result<Range<BoardId>, SavedError> {
        (start <= end && end as usize <= boards.len()).then_some(start..end).ok_or(SavedError::Damaged)
    };
    let moves = moves.into_iter().map(|saved| {
        if let Some(predicted) = saved.prediction.as_ref().and_then(|prediction| prediction.board) {
            range((predicted, predicted.wrapping_add(1)))?;
        }
        Ok(Move {
            action: saved.id.and_then(|id| Action::from_id(id, saved.cell)),
            boards: range(saved.boards)?,
            state: saved.state,
            levels_done: saved.levels,
            available: Offered(saved.offered),
            time: saved.time,
            reasoning: saved.text.map(|index| texts.get(index).cloned().ok_or(SavedError::Damaged)).transpose()?,
            prediction: saved.prediction,
            plan: saved.plan,
            tokens: saved.tokens,
            cost: saved.cost,
            agent: saved.agent,
        })
    });
    Ok(Run { opening: range(opening)?, moves: moves.collect::<Result<_, _>>()?, boards, agents, ..Run::default() })
}
