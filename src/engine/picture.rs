//! What a sprite looks like once it is turned, mirrored and scaled.
//!
//! Games write to a sprite's pixels in place, so nothing is cached. Instead, turning and mirroring only change strides,
//! and scaling up is done while drawing.

use super::canvas::{Area, CLEAR, Canvas, Clear, Picture, too_wide};
use super::part::{Part, call_method, number};
use super::sprite::{MIRROR_LR, MIRROR_UD, PIXELS, ROTATION, SCALE};
use crate::numpy::{self, Int8View};
use crate::python::*;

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
    #[inline(always)]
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
            return Err(too_wide());
        }
        Ok(Self { scale, width, height, ..self })
    }

    /// What `sprite.render()` gives.
    #[inline(always)]
    pub fn of(vm: &mut Vm, sprite: Part) -> PyResult<Self> {
        if sprite.is_stock() {
            return Self::stock(vm, sprite);
        }
        call_method(vm, sprite.value, "render", &[]).and_then(|array| Self::plain(vm, array))
    }

    /// What the engine's own `render` gives.
    #[inline(always)]
    pub fn stock(vm: &mut Vm, sprite: Part) -> PyResult<Self> {
        match sprite.get_all(vm, [PIXELS, ROTATION, MIRROR_UD, MIRROR_LR, SCALE])? {
            [pixels, Value::Int(0), Value::False, Value::False, Value::Int(1)] => Self::plain(vm, pixels),
            fields => Self::altered(vm, fields),
        }
    }

    #[inline(never)]
    fn altered(vm: &mut Vm, [pixels, rotation, mirror_ud, mirror_lr, scale]: [Value; 5]) -> PyResult<Self> {
        let mut look = Self::plain(vm, pixels)?;
        let degrees = match rotation {
            Value::Int(degrees) => degrees % 360,
            other => vm.float(other)?.rem_euclid(360.0).ceil() as i64,
        };
        if degrees != 0 {
            look.clockwise_turns = (4 - (-degrees).rem_euclid(360) / 90) % 4;
        }
        if look.clockwise_turns % 2 == 1 {
            (look.width, look.height) = (look.height, look.width);
        }
        (look.mirror_ud, look.mirror_lr) = (vm.truthy(mirror_ud)?, vm.truthy(mirror_lr)?);
        match number(vm, scale)? {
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
        for (row, col) in (0..rows * cols).map(|at| (at / cols, at % cols)) {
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

    #[inline(always)]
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
        let mut flip = |len: usize, stride: &mut isize| {
            origin += (len as isize - 1) * *stride;
            *stride = -*stride;
        };
        if self.mirror_ud != (self.clockwise_turns >= 2) {
            flip(view.rows, &mut view.row_stride);
        }
        if self.mirror_lr != matches!(self.clockwise_turns, 1 | 2) {
            flip(view.cols, &mut view.col_stride);
        }
        Ok(Picture {
            size: self.at(0, 0),
            scale: self.scale,
            cells: view.cells,
            origin,
            row_stride: view.row_stride,
            col_stride: view.col_stride,
        })
    }

    /// A new `int8` array of it.
    pub fn to_array(self, vm: &mut Vm) -> PyResult {
        let look = self.narrowed(vm)?;
        if let Some(cells) = look.picture(vm)?.stored().map(<[i8]>::to_vec) {
            vm.reserve(cells.len(), 1)?;
            return Ok(numpy::new_int8(vm, self.height as usize, self.width as usize, cells));
        }
        let mut canvas = Canvas::new(vm, self.at(0, 0), 0)?;
        canvas.draw(look.picture(vm)?, 0, 0, Clear::Nothing);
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
