//! Sums, extremes and other reductions, and their running forms.

use super::{Api, Home};
use crate::numpy::array::Array;
use crate::numpy::cells::{Cells, bits_of};
use crate::numpy::dtype::{Dtype, Kind, to_bits, to_float};
use crate::numpy::elementwise::{self, deliver};
use crate::numpy::kernel::Binary;
use crate::numpy::layout::{Axes, Layout, walking_order};
use crate::numpy::{args, coerce, scalar};
use crate::python::*;

pub fn define(api: &mut Api) {
    for (name, op) in [("sum", Binary::Add), ("prod", Binary::Mul)] {
        api.both(name, "a, axis=, dtype=, out=, keepdims=, initial=, where=", move |vm, args: [Value; 7]| match args {
            [Value::Generator(_), ..] if op == Binary::Add => raise!(TYPE_ERROR, "np.sum cannot take a generator"),
            _ => reduce(vm, op, args),
        });
    }
    for (name, alias, op) in [("max", "amax", Binary::Max), ("min", "amin", Binary::Min)] {
        api.both(
            name,
            "a, axis=, out=, keepdims=, initial=, where=",
            move |vm, [a, axis, out, keepdims, initial, mask]| {
                reduce(vm, op, [a, axis, Value::None, out, keepdims, initial, mask])
            },
        );
        let function = api.known(name);
        api.install(Home::Module, alias, function);
    }
    for (name, op) in [("any", Binary::LogicalOr), ("all", Binary::LogicalAnd)] {
        api.both(name, "a, axis=, out=, keepdims=, *, where=", move |vm, [a, axis, out, keepdims, mask]| {
            if [axis, out, keepdims, mask].iter().all(|arg| arg.some().is_none()) {
                let truth = coerce::asarray(vm, a)
                    .and_then(|array| elementwise::truth(vm, &array, op == Binary::LogicalAnd))?;
                return Ok(scalar::boolean(vm, truth));
            }
            reduce(vm, op, [a, axis, Value::Class(class::BOOL), out, keepdims, Value::Unbound, mask])
        });
    }
    for (name, op) in [("cumsum", Binary::Add), ("cumprod", Binary::Mul)] {
        api.both(name, "a, axis=, dtype=, out=", move |vm, args| accumulate(vm, op, args));
    }
    for (name, op) in [("argmax", CmpOp::Gt), ("argmin", CmpOp::Lt)] {
        api.both(name, "a, axis=, out=, *, keepdims=", move |vm, args| extreme_place(vm, op, args));
    }
    api.both("mean", "a, axis=, dtype=, out=, keepdims=, *, where=", mean);
    api.function("count_nonzero", "a, axis=, *, keepdims=", |vm, [a, axis, keepdims]| {
        let array = coerce::asarray(vm, a)?;
        if axis.some().is_none() && keepdims.is_unbound() {
            return elementwise::count_nonzero(vm, &array).map(|count| scalar::int64(vm, count as i64));
        }
        let truths = array.cast(vm, Dtype::BOOL)?.value(vm);
        reduce(vm, Binary::Add, [truths, axis, Value::None, Value::None, keepdims, Value::Unbound, Value::Unbound])
    });
    api.function("array_equal", "a1, a2, equal_nan=", |vm, [a, b, equal_nan]| {
        if args::flag(vm, equal_nan, false)? {
            return super::call_python(vm, "numpy._measure", "_equal_with_nan", &[a, b]);
        }
        array_equal(vm, a, b).map(Value::from)
    });
}

fn array_equal(vm: &mut Vm, a: Value, b: Value) -> PyResult<bool> {
    let both = coerce::asarray(vm, a).and_then(|a| Ok((a, coerce::asarray(vm, b)?)));
    let Some((a, b)) = vm.catch(class::EXCEPTION, both)?.filter(|(a, b)| a.same_shape(b)) else { return Ok(false) };
    if a.dtype == b.dtype && a.dtype.is_byte() {
        a.pay(vm, 1)?;
        b.pay(vm, 1)?;
        return Ok(a.bytes(vm) == b.bytes(vm));
    }
    let (a, b) = (a.value(vm), b.value(vm));
    let equal =
        elementwise::binary(vm, Binary::Compare(CmpOp::Eq), a, b).and_then(|equal| coerce::asarray(vm, equal))?;
    elementwise::truth(vm, &equal, true)
}

