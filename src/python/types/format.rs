//! Format specifications, such as `>8.2f`, and numbers as text.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::python::*;

/// The most decimal digits that CPython turns into an integer or back.
pub const MAX_DIGITS: usize = 4300;
/// The most digits of a float that can be asked for.
const MAX_PRECISION: usize = 2000;

/// A parsed format specification. Each field is the character that was written, if one was.
#[derive(Clone, Copy, Default)]
pub struct Spec {
    pub(super) fill: Option<char>,
    pub(super) align: Option<char>,
    pub(super) sign: Option<char>,
    pub(super) no_negative_zero: bool,
    pub(super) alternate: bool,
    pub(super) zero: bool,
    pub(super) width: usize,
    pub(super) grouping: Option<char>,
    pub(super) precision: Option<usize>,
    pub(super) kind: Option<char>,
}

/// Takes the first character if it is one of `choices`.
pub(super) fn take(text: &mut &str, choices: &str) -> Option<char> {
    let first = text.chars().next().filter(|&first| choices.contains(first))?;
    *text = &text[first.len_utf8()..];
    Some(first)
}

/// Takes the leading digits, if there are any.
pub(super) fn take_number(text: &mut &str) -> PyResult<Option<usize>> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    *text = rest;
    match digits.parse::<i64>() {
        _ if digits.is_empty() => Ok(None),
        Ok(number) => Ok(Some(size(number))),
        Err(_) => raise!(VALUE_ERROR, "Too many decimal digits in format string"),
    }
}

/// A count or width as a size that is the same on every platform: 0 if negative, and past any limit if huge.
pub fn size(count: i64) -> usize {
    count.clamp(0, i32::MAX.into()) as usize
}

impl Spec {
    pub fn parse(mut text: &str) -> PyResult<Self> {
        let (mut spec, text) = (Self::default(), &mut text);
        let mut chars = text.chars();
        if let (Some(fill), Some('<' | '>' | '=' | '^')) = (chars.next(), chars.next()) {
            (spec.fill, *text) = (Some(fill), &text[fill.len_utf8()..]);
        }
        spec.align = take(text, "<>=^");
        spec.sign = take(text, "+- ");
        spec.no_negative_zero = take(text, "z").is_some();
        spec.alternate = take(text, "#").is_some();
        spec.zero = spec.fill.is_none() && take(text, "0").is_some();
        spec.width = take_number(text)?.unwrap_or_default();
        spec.grouping = take(text, ",_");
        if take(text, ".").is_some() {
            spec.precision = take_number(text)?;
            if spec.precision.is_none() {
                return raise!(VALUE_ERROR, "Format specifier missing precision");
            }
        }
        let mut rest = text.chars();
        spec.kind = rest.next();
        match (spec.grouping, spec.kind) {
            _ if rest.next().is_some() => raise!(VALUE_ERROR, "Invalid format specifier"),
            (None, _) | (_, None | Some('d' | 'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%')) => Ok(spec),
            (Some('_'), Some('b' | 'o' | 'x' | 'X')) => Ok(spec),
            (Some(grouping), Some(kind)) => raise!(VALUE_ERROR, "Cannot specify '{grouping}' with '{kind}'."),
        }
    }

    fn unknown<T>(self, type_name: &str) -> PyResult<T> {
        raise!(VALUE_ERROR, "Unknown format code '{}' for object of type '{type_name}'", self.kind.unwrap_or(' '))
    }

    fn fill(self) -> char {
        self.fill.unwrap_or(if self.zero { '0' } else { ' ' })
    }

    /// Joins a sign and a body, filled to the width.
    fn pad(self, vm: &mut Vm, sign: &str, body: &str, align: char) -> PyResult<String> {
        let missing = self.width.saturating_sub(sign.len() + body.chars().count());
        vm.reserve(missing, 4)?;
        let fill = |count| self.fill().to_string().repeat(count);
        Ok(match align {
            _ if missing == 0 => [sign, body].concat(),
            '<' => [sign, body, &fill(missing)].concat(),
            '^' => [&fill(missing / 2), sign, body, &fill(missing - missing / 2)].concat(),
            '=' => [sign, &fill(missing), body].concat(),
            _ => [&fill(missing), sign, body].concat(),
        })
    }

