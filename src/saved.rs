//! How runs are kept in the browser's library and in backups.
//!
//! A run is a [`Header`] and one or more pieces. A log is saved as one piece; play adds a piece for each move, so that
//! saving an action costs the same however long the run is. The header, predictions and agents are stored by name, so
//! their fields may come and go. The moves are in postcard, so a change to them needs a new version. `tests/saved/`
//! holds samples that every release must open.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::board::{Action, State};
use crate::run::{
    Agent, Baselines, BoardId, Boards, Labels, Move, Offered, Part, PlanStep, Prediction, Problem, Reported, Run,
    Setup, Source, Verification,
};

/// In version 1, all of a piece but its boards was JSON.
const VERSION: u8 = 2;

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
    #[serde(with = "by_name")]
    agents: Vec<Agent>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedMove {
    /// The official number.
    id: Option<u8>,
    cell: Option<(i32, i32)>,
    boards: (BoardId, BoardId),
    state: State,
    levels: u32,
    offered: u8,
    time: Option<i64>,
    text: Option<usize>,
    prediction: Option<Named>,
    plan: Option<PlanStep>,
    tokens: Option<u64>,
    cost: Option<f64>,
    agent: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Named(#[serde(with = "by_name")] Box<Prediction>);

/// Stores a value as JSON, within a format that has no names for fields.
mod by_name {
    use serde::de::{self, DeserializeOwned};
    use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

    pub fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::to_string(value).map_err(ser::Error::custom)?.serialize(serializer)
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        match deserializer.is_human_readable() {
            true => T::deserialize(deserializer),
            false => serde_json::from_str(&String::deserialize(deserializer)?).map_err(de::Error::custom),
        }
    }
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
    let mut texts = IndexSet::<_, foldhash::fast::RandomState>::default();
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
            prediction: prediction.map(Named),
            plan,
            tokens,
            cost,
            agent,
        }
    });
    let (opening, moves) = ((run.opening.start, run.opening.end), moves.collect());
    let piece = Piece { opening, moves, texts: texts.into_iter().collect(), agents: run.agents.clone() };
    postcard::to_vec(&(VERSION, piece, &run.boards)).expect("every length is known")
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
    let found: Option<(Piece, Boards)> = match *bytes {
        [1, ref rest @ ..] => {
            postcard::from_bytes(rest).ok().and_then(|(text, boards)| Some((serde_json::from_str(text).ok()?, boards)))
        }
        [VERSION, ref rest @ ..] => postcard::from_bytes(rest).ok(),
        [version, ..] if version > VERSION => return Err(SavedError::Newer(version)),
        _ => None,
    };
    let (Piece { opening, moves, texts, agents }, boards) = found.ok_or(SavedError::Damaged)?;
    let range = |(start, end): (BoardId, BoardId)| -> Result<Range<BoardId>, SavedError> {
        (start <= end && end as usize <= boards.len()).then_some(start..end).ok_or(SavedError::Damaged)
    };
    let moves = moves.into_iter().map(|saved| {
        if let Some(predicted) = saved.prediction.as_ref().and_then(|prediction| prediction.0.board) {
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
            prediction: saved.prediction.map(|named| named.0),
            plan: saved.plan,
            tokens: saved.tokens,
            cost: saved.cost,
            agent: saved.agent,
        })
    });
    Ok(Run { opening: range(opening)?, moves: moves.collect::<Result<_, _>>()?, boards, agents, ..Run::default() })
}
