//! A stored run.

use std::hash::BuildHasher;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::run::{Reported, Run};
use crate::saved::{self, Header};
use crate::web::browser;
use crate::web::storage::Record;

/// All that a list needs of a run, under the run's id.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub header: Header,
    pub totals: Option<Reported>,
    pub cost: Option<f64>,
    /// When it was last opened or played, in milliseconds since the Unix epoch.
    pub touched: i64,
}

impl Record for Card {
    const KIND: &'static str = "run";
}

/// Under the run's id and the number of its first move; 0 for the piece with the opening.
#[derive(Serialize, Deserialize)]
pub struct Piece(pub ByteBuf);

impl Record for Piece {
    const KIND: &'static str = "run-piece";
}

impl Card {
    pub fn of(run: &Run) -> Self {
        Self { header: Header::of(run), totals: run.outline().reported, cost: run.cost(), touched: browser::now() }
    }
}

/// A run in the form in which it is saved. A worker can make one, and spare the page the work.
#[derive(Serialize, Deserialize)]
pub struct Packed {
    /// Made from the run's contents, so that opening a file twice gives one run.
    pub id: String,
    pub card: Card,
    pub piece: Piece,
}

impl Packed {
    pub fn of(run: &Run) -> Self {
        let (card, piece) = (Card::of(run), saved::piece(run));
        let header = postcard::to_vec(&card.header).unwrap_or_default();
        let id = format!("{:016x}", foldhash::quality::FixedState::default().hash_one((header, &piece)));
        Self { id, card, piece: Piece(piece.into()) }
    }
}
