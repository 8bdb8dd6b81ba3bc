//! Compiled code: instructions for a register machine, and their tables.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::python::vm::{Resolved, Shortcut};
use crate::python::{BinOp, CmpOp, Id, Module, Sym, UnaryOp, Value, Vm};

/// A register of the running call: its parameters, then the cells that it closes over, its variables and temporaries.
pub type Reg = u16;

/// A register, or with [`CONSTANT`] set, one of the code's constants.
pub type Src = u16;
pub const CONSTANT: Src = 1 << 15;

/// `to` is a label, and in finished code the signed distance from the next instruction. `at` and `count` name a run of registers.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Op {
    Move {
        dst: Reg,
        src: Src,
    },
    /// For constants beyond those that a [`Src`] can name.
    Constant {
        dst: Reg,
        index: u32,
    },
    /// Raises if a variable is unset. Emitted only where the compiler cannot tell.
    CheckBound {
        reg: Reg,
        name: Sym,
    },
    GetGlobal {
        dst: Reg,
        slot: u32,
    },
    SetGlobal {
        src: Src,
        slot: u32,
    },
    NewCell {
        dst: Reg,
        src: Src,
    },
    GetCell {
        dst: Reg,
        cell: Reg,
        name: Sym,
    },
    SetCell {
        cell: Reg,
        src: Src,
    },

    Add {
        in_place: bool,
        dst: Reg,
        a: Src,
        b: Src,
    },
    Sub {
        in_place: bool,
        dst: Reg,
        a: Src,
        b: Src,
    },
    Mul {
        in_place: bool,
        dst: Reg,
        a: Src,
        b: Src,
    },
    Binary {
        op: BinOp,
        dst: Reg,
        a: Src,
        b: Src,
        in_place: bool,
    },
    Unary {
        op: UnaryOp,
        dst: Reg,
        src: Src,
    },
    Compare {
        op: CmpOp,
        dst: Reg,
        a: Src,
        b: Src,
    },

    Jump {
        to: u32,
    },
    /// A jump back, which pays for one round of the loop.
    Loop {
        fuel: u16,
        to: u32,
    },
    /// Jumps if the truth of `src` is `when`.
    Branch {
        when: bool,
        src: Src,
        to: u32,
    },
    BranchCompare {
        op: CmpOp,
        a: Src,
        b: Src,
        when: bool,
        to: u32,
    },
    BranchIs {
        when: bool,
        a: Src,
        b: Src,
        to: u32,
    },
    BranchIn {
        when: bool,
        item: Src,
        container: Src,
        to: u32,
    },
    /// Puts a cursor in three registers.
    Iterate {
        cursor: Reg,
        src: Src,
    },
    /// Jumps back with the next item, if there is one.
    Next {
        dst: Reg,
        cursor: Reg,
        fuel: u16,
        to: u32,
    },

    GetAttr {
        dst: Reg,
        object: Src,
        site: u32,
    },
    /// Deletes if `src` is unbound, as does `SetItem`.
    SetAttr {
        object: Src,
        src: Src,
        site: u32,
    },
    /// Puts a function and its receiver in two registers, or an attribute and `Unbound`.
    GetMethod {
        at: Reg,
        object: Src,
        site: u32,
    },
    GetItem {
        dst: Reg,
        container: Src,
        key: Src,
    },
    SetItem {
        container: Src,
        key: Src,
        src: Src,
    },

    /// `container[a, b]`, for which an array needs no tuple.
    GetPairItem {
        dst: Reg,
        container: Src,
        a: Src,
        b: Src,
    },
    SetPairItem {
        container: Src,
        a: Src,
        b: Src,
        src: Src,
    },

    /// Calls `callee` with the registers from `at`. `names` is a list of keywords.
    Call {
        count: u8,
        dst: Reg,
        callee: Src,
        at: Reg,
        names: u32,
    },
    /// Calls what `GetMethod` left at `at`, with the registers after those two.
    CallMethod {
        count: u8,
        dst: Reg,
        at: Reg,
        names: u32,
    },
    /// Calls the global in `slot`, which is all but certain to be this built-in. `b` is unbound if there is only `a`.
    CallBuiltin {
        shortcut: Shortcut,
        dst: Reg,
        a: Src,
        b: Src,
        slot: u32,
    },
    /// Calls the register `at` with the list and the dict after it.
    CallSpread {
        dst: Reg,
        at: Reg,
    },
    /// Makes a function of a child's code, with the defaults from `at`.
    Closure {
        dst: Reg,
        at: Reg,
        child: u32,
    },
    Return {
        src: Src,
    },
    Yield {
        dst: Reg,
        src: Src,
    },
    /// `again` keeps the exception's context and traceback.
    Raise {
        again: bool,
        src: Src,
    },

    Pair {
        dst: Reg,
        a: Src,
        b: Src,
    },
    Tuple {
        dst: Reg,
        at: Reg,
        count: u16,
    },
    List {
        dst: Reg,
        at: Reg,
        count: u16,
    },
    /// A new list of constants.
    Literal {
        dst: Reg,
        index: u32,
    },
    Dict {
        dst: Reg,
    },
    Set {
        dst: Reg,
    },
    Slice {
        dst: Reg,
        start: Src,
        stop: Src,
        step: Src,
    },
    /// Adds to the list or set being built.
    Collect {
        into: Reg,
        src: Src,
    },
    UnpackPair {
        first: Reg,
        second: Reg,
        src: Src,
    },
    Unpack {
        at: Reg,
        count: u16,
        src: Src,
    },
    Format {
        dst: Reg,
        src: Src,
        spec: Src,
    },
    /// Joins strings.
    Join {
        dst: Reg,
        at: Reg,
        count: u16,
    },
}

