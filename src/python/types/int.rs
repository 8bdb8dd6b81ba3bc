//! `int` and `bool`: making, showing and converting. Their arithmetic is in `number`.

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, Zero};

use super::format::{MAX_DIGITS, Spec, size};
use super::str::{repr, scan};
use super::{bytes, str_case};
use crate::python::*;

/// The plain `int` in a method's receiver.
fn receiver(vm: &mut Vm, this: Value) -> PyResult {
    if vm.is_instance(this, class::INT) { vm.index_value(this) } else { Err(vm.wrong_type("int", this)) }
}

fn big_receiver(vm: &mut Vm, this: Value) -> PyResult<BigInt> {
    let int = receiver(vm, this).and_then(|int| vm.big(int))?;
    vm.burn(20 + int.size()).map(|()| int)
}

/// `int(float)`, which rounds towards zero.
#[inline]
pub fn from_float(vm: &mut Vm, float: f64) -> PyResult {
    if float.abs() < 9e18 {
        return Ok(Value::Int(float as i64));
    }
    match BigInt::from_f64(float) {
        Some(int) => Ok(vm.new_int(int)),
        None if float.is_nan() => raise!(VALUE_ERROR, "cannot convert float NaN to integer"),
        None => raise!(OVERFLOW_ERROR, "cannot convert float infinity to integer"),
    }
}

/// `int(value)`, or `None` if the value is not a number.
#[inline]
pub fn from_number(vm: &mut Vm, value: Value) -> PyResult<Option<Value>> {
    match value {
        Value::Int(_) => Ok(Some(value)),
        Value::Float(float) => from_float(vm, float.get()).map(Some),
        _ => match vm.call_special(sym::__int__, [value])? {
            Some(int) => receiver(vm, int).map(Some),
            None => vm.special(value, sym::__index__).map(|_| vm.index_value(value)).transpose(),
        },
    }
}

/// The text of a number in a string or in bytes, without its spaces, or `None` for any other type.
pub(super) fn literal(vm: &mut Vm, value: Value) -> PyResult<Option<String>> {
    let text = match vm.as_native::<Bytes>(value) {
        Some(_) => String::from_utf8_lossy(bytes::contents(vm, value)?.trim_ascii()).into_owned(),
        None if vm.as_str(value).is_some() => scan(vm, value)?.trim_matches(str_case::is_space).to_owned(),
        None => return Ok(None),
    };
    vm.burn(20 + 4 * text.len())?;
    if text.chars().any(|c| !c.is_ascii() && str_case::is_decimal(c)) {
        return Err(Error::unsupported("reading a number in digits other than 0 to 9"));
    }
    Ok(Some(text))
}

/// A literal without its underscores, if each lies between two digits.
pub(super) fn without_underscores(text: &str, is_digit: impl Fn(char) -> bool + Copy) -> Option<String> {
    let mut marks = text.match_indices('_');
    marks
        .all(|(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit))
        .then(|| text.replace('_', ""))
}

fn parse(vm: &mut Vm, text: &str, base: u32) -> PyResult {
    let invalid = || {
        let shown: String = text.chars().take(200).collect();
        raise!(VALUE_ERROR, "invalid literal for int() with base {base}: {}", repr(&shown))
    };
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text).to_ascii_lowercase();
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find_map(|(prefix, radix)| {
        let digits = unsigned.strip_prefix(prefix).filter(|_| base == 0 || base == radix)?;
        Some((digits.strip_prefix('_').unwrap_or(digits), radix))
    });
    let (digits, radix) = prefixed.unwrap_or((&unsigned, if base == 0 { 10 } else { base }));
    let is_digit = |c: char| c.is_digit(radix);
    let Some(digits) = without_underscores(digits, is_digit).filter(|digits| digits.chars().all(is_digit)) else {
        return invalid();
    };
    if !radix.is_power_of_two() && digits.len() > MAX_DIGITS {
        return raise!(VALUE_ERROR, "Exceeds the limit ({MAX_DIGITS} digits) for integer string conversion");
    }
    match BigInt::parse_bytes(digits.as_bytes(), radix) {
        Some(int) if base == 0 && prefixed.is_none() && digits.starts_with('0') && !int.is_zero() => invalid(),
        Some(int) => Ok(vm.new_int(if text.starts_with('-') { -int } else { int })),
        None => invalid(),
    }
}

fn construct(vm: &mut Vm, [class, value, base]: [Value; 3]) -> PyResult {
    let int = match (value, base) {
        (Value::Unbound, Value::Unbound) => Value::Int(0),
        (_, Value::Unbound) if let int @ Value::Int(_) = vm.bare(value) => int,
        (_, Value::Unbound) if let Some(int) = from_number(vm, value)? => int,
        _ => match (vm.clamped_index(base.or(10))?, literal(vm, value)?) {
            (base @ (0 | 2..=36), Some(text)) => parse(vm, &text, base as u32)?,
            (0 | 2..=36, None) => {
                let found = vm.type_name(value);
                return raise!(
                    TYPE_ERROR,
                    "int() argument must be a string, a bytes-like object or a real number, not '{found}'"
                );
            }
            _ => return raise!(VALUE_ERROR, "int() base must be >= 2 and <= 36, or 0"),
        },
    };
    if class == Value::Class(class::INT) { Ok(int) } else { vm.wrap(class, int) }
}

