//! Changing shapes, turning, and joining arrays.

use super::{Api, Home};
use crate::numpy::array::Array;
use crate::numpy::dtype::Dtype;
use crate::numpy::layout::{self, Axes, Layout};
use crate::numpy::{args, coerce};
use crate::python::*;

/// A view of `a` with another layout.
fn relaid(vm: &mut Vm, a: Value, change: impl FnOnce(&mut Vm, &Layout) -> PyResult<Layout>) -> PyResult {
    let array = coerce::asarray(vm, a)?;
    Ok(array.view(change(vm, &array)?).value(vm))
}

pub fn define(api: &mut Api) {
    api.function("reshape", "a, /, shape, order=, *, copy=", reshape)
        .method("reshape", "self, *shape, order=, copy=", |vm, [this, shape, order, copy]| {
            reshape(vm, [this, args::spread(vm, shape), order, copy])
        })
        .both("ravel", "a, order=", |vm, [a, order]| Ok(in_reading_order(vm, a, order)?.ravel(vm)?.value(vm)))
        .method("flatten", "self, order=", |vm, [a, order]| Ok(in_reading_order(vm, a, order)?.flatten(vm)?.value(vm)))
        .function("transpose permute_dims", "a, axes=", transpose)
        .method("transpose", "self, *axes", |vm, [this, axes]| {
            transpose(vm, [this, if vm.quick_len(axes) == Some(0) { Value::None } else { args::spread(vm, axes) }])
        })
        .getter("T", |vm, [this]| Array::of(vm, this).map_or(Ok(this), |_| transpose(vm, [this, Value::None])))
        .both("swapaxes", "a, axis1, axis2", |vm, [a, first, second]| {
            relaid(vm, a, |vm, layout| {
                Ok(layout.swapped(args::axis(vm, first, layout.ndim())?, args::axis(vm, second, layout.ndim())?))
            })
        })
        .both("squeeze", "a, axis=", |vm, [a, axis]| {
            relaid(vm, a, |vm, layout| {
                let axis = args::unless_lone(axis, layout.ndim());
                let (named, shape) = (args::axes(vm, axis, layout.ndim())?, layout.shape());
                if axis.some().is_some() && named.iter().any(|&axis| shape[axis] != 1) {
                    return raise!(VALUE_ERROR, "cannot select an axis to squeeze out which has size not equal to one");
                }
                Ok(layout.select(
                    &(0..shape.len()).filter(|axis| shape[*axis] != 1 || !named.contains(axis)).collect::<Axes>(),
                ))
            })
        })
        .function("expand_dims", "a, axis", |vm, [a, axis]| {
            relaid(vm, a, |vm, layout| {
                let ndim = layout.ndim() + args::ints(vm, axis)?.len();
                with_new_axes(layout, &args::axes(vm, axis, ndim)?)
            })
        })
        .function("flip", "m, axis=", |vm, [a, axis]| {
            let array = coerce::asarray(vm, a)?;
            Ok(array
                .view(args::axes(vm, axis, array.ndim())?.into_iter().fold(array.layout, Layout::flipped))
                .result(vm))
        })
        .function("rot90", "m, k=, axes=", rot90)
        .function("broadcast_to", "array, shape, subok=", |vm, [a, shape, _]| {
            let (array, shape) = (coerce::asarray(vm, a)?, args::shape(vm, shape)?);
            match array.broadcast(&shape) {
                Some(layout) => Ok(array.view(layout).read_only().value(vm)),
                None => raise!(VALUE_ERROR, "an array of shape {} cannot be broadcast to shape {shape}", array.layout),
            }
        })
        .both("diagonal", "a, offset=, axis1=, axis2=", diagonal)
        .both("repeat", "a, repeats, axis=", repeat)
        .function(
            "concatenate concat",
            "arrays, /, axis=, out=, *, dtype=, casting=",
            |vm, [arrays, axis, out, dtype, casting]| {
                args::refuse("numpy.concatenate with out=", &[out])?;
                let mut parts = parts(vm, arrays, 0)?;
                if axis == Value::None {
                    parts = parts.iter().map(|part| part.ravel(vm)).collect::<PyResult<_>>()?;
                }
                join(vm, &parts, axis.some().unwrap_or(Value::Int(0)), dtype, casting)
            },
        )
        .function("vstack", "tup, *, dtype=, casting=", |vm, [arrays, dtype, casting]| {
            parts(vm, arrays, 2).and_then(|parts| join(vm, &parts, Value::Int(0), dtype, casting))
        })
        .function("hstack", "tup, *, dtype=, casting=", |vm, [arrays, dtype, casting]| {
            let parts = parts(vm, arrays, 1)?;
            join(vm, &parts, Value::Int((parts[0].ndim() > 1).into()), dtype, casting)
        })
        .function("stack", "arrays, axis=, out=, *, dtype=, casting=", |vm, [arrays, axis, out, dtype, casting]| {
            args::refuse("numpy.stack with out=", &[out])?;
            let parts = parts(vm, arrays, 0)?;
            if !parts.iter().all(|part| part.same_shape(&parts[0])) {
                return raise!(VALUE_ERROR, "all input arrays must have the same shape");
            }
            let axis = args::axis(vm, axis.or(0), parts[0].ndim() + 1)?;
            let parts =
                parts.iter().map(|part| Ok(part.view(with_new_axes(part, &[axis])?))).collect::<PyResult<Vec<_>>>()?;
            join(vm, &parts, axis.into(), dtype, casting)
        });
    for (name, axis) in [("flipud", 0), ("fliplr", 1)] {
        api.add(Home::Module, name, "m", move |vm, [a]| {
            relaid(vm, a, |_, layout| {
                if axis < layout.ndim() {
                    Ok(layout.flipped(axis))
                } else {
                    raise!(VALUE_ERROR, "Input must be >= {}-d.", axis + 1)
                }
            })
        });
    }
}