const _: () = assert!(size_of::<Op>() == 12);

impl Op {
    pub(super) fn target(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump { to }
            | Self::Loop { to, .. }
            | Self::Branch { to, .. }
            | Self::BranchCompare { to, .. }
            | Self::BranchIs { to, .. }
            | Self::BranchIn { to, .. }
            | Self::Next { to, .. } => Some(to),
            _ => None,
        }
    }
}

/// A place where an attribute is used, and how it was last found there.
pub struct Site {
    pub name: Sym,
    /// While this is the object's [key](Vm::site_key), its shape need not be looked at.
    pub key: Cell<u64>,
    pub shape: Cell<u64>,
    /// The number of the field in `resolved`, or else one that no instance has. With it, the commonest read has no
    /// other kind of attribute to rule out.
    pub field: Cell<u32>,
    /// The key and the field before those, for a place that sees two classes by turns.
    pub earlier: Cell<(u64, u32)>,
    pub resolved: Cell<Resolved>,
}

impl Site {
    pub fn new(name: Sym) -> Self {
        let (key, shape, earlier) = Default::default();
        Self { name, key, shape, earlier, field: u32::MAX.into(), resolved: Resolved::Other.into() }
    }

    /// The field that it resolves to on instances with this key, if that is known.
    #[inline(always)]
    pub fn field(&self, key: u64) -> Option<u32> {
        if self.key.get() == key {
            return Some(self.field.get());
        }
        let (earlier, field) = self.earlier.get();
        (earlier == key).then_some(field)
    }
}

/// What exceptions mean to a stretch of instructions.
#[derive(Clone, Copy, Default)]
pub struct Region {
    /// Where to go with one, and the register to put it in.
    pub handler: Option<(u32, Reg)>,
    /// The register of the one being handled.
    pub handling: Option<Reg>,
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: Sym,
    /// Whether a keyword can give it.
    pub by_name: bool,
    pub required: bool,
}

pub struct Signature {
    /// In the order written: positional ones, `*rest`, keyword-only ones, `**named`.
    pub parameters: Vec<Parameter>,
    pub positional: usize,
    pub has_rest: bool,
    pub has_named: bool,
    /// The count of positional arguments that needs no rearranging, if any does.
    pub exact: usize,
    /// The counts of positional arguments after which all is optional.
    pub padded: RangeInclusive<usize>,
    /// Whether it stands for a function that may take more, so that an argument it lacks is refused, not an error.
    pub is_partial: bool,
}

