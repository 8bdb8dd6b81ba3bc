//! `heapq` and `bisect`: lists kept in order. They compare the same pairs as CPython does, so ties fall the same way.

use crate::python::*;

/// An item of a heap, which a comparison may have shortened.
#[inline]
fn item(vm: &Vm, heap: Id<List>, at: usize) -> PyResult {
    vm[heap].get(at).copied().map_or_else(|| raise!(RUNTIME_ERROR, "list changed size during iteration"), Ok)
}

#[inline]
fn precedes(vm: &mut Vm, heap: Id<List>, first: usize, second: usize) -> PyResult<bool> {
    vm.burn(4)?;
    let precedes = vm.test(CmpOp::Lt, item(vm, heap, first)?, item(vm, heap, second)?)?;
    item(vm, heap, first.max(second)).map(|_| precedes)
}

/// Moves an item up, no further than `top`.
fn rise(vm: &mut Vm, heap: Id<List>, top: usize, mut at: usize) -> PyResult<()> {
    while at > top && precedes(vm, heap, at, (at - 1) / 2)? {
        vm[heap].swap(at, (at - 1) / 2);
        at = (at - 1) / 2;
    }
    Ok(())
}

/// Moves an item all the way down, and then back up to its place.
fn sink(vm: &mut Vm, heap: Id<List>, top: usize) -> PyResult<()> {
    let mut at = top;
    while 2 * at + 1 < vm[heap].len() {
        let left = 2 * at + 1;
        let child = left + usize::from(left + 1 < vm[heap].len() && !precedes(vm, heap, left, left + 1)?);
        vm.burn(2)?;
        vm[heap].swap(at, child);
        at = child;
    }
    rise(vm, heap, top, at)
}

fn replace(vm: &mut Vm, heap: Id<List>, new: Value) -> PyResult {
    let Some(first) = vm[heap].first_mut() else { return raise!(INDEX_ERROR, "index out of range") };
    let least = std::mem::replace(first, new);
    sink(vm, heap, 0).map(|()| least)
}

pub(super) fn define_heapq(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    vm.define_module(module)
        .function("heappush", "heap, item, /", |vm, [heap, new]| {
            let heap = vm.list(heap)?;
            vm.list_push(heap, new);
            rise(vm, heap, 0, vm[heap].len() - 1).map(Value::from)
        })
        .function("heappop", "heap, /", |vm, [heap]| {
            let heap = vm.list(heap)?;
            match vm[heap].pop() {
                None => raise!(INDEX_ERROR, "index out of range"),
                Some(last) if vm[heap].is_empty() => Ok(last),
                Some(last) => replace(vm, heap, last),
            }
        })
        .function("heapreplace", "heap, item, /", |vm, [heap, new]| replace(vm, vm.list(heap)?, new))
        .function("heappushpop", "heap, item, /", |vm, [heap, new]| {
            let heap = vm.list(heap)?;
            match vm[heap].first().copied() {
                Some(least) if vm.test(CmpOp::Lt, least, new)? => replace(vm, heap, new),
                _ => Ok(new),
            }
        })
        .function("heapify", "heap, /", |vm, [heap]| {
            let heap = vm.list(heap)?;
            (0..vm[heap].len() / 2).rev().try_for_each(|top| sink(vm, heap, top)).map(Value::from)
        });
    Ok(())
}

fn bisect(vm: &mut Vm, [items, sought, low, high, key]: [Value; 5], after_equals: bool) -> PyResult<i64> {
    let (mut low, mut high) = (vm.index(low.or(0))?, high.some().map_or(Ok(-1), |high| vm.index(high))?);
    if low < 0 {
        return raise!(VALUE_ERROR, "lo must be non-negative");
    } else if high == -1 {
        high = vm.len(items)? as i64;
    }
    while low < high {
        let middle = low.midpoint(high);
        let held = vm.get_item(items, middle.into())?;
        let held = key.some().map_or(Ok(held), |key| vm.call(key, &[held]))?;
        let is_later =
            if after_equals { !vm.test(CmpOp::Lt, sought, held)? } else { vm.test(CmpOp::Lt, held, sought)? };
        if is_later { low = middle + 1 } else { high = middle }
    }
    Ok(low)
}

pub(super) fn define_bisect(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    const SIGNATURE: &str = "a, x, lo=, hi=, *, key=";
    for (suffix, right) in [("", true), ("_right", true), ("_left", false)] {
        vm.define_module(module)
            .function(&format!("bisect{suffix}"), SIGNATURE, move |vm, args| Ok(bisect(vm, args, right)?.into()))
            .function(&format!("insort{suffix}"), SIGNATURE, move |vm, [items, new, low, high, key]| {
                let sought = key.some().map_or(Ok(new), |key| vm.call(key, &[new]))?;
                let at = bisect(vm, [items, sought, low, high, key], right)?;
                vm.attr(items, "insert").and_then(|insert| vm.call(insert, &[at.into(), new]))
            });
    }
    Ok(())
}
