//! What a sprite looks like once it is turned, mirrored and scaled, and drawing that.
//!
//! Games write to a sprite's pixels in place, so nothing is cached. Instead, turning and mirroring only change strides,
//! and scaling up is done while drawing.

use super::part::{Part, call_method};
use super::sprite::{MIRROR_LR, MIRROR_UD, PIXELS, ROTATION, SCALE};
use crate::numpy::{self, Int8View};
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

/// A 2-D array and how it is shown.
#[derive(Clone, Copy)]
pub struct Look {
    array: Value,
    clockwise_turns: i64,
    mirror_ud: bool,
    mirror_lr: bool,
    scale: i64,
    pub width: i64,
    pub height: i64,
}

impl Look {
    /// An array as it is.
    pub fn plain(vm: &Vm, array: Value) -> PyResult<Self> {
        let Some(&[rows, cols]) = numpy::shape(vm, array) else { return Err(vm.wrong_type("a 2-D array", array)) };
        Ok(Self {
            array,
            clockwise_turns: 0,
            mirror_ud: false,
            mirror_lr: false,
            scale: 1,
            width: cols as i64,
            height: rows as i64,
        })
    }

    pub fn scaled(self, scale: i64) -> PyResult<Self> {
        let (width, height) = (self.width * scale, self.height * scale);
        if (width | height) >> 30 != 0 {
            return Err(Error::limit("a sprite is over a billion cells across"));
        }
        Ok(Self { scale, width, height, ..self })
    }

    /// What `sprite.render()` gives.
    #[inline]
    pub fn of(vm: &mut Vm, sprite: Part) -> PyResult<Self> {
        if sprite.is_stock() {
            return Self::stock(vm, sprite);
        }
        call_method(vm, sprite.value, "render", &[]).and_then(|array| Self::plain(vm, array))
    }

    /// What the engine's own `render` gives.
    #[inline]
    pub fn stock(vm: &mut Vm, sprite: Part) -> PyResult<Self> {
        let mut look = sprite.get(vm, PIXELS).and_then(|pixels| Self::plain(vm, pixels))?;
        let degrees = match sprite.get(vm, ROTATION)? {
            Value::Int(degrees) => degrees % 360,
            other => vm.float(other)?.rem_euclid(360.0).ceil() as i64,
        };
        if degrees != 0 {
            look.clockwise_turns = (4 - (-degrees).rem_euclid(360) / 90) % 4;
        }
        if look.clockwise_turns % 2 == 1 {
            (look.width, look.height) = (look.height, look.width);
        }
        look.mirror_ud = sprite.get(vm, MIRROR_UD).and_then(|mirror| vm.truthy(mirror))?;
        look.mirror_lr = sprite.get(vm, MIRROR_LR).and_then(|mirror| vm.truthy(mirror))?;
        match sprite.number(vm, SCALE)? {
            0 | 1 => Ok(look),
            scale @ 2.. => look.scaled(scale),
            scale => look.shrunk(vm, 1 - scale),
        }
    }

    /// Each block becomes its commonest colour, the highest of a tie, or clear if it is mostly clear.
    #[cold]
    fn shrunk(self, vm: &mut Vm, factor: i64) -> PyResult<Self> {
        check_divisible(self, factor)?;
        vm.burn(self.at(0, 0).cells().saturating_mul(4))?;
        let (rows, cols) = (self.height / factor, self.width / factor);
        let picture = self.narrowed(vm).map(|look| look.picture(vm))??;
        let (mut cells, mut block) = (Vec::new(), Vec::new());
        for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            block.clear();
            block.extend(
                (0..factor * factor).map(|at| picture.get(col * factor + at % factor, row * factor + at / factor)),
            );
            let negative = block.iter().filter(|&&cell| cell < 0).count();
            block.retain(|&cell| cell != CLEAR);
            block.sort_unstable();
            cells.push(match block.chunk_by(|a, b| a == b).max_by_key(|run| run.len()) {
                Some(_) if negative <= block.len() && block[0] < 0 => {
                    return raise!(VALUE_ERROR, "'list' argument must have no negative elements");
                }
                Some(run) if negative <= block.len() => run[0],
                _ => CLEAR,
            });
        }
        let array = numpy::new_int8(vm, rows as usize, cols as usize, cells);
        Self::plain(vm, array)
    }

    pub fn at(self, x: i64, y: i64) -> Area {
        Area { x, y, width: self.width, height: self.height }
    }

    /// The same look over an `int8` array, which [`Self::picture`] needs. A game can give a sprite pixels of any type.
    #[inline]
    pub fn narrowed(self, vm: &mut Vm) -> PyResult<Self> {
        if numpy::int8_view(vm, self.array).is_some() { Ok(self) } else { self.converted(vm) }
    }

    #[cold]
    fn converted(self, vm: &mut Vm) -> PyResult<Self> {
        let array = numpy::narrow(vm, self.array)?;
        Ok(Self {
            array: array.ok_or_else(|| Error::unsupported("a pixel that is not a whole number from -128 to 127"))?,
            ..self
        })
    }

    #[inline]
    pub fn picture(self, vm: &Vm) -> PyResult<Picture<'_>> {
        let mut view = numpy::int8_view(vm, self.array).ok_or_else(|| vm.wrong_type("an int8 array", self.array))?;
        // A clockwise turn is a transposition and then a mirroring from left to right.
        if self.clockwise_turns % 2 == 1 {
            view = Int8View {
                rows: view.cols,
                cols: view.rows,
                row_stride: view.col_stride,
                col_stride: view.row_stride,
                ..view
            };
        }
        if (view.cols as i64 * self.scale, view.rows as i64 * self.scale) != (self.width, self.height) {
            return Err(Error::unsupported("reshaping a sprite's pixels while it is being drawn"));
        }
        let mut origin = view.offset as isize;
        let flips = [
            (self.mirror_ud != (self.clockwise_turns >= 2), view.rows, &mut view.row_stride),
            (self.mirror_lr != matches!(self.clockwise_turns, 1 | 2), view.cols, &mut view.col_stride),
        ];
        for (_, len, stride) in flips.into_iter().filter(|(flipped, ..)| *flipped) {
            origin += (len as isize - 1) * *stride;
            *stride = -*stride;
        }
        Ok(Picture { look: self, cells: view.cells, origin, row_stride: view.row_stride, col_stride: view.col_stride })
    }

    /// A new `int8` array of it.
    pub fn to_array(self, vm: &mut Vm) -> PyResult {
        let (look, mut canvas) = (self.narrowed(vm)?, Canvas::new(vm, self.at(0, 0), 0)?);
        canvas.draw(look.picture(vm)?, 0, 0, |_| true);
        Ok(canvas.into_array(vm))
    }
}

