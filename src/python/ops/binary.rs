//! Arithmetic and bitwise operators.

use crate::python::types::number;
use crate::python::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinOp {
    Add,
    Sub,
    Mul,
    MatMul,
    Div,
    FloorDiv,
    Mod,
    Pow,
    LShift,
    RShift,
    And,
    Or,
    Xor,
    DivMod,
}

impl BinOp {
    pub const ALL: [Self; 14] = {
        use BinOp::*;
        [Add, Sub, Mul, MatMul, Div, FloorDiv, Mod, Pow, LShift, RShift, And, Or, Xor, DivMod]
    };

    /// The name of the method, such as `__add__`.
    pub fn forward(self) -> Sym {
        sym::__add__.offset(self as u32)
    }

    pub fn reflected(self) -> Sym {
        sym::__radd__.offset(self as u32)
    }

    pub fn in_place(self) -> Option<Sym> {
        (self != Self::DivMod).then(|| sym::__iadd__.offset(self as u32))
    }

    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "@", "/", "//", "%", "** or pow()", "<<", ">>", "&", "|", "^", "divmod()"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Neg,
    Pos,
    Invert,
    Abs,
}

impl UnaryOp {
    pub const ALL: [Self; 4] = [Self::Neg, Self::Pos, Self::Invert, Self::Abs];

    pub fn method(self) -> Sym {
        sym::__neg__.offset(self as u32)
    }
}

impl Vm {
    pub fn binary(&mut self, op: BinOp, a: Value, b: Value) -> PyResult {
        if number::is_number(a)
            && number::is_number(b)
            && let result = number::binary(self, op, a, b)?
            && result != Value::NotImplemented
        {
            return Ok(result);
        }
        let (left, right) = (self.class_of(a), self.class_of(b));
        let mut tries = [(self.lookup(left, op.forward()), [a, b]), (None, [b, a])];
        if left != right {
            tries[1].0 = self.lookup(right, op.reflected());
            // A sequence repeats or joins only if the other operand has no say, so `[1] * np.int8(2)` asks numpy.
            let is_sequence =
                matches!(a, Value::List(_) | Value::Tuple(_) | Value::Str(_)) && matches!(op, BinOp::Add | BinOp::Mul);
            if is_sequence || self.is_subclass(right, left) && !self.is_inherited(right, left, op.reflected()) {
                tries.reverse();
            }
        }
        match self.first_implemented(tries)? {
            Some(result) => Ok(result),
            None => raise!(
                TYPE_ERROR,
                "unsupported operand type(s) for {}: '{}' and '{}'",
                op.symbol(),
                self[left].name,
                self[right].name
            ),
        }
    }

    /// The first answer of these methods that is not `NotImplemented`.
    #[inline]
    pub(super) fn first_implemented(&mut self, tries: [(Option<Value>, [Value; 2]); 2]) -> PyResult<Option<Value>> {
        for (method, args) in tries {
            if let Some(method) = method {
                match self.call_unbound(method, &args)? {
                    Value::NotImplemented => {}
                    result => return Ok(Some(result)),
                }
            }
        }
        Ok(None)
    }

    /// `a op= b`
    pub fn in_place(&mut self, op: BinOp, a: Value, b: Value) -> PyResult {
        // As in `binary`, a list grows only if the other operand has no say, so `items += array` gives an array.
        if let (BinOp::Add | BinOp::Mul, Value::List(_), Value::Instance(_) | Value::Array(_) | Value::Native(_)) =
            (op, a, b)
            && let Some(result) = self.first_implemented([(self.special(b, op.reflected()), [b, a]), (None, [a, b])])?
        {
            return Ok(result);
        }
        match op.in_place().map(|method| self.call_special(method, [a, b])).transpose()?.flatten() {
            None | Some(Value::NotImplemented) => self.binary(op, a, b),
            Some(result) => Ok(result),
        }
    }

    #[inline]
    pub fn unary(&mut self, op: UnaryOp, value: Value) -> PyResult {
        if let Some(result) = number::unary(self, op, value) {
            return self.burn(2 * number::bulk(self, result)).map(|()| result);
        }
        let symbol = ["unary -", "unary +", "unary ~", "abs()"][op as usize];
        self.call_special(op.method(), [value])?
            .map_or_else(|| raise!(TYPE_ERROR, "bad operand type for {symbol}: '{}'", self.type_name(value)), Ok)
    }
}
