//! The operands of an element-wise operation, and lining them up.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::array::Array;
use super::cells::{Cells, bits_of};
use super::coerce;
use super::dtype::{Dtype, Kind};
use super::layout::{Axes, Layout, walking_order};
use super::scalar::{self, Scalar};
use crate::python::*;

#[derive(Clone, Copy)]
pub enum Operand {
    Array(Array),
    Scalar(Scalar),
    /// A plain `int` or `float`, which takes the other operand's dtype if that is of its kind or higher.
    Weak(Value),
}

impl Operand {
    #[inline]
    pub fn of(vm: &mut Vm, value: Value) -> PyResult<Self> {
        Ok(match value {
            Value::Int(_) | Value::Float(_) | Value::Big(_) => Self::Weak(value),
            Value::True | Value::False => {
                Self::Scalar(Scalar { dtype: Dtype::BOOL, bits: (value == Value::True).into() })
            }
            _ if let Some(scalar) = Scalar::of(vm, value) => Self::Scalar(scalar),
            _ => Self::Array(coerce::asarray(vm, value)?),
        })
    }

    #[inline]
    pub fn dtype(&self) -> Dtype {
        match self {
            Self::Array(Array { dtype, .. }) | Self::Scalar(Scalar { dtype, .. }) => *dtype,
            Self::Weak(Value::Float(_)) => Dtype::F64,
            Self::Weak(_) => Dtype::I64,
        }
    }

    /// The dtype that operands promote to.
    #[inline]
    pub fn common(operands: &[&Self]) -> Dtype {
        let promoted = |weak: bool| {
            operands
                .iter()
                .filter(|operand| matches!(operand, Self::Weak(_)) == weak)
                .map(|operand| operand.dtype())
                .reduce(Dtype::promote)
        };
        match (promoted(false), promoted(true)) {
            (Some(strong), Some(weak)) if strong.kind >= Kind::Float || strong.is_integer() && !weak.is_float() => {
                strong
            }
            (strong, weak) => weak.or(strong).unwrap_or(Dtype::F64),
        }
    }

    /// Its one element, cast; `None` for an array.
    #[inline]
    pub fn cell(&self, vm: &mut Vm, dtype: Dtype) -> PyResult<Option<Value>> {
        match *self {
            Self::Array(_) => Ok(None),
            Self::Scalar(scalar) if !dtype.is_boxed() => Ok(Some(Value::Int(scalar.dtype.cast(scalar.bits, dtype)))),
            Self::Scalar(scalar) => {
                let plain = scalar.plain(vm);
                scalar::to_cell(vm, plain, dtype).map(Some)
            }
            Self::Weak(value) => scalar::to_cell(vm, value, dtype).map(Some),
        }
    }
}

/// The shape that operands broadcast to, and the order in which to walk it so that the result lies in memory as
/// numpy's would.
pub struct Frame {
    shape: Layout,
    /// `None` for row by row.
    order: Option<Axes>,
}

/// One-byte elements, in a frame's order.
pub enum Bytes<'a> {
    Each(Cow<'a, [i8]>),
    All(i8),
}

/// An operand that is paid for and cast to a one-byte dtype.
pub enum ByteSource {
    Each(Array),
    All(i8),
}

impl ByteSource {
    #[inline]
    pub fn read<'a>(&self, vm: &'a Vm) -> Bytes<'a> {
        match self {
            Self::Each(array) => Bytes::Each(array.bytes(vm)),
            Self::All(byte) => Bytes::All(*byte),
        }
    }
}

impl Frame {
    #[inline]
    pub fn of(operands: &[&Operand]) -> PyResult<Self> {
        let arrays = || {
            operands
                .iter()
                .filter_map(|operand| if let Operand::Array(array) = operand { Some(&array.layout) } else { None })
        };
        let Some(first) = arrays().next() else { return Ok(Self { shape: Layout::default(), order: None }) };
        if arrays().all(|layout| layout.same_shape(first) && layout.is_packed()) {
            return Ok(Self { shape: first.repacked(), order: None });
        }
        let shape = arrays().skip(1).try_fold(first.repacked(), |shape, layout| shape.common(layout))?;
        let spread: SmallVec<Layout, 3> = arrays().filter_map(|layout| layout.broadcast(&shape)).collect();
        Ok(Self { shape, order: Some(walking_order(shape.ndim(), &spread)).filter(|order| !order.is_sorted()) })
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.shape.size()
    }

    /// A view whose elements, row by row, are those that the frame needs.
    #[inline]
    fn align(&self, array: &Array) -> Array {
        let layout =
            if array.same_shape(&self.shape) { array.layout } else { array.broadcast(&self.shape).unwrap_or_default() };
        array.view(self.order.as_ref().map_or(layout, |order| layout.select(order)))
    }

    pub fn lane(&self, vm: &mut Vm, operand: &Operand, dtype: Dtype) -> PyResult<Vec<i64>> {
        if let Operand::Array(array) = operand {
            return self.align(array).lane(vm, dtype);
        }
        vm.reserve(self.size(), 8)?;
        Ok(vec![bits_of(operand.cell(vm, dtype)?.unwrap_or_default()); self.size()])
    }

    /// As [`Self::lane`], but with one element for a scalar, and borrowed if the buffer is a lane already.
    pub fn operand<'a>(&self, vm: &'a mut Vm, operand: &Operand, dtype: Dtype) -> PyResult<Cow<'a, [i64]>> {
        match operand {
            Operand::Array(array) => self.align(array).read_lane(vm, dtype),
            _ => Ok(vec![bits_of(operand.cell(vm, dtype)?.unwrap_or_default())].into()),
        }
    }

    pub fn cells(&self, vm: &mut Vm, operand: &Operand, dtype: Dtype) -> PyResult<Cells> {
        if let Operand::Array(array) = operand {
            return self.align(array).packed(vm, dtype);
        }
        vm.reserve(self.size(), dtype.footprint())?;
        Ok(Cells::filled(dtype, operand.cell(vm, dtype)?.unwrap_or_default(), self.size()))
    }

    #[inline]
    pub fn bytes(&self, vm: &mut Vm, operand: &Operand, dtype: Dtype) -> PyResult<ByteSource> {
        let Operand::Array(array) = operand else {
            return Ok(ByteSource::All(bits_of(operand.cell(vm, dtype)?.unwrap_or_default()) as i8));
        };
        let aligned = if array.dtype == dtype { self.align(array) } else { self.align(&array.cast(vm, dtype)?) };
        aligned.pay(vm, 2)?;
        Ok(ByteSource::Each(aligned))
    }

    #[inline]
    pub fn array(&self, vm: &mut Vm, dtype: Dtype, cells: Cells) -> Array {
        let layout = self.order.as_ref().map_or(self.shape, |order| self.shape.in_order(order));
        Array::new(vm, dtype, layout, cells)
    }

    /// An array, or a scalar if there are no axes.
    #[inline]
    pub fn result(&self, vm: &mut Vm, dtype: Dtype, cells: Cells) -> Value {
        if self.shape.ndim() == 0 {
            scalar::from_cell(vm, dtype, cells.get(dtype, 0))
        } else {
            self.array(vm, dtype, cells).value(vm)
        }
    }
}
