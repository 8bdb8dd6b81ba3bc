//! The modules, classes and functions that programs see.

mod arrange;
mod create;
mod dtypes;
mod ndarray;
mod random;
mod reduce;
mod scalars;
mod search;
mod ufunc;

use super::dtype::Dtype;
use super::scalar::{self, Types};
use crate::python::*;

macro_rules! python {
    ($name:literal, $file:literal) => {
        ModuleDef { name: $name, native: None, source: Some(include_str!(concat!("../py/", $file, ".py"))) }
    };
}

/// numpy and the modules within it. The public names of those called `numpy._…` are numpy's own.
pub const MODULES: &[ModuleDef] = &[
    ModuleDef { name: "numpy", native: Some(define), source: None },
    ModuleDef { name: "numpy.exceptions", native: Some(define_exceptions), source: None },
    ModuleDef { name: "_numpy_bits", native: Some(random::define), source: None },
    python!("_numpy_ziggurat", "ziggurat"),
    python!("numpy._grids", "grids"),
    python!("numpy._shapes", "shapes"),
    python!("numpy._select", "select"),
    python!("numpy._measure", "measure"),
    python!("numpy._algebra", "algebra"),
    python!("numpy._inspect", "inspect"),
    python!("numpy._printing", "printing"),
    python!("numpy.linalg", "linalg"),
    python!("numpy.random", "random"),
    python!("numpy.typing", "typing"),
];

/// Adds functions to numpy and methods to its classes.
struct Api<'a> {
    vm: &'a mut Vm,
    module: Id<Module>,
    /// `ndarray` and `generic`: scalars have most of the methods that arrays have.
    classes: [ClassId; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Home {
    Module,
    Classes,
    Both,
}

impl Api<'_> {
    /// Gives a value each of some names, separated by spaces.
    #[inline(never)]
    fn install(&mut self, home: Home, names: &str, value: Value) -> &mut Self {
        for name in names.split(' ') {
            if home != Home::Classes {
                self.vm.define_module(self.module).value(name, value);
            }
            if home != Home::Module {
                self.classes.into_iter().for_each(|class| _ = self.vm.define(class).value(name, value));
            }
        }
        self
    }

    fn add<const N: usize>(
        &mut self,
        home: Home,
        names: &str,
        signature: &str,
        body: impl Fn(&mut Vm, [Value; N]) -> PyResult + 'static,
    ) -> &mut Self {
        let function =
            self.vm.new_builtin(names.split(' ').next().unwrap_or_default(), signature, home != Home::Module, body);
        self.install(home, names, function)
    }

    fn function<const N: usize>(
        &mut self,
        names: &str,
        signature: &str,
        body: impl Fn(&mut Vm, [Value; N]) -> PyResult + 'static,
    ) -> &mut Self {
        self.add(Home::Module, names, signature, body)
    }

    fn method<const N: usize>(
        &mut self,
        names: &str,
        signature: &str,
        body: impl Fn(&mut Vm, [Value; N]) -> PyResult + 'static,
    ) -> &mut Self {
        self.add(Home::Classes, names, signature, body)
    }

    /// A function that is a method too, as `sum` is.
    fn both<const N: usize>(
        &mut self,
        names: &str,
        signature: &str,
        body: impl Fn(&mut Vm, [Value; N]) -> PyResult + 'static,
    ) -> &mut Self {
        self.add(Home::Both, names, signature, body)
    }

    fn getter(&mut self, name: &str, get: impl Fn(&mut Vm, [Value; 1]) -> PyResult + 'static) -> &mut Self {
        let get = self.vm.new_builtin(name, "self", true, get);
        let property = self.vm.alloc(Descriptor::Property { get, set: Value::None, delete: Value::None });
        self.install(Home::Classes, name, property)
    }

    /// A function that is defined already.
    fn known(&mut self, name: &str) -> Value {
        let name = self.vm.intern(name);
        self.vm.global(self.module, name).expect("it is defined first")
    }
}