/// Shrinking needs whole blocks.
pub fn check_divisible(Look { width, height, .. }: Look, factor: i64) -> PyResult<()> {
    if height % factor != 0 || width % factor != 0 {
        return raise!(VALUE_ERROR, "Array dimensions ({height}, {width}) must be divisible by scale factor {factor}");
    }
    Ok(())
}

/// A look's cells.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    look: Look,
    cells: &'a [i8],
    origin: isize,
    row_stride: isize,
    col_stride: isize,
}

impl Picture<'_> {
    #[inline]
    fn index(self, col: i64, row: i64) -> usize {
        (self.origin + row as isize * self.row_stride + col as isize * self.col_stride) as usize
    }

    /// The cell at a place within it.
    #[inline]
    pub fn get(self, x: i64, y: i64) -> i8 {
        let scale = self.look.scale;
        self.cells[if scale == 1 { self.index(x, y) } else { self.index(x / scale, y / scale) }]
    }

    /// Fills `line` with the cells from a place rightwards.
    fn read(self, x: i64, y: i64, line: &mut [i8]) {
        let scale = self.look.scale as usize;
        let mut at = self.index(x / scale as i64, y / scale as i64);
        let mut left = scale - x as usize % scale;
        for cell in line {
            if left == 0 {
                (at, left) = (at.wrapping_add_signed(self.col_stride), scale);
            }
            (*cell, left) = (self.cells[at], left - 1);
        }
    }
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
        if area.width < 0 || area.height < 0 {
            return raise!(VALUE_ERROR, "negative dimensions are not allowed");
        }
        vm.reserve(area.cells(), 1)?;
        vm.burn(area.cells() / 8)?;
        Ok(Self { area, cells: vec![colour; area.cells()], line: Vec::new() })
    }

    /// Draws those of a picture's cells that are `opaque`, and returns the fuel that it took.
    #[inline]
    pub fn draw(&mut self, picture: Picture, x: i64, y: i64, opaque: impl Fn(i8) -> bool) -> usize {
        let Some(shown) = self.area.overlap(picture.look.at(x, y)) else { return 0 };
        let (left, top, width) = (shown.x - x, shown.y - y, shown.width as usize);
        let start = ((shown.y - self.area.y) * self.area.width + shown.x - self.area.x) as usize;
        let is_stored = picture.look.scale == 1 && picture.col_stride == 1;
        let mut repeats = 0;
        for (row, target) in (top..top + shown.height).zip(self.cells[start..].chunks_mut(self.area.width as usize)) {
            let source = if is_stored {
                &picture.cells[picture.index(left, row)..][..width]
            } else {
                if repeats == 0 {
                    self.line.resize(width, 0);
                    picture.read(left, row, &mut self.line);
                    repeats = picture.look.scale - row % picture.look.scale;
                }
                repeats -= 1;
                &self.line
            };
            for (old, &new) in target.iter_mut().zip(source) {
                *old = if opaque(new) { new } else { *old };
            }
        }
        shown.cells() / if is_stored { 16 } else { 2 } + shown.height as usize
    }

    pub fn into_array(self, vm: &mut Vm) -> Value {
        numpy::new_int8(vm, self.area.height as usize, self.area.width as usize, self.cells)
    }
}