    pub fn text(self, vm: &mut Vm, text: &str) -> PyResult<String> {
        if !matches!(self.kind, None | Some('s')) {
            return self.unknown("str");
        }
        if self.sign.or(self.grouping).is_some() || self.alternate || self.no_negative_zero || self.align == Some('=') {
            return raise!(VALUE_ERROR, "Invalid format specifier for object of type 'str'");
        }
        let cut = self.precision.and_then(|precision| text.char_indices().nth(precision));
        self.pad(vm, "", cut.map_or(text, |(end, _)| &text[..end]), self.align.unwrap_or('<'))
    }

    /// Lays out a number whose whole `digits` can be grouped.
    fn number(self, vm: &mut Vm, negative: bool, prefix: &str, digits: &str, rest: &str) -> PyResult<String> {
        let sign = if negative { Some('-') } else { self.sign.filter(|&sign| sign != '-') };
        let sign: String = sign.into_iter().chain(prefix.chars()).collect();
        let align = self.align.unwrap_or(if self.zero { '=' } else { '>' });
        let Some(separator) = self.grouping.filter(|_| !digits.is_empty()) else {
            return self.pad(vm, &sign, &[digits, rest].concat(), align);
        };
        let group = if matches!(self.kind, Some('b' | 'o' | 'x' | 'X')) { 4 } else { 3 };
        let zero_filled = self.fill() == '0' && align == '=';
        let least = if zero_filled { self.width.saturating_sub(sign.len() + rest.len()) } else { 0 };
        vm.reserve(least, 32)?;
        let mut backwards = String::new();
        for (index, digit) in digits.chars().rev().chain(std::iter::repeat('0')).enumerate() {
            if index >= digits.len() && backwards.len() >= least {
                break;
            }
            backwards.extend((index > 0 && index % group == 0).then_some(separator));
            backwards.push(digit);
        }
        self.pad(vm, &sign, &backwards.chars().rev().chain(rest.chars()).collect::<String>(), align)
    }

    pub fn int(self, vm: &mut Vm, int: &BigInt) -> PyResult<String> {
        match self.kind {
            Some('e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%') => {
                let int = vm.new_int(int.clone());
                vm.float(int).and_then(|float| self.float(vm, float))
            }
            _ if self.precision.is_some() || self.no_negative_zero => {
                raise!(VALUE_ERROR, "Precision not allowed in integer format specifier")
            }
            Some('c') if self.sign.is_some() || self.alternate => {
                raise!(VALUE_ERROR, "Sign not allowed with integer format specifier 'c'")
            }
            Some('c') => match int.to_u32().filter(|&code| code <= char::MAX.into()) {
                Some(code) => self.number(vm, false, "", "", &super::str::character(code.into())?.to_string()),
                None => raise!(OVERFLOW_ERROR, "%c arg not in range(0x110000)"),
            },
            _ => self.digits(vm, int),
        }
    }

    /// An integer in the base that the kind names. The precision is the least number of digits, as with `%`.
    pub(super) fn digits(self, vm: &mut Vm, int: &BigInt) -> PyResult<String> {
        let (radix, prefix) = match self.kind {
            None | Some('d' | 'n') => (10, ""),
            Some('b') => (2, "0b"),
            Some('o') => (8, "0o"),
            Some('x') => (16, "0x"),
            Some('X') => (16, "0X"),
            _ => return self.unknown("int"),
        };
        let too_long = || raise!(VALUE_ERROR, "Exceeds the limit ({MAX_DIGITS} digits) for integer string conversion");
        if radix == 10 && int.bits() > 4 * MAX_DIGITS as u64 {
            return too_long();
        }
        let least = self.precision.unwrap_or_default();
        vm.reserve(size(int.bits() as i64).saturating_add(least), 16)?;
        vm.burn(140)?;
        let mut digits = int.magnitude().to_str_radix(radix);
        if radix == 10 && digits.len() > MAX_DIGITS {
            return too_long();
        }
        if self.kind == Some('X') {
            digits.make_ascii_uppercase();
        }
        digits.insert_str(0, &"0".repeat(least.saturating_sub(digits.len())));
        self.number(vm, int.is_negative(), if self.alternate { prefix } else { "" }, &digits, "")
    }

