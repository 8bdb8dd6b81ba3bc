//! `float`: making, showing, rounding and converting. Its arithmetic is in `number`.

use num_bigint::BigInt;
use num_traits::Float as _;

use super::format::{Spec, float_repr};
use super::int::{from_float, literal, without_underscores};
use super::str::{repr, scan};
use crate::python::*;

fn receiver(vm: &Vm, this: Value) -> PyResult<f64> {
    if let Value::Float(float) = vm.plain(this) { Ok(float.get()) } else { Err(vm.wrong_type("float", this)) }
}

/// Python's `float(value)`, which also reads text.
pub fn convert(vm: &mut Vm, value: Value) -> PyResult<f64> {
    if matches!(value, Value::Int(_) | Value::Float(_)) {
        return vm.float(value);
    }
    if let Some(float) = vm.call_special(sym::__float__, [value])? {
        return receiver(vm, float);
    }
    let Some(text) = literal(vm, value)? else { return vm.float(value) };
    match without_underscores(&text, |c| c.is_ascii_digit()).and_then(|text| text.parse().ok()) {
        Some(float) => Ok(float),
        None => raise!(
            VALUE_ERROR,
            "could not convert string to float: {}",
            repr(&text.chars().take(200).collect::<String>())
        ),
    }
}

/// `round(float, digits)`: the nearest float to the exact value rounded in decimal, half to even.
fn round_to(vm: &mut Vm, float: f64, digits: i64) -> PyResult<f64> {
    vm.burn(150 + 8 * libm::frexp(float).1.unsigned_abs() as usize)?;
    let text = match digits {
        _ if !float.is_finite() || digits > 323 => return Ok(float),
        ..-308 => return Ok(0.0 * float),
        0.. => vm.burn(20 * digits as usize).map(|()| format!("{float:.*}", digits as usize))?,
        _ => {
            // One more digit stands for any fraction, which is all that a tie depends on.
            let whole = from_float(vm, float).and_then(|whole| vm.big(whole))?;
            let tenths = vm.new_int(whole * 10 + if float.fract() == 0.0 { 0 } else { float.signum() as i32 });
            let rounded = vm.call_method(tenths, sym::__round__, &[Value::Int(digits - 1)])?;
            format!("{}e-1", vm.repr(rounded)?)
        }
    };
    match text.parse::<f64>() {
        Ok(rounded) if rounded.is_finite() => Ok(rounded.copysign(float)),
        _ => raise!(OVERFLOW_ERROR, "rounded value too large to represent"),
    }
}

/// `float.__round__`
pub fn round(vm: &mut Vm, float: f64, digits: Value) -> PyResult {
    match digits.some() {
        None => from_float(vm, float.round_ties_even()),
        Some(digits) => vm.clamped_index(digits).and_then(|digits| round_to(vm, float, digits)).map(Value::from),
    }
}

fn as_ratio(vm: &mut Vm, [this]: [Value; 1]) -> PyResult {
    let float = receiver(vm, this)?;
    from_float(vm, float)?;
    let (mantissa, exponent, sign) = float.integer_decode();
    let spare = mantissa.trailing_zeros() % 64;
    let exponent = if mantissa == 0 { 0 } else { i32::from(exponent) + spare as i32 };
    let ratio = [(BigInt::from(mantissa >> spare) * sign) << exponent.max(0), BigInt::from(1) << (-exponent).max(0)];
    let ratio = ratio.map(|int| vm.new_int(int));
    Ok(vm.new_tuple(&ratio))
}

pub(super) fn define(vm: &mut Vm) {
    let mut class = vm.define(class::FLOAT);
    let roundings = [f64::trunc, f64::trunc, f64::floor, f64::ceil];
    for (name, whole) in ["__int__", "__trunc__", "__floor__", "__ceil__"].into_iter().zip(roundings) {
        class.method(name, "self, /", move |vm, [this]| from_float(vm, whole(receiver(vm, this)?)));
    }
    let itself = |vm: &mut Vm, [this]: [Value; 1]| Ok(receiver(vm, this)?.into());
    class
        .function("__new__", "cls, x=, /", |vm, [class, value]| {
            convert(vm, value.or(0)).and_then(|float| vm.wrap(class, float.into()))
        })
        .special(sym::__float__, itself)
        .special(sym::__repr__, |vm, [this]| {
            vm.burn(200).and_then(|()| Ok(vm.new_str(&float_repr(receiver(vm, this)?))))
        })
        .special(sym::__format__, |vm, [this, spec]| {
            let (float, spec) = (receiver(vm, this)?, scan(vm, spec)?);
            let text = if spec.is_empty() { vm.str(this)? } else { Spec::parse(&spec)?.float(vm, float)? };
            Ok(vm.new_str(&text))
        })
        .method("__round__", "self, ndigits=, /", |vm, [this, digits]| round(vm, receiver(vm, this)?, digits))
        .method("conjugate", "self, /", itself)
        .getter("real", itself)
        .getter("imag", |_, _| Ok(0.0.into()))
        .method("is_integer", "self, /", |vm, [this]| Ok((receiver(vm, this)?.fract() == 0.0).into()))
        .method("as_integer_ratio", "self, /", as_ratio)
        .method("hex", "self, /", |vm, [this]| {
            let (write, float) = (vm.import_from("_hex_floats", "write")?, receiver(vm, this)?.into());
            vm.call(write, &[float])
        })
        .class_method("fromhex", "cls, string, /", |vm, [class, text]| {
            let float = vm.import_from("_hex_floats", "read").and_then(|read| vm.call(read, &[text]))?;
            vm.call(class, &[float])
        });
}
