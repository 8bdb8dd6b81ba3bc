//! Helpers that compiled code calls for its rarer steps. Programs cannot reach their module, since that code counts on
//! what they give. `_vm` has the little that our modules in Python need.

use super::{Resumed, Vm, matching};
use crate::python::*;

pub(super) fn define(vm: &mut Vm, module: Id<Module>) {
    matching::define(vm, module);
    let refuse = vm.new_builtin("refuse", "what", false, |vm, [what]| Err(Error::unsupported(vm.str(what)?)));
    // What `os.environ` is. It is here so that the engine can read it without loading `os`.
    let (environ, open) = (Value::Dict(vm.new_dict()), vm.new_module("_vm", true));
    vm.define_module(open).value("environ", environ).value("refuse", refuse);
    vm.forget(module);
    vm.define_module(module)
        .value("refuse", refuse)
        .function("typing", "name, *args", |vm, [name, args]| {
            let found = vm.text(name).and_then(|name| vm.import_from("typing", &name))?;
            if vm.truthy(args)? { vm.call_spread(found, &[], args, Value::None) } else { Ok(found) }
        })
        .function("namespace", "object", |vm, [object]| {
            vm.import_from("_namespace", "of").and_then(|of| vm.call(of, &[object]))
        })
        .function("convert", "name, value", |vm, [name, value]| {
            let name = vm.intern_value(name)?;
            vm.call(vm.builtin(name).unwrap_or_default(), &[value])
        })
        .function("freeze", "list", |vm, [list]| vm.collect_items(list).map(|items| vm.new_tuple(&items)))
        .function("extend", "container, items", extend)
        .function("add_keywords", "named, name, value", add_keywords)
        .function("split", "iterable, before, after", |vm, [iterable, before, after]| {
            let (items, before, after) =
                (vm.collect_items(iterable)?, vm.index(before)? as usize, vm.index(after)? as usize);
            let found = items.len();
            let least = before.saturating_add(after);
            matching::split(vm, items, before, after).map_or_else(
                || raise!(VALUE_ERROR, "not enough values to unpack (expected at least {least}, got {found})"),
                Ok,
            )
        })
        .function("annotate", "namespace, name, text", |vm, [namespace, name, text]| {
            let (namespace, key) = (vm.dict(namespace)?, vm.name_value(sym::__annotations__));
            let annotations = vm.dict_get(namespace, key)?.unwrap_or_else(|| Value::Dict(vm.new_dict()));
            vm.dict_set(namespace, key, annotations)?;
            vm.set_item(annotations, name, text).map(Value::from)
        })
        .function("build_class", "body, name, /, *bases, **named", types::metaclass::build_class)
        .function("iterate", "iterable", |vm, [iterable]| vm.iter_object(iterable))
        .function("delegate", "iterator, sent, thrown", delegate)
        .function("context", "manager", |vm, [manager]| {
            let class = vm.class_of(manager);
            let (Some(enter), Some(exit)) = (vm.lookup(class, sym::__enter__), vm.lookup(class, sym::__exit__)) else {
                return raise!(TYPE_ERROR, "'{}' object does not support the context manager protocol", vm[class].name);
            };
            let methods = [vm.bind(enter, Some(manager), class)?, vm.bind(exit, Some(manager), class)?];
            Ok(vm.new_tuple(&methods))
        })
        .function("exception", "raised, cause=", |vm, [raised, cause]| {
            let exception = types::exception::instance(vm, raised)?;
            if cause.given().is_some() {
                let cause = cause.some().map(|cause| types::exception::instance(vm, cause)).transpose()?;
                vm.default_set_attr(exception, sym::__cause__, cause.into())?;
            }
            Ok(exception)
        })
        .function("handled", "", |vm, []| {
            vm.handled().map_or_else(|| raise!(RUNTIME_ERROR, "No active exception to reraise"), Ok)
        })
        .function("catches", "classes, exception", |vm, [classes, exception]| {
            catches(vm, classes, exception).map(Value::from)
        })
        .function("split_group", "classes, rest", split_group)
        .function("join_group", "raised, rest", |vm, [raised, rest]| {
            let mut all = vm.collect_items(raised)?;
            all.extend(rest.some());
            if all.len() > 1 { new_group(vm, all) } else { Ok(all.pop().into()) }
        })
        .function("import_module", "name", |vm, [name]| vm.text(name).and_then(|name| vm.import(&name)))
        .function("import_name", "module, name", import_name)
        .function("import_all", "module, into", import_all);
}

/// `*items` or `**items` in a display.
fn extend(vm: &mut Vm, [container, items]: [Value; 2]) -> PyResult {
    match container {
        Value::Set(set) => vm.set_update(set, items)?,
        Value::Dict(dict) => require_mapping(vm, items).and_then(|()| vm.dict_update(dict, items))?,
        _ => vm.list(container).and_then(|list| vm.list_extend(list, items))?,
    }
    Ok(container)
}

