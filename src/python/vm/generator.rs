//! Pausing and resuming a generator's frame.

use super::Vm;
use crate::python::compile::Op;
use crate::python::*;

pub(in crate::python) enum Resumed {
    Yielded(Value),
    Returned(Value),
}

impl Vm {
    /// Runs a generator on from its `yield`, which gives a value or raises.
    pub(in crate::python) fn resume(&mut self, id: Id<Generator>, sent: PyResult) -> PyResult<Resumed> {
        match (self[id].progress, &sent) {
            (Progress::Running, _) => return raise!(VALUE_ERROR, "generator already executing"),
            (Progress::Finished, _) => return sent.map(|_| Resumed::Returned(Value::None)),
            (Progress::Fresh, Ok(value)) if *value != Value::None => {
                return raise!(TYPE_ERROR, "can't send non-None value to a just-started generator");
            }
            _ => {}
        }
        let (code, pc, base) = (self[id].code.clone(), self[id].pc, self.top);
        let span = base..base + code.registers;
        let receiver = code.current(pc).map(|at| code.ops[at]);
        self.burn(span.len() / 4)?;
        self.push_frame(code, base, 0)?;
        self.pc = pc;
        let mut registers = std::mem::take(&mut self[id].registers);
        self.stack[span.clone()].copy_from_slice(&registers);
        if let (Some(Op::Yield { dst, .. }), Ok(value)) = (receiver, &sent) {
            self.stack[base + usize::from(dst)] = *value;
        }
        self[id].progress = Progress::Running;
        let depth = self.frames.len();
        let outcome = self.nested(|vm| vm.run(sent.err()));
        let paused = (self.frames.len() == depth).then_some(self.pc).inspect(|_| _ = self.pop_frame());
        self[id].progress = Progress::Finished;
        match (outcome, paused) {
            (Ok(value), Some(pc)) => {
                registers.copy_from_slice(&self.stack[span]);
                let generator = &mut self[id];
                (generator.registers, generator.pc, generator.progress) = (registers, pc, Progress::Paused);
                Ok(Resumed::Yielded(value))
            }
            (Ok(value), None) => Ok(Resumed::Returned(value)),
            (Err(error), _) if self.catches(class::STOP_ITERATION, &error) => {
                raise!(RUNTIME_ERROR, "generator raised StopIteration")
            }
            (Err(error), _) => Err(error),
        }
    }
}