fn round(vm: &mut Vm, [this, digits]: [Value; 2]) -> PyResult {
    let digits = digits.given().map_or(Ok(0), |digits| vm.clamped_index(digits))?;
    if digits >= 0 {
        return receiver(vm, this);
    }
    let int = big_receiver(vm, this)?;
    if digits.unsigned_abs() > int.bits() {
        return Ok(Value::Int(0));
    }
    vm.burn((int.size() / 4).saturating_pow(2))?;
    let unit = BigInt::from(10).pow(-digits as u32);
    let (units, rest) = int.div_mod_floor(&unit);
    let rounds_up = (rest * 2, units.is_odd()) > (unit.clone(), false);
    Ok(vm.new_int((units + u8::from(rounds_up)) * unit))
}

fn is_big_endian(vm: &Vm, order: Value) -> PyResult<bool> {
    match order.given().map(|order| vm.text(order)).transpose()?.as_deref() {
        None | Some("big") => Ok(true),
        Some("little") => Ok(false),
        _ => raise!(VALUE_ERROR, "byteorder must be either 'little' or 'big'"),
    }
}

fn to_bytes(vm: &mut Vm, [this, length, order, signed]: [Value; 4]) -> PyResult {
    let (int, length) = (big_receiver(vm, this)?, vm.index(length.or(1))?);
    let (big_endian, signed) = (is_big_endian(vm, order)?, vm.truthy(signed)?);
    if length < 0 {
        return raise!(VALUE_ERROR, "length argument must be non-negative");
    }
    let mut bytes = match int.sign() {
        Sign::NoSign => Vec::new(),
        Sign::Minus if !signed => return raise!(OVERFLOW_ERROR, "can't convert negative int to unsigned"),
        _ if signed => int.to_signed_bytes_le(),
        _ => int.magnitude().to_bytes_le(),
    };
    if bytes.len() > size(length) {
        return raise!(OVERFLOW_ERROR, "int too big to convert");
    }
    vm.reserve(size(length), 1)?;
    bytes.resize(size(length), if int.is_negative() { 0xFF } else { 0 });
    if big_endian {
        bytes.reverse();
    }
    Ok(vm.new_bytes(bytes))
}

fn from_bytes(vm: &mut Vm, [class, source, order, signed]: [Value; 4]) -> PyResult {
    let big_endian = is_big_endian(vm, order)?;
    let mut bytes = bytes::gather(vm, source)?;
    if big_endian {
        bytes.reverse();
    }
    let int = if vm.truthy(signed)? {
        BigInt::from_signed_bytes_le(&bytes)
    } else {
        BigInt::from_bytes_le(Sign::Plus, &bytes)
    };
    let int = vm.new_int(int);
    vm.call(class, &[int])
}

/// An integer as text, by a format specification such as `#x`.
pub fn format(vm: &mut Vm, int: Value, spec: &str) -> PyResult {
    let int = vm.big(int)?;
    Spec::parse(spec)?.int(vm, &int).map(|text| vm.new_str(&text))
}

pub(super) fn define(vm: &mut Vm) {
    let mut class = vm.define(class::INT);
    for name in ["__index__", "__int__", "__trunc__", "__floor__", "__ceil__", "conjugate"] {
        class.method(name, "self, /", |vm, [this]| receiver(vm, this));
    }
    class
        .function("__new__", "cls, x=, /, base=", construct)
        .special(sym::__float__, |vm, [this]| Ok(receiver(vm, this).and_then(|int| vm.float(int))?.into()))
        .special(sym::__repr__, |vm, [this]| receiver(vm, this).and_then(|int| format(vm, int, "")))
        .special(sym::__format__, |vm, [this, spec]| match (receiver(vm, this)?, &*scan(vm, spec)?) {
            (_, "") => vm.str(this).map(|text| vm.new_str(&text)),
            (int, spec) => format(vm, int, spec),
        })
        .method("__round__", "self, ndigits=, /", round)
        .getter("real", |vm, [this]| receiver(vm, this))
        .getter("numerator", |vm, [this]| receiver(vm, this))
        .getter("imag", |_, _| Ok(Value::Int(0)))
        .getter("denominator", |_, _| Ok(Value::Int(1)))
        .method("is_integer", "self, /", |vm, [this]| receiver(vm, this).map(|_| Value::True))
        .method("as_integer_ratio", "self, /", |vm, [this]| {
            receiver(vm, this).map(|int| vm.new_tuple(&[int, Value::Int(1)]))
        })
        .method("bit_length", "self, /", |vm, [this]| Ok(Value::Int(big_receiver(vm, this)?.bits() as i64)))
        .method("bit_count", "self, /", |vm, [this]| {
            Ok(Value::Int(big_receiver(vm, this)?.magnitude().count_ones() as i64))
        })
        .method("to_bytes", "self, /, length=, byteorder=, *, signed=", to_bytes)
        .class_method("from_bytes", "cls, /, bytes, byteorder=, *, signed=", from_bytes);
    vm.define(class::BOOL)
        .function("__new__", "cls, x=, /", |vm, [_, value]| Ok(vm.truthy(value)?.into()))
        .special(sym::__repr__, |vm, [this]| {
            vm.truthy(this).map(|truth| vm.new_str(if truth { "True" } else { "False" }))
        });
}
