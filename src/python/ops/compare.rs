//! Truth, equality and order.

use std::cmp::Ordering;

use crate::python::types::number;
use crate::python::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CmpOp {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl CmpOp {
    pub const ALL: [Self; 6] = [Self::Eq, Self::Ne, Self::Lt, Self::Le, Self::Gt, Self::Ge];

    pub fn method(self) -> Sym {
        sym::__eq__.offset(self as u32)
    }

    /// The same comparison with its operands exchanged.
    pub fn swapped(self) -> Self {
        [Self::Eq, Self::Ne, Self::Gt, Self::Ge, Self::Lt, Self::Le][self as usize]
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Self::Eq | Self::Ne)
    }

    /// Whether it holds of two things in this order, or in none, as with NaN.
    #[inline(always)]
    pub fn holds(self, order: Option<Ordering>) -> bool {
        // Three bits a comparison, for less, equal and greater.
        const TABLE: u32 = 0b110_100_011_001_101_010;
        order.map_or(self == Self::Ne, |order| TABLE >> (3 * self as i32 + order as i32 + 1) & 1 != 0)
    }
}

/// The longest string and tuple that are compared without paying fuel.
const QUICK_STR: usize = 256;
const QUICK_TUPLE: usize = 8;

impl Vm {
    #[inline(always)]
    pub fn truthy(&mut self, value: Value) -> PyResult<bool> {
        match value {
            Value::True => Ok(true),
            Value::False | Value::None | Value::Unbound => Ok(false),
            Value::Int(int) => Ok(int != 0),
            _ => self.other_truthy(value),
        }
    }

    fn other_truthy(&mut self, value: Value) -> PyResult<bool> {
        match value {
            Value::Float(float) => Ok(float.get() != 0.0),
            Value::Big(_) => Ok(true),
            Value::Instance(_) if let Some(int) = self.bare(value).small_int() => Ok(int != 0),
            Value::Str(id) => Ok(!self[id].is_empty()),
            _ if let Some(len) = self.quick_len(value) => Ok(len != 0),
            _ => match self.call_special(sym::__bool__, [value])? {
                Some(truth @ (Value::True | Value::False)) => Ok(truth == Value::True),
                Some(other) => raise!(TYPE_ERROR, "__bool__ should return bool, returned {}", self.type_name(other)),
                None => Ok(self.special(value, sym::__len__).is_none() || self.len(value)? != 0),
            },
        }
    }

