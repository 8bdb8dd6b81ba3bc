//! `_support`: what the modules written in Python need from the machine. `stubs/_support.pyi` describes it.

use super::{binary, json, random};
use crate::python::*;

/// An object's own attributes: what its `__dict__` shows.
pub(super) fn own(vm: &Vm, object: Value) -> Vec<(Sym, Value)> {
    match object {
        Value::Instance(id) if vm.is_instance(object, class::BASE_EXCEPTION) => vm
            .fields(id)
            .into_iter()
            .filter(|&(name, _)| ![sym::args, sym::__cause__, sym::__context__].contains(&name))
            .collect(),
        Value::Instance(id) => vm.fields(id),
        Value::Class(id) => vm[id].dict.iter().map(|(&name, &value)| (name, value)).collect(),
        Value::Module(id) => vm.globals(id),
        Value::Function(id) => vm[id].attributes.clone(),
        _ => Vec::new(),
    }
}

fn own_dict(vm: &mut Vm, [object]: [Value; 1]) -> PyResult {
    let dict = vm.new_dict();
    if let Value::Instance(id) = object {
        vm.burn(vm[id].fields.len())?;
    }
    for (name, value) in own(vm, object) {
        vm.burn(20).and_then(|()| vm.dict_set(dict, vm.name_value(name), value))?;
    }
    Ok(Value::Dict(dict))
}

fn get_own(vm: &mut Vm, [object, name, default]: [Value; 3]) -> PyResult {
    let Some(name) = vm.as_str(name).is_some().then(|| vm.intern_value(name)).transpose()? else { return Ok(default) };
    let found = match object {
        Value::Instance(id) => vm.field(id, name),
        Value::Class(id) => vm[id].dict.get(&name).copied(),
        Value::Module(id) => vm.global(id, name),
        _ => {
            let attributes = own(vm, object);
            vm.burn(attributes.len())?;
            attributes.into_iter().find(|&(held, _)| held == name).map(|(_, value)| value)
        }
    };
    Ok(found.unwrap_or(default))
}

/// Sets an object's own attribute, past any descriptor or `__setattr__`, or removes it if no value is given.
fn set_own(vm: &mut Vm, [object, name, value]: [Value; 3]) -> PyResult {
    let name = vm.intern_value(name)?;
    match object {
        Value::Instance(id) => vm.set_field(id, name, value),
        Value::Class(_) => return raise!(TYPE_ERROR, "'mappingproxy' object does not support item assignment"),
        _ => vm.default_set_attr(object, name, value)?,
    }
    Ok(Value::None)
}

/// The module that generated code runs in.
#[derive(Clone)]
struct Scratch(Id<Module>);

impl Object for Scratch {}

/// Runs source that defines `make`, and gives that.
fn generate(vm: &mut Vm, [source]: [Value; 1]) -> PyResult {
    let (source, &Scratch(module)) = (vm.text(source)?, vm.state().expect("it is set when the module is defined"));
    vm.reserve(source.len(), 2000)?;
    vm.run_source(module, "<generated>", &source)?;
    vm.attr(Value::Module(module), "make")
}

/// A property that gives one item of a tuple.
fn tuple_field(vm: &mut Vm, [index]: [Value; 1]) -> PyResult {
    let index = types::format::size(vm.index(index)?);
    vm.burn(300).and_then(|()| vm.grow(1, 300))?;
    let get = vm.new_builtin("field", "self", true, move |vm, [this]| {
        let item = vm.items(vm.plain(this)).and_then(|items| items.get(index).copied());
        item.map_or_else(|| raise!(INDEX_ERROR, "tuple index out of range"), Ok)
    });
    Ok(vm.alloc(Descriptor::Property { get, set: Value::None, delete: Value::None }))
}

/// `ABCMeta.__subclasscheck__`: by the class's hook, by ancestry, or by what is registered with it or its subclasses.
fn is_virtual_subclass(vm: &mut Vm, base: ClassId, class: ClassId) -> PyResult<bool> {
    vm.burn(40)?;
    let (hook, registry) = (vm.intern("__subclasshook__"), vm.intern("_abc_registry"));
    if vm.lookup(base, hook).is_some() {
        match vm.call_method(Value::Class(base), hook, &[Value::Class(class)])? {
            Value::NotImplemented => {}
            verdict => return vm.truthy(verdict),
        }
    }
    if vm.is_subclass(class, base) {
        return Ok(true);
    }
    let registered = vm[base].dict.get(&registry).and_then(|&registered| vm.items(registered)).unwrap_or_default();
    let subclasses = vm[base].subclasses.iter().map(|&subclass| Value::Class(subclass));
    let others: Vec<Value> = registered.iter().copied().chain(subclasses).collect();
    let others = vm.new_tuple(&others);
    vm.issubclass(Value::Class(class), others)
}

