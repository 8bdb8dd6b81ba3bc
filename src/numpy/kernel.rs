//! What each ufunc does to one element, and in which dtype.

use std::cmp::Ordering;

use super::dtype::{Dtype, Kind, to_bits, to_float};
use crate::python::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    FloorDiv,
    Mod,
    Fmod,
    Pow,
    LShift,
    RShift,
    And,
    Or,
    Xor,
    Max,
    Min,
    Fmax,
    Fmin,
    Gcd,
    Lcm,
    Hypot,
    Atan2,
    Copysign,
    LogicalAnd,
    LogicalOr,
    LogicalXor,
    Compare(CmpOp),
}

use Binary::*;

/// Each with its names, and the operator that stands for it.
pub const BINARY: &[(Binary, &str, Option<BinOp>)] = &[
    (Add, "add", Some(BinOp::Add)),
    (Sub, "subtract", Some(BinOp::Sub)),
    (Mul, "multiply", Some(BinOp::Mul)),
    (Div, "divide true_divide", Some(BinOp::Div)),
    (FloorDiv, "floor_divide", Some(BinOp::FloorDiv)),
    (Mod, "remainder mod", Some(BinOp::Mod)),
    (Pow, "power pow", Some(BinOp::Pow)),
    (LShift, "left_shift bitwise_left_shift", Some(BinOp::LShift)),
    (RShift, "right_shift bitwise_right_shift", Some(BinOp::RShift)),
    (And, "bitwise_and", Some(BinOp::And)),
    (Or, "bitwise_or", Some(BinOp::Or)),
    (Xor, "bitwise_xor", Some(BinOp::Xor)),
    (Fmod, "fmod", None),
    (Max, "maximum", None),
    (Min, "minimum", None),
    (Fmax, "fmax", None),
    (Fmin, "fmin", None),
    (Gcd, "gcd", None),
    (Lcm, "lcm", None),
    (Hypot, "hypot", None),
    (Atan2, "arctan2 atan2", None),
    (Copysign, "copysign", None),
    (LogicalAnd, "logical_and", None),
    (LogicalOr, "logical_or", None),
    (LogicalXor, "logical_xor", None),
    (Compare(CmpOp::Eq), "equal", None),
    (Compare(CmpOp::Ne), "not_equal", None),
    (Compare(CmpOp::Lt), "less", None),
    (Compare(CmpOp::Le), "less_equal", None),
    (Compare(CmpOp::Gt), "greater", None),
    (Compare(CmpOp::Ge), "greater_equal", None),
];

pub fn first_name(names: &str) -> &str {
    names.split(' ').next().unwrap_or_default()
}

#[cold]
fn no_loop<T>(name: &str) -> PyResult<T> {
    raise!(
        TYPE_ERROR,
        "ufunc '{name}' not supported for the input types, and the inputs could not be safely coerced to any supported types"
    )
}

#[cold]
fn not_for_objects<T>(name: &str) -> PyResult<T> {
    Err(Error::unsupported(format_args!("numpy.{name} of objects or text")))
}

