//! Arithmetic on `int`, `bool` and `float`.

use std::cmp::Ordering;
use std::convert::identity;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

use crate::python::*;

pub(super) fn define(vm: &mut Vm) {
    for class in [class::INT, class::FLOAT] {
        // An int's methods leave floats to the float's, which a subclass such as numpy's may override.
        let operands = move |vm: &Vm, a, b| {
            let is_known = |value| is_int(value) || class == class::FLOAT && matches!(value, Value::Float(_));
            Some([vm.plain(a), vm.plain(b)]).filter(|both| both.iter().copied().all(is_known))
        };
        let mut number = vm.define(class);
        for op in BinOp::ALL {
            if op != BinOp::MatMul && (class == class::INT || !is_bitwise(op)) {
                let apply = move |vm: &mut Vm, a, b| {
                    operands(vm, a, b).map_or(Ok(Value::NotImplemented), |[a, b]| binary(vm, op, a, b))
                };
                number
                    .special(op.forward(), move |vm, [a, b]| apply(vm, a, b))
                    .special(op.reflected(), move |vm, [b, a]| apply(vm, a, b));
            }
        }
        for op in CmpOp::ALL {
            number.special(op.method(), move |vm, [a, b]| {
                vm.burn(bulk(vm, vm.plain(a)) + bulk(vm, vm.plain(b)))?;
                Ok(operands(vm, a, b)
                    .and_then(|[a, b]| order(vm, a, b))
                    .map_or(Value::NotImplemented, |order| op.holds(order).into()))
            });
        }
        for op in UnaryOp::ALL.into_iter().filter(|&op| class == class::INT || op != UnaryOp::Invert) {
            number.special(op.method(), move |vm, [this]| {
                vm.burn(2 * bulk(vm, vm.plain(this)))?;
                unary(vm, op, vm.plain(this)).ok_or_else(|| vm.wrong_type("a number", this))
            });
        }
        number
            .special(sym::__bool__, |vm, [this]| vm.truthy(vm.plain(this)).map(Value::from))
            .special(sym::__hash__, |vm, [this]| vm.hash(vm.plain(this)).map(Value::from));
    }
}

fn is_bitwise(op: BinOp) -> bool {
    matches!(op, BinOp::LShift | BinOp::RShift | BinOp::And | BinOp::Or | BinOp::Xor)
}

#[inline]
pub fn is_number(value: Value) -> bool {
    is_int(value) || matches!(value, Value::Float(_))
}

#[inline]
fn is_int(value: Value) -> bool {
    matches!(value, Value::Int(_) | Value::Big(_) | Value::True | Value::False)
}

/// The result for two machine integers, where it is one too.
#[inline(always)]
pub fn small(op: BinOp, a: i64, b: i64) -> Option<i64> {
    // Dividing 32-bit numbers is several times faster on many processors.
    let are_narrow = (a | b) as u64 >> 32 == 0;
    match op {
        BinOp::Add => a.checked_add(b),
        BinOp::Sub => a.checked_sub(b),
        BinOp::Mul if (a.unsigned_abs() | b.unsigned_abs()) >> 31 == 0 => Some(a * b),
        BinOp::Mul => a.checked_mul(b),
        BinOp::FloorDiv if are_narrow => (a as u32).checked_div(b as u32).map(i64::from),
        BinOp::Mod if are_narrow => (a as u32).checked_rem(b as u32).map(i64::from),
        BinOp::FloorDiv => a.checked_div(b).map(|_| Integer::div_floor(&a, &b)),
        BinOp::Mod => a.checked_rem(b).map(|_| a.mod_floor(&b)),
        BinOp::Pow => a.checked_pow(u32::try_from(b).ok()?),
        BinOp::LShift => (0..63).contains(&b).then(|| a << b).filter(|shifted| shifted >> b == a),
        BinOp::RShift => (b >= 0).then(|| a >> b.min(63)),
        BinOp::And => Some(a & b),
        BinOp::Or => Some(a | b),
        BinOp::Xor => Some(a ^ b),
        BinOp::Div | BinOp::MatMul | BinOp::DivMod => None,
    }
}

/// The result of the four basic operations where an operand is a float and nothing can go wrong.
#[inline(always)]
pub fn quick_float(op: BinOp, a: Value, b: Value) -> Option<f64> {
    let (a, b) = match (a, b) {
        (Value::Float(a), Value::Float(b)) => (a.get(), b.get()),
        (Value::Float(a), Value::Int(b)) => (a.get(), b as f64),
        (Value::Int(a), Value::Float(b)) => (a as f64, b.get()),
        (Value::Int(a), Value::Int(b)) if op == BinOp::Div && (a.unsigned_abs() | b.unsigned_abs()) >> 53 == 0 => {
            (a as f64, b as f64)
        }
        _ => return None,
    };
    match op {
        BinOp::Add => Some(a + b),
        BinOp::Sub => Some(a - b),
        BinOp::Mul => Some(a * b),
        BinOp::Div if b != 0.0 => Some(a / b),
        _ => None,
    }
}

