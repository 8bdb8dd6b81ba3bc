//! Compact storage for a run's boards.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_bytes::Bytes;

use crate::board::{Board, Row, SIDE};

/// A board's place in its run's [`Boards`].
pub type BoardId = u32;

/// A list of boards in which each distinct row is stored once.
///
/// A move changes few rows, so a board costs about 300 bytes instead of 4,096, and any one can be read at once.
#[derive(Clone, Debug, Default)]
pub struct Boards {
    rows: Vec<Row>,
    /// The numbers of each board's rows, little-endian, so that storing a list is one copy.
    boards: Vec<[[u8; 4]; SIDE]>,
    /// The numbers of the first rows, by their cells. Only adding a board needs it, and brings it up to date.
    index: HashTable<u32>,
}

impl PartialEq for Boards {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows && self.boards == other.boards
    }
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
        let Self { rows, boards, index } = self;
        for id in index.len()..rows.len() {
            index.insert_unique(hash(&rows[id]), id as u32, |&id| hash(&rows[id as usize]));
        }
        let mut ids = boards.last().copied().unwrap_or([[0; 4]; SIDE]);
        for (id, row) in ids.iter_mut().zip(board.rows()) {
            if rows.get(number(*id)).is_none_or(|previous| !are_same(previous, row)) {
                let entry =
                    index.entry(hash(row), |&id| are_same(&rows[id as usize], row), |&id| hash(&rows[id as usize]));
                *id = entry.or_insert(rows.len() as u32).get().to_le_bytes();
                if number(*id) == rows.len() {
                    rows.push(*row);
                }
            }
        }
        boards.push(ids);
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
        for (row, &row_id) in board.rows_mut().iter_mut().zip(&self.boards[id as usize]) {
            *row = self.rows[number(row_id)];
        }
        board
    }
}

fn hash(row: &Row) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    row.as_chunks().0.iter().for_each(|cells| hasher.write_u128(u128::from_le_bytes(*cells)));
    hasher.finish()
}

fn number(row_id: [u8; 4]) -> usize {
    u32::from_le_bytes(row_id) as usize
}

/// As `==`, which WebAssembly would do a byte at a time.
fn are_same(a: &Row, b: &Row) -> bool {
    let words = a.as_chunks().0.iter().zip(b.as_chunks().0);
    words.fold(0, |differing, (a, b)| differing | (u64::from_ne_bytes(*a) ^ u64::from_ne_bytes(*b))) == 0
}

impl Serialize for Boards {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ids = self.boards.as_flattened().as_flattened();
        (Bytes::new(self.rows.as_flattened()), Bytes::new(ids)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Boards {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (rows, ids) = <(&Bytes, &Bytes)>::deserialize(deserializer)?;
        let (rows, ids) = (rows.as_chunks().0, ids.as_chunks().0);
        match ids.as_chunks() {
            (boards, []) if ids.iter().all(|&id| number(id) < rows.len()) => {
                Ok(Self { rows: rows.into(), boards: boards.into(), index: HashTable::new() })
            }
            _ => Err(de::Error::custom("the stored boards are damaged")),
        }
    }
}