impl Signature {
    pub fn new(parameters: Vec<Parameter>, positional: usize, has_rest: bool, has_named: bool) -> Self {
        let exact = if parameters.len() == positional { positional } else { usize::MAX };
        let least =
            if has_named { usize::MAX } else { parameters.iter().rposition(|p| p.required).map_or(0, |last| last + 1) };
        Self { parameters, positional, has_rest, has_named, exact, padded: least..=positional, is_partial: false }
    }

    /// Reads a built-in function's signature, such as `a, b=, /, *rest, key=, **named`. One that is
    /// [partial](Self::is_partial) ends with `...`.
    pub fn parse(vm: &mut Vm, text: &str) -> Self {
        let mut parameters = Vec::<Parameter>::new();
        let (mut positional, mut has_rest, mut has_named) = (None, false, false);
        for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            let starred = part.starts_with('*');
            if starred {
                positional.get_or_insert(parameters.len());
            }
            match part {
                "/" => parameters.iter_mut().for_each(|parameter| parameter.by_name = false),
                "*" | "..." => {}
                _ => {
                    has_named |= part.starts_with("**");
                    has_rest |= starred && !has_named;
                    let name = vm.intern(part.trim_matches(['*', '=']));
                    parameters.push(Parameter { name, by_name: !starred, required: !starred && !part.ends_with('=') });
                }
            }
        }
        let positional = positional.unwrap_or(parameters.len());
        Self { is_partial: text.ends_with("..."), ..Self::new(parameters, positional, has_rest, has_named) }
    }
}

/// A function, class body or module. It is shared by a machine and its clones, and its constants are pinned.
///
/// The machine reads registers, constants and instructions without checking their numbers; the compiler hands out no
/// others than those counted here, and ends the code with a return.
pub struct Code {
    pub name: Sym,
    pub qualified_name: String,
    pub doc: Option<String>,
    pub module: Id<Module>,
    pub file: Rc<str>,
    pub signature: Signature,
    /// The parameters that have defaults.
    pub defaulted: Vec<usize>,
    /// The registers of the enclosing code whose cells it closes over.
    pub captures: Vec<Reg>,
    /// Variables that must start unset, since they are checked.
    pub checked: Vec<Reg>,
    pub registers: usize,
    /// Fuel for one call, loops apart.
    pub entry_fuel: i64,
    pub is_generator: bool,
    /// How many positional arguments let a call begin with nothing bound or cleared, if any number does.
    pub simple_arity: usize,
    pub ops: Vec<Op>,
    /// For each instruction, its line and its region.
    pub places: Vec<(u32, u32)>,
    pub regions: Vec<Region>,
    pub constants: Vec<Value>,
    pub literals: Vec<Vec<Value>>,
    pub sites: Vec<Site>,
    /// The first is empty.
    pub keywords: Vec<Vec<Sym>>,
    pub children: Vec<Rc<Code>>,
}

/// Where an instruction is in memory. Finished code never moves.
#[derive(Clone, Copy)]
pub struct Address(pub usize);

impl Code {
    #[inline(always)]
    pub fn address(&self, instruction: u32) -> Address {
        Address(self.ops.as_ptr().wrapping_add(instruction as usize).addr())
    }

    /// The number of the instruction before `pc`: the one that a frame is in the middle of.
    #[inline]
    pub fn current(&self, pc: Address) -> Option<usize> {
        ((pc.0 - self.address(0).0) / size_of::<Op>()).checked_sub(1)
    }

    /// The line and region of the [current](Self::current) instruction.
    pub fn place(&self, pc: Address) -> (u32, Region) {
        match self.current(pc).map(|at| self.places[at]) {
            Some((line, region)) => (line, self.regions[region as usize]),
            None => (self.places[0].0, Region::default()),
        }
    }
}
