//! `range` and `slice`.

use crate::python::*;

pub(super) fn define(vm: &mut Vm) {
    for (index, name) in ["start", "stop", "step"].into_iter().enumerate() {
        vm.define(class::RANGE).getter(name, move |vm, [this]| {
            range(vm, this).map(|range| [range.start, range.stop, range.step][index].into())
        });
        vm.define(class::SLICE).getter(name, move |vm, [this]| slice(vm, this).map(|slice| parts(slice)[index]));
    }
    vm.define(class::RANGE)
        .function("__new__", "cls, start, stop=, step=, /", |vm, [_, start, stop, step]| {
            let (start, stop) =
                if stop.is_unbound() { (0, bound(vm, start)?) } else { (bound(vm, start)?, bound(vm, stop)?) };
            match bound(vm, step.or(1))? {
                0 => raise!(VALUE_ERROR, "range() arg 3 must not be zero"),
                step => Ok(vm.alloc(Range { start, stop, step })),
            }
        })
        .special(sym::__len__, |vm, [this]| Ok(range(vm, this)?.count().into()))
        .special(sym::__bool__, |vm, [this]| Ok((range(vm, this)?.count() > 0).into()))
        .special(sym::__getitem__, get)
        .special(sym::__contains__, |vm, [this, item]| Ok(find(vm, this, item)?.is_some().into()))
        .method("count", "self, value, /", |vm, [this, item]| Ok(i64::from(find(vm, this, item)?.is_some()).into()))
        .method("index", "self, value, /", |vm, [this, item]| match find(vm, this, item)? {
            Some(position) => Ok(position.into()),
            None => raise!(VALUE_ERROR, "{} is not in range", vm.repr(item)?),
        })
        .method("__reversed__", "self, /", |vm, [this]| {
            let backwards = vm.alloc(Slice { start: Value::None, stop: Value::None, step: Value::Int(-1) });
            get(vm, [this, backwards]).and_then(|range| vm.iter_object(range))
        })
        .special(sym::__repr__, |vm, [this]| {
            let Range { start, stop, step } = range(vm, this)?;
            Ok(vm.new_str(&if step == 1 {
                format!("range({start}, {stop})")
            } else {
                format!("range({start}, {stop}, {step})")
            }))
        });
    vm.define(class::SLICE)
        .function("__new__", "cls, start, stop=, step=, /", |vm, [_, start, stop, step]| {
            let (start, stop) = if stop.is_unbound() { (Value::None, start) } else { (start, stop) };
            Ok(vm.alloc(Slice { start, stop, step: step.or(()) }))
        })
        .method("indices", "self, length, /", |vm, [this, len]| {
            let Ok(len) = usize::try_from(vm.index(len)?) else {
                return raise!(VALUE_ERROR, "length should not be negative");
            };
            let span = vm.span(slice(vm, this)?, len)?;
            Ok(vm.new_tuple(&[span.start, span.stop, span.step].map(Value::Int)))
        })
        .special(sym::__repr__, |vm, [this]| {
            vm.repr_items(&parts(slice(vm, this)?)).map(|text| vm.new_str(&format!("slice({text})")))
        });
    for class in [class::RANGE, class::SLICE] {
        // CPython hashes a slice as the tuple of its parts, short of the last step, which adds in their number.
        let last_step = if class == class::SLICE { 3 ^ 2_870_177_450_012_600_261 ^ 3_527_539 } else { 0 };
        vm.define(class).special(sym::__hash__, move |vm, [this]| {
            identity(vm, this).and_then(|identity| vm.hash(identity)).map(|hash| hash.wrapping_sub(last_step).into())
        });
        for op in CmpOp::ALL.into_iter().filter(|op| class == class::SLICE || op.is_equality()) {
            vm.define(class).special(op.method(), move |vm, [a, b]| match vm.class_of(b) == class {
                true => identity(vm, a).and_then(|a| identity(vm, b).and_then(|b| vm.compare(op, a, b))),
                false => Ok(Value::NotImplemented),
            });
        }
    }
}

fn range(vm: &Vm, value: Value) -> PyResult<Range> {
    if let Value::Range(id) = value { Ok(vm[id]) } else { Err(vm.wrong_type("a range", value)) }
}

fn slice(vm: &Vm, value: Value) -> PyResult<Slice> {
    if let Value::Slice(id) = value { Ok(vm[id]) } else { Err(vm.wrong_type("a slice", value)) }
}

fn parts(slice: Slice) -> [Value; 3] {
    [slice.start, slice.stop, slice.step]
}

fn too_wide() -> Error {
    Error::unsupported("a range beyond 64 bits")
}

#[inline]
fn bound(vm: &mut Vm, value: Value) -> PyResult<i64> {
    if let Value::Int(int) = value { Ok(int) } else { vm.index_value(value)?.small_int().ok_or_else(too_wide) }
}

/// The tuple that a range or slice compares and hashes as.
fn identity(vm: &mut Vm, value: Value) -> PyResult {
    let parts = match value {
        Value::Slice(id) => parts(vm[id]),
        _ => range(vm, value).map(|range| {
            let count = range.count();
            [count.into(), (count > 0).then_some(range.start).into(), (count > 1).then_some(range.step).into()]
        })?,
    };
    Ok(vm.new_tuple(&parts))
}

fn get(vm: &mut Vm, [this, key]: [Value; 2]) -> PyResult {
    let range = range(vm, this)?;
    let len = u32::try_from(range.count())
        .map_err(|_| Error::unsupported("indexing a range of 2**32 or more numbers"))? as usize;
    let at = |position: i64| {
        position.checked_mul(range.step).and_then(|offset| offset.checked_add(range.start)).ok_or_else(too_wide)
    };
    if let Value::Slice(slice) = key {
        let span = vm.span(vm[slice], len)?;
        let step = range.step.checked_mul(span.step).ok_or_else(too_wide)?;
        return Ok(vm.alloc(Range { start: at(span.start)?, stop: at(span.stop)?, step }));
    }
    Vm::position(vm.clamped_index(key)?, len).map_or_else(
        || raise!(INDEX_ERROR, "range object index out of range"),
        |position| at(position as i64).map(Value::Int),
    )
}

fn find(vm: &mut Vm, this: Value, item: Value) -> PyResult<Option<i64>> {
    let range = range(vm, this)?;
    if let Some(int) = item.small_int() {
        let (offset, step) = (i128::from(int) - i128::from(range.start), i128::from(range.step));
        return Ok((offset % step == 0)
            .then_some((offset / step) as i64)
            .filter(|position| (0..range.count()).contains(position)));
    }
    let (mut numbers, mut position) = (vm.iter(this)?, 0);
    while let Some(number) = numbers.next(vm)? {
        if vm.eq(number, item)? {
            return Ok(Some(position));
        }
        position += 1;
    }
    Ok(None)
}
