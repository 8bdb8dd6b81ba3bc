//! The machine: its state, and running code in it.

mod attribute;
mod call;
mod classes;
mod convert;
mod generator;
mod import;
mod intrinsics;
mod limits;
mod matching;
mod run;
mod shortcut;
mod steps;

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::compile::{Address, Code};
use super::{Heap, Id, Module, ModuleDef, Names, Native, Str, Subscripts, TraceLine, Value, modules, symbol, types};
pub(super) use attribute::Resolved;
pub(super) use generator::Resumed;
pub use limits::Limits;
pub(super) use shortcut::Shortcut;

/// The most that is kept of what a program prints between two calls of [`Vm::take_output`], in bytes.
const MAX_OUTPUT: usize = 1 << 20;

/// One call of a Python function.
#[derive(Clone)]
struct Frame {
    code: Rc<Code>,
    /// The caller's `pc`.
    pc: Address,
    /// Where its registers begin on the stack.
    base: u32,
    /// The caller's `top`.
    top: u32,
    /// Where on the stack the caller wants the result.
    result_at: u32,
    /// The object that this call of `__init__` is setting up, or unbound.
    constructing: Value,
}

/// One Python program with all its state. A clone carries on independently.
///
/// Values that the host keeps between calls must be [pinned](Self::pin), or reachable from one that is, whenever it
/// calls [`Self::collect`].
#[derive(Clone)]
pub struct Vm {
    pub heap: Heap,
    stack: Vec<Value>,
    /// The end of the registers in use.
    top: usize,
    frames: Vec<Frame>,
    /// The newest frame's next instruction. It is up to date whenever anything but the loop in `run` can look.
    pc: Address,
    /// Changes with the version of any class or module. Its low bits are clear; see [`Vm::site_key`].
    epoch: u64,
    /// Every module's variables. Code finds them by number.
    globals: Vec<Value>,
    /// Whether any of them has been set since the last collection.
    globals_changed: bool,
    /// Whether a built-in that has a [`Shortcut`] has been replaced.
    builtins_patched: bool,
    /// For each global, its name and the built-in that stands in while it is unbound.
    global_fallbacks: Vec<(super::Sym, Value)>,
    pub(super) symbols: Rc<IndexMap<Rc<str>, Id<Str>, FixedState>>,
    modules: Names<Id<Module>>,
    module_defs: Rc<Vec<ModuleDef>>,
    files: Rc<BTreeMap<String, Vec<u8>>>,
    pinned: Vec<Value>,
    states: Vec<(TypeId, Box<dyn Native>)>,
    budget: limits::Budget,
    recent: attribute::Recent,
    /// The exception last caught and where it had been, in case it is raised again.
    caught: (Value, Vec<TraceLine>),
    /// Whether the error in flight has the current frame in its traceback already.
    raised_again: bool,
    /// Containers whose `repr` is under way.
    pub(super) in_repr: Vec<Value>,
    output: String,
    /// Set by the module that makes arrays.
    pub subscripts: Subscripts,
    /// Seeds every random generator that the program does not seed itself.
    pub seed: u64,
}

impl Vm {
    /// A machine whose programs can read and import `files`, by relative path, and nothing else.
    pub fn new(files: BTreeMap<String, Vec<u8>>, seed: u64) -> Self {
        let mut vm = Self {
            heap: Heap::default(),
            stack: vec![Value::Unbound; 256],
            top: 0,
            frames: Vec::new(),
            pc: Address(0),
            epoch: 0,
            globals_changed: false,
            builtins_patched: false,
            globals: Vec::new(),
            global_fallbacks: Vec::new(),
            symbols: Rc::default(),
            modules: Names::default(),
            module_defs: Rc::new(modules::STANDARD.to_vec()),
            files: Rc::new(files),
            pinned: Vec::new(),
            states: Vec::new(),
            budget: limits::Budget::default(),
            recent: Default::default(),
            caught: Default::default(),
            raised_again: false,
            in_repr: Vec::new(),
            output: String::new(),
            subscripts: Subscripts { get: |_, _, _, _| Value::Unbound, set: |_, _, _, _, _| false },
            seed,
        };
        vm.make_constants();
        for name in symbol::KNOWN {
            vm.intern(name);
        }
        let builtins = vm.new_module("builtins", true);
        let intrinsics = vm.new_module("_intrinsics", true);
        types::define(&mut vm, builtins);
        intrinsics::define(&mut vm, intrinsics);
        modules::builtins::define(&mut vm, builtins);
        vm
    }

    /// Keeps a value alive for the life of the machine.
    pub fn pin(&mut self, value: Value) -> Value {
        self.pinned.push(value);
        value
    }

    /// One of the program's own files.
    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(Vec::as_slice)
    }

    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Stores a native module's own data, one of each type. It is traced and cloned with the machine.
    pub fn set_state<T: Native>(&mut self, state: T) {
        self.states.retain(|(id, _)| *id != TypeId::of::<T>());
        self.states.push((TypeId::of::<T>(), Box::new(state)));
    }

    #[inline]
    pub fn state<T: Native>(&self) -> Option<&T> {
        let (_, state) = self.states.iter().find(|(id, _)| *id == TypeId::of::<T>())?;
        // SAFETY: each state is stored beside its own type. Asking it again would be a call, on every use of an array.
        Some(unsafe { &*std::ptr::from_ref(&**state).cast() })
    }

    pub fn state_mut<T: Native>(&mut self) -> Option<&mut T> {
        let (_, state) = self.states.iter_mut().find(|(id, _)| *id == TypeId::of::<T>())?;
        (&mut **state as &mut dyn Any).downcast_mut()
    }

    /// Adds to the program's output. Once there is too much, the older half goes.
    pub fn print(&mut self, text: &str) {
        self.output += text;
        if self.output.len() > MAX_OUTPUT {
            let cut = self.output.ceil_char_boundary(self.output.len() - MAX_OUTPUT / 2);
            self.output.replace_range(..cut, "[earlier output dropped]\n");
        }
    }

    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.output)
    }
}
