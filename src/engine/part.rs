//! Engine objects as Rust code reaches them.
//!
//! A sprite, level or camera is an ordinary instance whose fields have fixed numbers. Games subclass them and patch
//! them, so the short way, by number, is taken only while a class has left the engine's attributes as they were.
//! Otherwise every attribute is looked up by name, as the official engine would.

use std::cell::Cell;
use std::rc::Rc;

use crate::python::*;

#[derive(Clone, Copy)]
pub enum Kind {
    Sprite,
    Level,
    Camera,
}

/// A field of an engine class, by number.
#[derive(Clone, Copy)]
pub struct Field(pub usize);

/// Declares a class's fields as constants, and `FIELDS`, their names in order.
macro_rules! fields {
    ($($constant:ident $name:literal),* $(,)?) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Order { $($constant),* }
        $(pub const $constant: $crate::engine::part::Field = $crate::engine::part::Field(Order::$constant as usize);)*
        const FIELDS: &[&str] = &[$($name),*];
    };
}
pub(super) use fields;

/// An engine class as it was defined.
#[derive(Clone)]
struct Stock {
    class: ClassId,
    /// What each name that matters resolved to.
    attributes: Rc<[(Sym, Option<Value>)]>,
    /// Recent versions of classes, and whether they were as stock.
    verdicts: [Cell<(u64, bool)>; 8],
}

/// What the engine keeps in each machine. All of it is pinned.
#[derive(Clone)]
pub struct Engine {
    stock: [Option<Stock>; 3],
    /// `NOT_BLOCKED`, `BOUNDING_BOX` and `PIXEL_PERFECT`.
    pub blocking: [Value; 3],
    /// `TANGIBLE`, `INTANGIBLE`, `INVISIBLE` and `REMOVED`.
    pub interaction: [Value; 4],
}

impl Object for Engine {}

impl Engine {
    #[inline]
    pub fn of(vm: &Vm) -> &Self {
        vm.state().expect("the engine is set up before any of its functions exists")
    }

    pub fn class(vm: &Vm, kind: Kind) -> Value {
        Self::of(vm).stock[kind as usize].as_ref().map_or(Value::None, |stock| Value::Class(stock.class))
    }

    fn set_up(vm: &mut Vm) -> PyResult<()> {
        vm.import("numpy")?;
        let mut engine =
            Self { stock: Default::default(), blocking: Default::default(), interaction: Default::default() };
        let modes = [
            ("BlockingMode", &["NOT_BLOCKED", "BOUNDING_BOX", "PIXEL_PERFECT"][..], &mut engine.blocking[..]),
            ("InteractionMode", &["TANGIBLE", "INTANGIBLE", "INVISIBLE", "REMOVED"], &mut engine.interaction),
        ];
        for (class, names, members) in modes {
            let class = vm.import_from("arcengine.enums", class)?;
            for (name, member) in names.iter().zip(members) {
                *member = vm.attr(class, name).map(|member| vm.pin(member))?;
            }
        }
        vm.set_state(engine);
        Ok(())
    }

    /// Adds an engine class to a module. `define` gives it its attributes.
    pub fn define(
        vm: &mut Vm,
        module: Id<Module>,
        (kind, name): (Kind, &str),
        fields: &[&str],
        define: fn(&mut Definer),
    ) -> PyResult<()> {
        if vm.state::<Self>().is_none() {
            Self::set_up(vm)?;
        }
        let class = vm.define_module(module).class(name, &[])?;
        vm[class].sealed = false;
        vm.fix_fields(class, fields);
        define(&mut vm.define(class));
        let own = vm[class].dict.keys().filter(|&&name| !vm.name(name).starts_with("__"));
        let names = own.chain(&vm[class].fields).chain(&[sym::__getattribute__, sym::__setattr__]);
        let attributes: Rc<[_]> = names.map(|&name| (name, vm.lookup(class, name))).collect();
        for &(_, attribute) in attributes.iter() {
            vm.pin(attribute.into());
        }
        if let Some(engine) = vm.state_mut::<Self>() {
            engine.stock[kind as usize] = Some(Stock { class, attributes, verdicts: Default::default() });
        }
        Ok(())
    }
}

impl Stock {
    #[inline]
    fn describes(&self, vm: &Vm, class: ClassId) -> bool {
        let version = vm[class].version;
        let verdict = &self.verdicts[version as usize % self.verdicts.len()];
        if verdict.get().0 != version {
            verdict.set((version, self.matches(vm, class)));
        }
        verdict.get().1
    }

    #[cold]
    fn matches(&self, vm: &Vm, class: ClassId) -> bool {
        let is_as_defined = |&(name, original): &(Sym, Option<Value>)| {
            vm.lookup(class, name) == original && (original.is_none() || !vm[class].fields.contains(&name))
        };
        vm.is_subclass(class, self.class) && self.attributes.iter().all(is_as_defined)
    }
}

/// An object that is being used as a sprite, a level or a camera.
#[derive(Clone, Copy)]
pub struct Part {
    pub value: Value,
    kind: Kind,
    /// The object, if its class is as stock.
    stock: Option<Id<Instance>>,
}

impl Part {
    #[inline(always)]
    pub fn new(vm: &Vm, kind: Kind, value: Value) -> Self {
        let stock = match (value, &Engine::of(vm).stock[kind as usize]) {
            (Value::Instance(id), Some(stock)) if stock.describes(vm, vm[id].class) => Some(id),
            _ => None,
        };
        Self { value, kind, stock }
    }

