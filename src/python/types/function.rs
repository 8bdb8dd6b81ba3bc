//! Functions, bound methods, and the descriptors `property`, `staticmethod` and `classmethod`.

use crate::python::*;

impl Vm {
    /// The file of a function written in Python, and the line that it starts on.
    pub fn defined_at(&self, function: Value) -> Option<(String, u32)> {
        let Value::Function(id) = function else { return None };
        Some((self[id].code.file.to_string(), self[id].code.places[0].0))
    }

    /// Whether a function written in Python has a parameter of this name.
    pub fn has_parameter(&self, function: Value, name: Sym) -> bool {
        matches!(function, Value::Function(id) if self[id].code.signature.parameters.iter().any(|parameter| parameter.name == name))
    }
}

pub(super) fn define(vm: &mut Vm) {
    for class in [class::FUNCTION, class::BUILTIN_FUNCTION, class::METHOD, class::STATICMETHOD] {
        vm.define(class).method("__call__", "self, /, *args, **named", |vm, [this, args, named]| {
            let callee = if let Ok(Descriptor::Static(function)) = descriptor(vm, this) { function } else { this };
            vm.call_spread(callee, &[], args, named)
        });
    }
    for class in [class::FUNCTION, class::PROPERTY, class::STATICMETHOD, class::CLASSMETHOD] {
        vm.define(class).method("__get__", "self, instance, owner=, /", |vm, [this, instance, owner]| {
            let owner = owner.some().map_or(Ok(vm.class_of(instance)), |owner| vm.class(owner))?;
            vm.bind(this, instance.some(), owner)
        });
    }
    for class in [class::FUNCTION, class::BUILTIN_FUNCTION, class::METHOD, class::STATICMETHOD, class::CLASSMETHOD] {
        vm.define(class).special(sym::__getattr__, describe);
    }
    vm.define(class::FUNCTION)
        .property("__doc__", doc, |vm, [this, doc]| {
            if let Value::Function(id) = this {
                vm[id].attributes.retain(|(name, _)| *name != sym::__doc__);
                vm[id].attributes.push((sym::__doc__, doc));
            }
            Ok(Value::None)
        })
        .special(sym::__repr__, |vm, [this]| {
            let name = vm.get_attr(this, sym::__qualname__).and_then(|name| vm.str(name))?;
            Ok(vm.new_str(&format!("<function {name} at {:#x}>", vm.id(this))))
        })
        .refuse("__code__ __globals__ __closure__ __defaults__ __kwdefaults__ __annotations__");
    vm.define(class::METHOD)
        .function("__new__", "cls, function, receiver, /", |vm, [_, function, receiver]| {
            Ok(vm.alloc(Method { function, receiver }))
        })
        .getter("__func__", |vm, [this]| Ok(method(vm, this)?.function))
        .getter("__self__", |vm, [this]| Ok(method(vm, this)?.receiver))
        .special(sym::__eq__, |vm, [this, other]| match (method(vm, this), method(vm, other)) {
            (Ok(a), Ok(b)) => Ok((a.function == b.function && a.receiver == b.receiver).into()),
            _ => Ok(Value::NotImplemented),
        })
        .special(sym::__hash__, |vm, [this]| {
            method(vm, this).map(|method| (vm.id(method.function) ^ vm.id(method.receiver) >> 4).into())
        });
    vm.define(class::STATICMETHOD)
        .function("__new__", "cls, function, /", |vm, [_, function]| Ok(vm.alloc(Descriptor::Static(function))));
    vm.define(class::CLASSMETHOD)
        .function("__new__", "cls, function, /", |vm, [_, function]| Ok(vm.alloc(Descriptor::Class(function))));
    define_property(vm);
}

