//! Reading the arguments that many functions share.

use super::array::Array;
use super::dtype::Dtype;
use super::layout::{self, Axes, Layout, MAX_DIMS};
use super::scalar::{Scalar, types};
use crate::python::*;

impl Object for Dtype {}

/// Refuses arguments that numpy takes and we do not, unless they are left out or `None`.
#[inline]
pub fn refuse(what: &str, args: &[Value]) -> PyResult<()> {
    if args.iter().any(|arg| arg.some().is_some()) { Err(Error::unsupported(what)) } else { Ok(()) }
}

#[inline]
pub fn flag(vm: &mut Vm, value: Value, default: bool) -> PyResult<bool> {
    vm.truthy(value.or(default))
}

const PLAIN_CLASSES: [(ClassId, Dtype); 9] = [
    (class::INT, Dtype::I64),
    (class::FLOAT, Dtype::F64),
    (class::BOOL, Dtype::BOOL),
    (class::STR, Dtype::TEXT),
    (class::OBJECT, Dtype::OBJECT),
    (class::LIST, Dtype::OBJECT),
    (class::TUPLE, Dtype::OBJECT),
    (class::DICT, Dtype::OBJECT),
    (class::SET, Dtype::OBJECT),
];

/// What `np.dtype(value)` means, or `None` if it is left out or `None`.
pub fn dtype(vm: &mut Vm, value: Value) -> PyResult<Option<Dtype>> {
    let Some(value) = value.some() else { return Ok(None) };
    let found = match value {
        Value::Class(class) if let Some(slot) = types(vm).scalars.iter().position(|&known| known == class) => {
            Some(Dtype::ALL[slot].0)
        }
        Value::Class(class) => PLAIN_CLASSES.iter().find(|&&(plain, _)| plain == class).map(|&(_, dtype)| dtype),
        _ if let Some(name) = vm.as_str(value) => Dtype::named(name),
        _ => vm.as_native::<Dtype>(value).copied().or_else(|| Some(Scalar::of(vm, value)?.dtype)),
    };
    match found {
        Some(_) => Ok(found),
        None => Err(Error::unsupported(format_args!("the dtype {}", vm.repr(value)?))),
    }
}

pub type Ints = smallvec::SmallVec<i64, MAX_DIMS>;

/// An integer or a sequence of them.
pub fn ints(vm: &mut Vm, value: Value) -> PyResult<Ints> {
    let mut ints = Ints::new();
    let is_single = Array::of(vm, value).map_or_else(|| Scalar::of(vm, value).is_some(), |array| array.ndim() == 0);
    if is_single || vm.special(value, sym::__len__).is_none() {
        ints.push(vm.index(value)?);
        return Ok(ints);
    }
    let mut items = vm.iter(value)?;
    while let Some(item) = items.next(vm)? {
        if ints.len() == MAX_DIMS {
            return Err(layout::too_many_dims());
        } else if let Value::True | Value::False = item {
            return raise!(TYPE_ERROR, "an integer is required");
        }
        ints.push(vm.index(item)?);
    }
    Ok(ints)
}

/// The packed layout of a shape.
pub fn shape(vm: &mut Vm, value: Value) -> PyResult<Layout> {
    if let Some(&[Value::Int(rows), Value::Int(cols)]) = vm.items(value) {
        return Layout::packed(&[layout::length(rows)?, layout::length(cols)?]);
    }
    Layout::packed(&ints(vm, value)?.into_iter().map(layout::length).collect::<PyResult<Axes>>()?)
}

/// The arguments of a method such as `reshape`, which come one by one or as a sequence.
pub fn spread(vm: &Vm, rest: Value) -> Value {
    if let Some(&[only]) = vm.items(rest) { only } else { rest }
}

pub fn axis_at(vm: &Vm, axis: i64, ndim: usize) -> PyResult<usize> {
    let message = || format!("axis {axis} is out of bounds for array of dimension {ndim}");
    Vm::position(axis, ndim).ok_or_else(|| Error::new(types(vm).axis_error, message()))
}

pub fn axis(vm: &mut Vm, value: Value, ndim: usize) -> PyResult<usize> {
    let axis = vm.index(value)?;
    axis_at(vm, axis, ndim)
}

/// An axis or several different ones; all of them if it is left out or `None`.
pub fn axes(vm: &mut Vm, value: Value, ndim: usize) -> PyResult<Axes> {
    let Some(value) = value.some() else { return Ok((0..ndim).collect()) };
    let mut axes = Axes::new();
    for axis in ints(vm, value)? {
        let axis = axis_at(vm, axis, ndim)?;
        if axes.contains(&axis) {
            return raise!(VALUE_ERROR, "repeated axis");
        }
        axes.push(axis);
    }
    Ok(axes)
}

/// Some functions let axis 0 or -1 of an array with no axes mean all of it.
pub fn unless_lone(axis: Value, ndim: usize) -> Value {
    if ndim == 0 && matches!(axis, Value::Int(0 | -1)) { Value::None } else { axis }
}

/// An array and one of its axes; for no axis, the flattened array and its only one.
pub fn along(vm: &mut Vm, array: Array, value: Value) -> PyResult<(Array, usize)> {
    let array = if value.some().is_none() || array.ndim() == 0 { array.ravel(vm)? } else { array };
    Ok((array, axis(vm, value.some().unwrap_or(Value::Int(0)), array.ndim())?))
}

/// The axes from slowest to fastest that `order=` asks for, given the layout that "A" and "K" follow.
pub fn order(vm: &Vm, value: Value, default: &str, like: &Layout) -> PyResult<Axes> {
    let given = value.some().map(|value| vm.text(value)).transpose()?;
    let mut axes = like.axes();
    match given.as_deref().unwrap_or(default) {
        "K" | "k" => return Ok(like.kept_order()),
        "A" | "a" if like.is_packed() || !like.transposed().is_packed() => {}
        "C" | "c" => {}
        "F" | "f" | "A" | "a" => axes.reverse(),
        other => return raise!(VALUE_ERROR, "order must be one of 'C', 'F', 'A', or 'K' (got '{other}')"),
    }
    Ok(axes)
}

/// Whether the rule that `casting=` names allows a cast.
pub fn can_cast(from: Dtype, to: Dtype, rule: &str) -> PyResult<bool> {
    Ok(match rule {
        "no" | "equiv" => from == to,
        "safe" => from.promote(to) == to,
        "same_kind" => from.casts_by_kind(to),
        "unsafe" => true,
        _ => return Err(Error::unsupported(format_args!("casting='{rule}'"))),
    })
}

pub fn check_cast(vm: &Vm, from: Dtype, to: Dtype, casting: Value, default: &str) -> PyResult<()> {
    let given = casting.some().map(|value| vm.text(value)).transpose()?;
    let rule = given.as_deref().unwrap_or(default);
    if can_cast(from, to, rule)? {
        return Ok(());
    }
    raise!(TYPE_ERROR, "Cannot cast array data from dtype('{from}') to dtype('{to}') according to the rule '{rule}'")
}

/// A tuple of lengths or the like.
pub fn tuple_of(vm: &mut Vm, counts: &[usize]) -> Value {
    match *counts {
        [rows, cols] => vm.new_tuple(&[rows.into(), cols.into()]),
        _ => vm.alloc(counts.iter().map(|&count| Value::from(count)).collect::<Tuple>()),
    }
}