/// An array's elements in the groups that a reduction turns into one each.
struct Groups {
    /// A view that has the groups one after another.
    elements: Array,
    /// The result, whose cells are in the order of the groups.
    result: Layout,
    len: usize,
    /// How many of a group's elements at a time numpy's inner loop gets.
    run: usize,
}

impl Groups {
    fn new(array: &Array, axes: &[usize], keepdims: bool, order: &[usize]) -> PyResult<Self> {
        let (reduced, kept): (Axes, Axes) = order.iter().copied().partition(|axis| axes.contains(axis));
        let len_of = |&axis: &usize| array.shape()[axis];
        let run = order.iter().rev().take_while(|axis| axes.contains(axis) || len_of(axis) == 1).map(len_of).product();
        let (packed, mut result) = (array.select(&kept).repacked(), Layout::default());
        for axis in 0..array.ndim() {
            match kept.iter().position(|&held| held == axis) {
                Some(place) => result.push(len_of(&axis), packed.strides()[place])?,
                None if keepdims => result.push(1, 1)?,
                None => {}
            }
        }
        let elements = array.view(array.select(&kept.iter().chain(&reduced).copied().collect::<Axes>()));
        Ok(Self { elements, result, len: reduced.iter().map(len_of).product(), run })
    }

    fn each<'a, T>(&self, all: &'a [T]) -> impl Iterator<Item = &'a [T]> + use<'a, T> {
        let len = self.len;
        (0..self.result.size()).map(move |group| &all[group * len..][..len])
    }

    fn finish(&self, vm: &mut Vm, dtype: Dtype, cells: Cells, out: Value) -> PyResult {
        let result = match self.result.ndim() {
            0 => scalar::from_cell(vm, dtype, cells.get(dtype, 0)),
            _ => Array::new(vm, dtype, self.result, cells).value(vm),
        };
        match out.some() {
            Some(out) if Array::require(vm, out)?.dtype != dtype => {
                Err(Error::unsupported("a reduction into an array of another dtype"))
            }
            Some(out) => deliver(vm, result, out, Value::Unbound, Value::Unbound),
            None => Ok(result),
        }
    }
}

/// numpy's sum of floats: in halves, down to blocks that are added eight abreast.
fn pairwise(dtype: Dtype, lane: &[i64]) -> f64 {
    let add = |sum: f64, &bits: &i64| dtype.round(sum + to_float(bits));
    match lane.len() {
        ..8 => lane.iter().fold(-0.0, add),
        8..=128 => {
            let (blocks, rest) = lane.as_chunks::<8>();
            let sums = blocks[1..]
                .iter()
                .fold(blocks[0].map(to_float), |sums, block| std::array::from_fn(|at| add(sums[at], &block[at])));
            let pair = |a: f64, b: f64| dtype.round(a + b);
            let [a, b, c, d, e, f, g, h] = sums;
            rest.iter().fold(pair(pair(pair(a, b), pair(c, d)), pair(pair(e, f), pair(g, h))), add)
        }
        len => {
            let (front, back) = lane.split_at(len / 16 * 8);
            dtype.round(pairwise(dtype, front) + pairwise(dtype, back))
        }
    }
}

/// The dtype that a reduction works in.
fn working_dtype(vm: &mut Vm, op: Binary, array: &Array, asked: Value) -> PyResult<Dtype> {
    if matches!(op, Binary::Compare(_)) {
        return Err(Error::unsupported(format_args!("numpy.{}.reduce", op.name())));
    }
    let own = if matches!(op, Binary::Add | Binary::Mul) { array.dtype.accumulator() } else { array.dtype };
    op.input(args::dtype(vm, asked)?.unwrap_or(own))
}

