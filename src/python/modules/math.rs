//! The part of `math` that is in Rust. Every function is computed in software, so it is the same on all platforms. The
//! common ones are correctly rounded, which is nearly always what the C library under CPython gives.

use std::f64::consts;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};
use smallvec::SmallVec;

use crate::python::types::int;
use crate::python::*;

fn domain<T>() -> PyResult<T> {
    raise!(VALUE_ERROR, "math domain error")
}

/// A result, unless it is a NaN or an infinity that the arguments do not explain.
#[inline]
fn checked(result: f64, args: &[f64], can_overflow: bool) -> PyResult {
    let overflowed = result.is_infinite() && args.iter().all(|arg| arg.is_finite());
    if overflowed && can_overflow {
        raise!(OVERFLOW_ERROR, "math range error")
    } else if overflowed || result.is_nan() && !args.iter().any(|arg| arg.is_nan()) {
        domain()
    } else {
        Ok(result.into())
    }
}

/// A logarithm, also of an integer too large for a float.
fn logarithm(vm: &mut Vm, value: Value, log: fn(f64) -> f64) -> PyResult<f64> {
    vm.burn(20)?;
    match vm.plain(value) {
        Value::Big(id) if vm[id].is_negative() => domain(),
        Value::Big(id) if vm[id].bits() > 1023 => {
            vm.burn(vm[id].size())?;
            let top = (&vm[id] >> (vm[id].bits() - 100)).to_f64().unwrap_or_default();
            Ok(log(libm::ldexp(top, -100)) + log(2.0) * vm[id].bits() as f64)
        }
        _ => vm.float(value).and_then(|float| if float <= 0.0 { domain() } else { Ok(log(float)) }),
    }
}

fn floats(vm: &mut Vm, values: Value) -> PyResult<SmallVec<f64, 4>> {
    let mut floats = SmallVec::new();
    vm.for_each(values, |vm, value| vm.burn(20).and_then(|()| vm.float(value)).map(|float| floats.push(float)))?;
    Ok(floats)
}

/// A vector's length, with the rounding error of each square and sum carried along, so that it is rounded once.
fn norm(parts: &[f64]) -> f64 {
    // A distance on a board, in halves of a cell: the sum is exact, and correcting its root would change nothing.
    match *parts {
        [x, y] if [x, y].iter().all(|&part| f64::from((2.0 * part.abs()) as u8) == 2.0 * part.abs()) => {
            (x * x + y * y).sqrt()
        }
        _ => corrected_norm(parts),
    }
}

fn corrected_norm(parts: &[f64]) -> f64 {
    let largest = parts.iter().fold(0.0_f64, |largest, part| largest.max(part.abs()));
    if largest.is_finite() && parts.iter().any(|part| part.is_nan()) {
        return f64::NAN;
    } else if largest.is_infinite() || largest == 0.0 || parts.len() == 1 {
        return largest;
    }
    let exponent = libm::frexp(largest).1;
    // The sum starts at 1, which keeps it larger than any term.
    let add_product = |(sum, square_error, sum_error): (f64, f64, f64), a: f64, b: f64| {
        let (product, next) = (a * b, sum + a * b);
        (next, square_error + libm::fma(a, b, -product), sum_error + (sum - next + product))
    };
    let total = |(sum, square_error, sum_error): (f64, f64, f64)| sum - 1.0 + (square_error + sum_error);
    let scaled = parts.iter().map(|&part| libm::ldexp(part, -exponent));
    let squares = scaled.fold((1.0, 0.0, 0.0), |sums, part| add_product(sums, part, part));
    let root = total(squares).sqrt();
    libm::ldexp(root + total(add_product(squares, -root, root)) / (2.0 * root), exponent)
}

fn rounder(module: &mut Definer, name: &'static str, round: fn(f64) -> f64) {
    let method = module.vm.intern(&format!("__{name}__"));
    module.function(name, "x, /", move |vm, [value]| match value {
        Value::Int(_) => Ok(value),
        Value::Float(float) => int::from_float(vm, round(float.get())),
        _ if let Some(whole) = vm.call_special(method, [value])? => Ok(whole),
        _ if name == "trunc" => raise!(TYPE_ERROR, "type {} doesn't define __trunc__ method", vm.type_name(value)),
        _ => vm.float(value).and_then(|float| int::from_float(vm, round(float))),
    });
}

fn fold_integers(vm: &mut Vm, values: Value, start: i32, join: fn(&BigInt, &BigInt) -> BigInt) -> PyResult {
    let mut result = BigInt::from(start);
    vm.for_each(values, |vm, value| {
        let int = vm.big(value)?;
        vm.burn((10 + int.size() + result.size()).saturating_pow(2)).map(|()| result = join(&result, &int))
    })?;
    Ok(vm.new_int(result))
}