impl Binary {
    pub fn name(self) -> &'static str {
        BINARY.iter().find(|row| row.0 == self).map_or("", |row| first_name(row.1))
    }

    pub fn is_logical(self) -> bool {
        matches!(self, LogicalAnd | LogicalOr | LogicalXor)
    }

    /// Whether it has only loops for floats, so that each operand finds its float dtype by itself.
    pub fn is_real(self) -> bool {
        matches!(self, Hypot | Atan2 | Copysign)
    }

    /// The dtype that it computes in, for operands that promote to `common`.
    #[inline]
    pub fn input(self, common: Dtype) -> PyResult<Dtype> {
        Ok(match (self, common.kind) {
            (Compare(_), _) | (_, Kind::Object) => common,
            (_, Kind::Text) => return not_for_objects(self.name()),
            (LogicalAnd | LogicalOr | LogicalXor, _) => Dtype::BOOL,
            (Hypot | Atan2 | Copysign, _) => common.as_float(),
            (LShift | RShift | And | Or | Xor, Kind::Float) | (Gcd | Lcm, Kind::Float | Kind::Bool) => {
                return no_loop(self.name());
            }
            (_, Kind::Float) => common,
            (Div, _) => Dtype::F64,
            (Sub, Kind::Bool) => {
                return raise!(
                    TYPE_ERROR,
                    "numpy boolean subtract, the `-` operator, is not supported, use the bitwise_xor, the `^` operator, or the logical_xor function instead."
                );
            }
            (FloorDiv | Mod | Fmod | Pow | LShift | RShift, Kind::Bool) => Dtype::I8,
            _ => common,
        })
    }

    #[inline]
    pub fn output(self, input: Dtype) -> Dtype {
        if let Compare(_) = self { Dtype::BOOL } else { input }
    }

    /// What reducing nothing gives.
    pub fn identity(self) -> Option<i64> {
        match self {
            Add | Or | Xor | Gcd | Hypot | LogicalOr | LogicalXor => Some(0),
            Mul | LogicalAnd => Some(1),
            And => Some(-1),
            _ => None,
        }
    }

    /// Fuel for an element.
    pub fn cost(self) -> usize {
        match self {
            Add | Sub | Mul | Div | And | Or | Xor | Max | Min | Compare(_) => 1,
            Gcd | Lcm | Pow => 60,
            _ => 10,
        }
    }

    /// Checks right operands.
    #[inline]
    pub fn check(self, dtype: Dtype, right: &[i64]) -> PyResult<()> {
        if self == Pow && dtype.kind == Kind::Signed && right.iter().any(|&power| power < 0) {
            return raise!(VALUE_ERROR, "Integers to negative integer powers are not allowed.");
        }
        Ok(())
    }

    #[inline(never)]
    pub fn apply(self, dtype: Dtype, a: i64, b: i64) -> i64 {
        match (self, dtype.kind) {
            (Compare(op), Kind::Float) => op.holds(to_float(a).partial_cmp(&to_float(b))).into(),
            (Compare(op), _) => op.holds(Some(dtype.sort_key(a).cmp(&dtype.sort_key(b)))).into(),
            (_, Kind::Float) => to_bits(dtype.round(self.on_floats(dtype, to_float(a), to_float(b)))),
            _ => dtype.wrap(self.on_ints(dtype, a, b)),
        }
    }

    /// Applies it to each pair, leaving the results in `left`. If `right` has one element, that serves for all.
    pub fn apply_all(self, dtype: Dtype, left: &mut [i64], right: &[i64]) {
        #[inline(always)]
        fn each(left: &mut [i64], right: &[i64], work: impl Fn(i64, i64) -> i64) {
            match *right {
                [b] => left.iter_mut().for_each(|a| *a = work(*a, b)),
                _ => left.iter_mut().zip(right).for_each(|(a, &b)| *a = work(*a, b)),
            }
        }
        #[inline(always)]
        fn floats(left: &mut [i64], right: &[i64], work: impl Fn(f64, f64) -> f64) {
            each(left, right, |a, b| to_bits(work(to_float(a), to_float(b))));
        }
        let holds = |order| if let Compare(op) = self { i64::from(op.holds(order)) } else { 0 };
        // Storing the results wraps them, or rounds them, to the dtype.
        match (self, dtype.kind) {
            (Add, Kind::Signed | Kind::Unsigned) => each(left, right, i64::wrapping_add),
            (Sub, Kind::Signed | Kind::Unsigned) => each(left, right, i64::wrapping_sub),
            (Mul, Kind::Signed | Kind::Unsigned) => each(left, right, i64::wrapping_mul),
            (Pow, Kind::Signed | Kind::Unsigned) if right == [2] => {
                left.iter_mut().for_each(|a| *a = a.wrapping_mul(*a))
            }
            (Max, Kind::Signed) => each(left, right, i64::max),
            (Min, Kind::Signed) => each(left, right, i64::min),
            (Compare(op), Kind::Signed | Kind::Unsigned) if op.is_equality() => {
                let flip = holds(None);
                each(left, right, |a, b| i64::from(a == b) ^ flip);
            }
            (Compare(CmpOp::Lt | CmpOp::Ge), Kind::Signed) => {
                let flip = holds(Some(Ordering::Equal));
                each(left, right, |a, b| i64::from(a < b) ^ flip);
            }
            (Compare(_), Kind::Signed) => {
                let flip = holds(Some(Ordering::Equal));
                each(left, right, |a, b| i64::from(a > b) ^ flip);
            }
            (Compare(CmpOp::Lt), Kind::Float) => each(left, right, |a, b| (to_float(a) < to_float(b)).into()),
            (Compare(CmpOp::Le), Kind::Float) => each(left, right, |a, b| (to_float(a) <= to_float(b)).into()),
            (Compare(CmpOp::Gt), Kind::Float) => each(left, right, |a, b| (to_float(a) > to_float(b)).into()),
            (Compare(CmpOp::Ge), Kind::Float) => each(left, right, |a, b| (to_float(a) >= to_float(b)).into()),
            (Add, Kind::Float) => floats(left, right, |a, b| a + b),
            (Sub, Kind::Float) => floats(left, right, |a, b| a - b),
            (Mul, Kind::Float) => floats(left, right, |a, b| a * b),
            (Div, Kind::Float) => floats(left, right, |a, b| a / b),
            (Max, Kind::Float) => floats(left, right, |a, b| Max.on_floats(dtype, a, b)),
            (Min, Kind::Float) => floats(left, right, |a, b| Min.on_floats(dtype, a, b)),
            (Pow, Kind::Float) if right == [to_bits(2.0)] => floats(left, &[0], |a, _| a * a),
            _ => each(left, right, |a, b| self.apply(dtype, a, b)),
        }
    }

    #[inline(always)]
    fn on_ints(self, dtype: Dtype, a: i64, b: i64) -> i64 {
        let signed = dtype.kind == Kind::Signed;
        let magnitude = |int: i64| if signed { int.unsigned_abs() } else { int as u64 };
        let is_inexact = || a.wrapping_rem(b) != 0 && (a < 0) != (b < 0);
        match self {
            Add => a.wrapping_add(b),
            Sub => a.wrapping_sub(b),
            Mul => a.wrapping_mul(b),
            FloorDiv | Mod | Fmod | Lcm if b == 0 => 0,
            FloorDiv if signed => a.wrapping_div(b) - i64::from(is_inexact()),
            FloorDiv => (a as u64 / b as u64) as i64,
            Mod if signed && is_inexact() => a.wrapping_rem(b) + b,
            Mod | Fmod if signed => a.wrapping_rem(b),
            Mod | Fmod => (a as u64 % b as u64) as i64,
            Pow => (0..64 - b.leading_zeros()).rev().fold(1, |power: i64, bit| {
                power.wrapping_mul(power).wrapping_mul(if b >> bit & 1 == 1 { a } else { 1 })
            }),
            LShift | RShift if b as u64 >= 64 => -i64::from(self == RShift && signed && a < 0),
            LShift => a << b,
            RShift if signed => a >> b,
            RShift => (a as u64 >> b) as i64,
            And | LogicalAnd => a & b,
            Or | LogicalOr => a | b,
            Xor | LogicalXor => a ^ b,
            Max | Fmax => std::cmp::max_by_key(a, b, |&int| dtype.sort_key(int)),
            Min | Fmin => std::cmp::min_by_key(a, b, |&int| dtype.sort_key(int)),
            Gcd => num_integer::gcd(magnitude(a), magnitude(b)) as i64,
            Lcm => (magnitude(a) / num_integer::gcd(magnitude(a), magnitude(b))).wrapping_mul(magnitude(b)) as i64,
            Div | Hypot | Atan2 | Copysign | Compare(_) => unreachable!("it does not compute in integers"),
        }
    }

    #[inline(always)]
    fn on_floats(self, dtype: Dtype, a: f64, b: f64) -> f64 {
        match self {
            Add => a + b,
            Sub => a - b,
            Mul => a * b,
            Div => a / b,
            FloorDiv => floor_division(dtype, a, b).0,
            Mod => floor_division(dtype, a, b).1,
            Fmod => libm::fmod(a, b),
            Pow if b == 2.0 => a * a,
            Pow if b == 0.5 && a > 0.0 => a.sqrt(),
            Pow if b == -1.0 => 1.0 / a,
            Pow => pxfm::f_pow(a, b),
            Max if a > b || a.is_nan() => a,
            Min if a < b || a.is_nan() => a,
            Fmax if a > b || b.is_nan() => a,
            Fmin if a < b || b.is_nan() => a,
            Max | Min | Fmax | Fmin => b,
            Hypot => libm::hypot(a, b),
            Atan2 => pxfm::f_atan2(a, b),
            Copysign => a.copysign(b),
            _ => unreachable!("it does not compute in floats"),
        }
    }

    pub fn on_objects(self, vm: &mut Vm, a: Value, b: Value) -> PyResult {
        vm.burn(10)?;
        match self {
            Compare(op) => {
                vm.compare(op, a, b).and_then(|result| vm.truthy(result)).map(|truth| Value::Int(truth.into()))
            }
            Max | Fmax => Ok(if vm.test(CmpOp::Ge, a, b)? { a } else { b }),
            Min | Fmin => Ok(if vm.test(CmpOp::Le, a, b)? { a } else { b }),
            LogicalAnd => Ok(if vm.truthy(a)? { b } else { a }),
            LogicalOr => Ok(if vm.truthy(a)? { a } else { b }),
            _ if let Some(&(.., Some(op))) = BINARY.iter().find(|row| row.0 == self) => vm.binary(op, a, b),
            _ => not_for_objects(self.name()),
        }
    }
}

