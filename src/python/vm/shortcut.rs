//! The commonest calls of built-in functions, answered without making a call.

use super::Vm;
use crate::python::*;

#[derive(Clone, Copy, Debug)]
pub(in crate::python) enum Shortcut {
    Abs,
    Float,
    Int,
    IsInstance,
    Len,
    Max,
    Min,
    Range,
    Type,
}

impl Shortcut {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "abs" => Self::Abs,
            "float" => Self::Float,
            "int" => Self::Int,
            "isinstance" => Self::IsInstance,
            "len" => Self::Len,
            "max" => Self::Max,
            "min" => Self::Min,
            "range" => Self::Range,
            "type" => Self::Type,
            _ => return None,
        })
    }
}

impl Vm {
    /// The result of a call with one or two arguments, or `Unbound` if the function itself must give it.
    #[inline(always)]
    pub(super) fn take_shortcut(&mut self, shortcut: Shortcut, a: Value, b: Value) -> Value {
        use Value::{Float, Int, Unbound};
        match (shortcut, a, b) {
            (Shortcut::Max, Int(a), Int(b)) => Int(a.max(b)),
            (Shortcut::Min, Int(a), Int(b)) => Int(a.min(b)),
            (Shortcut::Int, Int(_), Unbound) => a,
            (Shortcut::Int, Float(float), Unbound) if float.get().abs() < 9e18 => Int(float.get() as i64),
            (Shortcut::Abs, Int(int), Unbound) if int != i64::MIN => Int(int.abs()),
            (Shortcut::Len, Value::List(id), Unbound) => self[id].len().into(),
            _ => self.take_longer_shortcut(shortcut, a, b),
        }
    }

    #[inline(never)]
    fn take_longer_shortcut(&mut self, shortcut: Shortcut, a: Value, b: Value) -> Value {
        use Value::{Float, Int, Unbound};
        self.spend(4);
        let pick = |is_second| if is_second { b } else { a };
        match (shortcut, self.bare(a), self.bare(b)) {
            (Shortcut::Max, Int(x), Int(y)) => pick(y > x),
            (Shortcut::Min, Int(x), Int(y)) => pick(y < x),
            (Shortcut::Max, Float(x), Float(y)) => pick(y.get() > x.get()),
            (Shortcut::Min, Float(x), Float(y)) => pick(y.get() < x.get()),
            (Shortcut::Max, Int(x), Float(y)) if let Ok(x) = i32::try_from(x) => pick(y.get() > x.into()),
            (Shortcut::Min, Int(x), Float(y)) if let Ok(x) = i32::try_from(x) => pick(y.get() < x.into()),
            (Shortcut::Int, int @ Int(_), Unbound) => int,
            (Shortcut::Float, Int(int), Unbound) => (int as f64).into(),
            (Shortcut::Float, Float(_), Unbound) => a,
            (Shortcut::Abs, Float(float), Unbound) => float.get().abs().into(),
            (Shortcut::Len, _, Unbound) => self.quick_len(a).map_or(Unbound, Value::from),
            (Shortcut::Range, Int(stop), Unbound) => self.alloc(Range { start: 0, stop, step: 1 }),
            (Shortcut::Range, Int(start), Int(stop)) => self.alloc(Range { start, stop, step: 1 }),
            (Shortcut::Type, _, Unbound) => Value::Class(self.class_of(a)),
            (Shortcut::IsInstance, ..) => self.quick_isinstance(a, b).map_or(Unbound, Value::from),
            _ => Unbound,
        }
    }
}

#[test]
fn a_new_machine_takes_shortcuts() {
    assert!(!Vm::new(Default::default(), 0).builtins_patched);
}