fn require_mapping(vm: &mut Vm, value: Value) -> PyResult<()> {
    if matches!(value, Value::Dict(_)) || vm.try_attr(value, sym::keys)?.is_some() {
        return Ok(());
    }
    raise!(TYPE_ERROR, "'{}' object is not a mapping", vm.type_name(value))
}

/// `name=value` in a call, or `**value` if there is no name.
fn add_keywords(vm: &mut Vm, [named, name, value]: [Value; 3]) -> PyResult {
    let dict = vm.dict(named)?;
    let expected = vm[dict].len()
        + if name == Value::None { require_mapping(vm, value).and_then(|()| vm.len(value))? } else { 1 };
    if name == Value::None {
        vm.dict_update(dict, value)?
    } else {
        vm.dict_set(dict, name, value)?
    }
    if vm[dict].len() < expected { raise!(TYPE_ERROR, "got multiple values for a keyword argument") } else { Ok(named) }
}

/// One step of `yield from`: whether the iterator yielded, and what it yielded or returned.
fn delegate(vm: &mut Vm, [iterator, sent, thrown]: [Value; 3]) -> PyResult {
    let closing = vm.is_instance(thrown, class::GENERATOR_EXIT);
    let resumed = match iterator {
        Value::Generator(id) if closing => return types::generator::close(vm, id).and(Err(Error::object(thrown))),
        Value::Generator(id) => vm.resume(id, thrown.some().map_or(Ok(sent), |thrown| Err(Error::object(thrown))))?,
        _ if thrown != Value::None => return Err(Error::object(thrown)),
        _ if sent != Value::None => {
            return Err(Error::unsupported("sending through `yield from` to anything but a generator"));
        }
        _ => vm.next(iterator)?.map_or(Resumed::Returned(Value::None), Resumed::Yielded),
    };
    let (Resumed::Yielded(value) | Resumed::Returned(value)) = resumed;
    Ok(vm.new_tuple(&[matches!(resumed, Resumed::Yielded(_)).into(), value]))
}

fn catches(vm: &Vm, classes: Value, exception: Value) -> PyResult<bool> {
    let classes = if let Value::Tuple(id) = classes { &vm[id][..] } else { std::slice::from_ref(&classes) };
    classes.iter().try_fold(false, |caught, &class| match class {
        Value::Class(class) if vm.is_subclass(class, class::BASE_EXCEPTION) => {
            Ok(caught || vm.is_instance(exception, class))
        }
        _ => raise!(TYPE_ERROR, "catching classes that do not inherit from BaseException is not allowed"),
    })
}

fn group_class(vm: &mut Vm) -> PyResult {
    vm.import_from("builtins", "BaseExceptionGroup")
}

fn new_group(vm: &mut Vm, exceptions: Vec<Value>) -> PyResult {
    let (class, args) = (group_class(vm)?, [vm.new_str(""), vm.new_list(exceptions)]);
    vm.call(class, &args)
}

/// The share of an exception that an `except*` clause takes, and what is left. Either may be `None`.
fn split_group(vm: &mut Vm, [classes, rest]: [Value; 2]) -> PyResult {
    if group_class(vm).and_then(|group| vm.isinstance(rest, group))? {
        return vm.attr(rest, "split").and_then(|split| vm.call(split, &[classes]));
    }
    let parts =
        if catches(vm, classes, rest)? { [new_group(vm, vec![rest])?, Value::None] } else { [Value::None, rest] };
    Ok(vm.new_tuple(&parts))
}

/// `from module import name`, which may name a module within it.
fn import_name(vm: &mut Vm, [module, name]: [Value; 2]) -> PyResult {
    let name = vm.intern_value(name)?;
    let Value::Module(id) = module else { return vm.get_attr(module, name) };
    if let Some(value) = vm.global(id, name) {
        return Ok(value);
    }
    let dotted = format!("{}.{}", vm.name(vm[id].name), vm.name(name));
    if let Some(inner) = vm.find_module(&dotted)? {
        return Ok(Value::Module(inner));
    }
    match vm.try_attr(module, name) {
        Ok(Some(value)) => Ok(value),
        _ if vm[id].library => vm.import(&dotted),
        Ok(None) => raise!(IMPORT_ERROR, "cannot import name '{}' from '{}'", vm.name(name), vm.name(vm[id].name)),
        Err(error) => Err(error),
    }
}

fn import_all(vm: &mut Vm, [module, into]: [Value; 2]) -> PyResult {
    let (Value::Module(id), Value::Module(into)) = (module, into) else {
        return Err(Error::unsupported("`import *` from a module that is not at hand"));
    };
    let names = match vm.global(id, sym::__all__) {
        Some(all) => vm.collect_items(all)?,
        None => vm
            .globals(id)
            .into_iter()
            .filter_map(|(name, value)| {
                let is_hidden = vm.name(name).starts_with('_') || modules::is_helper(vm, id, name, value);
                (!is_hidden).then(|| vm.name_value(name))
            })
            .collect(),
    };
    for name in names {
        let (value, name) = (import_name(vm, [module, name])?, vm.intern_value(name)?);
        vm.set_global(into, name, value);
    }
    Ok(Value::None)
}
