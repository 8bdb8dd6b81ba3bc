//! One 64×64 picture.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_bytes::ByteBuf;

/// Cells along each edge of a board.
pub const SIDE: usize = 64;
/// Cells on a board.
pub const CELLS: usize = SIDE * SIDE;

/// One row of cells, left to right.
pub type Row = [u8; SIDE];

/// A board, a byte a cell.
///
/// Cells are 0 to 15 in nearly every game, but the engine lets any `int8` through. A negative one is kept as its
/// two's complement, so -1 is 255.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board(Box<[Row; SIDE]>);

impl Board {
    /// A board of one colour.
    pub fn filled(colour: u8) -> Self {
        Self(Box::new([[colour; SIDE]; SIDE]))
    }

    /// The board with these cells, row by row, if there are exactly [`CELLS`] of them.
    pub fn from_cells(cells: &[u8]) -> Option<Self> {
        let (rows, []) = cells.as_chunks::<SIDE>() else { return None };
        Box::<[Row]>::from(rows).try_into().ok().map(Self)
    }

    /// The cell in column `x` of row `y`, or `None` off the board.
    pub fn get(&self, x: i32, y: i32) -> Option<u8> {
        self.0.get(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?).copied()
    }

    pub fn rows(&self) -> &[Row; SIDE] {
        &self.0
    }

    pub fn rows_mut(&mut self) -> &mut [Row; SIDE] {
        &mut self.0
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> &[u8] {
        self.0.as_flattened()
    }

    pub fn cells_mut(&mut self) -> &mut [u8] {
        self.0.as_flattened_mut()
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.cells())
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_cells(&ByteBuf::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("a board has 4,096 cells"))
    }
}

/// A hex digit a cell and a line a row; `?` stands for a cell outside 0 to 15.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().iter().try_for_each(|row| {
            let digits: String = row.iter().map(|&cell| char::from_digit(cell.into(), 16).unwrap_or('?')).collect();
            writeln!(f, "{digits}")
        })
    }
}
