//! Buffers of elements, and moving elements without regard to what they mean.
//!
//! A single element travels as a *cell*: `Value::Int` of its bits, or the object itself for a boxed dtype.

use std::borrow::Cow;

use super::dtype::{Dtype, Kind, from_half, to_bits, to_float, to_half};
use super::layout::Layout;
use crate::python::Value;
pub use crate::python::array::Cells;

/// New cells of the same width.
macro_rules! derive_cells {
    ($cells:expr, $from:ident => $new:expr) => {
        match $cells {
            Cells::One($from) => Cells::One($new),
            Cells::Two($from) => Cells::Two($new),
            Cells::Four($from) => Cells::Four($new),
            Cells::Eight($from) => Cells::Eight($new),
            Cells::Objects($from) => Cells::Objects($new),
        }
    };
}

macro_rules! pair_cells {
    ($a:expr, $b:expr, ($to:ident, $from:ident) => $work:expr) => {
        match ($a, $b) {
            (Cells::One($to), Cells::One($from)) => $work,
            (Cells::Two($to), Cells::Two($from)) => $work,
            (Cells::Four($to), Cells::Four($from)) => $work,
            (Cells::Eight($to), Cells::Eight($from)) => $work,
            (Cells::Objects($to), Cells::Objects($from)) => $work,
            _ => unreachable!("cells are cast before they are stored"),
        }
    };
}

/// A layout's elements, row by row.
#[inline]
pub fn read<'a, T: Copy>(cells: &'a [T], layout: &Layout) -> Cow<'a, [T]> {
    layout.range().map_or_else(|| Cow::Owned(gather(cells, layout)), |range| Cow::Borrowed(&cells[range]))
}

#[inline(never)]
fn gather<T: Copy>(cells: &[T], layout: &Layout) -> Vec<T> {
    let mut packed = Vec::with_capacity(layout.size());
    layout.each_run(|start, len, stride| match stride {
        1 => packed.extend_from_slice(&cells[start as usize..][..len]),
        0 => packed.resize(packed.len() + len, cells[start as usize]),
        _ => packed.extend((0..len as i32).map(|step| cells[(start + step * stride) as usize])),
    });
    packed
}

pub fn scatter<T: Copy>(cells: &mut [T], layout: &Layout, mut packed: &[T]) {
    layout.each_run(|start, len, stride| {
        let run;
        (run, packed) = packed.split_at(len);
        if stride == 1 {
            cells[start as usize..][..len].copy_from_slice(run);
        } else {
            run.iter().zip(0..).for_each(|(&cell, step)| cells[(start + step * stride) as usize] = cell);
        }
    });
}

fn fill<T: Copy>(cells: &mut [T], layout: &Layout, cell: T) {
    layout.each_run(|start, len, stride| {
        if stride == 1 {
            cells[start as usize..][..len].fill(cell);
        } else {
            (0..len as i32).for_each(|step| cells[(start + step * stride) as usize] = cell);
        }
    });
}

impl Dtype {
    /// An element's bits, from the signed integer that stores it.
    #[inline(always)]
    fn decode(self, stored: i64) -> i64 {
        match self {
            Self::F32 => to_bits(f32::from_bits(stored as u32).into()),
            Self::F16 => to_bits(from_half(stored as u16)),
            Self { kind: Kind::Unsigned, .. } => self.wrap(stored),
            _ => stored,
        }
    }

    #[inline(always)]
    fn encode(self, bits: i64) -> i64 {
        match self {
            Self::F32 => (to_float(bits) as f32).to_bits().into(),
            Self::F16 => to_half(to_float(bits)).into(),
            _ => bits,
        }
    }
}

/// The bits in a number's cell.
#[inline(always)]
pub fn bits_of(cell: Value) -> i64 {
    if let Value::Int(bits) = cell { bits } else { 0 }
}

impl Cells {
    pub fn filled(dtype: Dtype, cell: Value, len: usize) -> Self {
        let stored = dtype.encode(bits_of(cell));
        match dtype.footprint() {
            1 => Self::One(vec![stored as i8; len]),
            2 => Self::Two(vec![stored as i16; len]),
            4 => Self::Four(vec![stored as i32; len]),
            8 => Self::Eight(vec![stored; len]),
            _ => Self::Objects(vec![cell; len]),
        }
    }

    /// From numbers' bits.
    pub fn narrow(dtype: Dtype, lane: Vec<i64>) -> Self {
        match dtype.size {
            1 => Self::One(lane.iter().map(|&bits| bits as i8).collect()),
            2 => Self::Two(lane.iter().map(|&bits| dtype.encode(bits) as i16).collect()),
            4 if dtype.is_float() => Self::Four(lane.iter().map(|&bits| Dtype::F32.encode(bits) as i32).collect()),
            4 => Self::Four(lane.iter().map(|&bits| bits as i32).collect()),
            _ => Self::Eight(lane),
        }
    }

