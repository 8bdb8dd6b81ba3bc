//! The shapes of objects. Their behaviour is in `types`.

use std::any::Any;
use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;

use foldhash::fast::FixedState;
use indexmap::{IndexMap, IndexSet};
use num_bigint::BigInt;
use smallvec::SmallVec;

use super::{Id, Ndarray, Object};
use crate::python::compile::{Address, Code, Signature};
use crate::python::symbol::SPECIALS;
use crate::python::{PyResult, Sym, Value, Vm};

pub type ClassId = Id<Class>;
pub type List = Vec<Value>;
/// Values of which there are seldom more than three.
pub type Few = SmallVec<Value, 3>;
/// Values by name, in the order that they were added.
pub type Names<T> = IndexMap<Sym, T, FixedState>;

/// The bytes that one value takes in a container.
pub const VALUE_BYTES: usize = 16;

/// Adds those of `values` that are handles; containers of numbers are common, and large.
pub fn trace_all(values: &[Value], found: &mut Vec<Value>) {
    found.extend(values.iter().filter(|value| value.may_refer()));
}

#[derive(Clone)]
pub struct Str {
    text: Rc<str>,
    ascii: bool,
    /// 0 until it is first needed.
    hash: Cell<i64>,
    /// The name with this text, once that is known.
    pub(in crate::python) name: Option<Sym>,
}

impl Str {
    pub fn new(text: Rc<str>) -> Self {
        Self { ascii: text.is_ascii(), text, hash: Cell::new(0), name: None }
    }

    /// The text, in a form that does not borrow the machine.
    pub fn shared(&self) -> Rc<str> {
        self.text.clone()
    }

    /// Whether characters and bytes have the same indexes.
    pub fn is_ascii(&self) -> bool {
        self.ascii
    }

    #[inline(always)]
    pub fn equals(&self, other: &Self) -> bool {
        match (self.name, other.name) {
            (Some(a), Some(b)) => a == b,
            _ => *self.text == *other.text,
        }
    }

    #[inline]
    pub fn hash(&self) -> i64 {
        if self.hash.get() == 0 {
            self.hash.set(hash_bytes(self.text.as_bytes()));
        }
        self.hash.get()
    }
}

/// FNV-1a. CPython's hash of text changes from run to run; ours need only be the same everywhere.
pub fn hash_bytes(bytes: &[u8]) -> i64 {
    let hash = bytes
        .iter()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    if bytes.is_empty() { 0 } else { ((hash ^ hash >> 32) >> 1) as i64 }
}

impl Deref for Str {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.text
    }
}

#[derive(Clone, Copy)]
pub struct Range {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
}

impl Range {
    /// How many numbers it holds, up to `i64::MAX`.
    #[inline]
    pub fn count(self) -> i64 {
        let (low, high) = if self.step > 0 { (self.start, self.stop) } else { (self.stop, self.start) };
        let count = match self.step.unsigned_abs() {
            _ if low >= high => 0,
            1 => high.abs_diff(low),
            step => (high.abs_diff(low) - 1) / step + 1,
        };
        i64::try_from(count).unwrap_or(i64::MAX)
    }
}

#[derive(Clone, Copy)]
pub struct Slice {
    pub start: Value,
    pub stop: Value,
    pub step: Value,
}

#[derive(Clone)]
pub struct Function {
    pub(in crate::python) code: Rc<Code>,
    /// By parameter, unbound where there is none; empty where no parameter has one.
    pub(in crate::python) defaults: Vec<Value>,
    pub(in crate::python) cells: Few,
    /// Attributes set on the function.
    pub(in crate::python) attributes: Vec<(Sym, Value)>,
}

/// Not `Fn`, whose table of methods would hold a second entry point for each of several hundred functions.
pub(in crate::python) trait BuiltinBody {
    /// Reads its arguments from the machine's stack, at the position given.
    fn run(&self, vm: &mut Vm, at: usize) -> PyResult;
}

impl<F: Fn(&mut Vm, usize) -> PyResult> BuiltinBody for F {
    fn run(&self, vm: &mut Vm, at: usize) -> PyResult {
        self(vm, at)
    }
}

/// A function written in Rust.
pub struct Builtin {
    pub name: Sym,
    /// Whether reading it from an instance binds the instance, as a method.
    pub(in crate::python) binds: bool,
    pub(in crate::python) signature: Signature,
    pub(in crate::python) body: Box<dyn BuiltinBody>,
}

/// A function with its first argument.
#[derive(Clone, Copy)]
pub struct Method {
    pub function: Value,
    pub receiver: Value,
}

#[derive(Clone, Copy)]
pub enum Descriptor {
    /// Each function may be `None`.
    Property {
        get: Value,
        set: Value,
        delete: Value,
    },
    Static(Value),
    Class(Value),
    /// A read-only property that gives the instance's field of this name.
    Alias(Sym),
}

/// Short ways to read and store items of an array, tried before its special methods. They get the key's two parts,
/// or the key and `Unbound`; run no Python code; and give `Unbound` or `false` for whatever they leave to the methods.
#[derive(Clone, Copy)]
pub struct Subscripts {
    pub get: fn(&mut Vm, Id<Ndarray>, Value, Value) -> Value,
    pub set: fn(&mut Vm, Id<Ndarray>, Value, Value, Value) -> bool,
}

/// Gives an iterator's next item, or `None` at its end.
pub type NextFn = fn(&mut Vm, Value) -> PyResult<Option<Value>>;