/// `a op b` for plain numbers, and `NotImplemented` for anything else.
pub fn binary(vm: &mut Vm, op: BinOp, a: Value, b: Value) -> PyResult {
    if !is_number(a) || !is_number(b) || op == BinOp::MatMul {
        return Ok(Value::NotImplemented);
    }
    if op == BinOp::DivMod {
        let both = [binary(vm, BinOp::FloorDiv, a, b)?, binary(vm, BinOp::Mod, a, b)?];
        return Ok(vm.new_tuple(&both));
    }
    if !is_int(a) || !is_int(b) {
        return if is_bitwise(op) { Ok(Value::NotImplemented) } else { floats(vm, op, a, b) };
    }
    if let (Some(x), Some(y)) = (a.small_int(), b.small_int()) {
        let are_bools = !matches!(a, Value::Int(_)) && !matches!(b, Value::Int(_));
        match (small(op, x, y), op) {
            (Some(bit), BinOp::And | BinOp::Or | BinOp::Xor) if are_bools => return Ok((bit != 0).into()),
            (Some(result), _) => return Ok(result.into()),
            (None, BinOp::Div) if y != 0 && (x.unsigned_abs() | y.unsigned_abs()) >> 53 == 0 => {
                return Ok((x as f64 / y as f64).into());
            }
            _ => {}
        }
    }
    let (x, y) = (vm.big(a)?, vm.big(b)?);
    if op == BinOp::Pow && y.is_negative() {
        return floats(vm, op, a, b);
    }
    bigs(vm, op, x, y)
}

fn bigs(vm: &mut Vm, op: BinOp, a: BigInt, b: BigInt) -> PyResult {
    let words = |bits: u64| usize::try_from(bits / 64 + 1).unwrap_or(usize::MAX);
    let (long_a, long_b, count) = (words(a.bits()), words(b.bits()), b.to_u64().unwrap_or(u64::MAX));
    vm.burn(40 + long_a + long_b)?;
    let result = match op {
        BinOp::Div | BinOp::FloorDiv | BinOp::Mod if b.is_zero() => {
            return raise!(
                ZERO_DIVISION_ERROR,
                "{}",
                match op {
                    BinOp::Div => "division by zero",
                    BinOp::Mod => "integer modulo by zero",
                    _ => "integer division or modulo by zero",
                }
            );
        }
        BinOp::LShift | BinOp::RShift if b.is_negative() => return raise!(VALUE_ERROR, "negative shift count"),
        BinOp::Add => a + b,
        BinOp::Sub => a - b,
        BinOp::And => a & b,
        BinOp::Or => a | b,
        BinOp::Xor => a ^ b,
        BinOp::Mul => vm.burn(long_a.saturating_mul(long_b)).map(|()| a * b)?,
        BinOp::FloorDiv => vm.burn(long_a.saturating_mul(long_b)).map(|()| a.div_floor(&b))?,
        BinOp::Mod => vm.burn(long_a.saturating_mul(long_b)).map(|()| a.mod_floor(&b))?,
        BinOp::Div => return vm.burn(2 * long_a.max(long_b)).and_then(|()| ratio(&a, &b)),
        BinOp::LShift if a.is_zero() => a,
        BinOp::LShift => vm.reserve(words(count).saturating_add(long_a), 8).map(|()| a << count)?,
        BinOp::RShift => &a >> count.min(a.bits() + 1),
        BinOp::Pow if a.bits() <= 1 => a.pow(if b.is_zero() { 0 } else { 2 - u32::from(b.is_odd()) }),
        BinOp::Pow => {
            let long = words(a.bits().saturating_mul(count));
            vm.reserve(long, 8)?;
            vm.burn((long / 2).saturating_pow(2)).map(|()| a.pow(count as u32))?
        }
        BinOp::MatMul | BinOp::DivMod => return Ok(Value::NotImplemented),
    };
    Ok(vm.new_int(result))
}

/// `a / b`, rounded once.
fn ratio(a: &BigInt, b: &BigInt) -> PyResult {
    // A quotient of 62 or 63 bits, whose last stands for any remainder, rounds as the exact one does.
    let shift = 62 + b.bits() as i64 - a.bits() as i64;
    let (quotient, remainder) = (a.magnitude() << shift.max(0)).div_rem(&(b.magnitude() << (-shift).max(0)));
    let rounded = (quotient.to_u64().unwrap_or_default() | u64::from(!remainder.is_zero())) as f64;
    match libm::scalbn(rounded, (-shift).clamp(-5000, 5000) as i32) {
        f64::INFINITY => raise!(OVERFLOW_ERROR, "integer division result too large for a float"),
        size => Ok(if a.is_negative() == b.is_negative() { size } else { -size }.into()),
    }
}

