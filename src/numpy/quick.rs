//! Short ways through what games do most. Each gives `None`, `Unbound` or `false` for whatever it leaves to the general code,
//! which also raises every error.

use super::array::{self, Array};
use super::cells::{self, Cells};
use super::dtype::{Dtype, Kind};
use super::elementwise::{byte_loop, has_byte_loop};
use super::kernel::Binary;
use super::layout::Layout;
use super::mask;
use super::operand::Bytes;
use super::scalar::{self, Scalar};
use crate::python::array::Store;
use crate::python::*;

pub const SUBSCRIPTS: Subscripts = Subscripts { get, set };

/// The most elements for which work is paid after it is done: a board's worth, with room to spare.
pub const SMALL: usize = 1 << 14;

#[inline(always)]
fn place(vm: &Vm, index: Value, len: usize) -> Option<i32> {
    let Value::Int(index) = vm.bare(index) else { return None };
    Vm::position(index, len).map(|place| place as i32)
}

/// The position of the element that one or two integers name.
#[inline(always)]
fn position(vm: &Vm, layout: &Layout, a: Value, b: Value) -> Option<usize> {
    let distance = match (layout.shape(), layout.strides()) {
        (&[rows, cols], &[down, across]) => place(vm, a, rows)? * down + place(vm, b, cols)? * across,
        (&[len], &[stride]) if b.is_unbound() => place(vm, a, len)? * stride,
        _ => return None,
    };
    Some((layout.offset + distance) as usize)
}

/// The parts of a key that is a pair.
#[inline(always)]
fn unpacked(vm: &Vm, a: Value, b: Value) -> (Value, Value) {
    match (a, b) {
        (Value::Tuple(id), Value::Unbound) if let [a, b] = vm[id][..] => (a, b),
        _ => (a, b),
    }
}

/// The view that integers and slices with no step name, where there is at least one axis left.
#[inline(always)]
fn view(vm: &Vm, layout: &Layout, a: Value, b: Value) -> Option<Layout> {
    let mut view = *layout;
    for (axis, part) in [(1, b), (0, a)].into_iter().filter(|(_, part)| !part.is_unbound()) {
        let len = *layout.shape().get(axis)?;
        view = match part {
            Value::Slice(id) if let Slice { start, stop, step: Value::None } = vm[id] => {
                let bound = |value: Value, default: usize| match vm.bare(value) {
                    Value::None => Some(default),
                    Value::Int(index) => {
                        Some(if index < 0 { index + len as i64 } else { index }.clamp(0, len as i64) as usize)
                    }
                    _ => None,
                };
                let start = bound(start, 0)?;
                view.narrowed(axis, start, bound(stop, len)?.saturating_sub(start))
            }
            _ if axis == 0 => view.row(place(vm, part, len)? as usize),
            _ => view.swapped(0, 1).row(place(vm, part, len)? as usize),
        };
    }
    (view.ndim() > 0).then_some(view)
}

fn get(vm: &mut Vm, this: Id<Ndarray>, a: Value, b: Value) -> Value {
    let (array, (a, b)) = (&vm[this], unpacked(vm, a, b));
    match position(vm, &array.layout, a, b) {
        Some(at) => scalar::from_cell(vm, array.dtype, array.cells(vm).get(array.dtype, at)),
        None => get_many(vm, this, a, b).unwrap_or_default(),
    }
}

#[inline(never)]
fn get_many(vm: &mut Vm, this: Id<Ndarray>, a: Value, b: Value) -> Option<Value> {
    if let (Value::Array(mask), Value::Unbound) = (a, b) {
        return mask::get(vm, this, mask);
    }
    let array = &vm[this];
    let view = Ndarray { layout: view(vm, &array.layout, a, b)?, store: Store::Shared(array.owner(this)), ..*array };
    vm.spend(10);
    Some(vm.alloc(view))
}

/// The cell that an integer is stored as, if it needs no conversion.
#[inline(always)]
pub fn whole_cell(vm: &Vm, value: Value, dtype: Dtype) -> Option<i64> {
    vm.bare(value).small_int().filter(|&int| dtype.kind <= Kind::Signed && dtype.holds(int))
}

fn set(vm: &mut Vm, this: Id<Ndarray>, a: Value, b: Value, value: Value) -> bool {
    let (array @ &Ndarray { dtype, writable: true, .. }, (a, b)) = (&vm[this], unpacked(vm, a, b)) else {
        return false;
    };
    if let Some(at) = position(vm, &array.layout, a, b)
        && let Some(cell) = whole_cell(vm, value, dtype)
    {
        array::owned_mut(vm, array.owner(this)).set(dtype, at, Value::Int(cell));
        return true;
    }
    set_many(vm, this, a, b, value).is_some()
}

