//! Finding and sorting.
//!
//! Every sort is stable. numpy's default one leaves ties in an order that depends on the processor.

use super::{Api, call_python};
use crate::numpy::array::Array;
use crate::numpy::cells::Cells;
use crate::numpy::dtype::Dtype;
use crate::numpy::layout::{Layout, MAX_DIMS};
use crate::numpy::{args, coerce, elementwise, mask};
use crate::python::*;

pub fn define(api: &mut Api) {
    api.both("nonzero", "a", nonzero)
        .function("argwhere", "a", |vm, [a]| Ok(coerce::asarray(vm, a).and_then(|array| places(vm, &array))?.value(vm)))
        .function("flatnonzero", "a", |vm, [a]| {
            let flat = coerce::asarray(vm, a)?.ravel(vm)?;
            Ok(places(vm, &flat)?.ravel(vm)?.value(vm))
        })
        .both(
            "argsort",
            "a, axis=, kind=, order=, *, stable=, descending=",
            |vm, [a, axis, _, order, _, descending]| {
                args::refuse("sorting with order= or descending=", &[order, descending])?;
                let (array, axis) = coerce::asarray(vm, a).and_then(|array| args::along(vm, array, axis.or(-1)))?;
                let (result, len) = (Array::zeros(vm, Dtype::I64, array.repacked())?, array.shape()[axis]);
                let order = sorting_order(vm, &array.view(array.ending_with(axis)))?;
                let cells = Cells::Eight(order.into_iter().map(|at| i64::from(at) % len as i64).collect());
                result.view(result.ending_with(axis)).store(vm, &cells).map(|()| result.value(vm))
            },
        )
        .function(
            "sort",
            "a, axis=, kind=, order=, *, stable=, descending=",
            |vm, [a, axis, _, order, _, descending]| {
                args::refuse("sorting with order= or descending=", &[order, descending])?;
                let array = coerce::asarray(vm, a)?;
                let copy = if axis == Value::None {
                    array.flatten(vm)?
                } else {
                    array.copy_as(vm, array.dtype, &array.kept_order())?
                };
                sort(vm, &copy, axis.some().unwrap_or(Value::Int(-1))).map(|()| copy.value(vm))
            },
        )
        .method(
            "sort",
            "self, axis=, kind=, order=, *, stable=, descending=",
            |vm, [this, axis, _, order, _, descending]| {
                args::refuse("sorting with order= or descending=", &[order, descending])?;
                sort(vm, &Array::require(vm, this)?, axis.or(-1)).map(Value::from)
            },
        )
        .both("searchsorted", "a, v, side=, sorter=", searchsorted)
        .function(
            "unique",
            "ar, return_index=, return_inverse=, return_counts=, axis=, *, equal_nan=, sorted=",
            unique,
        );
}

/// A row of indexes for each element that is not zero.
fn places(vm: &mut Vm, array: &Array) -> PyResult<Array> {
    let array = if array.dtype.is_byte() { *array } else { array.cast(vm, Dtype::BOOL)? };
    let layout = Layout::packed(&[elementwise::count_nonzero(vm, &array)?, array.ndim()])?;
    vm.reserve(layout.size(), 16)?;
    vm.burn(array.size() / 2)?;
    let (mut lane, mut index) = (Vec::with_capacity(layout.size()), [0; MAX_DIMS]);
    if let Some((&len, outer)) = array.shape().split_last() {
        for row in array.bytes(vm).chunks(len.max(1)) {
            mask::each_chosen(row, |col| {
                index[..outer.len()].iter().for_each(|&place| lane.push(place));
                lane.push(col as i64);
            });
            for (place, &len) in index.iter_mut().zip(outer).rev() {
                *place = if *place + 1 < len as i64 { *place + 1 } else { 0 };
                if *place != 0 {
                    break;
                }
            }
        }
    }
    Ok(Array::new(vm, Dtype::I64, layout, Cells::Eight(lane)))
}

pub fn nonzero(vm: &mut Vm, [a]: [Value; 1]) -> PyResult {
    let array = coerce::asarray(vm, a)?;
    if array.ndim() == 0 {
        return raise!(
            VALUE_ERROR,
            "Calling nonzero on 0d arrays is not allowed. Use np.atleast_1d(scalar).nonzero() instead."
        );
    }
    let places = places(vm, &array)?;
    let columns: Tuple = (0..array.ndim()).map(|axis| places.view(places.transposed().row(axis)).value(vm)).collect();
    Ok(vm.alloc(columns))
}