pub fn reduce(vm: &mut Vm, op: Binary, [a, axis, dtype, out, keepdims, initial, mask]: [Value; 7]) -> PyResult {
    args::refuse("a reduction with where=", &[mask])?;
    let array = coerce::asarray(vm, a)?;
    let axis = args::unless_lone(axis, array.ndim());
    let (axes, dtype) = (args::axes(vm, axis, array.ndim())?, working_dtype(vm, op, &array, dtype)?);
    let order = if array.is_packed() { array.axes() } else { walking_order(array.ndim(), &[array.layout]) };
    let groups = Groups::new(&array, &axes, args::flag(vm, keepdims, false)?, &order)?;
    let start = match (initial.some(), op.identity()) {
        (Some(initial), _) => Some(scalar::to_cell(vm, initial, dtype)?),
        (None, Some(identity)) if !dtype.is_boxed() => Some(Value::Int(Dtype::I64.cast(identity, dtype))),
        (None, Some(identity)) if groups.len == 0 => Some(Value::Int(identity)),
        (None, None) if groups.len == 0 => {
            return raise!(VALUE_ERROR, "zero-size array to reduction operation {} which has no identity", op.name());
        }
        _ => None,
    };
    vm.reserve(groups.result.size(), 2 * VALUE_BYTES)?;
    let cells = if dtype.is_boxed() {
        let (items, mut results) = (groups.elements.items(vm)?, Vec::new());
        for group in groups.each(&items) {
            let (first, rest) = start.map_or_else(|| (group[0], &group[1..]), |start| (start, group));
            results.push(rest.iter().try_fold(first, |so_far, &item| op.on_objects(vm, so_far, item))?);
        }
        Cells::Objects(results)
    } else if array.dtype == Dtype::BOOL && (op, dtype) == (Binary::Add, Dtype::I64)
        || array.dtype.is_byte() && op.is_logical()
    {
        groups.elements.pay(vm, 2)?;
        let start = bits_of(start.unwrap_or_default());
        let from_count = |count: usize| match op {
            Binary::LogicalAnd => start & i64::from(count == groups.len),
            Binary::LogicalOr => start | i64::from(count > 0),
            Binary::LogicalXor => start ^ count as i64 & 1,
            _ => start.wrapping_add(count as i64),
        };
        Cells::narrow(
            dtype,
            groups.each(&groups.elements.bytes(vm)).map(elementwise::count_bytes).map(from_count).collect(),
        )
    } else {
        vm.burn(array.size().saturating_mul(2 * op.cost()))?;
        let lane = groups.elements.lane(vm, dtype)?;
        let fold = |group: &[i64]| {
            let (first, rest) = start.map_or_else(|| (group[0], &group[1..]), |start| (bits_of(start), group));
            op.check(dtype, rest).map(|()| fold(op, dtype, first, rest, groups.run))
        };
        Cells::narrow(dtype, groups.each(&lane).map(fold).collect::<PyResult<_>>()?)
    };
    groups.finish(vm, dtype, cells, out)
}

fn fold(op: Binary, dtype: Dtype, first: i64, rest: &[i64], run: usize) -> i64 {
    let numbers = rest.iter().copied();
    match (op, dtype.kind) {
        (Binary::Add, Kind::Signed | Kind::Unsigned) => numbers.fold(first, i64::wrapping_add),
        (Binary::Max, Kind::Signed) => numbers.fold(first, i64::max),
        (Binary::Min, Kind::Signed) => numbers.fold(first, i64::min),
        // float16 is computed on as float32, and rounded only after each run.
        (Binary::Add, Kind::Float) => {
            let wide = dtype.promote(Dtype::F32);
            to_bits(
                rest.chunks(run.max(1))
                    .fold(to_float(first), |sum, run| dtype.round(wide.round(sum + pairwise(wide, run)))),
            )
        }
        (Binary::Mul, Kind::Float) => rest.chunks(run.max(1)).fold(first, |product, run| {
            Dtype::F64.cast(
                run.iter().fold(product, |product, &bits| op.apply(dtype.promote(Dtype::F32), product, bits)),
                dtype,
            )
        }),
        _ => numbers.fold(first, |so_far, bits| op.apply(dtype, so_far, bits)),
    }
}

