//! Filling in templates: `str.format` and the `%` operator.

use super::format::{Spec, size, take, take_number};
use super::{bytes::as_latin, int, str::ascii, str::character};
use crate::python::*;

/// The arguments of one call of `str.format`.
struct Fields {
    positional: Value,
    named: Value,
    /// How many fields have been numbered automatically.
    automatic: usize,
    /// Whether any field has had its number written.
    numbered: bool,
}

/// `template.format(*positional, **named)`
pub(super) fn format(vm: &mut Vm, template: &str, positional: Value, named: Value) -> PyResult<String> {
    Fields { positional, named, automatic: 0, numbered: false }.fill(vm, template, 2)
}

fn append(vm: &mut Vm, text: &mut String, more: &str) -> PyResult<()> {
    vm.burn(20)?;
    vm.grow(more.len(), 1).map(|()| *text += more)
}

/// Splits a field, whose opening brace is gone, into its name, its conversion, its specification and what follows.
fn split_field(text: &str) -> PyResult<(&str, Option<char>, &str, &str)> {
    let mut in_brackets = false;
    let end = text.find(|c| {
        in_brackets = c == '[' || in_brackets && c != ']';
        !in_brackets && "{}:!".contains(c)
    });
    let (name, mut rest) = text.split_at(end.unwrap_or(text.len()));
    let mut conversion = None;
    if take(&mut rest, "!").is_some() {
        conversion = rest.chars().next();
        rest = &rest[conversion.map_or(0, char::len_utf8)..];
    }
    let mut depth = 1;
    let closes = |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    };
    match take(&mut rest, ":}") {
        Some('}') => Ok((name, conversion, "", rest)),
        Some(_) if let Some(end) = rest.find(closes) => Ok((name, conversion, &rest[..end], &rest[end + 1..])),
        _ => raise!(VALUE_ERROR, "expected '}}' before end of string"),
    }
}

impl Fields {
    /// `depth` is how many levels of fields within specifications are still allowed.
    fn fill(&mut self, vm: &mut Vm, mut template: &str, depth: u32) -> PyResult<String> {
        if depth == 0 {
            return raise!(VALUE_ERROR, "Max string recursion exceeded");
        }
        let mut text = String::new();
        while let Some(at) = template.find(['{', '}']) {
            append(vm, &mut text, &template[..at])?;
            let (brace, rest) = template[at..].split_at(1);
            if let Some(rest) = rest.strip_prefix(brace) {
                text += brace;
                template = rest;
                continue;
            } else if brace == "}" {
                return raise!(VALUE_ERROR, "Single '}}' encountered in format string");
            }
            let (name, conversion, spec, rest) = split_field(rest)?;
            let value = self.value(vm, name)?;
            let converted = match conversion {
                None => None,
                Some('s') => Some(vm.str(value)?),
                Some('r') => Some(vm.repr(value)?),
                Some('a') => Some(ascii(vm, value)?),
                Some(other) => return raise!(VALUE_ERROR, "Unknown conversion specifier {other}"),
            };
            let value = converted.map_or(value, |text| vm.new_str(&text));
            let spec = if spec.contains('{') { &self.fill(vm, spec, depth - 1)? } else { spec };
            let piece = vm.format(value, spec)?;
            append(vm, &mut text, &piece)?;
            template = rest;
        }
        Ok(text + template)
    }

    /// What a field's name, such as `0.cells[2]`, stands for.
    fn value(&mut self, vm: &mut Vm, name: &str) -> PyResult {
        let number = |mut text: &str| take_number(&mut text).map(|number| number.filter(|_| text.is_empty()));
        let (first, mut rest) = name.split_at(name.find(['.', '[']).unwrap_or(name.len()));
        let mut index = number(first)?;
        self.numbered |= index.is_some();
        if first.is_empty() {
            index = Some(self.automatic);
            self.automatic += 1;
        }
        let mut value = match (index, vm.items(self.positional)) {
            _ if self.numbered && self.automatic > 0 => {
                return raise!(VALUE_ERROR, "cannot switch between automatic and manual field numbering");
            }
            (Some(index), Some(items)) if index < items.len() => items[index],
            (Some(index), Some(_)) => {
                return raise!(INDEX_ERROR, "Replacement index {index} out of range for positional args tuple");
            }
            (Some(_), None) => return raise!(VALUE_ERROR, "Format string contains positional fields"),
            (None, _) => {
                let key = vm.new_str(first);
                vm.get_item(self.named, key)?
            }
        };
        while !rest.is_empty() {
            let opener = take(&mut rest, ".[");
            let end = if opener == Some('.') { rest.find(['.', '[']).or(Some(rest.len())) } else { rest.find(']') };
            let (Some(opener), Some(end @ 1..)) = (opener, end) else {
                return raise!(VALUE_ERROR, "Invalid field name in format string");
            };
            let part = &rest[..end];
            rest = &rest[end + usize::from(opener == '[')..];
            value = if opener == '.' {
                vm.attr(value, part)?
            } else {
                let key = number(part)?.map_or_else(|| vm.new_str(part), Value::from);
                vm.get_item(value, key)?
            };
        }
        Ok(value)
    }
}

