//! Sets and boxes of cells.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::{Board, Row, SIDE};

/// A box of cells. `x1` and `y1` lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub x0: i32,
    pub y0: i32,
    pub x1: i32,
    pub y1: i32,
}

impl Rect {
    /// The smallest box that holds two cells.
    pub fn spanning((ax, ay): (i32, i32), (bx, by): (i32, i32)) -> Self {
        Self { x0: ax.min(bx), y0: ay.min(by), x1: ax.max(bx) + 1, y1: ay.max(by) + 1 }
    }

    pub fn width(self) -> i32 {
        self.x1 - self.x0
    }

    pub fn height(self) -> i32 {
        self.y1 - self.y0
    }

    /// The middle cell, or the one after the middle.
    pub fn middle(self) -> (i32, i32) {
        (self.x0 + self.width() / 2, self.y0 + self.height() / 2)
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x0..self.x1).contains(&x) && (self.y0..self.y1).contains(&y)
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        let (x0, y0) = (self.x0.min(other.x0), self.y0.min(other.y0));
        Self { x0, y0, x1: self.x1.max(other.x1), y1: self.y1.max(other.y1) }
    }
}

/// Some of a board's cells: a word for each row, with column `x` at bit `x`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cells([u64; SIDE]);

impl Default for Cells {
    fn default() -> Self {
        Self([0; SIDE])
    }
}

/// A bit for each column in which two rows differ, eight columns at a time.
fn unequal(a: &Row, b: &Row) -> u64 {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    if a == b {
        return 0;
    }
    let words = a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0);
    words.enumerate().fold(0, |bits, (index, (a, b))| {
        let xor = u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b);
        let top_bits = (((xor & LOW) + LOW) | xor) & !LOW;
        // The product gathers the eight top bits into the highest byte.
        bits | (top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index)
    })
}

/// The unbroken runs of `open` that hold a bit of `seeds`.
fn runs_through(seeds: u64, open: u64) -> u64 {
    // Adding a seed carries to the high end of its run.
    let upward = |seeds: u64, open: u64| (open.wrapping_add(seeds) ^ open | seeds) & open;
    let seeds = seeds & open;
    upward(seeds, open) | upward(seeds.reverse_bits(), open.reverse_bits()).reverse_bits()
}

impl Cells {
    pub fn all() -> Self {
        Self([u64::MAX; SIDE])
    }

    /// The cells in which two boards differ.
    pub fn changed(before: &Board, after: &Board) -> Self {
        Self(std::array::from_fn(|y| unequal(&before.rows()[y], &after.rows()[y])))
    }

    pub fn of_colour(board: &Board, colour: u8) -> Self {
        Self(std::array::from_fn(|y| !unequal(&board.rows()[y], &[colour; SIDE])))
    }

    /// The part of a box that is on the board.
    pub fn of_rect(rect: Rect) -> Self {
        let below = |x: i32| u64::MAX.unbounded_shr(SIDE as u32 - x.clamp(0, SIDE as i32) as u32);
        let row = below(rect.x1) & !below(rect.x0);
        Self(std::array::from_fn(|y| if (rect.y0..rect.y1).contains(&(y as i32)) { row } else { 0 }))
    }

    /// The 4-connected area of one colour around a cell; empty off the board.
    pub fn area_at(board: &Board, x: i32, y: i32) -> Self {
        let Some(colour) = board.get(x, y) else { return Self::default() };
        Self::flood(x, y, |y| !unequal(&board.rows()[y], &[colour; SIDE]))
    }

    /// What can be reached from a cell on the board, where `open` gives the passable cells of a row.
    fn flood(x: i32, y: i32, open: impl Fn(usize) -> u64) -> Self {
        let mut area = Self::default();
        let mut open_rows = [None; SIDE];
        let mut seeds = [0; SIDE];
        seeds[y as usize] = 1 << x;
        let mut waiting: u64 = 1 << y;
        while waiting != 0 {
            let y = waiting.trailing_zeros() as usize;
            waiting &= waiting - 1;
            let reached = runs_through(seeds[y], *open_rows[y].get_or_insert_with(|| open(y))) & !area.0[y];
            area.0[y] |= reached;
            for next in [y.wrapping_sub(1), y + 1] {
                if next < SIDE && reached & !area.0[next] != 0 {
                    seeds[next] |= reached;
                    waiting |= 1 << next;
                }
            }
        }
        area
    }