/// Whether one of our modules has imported a name for its own use, so that `import *` should leave it.
pub(in crate::python) fn is_helper(vm: &mut Vm, module: Id<Module>, name: Sym, value: Value) -> bool {
    let homes = if vm.name(name) == "Any" { &["typing"][..] } else { &["_support", "_vm"] };
    let is_home =
        |home| vm.loaded_module(home).is_some_and(|home| home != module && vm.global(home, name) == Some(value));
    homes.iter().copied().any(is_home) && vm[module].library
}

/// The file that `sys.stdout` has been replaced with, if any.
pub(super) fn redirected_output(vm: &mut Vm) -> Option<Value> {
    let [current, original] = ["stdout", "__stdout__"].map(|name| vm.intern(name));
    let sys = vm.loaded_module("sys")?;
    vm.global(sys, current).filter(|&file| Some(file) != vm.global(sys, original))
}

pub(super) fn define(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    let scratch = vm.new_module("_generated", true);
    vm.set_state(Scratch(scratch));
    let mut module = vm.define_module(module);
    module
        .function("own", "obj", own_dict)
        .function("get_own", "obj, name, default", get_own)
        .function("set_own", "obj, name, value=", set_own)
        .function("generate", "source", generate)
        .function("tuple_field", "index", tuple_field)
        .function("alias", "name", |vm, [name]| vm.intern_value(name).map(|name| vm.alloc(Descriptor::Alias(name))))
        .function("bind", "function, receiver", |vm, [function, receiver]| Ok(vm.alloc(Method { function, receiver })))
        .function("stands_for_builtin", "value", |vm, [value]| {
            types::metaclass::stands_for_builtin(vm, value).map(Value::from)
        })
        .function("pick", "key, container", |vm, [key, container]| vm.get_item(container, key))
        .function("caller", "depth", |vm, [depth]| {
            let depth = types::format::size(vm.index(depth)?);
            Ok(vm.running_module(depth).map(|module| vm.name_value(vm[module].name)).into())
        })
        .function("load", "name", |vm, [name]| vm.text(name).and_then(|name| vm.import(&name)))
        .function("loaded", "name", |vm, [name]| {
            Ok(vm.text(name).map(|name| vm.loaded_module(&name))?.map(Value::Module).into())
        })
        .function("read", "path", |vm, [path]| {
            let path = vm.text(path)?;
            vm.reserve(vm.file(&path).map_or(0, <[u8]>::len), 1)?;
            Ok(vm.file(&path).map(<[u8]>::to_vec).map(|bytes| vm.new_bytes(bytes)).into())
        })
        .function("set_recursion_limit", "limit", |vm, [limit]| {
            vm.index(limit).map(|limit| vm.set_recursion_limit(types::format::size(limit))).map(Value::from)
        })
        .function("write", "text", |vm, [text]| types::str::scan(vm, text).map(|text| vm.print(&text)).map(Value::from))
        .function("files", "", |vm, []| {
            let names: Vec<String> = vm.file_names().map(str::to_owned).collect();
            vm.burn(50 * names.len())?;
            let names = names.iter().map(|name| vm.new_str(name)).collect();
            Ok(vm.new_list(names))
        })
        .method("itself", "self, memo=, /", |_, [this, _]| Ok(this))
        .method("is_virtual_subclass", "cls, subclass, /", |vm, [base, class]| {
            Ok(is_virtual_subclass(vm, vm.class(base)?, vm.class(class)?)?.into())
        })
        .method("is_virtual_instance", "cls, instance, /", |vm, [base, object]| {
            Ok((vm.is_instance(object, vm.class(base)?) || vm.issubclass(Value::Class(vm.class_of(object)), base)?)
                .into())
        });
    binary::define(&mut module);
    json::define(&mut module);
    random::define(&mut module)
}
