//! The built-in functions.

use crate::python::*;

pub fn define(vm: &mut Vm, builtins: Id<Module>) {
    vm.define_module(builtins).function("len", "obj, /", |vm, [object]| Ok(vm.len(object)?.into()));
}