    /// These cells, split into 4-connected parts, in reading order.
    pub fn parts(&self) -> impl Iterator<Item = Self> + use<> {
        let mut rest = self.clone();
        std::iter::from_fn(move || {
            let (x, y) = rest.first()?;
            let part = Self::flood(x, y, |y| rest.0[y]);
            rest = &rest - &part;
            Some(part)
        })
    }

    /// Those of these cells that have a colour on a board.
    pub fn coloured(&self, board: &Board, colour: u8) -> Self {
        Self(std::array::from_fn(|y| match self.0[y] {
            0 => 0,
            row => row & !unequal(&board.rows()[y], &[colour; SIDE]),
        }))
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; SIDE]
    }

    pub fn contains(&self, x: i32, y: i32) -> bool {
        let side = 0..SIDE as i32;
        side.contains(&x) && side.contains(&y) && self.0[y as usize] >> x & 1 == 1
    }

    /// Adds a cell, unless it is off the board.
    pub fn insert(&mut self, x: i32, y: i32) {
        let side = 0..SIDE as i32;
        if side.contains(&x) && side.contains(&y) {
            self.0[y as usize] |= 1 << x;
        }
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a & !b == 0)
    }

    /// Each cell as `(x, y)`, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (i32, i32)> + '_ {
        (0..).zip(&self.0).flat_map(|(y, &row)| {
            let rests = std::iter::successors(Some(row), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| (rest.trailing_zeros() as i32, y))
        })
    }

    /// The leftmost cell of the top row.
    pub fn first(&self) -> Option<(i32, i32)> {
        let y = self.0.iter().position(|&row| row != 0)?;
        Some((self.0[y].trailing_zeros() as i32, y as i32))
    }

    /// The smallest box around these cells; an empty box if there are none.
    pub fn bounds(&self) -> Rect {
        let (Some((_, y0)), Some(last)) = (self.first(), self.0.iter().rposition(|&row| row != 0)) else {
            return Rect::default();
        };
        let columns = self.0.iter().fold(0, |all, row| all | row);
        let (x0, x1) = (columns.trailing_zeros() as i32, SIDE as i32 - columns.leading_zeros() as i32);
        Rect { x0, y0, x1, y1: last as i32 + 1 }
    }

    /// These cells moved right and down, less those that leave the board.
    pub fn shifted(&self, dx: i32, dy: i32) -> Self {
        Self(std::array::from_fn(|y| {
            let source = usize::try_from(y as i64 - i64::from(dy)).ok().and_then(|y| self.0.get(y));
            let row = source.copied().unwrap_or(0);
            if dx < 0 { row.unbounded_shr(dx.unsigned_abs()) } else { row.unbounded_shl(dx.unsigned_abs()) }
        }))
    }

    /// These cells moved to the top left corner, so that equal shapes are equal.
    pub fn shape(&self) -> Self {
        let bounds = self.bounds();
        self.shifted(-bounds.x0, -bounds.y0)
    }

    /// The [`shape`](Self::shape) after a quarter turn clockwise.
    pub fn turned(&self) -> Self {
        self.iter().map(|(x, y)| (SIDE as i32 - 1 - y, x)).collect::<Self>().shape()
    }

    /// These cells and their eight neighbours.
    pub fn grown(&self) -> Self {
        let wide = Self(self.0.map(|row| row | row << 1 | row >> 1));
        &(&wide | &wide.shifted(0, 1)) | &wide.shifted(0, -1)
    }

    /// The colours that these cells have on a board, each once, in reading order.
    pub fn by_colour<'a>(&self, board: &'a Board) -> impl Iterator<Item = (u8, Self)> + use<'a> {
        let mut rest = self.clone();
        std::iter::from_fn(move || {
            let (x, y) = rest.first()?;
            let colour = board.get(x, y)?;
            let cells = rest.coloured(board, colour);
            rest = &rest - &cells;
            Some((colour, cells))
        })
    }
}

impl FromIterator<(i32, i32)> for Cells {
    fn from_iter<I: IntoIterator<Item = (i32, i32)>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|(x, y)| set.insert(x, y));
        set
    }
}

impl BitAnd for &Cells {
    type Output = Cells;
    fn bitand(self, other: Self) -> Cells {
        Cells(std::array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl BitOr for &Cells {
    type Output = Cells;
    fn bitor(self, other: Self) -> Cells {
        Cells(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }
}

impl BitOrAssign<&Self> for Cells {
    fn bitor_assign(&mut self, other: &Self) {
        *self = &*self | other;
    }
}

impl Sub for &Cells {
    type Output = Cells;
    fn sub(self, other: Self) -> Cells {
        Cells(std::array::from_fn(|y| self.0[y] & !other.0[y]))
    }
}