/// The floored quotient and the remainder, with each step rounded as the dtype's own arithmetic would.
fn floor_division(dtype: Dtype, a: f64, b: f64) -> (f64, f64) {
    if b == 0.0 {
        return (a / b, libm::fmod(a, b));
    }
    types::number::float_divmod(a, b, |float| dtype.promote(Dtype::F32).round(float))
}

#[derive(Clone, Copy)]
pub enum Unary {
    Operator(UnaryOp),
    Sign,
    Square,
    Reciprocal,
    Not,
    Sqrt,
    /// To the nearest whole number, and from halfway to the even one.
    Rint,
    /// Rounds floats, and leaves integers as they are.
    Whole(fn(f64) -> f64),
    /// Computes in floats.
    Real(fn(f64) -> f64),
    /// Multiplies, in floats, by one number over another.
    Scale(f64, f64),
    Test(fn(f64) -> bool),
}

pub const UNARY: &[(Unary, &str)] = {
    use Unary::*;
    use std::f64::consts::PI;
    &[
        (Operator(UnaryOp::Neg), "negative"),
        (Operator(UnaryOp::Pos), "positive"),
        (Operator(UnaryOp::Invert), "invert bitwise_not bitwise_invert"),
        (Operator(UnaryOp::Abs), "absolute abs"),
        (Sign, "sign"),
        (Square, "square"),
        (Reciprocal, "reciprocal"),
        (Not, "logical_not"),
        (Whole(f64::floor), "floor"),
        (Whole(f64::ceil), "ceil"),
        (Whole(f64::trunc), "trunc"),
        (Rint, "rint"),
        (Real(f64::abs), "fabs"),
        (Sqrt, "sqrt"),
        (Real(libm::cbrt), "cbrt"),
        (Real(pxfm::f_exp), "exp"),
        (Real(libm::exp2), "exp2"),
        (Real(libm::expm1), "expm1"),
        (Real(pxfm::f_log), "log"),
        (Real(pxfm::f_log2), "log2"),
        (Real(pxfm::f_log10), "log10"),
        (Real(libm::log1p), "log1p"),
        (Real(pxfm::f_sin), "sin"),
        (Real(pxfm::f_cos), "cos"),
        (Real(pxfm::f_tan), "tan"),
        (Real(libm::asin), "arcsin asin"),
        (Real(libm::acos), "arccos acos"),
        (Real(libm::atan), "arctan atan"),
        (Real(libm::sinh), "sinh"),
        (Real(libm::cosh), "cosh"),
        (Real(libm::tanh), "tanh"),
        (Real(libm::asinh), "arcsinh asinh"),
        (Real(libm::acosh), "arccosh acosh"),
        (Real(libm::atanh), "arctanh atanh"),
        (Scale(PI, 180.0), "radians"),
        (Scale(PI, 180.0), "deg2rad"),
        (Scale(180.0, PI), "degrees"),
        (Scale(180.0, PI), "rad2deg"),
        (Test(f64::is_nan), "isnan"),
        (Test(f64::is_infinite), "isinf"),
        (Test(f64::is_finite), "isfinite"),
        (Test(|float| float.is_sign_negative() && !float.is_nan()), "signbit"),
    ]
};