/// With axes of length one at these places of the result.
fn with_new_axes(layout: &Layout, places: &[usize]) -> PyResult<Layout> {
    let (mut wider, mut old) = (Layout::at(layout.offset), layout.shape().iter().zip(layout.strides()));
    for axis in 0..layout.ndim() + places.len() {
        let (&len, &stride) = if places.contains(&axis) { None } else { old.next() }.unwrap_or((&1, &0));
        wider.push(len, stride)?;
    }
    Ok(wider)
}

/// With leading axes added until it has `ndim`.
pub fn at_least(array: &Array, ndim: usize) -> PyResult<Array> {
    let missing: Axes = (0..ndim.saturating_sub(array.ndim())).collect();
    Ok(if missing.is_empty() { *array } else { array.view(with_new_axes(array, &missing)?) })
}

/// A view that, read row by row, has the elements in the order that `order=` asks for.
pub fn in_reading_order(vm: &mut Vm, a: Value, order: Value) -> PyResult<Array> {
    let array = coerce::asarray(vm, a)?;
    Ok(if order.is_unbound() { array } else { array.view(array.select(&args::order(vm, order, "C", &array)?)) })
}

/// A shape for `size` elements, in which one length may be left for us to work out.
pub fn fitting_shape(vm: &mut Vm, shape: Value, size: usize) -> PyResult<Layout> {
    let lens = args::ints(vm, shape)?;
    if lens.iter().filter(|&&len| len < 0).count() > 1 {
        return raise!(VALUE_ERROR, "can only specify one unknown dimension");
    }
    let known = lens.iter().filter(|&&len| len >= 0).fold(1, |product: i64, &len| product.saturating_mul(len));
    let rest = (size as i64).checked_div(known);
    if if lens.iter().any(|&len| len < 0) { rest.map(|rest| rest * known) } else { Some(known) } != Some(size as i64) {
        return raise!(
            VALUE_ERROR,
            "cannot reshape array of size {size} into shape {}",
            vm.str(shape)?.replace(' ', "")
        );
    }
    Layout::packed(
        &lens
            .iter()
            .map(|&len| layout::length(if len < 0 { rest.unwrap_or(0) } else { len }))
            .collect::<PyResult<Axes>>()?,
    )
}