    /// Whether `a == b`, where that is known at once, with no Python code run.
    #[inline(always)]
    pub fn quick_eq(&self, a: Value, b: Value) -> Option<bool> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Some(a == b),
            (Value::Str(a), Value::Str(b)) if a == b => Some(true),
            (Value::Tuple(a), Value::Tuple(b))
                if let ([Value::Int(a0), Value::Int(a1)], [Value::Int(b0), Value::Int(b1)]) =
                    (&self[a][..], &self[b][..]) =>
            {
                Some(a0 == b0 && a1 == b1)
            }
            _ => self.quick_eq_within(a, b, 2),
        }
    }

    fn quick_eq_within(&self, a: Value, b: Value, depth: u32) -> Option<bool> {
        let by_identity = |value| match value {
            Value::None => true,
            Value::Instance(id) => self.is_inherited(self[id].class, class::OBJECT, sym::__eq__),
            _ => false,
        };
        let is_simple = |value| matches!(value, Value::Int(_) | Value::Str(_) | Value::Tuple(_)) || by_identity(value);
        match (a, b) {
            (Value::Str(a), Value::Str(b)) => (self[a].len() <= QUICK_STR).then(|| self[a].equals(&self[b])),
            (Value::Tuple(a), Value::Tuple(b)) => {
                let (a, b) = (&self[a][..], &self[b][..]);
                if depth == 0 || a.len() > QUICK_TUPLE {
                    return None;
                }
                for (&a, &b) in a.iter().zip(b) {
                    match (a, b) {
                        (Value::Int(a), Value::Int(b)) if a != b => return Some(false),
                        _ if a == b || self.quick_eq_within(a, b, depth - 1)? => {}
                        _ => return Some(false),
                    }
                }
                Some(a.len() == b.len())
            }
            _ => (is_simple(a) && is_simple(b)).then_some(a == b),
        }
    }

    /// Equality as containers have it: `a is b or a == b`.
    #[inline]
    pub fn eq(&mut self, a: Value, b: Value) -> PyResult<bool> {
        if a == b { Ok(true) } else { self.test(CmpOp::Eq, a, b) }
    }

    /// `bool(a op b)`
    #[inline]
    pub fn test(&mut self, op: CmpOp, a: Value, b: Value) -> PyResult<bool> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Ok(op.holds(Some(a.cmp(&b)))),
            _ => self.test_others(op, a, b),
        }
    }

    #[inline(never)]
    fn test_others(&mut self, op: CmpOp, a: Value, b: Value) -> PyResult<bool> {
        self.spend(3);
        match (self.bare(a), self.bare(b)) {
            (Value::Int(a), Value::Int(b)) => Ok(op.holds(Some(a.cmp(&b)))),
            (Value::Float(a), Value::Float(b)) => Ok(op.holds(a.get().partial_cmp(&b.get()))),
            (Value::Float(a), Value::Int(b)) if let Ok(b) = i32::try_from(b) => {
                Ok(op.holds(a.get().partial_cmp(&b.into())))
            }
            (Value::Int(a), Value::Float(b)) if let Ok(a) = i32::try_from(a) => {
                Ok(op.holds(f64::from(a).partial_cmp(&b.get())))
            }
            // An instance may have a `__ne__` of its own.
            _ if (op == CmpOp::Eq
                || op == CmpOp::Ne && ![a, b].iter().any(|side| matches!(side, Value::Instance(_))))
                && let Some(equal) = self.quick_eq(a, b) =>
            {
                Ok(equal == (op == CmpOp::Eq))
            }
            _ => self.compare(op, a, b).and_then(|result| self.truthy(result)),
        }
    }

    /// `a op b`, which need not be a `bool`.
    pub fn compare(&mut self, op: CmpOp, a: Value, b: Value) -> PyResult {
        self.burn(3)?;
        if op == CmpOp::Eq
            && let Some(equal) = self.quick_eq(a, b)
        {
            return Ok(equal.into());
        }
        match (a, b) {
            (Value::Tuple(_), Value::Tuple(_)) | (Value::List(_), Value::List(_)) => {
                return self.compare_sequences(op, a, b);
            }
            (Value::Str(a), Value::Str(b)) => {
                self.burn(self[a].len().min(self[b].len()) / 32)?;
                return Ok(op.holds(Some(self[a].cmp(&self[b]))).into());
            }
            _ if let Some(order) = number::order(self, a, b) => {
                return self.burn(number::bulk(self, a) + number::bulk(self, b)).map(|()| op.holds(order).into());
            }
            _ => {}
        }
        let (left, right) = (self.class_of(a), self.class_of(b));
        let mut tries = [(self.lookup(left, op.method()), [a, b]), (self.lookup(right, op.swapped().method()), [b, a])];
        if op == CmpOp::Ne
            && tries.iter().all(|(method, _)| *method == self.lookup(class::OBJECT, sym::__ne__))
            && let Some(equal) = self.quick_eq(a, b)
        {
            return Ok((!equal).into());
        }
        if left != right && self.is_subclass(right, left) {
            tries.reverse();
        }
        match self.first_implemented(tries)? {
            Some(result) => Ok(result),
            None if op.is_equality() => Ok(((a == b) == (op == CmpOp::Eq)).into()),
            None => {
                let symbol = ["==", "!=", "<", "<=", ">", ">="][op as usize];
                raise!(
                    TYPE_ERROR,
                    "'{symbol}' not supported between instances of '{}' and '{}'",
                    self[left].name,
                    self[right].name
                )
            }
        }
    }

    /// Two plain lists or two plain tuples, by their first items that differ.
    pub(in crate::python) fn compare_sequences(&mut self, op: CmpOp, a: Value, b: Value) -> PyResult {
        let len = |vm: &Self, sequence| vm.quick_len(sequence).unwrap_or_default();
        if op.is_equality() && matches!(a, Value::List(_)) && len(self, a) != len(self, b) {
            return Ok((op == CmpOp::Ne).into());
        }
        let mut index = 0;
        loop {
            let (left, right) = (self.items(a).unwrap_or_default(), self.items(b).unwrap_or_default());
            let same = left.iter().zip(right).skip(index).take_while(|(x, y)| x == y).count();
            index += same;
            let (Some(&x), Some(&y)) = (left.get(index), right.get(index)) else {
                let order = left.len().cmp(&right.len());
                return self.burn(same).map(|()| op.holds(Some(order)).into());
            };
            self.burn(same + 2)?;
            if let (Value::Int(x), Value::Int(y)) = (x, y) {
                return Ok(op.holds(Some(x.cmp(&y))).into());
            } else if !self.nested(|vm| vm.eq(x, y))? {
                return if op.is_equality() {
                    Ok((op == CmpOp::Ne).into())
                } else {
                    self.nested(|vm| vm.compare(op, x, y))
                };
            }
            index += 1;
        }
    }
}