impl Unary {
    /// The dtypes that it computes in and gives.
    pub fn dtypes(self, names: &str, own: Dtype) -> PyResult<(Dtype, Dtype)> {
        let input = match (self, own.kind) {
            (Self::Operator(_) | Self::Square, Kind::Object) => own,
            (Self::Test(_), Kind::Object | Kind::Text) => return no_loop(first_name(names)),
            (_, Kind::Object | Kind::Text) => return not_for_objects(first_name(names)),
            (Self::Operator(UnaryOp::Neg) | Self::Sign, Kind::Bool)
            | (Self::Operator(UnaryOp::Invert), Kind::Float) => {
                return no_loop(first_name(names));
            }
            (Self::Square | Self::Reciprocal, Kind::Bool) => Dtype::I8,
            (Self::Sqrt | Self::Rint | Self::Real(_) | Self::Scale(..) | Self::Test(_), _) => own.as_float(),
            (Self::Not, _) => Dtype::BOOL,
            _ => own,
        };
        Ok((input, if let Self::Test(_) = self { Dtype::BOOL } else { input }))
    }

    /// Applies it in place. Storing the results wraps them, or rounds them, to the dtype.
    pub fn apply_all(self, dtype: Dtype, lane: &mut [i64]) {
        let each = lane.iter_mut();
        match (self, dtype.kind) {
            (Self::Sqrt, _) => each.for_each(|bits| *bits = to_bits(to_float(*bits).sqrt())),
            (Self::Rint, _) => each.for_each(|bits| *bits = to_bits(rint(to_float(*bits)))),
            (Self::Operator(UnaryOp::Abs), Kind::Signed) => each.for_each(|bits| *bits = bits.wrapping_abs()),
            (Self::Operator(UnaryOp::Abs), Kind::Float) => each.for_each(|bits| *bits &= i64::MAX),
            (Self::Operator(UnaryOp::Neg), Kind::Signed) => each.for_each(|bits| *bits = bits.wrapping_neg()),
            _ => each.for_each(|bits| *bits = self.apply(dtype, *bits)),
        }
    }