    /// From cells.
    pub fn collect(dtype: Dtype, cells: Vec<Value>) -> Self {
        if dtype.is_boxed() {
            Self::Objects(cells)
        } else {
            Self::narrow(dtype, cells.iter().map(|&cell| bits_of(cell)).collect())
        }
    }

    /// The bits of a layout's numbers.
    pub fn widen(&self, dtype: Dtype, layout: &Layout) -> Vec<i64> {
        match self {
            Self::One(cells) => {
                let mask = if dtype == Dtype::U8 { 0xFF } else { -1 };
                read(cells, layout).iter().map(|&cell| i64::from(cell) & mask).collect()
            }
            Self::Two(cells) => read(cells, layout).iter().map(|&cell| dtype.decode(cell.into())).collect(),
            Self::Four(cells) if dtype.is_float() => {
                read(cells, layout).iter().map(|&cell| Dtype::F32.decode(cell.into())).collect()
            }
            Self::Four(cells) => {
                let mask = if dtype == Dtype::U32 { 0xFFFF_FFFF } else { -1 };
                read(cells, layout).iter().map(|&cell| i64::from(cell) & mask).collect()
            }
            Self::Eight(cells) => read(cells, layout).into_owned(),
            Self::Objects(_) => unreachable!("objects are cast before they are computed on"),
        }
    }

    #[inline(always)]
    pub fn get(&self, dtype: Dtype, at: usize) -> Value {
        Value::Int(dtype.decode(match self {
            Self::One(cells) => cells[at].into(),
            Self::Two(cells) => cells[at].into(),
            Self::Four(cells) => cells[at].into(),
            Self::Eight(cells) => cells[at],
            Self::Objects(cells) => return cells[at],
        }))
    }

    #[inline(always)]
    pub fn set(&mut self, dtype: Dtype, at: usize, cell: Value) {
        match self {
            Self::One(cells) => cells[at] = bits_of(cell) as i8,
            Self::Two(cells) => cells[at] = dtype.encode(bits_of(cell)) as i16,
            Self::Four(cells) => cells[at] = dtype.encode(bits_of(cell)) as i32,
            Self::Eight(cells) => cells[at] = bits_of(cell),
            Self::Objects(cells) => cells[at] = cell,
        }
    }

    pub fn fill(&mut self, dtype: Dtype, layout: &Layout, cell: Value) {
        let stored = dtype.encode(bits_of(cell));
        match self {
            Self::One(cells) => fill(cells, layout, stored as i8),
            Self::Two(cells) => fill(cells, layout, stored as i16),
            Self::Four(cells) => fill(cells, layout, stored as i32),
            Self::Eight(cells) => fill(cells, layout, stored),
            Self::Objects(cells) => fill(cells, layout, cell),
        }
    }

    pub fn gather(&self, layout: &Layout) -> Self {
        derive_cells!(self, cells => read(cells, layout).into_owned())
    }

    pub fn scatter(&mut self, layout: &Layout, packed: &Self) {
        pair_cells!(self, packed, (cells, packed) => scatter(cells, layout, packed));
    }

    pub fn take(&self, positions: &[i32]) -> Self {
        derive_cells!(self, cells => positions.iter().map(|&at| cells[at as usize]).collect())
    }

    /// Stores `packed` at the positions, over and over if it is the shorter.
    pub fn put(&mut self, positions: &[i32], packed: &Self) {
        pair_cells!(self, packed, (cells, packed) => {
            positions.iter().zip(packed.iter().cycle()).for_each(|(&at, &cell)| cells[at as usize] = cell);
        });
    }

    /// The numbers' bytes; nothing for objects.
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::One(cells) => bytemuck::cast_slice(cells),
            Self::Two(cells) => bytemuck::cast_slice(cells),
            Self::Four(cells) => bytemuck::cast_slice(cells),
            Self::Eight(cells) => bytemuck::cast_slice(cells),
            Self::Objects(_) => &[],
        }
    }

    pub fn from_bytes(dtype: Dtype, bytes: &[u8]) -> Self {
        match dtype.size {
            1 => Self::One(bytes.iter().map(|&byte| dtype.wrap(byte.into()) as i8).collect()),
            2 => Self::Two(bytes.as_chunks().0.iter().map(|&chunk| i16::from_le_bytes(chunk)).collect()),
            4 => Self::Four(bytes.as_chunks().0.iter().map(|&chunk| i32::from_le_bytes(chunk)).collect()),
            _ => Self::Eight(bytes.as_chunks().0.iter().map(|&chunk| i64::from_le_bytes(chunk)).collect()),
        }
    }

    /// The objects; nothing for numbers.
    pub fn objects(&self) -> &[Value] {
        if let Self::Objects(objects) = self { objects } else { &[] }
    }
}
