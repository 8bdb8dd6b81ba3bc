//! Taking the subject of a `match` apart. Each helper gives a value for every sub-pattern, or `None` for no match.

use super::Vm;
use crate::python::*;

/// Classes whose one positional sub-pattern is the subject itself.
const SELF_MATCHING: [ClassId; 10] = {
    use class::*;
    [INT, FLOAT, STR, BYTES, BYTEARRAY, TUPLE, LIST, DICT, SET, FROZENSET]
};

pub(super) fn define(vm: &mut Vm, module: Id<Module>) {
    vm.define_module(module)
        .function("match_sequence", "subject, count, star", sequence)
        .function("match_mapping", "subject, keys", mapping)
        .function("match_class", "subject, class, count, names", class_pattern)
        .function("mapping_without", "subject, keys", |vm, [subject, keys]| {
            let rest = vm.new_dict();
            vm.dict_update(rest, subject)?;
            vm.for_each(keys, |vm, key| vm.dict_remove(rest, key).map(drop))?;
            Ok(Value::Dict(rest))
        });
}

/// The items with all but the first `before` and the last `after` gathered in a list, if there are that many.
pub(super) fn split(vm: &mut Vm, mut items: Vec<Value>, before: usize, after: usize) -> Option<Value> {
    let end = items.len().checked_sub(after).filter(|&end| end >= before)?;
    let middle = vm.new_list(items.drain(before..end).collect());
    items.insert(before, middle);
    Some(vm.new_list(items))
}

/// Whether an object of a class other than the built-in ones counts as one of `collections.abc`.
fn is_abstractly(vm: &mut Vm, subject: Value, class: &str) -> PyResult<bool> {
    if !matches!(subject, Value::Instance(_) | Value::Array(_) | Value::Native(_)) {
        return Ok(false);
    }
    vm.import_from("collections.abc", class).and_then(|class| vm.isinstance(subject, class))
}

fn sequence(vm: &mut Vm, [subject, count, star]: [Value; 3]) -> PyResult {
    let is_sequence = match vm.plain(subject) {
        Value::List(_) | Value::Tuple(_) | Value::Range(_) | Value::Array(_) => true,
        Value::Str(_) => false,
        _ => vm.as_native::<Bytes>(subject).is_none() && is_abstractly(vm, subject, "Sequence")?,
    };
    let count = vm.index(count)? as usize;
    Ok(match star.small_int().map(|star| star as usize) {
        _ if !is_sequence => Value::None,
        Some(star) => vm
            .collect_items(subject)
            .map(|items| split(vm, items, star, count.saturating_sub(star).saturating_sub(1)))?
            .into(),
        None => (vm.len(subject)? == count).then_some(subject).into(),
    })
}

fn mapping(vm: &mut Vm, [subject, keys]: [Value; 2]) -> PyResult {
    if vm.dict(subject).is_err() && !is_abstractly(vm, subject, "Mapping")? {
        return Ok(Value::None);
    }
    let mut values = vm.collect_items(keys)?;
    for key in &mut values {
        if !vm.contains(subject, *key)? {
            return Ok(Value::None);
        }
        *key = vm.get_item(subject, *key)?;
    }
    Ok(vm.new_list(values))
}

fn class_pattern(vm: &mut Vm, [subject, class, count, names]: [Value; 4]) -> PyResult {
    let (id, count) = (vm.class(class)?, vm.index(count)? as usize);
    if !vm.isinstance(subject, class)? {
        return Ok(Value::None);
    }
    let (mut values, mut attributes) = (Vec::new(), Vec::new());
    match vm.lookup(id, sym::__match_args__) {
        Some(positional) => attributes.extend(vm.collect_items(positional)?.into_iter().take(count)),
        None if count > 0 && SELF_MATCHING.iter().any(|&base| vm.is_subclass(id, base)) => values.push(subject),
        None => {}
    }
    if let accepted = values.len() + attributes.len()
        && accepted < count
    {
        return raise!(TYPE_ERROR, "{}() accepts {accepted} positional sub-patterns ({count} given)", vm[id].name);
    }
    attributes.extend(vm.collect_items(names)?);
    for name in attributes {
        let name = vm.intern_value(name)?;
        let Some(value) = vm.try_attr(subject, name)? else { return Ok(Value::None) };
        values.push(value);
    }
    Ok(vm.new_list(values))
}
