//! Defining modules, classes and functions in Rust.
//!
//! A function is a signature in Python's form and a closure that takes one value for each parameter:
//!
//! ```ignore
//! vm.define(class::LIST).method("pop", "self, index=, /", |vm, [this, index]| …);
//! ```
//!
//! `name=` is optional, and unbound when left out; `*rest` is a tuple and `**named` a dict. Values in Rust variables
//! stay alive for the whole call, even if it runs Python code. A closure must not capture values, unless they are
//! pinned. Before work or memory whose size the program controls, call [`Vm::burn`] or [`Vm::reserve`]; around
//! recursion that does not go through the machine, use [`Vm::nested`].

use std::rc::Rc;

use super::compile::Signature;
use super::{Builtin, ClassId, Descriptor, Error, Id, Module, NextFn, PyResult, Sym, Value, Vm, class, raise, sym};

type DefineModule = fn(&mut Vm, Id<Module>) -> PyResult<()>;

/// A module that programs can import.
#[derive(Clone, Copy)]
pub struct ModuleDef {
    pub name: &'static str,
    /// Defines the part written in Rust, first.
    pub native: Option<DefineModule>,
    /// The part written in Python, run in the same namespace.
    pub source: Option<&'static str>,
}

/// Adds attributes to a class or a module.
pub struct Definer<'a> {
    pub vm: &'a mut Vm,
    owner: Value,
}

/// The body of a function of `N` parameters.
pub trait Body<const N: usize>: Fn(&mut Vm, [Value; N]) -> PyResult + 'static {}

impl<const N: usize, F: Fn(&mut Vm, [Value; N]) -> PyResult + 'static> Body<N> for F {}

impl Vm {
    pub fn define(&mut self, class: ClassId) -> Definer<'_> {
        Definer { vm: self, owner: Value::Class(class) }
    }

    pub fn define_module(&mut self, module: Id<Module>) -> Definer<'_> {
        Definer { vm: self, owner: Value::Module(module) }
    }

    /// A function object. If it `binds`, it is a method when it is a class's attribute.
    pub fn new_builtin<const N: usize>(
        &mut self,
        name: &str,
        signature: &str,
        binds: bool,
        body: impl Body<N>,
    ) -> Value {
        let body = move |vm: &mut Vm, at: usize| {
            let args = vm.arguments(at);
            let result = body(vm, args);
            debug_assert!(!matches!(result, Ok(Value::Unbound)), "a built-in function returned no value");
            result
        };
        self.boxed_builtin(name, signature, N, binds, Box::new(body))
    }

    /// Apart from [`Self::new_builtin`], so that it is compiled once and not for each function.
    #[inline(never)]
    fn boxed_builtin(
        &mut self,
        name: &str,
        signature: &str,
        arity: usize,
        binds: bool,
        body: Box<dyn super::BuiltinBody>,
    ) -> Value {
        let signature = Signature::parse(self, signature);
        assert_eq!(signature.parameters.len(), arity, "the signature of {name} does not fit its body");
        let name = self.intern(name);
        self.alloc(Rc::new(Builtin { name, binds, signature, body }))
    }
}

impl Definer<'_> {
    #[inline(never)]
    pub fn value(&mut self, name: &str, value: Value) -> &mut Self {
        let name = self.vm.intern(name);
        match self.owner {
            Value::Class(class) => self.vm.set_class_attribute(class, name, value),
            Value::Module(module) => self.vm.set_global(module, name, value),
            _ => unreachable!("only classes and modules are defined"),
        }
        self
    }

    /// A module's function, or a class's static method, such as `__new__`.
    pub fn function<const N: usize>(&mut self, name: &str, signature: &str, body: impl Body<N>) -> &mut Self {
        let function = self.vm.new_builtin(name, signature, false, body);
        self.value(name, function)
    }

    /// The first parameter is the receiver. It may be of any type, as in `list.pop(5)`, so check it.
    pub fn method<const N: usize>(&mut self, name: &str, signature: &str, body: impl Body<N>) -> &mut Self {
        let function = self.vm.new_builtin(name, signature, true, body);
        self.value(name, function)
    }

    /// A special method, such as `BinOp::Add.forward()`.
    pub fn special<const N: usize>(&mut self, name: Sym, body: impl Body<N>) -> &mut Self {
        let name = self.vm.name(name).to_owned();
        self.method(&name, ["self, /", "self, other, /", "self, key, value, /"][N - 1], body)
    }

    pub fn class_method<const N: usize>(&mut self, name: &str, signature: &str, body: impl Body<N>) -> &mut Self {
        let function = self.vm.new_builtin(name, signature, false, body);
        self.descriptor(name, Descriptor::Class(function))
    }

    pub fn getter(&mut self, name: &str, get: impl Body<1>) -> &mut Self {
        let get = self.vm.new_builtin(name, "self", true, get);
        self.descriptor(name, Descriptor::Property { get, set: Value::None, delete: Value::None })
    }

    pub fn property(&mut self, name: &str, get: impl Body<1>, set: impl Body<2>) -> &mut Self {
        let get = self.vm.new_builtin(name, "self", true, get);
        let set = self.vm.new_builtin(name, "self, value", true, set);
        self.descriptor(name, Descriptor::Property { get, set, delete: Value::None })
    }

    #[inline(never)]
    pub fn descriptor(&mut self, name: &str, descriptor: Descriptor) -> &mut Self {
        let descriptor = self.vm.alloc(descriptor);
        self.value(name, descriptor)
    }

    /// Attributes that the real class has and ours lacks, separated by spaces. Reading one is refused by name, where
    /// an `AttributeError` could be caught.
    pub fn refuse(&mut self, names: &str) -> &mut Self {
        let Value::Class(class) = self.owner else { return self };
        for name in names.split_whitespace() {
            let what = format!("{}.{name}", self.vm[class].name);
            self.getter(name, move |_, _| Err(Error::unsupported(&what)));
        }
        self
    }

    /// Makes the class an iterator.
    pub fn iterator(&mut self, next: NextFn) -> &mut Self {
        if let Value::Class(class) = self.owner {
            self.vm[class].next = Some(next);
        }
        self.special(sym::__iter__, |_, [this]| Ok(this));
        self.special(sym::__next__, move |vm, [this]| next(vm, this)?.map_or_else(|| raise!(STOP_ITERATION, ""), Ok))
    }

    /// Adds a new sealed class, which is never collected, and returns it. Give it methods with [`Vm::define`].
    pub fn class(&mut self, name: &str, bases: &[ClassId]) -> PyResult<ClassId> {
        let class = self.vm.new_class(name, class::TYPE, bases)?;
        self.vm[class].sealed = true;
        self.vm.pin(Value::Class(class));
        if let Value::Module(module) = self.owner {
            let module = self.vm.name_value(self.vm[module].name);
            self.vm.set_class_attribute(class, sym::__module__, module);
        }
        self.value(name, Value::Class(class));
        Ok(class)
    }
}
