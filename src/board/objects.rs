//! Objects: 4-connected areas of one colour.

use std::fmt;

use super::{Board, COLOUR_NAMES, Cells, Rect};

/// What to call a cell value in a sentence.
pub fn colour_name(colour: u8) -> &'static str {
    COLOUR_NAMES.get(usize::from(colour)).unwrap_or(&"off-palette")
}

/// A 4-connected area of one colour, as large as it can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub colour: u8,
    pub cells: Cells,
    pub bounds: Rect,
}

impl Object {
    /// The object that covers a cell, or `None` off the board.
    pub fn at(board: &Board, x: i32, y: i32) -> Option<Self> {
        let cells = Cells::area_at(board, x, y);
        Some(Self { colour: board.get(x, y)?, bounds: cells.bounds(), cells })
    }

    /// Every object of a board, in reading order.
    pub fn all(board: &Board) -> impl Iterator<Item = Self> + '_ {
        Self::touching(board, Cells::all())
    }

    /// The objects that cover any of `cells`.
    pub fn touching(board: &Board, mut cells: Cells) -> impl Iterator<Item = Self> + '_ {
        std::iter::from_fn(move || {
            let (x, y) = cells.first()?;
            let object = Self::at(board, x, y)?;
            cells = &cells - &object.cells;
            Some(object)
        })
    }
}

/// Such as `orange 5×2 object, 10 cells`.
impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.bounds.width(), self.bounds.height());
        write!(f, "{} {width}×{height} object, {}", colour_name(self.colour), count_cells(self.cells.len()))
    }
}

/// `1 cell` or `2 cells`.
pub fn count_cells(count: usize) -> String {
    format!("{count} cell{}", if count == 1 { "" } else { "s" })
}