#[inline(never)]
fn set_many(vm: &mut Vm, this: Id<Ndarray>, a: Value, b: Value, value: Value) -> Option<()> {
    if let (Value::Array(mask), Value::Unbound) = (a, b) {
        return mask::set(vm, this, mask, value);
    }
    let target = Array::of(vm, Value::Array(this))?.view(view(vm, &vm[this].layout, a, b)?);
    match Array::of(vm, value) {
        Some(source) if source.dtype == target.dtype => target.assign(vm, &source).ok(),
        _ => target.fill(vm, Value::Int(whole_cell(vm, value, target.dtype)?)).ok(),
    }
}

/// Python's operator on one of numpy's integers and another integer, where no promotion is needed.
#[inline(always)]
pub fn scalars(vm: &mut Vm, op: Binary, a: Value, b: Value) -> Option<Value> {
    let (dtype, a, b) = match (a, b) {
        (Value::Instance(_), Value::Int(b)) => Scalar::of(vm, a).map(|a| (a.dtype, a.bits, b))?,
        (Value::Int(a), Value::Instance(_)) => Scalar::of(vm, b).map(|b| (b.dtype, a, b.bits))?,
        (Value::Instance(_), Value::Instance(_)) => Scalar::of(vm, a)
            .zip(Scalar::of(vm, b))
            .filter(|(a, b)| a.dtype == b.dtype)
            .map(|(a, b)| (a.dtype, a.bits, b.bits))?,
        _ => return None,
    };
    match op {
        _ if dtype.kind != Kind::Signed => None,
        Binary::Compare(op) => Some(scalar::boolean(vm, op.holds(Some(a.cmp(&b))))),
        Binary::Div | Binary::Pow => None,
        _ => (dtype.holds(a) && dtype.holds(b)).then(|| Scalar { dtype, bits: op.apply(dtype, a, b) }.value(vm)),
    }
}

/// An operator on a small array that lies row by row, and a Python number or an array like it.
pub fn arrays(vm: &mut Vm, op: Binary, a: Value, b: Value) -> Option<Value> {
    let (left, right) = (Ndarray::of(vm, a)?, Ndarray::of(vm, b));
    let (dtype, layout) = (left.dtype, &left.layout);
    let is_plain = |array: &Ndarray| match *array.layout.strides() {
        [] => false,
        [_] => true,
        [down, across] => down.abs() >= across.abs(),
        _ => array.layout.is_packed(),
    };
    let is_like = |right: &Ndarray| right.dtype == dtype && right.layout.same_shape(layout) && is_plain(right);
    if !is_plain(left) || layout.size() > SMALL || !right.is_none_or(is_like) {
        return None;
    }
    let cells = match (left.cells(vm), right.map(|right| (right.cells(vm), &right.layout)), b) {
        (Cells::One(own), other, _) if has_byte_loop(op, dtype) => {
            let other = match (other, b) {
                (Some((Cells::One(other), layout)), _) => Bytes::Each(cells::read(other, layout)),
                (_, Value::Int(int)) if dtype != Dtype::BOOL && dtype.holds(int) => Bytes::All(int as i8),
                _ => return None,
            };
            Cells::One(byte_loop(op, dtype, Bytes::Each(cells::read(own, layout)), other))
        }
        (Cells::Four(own), Some((Cells::Four(other), others)), _) if dtype == Dtype::F32 => {
            singles(op, &cells::read(own, layout), &cells::read(other, others))?
        }
        (Cells::Four(own), None, Value::Float(float)) if dtype == Dtype::F32 => {
            singles(op, &cells::read(own, layout), &vec![(float.get() as f32).to_bits() as i32; layout.size()])?
        }
        _ => return None,
    };
    let layout = layout.repacked();
    vm.reserve(layout.size(), 8 * dtype.footprint()).and_then(|()| vm.burn(20)).ok()?;
    Some(Array::new(vm, op.output(dtype), layout, cells).value(vm))
}

/// float32 as it is stored, which saves widening it and narrowing it again.
fn singles(op: Binary, left: &[i32], right: &[i32]) -> Option<Cells> {
    let pairs = bytemuck::cast_slice::<_, f32>(left).iter().zip(bytemuck::cast_slice::<_, f32>(right));
    let stored = |float: f32| float.to_bits() as i32;
    Some(match op {
        Binary::Add => Cells::Four(pairs.map(|(a, b)| stored(a + b)).collect()),
        Binary::Sub => Cells::Four(pairs.map(|(a, b)| stored(a - b)).collect()),
        Binary::Mul => Cells::Four(pairs.map(|(a, b)| stored(a * b)).collect()),
        Binary::Compare(op) if !op.is_equality() => {
            let [less, equal, greater] = [-1, 0, 1].map(|order: i8| op.holds(Some(order.cmp(&0))));
            Cells::One(pairs.map(|(a, b)| i8::from(less & (a < b) | equal & (a == b) | greater & (a > b))).collect())
        }
        _ => return None,
    })
}
