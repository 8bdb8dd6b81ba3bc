//! Compact storage for a run's boards.

use std::ops::Range;

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_bytes::ByteBuf;

use crate::board::{Board, Row, SIDE};

/// A board's place in its run's [`Boards`].
pub type BoardId = u32;

/// A list of boards in which each distinct row is stored once.
///
/// A move changes few rows, so a board costs about 300 bytes instead of 4,096, and any one can be read at once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Boards {
    rows: IndexSet<Row, FixedState>,
    boards: Vec<[u32; SIDE]>,
}

impl Boards {
    pub fn len(&self) -> usize {
        self.boards.len()
    }

    pub fn is_empty(&self) -> bool {
        self.boards.is_empty()
    }

    /// Roughly the bytes that the list takes.
    pub fn weight(&self) -> usize {
        self.rows.len() * (SIDE + 16) + size_of_val(self.boards.as_slice())
    }

    pub fn push(&mut self, board: &Board) -> BoardId {
        let previous = self.boards.last().copied();
        let ids = std::array::from_fn(|y| match previous {
            Some(previous) if are_same(&self.rows[previous[y] as usize], &board.rows()[y]) => previous[y],
            _ => self.rows.insert_full(board.rows()[y]).0 as u32,
        });
        self.boards.push(ids);
        self.boards.len() as BoardId - 1
    }

    /// Adds one action's boards.
    pub fn extend<'a>(&mut self, boards: impl IntoIterator<Item = &'a Board>) -> Range<BoardId> {
        let start = self.len() as BoardId;
        for board in boards {
            self.push(board);
        }
        start..self.len() as BoardId
    }

    /// # Panics
    /// If `id` did not come from this list.
    pub fn get(&self, id: BoardId) -> Board {
        let mut board = Board::filled(0);
        for (row, &row_id) in board.rows_mut().iter_mut().zip(self.row_ids(id)) {
            *row = self.rows[row_id as usize];
        }
        board
    }

    /// A number for each row of a board. Within one list, rows are equal exactly when their numbers are.
    pub fn row_ids(&self, id: BoardId) -> &[u32; SIDE] {
        &self.boards[id as usize]
    }
}

/// As `==`, which WebAssembly would do a byte at a time.
fn are_same(a: &Row, b: &Row) -> bool {
    let words = a.as_chunks().0.iter().zip(b.as_chunks().0);
    words.fold(0, |differing, (a, b)| differing | (u64::from_ne_bytes(*a) ^ u64::from_ne_bytes(*b))) == 0
}

impl Serialize for Boards {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows: Vec<Row> = self.rows.iter().copied().collect();
        let ids: Vec<u8> = self.boards.as_flattened().iter().flat_map(|id| id.to_le_bytes()).collect();
        (ByteBuf::from(rows.into_flattened()), ByteBuf::from(ids)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Boards {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (rows, ids) = <(ByteBuf, ByteBuf)>::deserialize(deserializer)?;
        let rows: IndexSet<Row, FixedState> = rows.as_chunks().0.iter().copied().collect();
        let ids: Vec<u32> = ids.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect();
        match ids.as_chunks() {
            (boards, []) if ids.iter().all(|&id| (id as usize) < rows.len()) => {
                Ok(Self { rows, boards: boards.into() })
            }
            _ => Err(de::Error::custom("the stored boards are damaged")),
        }
    }
}