fn define_property(vm: &mut Vm) {
    let mut property = vm.define(class::PROPERTY);
    for (index, (field, decorator)) in
        [("fget", "getter"), ("fset", "setter"), ("fdel", "deleter")].into_iter().enumerate()
    {
        property.getter(field, move |vm, [this]| Ok(accessors(vm, this)?[index]));
        property.method(decorator, "self, function, /", move |vm, [this, function]| {
            let mut functions = accessors(vm, this)?;
            functions[index] = function;
            Ok(new_property(vm, functions))
        });
    }
    property
        .function("__new__", "cls, /, fget=, fset=, fdel=, doc=", |vm, [_, get, set, delete, _]| {
            Ok(new_property(vm, [get, set, delete].map(|f| f.or(()))))
        })
        .special(sym::__set__, |vm, [this, instance, value]| access(vm, this, 1, &[instance, value]))
        .special(sym::__delete__, |vm, [this, instance]| access(vm, this, 2, &[instance]))
        .getter("__isabstractmethod__", |vm, [this]| {
            let flag = vm.intern("__isabstractmethod__");
            accessors(vm, this)?
                .into_iter()
                .try_fold(Value::False, |found, function| Ok(vm.try_attr(function, flag)?.unwrap_or(found)))
        });
}

fn new_property(vm: &mut Vm, [get, set, delete]: [Value; 3]) -> Value {
    vm.alloc(Descriptor::Property { get, set, delete })
}

fn method(vm: &Vm, value: Value) -> PyResult<Method> {
    if let Value::Method(id) = value { Ok(vm[id]) } else { Err(vm.wrong_type("a method", value)) }
}

fn descriptor(vm: &Vm, value: Value) -> PyResult<Descriptor> {
    if let Value::Descriptor(id) = value { Ok(vm[id]) } else { Err(vm.wrong_type("a descriptor", value)) }
}

/// A property's getter, setter and deleter.
fn accessors(vm: &mut Vm, property: Value) -> PyResult<[Value; 3]> {
    match descriptor(vm, property)? {
        Descriptor::Property { get, set, delete } => Ok([get, set, delete]),
        Descriptor::Alias(name) => Ok([
            vm.new_builtin("fget", "self", true, move |vm, [this]| vm.get_attr(this, name)),
            Value::None,
            Value::None,
        ]),
        _ => Err(vm.wrong_type("a property", property)),
    }
}

fn access(vm: &mut Vm, property: Value, accessor: usize, args: &[Value]) -> PyResult {
    match accessors(vm, property)?[accessor] {
        Value::None => raise!(ATTRIBUTE_ERROR, "property has no {}", ["getter", "setter", "deleter"][accessor]),
        function => vm.call(function, args),
    }
}

fn doc(vm: &mut Vm, [this]: [Value; 1]) -> PyResult {
    let Value::Function(id) = this else { return Ok(Value::None) };
    let assigned = vm[id].attributes.iter().find(|(name, _)| *name == sym::__doc__).map(|&(_, doc)| doc);
    Ok(assigned.or_else(|| vm[id].code.clone().doc.as_deref().map(|doc| vm.new_str(doc))).into())
}

/// The attributes that a function has from its definition; a wrapper has its function's.
fn describe(vm: &mut Vm, [this, name]: [Value; 2]) -> PyResult {
    match (this, vm.intern_value(name)?) {
        (Value::Function(id), sym::__name__) => Ok(vm.name_value(vm[id].code.name)),
        (Value::Function(id), sym::__qualname__) => Ok(vm.new_str(&vm[id].code.clone().qualified_name)),
        (Value::Function(id), sym::__module__) => Ok(vm.name_value(vm[vm[id].code.module].name)),
        (Value::Builtin(id), sym::__name__ | sym::__qualname__) => Ok(vm.name_value(vm[id].name)),
        (Value::Builtin(_), sym::__module__) => Ok(vm.new_str("builtins")),
        (Value::Method(id), name) => vm.get_attr(vm[id].function, name),
        (Value::Descriptor(id), name) if let Descriptor::Static(function) | Descriptor::Class(function) = vm[id] => {
            if matches!(vm.name(name), "__func__" | "__wrapped__") { Ok(function) } else { vm.get_attr(function, name) }
        }
        (_, name) => Err(vm.no_attribute(this, name)),
    }
}