fn reshape(vm: &mut Vm, [a, shape, order, copy]: [Value; 4]) -> PyResult {
    args::refuse("numpy.reshape with copy=", &[copy])?;
    let array = coerce::asarray(vm, a)?;
    let shape = fitting_shape(vm, shape, array.size())?;
    let by_columns = match order.some().map(|order| vm.text(order)).transpose()?.as_deref() {
        None | Some("C") => false,
        Some("F") => true,
        Some(other) => return Err(Error::unsupported(format_args!("numpy.reshape with order='{other}'"))),
    };
    if !by_columns {
        return Ok(array.reshape(vm, &shape)?.value(vm));
    }
    let turned = array.view(array.transposed()).reshape(vm, &shape.transposed())?;
    Ok(turned.view(turned.transposed()).value(vm))
}

fn transpose(vm: &mut Vm, [a, axes]: [Value; 2]) -> PyResult {
    relaid(vm, a, |vm, layout| match axes.some().map(|axes| args::axes(vm, axes, layout.ndim())).transpose()? {
        None => Ok(layout.transposed()),
        Some(axes) if axes.len() == layout.ndim() => Ok(layout.select(&axes)),
        Some(_) => raise!(VALUE_ERROR, "axes don't match array"),
    })
}

fn rot90(vm: &mut Vm, [a, turns, axes]: [Value; 3]) -> PyResult {
    relaid(vm, a, |vm, layout| {
        let axes = axes.given().map_or_else(|| Ok([0, 1][..].into()), |axes| args::ints(vm, axes))?;
        let place = |index: usize| Vm::position(*axes.get(index)?, layout.ndim());
        let (Some(first), Some(second), 2, false) = (place(0), place(1), axes.len(), place(0) == place(1)) else {
            return raise!(VALUE_ERROR, "rot90 needs two different axes of an array of ndim={}.", layout.ndim());
        };
        let turns = vm.binary(BinOp::Mod, turns.or(1), Value::Int(4)).and_then(|turns| vm.float(turns))?;
        Ok(match turns {
            0.0 => *layout,
            1.0 => layout.flipped(second).swapped(first, second),
            2.0 => layout.flipped(first).flipped(second),
            _ => layout.swapped(first, second).flipped(second),
        })
    })
}

fn diagonal(vm: &mut Vm, [a, offset, first, second]: [Value; 4]) -> PyResult {
    let (array, offset) = (coerce::asarray(vm, a)?, vm.index(offset.or(0))?);
    if array.ndim() < 2 {
        return raise!(VALUE_ERROR, "diag requires an array of at least two dimensions");
    }
    let (first, second) = (args::axis(vm, first.or(0), array.ndim())?, args::axis(vm, second.or(1), array.ndim())?);
    if first == second {
        return raise!(VALUE_ERROR, "axis1 and axis2 cannot be the same");
    }
    let (moved, other) = if offset < 0 { (first, second) } else { (second, first) };
    let skipped = offset.unsigned_abs().min(array.shape()[moved] as u64) as usize;
    let len = (array.shape()[moved] - skipped).min(array.shape()[other]);
    let others: Axes = (0..array.ndim()).filter(|&axis| axis != first && axis != second).collect();
    let mut layout = array.narrowed(moved, skipped, len).select(&others);
    layout.push(len, if len > 1 { array.strides()[first] + array.strides()[second] } else { 1 })?;
    Ok(array.view(layout).read_only().value(vm))
}

