//! Generators, and the iterators over built-in containers.

use crate::python::ops::Indexing;
use crate::python::vm::Resumed;
use crate::python::*;

pub(super) fn define(vm: &mut Vm) {
    vm.define(class::GENERATOR)
        .special(sym::__iter__, |_, [this]| Ok(this))
        .special(sym::__next__, |vm, [this]| send(vm, this, Ok(Value::None)))
        .method("send", "self, value, /", |vm, [this, value]| send(vm, this, Ok(value)))
        .method("throw", "self, class, value=, traceback=, /", |vm, [this, class, value, _]| {
            let exception = match value.some() {
                Some(value) if !vm.is_instance(value, class::BASE_EXCEPTION) => vm.call(class, &[value])?,
                value => super::exception::instance(vm, value.unwrap_or(class))?,
            };
            send(vm, this, Err(Error::object(exception)))
        })
        .method("close", "self, /", |vm, [this]| generator(vm, this).and_then(|id| close(vm, id)))
        .refuse("gi_frame gi_code gi_running gi_suspended gi_yieldfrom");
    vm.define(class::ITERATOR).iterator(|vm, this| {
        let mut cursor: Cursor = *vm.native(this)?;
        let item = cursor.next(vm)?;
        *vm.native_mut(this)? = cursor;
        Ok(item)
    });
    vm.define(class::SEQUENCE_ITERATOR).iterator(|vm, this| {
        let &Indexing(sequence, index) = vm.native(this)?;
        let item = sequence.some().map(|sequence| vm.get_item(sequence, index.into())).transpose();
        let item = vm.catch(class::INDEX_ERROR, item)?.flatten();
        *vm.native_mut(this)? = Indexing(item.map_or(Value::None, |_| sequence), index + 1);
        Ok(item)
    });
    use class::*;
    for class in [STR, TUPLE, LIST, DICT, SET, FROZENSET, DICT_KEYS, DICT_VALUES, DICT_ITEMS, RANGE] {
        vm.define(class).special(sym::__iter__, |vm, [this]| {
            let cursor = Cursor::on(vm, vm.plain(this)).ok_or_else(|| vm.wrong_type("a container", this))?;
            Ok(vm.new_iterator(cursor))
        });
        if ![STR, RANGE].contains(&class) {
            vm.define(class).special(sym::__len__, |vm, [this]| {
                Ok(vm.quick_len(vm.plain(this)).ok_or_else(|| vm.wrong_type("a container", this))?.into())
            });
        }
        if ![STR, RANGE, DICT_VALUES, DICT_ITEMS].contains(&class) {
            vm.define(class)
                .special(sym::__contains__, |vm, [this, item]| vm.contains(vm.plain(this), item).map(Value::from));
        }
    }
}

fn generator(vm: &Vm, value: Value) -> PyResult<Id<Generator>> {
    if let Value::Generator(id) = value { Ok(id) } else { Err(vm.wrong_type("a generator", value)) }
}

fn send(vm: &mut Vm, this: Value, sent: PyResult) -> PyResult {
    match vm.resume(generator(vm, this)?, sent)? {
        Resumed::Yielded(value) => Ok(value),
        Resumed::Returned(value) => Err(vm.error_with(class::STOP_ITERATION, value.some().as_slice())),
    }
}

pub(in crate::python) fn close(vm: &mut Vm, generator: Id<Generator>) -> PyResult {
    let resumed = vm.resume(generator, raise!(GENERATOR_EXIT, ""));
    match vm.catch(class::GENERATOR_EXIT, resumed)? {
        Some(Resumed::Yielded(_)) => raise!(RUNTIME_ERROR, "generator ignored GeneratorExit"),
        _ => Ok(Value::None),
    }
}
