//! Stand-ins for modules that we lack, so that importing one does not stop a program that never uses it.
//!
//! A stand-in can be named, subscripted, joined with `|` and derived from. Any real use is refused.

use std::rc::Rc;

use crate::python::*;

/// The dotted name of what is missing.
#[derive(Clone)]
pub struct StandIn(pub Rc<str>);

impl Object for StandIn {
    fn size(&self) -> usize {
        self.0.len()
    }
}

/// What class machinery asks of any value that it meets, which a stand-in can safely lack.
const PROBES: [&str; 3] = ["__isabstractmethod__", "__set_name__", "__origin__"];

fn refusal(vm: &Vm, this: Value) -> Error {
    vm.native::<StandIn>(this).map_or_else(|error| error, |name| Error::unsupported(&name.0))
}

/// Refuses to say whether a stand-in has an attribute, since it would claim to have all.
pub(super) fn refuse_probe(vm: &Vm, object: Value, name: Sym) -> PyResult<()> {
    match vm.as_native::<StandIn>(object) {
        Some(_) if !PROBES.contains(&vm.name(name)) => Err(refusal(vm, object)),
        _ => Ok(()),
    }
}

/// A base class in place of a stand-in: it takes any subclass, and refuses every instance.
fn base_class(vm: &mut Vm, [this, _]: [Value; 2]) -> PyResult {
    let name = vm.native::<StandIn>(this)?.0.clone();
    vm.burn(2000 + name.len())?;
    let class = vm.new_class(&name, class::TYPE, &[])?;
    vm.define(class)
        .function("__new__", "*args, **kwargs", move |_, [_, _]| Err(Error::unsupported(&name)))
        .class_method("__init_subclass__", "*args, **kwargs", |_, [_, _]| Ok(Value::None))
        .class_method("__class_getitem__", "cls, item", |_, [class, _]| Ok(class));
    Ok(vm.new_tuple(&[Value::Class(class)]))
}

pub(super) fn define(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    const REFUSED: &str = "__bool__ __len__ __hash__ __contains__ __setitem__ __delitem__ __iter__ __next__ __index__ \
        __int__ __float__ __repr__ __str__ __format__ __call__ __setattr__ __delattr__ __enter__ __exit__ __round__ \
        __reversed__ __instancecheck__ __subclasscheck__";
    let class = vm.define_module(module).class("StandIn", &[])?;
    let mut names: Vec<Sym> = REFUSED.split(' ').map(|name| vm.intern(name)).collect();
    names.extend(BinOp::ALL.iter().flat_map(|op| [op.forward(), op.reflected()]));
    names.extend(CmpOp::ALL.map(CmpOp::method).into_iter().chain(UnaryOp::ALL.map(UnaryOp::method)));
    let refuse = vm.new_builtin("refuse", "self, /, *args, **kwargs", true, |vm, [this, _, _]| Err(refusal(vm, this)));
    names.into_iter().for_each(|name| vm.set_class_attribute(class, name, refuse));
    let mut stand_in = vm.define(class);
    for name in [sym::__getitem__, sym::__or__, sym::__ror__] {
        stand_in.special(name, |_, [this, _]| Ok(this));
    }
    stand_in.special(sym::__mro_entries__, base_class).special(sym::__getattr__, move |vm, [this, name]| {
        let (owner, name) = (vm.native::<StandIn>(this)?.0.clone(), vm.text(name)?);
        if PROBES.contains(&&*name) {
            return raise!(ATTRIBUTE_ERROR, "'{owner}' has no attribute '{name}'");
        }
        vm.reserve(owner.len() + name.len(), 1)?;
        Ok(vm.new_native(class, StandIn(format!("{owner}.{name}").into())))
    });
    vm.define_module(module)
        .function("module", "name", move |vm, [name]| Ok(vm.new_native(class, StandIn(vm.text(name)?))));
    Ok(())
}