fn repeat(vm: &mut Vm, [a, repeats, axis]: [Value; 3]) -> PyResult {
    let (array, axis) = coerce::asarray(vm, a).and_then(|array| args::along(vm, array, axis))?;
    let counts = coerce::asarray_as(vm, repeats, Array::of(vm, repeats).map_or(Some(Dtype::I64), |_| None))?;
    args::check_cast(vm, counts.dtype, Dtype::I64, Value::Unbound, "safe")?;
    let (len, stride) = (array.shape()[axis], array.strides()[axis]);
    if counts.ndim() > 1 {
        return raise!(VALUE_ERROR, "object too deep for desired array");
    }
    let counts = counts.spread(&Layout::packed(&[len])?)?.lane(vm, Dtype::I64)?;
    let total =
        counts.iter().try_fold(0, |total, &count| layout::length(total as i64 + layout::length(count)? as i64))?;
    let mut shape = Axes::from(array.shape());
    shape[axis] = total;
    let layout = Layout::packed(&shape)?;
    if layout.size() == 0 {
        return Ok(Array::zeros(vm, array.dtype, layout)?.value(vm));
    }
    vm.reserve(layout.size(), 12 + array.dtype.footprint())?;
    let (outer, mut inner) = (array.select(&array.axes()[..axis]), array.select(&array.axes()[axis + 1..]));
    inner.offset = 0;
    let (inner, mut block) = (inner.positions(), Vec::new());
    for (&count, index) in counts.iter().zip(0..) {
        (0..count).for_each(|_| block.extend(inner.iter().map(|at| at + index * stride)));
    }
    let mut positions = Vec::with_capacity(layout.size());
    outer.positions().into_iter().for_each(|start| positions.extend(block.iter().map(|at| start + at)));
    let cells = array.cells(vm).take(&positions);
    Ok(Array::new(vm, array.dtype, layout, cells).value(vm))
}

/// The arrays in a sequence, of which there is at least one, each with at least `ndim` axes.
fn parts(vm: &mut Vm, arrays: Value, ndim: usize) -> PyResult<Vec<Array>> {
    if vm.special(arrays, sym::__getitem__).is_none() {
        return raise!(TYPE_ERROR, "arrays to join must be passed as a \"sequence\" type such as list or tuple.");
    }
    let items = vm.collect_items(arrays)?;
    if items.is_empty() {
        return raise!(VALUE_ERROR, "need at least one array to concatenate");
    }
    vm.reserve(items.len(), 256)?;
    items.into_iter().map(|item| at_least(&coerce::asarray(vm, item)?, ndim)).collect()
}

fn join(vm: &mut Vm, parts: &[Array], axis: Value, dtype: Value, casting: Value) -> PyResult {
    let first = &parts[0];
    if first.ndim() == 0 {
        return raise!(VALUE_ERROR, "zero-dimensional arrays cannot be concatenated");
    }
    let axis = args::axis(vm, axis, first.ndim())?;
    let dtype = args::dtype(vm, dtype)?
        .unwrap_or_else(|| parts.iter().fold(first.dtype, |dtype, part| dtype.promote(part.dtype)));
    if dtype == Dtype::TEXT {
        return Err(Error::unsupported("joining arrays with dtype=str"));
    }
    let mut shape = Axes::from(first.shape());
    shape[axis] = 0;
    for part in parts {
        if part.ndim() != first.ndim() {
            return raise!(VALUE_ERROR, "all the input arrays must have same number of dimensions");
        } else if !part.narrowed(axis, 0, 0).same_shape(&first.narrowed(axis, 0, 0)) {
            return raise!(
                VALUE_ERROR,
                "all the input array dimensions except for the concatenation axis must match exactly"
            );
        }
        args::check_cast(vm, part.dtype, dtype, casting, "same_kind")?;
        shape[axis] = layout::length(shape[axis] as i64 + part.shape()[axis] as i64)?;
    }
    let order = layout::joining_order(first.ndim(), &parts.iter().map(|part| part.layout).collect::<Vec<_>>());
    let whole = Array::zeros(vm, dtype, Layout::packed(&shape)?.in_order(&order))?;
    let mut start = 0;
    for part in parts {
        whole.view(whole.narrowed(axis, start, part.shape()[axis])).assign(vm, part)?;
        start += part.shape()[axis];
    }
    Ok(whole.value(vm))
}