fn define(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    let (generic, scalars) = scalars::make_classes(vm, module)?;
    let mut definer = vm.define_module(module);
    let (ndarray, dtype, flatiter) =
        (definer.class("ndarray", &[])?, definer.class("dtype", &[])?, definer.class("flatiter", &[])?);
    let (rows, axis_error) =
        (definer.class("_iterator", &[])?, definer.class("_AxisError", &[class::VALUE_ERROR, class::INDEX_ERROR])?);
    vm[axis_error].name = "AxisError".into();
    // The real one also takes an axis and a number of dimensions, and words its own message.
    vm.define(axis_error).method("__init__", "self, message, /, ...", |_, [_, _]| Ok(Value::None));
    let dtypes = Dtype::ALL.map(|(data, ..)| {
        let object = vm.new_native(dtype, data);
        vm.pin(object)
    });
    let small = scalar::make_small(vm, &scalars);
    vm.set_state(Types { ndarray, dtype, flatiter, rows, axis_error, scalars, dtypes, small });

    let mut api = Api { vm, module, classes: [ndarray, generic] };
    ufunc::define(&mut api)?;
    for define in [
        create::define,
        arrange::define,
        reduce::define,
        search::define,
        dtypes::define,
        ndarray::define,
        scalars::define,
    ] {
        define(&mut api);
    }
    let constants = [
        ("True_", scalar::boolean(api.vm, true)),
        ("False_", scalar::boolean(api.vm, false)),
        ("newaxis", Value::None),
        ("pi", std::f64::consts::PI.into()),
        ("e", std::f64::consts::E.into()),
        ("inf", f64::INFINITY.into()),
        ("nan", f64::NAN.into()),
        ("__version__", api.vm.new_str("2.6.0")),
    ];
    for (name, value) in constants {
        api.install(Home::Module, name, value);
    }
    api.function("__getattr__", "name, /", move |vm, [name]| load(vm, module, &vm.text(name)?));
    Ok(())
}

fn define_exceptions(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    let class = Value::Class(scalar::types(vm).axis_error);
    vm.define_module(module).value("AxisError", class);
    Ok(())
}

/// Each name that numpy takes from a module written in Python, with that module's name.
fn lazy_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    MODULES.iter().filter(|module| module.name.starts_with("numpy._")).flat_map(|module| {
        let defined = |line: &'static str| match line.strip_prefix("def ").or_else(|| line.strip_prefix("class ")) {
            Some(rest) => rest.split(['(', ':']).next(),
            None if line.starts_with(|first: char| first.is_ascii_lowercase()) => Some(line.split_once(" = ")?.0),
            None => None,
        };
        module
            .source
            .unwrap_or_default()
            .lines()
            .filter_map(defined)
            .filter(|name| !name.starts_with('_'))
            .map(|name| (name, module.name))
    })
}

/// A name that numpy does not hold yet.
fn load(vm: &mut Vm, module: Id<Module>, name: &str) -> PyResult {
    vm.burn(20_000)?;
    let found = if name == "__all__" {
        let held: Vec<String> = vm.globals(module).into_iter().map(|(name, _)| vm.name(name).to_owned()).collect();
        let names = held.iter().map(String::as_str).chain(lazy_names().map(|(name, _)| name).collect::<Vec<_>>());
        let is_exported = |name: &&str| !name.starts_with('_');
        let names = names.filter(is_exported).map(|name| vm.new_str(name)).collect();
        vm.new_list(names)
    } else if let Some((_, home)) = lazy_names().find(|&(known, _)| known == name) {
        vm.import_from(home, name)?
    } else {
        return raise!(ATTRIBUTE_ERROR, "module 'numpy' has no attribute '{name}'");
    };
    vm.define_module(module).value(name, found);
    Ok(found)
}

/// Calls a function of one of the modules written in Python.
fn call_python(vm: &mut Vm, module: &str, name: &str, args: &[Value]) -> PyResult {
    let function = vm.import_from(module, name)?;
    vm.call(function, args)
}