/// `divmod` of floats, by a divisor that is not zero: the remainder has its sign. `round` gives each step the precision
/// of a narrower type.
#[inline]
pub fn float_divmod(a: f64, b: f64, round: impl Fn(f64) -> f64) -> (f64, f64) {
    let remainder = libm::fmod(a, b);
    let (quotient, remainder) = match round(round(a - remainder) / b) {
        quotient if remainder == 0.0 => (quotient, 0.0_f64.copysign(b)),
        quotient if (b < 0.0) != (remainder < 0.0) => (round(quotient - 1.0), remainder + b),
        quotient => (quotient, remainder),
    };
    let floor = if quotient - quotient.floor() > 0.5 { quotient.floor() + 1.0 } else { quotient.floor() };
    (if quotient == 0.0 { 0.0_f64.copysign(a / b) } else { floor }, remainder)
}

fn floats(vm: &mut Vm, op: BinOp, a: Value, b: Value) -> PyResult {
    let (a, b) = (vm.float(a)?, vm.float(b)?);
    // A remainder takes a step for each bit of the quotient.
    vm.burn(if a.abs() > 1e12 * b.abs() { 150 } else { 12 })?;
    Ok(match op {
        BinOp::Div if b == 0.0 => return raise!(ZERO_DIVISION_ERROR, "float division by zero"),
        BinOp::FloorDiv if b == 0.0 => return raise!(ZERO_DIVISION_ERROR, "float floor division by zero"),
        BinOp::Mod if b == 0.0 => return raise!(ZERO_DIVISION_ERROR, "float modulo by zero"),
        BinOp::FloorDiv => float_divmod(a, b, identity).0.into(),
        BinOp::Mod => float_divmod(a, b, identity).1.into(),
        BinOp::Pow => match pxfm::f_pow(a, b) {
            power if power.is_finite() || !a.is_finite() || !b.is_finite() => power.into(),
            _ if a == 0.0 => return raise!(ZERO_DIVISION_ERROR, "0.0 cannot be raised to a negative power"),
            power if power.is_nan() => return Err(Error::unsupported("a complex number")),
            _ => return raise!(OVERFLOW_ERROR, "(34, 'Numerical result out of range')"),
        },
        _ => quick_float(op, a.into(), b.into()).map_or(Value::NotImplemented, Value::from),
    })
}

/// `op value` for a plain number.
#[inline]
pub fn unary(vm: &mut Vm, op: UnaryOp, value: Value) -> Option<Value> {
    if let Value::Float(float) = value {
        return [Some(-float.get()), Some(float.get()), None, Some(float.get().abs())][op as usize].map(Value::from);
    }
    if let Some(int) = value.small_int().filter(|&int| int != i64::MIN) {
        return Some([-int, int, !int, int.abs()][op as usize].into());
    }
    let int = if let Value::Big(id) = value { vm[id].clone() } else { value.small_int()?.into() };
    Some(vm.new_int(match op {
        UnaryOp::Neg => -int,
        UnaryOp::Pos => int,
        UnaryOp::Invert => !int,
        UnaryOp::Abs => int.abs(),
    }))
}

/// The fuel for one pass over a number.
#[inline]
pub fn bulk(vm: &Vm, number: Value) -> usize {
    if let Value::Big(id) = number { 20 + vm[id].size() / 8 } else { 0 }
}

/// The exact order of two plain numbers, itself `None` if one is NaN.
#[inline]
pub fn order(vm: &Vm, a: Value, b: Value) -> Option<Option<Ordering>> {
    let big =
        |value| if let Value::Big(id) = value { Some(vm[id].clone()) } else { value.small_int().map(BigInt::from) };
    Some(match (a, b) {
        (Value::Float(a), Value::Float(b)) => a.get().partial_cmp(&b.get()),
        (Value::Float(_), _) => order(vm, b, a)?.map(Ordering::reverse),
        _ if !is_int(a) => return None,
        (_, Value::Float(b)) => match (a.small_int(), b.get()) {
            (Some(a), b) if a.unsigned_abs() >> 53 == 0 => (a as f64).partial_cmp(&b),
            (_, b) => BigInt::from_f64(b).map_or(0.0.partial_cmp(&b), |b| big(a).map(|a| a.cmp(&b))),
        },
        _ if !is_int(b) => return None,
        _ if let (Some(a), Some(b)) = (a.small_int(), b.small_int()) => Some(a.cmp(&b)),
        _ => Some(big(a)?.cmp(&big(b)?)),
    })
}