    #[inline]
    pub fn is_stock(self) -> bool {
        self.stock.is_some()
    }

    fn name_of(self, vm: &Vm, field: Field) -> PyResult<Sym> {
        Ok(vm[vm.class(Engine::class(vm, self.kind))?].fields[field.0])
    }

    #[inline(always)]
    pub fn get(self, vm: &mut Vm, field: Field) -> PyResult {
        match self.stock.and_then(|id| vm[id].fields.get(field.0)?.given()) {
            Some(value) => Ok(value),
            None => self.get_by_name(vm, field),
        }
    }

    /// Several fields, with one look at the object.
    #[inline(always)]
    pub fn get_all<const N: usize>(self, vm: &mut Vm, wanted: [Field; N]) -> PyResult<[Value; N]> {
        let fields = self.stock.map_or(&[][..], |id| &vm[id].fields);
        let mut values = [Value::Unbound; N];
        for (value, field) in values.iter_mut().zip(&wanted) {
            *value = fields.get(field.0).copied().unwrap_or_default();
        }
        if values.iter().any(|value| value.is_unbound()) {
            for (value, field) in values.iter_mut().zip(wanted) {
                *value = self.get_by_name(vm, field)?;
            }
        }
        Ok(values)
    }

    #[cold]
    #[inline(never)]
    fn get_by_name(self, vm: &mut Vm, field: Field) -> PyResult {
        vm.get_attr(self.value, self.name_of(vm, field)?)
    }

    #[inline]
    pub fn set(self, vm: &mut Vm, field: Field, value: impl Into<Value>) -> PyResult<()> {
        match self.stock.and_then(|id| vm[id].fields.get_mut(field.0)) {
            Some(slot) => *slot = value.into(),
            None => vm.set_attr(self.value, self.name_of(vm, field)?, value.into())?,
        }
        Ok(())
    }

    #[inline(always)]
    pub fn set_all(self, vm: &mut Vm, values: &[(Field, Value)]) -> PyResult<()> {
        let Some(id) = self.stock else {
            return values.iter().try_for_each(|&(field, value)| self.set(vm, field, value));
        };
        let fields = &mut vm[id].fields;
        values.iter().for_each(|&(field, value)| fields[field.0] = value);
        Ok(())
    }

    /// A field that holds a coordinate or a size.
    #[inline(always)]
    pub fn number(self, vm: &mut Vm, field: Field) -> PyResult<i64> {
        self.get(vm, field).and_then(|value| number(vm, value))
    }

    /// The property that gives a private field, such as `x` for `_x`.
    #[inline(always)]
    pub fn public(self, vm: &mut Vm, field: Field) -> PyResult {
        if self.is_stock() { self.get(vm, field) } else { self.public_by_name(vm, field) }
    }

    #[cold]
    fn public_by_name(self, vm: &mut Vm, field: Field) -> PyResult {
        let private = vm.name(self.name_of(vm, field)?).to_owned();
        vm.attr(self.value, private.trim_start_matches('_'))
    }

    /// The [public](Self::public) value of a field that holds a coordinate.
    #[inline(always)]
    pub fn coordinate(self, vm: &mut Vm, field: Field) -> PyResult<i64> {
        let value = self.public(vm, field)?;
        number(vm, value)
    }

    /// Calls a method, which is `stock` unless the game has replaced it.
    #[inline]
    pub fn call<const N: usize>(
        self,
        vm: &mut Vm,
        name: &str,
        args: [Value; N],
        stock: fn(&mut Vm, Self, [Value; N]) -> PyResult,
    ) -> PyResult {
        if self.is_stock() { stock(vm, self, args) } else { call_method(vm, self.value, name, &args) }
    }
}

pub fn call_method(vm: &mut Vm, receiver: Value, name: &str, args: &[Value]) -> PyResult {
    let name = vm.intern(name);
    vm.call_method(receiver, name, args)
}

/// A whole number small enough that sums and products of a few cannot overflow.
#[inline(always)]
pub fn number(vm: &mut Vm, value: Value) -> PyResult<i64> {
    const RANGE: std::ops::Range<i64> = -(1 << 30)..1 << 30;
    #[inline(never)]
    fn convert(vm: &mut Vm, value: Value) -> PyResult<i64> {
        vm.index(value).ok().filter(|int| RANGE.contains(int)).ok_or_else(|| {
            Error::unsupported(format_args!("{} as a position, size or layer", vm.repr(value).unwrap_or_default()))
        })
    }
    match value {
        Value::Int(int) if RANGE.contains(&int) => Ok(int),
        _ => convert(vm, value),
    }
}

/// Python's `int(value)`.
#[inline]
pub fn int(vm: &mut Vm, value: Value) -> PyResult {
    if let int @ Value::Int(_) = vm.bare(value) { Ok(int) } else { vm.call(Value::Class(class::INT), &[value]) }
}

/// Defines a class's read-only properties for private fields, such as `x` for `_x`.
pub fn expose(class: &mut Definer, names: &str) {
    for name in names.split(' ') {
        let field = class.vm.intern(&format!("_{name}"));
        class.descriptor(name, Descriptor::Alias(field));
    }
}

/// `part.field += int(delta)` for two fields.
pub fn shift(vm: &mut Vm, part: Part, moves: [(Field, Value); 2]) -> PyResult {
    for (field, delta) in moves {
        let (old, delta) = (part.get(vm, field)?, int(vm, delta)?);
        vm.binary(BinOp::Add, old, delta).and_then(|new| part.set(vm, field, new))?;
    }
    Ok(Value::None)
}
