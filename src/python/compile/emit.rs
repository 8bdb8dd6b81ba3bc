//! Writing instructions: registers, constants, labels and exception regions.

use std::collections::HashMap;
use std::rc::Rc;

use foldhash::fast::FixedState;

use super::code::Region;
use super::control::Block;
use super::*;

/// Instructions in one function. A `finally` block is compiled once for each way out, so this can outgrow the source.
const MAX_OPS: usize = 2_000_000;

#[derive(Clone, Copy)]
pub struct Label(pub u32);

/// The registers that are certain to be set, as far as the bits go. Where nothing can arrive, that is all of them.
pub type Assigned = u128;

pub fn bit(reg: Reg) -> Assigned {
    Assigned::checked_shl(1, reg.into()).unwrap_or(0)
}

/// One function, class body or module while it is being compiled.
pub struct Unit<'a> {
    pub code: Code,
    /// Where each variable is: the value itself, or its cell.
    pub variables: HashMap<(ScopeId, Sym), Reg, FixedState>,
    /// The first register that is not in use.
    pub free: Reg,
    pub assigned: Assigned,
    pub region: u32,
    pub blocks: Vec<Block<'a>>,
    /// Each label's instruction, and what is assigned on every jump to it so far.
    labels: Vec<(u32, Assigned)>,
    constants: HashMap<Value, u32, FixedState>,
}

impl Unit<'_> {
    pub fn new(name: Sym, qualified_name: String, module: Id<Module>, file: Rc<str>) -> Self {
        let code = Code {
            name,
            qualified_name,
            doc: None,
            module,
            file,
            signature: Signature::new(Vec::new(), 0, false, false),
            defaulted: Vec::new(),
            captures: Vec::new(),
            checked: Vec::new(),
            registers: 0,
            entry_fuel: 0,
            is_generator: false,
            simple_arity: usize::MAX,
            ops: Vec::new(),
            places: Vec::new(),
            regions: vec![Region::default()],
            constants: Vec::new(),
            literals: Vec::new(),
            sites: Vec::new(),
            keywords: vec![Vec::new()],
            children: Vec::new(),
        };
        let (variables, constants) = Default::default();
        Self { code, variables, free: 0, assigned: 0, region: 0, blocks: Vec::new(), labels: Vec::new(), constants }
    }
}

impl Compiler<'_> {
    pub fn emit(&mut self, mut op: Op) {
        let unit = &mut self.unit;
        if let Some(&mut label) = op.target() {
            unit.labels[label as usize].1 &= unit.assigned;
        }
        if matches!(op, Op::Jump { .. } | Op::Loop { .. } | Op::Return { .. } | Op::Raise { .. }) {
            unit.assigned = Assigned::MAX;
        }
        unit.code.ops.push(op);
        unit.code.places.push((self.line, unit.region));
    }

    pub fn copy(&mut self, dst: Reg, src: Src) {
        if dst != src {
            self.emit(Op::Move { dst, src });
        }
    }

    pub fn label(&mut self) -> Label {
        self.unit.labels.push((0, Assigned::MAX));
        Label(self.unit.labels.len() as u32 - 1)
    }

    pub fn place(&mut self, label: Label) {
        let (at, assigned) = &mut self.unit.labels[label.0 as usize];
        *at = self.unit.code.ops.len() as u32;
        self.unit.assigned &= *assigned;
    }

    /// A label that is reached from here in ways that the compiler does not follow: by an exception, or from below.
    pub fn label_from_here(&mut self) -> Label {
        let label = self.label();
        self.unit.labels[label.0 as usize].1 = self.unit.assigned;
        label
    }

    pub fn jump(&mut self, label: Label) {
        self.emit(Op::Jump { to: label.0 });
    }

    /// The fuel for one round of a loop that began at a label.
    pub fn fuel_since(&self, start: Label) -> u16 {
        u16::try_from(self.unit.code.ops.len() + 1 - self.unit.labels[start.0 as usize].0 as usize).unwrap_or(u16::MAX)
    }

    /// The first of some neighbouring registers. They are free again at the end of the enclosing [`Self::scoped`].
    pub fn registers(&mut self, count: usize) -> PyResult<Reg> {
        let (first, end) = (self.unit.free, usize::from(self.unit.free) + count);
        if end >= usize::from(CONSTANT) || self.unit.code.ops.len() > MAX_OPS {
            return self.error("this function is too large");
        }
        self.unit.free = end as Reg;
        self.unit.code.registers = self.unit.code.registers.max(end);
        Ok(first)
    }

    pub fn register(&mut self) -> PyResult<Reg> {
        self.registers(1)
    }

    pub fn scoped<T>(&mut self, compile: impl FnOnce(&mut Self) -> PyResult<T>) -> PyResult<T> {
        let free = self.unit.free;
        let result = compile(self);
        self.unit.free = free;
        result
    }

    /// An operand for a value that is pinned, or needs no pinning.
    pub fn constant(&mut self, value: impl Into<Value>) -> PyResult<Src> {
        let (value, constants) = (value.into(), &mut self.unit.code.constants);
        let index = *self.unit.constants.entry(value).or_insert_with(|| {
            constants.push(value);
            constants.len() as u32 - 1
        });
        if index < CONSTANT.into() {
            return Ok(index as Src | CONSTANT);
        }
        let dst = self.register()?;
        self.emit(Op::Constant { dst, index });
        Ok(dst)
    }

    pub fn load_constant(&mut self, dst: Reg, value: impl Into<Value>) -> PyResult<()> {
        self.scoped(|this| this.constant(value).map(|src| this.copy(dst, src)))
    }

    pub fn string(&mut self, text: &str) -> Value {
        let name = self.vm.intern(text);
        self.vm.name_value(name)
    }

    pub fn text(&mut self, text: &str) -> PyResult<Src> {
        let text = self.string(text);
        self.constant(text)
    }

    pub fn site(&mut self, name: &str) -> u32 {
        let name = self.name(name);
        self.unit.code.sites.push(Site::new(name));
        self.unit.code.sites.len() as u32 - 1
    }

    /// Starts a region like the current one but for what is given, and returns the current one.
    pub fn open_region(&mut self, handler: Option<(Label, Reg)>, handling: Option<Reg>) -> u32 {
        let regions = &mut self.unit.code.regions;
        let outer = regions[self.unit.region as usize];
        let handler = handler.map(|(label, reg)| (label.0, reg)).or(outer.handler);
        regions.push(Region { handler, handling: handling.or(outer.handling) });
        std::mem::replace(&mut self.unit.region, regions.len() as u32 - 1)
    }

    /// Ends the code with a return, and resolves its labels.
    pub fn finish_unit(&mut self, result: Value) -> PyResult<()> {
        let src = self.constant(result)?;
        self.emit(Op::Return { src });
        let Unit { code, labels, .. } = &mut self.unit;
        for (handler, _) in code.regions.iter_mut().filter_map(|region| region.handler.as_mut()) {
            *handler = labels[*handler as usize].0;
        }
        for (target, next) in code.ops.iter_mut().zip(1..).filter_map(|(op, next)| Some((op.target()?, next))) {
            *target = labels[*target as usize].0.wrapping_sub(next);
        }
        if code.checked.is_empty() && !code.is_generator {
            code.simple_arity = code.signature.exact;
        }
        code.entry_fuel = 10 + code.ops.len() as i64 / 2;
        Ok(())
    }
}
