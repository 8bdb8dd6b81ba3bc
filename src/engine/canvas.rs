//! Drawing one rectangle of cells on another.

use wide::i8x16;

use crate::numpy;
use crate::python::*;

/// The cell that collisions pass through. Any negative one is left undrawn.
pub const CLEAR: i8 = -1;

/// A rectangle of cells: the corner and the size.
#[derive(Clone, Copy)]
pub struct Area {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

impl Area {
    pub fn overlap(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = (self.x + self.width).min(other.x + other.width) - x;
        let height = (self.y + self.height).min(other.y + other.height) - y;
        (width > 0 && height > 0).then_some(Self { x, y, width, height })
    }

    pub fn cells(self) -> usize {
        usize::try_from(self.width * self.height).unwrap_or(usize::MAX)
    }
}

#[cold]
pub fn too_wide() -> Error {
    Error::limit("a sprite is over a billion cells across")
}

/// Cells, as they are to be shown.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    /// After scaling.
    pub size: Area,
    pub scale: i64,
    pub cells: &'a [i8],
    pub origin: isize,
    pub row_stride: isize,
    pub col_stride: isize,
}

impl<'a> Picture<'a> {
    /// All its cells, if they are stored just as they are shown.
    #[inline]
    pub fn stored(&self) -> Option<&'a [i8]> {
        let is_packed = (self.scale, self.col_stride, self.row_stride as i64) == (1, 1, self.size.width);
        self.cells.get(self.origin as usize..)?.get(..self.size.cells()).filter(|_| is_packed)
    }

    #[inline(always)]
    fn index(&self, col: i64, row: i64) -> usize {
        (self.origin + row as isize * self.row_stride + col as isize * self.col_stride) as usize
    }

    /// Where the cell that shows at a place is stored.
    #[inline(always)]
    fn shown_at(&self, x: i64, y: i64) -> usize {
        let shrink = |at: i64| (at as u32 / self.scale as u32).into();
        if self.scale == 1 { self.index(x, y) } else { self.index(shrink(x), shrink(y)) }
    }

    /// The cell at a place within it.
    #[inline]
    pub fn get(&self, x: i64, y: i64) -> i8 {
        self.cells[self.shown_at(x, y)]
    }

    /// Fills `line` with the cells from a place rightwards. The last [`SLACK`] of it are scratch.
    #[inline(always)]
    fn read(&self, x: i64, y: i64, line: &mut [i8]) {
        let (scale, width) = (self.scale as usize, line.len() - SLACK);
        let (mut from, mut to) = (self.shown_at(x, y), 0);
        let mut run = if scale == 1 { 1 } else { scale - x as usize % scale };
        while to < width {
            if scale <= SLACK {
                line[to..to + SLACK].fill(self.cells[from]);
            } else {
                line[to..width.min(to + run)].fill(self.cells[from]);
            }
            (from, to, run) = (from.wrapping_add_signed(self.col_stride), to + run, scale);
        }
    }
}

/// Writing this many cells takes no longer than writing one.
const SLACK: usize = 8;

/// Which of a picture's cells are left undrawn: those from this value up to -1.
#[derive(Clone, Copy)]
pub enum Clear {
    Nothing = 0,
    /// [`CLEAR`] itself.
    Only = -1,
    Negative = -128,
}

/// Up to 16 new cells, with the old ones where they are clear.
#[inline(always)]
fn blend<const N: usize>(old: &[i8; N], new: &[i8; N], clear: Clear) -> [i8; N] {
    let widen = |cells: &[i8; N]| {
        let mut lanes = [0; 16];
        lanes[..N].copy_from_slice(cells);
        i8x16::from_array(lanes)
    };
    let (old, new) = (widen(old), widen(new));
    let is_clear = new.simd_lt(i8x16::ZERO) & new.simd_ge(i8x16::splat(clear as i8));
    let lanes = is_clear.select(old, new).to_array();
    std::array::from_fn(|at| lanes[at])
}

/// An `int8` array in the making, and where it lies in the world.
pub struct Canvas {
    pub area: Area,
    cells: Vec<i8>,
    /// One row of a picture that is not stored as one.
    line: Vec<i8>,
}

impl Canvas {
    pub fn new(vm: &mut Vm, area: Area, colour: i8) -> PyResult<Self> {
        if (area.width | area.height) >> 30 != 0 {
            return match area.width.min(area.height) {
                ..0 => raise!(VALUE_ERROR, "negative dimensions are not allowed"),
                _ => Err(too_wide()),
            };
        }
        vm.reserve(area.cells(), 1)?;
        vm.burn(area.cells() / 8)?;
        Ok(Self { area, cells: vec![colour; area.cells()], line: Vec::new() })
    }

    /// Draws a picture with its corner at a place, and returns the fuel that it took.
    #[inline(always)]
    pub fn draw(&mut self, picture: Picture, x: i64, y: i64, clear: Clear) -> usize {
        let Some(shown) = self.area.overlap(Area { x, y, ..picture.size }) else { return 0 };
        let corner = (shown.x - x, shown.y - y);
        match shown.width {
            16.. => self.draw_by::<16>(&picture, corner, shown, clear),
            8.. => self.draw_by::<8>(&picture, corner, shown, clear),
            4.. => self.draw_by::<4>(&picture, corner, shown, clear),
            2.. => self.draw_by::<2>(&picture, corner, shown, clear),
            _ => self.draw_by::<1>(&picture, corner, shown, clear),
        }
    }

    /// Draws `N` cells at a time. The last stretch of a row may go over part of the one before, which changes nothing.
    #[inline(never)]
    fn draw_by<const N: usize>(
        &mut self,
        picture: &Picture,
        (left, top): (i64, i64),
        shown: Area,
        clear: Clear,
    ) -> usize {
        let (width, pitch) = (shown.width as usize, self.area.width as usize);
        let mut start = (shown.y - self.area.y) as usize * pitch + (shown.x - self.area.x) as usize;
        let is_stored = picture.scale == 1 && picture.col_stride == 1;
        if !is_stored {
            self.line.resize(width + SLACK, 0);
        }
        let mut repeats = 0;
        for row in top..top + shown.height {
            let source = if is_stored {
                &picture.cells[picture.index(left, row)..][..width]
            } else {
                if repeats == 0 {
                    picture.read(left, row, &mut self.line);
                    repeats = picture.scale - if row == top { row % picture.scale } else { 0 };
                }
                repeats -= 1;
                &self.line[..width]
            };
            let target = &mut self.cells[start..][..width];
            let last = target.last_chunk::<N>().zip(source.last_chunk()).map(|(old, new)| blend(old, new, clear));
            for (old, new) in target[..width - 1].as_chunks_mut::<N>().0.iter_mut().zip(source.as_chunks().0) {
                *old = blend(old, new, clear);
            }
            if let Some((old, last)) = target.last_chunk_mut().zip(last) {
                *old = last;
            }
            start += pitch;
        }
        shown.cells() / if is_stored { 16 } else { 2 } + 2 * shown.height as usize
    }

    pub fn into_array(self, vm: &mut Vm) -> Value {
        numpy::new_int8(vm, self.area.height as usize, self.area.width as usize, self.cells)
    }
}