    pub fn float(self, vm: &mut Vm, float: f64) -> PyResult<String> {
        let precision = self.precision.unwrap_or(6);
        if precision > MAX_PRECISION {
            return Err(Error::unsupported(format_args!("writing a float to over {MAX_PRECISION} digits")));
        }
        vm.burn(150 + 20 * precision + 4 * libm::frexp(float).1.unsigned_abs() as usize)?;
        let percent = self.kind == Some('%');
        let magnitude = if percent { float.abs() * 100.0 } else { float.abs() };
        let point = self.alternate;
        let mut text = match self.kind.map(|kind| kind.to_ascii_lowercase()) {
            _ if self.kind.is_some_and(|kind| !"eEfFgGn%".contains(kind)) => return self.unknown("float"),
            _ if magnitude.is_nan() => "nan".into(),
            _ if magnitude.is_infinite() => "inf".into(),
            Some('f' | '%') => format!("{magnitude:.precision$}{}", if point && precision == 0 { "." } else { "" }),
            Some('e') => Decimal::rounded(magnitude, precision + 1).scientific(point),
            Some(_) => Decimal::rounded(magnitude, precision.max(1)).general(precision.max(1), point, ""),
            None if self.precision.is_none() => Decimal::shortest(magnitude).general(16, point, ".0"),
            None => Decimal::rounded(magnitude, precision.max(1)).general(precision.max(1) - 1, point, ".0"),
        };
        let is_zero = text.bytes().take_while(|&byte| byte != b'e').all(|byte| matches!(byte, b'0' | b'.'));
        let negative = float.is_sign_negative() && !float.is_nan() && !(self.no_negative_zero && is_zero);
        if self.kind.is_some_and(|kind| kind.is_ascii_uppercase()) {
            text.make_ascii_uppercase();
        }
        text.extend(percent.then_some('%'));
        let (whole, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        self.number(vm, negative, "", whole, rest)
    }
}

/// `repr(float)`
pub fn float_repr(float: f64) -> String {
    let sign = if float.is_sign_negative() { "-" } else { "" };
    match float {
        _ if float.is_nan() => "nan".into(),
        _ if float.is_infinite() => format!("{sign}inf"),
        _ => format!("{sign}{}", Decimal::shortest(float.abs()).general(16, false, ".0")),
    }
}

/// A finite number that is not negative: its digits, and the power of ten of the first.
struct Decimal {
    digits: String,
    exponent: i32,
}

impl Decimal {
    fn read(scientific: &str) -> Self {
        let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
        Self { digits: mantissa.replace('.', ""), exponent: exponent.parse().unwrap_or_default() }
    }

    fn rounded(float: f64, digits: usize) -> Self {
        Self::read(&format!("{float:.*e}", digits - 1))
    }

    /// The fewest digits that read back as the same float.
    fn shortest(float: f64) -> Self {
        let shortest = Self::read(&format!("{float:e}"));
        if shortest.digits.len() < 16 {
            return shortest;
        }
        // Between two that are as near, Rust takes the higher and Python the even.
        let even = format!("{float:.*e}", shortest.digits.len() - 1);
        if even.parse() == Ok(float) { Self::read(&even) } else { shortest }
    }

    fn scientific(&self, keep_point: bool) -> String {
        let (first, rest) = self.digits.split_at(1);
        let point = if keep_point || !rest.is_empty() { "." } else { "" };
        format!("{first}{point}{rest}e{:+03}", self.exponent)
    }

    /// Written in full if the exponent is from -4 to below `limit`. A whole number then ends in `whole_suffix`.
    fn general(mut self, limit: usize, keep_zeros: bool, whole_suffix: &str) -> String {
        if !keep_zeros {
            self.digits.truncate(self.digits.trim_end_matches('0').len().max(1));
        }
        let (digits, whole) = (&self.digits, (self.exponent + 1).max(0) as usize);
        if !(-4..limit as i32).contains(&self.exponent) {
            self.scientific(keep_zeros)
        } else if self.exponent < 0 {
            format!("0.{}{digits}", "0".repeat((-self.exponent - 1) as usize))
        } else if digits.len() > whole {
            format!("{}.{}", &digits[..whole], &digits[whole..])
        } else {
            format!("{digits:0<whole$}{}", if keep_zeros && whole_suffix.is_empty() { "." } else { whole_suffix })
        }
    }
}
