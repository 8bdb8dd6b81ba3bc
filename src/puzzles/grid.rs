//! A puzzle's grid, and the ways in which an answer can fail to be one.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The most cells along either edge.
pub const MAX_SIDE: usize = 30;

/// For each cell value, the ARC-AGI-3 colour that stands for it: black, blue, red, green, yellow, grey, magenta, orange,
/// light blue and maroon. Puzzles are drawn in those, so that one palette and its colour-blind twin serve both.
pub const BOARD_COLOURS: [u8; 10] = [5, 9, 8, 14, 11, 2, 6, 12, 10, 13];

/// A rectangle of 1×1 to 30×30 cells, each 0 to 9.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    width: usize,
    cells: Vec<u8>,
}

/// Why something offered as a grid is not one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Flaw {
    #[error("it is null")]
    Null,
    #[error("it is empty")]
    Empty,
    #[error("it is ragged (row {row} is {found} wide, and row 1 is {expected})")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("it is {width}×{height}, over the limit of 30×30")]
    Oversized { width: usize, height: usize },
    #[error("row {row} holds {value}, which is not a colour from 0 to 9")]
    BadColour { row: usize, value: String },
    #[error("it is not a list of rows")]
    NotRows,
    #[error("its text holds no grid")]
    NoGridInText,
    #[error("its program failed: {0}")]
    ProgramFailed(String),
}

impl Grid {
    /// A black grid. Each side is brought within 1 to 30.
    pub fn blank(width: usize, height: usize) -> Self {
        let width = width.clamp(1, MAX_SIDE);
        Self { width, cells: vec![0; width * height.clamp(1, MAX_SIDE)] }
    }

    pub fn from_rows<Row: AsRef<[u8]>>(rows: &[Row]) -> Result<Self, Flaw> {
        let (width, height) = (rows.first().map_or(0, |row| row.as_ref().len()), rows.len());
        for (row, cells) in (1..).zip(rows.iter().map(Row::as_ref)) {
            if cells.len() != width {
                return Err(Flaw::Ragged { row, found: cells.len(), expected: width });
            }
            if let Some(value) = cells.iter().find(|&&cell| cell > 9) {
                return Err(Flaw::BadColour { row, value: value.to_string() });
            }
        }
        if width == 0 {
            return Err(Flaw::Empty);
        }
        if width > MAX_SIDE || height > MAX_SIDE {
            return Err(Flaw::Oversized { width, height });
        }
        let mut cells = Vec::with_capacity(width * height);
        rows.iter().for_each(|row| cells.extend_from_slice(row.as_ref()));
        Ok(Self { width, cells })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Every cell with its column and row.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, u8)> {
        self.cells.iter().enumerate().map(|(index, &colour)| (index % self.width, index / self.width, colour))
    }

    /// The cell in column `x` of row `y`, or `None` off the grid.
    pub fn get(&self, x: usize, y: usize) -> Option<u8> {
        (x < self.width && y < self.height()).then(|| self.cells[y * self.width + x])
    }

    /// Colours one cell. A cell off the grid or a colour above 9 changes nothing.
    pub fn paint(&mut self, x: usize, y: usize, colour: u8) {
        if colour <= 9 && self.get(x, y).is_some() {
            self.cells[y * self.width + x] = colour;
        }
    }

    /// Colours the area of one colour that is joined to a cell by edges.
    pub fn fill(&mut self, x: usize, y: usize, colour: u8) {
        let Some(old) = self.get(x, y).filter(|&old| old != colour && colour <= 9) else { return };
        let mut open = vec![(x, y)];
        while let Some((x, y)) = open.pop() {
            if self.get(x, y) == Some(old) {
                self.paint(x, y, colour);
                open.extend([(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]);
            }
        }
    }

    /// This grid cut, or padded with black, at its right and bottom edges.
    pub fn resized(&self, width: usize, height: usize) -> Self {
        let mut resized = Self::blank(width, height);
        self.cells().for_each(|(x, y, colour)| resized.paint(x, y, colour));
        resized
    }

    /// The columns and rows of the cells that differ from `answer`, or `None` if the sizes do.
    pub fn wrong_cells(&self, answer: &Self) -> Option<impl Iterator<Item = (usize, usize)>> {
        let same_size = self.width == answer.width && self.cells.len() == answer.cells.len();
        let pairs = self.cells.iter().zip(&answer.cells).enumerate();
        same_size.then(|| {
            pairs.filter(|(_, (ours, theirs))| ours != theirs).map(|(at, _)| (at % self.width, at / self.width))
        })
    }

    /// The share of cells equal to `answer`'s, from 0 to 1; 0 if the sizes differ. No official score uses this.
    pub fn matching_share(&self, answer: &Self) -> f64 {
        self.wrong_cells(answer).map_or(0.0, |wrong| 1.0 - wrong.count() as f64 / self.cells.len() as f64)
    }
}

/// A digit a cell and a dash between rows, such as `010-222`: short, and safe in an address.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells().try_for_each(|(x, y, colour)| write!(f, "{}{colour}", if x == 0 && y > 0 { "-" } else { "" }))
    }
}

impl FromStr for Grid {
    type Err = Flaw;

    fn from_str(text: &str) -> Result<Self, Flaw> {
        let digits = |row: &str| row.bytes().map(|digit| digit.wrapping_sub(b'0')).collect();
        Self::from_rows(&text.split('-').map(digits).collect::<Vec<Vec<u8>>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(text: &str) -> Grid {
        text.parse().unwrap()
    }

    #[test]
    fn a_fill_stops_at_other_colours_and_corners() {
        let mut filled = grid("001-010-100");
        filled.fill(0, 0, 4);
        assert_eq!(filled.to_string(), "441-410-100");
    }

    #[test]
    fn resizing_keeps_the_top_left_and_the_limits() {
        assert_eq!(grid("12-34").resized(3, 1), grid("120"));
        let clamped = grid("12-34").resized(0, 99);
        assert_eq!((clamped.width(), clamped.height()), (1, MAX_SIDE));
    }

    #[test]
    fn the_same_cells_in_another_shape_match_nothing() {
        assert_eq!(grid("1234").matching_share(&grid("12-34")), 0.0);
        assert_eq!(grid("12-30").matching_share(&grid("12-34")), 0.75);
        assert_eq!(grid("12-30").wrong_cells(&grid("12-34")).unwrap().collect::<Vec<_>>(), [(1, 1)]);
    }
}