fn mean(vm: &mut Vm, [a, axis, dtype, out, keepdims, mask]: [Value; 6]) -> PyResult {
    args::refuse("numpy.mean with out=", &[out])?;
    let array = coerce::asarray(vm, a)?;
    let count: usize = args::axes(vm, axis, array.ndim())?.iter().map(|&axis| array.shape()[axis]).product();
    let asked = args::dtype(vm, dtype)?;
    let result = asked.unwrap_or(if array.dtype.kind < Kind::Float { Dtype::F64 } else { array.dtype });
    let working = super::dtypes::object(vm, if result == Dtype::F16 && asked.is_none() { Dtype::F32 } else { result });
    let (a, count) = (array.value(vm), scalar::int64(vm, count as i64));
    let sum = reduce(vm, Binary::Add, [a, axis, working, out, keepdims, Value::Unbound, mask])?;
    let mean = vm.binary(BinOp::Div, sum, count)?;
    if result.is_boxed() { Ok(mean) } else { Ok(coerce::asarray(vm, mean)?.cast(vm, result)?.result(vm)) }
}

pub fn accumulate(vm: &mut Vm, op: Binary, [a, axis, dtype, out]: [Value; 4]) -> PyResult {
    args::refuse("a running reduction with out=", &[out])?;
    let (array, axis) = coerce::asarray(vm, a).and_then(|array| args::along(vm, array, axis))?;
    let dtype = working_dtype(vm, op, &array, dtype)?;
    let result = array.copy_as(vm, dtype, &walking_order(array.ndim(), &[array.layout]))?;
    let (rows, len) = (result.view(result.ending_with(axis)), array.shape()[axis]);
    vm.burn(array.size().saturating_mul(3 * op.cost()))?;
    let mut cells = rows.packed(vm, dtype)?;
    for at in (0..array.size()).filter(|at| !at.is_multiple_of(len)) {
        let cell = match (cells.get(dtype, at - 1), cells.get(dtype, at)) {
            (so_far, item) if dtype.is_boxed() => op.on_objects(vm, so_far, item)?,
            (so_far, cell) => op
                .check(dtype, &[bits_of(cell)])
                .map(|()| Value::Int(op.apply(dtype, bits_of(so_far), bits_of(cell))))?,
        };
        cells.set(dtype, at, cell);
    }
    rows.store(vm, &cells).map(|()| result.value(vm))
}

/// Where the first element is that no other beats; a NaN beats all.
fn extreme_place(vm: &mut Vm, beats: CmpOp, [a, axis, out, keepdims]: [Value; 4]) -> PyResult {
    let array = coerce::asarray(vm, a)?;
    let axes = match axis.some() {
        Some(axis) if array.ndim() > 0 => Axes::inline([args::axis(vm, axis, array.ndim())?]),
        _ => args::axis(vm, axis.some().unwrap_or(Value::Int(0)), 1).map(|_| array.axes())?,
    };
    let (groups, dtype) = (Groups::new(&array, &axes, args::flag(vm, keepdims, false)?, &array.axes())?, array.dtype);
    if groups.len == 0 {
        return raise!(
            VALUE_ERROR,
            "attempt to get {} of an empty sequence",
            if beats == CmpOp::Gt { "argmax" } else { "argmin" }
        );
    }
    let mut places = Vec::new();
    if dtype.is_boxed() {
        for group in groups.each(&groups.elements.items(vm)?) {
            places.push(
                (1..group.len())
                    .try_fold(0, |best, at| Ok(if vm.test(beats, group[at], group[best])? { at } else { best }))?
                    as i64,
            );
        }
    } else {
        vm.burn(2 * array.size())?;
        let rank = |bits: i64| match beats {
            _ if dtype.is_float() && to_float(bits).is_nan() => i64::MIN,
            CmpOp::Gt => !dtype.sort_key(bits),
            _ => dtype.sort_key(bits),
        };
        let lane = groups.elements.lane(vm, dtype)?;
        places.extend(
            groups.each(&lane).map(|group| (0..group.len()).min_by_key(|&at| rank(group[at])).unwrap_or(0) as i64),
        );
    }
    groups.finish(vm, Dtype::I64, Cells::Eight(places), out)
}
