//! The longer instructions, kept out of the main loop, and the path of an exception.

use std::ops::Range;
use std::rc::Rc;

use super::call::Arguments;
use super::{Frame, Vm};
use crate::python::compile::Code;
use crate::python::*;

/// How much of its path an exception keeps when it is caught and raised again and again.
const MAX_TRACE: usize = 2000;

impl Vm {
    /// Returns where on the stack the frame's result is wanted, and the object that it was setting up.
    #[inline(always)]
    pub(super) fn pop_frame(&mut self) -> (usize, Value) {
        let &Frame { top, pc, result_at, constructing, .. } = self.frames.last().expect("a frame is running");
        (self.top, self.pc) = (top as usize, pc);
        self.frames.truncate(self.frames.len() - 1);
        (result_at as usize, constructing)
    }

    /// Pops frames until one has a handler, and points it there. If none does down to `floor`, gives the error back.
    #[cold]
    pub(super) fn unwind(&mut self, mut error: Error, floor: usize) -> PyResult<()> {
        while let Some(frame) = self.frames.get(floor - 1..).and_then(<[_]>::last) {
            let ((line, region), base) = (frame.code.place(self.pc), frame.base as usize);
            let handler = region.handler.map(|(handler, register)| (frame.code.address(handler), register));
            let here = TraceLine { file: frame.code.file.clone(), line, function: self.name(frame.code.name).into() };
            let trace = error.trace_mut();
            if trace.len() < MAX_TRACE && !std::mem::take(&mut self.raised_again) {
                trace.push(here);
            }
            self.spend(50);
            if let Some((handler, register)) = handler
                && let Some(exception) = self.exception(&error)
            {
                self.note_context(exception);
                self.caught = (exception, std::mem::take(error.trace_mut()));
                self.stack[base + usize::from(register)] = exception;
                self.pc = handler;
                return Ok(());
            }
            self.pop_frame();
        }
        Err(error)
    }

    /// The exception that the innermost `except` clause in progress has caught.
    pub fn handled(&self) -> Option<Value> {
        let mut pc = self.pc;
        self.frames.iter().rev().find_map(|frame| {
            let register = frame.code.place(std::mem::replace(&mut pc, frame.pc)).1.handling?;
            self.stack[frame.base as usize + usize::from(register)].some()
        })
    }

    fn note_context(&mut self, exception: Value) {
        self.budget.fuel -= self.frames.len() as i64;
        if let Value::Instance(id) = exception
            && let Some(handled) = self.handled().filter(|&handled| handled != exception)
            && self.field(id, sym::__context__).is_none()
        {
            self.set_field(id, sym::__context__, handled);
        }
    }

    #[cold]
    pub(super) fn throw(&mut self, exception: Value, again: bool) -> PyResult<()> {
        let mut error = Error::object(exception);
        if !again {
            self.note_context(exception);
        } else if self.caught.0 == exception {
            *error.trace_mut() = std::mem::take(&mut self.caught.1);
            self.raised_again = !error.trace().is_empty();
        }
        Err(error)
    }

    #[cold]
    pub(super) fn unbound_variable(&self, name: Sym) -> PyResult<()> {
        raise!(
            UNBOUND_LOCAL_ERROR,
            "cannot access local variable '{}' where it is not associated with a value",
            self.name(name)
        )
    }

    #[cold]
    pub(super) fn init_returned(&self, value: Value) -> Error {
        Error::new(class::TYPE_ERROR, format!("__init__() should return None, not '{}'", self.type_name(value)))
    }

    #[cold]
    pub(super) fn undefined_global(&self, name: Sym) -> PyResult<()> {
        raise!(NAME_ERROR, "name '{}' is not defined", self.name(name))
    }

    #[inline(never)]
    pub(super) fn start_with(&mut self, callee: Value, argument: Value) -> PyResult {
        let args = self.place(self.top, &[argument], &[])?;
        self.start_call(callee, args)
    }

    /// Calls a global with one or two arguments.
    #[inline(never)]
    pub(super) fn start_global(&mut self, slot: u32, a: Value, b: Value) -> PyResult {
        let (name, builtin) = self.global_fallbacks[slot as usize];
        let Some(callee) = self.globals[slot as usize].or(builtin).given() else {
            return self.undefined_global(name).map(Value::from);
        };
        let args = self.place(self.top, &[a, b], &[])?;
        self.start_call(callee, Arguments { count: 2 - usize::from(b.is_unbound()), ..args })
    }

    pub(super) fn start_spread(&mut self, callee: Value, rest: Value, named: Value) -> PyResult {
        let (values, names) = self.spread(&[], rest, named)?;
        let args = self.place(self.top, &values, &names)?;
        self.start_call(callee, args)
    }

    pub(super) fn make_function(&mut self, code: &Rc<Code>, base: usize, defaults_at: u16) -> PyResult {
        let registers = &self.stack[base..];
        let mut defaults = vec![Value::Unbound; code.defaulted.last().map_or(0, |last| last + 1)];
        code.defaulted
            .iter()
            .zip(&registers[defaults_at.into()..])
            .for_each(|(&index, &value)| defaults[index] = value);
        let cells = code.captures.iter().map(|&reg| registers[usize::from(reg)]).collect();
        Ok(self.alloc(Function { code: code.clone(), defaults, cells, attributes: Vec::new() }))
    }

    /// A list or tuple of some registers.
    #[inline]
    pub(super) fn gather<T: Stored + for<'a> From<&'a [Value]>>(&mut self, span: Range<usize>) -> PyResult {
        Ok(self.alloc(T::from(&self.stack[span])))
    }

    pub(super) fn format_piece(&mut self, value: Value, spec: Value) -> PyResult {
        // These are joined as they are.
        if matches!(value, Value::Str(_) | Value::Int(_)) && self.as_str(spec).is_some_and(|spec| spec.is_empty()) {
            return Ok(value);
        }
        let spec = self.text(spec)?;
        self.format(value, &spec).map(|text| self.new_str(&text))
    }

    pub(super) fn join_pieces(&mut self, span: Range<usize>) -> PyResult {
        let lens = self.stack[span.clone()].iter().map(|&piece| self.as_str(piece).map_or(20, |piece| piece.len()));
        let len = lens.fold(0, usize::saturating_add);
        self.reserve(len, 1)?;
        self.burn(8 * span.len())?;
        let mut text = String::with_capacity(len);
        for &piece in &self.stack[span] {
            match piece {
                Value::Int(int) => text += int.format_into(&mut core::fmt::NumBuffer::new()),
                _ => text += self.as_str(piece).map_or("", |piece| piece),
            }
        }
        Ok(self.new_str(&text))
    }
}
