//! What the built-in types can do.

pub mod bytes;
pub mod class;
mod dict;
pub(super) mod exception;
mod exception_group;
pub mod float;
pub mod format;
mod function;
pub(super) mod generator;
pub mod int;
mod list;
pub(super) mod metaclass;
pub mod number;
mod object;
mod range;
pub(super) mod sequence;
pub(super) mod set;
pub mod str;
mod str_case;
mod str_search;
mod template;

use super::{Id, Module, Value, Vm};

pub(super) fn define(vm: &mut Vm, builtins: Id<Module>) {
    for (index, &(name, bases, hidden)) in class::ALL.iter().enumerate() {
        let bases = if bases.is_empty() && index > 0 { &[class::OBJECT] } else { bases };
        let class = vm.class_from(name, class::TYPE, bases).expect("the built-in classes have an order");
        vm[class].sealed = true;
        vm.pin(Value::Class(class));
        if !hidden {
            vm.define_module(builtins).value(name, Value::Class(class));
        }
    }
    vm.define_module(builtins)
        .value("IOError", Value::Class(class::OS_ERROR))
        .value("EnvironmentError", Value::Class(class::OS_ERROR))
        .value("NotImplemented", Value::NotImplemented)
        .value("Ellipsis", Value::Ellipsis)
        .value("__debug__", Value::True);
    object::define(vm);
    metaclass::define(vm);
    function::define(vm);
    generator::define(vm);
    exception::define(vm);
    exception_group::define(vm);
    number::define(vm);
    int::define(vm);
    float::define(vm);
    str::define(vm);
    bytes::define(vm);
    sequence::define(vm);
    list::define(vm);
    dict::define(vm);
    set::define(vm);
    range::define(vm);
}