    #[inline(never)]
    pub fn apply(self, dtype: Dtype, bits: i64) -> i64 {
        if !dtype.is_float() {
            return dtype.wrap(match self {
                Self::Operator(UnaryOp::Neg) => bits.wrapping_neg(),
                Self::Operator(UnaryOp::Invert) | Self::Not if dtype == Dtype::BOOL => bits ^ 1,
                Self::Operator(UnaryOp::Invert) => !bits,
                Self::Operator(UnaryOp::Abs) if dtype.kind == Kind::Signed => bits.wrapping_abs(),
                Self::Sign if dtype.kind == Kind::Signed => bits.signum(),
                Self::Sign => (bits != 0).into(),
                Self::Square => bits.wrapping_mul(bits),
                Self::Reciprocal => Dtype::F64.cast(to_bits(1.0 / to_float(dtype.cast(bits, Dtype::F64))), dtype),
                _ => bits,
            });
        }
        let float = to_float(bits);
        to_bits(dtype.round(match self {
            Self::Operator(UnaryOp::Neg) => -float,
            Self::Operator(UnaryOp::Abs) => float.abs(),
            Self::Sign if float == 0.0 => 0.0,
            Self::Sign => float.signum(),
            Self::Square => float * float,
            Self::Sqrt => float.sqrt(),
            Self::Rint => rint(float),
            Self::Reciprocal => 1.0 / float,
            Self::Whole(function) | Self::Real(function) => function(float),
            Self::Scale(above, below) => {
                let precise = dtype.promote(Dtype::F32);
                precise.round(float * precise.round(precise.round(above) / precise.round(below)))
            }
            Self::Test(test) => return test(float).into(),
            _ => float,
        }))
    }
}

/// `round_ties_even`, without the library call that it is on plain x86-64: floats from 2**52 up have no fraction.
#[inline(always)]
fn rint(float: f64) -> f64 {
    const WHOLE: f64 = (1_u64 << 52) as f64;
    if float.abs() < WHOLE { (float.abs() + WHOLE - WHOLE).copysign(float) } else { float }
}
