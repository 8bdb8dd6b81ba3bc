//! Short ways through what games do most. Each gives `None` or `false` for whatever it leaves to the general code,
//! which also raises every error.

use super::array::{self, Array, Ndarray, Store};
use super::cells::{self, Cells};
use super::dtype::{Dtype, Kind};
use super::elementwise::{byte_loop, has_byte_loop};
use super::kernel::Binary;
use super::layout::Layout;
use super::operand::Bytes;
use super::scalar::{self, Scalar, types};
use crate::python::*;

pub const SUBSCRIPTS: Subscripts = Subscripts { get, set };

/// The most elements for which work is paid after it is done: a board's worth, with room to spare.
const SMALL: usize = 1 << 14;

#[inline(always)]
fn place(vm: &Vm, index: Value, len: usize) -> Option<i32> {
    let Value::Int(index) = vm.bare(index) else { return None };
    Vm::position(index, len).map(|place| place as i32)
}

#[inline(always)]
fn unpacked<'a>(vm: &'a Vm, parts: &'a [Value]) -> &'a [Value] {
    if let [Value::Tuple(id)] = *parts { &vm[id] } else { parts }
}

/// The position of the element that one or two integers name.
#[inline(always)]
fn position(vm: &Vm, layout: &Layout, parts: &[Value]) -> Option<usize> {
    let distance = match (parts, layout.shape(), layout.strides()) {
        (&[row, col], &[rows, cols], &[down, across]) => place(vm, row, rows)? * down + place(vm, col, cols)? * across,
        (&[index], &[len], &[stride]) => place(vm, index, len)? * stride,
        _ => return None,
    };
    Some((layout.offset + distance) as usize)
}

/// The view that integers and slices with no step name, where there is at least one axis left.
#[inline(never)]
fn view(vm: &Vm, layout: &Layout, parts: &[Value]) -> Option<Layout> {
    let mut view = Layout::at(layout.offset);
    for (axis, (&len, &stride)) in layout.shape().iter().zip(layout.strides()).enumerate() {
        match parts.get(axis) {
            None => view.push(len, stride).ok()?,
            Some(&Value::Slice(id)) if matches!(vm[id].step, Value::None) => {
                let bound = |value: Value, default: usize| match vm.bare(value) {
                    Value::None => Some(default),
                    Value::Int(index) => {
                        Some(if index < 0 { index + len as i64 } else { index }.clamp(0, len as i64) as usize)
                    }
                    _ => None,
                };
                let start = bound(vm[id].start, 0)?;
                let count = bound(vm[id].stop, len)?.saturating_sub(start);
                view.offset += if count > 0 { start as i32 * stride } else { 0 };
                view.push(count, stride).ok()?;
            }
            Some(&index) => view.offset += place(vm, index, len)? * stride,
        }
    }
    (parts.len() <= layout.ndim() && view.ndim() > 0).then_some(view)
}

fn get(vm: &mut Vm, this: Value, parts: &[Value]) -> Option<Value> {
    let (Value::Native(id), array, parts) = (this, Ndarray::of(vm, this)?, unpacked(vm, parts)) else { return None };
    if let Some(at) = position(vm, &array.layout, parts) {
        return Some(scalar::from_cell(vm, array.dtype, array.cells(vm).get(array.dtype, at)));
    }
    let view = Ndarray { layout: view(vm, &array.layout, parts)?, store: Store::Shared(array.owner(id)), ..*array };
    vm.burn(15).ok()?;
    Some(vm.new_native(types(vm).ndarray, view))
}

fn set(vm: &mut Vm, this: Value, parts: &[Value], value: Value) -> bool {
    let (Value::Native(id), Some(array @ &Ndarray { dtype, writable: true, .. })) = (this, Ndarray::of(vm, this))
    else {
        return false;
    };
    let int = vm.bare(value).small_int().filter(|&int| dtype.kind <= Kind::Signed && dtype.holds(int));
    let (parts, cell) = (unpacked(vm, parts), int.map(Value::Int));
    if let Some(cell) = cell
        && let Some(at) = position(vm, &array.layout, parts)
    {
        array::owned_mut(vm, array.owner(id)).set(dtype, at, cell);
        return true;
    }
    let source = Array::of(vm, value).filter(|source| source.dtype == dtype);
    let Some((layout, array)) = view(vm, &array.layout, parts).zip(Array::of(vm, this)) else { return false };
    match source {
        Some(source) => array.view(layout).assign(vm, &source).is_ok(),
        None => cell.is_some_and(|cell| array.view(layout).fill(vm, cell).is_ok()),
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
