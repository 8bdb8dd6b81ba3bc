//! `BaseExceptionGroup` and `ExceptionGroup`.

use crate::python::*;

fn construct(vm: &mut Vm, [class, message, members]: [Value; 3]) -> PyResult {
    let (mut class, items) = (vm.class(class)?, vm.text(message).and_then(|_| vm.collect_items(members))?);
    let all_are = |vm: &Vm, base| items.iter().all(|&item| vm.is_instance(item, base));
    if items.is_empty() || !all_are(vm, class::BASE_EXCEPTION) {
        return raise!(VALUE_ERROR, "second argument (exceptions) must be a non-empty sequence of exceptions");
    } else if class == class::BASE_EXCEPTION_GROUP && all_are(vm, class::EXCEPTION) {
        class = class::EXCEPTION_GROUP;
    } else if vm.is_subclass(class, class::EXCEPTION) && !all_are(vm, class::EXCEPTION) {
        return raise!(TYPE_ERROR, "Cannot nest BaseExceptions in an ExceptionGroup");
    }
    let base_new = vm.get_attr(Value::Class(class::BASE_EXCEPTION), sym::__new__)?;
    let group = vm.call(base_new, &[Value::Class(class), message, members])?;
    for (name, value) in [("message", message), ("exceptions", vm.new_tuple(&items))] {
        let name = vm.intern(name);
        vm.default_set_attr(group, name, value)?;
    }
    Ok(group)
}

/// The part of an exception that passes a test, which is a function or classes, and the rest. Either may be `None`.
fn split(vm: &mut Vm, exception: Value, test: Value) -> PyResult<[Value; 2]> {
    let passes = match test {
        Value::Class(_) | Value::Tuple(_) => vm.isinstance(exception, test)?,
        _ => vm.call(test, &[exception]).and_then(|verdict| vm.truthy(verdict))?,
    };
    if passes {
        return Ok([exception, Value::None]);
    } else if !vm.is_instance(exception, class::BASE_EXCEPTION_GROUP) {
        return Ok([Value::None, exception]);
    }
    let (members, mut halves) = (vm.attr(exception, "exceptions")?, [Vec::new(), Vec::new()]);
    vm.for_each(members, |vm, member| {
        let parts = vm.burn(50).and_then(|()| vm.nested(|vm| split(vm, member, test)))?;
        halves.iter_mut().zip(parts).for_each(|(half, part)| half.extend(part.some()));
        Ok(())
    })?;
    let derive = vm.attr(exception, "derive")?;
    let [taken, left] = halves.map(|half| (!half.is_empty()).then(|| vm.new_list(half)));
    let mut regroup = |half: Option<Value>| half.map_or(Ok(Value::None), |half| vm.call(derive, &[half]));
    Ok([regroup(taken)?, regroup(left)?])
}

pub(super) fn define(vm: &mut Vm) {
    vm.define(class::BASE_EXCEPTION_GROUP)
        .function("__new__", "cls, message, exceptions, /", construct)
        .special(sym::__str__, |vm, [this]| {
            let message = vm.attr(this, "message").and_then(|message| vm.str(message))?;
            let count = vm.attr(this, "exceptions").and_then(|members| vm.len(members))?;
            Ok(vm.new_str(&format!("{message} ({count} sub-exception{})", if count == 1 { "" } else { "s" })))
        })
        .method("derive", "self, exceptions, /", |vm, [this, members]| {
            let message = vm.attr(this, "message")?;
            construct(vm, [Value::Class(class::BASE_EXCEPTION_GROUP), message, members])
        })
        .method("split", "self, test, /", |vm, [this, test]| split(vm, this, test).map(|parts| vm.new_tuple(&parts)))
        .method("subgroup", "self, test, /", |vm, [this, test]| Ok(split(vm, this, test)?[0]));
}