/// `template % values`. If it is `of_bytes`, the template and the result have a character for each byte.
pub(super) fn percent(vm: &mut Vm, mut template: &str, values: Value, of_bytes: bool) -> PyResult<String> {
    let plain = vm.plain(values);
    let is_sequence = matches!(plain, Value::Tuple(_) | Value::Str(_))
        || vm.type_name(plain) == "deque"
        || of_bytes && vm.as_native::<Bytes>(plain).is_some();
    let is_mapping = !is_sequence && vm.special(values, sym::__getitem__).is_some();
    let mut pending = if matches!(plain, Value::Tuple(_)) { vm.collect_items(plain)? } else { vec![values] };
    pending.reverse();
    let next = |pending: &mut Vec<Value>| {
        pending.pop().map_or_else(|| raise!(TYPE_ERROR, "not enough arguments for format string"), Ok)
    };
    let mut text = String::new();
    while let Some((before, mut rest)) = template.split_once('%') {
        append(vm, &mut text, before)?;
        if take(&mut rest, "%").is_some() {
            text.push('%');
            template = rest;
            continue;
        }
        if take(&mut rest, "(").is_some() {
            if !is_mapping {
                return raise!(TYPE_ERROR, "format requires a mapping");
            }
            let mut depth = 1;
            let end = rest.find(|c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                depth == 0
            });
            let Some(end) = end else { return raise!(VALUE_ERROR, "incomplete format key") };
            let key = &rest[..end];
            let key = if of_bytes { vm.new_bytes(key.chars().map(|c| c as u8).collect()) } else { vm.new_str(key) };
            (pending, rest) = (vec![vm.get_item(values, key)?], &rest[end + 1..]);
        }
        let flags: String = std::iter::from_fn(|| take(&mut rest, "-+ #0")).collect();
        let mut number = |rest: &mut &str| match take(rest, "*") {
            Some(_) => next(&mut pending).and_then(|value| vm.index(value)),
            None => Ok(take_number(rest)?.unwrap_or_default() as i64),
        };
        let width = number(&mut rest)?;
        let precision = take(&mut rest, ".").map(|_| number(&mut rest)).transpose()?.map(size);
        take(&mut rest, "hlL");
        let Some(kind) = rest.chars().next() else { return raise!(VALUE_ERROR, "incomplete format") };
        let left = flags.contains('-') || width < 0;
        let spec = Spec {
            align: left.then_some('<'),
            sign: ['+', ' '].into_iter().find(|&sign| flags.contains(sign)),
            alternate: flags.contains('#'),
            zero: flags.contains('0') && !left,
            width: size(width.saturating_abs()),
            precision,
            kind: Some(kind),
            ..Spec::default()
        };
        let value = next(&mut pending)?;
        let (kind, value) = if of_bytes { for_bytes(vm, kind, value)? } else { (kind, value) };
        let piece = convert(vm, spec, kind, value)?;
        append(vm, &mut text, &piece)?;
        template = &rest[kind.len_utf8()..];
    }
    if !pending.is_empty() && !is_mapping {
        return raise!(TYPE_ERROR, "not all arguments converted during string formatting");
    }
    Ok(text + template)
}

/// The conversion of text that does what this conversion of bytes does.
fn for_bytes(vm: &mut Vm, kind: char, value: Value) -> PyResult<(char, Value)> {
    Ok(match kind {
        'r' => ('a', value),
        's' | 'b' => ('s', as_latin(vm, value).map(|text| vm.new_str(&text))?),
        'c' => match vm.as_native::<Bytes>(value).map(|bytes| &bytes.0[..]) {
            Some(&[byte]) => ('c', Value::Int(byte.into())),
            _ => match vm.clamped_index(value)? {
                code @ 0..256 => ('c', Value::Int(code)),
                _ => return raise!(OVERFLOW_ERROR, "%c arg not in range(256)"),
            },
        },
        _ => (kind, value),
    })
}

/// One `%` conversion.
fn convert(vm: &mut Vm, spec: Spec, kind: char, value: Value) -> PyResult<String> {
    let text = match kind {
        's' => vm.str(value)?,
        'r' => vm.repr(value)?,
        'a' => ascii(vm, value)?,
        'c' => match vm.as_str(value) {
            Some(text) if text.chars().take(2).count() == 1 => text.to_string(),
            _ => match vm.clamped_index(value)? {
                code @ 0..=0x10_FFFF => character(code)?.to_string(),
                _ => return raise!(OVERFLOW_ERROR, "%c arg not in range(0x110000)"),
            },
        },
        'd' | 'i' | 'u' => {
            let Some(whole) = int::from_number(vm, value)? else {
                return raise!(TYPE_ERROR, "%{kind} format: a real number is required, not {}", vm.type_name(value));
            };
            return vm.big(whole).and_then(|whole| Spec { kind: None, ..spec }.digits(vm, &whole));
        }
        'o' | 'x' | 'X' => return vm.big(value).and_then(|whole| spec.digits(vm, &whole)),
        'e' | 'E' | 'f' | 'F' | 'g' | 'G' => return vm.float(value).and_then(|float| spec.float(vm, float)),
        _ => return raise!(VALUE_ERROR, "unsupported format character '{kind}'"),
    };
    let precision = spec.precision.filter(|_| kind != 'c');
    Spec { align: spec.align.or(Some('>')), width: spec.width, precision, ..Spec::default() }.text(vm, &text)
}