pub(super) fn define(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    /// A function's name, its work, and whether an infinite result is an overflow rather than a pole.
    type Unary = (&'static str, fn(f64) -> f64, bool);
    type Binary = (&'static str, fn(f64, f64) -> f64, bool);
    #[rustfmt::skip]
    let unary: [Unary; 21] = [
        ("sqrt", f64::sqrt, false), ("cbrt", libm::cbrt, false), ("fabs", f64::abs, false),
        ("exp", pxfm::f_exp, true), ("exp2", libm::exp2, true), ("expm1", libm::expm1, true),
        ("log1p", libm::log1p, false), ("erf", libm::erf, false), ("erfc", libm::erfc, false),
        ("sin", pxfm::f_sin, false), ("cos", pxfm::f_cos, false), ("tan", pxfm::f_tan, false),
        ("asin", libm::asin, false), ("acos", libm::acos, false), ("atan", libm::atan, false),
        ("sinh", libm::sinh, true), ("cosh", libm::cosh, true), ("tanh", libm::tanh, false),
        ("asinh", libm::asinh, false), ("acosh", libm::acosh, false), ("atanh", libm::atanh, false),
    ];
    #[rustfmt::skip]
    let binary: [Binary; 6] = [
        ("pow", pxfm::f_pow, true), ("atan2", pxfm::f_atan2, false), ("fmod", libm::fmod, false),
        ("remainder", libm::remainder, false), ("copysign", f64::copysign, false), ("nextafter", libm::nextafter, true),
    ];
    let mut module = vm.define_module(module);
    for (name, function, can_overflow) in unary {
        module.function(name, "x, /", move |vm, [x]| {
            vm.burn(15).and_then(|()| vm.float(x)).and_then(|x| checked(function(x), &[x], can_overflow))
        });
    }
    for (name, function, can_overflow) in binary {
        module.function(name, if name == "nextafter" { "x, y, /, ..." } else { "x, y, /" }, move |vm, [x, y]| {
            let (x, y) = (vm.float(x)?, vm.float(y)?);
            vm.burn(40).and_then(|()| checked(function(x, y), &[x, y], can_overflow && x != 0.0))
        });
    }
    for (name, test) in
        [("isnan", f64::is_nan as fn(f64) -> bool), ("isinf", f64::is_infinite), ("isfinite", f64::is_finite)]
    {
        module.function(name, "x, /", move |vm, [x]| Ok(test(vm.float(x)?).into()));
    }
    for (name, value) in
        [("pi", consts::PI), ("e", consts::E), ("tau", consts::TAU), ("inf", f64::INFINITY), ("nan", f64::NAN)]
    {
        module.value(name, value.into());
    }
    rounder(&mut module, "floor", f64::floor);
    rounder(&mut module, "ceil", f64::ceil);
    rounder(&mut module, "trunc", f64::trunc);
    module
        .function("radians", "x, /", |vm, [x]| Ok((vm.float(x)? * (consts::PI / 180.0)).into()))
        .function("degrees", "x, /", |vm, [x]| Ok((vm.float(x)? * (180.0 / consts::PI)).into()))
        .function("log2", "x, /", |vm, [x]| Ok(logarithm(vm, x, pxfm::f_log2)?.into()))
        .function("log10", "x, /", |vm, [x]| Ok(logarithm(vm, x, pxfm::f_log10)?.into()))
        .function("log", "x, base=, /", |vm, [x, base]| {
            let log = logarithm(vm, x, pxfm::f_log)?.into();
            let Some(base) = base.given() else { return Ok(log) };
            logarithm(vm, base, pxfm::f_log).and_then(|unit| vm.binary(BinOp::Div, log, unit.into()))
        })
        .function("hypot", "*coordinates", |vm, [parts]| Ok(norm(&floats(vm, parts)?).into()))
        .function("dist", "p, q, /", |vm, [from, to]| {
            let (mut from, to) = (floats(vm, from)?, floats(vm, to)?);
            if from.len() != to.len() {
                return raise!(VALUE_ERROR, "both points must have the same number of dimensions");
            }
            from.iter_mut().zip(to).for_each(|(from, to)| *from -= to);
            Ok(norm(&from).into())
        })
        .function("modf", "x, /", |vm, [x]| {
            let (fraction, whole) = libm::modf(vm.float(x)?);
            Ok(vm.new_tuple(&[fraction.into(), whole.into()]))
        })
        .function("frexp", "x, /", |vm, [x]| {
            let (mantissa, exponent) = libm::frexp(vm.float(x)?);
            Ok(vm.new_tuple(&[mantissa.into(), exponent.into()]))
        })
        .function("ldexp", "x, i, /", |vm, [x, exponent]| {
            let (x, exponent) = (vm.float(x)?, vm.clamped_index(exponent)?.clamp(-9999, 9999));
            checked(libm::ldexp(x, exponent as i32), &[x], true)
        })
        .function("gcd", "*integers", |vm, [values]| fold_integers(vm, values, 0, BigInt::gcd))
        .function("lcm", "*integers", |vm, [values]| fold_integers(vm, values, 1, BigInt::lcm))
        .function("isqrt", "n, /", |vm, [value]| match vm.big(value)? {
            int if int.is_negative() => raise!(VALUE_ERROR, "isqrt() argument must be nonnegative"),
            int => vm.burn((10 + int.size() / 4).saturating_pow(2)).map(|()| vm.new_int(int.sqrt())),
        });
    Ok(())
}

#[test]
fn distances_on_a_board_need_no_correction() {
    for parts in (0..256).flat_map(|x| (0..256).map(move |y| [f64::from(x) / 2.0, f64::from(-y) / 2.0])) {
        assert_eq!(norm(&parts), corrected_norm(&parts), "{parts:?}");
    }
}