#[derive(Clone)]
pub struct Class {
    pub name: Rc<str>,
    pub meta: ClassId,
    pub bases: Vec<ClassId>,
    /// The order in which attributes are sought, beginning with the class itself.
    pub mro: Vec<ClassId>,
    pub dict: Names<Value>,
    /// The names of instances' fields. A name keeps its place, so a field is found by number.
    pub fields: IndexSet<Sym, FixedState>,
    /// How many of the first fields Rust code reads by number. Subclasses keep them in place.
    pub(in crate::python) fixed_fields: usize,
    /// Changes with `fields` and with any attribute of the class or its bases, and is never used twice.
    pub version: u64,
    /// What each special method resolves to, by symbol.
    pub(in crate::python) special: Rc<[Value; SPECIALS]>,
    pub(in crate::python) subclasses: Vec<ClassId>,
    /// Whether instances stand for a built-in value that they hold, as those of a subclass of `list` do.
    pub wraps: bool,
    /// Whether an instance whose payload is an `int` or a `bool` tests, hashes and orders just as that does, and in the
    /// case of an `int` serves as an index, so that its special methods need not be called. Subclasses do not inherit it.
    pub integral: bool,
    /// Whether Python code is kept from changing the class and from giving its instances fields.
    pub sealed: bool,
    /// The only fields that instances may have, where `__slots__` says so.
    pub(in crate::python) allowed_fields: Option<Vec<Sym>>,
    pub(in crate::python) next: Option<NextFn>,
}

#[derive(Clone)]
pub struct Instance {
    pub class: ClassId,
    /// In the order of the class's `fields`. Those that are unbound or past the end are not set.
    pub fields: Vec<Value>,
    /// The numbers of the fields in the order that they were set, once that is not the class's order.
    pub(in crate::python) order: Option<Rc<Vec<u32>>>,
    /// The built-in value inside, if any. Native classes may keep a value of their own here.
    pub payload: Value,
    /// Whether the class is [integral](Class::integral).
    pub integral: bool,
}

#[derive(Clone)]
pub struct Module {
    pub name: Sym,
    /// Each name's place among the machine's globals.
    pub(in crate::python) slots: Names<u32>,
    /// Changes with `slots`, and is never used twice.
    pub(in crate::python) version: u64,
    /// Whether it is one of ours, so that a name it lacks is our gap and not the program's mistake.
    pub library: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::python) enum Progress {
    Fresh,
    Paused,
    Running,
    Finished,
}

#[derive(Clone)]
pub struct Generator {
    pub(in crate::python) code: Rc<Code>,
    pub(in crate::python) registers: Vec<Value>,
    pub(in crate::python) pc: Address,
    pub(in crate::python) progress: Progress,
}

/// Rust data that a Python object can hold: anything that is `Clone` and an [`Object`].
pub trait Native: Object + Any {
    fn duplicate(&self) -> Box<dyn Native>;
}

impl<T: Object + Any + Clone> Native for T {
    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Native> {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}

#[derive(Clone)]
pub struct NativeBox {
    pub class: ClassId,
    pub data: Box<dyn Native>,
}

/// The data of a `bytes` or a `bytearray`.
#[derive(Clone)]
pub struct Bytes(pub Vec<u8>);

impl Object for Bytes {
    fn size(&self) -> usize {
        self.0.len()
    }
}

impl Object for BigInt {
    fn size(&self) -> usize {
        (self.bits() / 8) as usize
    }
}

impl Object for Str {
    fn size(&self) -> usize {
        self.len()
    }
}

impl Object for Range {}

impl Object for Rc<Builtin> {}

impl Object for Module {}

impl Object for Value {
    fn trace(&self, found: &mut Vec<Value>) {
        found.push(*self);
    }
}

impl Object for List {
    fn trace(&self, found: &mut Vec<Value>) {
        trace_all(self, found);
    }

    fn size(&self) -> usize {
        self.len() * VALUE_BYTES
    }
}

impl Object for Slice {
    fn trace(&self, found: &mut Vec<Value>) {
        found.extend([self.start, self.stop, self.step]);
    }
}

impl Object for Function {
    fn trace(&self, found: &mut Vec<Value>) {
        found.extend(self.defaults.iter().chain(&self.cells));
        found.extend(self.attributes.iter().map(|&(_, value)| value));
    }

    fn size(&self) -> usize {
        (4 + self.defaults.len() + self.cells.len() + self.attributes.len()) * VALUE_BYTES
    }
}

impl Object for Method {
    fn trace(&self, found: &mut Vec<Value>) {
        found.extend([self.function, self.receiver]);
    }
}

impl Object for Descriptor {
    fn trace(&self, found: &mut Vec<Value>) {
        match *self {
            Self::Property { get, set, delete } => found.extend([get, set, delete]),
            Self::Static(function) | Self::Class(function) => found.push(function),
            Self::Alias(_) => {}
        }
    }
}

impl Object for Class {
    fn trace(&self, found: &mut Vec<Value>) {
        found.extend(self.mro.iter().chain([&self.meta]).map(|&class| Value::Class(class)));
        found.extend(self.dict.values());
    }

    fn size(&self) -> usize {
        (SPECIALS + self.mro.len() + 2 * self.dict.len() + self.fields.len()) * VALUE_BYTES
    }
}

impl Object for Instance {
    fn trace(&self, found: &mut Vec<Value>) {
        found.extend([Value::Class(self.class), self.payload]);
        trace_all(&self.fields, found);
    }

    fn size(&self) -> usize {
        self.fields.len() * VALUE_BYTES
    }
}

impl Object for Generator {
    fn trace(&self, found: &mut Vec<Value>) {
        trace_all(&self.registers, found);
    }

    fn size(&self) -> usize {
        self.registers.len() * VALUE_BYTES
    }
}

impl Object for NativeBox {
    fn trace(&self, found: &mut Vec<Value>) {
        found.push(Value::Class(self.class));
        self.data.trace(found);
    }

    fn size(&self) -> usize {
        32 + self.data.size()
    }
}
