//! From source text to [`Code`], by way of ruff's parser.

mod call;
mod code;
mod control;
mod define;
mod display;
mod emit;
mod expr;
mod parse;
mod pattern;
mod scope;
mod stmt;
mod variable;

use std::rc::Rc;

use ruff_text_size::Ranged;

use super::{Error, Id, Module, PyResult, Sym, TraceLine, Value, Vm};
pub use code::{Address, CONSTANT, Code, Op, Parameter, Signature, Site};
use code::{Reg, Src};
use emit::{Label, Unit};
pub use parse::parse;
use scope::{ScopeId, Scopes};

/// A file that cannot be compiled stops the program: what the official Python would make of it is unknown.
pub fn syntax_error(file: Rc<str>, line: u32, message: &str) -> Error {
    let mut error = Error::halt("SyntaxError", message.to_owned());
    error.trace_mut().push(TraceLine { file, line, function: "<module>".into() });
    error
}

/// Where the lines of a text begin.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn new(source: &str) -> Self {
        Self(memchr::memchr_iter(b'\n', source.as_bytes()).collect())
    }

    /// The line that a node begins on, from 1.
    pub fn of(&self, node: &impl Ranged) -> u32 {
        self.0.partition_point(|&end| end < node.start().to_usize()) as u32 + 1
    }
}

struct Compiler<'a> {
    vm: &'a mut Vm,
    module: Id<Module>,
    file: Rc<str>,
    source: &'a str,
    lines: Lines,
    line: u32,
    scopes: Scopes,
    scope: ScopeId,
    /// The code being written.
    unit: Unit<'a>,
    /// The type parameters of the definitions around this point.
    type_parameters: Vec<&'a str>,
}

/// Compiles a module's body.
pub fn compile(vm: &mut Vm, module: Id<Module>, file: &str, source: &str) -> PyResult<Rc<Code>> {
    vm.reserve(source.len(), 16)?;
    let room = if cfg!(debug_assertions) { 8 << 20 } else { 1 << 20 };
    stacker::maybe_grow(room, room, || {
        let body = parse(file, source)?;
        let scopes = Scopes::of(vm, &body);
        let (file, name) = (Rc::<str>::from(file), vm.intern("<module>"));
        let unit = Unit::new(name, String::new(), module, file.clone());
        let lines = Lines::new(source);
        let mut compiler =
            Compiler { vm, module, file, source, lines, line: 1, scopes, scope: 0, unit, type_parameters: Vec::new() };
        compiler.block(&body)?;
        compiler.finish_unit(Value::None)?;
        Ok(Rc::new(compiler.unit.code))
    })
}

impl Compiler<'_> {
    fn error<T>(&self, message: &str) -> PyResult<T> {
        Err(syntax_error(self.file.clone(), self.line, message))
    }

    /// An identifier, with a private name mangled.
    fn name(&mut self, name: &str) -> Sym {
        self.scopes.name(self.vm, self.scope, name)
    }
}
