//! `object`, the singletons, modules and `super`.

use crate::python::*;

/// `super(class, receiver)`
#[derive(Clone, Copy)]
struct Super(ClassId, Value);

impl Object for Super {
    fn trace(&self, found: &mut Vec<Value>) {
        found.extend([Value::Class(self.0), self.1]);
    }
}

pub(super) fn define(vm: &mut Vm) {
    let mut object = vm.define(class::OBJECT);
    for op in [CmpOp::Lt, CmpOp::Le, CmpOp::Gt, CmpOp::Ge] {
        object.special(op.method(), |_, [_, _]| Ok(Value::NotImplemented));
    }
    object
        .function("__new__", "cls, /, *args, **named", |vm, [class, _, _]| {
            vm.class(class).and_then(|class| vm.new_object(class))
        })
        .method("__init__", "self, /, *args, **named", |vm, [this, args, named]| {
            if (vm.truthy(args)? || vm.truthy(named)?)
                && !vm.is_inherited(vm.class_of(this), class::OBJECT, sym::__init__)
            {
                return raise!(TYPE_ERROR, "object.__init__() takes exactly one argument (the instance to initialize)");
            }
            Ok(Value::None)
        })
        .class_method("__init_subclass__", "cls, /", |_, [_]| Ok(Value::None))
        .special(sym::__eq__, |_, [this, other]| Ok(if this == other { Value::True } else { Value::NotImplemented }))
        .special(sym::__ne__, |vm, [this, other]| match vm.call_special(sym::__eq__, [this, other])? {
            None | Some(Value::NotImplemented) => Ok(Value::NotImplemented),
            Some(equal) => Ok((!vm.truthy(equal)?).into()),
        })
        .special(sym::__hash__, |vm, [this]| Ok((vm.id(this) >> 4).into()))
        .special(sym::__repr__, |vm, [this]| {
            let text = format!("<{} object at {:#x}>", super::metaclass::full_name(vm, vm.class_of(this)), vm.id(this));
            Ok(vm.new_str(&text))
        })
        .special(sym::__str__, |vm, [this]| vm.repr(this).map(|text| vm.new_str(&text)))
        .special(sym::__format__, |vm, [this, spec]| match vm.text(spec)?.is_empty() {
            true => vm.str(this).map(|text| vm.new_str(&text)),
            false => raise!(TYPE_ERROR, "unsupported format string passed to {}.__format__", vm.type_name(this)),
        })
        .special(sym::__getattribute__, |vm, [this, name]| {
            let name = vm.intern_value(name)?;
            vm.default_get_attr(this, name)?.ok_or_else(|| vm.no_attribute(this, name))
        })
        .special(sym::__setattr__, |vm, [this, name, value]| set_attr(vm, this, name, value))
        .special(sym::__delattr__, |vm, [this, name]| set_attr(vm, this, name, Value::Unbound))
        .property(
            "__class__",
            |vm, [this]| Ok(Value::Class(vm.class_of(this))),
            |_, [_, _]| Err(Error::unsupported("assigning to __class__")),
        )
        .property("__dict__", namespace, |_, [_, _]| Err(Error::unsupported("assigning to __dict__")))
        .value("__doc__", Value::None)
        .refuse("__reduce__ __reduce_ex__ __sizeof__ __dir__");

    for (class, value, name) in [
        (class::NONE, Value::None, "None"),
        (class::ELLIPSIS, Value::Ellipsis, "Ellipsis"),
        (class::NOT_IMPLEMENTED, Value::NotImplemented, "NotImplemented"),
    ] {
        vm.define(class)
            .function("__new__", "cls, /", move |_, [_]| Ok(value))
            .special(sym::__repr__, move |vm, [_]| Ok(vm.new_str(name)));
    }
    vm.define(class::NONE).special(sym::__bool__, |_, [_]| Ok(Value::False));
    vm.define(class::COMPLEX)
        .function("__new__", "*args, **named", |_, [_, _]| Err(Error::unsupported("a complex number")));

    vm.define(class::MODULE).special(sym::__getattr__, module_fallback).special(sym::__repr__, |vm, [this]| {
        let name = vm.get_attr(this, sym::__name__).and_then(|name| vm.repr(name))?;
        Ok(vm.new_str(&format!("<module {name}>")))
    });

    vm.define(class::SUPER)
        .function("__new__", "cls, class=, receiver=, /", |vm, [_, class, receiver]| {
            if receiver.is_unbound() {
                return Err(Error::unsupported("super() outside a method, under another name or with one argument"));
            }
            let class = vm.class(class)?;
            searched_by(vm, Super(class, receiver))?;
            Ok(vm.new_native(class::SUPER, Super(class, receiver)))
        })
        .special(sym::__getattribute__, |vm, [this, name]| {
            let (name, Super(class, receiver)) = (vm.intern_value(name)?, *vm.native(this)?);
            let start = searched_by(vm, Super(class, receiver))?;
            let later = vm[start].mro.rsplit(|&ancestor| ancestor == class).next().unwrap_or_default();
            let attribute = vm.lookup_in(later, name).ok_or_else(|| vm.no_attribute(this, name))?;
            vm.bind(attribute, (receiver != Value::Class(start)).then_some(receiver), start)
        });
}

fn set_attr(vm: &mut Vm, object: Value, name: Value, value: Value) -> PyResult {
    let name = vm.intern_value(name)?;
    vm.default_set_attr(object, name, value).map(Value::from)
}

fn namespace(vm: &mut Vm, [this]: [Value; 1]) -> PyResult {
    match this {
        Value::Instance(id) if vm[vm[id].class].allowed_fields.is_some() => Err(vm.no_attribute(this, sym::__dict__)),
        Value::Instance(_) | Value::Class(_) | Value::Module(_) | Value::Function(_) => {
            let namespace = vm.intrinsic("namespace");
            vm.call(namespace, &[this])
        }
        _ => Err(vm.no_attribute(this, sym::__dict__)),
    }
}

/// The class whose ancestry a `super` searches.
fn searched_by(vm: &Vm, Super(class, receiver): Super) -> PyResult<ClassId> {
    match receiver {
        Value::Class(own) if vm.is_subclass(own, class) => Ok(own),
        _ if vm.is_instance(receiver, class) => Ok(vm.class_of(receiver)),
        _ => raise!(TYPE_ERROR, "super(type, obj): obj must be an instance or subtype of type"),
    }
}

/// A name that a module lacks goes to its own `__getattr__`. If one of our modules lacks it, it may be a module within.
fn module_fallback(vm: &mut Vm, [this, name_value]: [Value; 2]) -> PyResult {
    let name = vm.intern_value(name_value)?;
    let Value::Module(module) = this else { return Err(vm.wrong_type("a module", this)) };
    if let Some(hook) = vm.global(module, sym::__getattr__) {
        let found = vm.call(hook, &[name_value]);
        if let Some(value) = vm.catch(class::ATTRIBUTE_ERROR, found)? {
            return Ok(value);
        }
    }
    if !vm[module].library || vm.name(name).starts_with("__") && vm.name(name) != "__version__" {
        return Err(vm.no_attribute(this, name));
    }
    let dotted = format!("{}.{}", vm.name(vm[module].name), vm.name(name));
    vm.find_module(&dotted)?.map(Value::Module).ok_or_else(|| Error::unsupported(dotted))
}
