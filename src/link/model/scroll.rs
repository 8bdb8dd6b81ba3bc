//! Rows that are the last board's, shifted. A game that scrolls changes most cells, and a row costs one answer this way.

use std::ops::Range;

use super::coder::Coder;
use super::motion::Shift;
use super::numbers::{Numbers, key};
use crate::board::{Board, SIDE};

/// With fewer rows than this to gain, the writer leaves a board to the model of cells, which learns from it.
const LEAST_ROWS: u32 = 24;

/// The columns into which a shift brings cells from the board.
pub fn columns((dx, _): Shift) -> Range<usize> {
    dx.max(0) as usize..SIDE - (-dx).max(0) as usize
}

/// The cells that a shift brings into the [`columns`] of row `y`.
pub fn source(before: &Board, (dx, dy): Shift, y: usize) -> Option<&[u8]> {
    Some(&before.rows().get(y.wrapping_add_signed(-dy as isize))?[columns((-dx, 0))])
}

/// A bit for each row of `after` that is a shifted row of `before`, if there are enough to call it a scroll.
pub fn find(before: &Board, after: &Board, shift: Shift) -> Option<u64> {
    let rows = |test: &dyn Fn(usize) -> bool| (0..SIDE).fold(0u64, |rows, y| rows | u64::from(test(y)) << y);
    let changed = rows(&|y| before.rows()[y] != after.rows()[y]);
    if changed.count_ones() < LEAST_ROWS || columns(shift).len() < SIDE / 2 {
        return None;
    }
    let shifted = rows(&|y| source(before, shift, y) == Some(&after.rows()[y][columns(shift)]));
    ((shifted & changed).count_ones() >= LEAST_ROWS).then_some(shifted)
}

pub struct ScrollModel {
    numbers: Numbers,
    /// The rows of the last scroll. Those that stay behind, such as a score's, do so every time.
    last: u64,
}

impl ScrollModel {
    pub fn new() -> Self {
        Self { numbers: Numbers::new(12), last: u64::MAX }
    }

    /// Codes which rows are shifted ones, as [`find`] gives them.
    pub fn code(&mut self, coder: &mut impl Coder, found: Option<u64>, shift: Shift) -> u64 {
        let name = key([shift.0 as u64, shift.1 as u64]);
        if shift == (0, 0) || !self.numbers.flag(coder, found.is_some(), &[0, name]) {
            return 0;
        }
        let (mut rows, mut above) = (0, 0);
        for y in (0..SIDE).filter(|y| y.wrapping_add_signed(-shift.1 as isize) < SIDE) {
            let near = (above & 3) << 1 | self.last >> y & 1;
            let contexts = [key([near]), key([above & 1, y as u64, name])];
            let is_shifted = u64::from(self.numbers.flag(coder, found.unwrap_or(0) >> y & 1 == 1, &contexts));
            (rows, above) = (rows | is_shifted << y, above << 1 | is_shifted);
        }
        self.last = rows;
        rows
    }
}