/// The elements' numbers, row by row, in the order that sorts each row.
fn sorting_order(vm: &mut Vm, rows: &Array) -> PyResult<Vec<i32>> {
    let len = rows.shape()[rows.ndim() - 1].max(1);
    vm.reserve(rows.size(), 24)?;
    vm.burn(rows.size().saturating_mul(3 * len.ilog2() as usize))?;
    if rows.dtype.is_boxed() {
        let items = rows.items(vm).map(|items| vm.new_list(items))?;
        let order = call_python(vm, "numpy._select", "_object_order", &[items, len.into()])
            .and_then(|order| coerce::asarray(vm, order))?;
        let order: Vec<i32> = order.lane(vm, Dtype::I32)?.into_iter().map(|at| at as i32).collect();
        let is_sound = order.len() == rows.size() && order.iter().all(|&at| (at as usize) < order.len());
        return if is_sound { Ok(order) } else { raise!(RUNTIME_ERROR, "the array could not be sorted") };
    }
    let mut keyed: Vec<(i64, i32)> =
        rows.lane(vm, rows.dtype)?.into_iter().map(|bits| rows.dtype.sort_key(bits)).zip(0..).collect();
    keyed.chunks_mut(len).for_each(<[_]>::sort_unstable);
    Ok(keyed.into_iter().map(|(_, at)| at).collect())
}

fn sort(vm: &mut Vm, array: &Array, axis: Value) -> PyResult<()> {
    let rows = array.view(array.ending_with(args::axis(vm, axis, array.ndim())?));
    let order = sorting_order(vm, &rows)?;
    let sorted = rows.packed(vm, rows.dtype)?.take(&order);
    rows.store(vm, &sorted)
}

fn searchsorted(vm: &mut Vm, [a, wanted, side, sorter]: [Value; 4]) -> PyResult {
    let a = coerce::asarray(vm, a)?.value(vm);
    let sorted = sorter.some().map_or(Ok(a), |sorter| vm.get_item(a, sorter))?;
    let (sorted, wanted) = (coerce::asarray(vm, sorted)?, coerce::asarray(vm, wanted)?);
    let before = match side.given().map(|side| vm.text(side)).transpose()?.as_deref() {
        None | Some("left") => CmpOp::Lt,
        Some("right") => CmpOp::Le,
        Some(other) => return raise!(VALUE_ERROR, "search side must be 'left' or 'right' (got '{other}')"),
    };
    let dtype = sorted.dtype.promote(wanted.dtype);
    if sorted.ndim() != 1 {
        return raise!(VALUE_ERROR, "object too deep for desired array");
    } else if dtype.is_boxed() {
        return Err(Error::unsupported("numpy.searchsorted of objects or text"));
    }
    vm.burn(wanted.size().saturating_mul(30))?;
    let (sorted, mut lane) = (sorted.lane(vm, dtype)?, wanted.lane(vm, dtype)?);
    for bits in &mut lane {
        *bits =
            sorted.partition_point(|&held| before.holds(Some(dtype.sort_key(held).cmp(&dtype.sort_key(*bits))))) as i64;
    }
    Ok(Array::new(vm, Dtype::I64, wanted.repacked(), Cells::Eight(lane)).result(vm))
}

fn unique(vm: &mut Vm, [a, index, inverse, counts, axis, equal_nan, sorted]: [Value; 7]) -> PyResult {
    if !args::flag(vm, equal_nan, true)? || !args::flag(vm, sorted, true)? {
        return Err(Error::unsupported("numpy.unique with equal_nan=False or sorted=False"));
    }
    let array = coerce::asarray(vm, a)?;
    let dtype = array.dtype;
    if dtype.is_boxed() || [index, inverse, counts, axis].iter().any(|arg| arg.some().is_some()) {
        let array = array.value(vm);
        return call_python(
            vm,
            "numpy._select",
            "_unique",
            &[array, index.or(false), inverse.or(false), counts.or(false), axis.or(())],
        );
    }
    let lane = if dtype.is_byte() {
        array.pay(vm, 8)?;
        vm.burn(150)?;
        let mut seen = [false; 256];
        array.bytes(vm).iter().for_each(|&byte| seen[usize::from(byte as u8)] = true);
        let lowest: i64 = if dtype == Dtype::I8 { -128 } else { 0 };
        (lowest..lowest + 256).filter(|&int| seen[usize::from(int as u8)]).collect()
    } else {
        let flat = array.flatten(vm)?;
        sort(vm, &flat, Value::Int(0))?;
        let mut lane = flat.lane(vm, dtype)?;
        lane.dedup_by_key(|bits| dtype.sort_key(*bits));
        lane
    };
    Ok(Array::from_lane(vm, dtype, lane)?.value(vm))
}
