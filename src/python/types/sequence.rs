//! `tuple`, and what `list` shares with it.

use crate::python::*;

pub(super) fn define(vm: &mut Vm) {
    for class in [class::TUPLE, class::LIST] {
        let own = move |vm: &Vm, value| Some(vm.plain(value)).filter(|&plain| vm.class_of(plain) == class);
        let this = move |vm: &Vm, value| own(vm, value).ok_or_else(|| vm.wrong_type(&vm[class].name, value));
        let mut sequence = vm.define(class);
        for op in CmpOp::ALL {
            sequence.special(op.method(), move |vm, [a, b]| {
                own(vm, b).map_or(Ok(Value::NotImplemented), |b| vm.compare_sequences(op, this(vm, a)?, b))
            });
        }
        for name in [sym::__mul__, sym::__rmul__] {
            sequence.special(name, move |vm, [sequence, times]| {
                let sequence = this(vm, sequence)?;
                Ok(repeat(vm, sequence, times)?.map_or(Value::NotImplemented, |items| like(vm, sequence, items)))
            });
        }
        sequence
            .special(sym::__getitem__, move |vm, [sequence, key]| get(vm, this(vm, sequence)?, key))
            .special(sym::__add__, move |vm, [a, b]| {
                let (a, Some(b)) = (this(vm, a)?, own(vm, b)) else { return Ok(Value::NotImplemented) };
                vm.reserve(items(vm, a).len() + items(vm, b).len(), VALUE_BYTES)?;
                Ok(like(vm, a, [items(vm, a), items(vm, b)].concat()))
            })
            .special(sym::__repr__, move |vm, [sequence]| {
                let (sequence, is_list) = (this(vm, sequence)?, class == class::LIST);
                vm.repr_container(sequence, if is_list { "[...]" } else { "(...)" }, |vm| {
                    let items = vm.collect_items(sequence)?;
                    let (text, comma) = (vm.repr_items(&items)?, if items.len() == 1 { "," } else { "" });
                    Ok(if is_list { format!("[{text}]") } else { format!("({text}{comma})") })
                })
            })
            .method("count", "self, value, /", move |vm, [sequence, value]| {
                let (sequence, mut from, mut count) = (this(vm, sequence)?, 0, 0);
                while let Some(found) = vm.find_item(sequence, value, from..usize::MAX)? {
                    (from, count) = (found + 1, count + 1);
                    vm.burn(4)?;
                }
                Ok(count.into())
            })
            .method("index", "self, value, start=, stop=, /", move |vm, [sequence, value, start, stop]| {
                let sequence = this(vm, sequence)?;
                if start == Value::None || stop == Value::None {
                    return Err(vm.wrong_type("an index", Value::None));
                }
                let span = vm.span(Slice { start, stop, step: Value::None }, items(vm, sequence).len())?;
                match vm.find_item(sequence, value, span.start as usize..span.stop as usize)? {
                    Some(found) => Ok(found.into()),
                    None if class == class::LIST => raise!(VALUE_ERROR, "{} is not in list", vm.repr(value)?),
                    None => raise!(VALUE_ERROR, "tuple.index(x): x not in tuple"),
                }
            });
    }
    vm.define(class::TUPLE)
        .function("__new__", "cls, iterable=, /", |vm, [class, iterable]| {
            let tuple = match iterable {
                Value::Tuple(_) => iterable,
                Value::Unbound => vm.new_tuple(&[]),
                _ => vm.collect_items(iterable).map(|items| vm.new_tuple(&items))?,
            };
            vm.wrap(class, tuple)
        })
        .special(sym::__hash__, |vm, [this]| vm.hash(vm.plain(this)).map(Value::from));
}

fn items(vm: &Vm, sequence: Value) -> &[Value] {
    vm.items(sequence).unwrap_or_default()
}

/// A new list or tuple, whichever `model` is.
fn like(vm: &mut Vm, model: Value, items: Vec<Value>) -> Value {
    if matches!(model, Value::List(_)) { vm.new_list(items) } else { vm.new_tuple(&items) }
}

/// A sequence's items some number of times, or `None` if `times` is no integer.
pub(super) fn repeat(vm: &mut Vm, sequence: Value, times: Value) -> PyResult<Option<Vec<Value>>> {
    if times.small_int().is_none() && vm.special(times, sym::__index__).is_none() {
        return Ok(None);
    }
    let times = usize::try_from(vm.index(times)?.max(0)).unwrap_or(usize::MAX);
    vm.reserve(items(vm, sequence).len().saturating_mul(times), VALUE_BYTES)?;
    Ok(Some(items(vm, sequence).repeat(times)))
}

/// The position that an index names in a plain list or tuple.
pub(super) fn position(vm: &mut Vm, sequence: Value, index: Value, what: &str) -> PyResult<usize> {
    let found = vm.clamped_index(index);
    let Some(index) = vm.catch(class::TYPE_ERROR, found)? else {
        return raise!(
            TYPE_ERROR,
            "{} indices must be integers or slices, not {}",
            vm.type_name(sequence),
            vm.type_name(index)
        );
    };
    Vm::position(index, items(vm, sequence).len())
        .map_or_else(|| raise!(INDEX_ERROR, "{} {what} out of range", vm.type_name(sequence)), Ok)
}

/// The positions that a slice picks from a plain list or tuple.
pub(super) fn span(vm: &mut Vm, sequence: Value, slice: Id<Slice>) -> PyResult<SliceSpan> {
    let len = items(vm, sequence).len();
    let span = vm.span(vm[slice], len)?;
    if items(vm, sequence).len() == len {
        Ok(span)
    } else {
        raise!(RUNTIME_ERROR, "list changed size while it was sliced")
    }
}

/// `sequence[key]` for a plain list or tuple.
pub(in crate::python) fn get(vm: &mut Vm, sequence: Value, key: Value) -> PyResult {
    let Value::Slice(slice) = key else {
        return position(vm, sequence, key, "index").map(|position| items(vm, sequence)[position]);
    };
    let span = span(vm, sequence, slice)?;
    vm.reserve(span.count, VALUE_BYTES)?;
    let items = items(vm, sequence);
    Ok(like(vm, sequence, span.positions().map(|position| items[position]).collect()))
}
