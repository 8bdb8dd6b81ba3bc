//! `str`: making, indexing, joining and showing. Searching is in `str_search`, and what depends on Unicode's tables in
//! `str_case`.

use std::fmt::Write;
use std::rc::Rc;

use super::format::{Spec, size};
use super::{str_case, str_search, template};
use crate::python::*;

/// The text of a `str`, with fuel paid for a pass over it.
pub fn scan(vm: &mut Vm, value: Value) -> PyResult<Rc<str>> {
    let text = vm.text(value)?;
    vm.burn(8 + text.len()).map(|()| text)
}

/// The length of a string in characters.
pub fn char_count(vm: &mut Vm, value: Value) -> PyResult<usize> {
    match vm.as_str(value) {
        Some(text) if text.is_ascii() => Ok(text.len()),
        _ => Ok(scan(vm, value)?.chars().count()),
    }
}

/// `chr(code)`
pub fn character(code: i64) -> PyResult<char> {
    match u32::try_from(code).ok().and_then(char::from_u32) {
        Some(character) => Ok(character),
        None if (0xD800..0xE000).contains(&code) => Err(Error::unsupported("a surrogate character in a string")),
        None => raise!(VALUE_ERROR, "chr() arg not in range(0x110000)"),
    }
}

/// Writes a character as `\x..`, `\u....` or `\U........`.
pub(super) fn escape(text: &mut String, c: char) {
    let code = u32::from(c);
    // Writing to a string cannot fail.
    let _ = match code {
        ..0x100 => write!(text, "\\x{code:02x}"),
        0x100..0x1_0000 => write!(text, "\\u{code:04x}"),
        _ => write!(text, "\\U{code:08x}"),
    };
}

/// Text between quotes, as in source code.
pub(super) fn quote(text: &str, is_printable: fn(char) -> bool) -> String {
    let mark = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut quoted = String::from(mark);
    for c in text.chars() {
        match c {
            '\n' => quoted += "\\n",
            '\r' => quoted += "\\r",
            '\t' => quoted += "\\t",
            _ if c == mark || c == '\\' => quoted.extend(['\\', c]),
            _ if is_printable(c) => quoted.push(c),
            _ => escape(&mut quoted, c),
        }
    }
    quoted.push(mark);
    quoted
}

/// `repr(text)`
pub fn repr(text: &str) -> String {
    quote(text, str_case::is_printable)
}

/// Python's `ascii()`.
pub fn ascii(vm: &mut Vm, value: Value) -> PyResult<String> {
    let (shown, mut text) = (vm.repr(value)?, String::new());
    vm.burn(8 * shown.len())?;
    shown.chars().for_each(|c| if c.is_ascii() { text.push(c) } else { escape(&mut text, c) });
    Ok(text)
}

pub(in crate::python) fn get_item(vm: &mut Vm, [this, key]: [Value; 2]) -> PyResult {
    let (text, len) = (vm.text(this)?, char_count(vm, this)?);
    let Value::Slice(slice) = key else {
        let Some(at) = Vm::position(vm.clamped_index(key)?, len) else {
            return raise!(INDEX_ERROR, "string index out of range");
        };
        let c = if len == text.len() { Some(text.as_bytes()[at].into()) } else { text.chars().nth(at) };
        return Ok(vm.new_str(c.unwrap_or_default().encode_utf8(&mut [0; 4])));
    };
    let span = vm.span(vm[slice], len)?;
    vm.reserve(span.count, 1)?;
    if len == text.len() && span.step == 1 {
        return Ok(vm.new_str(&text[span.start as usize..][..span.count]));
    }
    vm.reserve(len, 4)?;
    vm.burn(len)?;
    let chars: Vec<char> = text.chars().collect();
    Ok(vm.new_str(&span.positions().map(|at| chars[at]).collect::<String>()))
}

fn repeat(vm: &mut Vm, [this, count]: [Value; 2]) -> PyResult {
    let (text, count) = (vm.text(this)?, size(vm.index(count)?));
    vm.reserve(count, text.len())?;
    Ok(vm.new_str(&text.repeat(count)))
}

fn join(vm: &mut Vm, [this, items]: [Value; 2]) -> PyResult {
    let (separator, items) = (vm.text(this)?, vm.collect_items(items)?);
    let mut bytes = 0_usize;
    for (index, &item) in items.iter().enumerate() {
        let Some(text) = vm.as_str(item) else {
            return raise!(TYPE_ERROR, "sequence item {index}: expected str instance, {} found", vm.type_name(item));
        };
        bytes = bytes.saturating_add(text.len() + separator.len());
    }
    vm.reserve(bytes, 1)?;
    vm.burn(8 * items.len())?;
    let parts: Vec<&str> = items.iter().filter_map(|&item| vm.as_str(item).map(|text| &**text)).collect();
    let text = parts.join(&separator);
    Ok(vm.new_str(&text))
}

/// Fills a string to a width. `before` says how much of the filling, given that and the width, goes in front.
fn justify(vm: &mut Vm, [this, width, fill]: [Value; 3], before: fn(usize, usize) -> usize) -> PyResult {
    let (text, width) = (scan(vm, this)?, size(vm.index(width)?));
    let fill = fill.given().map_or(Ok(" ".into()), |fill| scan(vm, fill))?;
    if fill.chars().count() != 1 {
        return raise!(TYPE_ERROR, "The fill character must be exactly one character long");
    }
    let missing = width.saturating_sub(text.chars().count());
    vm.reserve(missing, fill.len())?;
    let before = before(missing, width);
    Ok(vm.new_str(&[&fill.repeat(before), &*text, &fill.repeat(missing - before)].concat()))
}

fn expand_tabs(vm: &mut Vm, [this, stop]: [Value; 2]) -> PyResult {
    let (text, stop) = (scan(vm, this)?, size(vm.index(stop.or(8))?));
    vm.reserve(text.matches('\t').count(), stop)?;
    let (mut expanded, mut column) = (String::new(), 0);
    for c in text.chars() {
        if c != '\t' {
            expanded.push(c);
            column = if matches!(c, '\n' | '\r') { 0 } else { column + 1 };
        } else if stop > 0 {
            expanded += &" ".repeat(stop - column % stop);
            column = 0;
        }
    }
    Ok(vm.new_str(&expanded))
}

fn make_table(vm: &mut Vm, [from, to, removed]: [Value; 3]) -> PyResult {
    let (table, code) = (vm.new_dict(), |c: char| Value::Int(u32::from(c).into()));
    if to.is_unbound() {
        let Value::Dict(from) = from else { return Err(vm.wrong_type("dict", from)) };
        vm.burn(20 * vm[from].len())?;
        for (key, value) in vm[from].iter().collect::<Vec<_>>() {
            let key = match vm.as_str(key).map(|key| key.parse()) {
                Some(Ok(c)) => code(c),
                Some(Err(_)) => return raise!(VALUE_ERROR, "string keys in translate table must be of length 1"),
                None => vm.index_value(key)?,
            };
            vm.dict_set(table, key, value)?;
        }
        return Ok(Value::Dict(table));
    }
    let (from, to) = (scan(vm, from)?, scan(vm, to)?);
    let removed = removed.given().map_or(Ok("".into()), |removed| scan(vm, removed))?;
    if from.chars().count() != to.chars().count() {
        return raise!(VALUE_ERROR, "the first two maketrans arguments must have equal length");
    }
    for (key, value) in from.chars().zip(to.chars().map(code)).chain(removed.chars().map(|c| (c, Value::None))) {
        vm.burn(10).and_then(|()| vm.dict_set(table, code(key), value))?;
    }
    Ok(Value::Dict(table))
}

fn translate(vm: &mut Vm, [this, table]: [Value; 2]) -> PyResult {
    let mut text = String::new();
    for c in scan(vm, this)?.chars() {
        let found = vm.get_item(table, Value::Int(u32::from(c).into()));
        vm.burn(20).and_then(|()| vm.grow(1, 4))?;
        match vm.catch(class::LOOKUP_ERROR, found)?.map(|found| vm.plain(found)) {
            None => text.push(c),
            Some(Value::None) => {}
            Some(Value::Str(id)) => vm.grow(vm[id].len(), 1).map(|()| text += &vm[id])?,
            Some(code) => text.push(character(vm.clamped_index(code)?)?),
        }
    }
    Ok(vm.new_str(&text))
}

pub(super) fn define(vm: &mut Vm) {
    let mut class = vm.define(class::STR);
    class.function("__new__", "cls, /, object=, encoding=, errors=", |vm, [class, object, encoding, errors]| {
        let text = match object {
            Value::Unbound => vm.new_str(""),
            _ if encoding.or(errors).given().is_some() => super::bytes::decode(vm, [object, encoding, errors])?,
            Value::Str(_) => object,
            _ => vm.str(object).map(|text| vm.new_str(&text))?,
        };
        vm.wrap(class, text)
    });
    for op in CmpOp::ALL {
        class.special(op.method(), move |vm, [this, other]| match (vm.plain(this), vm.plain(other)) {
            (this @ Value::Str(_), other @ Value::Str(_)) => vm.compare(op, this, other),
            _ => Ok(Value::NotImplemented),
        });
    }
    class
        .special(sym::__hash__, |vm, [this]| {
            Ok(vm.as_str(this).ok_or_else(|| vm.wrong_type("str", this))?.hash().into())
        })
        .special(sym::__len__, |vm, [this]| Ok(char_count(vm, this)?.into()))
        .special(sym::__str__, |vm, [this]| vm.text(this).map(|_| vm.plain(this)))
        .special(sym::__repr__, |vm, [this]| {
            let text = scan(vm, this)?;
            vm.burn(4 * text.len())?;
            vm.reserve(text.len(), 4).map(|()| vm.new_str(&repr(&text)))
        })
        .special(sym::__format__, |vm, [this, spec]| {
            let (text, spec) = (scan(vm, this)?, scan(vm, spec)?);
            let text = if spec.is_empty() { vm.str(this)? } else { Spec::parse(&spec)?.text(vm, &text)? };
            Ok(vm.new_str(&text))
        })
        .special(sym::__getitem__, get_item)
        .special(sym::__add__, |vm, [this, other]| {
            if vm.as_str(other).is_none() {
                return raise!(TYPE_ERROR, "can only concatenate str (not \"{}\") to str", vm.type_name(other));
            }
            let (left, right) = (vm.text(this)?, vm.text(other)?);
            vm.reserve(left.len() + right.len(), 1).map(|()| vm.new_str(&[left, right].concat()))
        })
        .special(sym::__mul__, repeat)
        .special(sym::__rmul__, repeat)
        .special(sym::__mod__, |vm, [this, values]| {
            scan(vm, this).and_then(|text| template::percent(vm, &text, values, false)).map(|text| vm.new_str(&text))
        })
        .method("format", "self, /, *args, **kwargs", |vm, [this, args, named]| {
            scan(vm, this).and_then(|text| template::format(vm, &text, args, named)).map(|text| vm.new_str(&text))
        })
        .method("format_map", "self, mapping, /", |vm, [this, named]| {
            let text = scan(vm, this)?;
            template::format(vm, &text, Value::None, named).map(|text| vm.new_str(&text))
        })
        .method("encode", "self, /, encoding=, errors=", super::bytes::encode)
        .method("join", "self, iterable, /", join)
        .method("ljust", "self, width, fillchar=, /", |vm, args| justify(vm, args, |_, _| 0))
        .method("rjust", "self, width, fillchar=, /", |vm, args| justify(vm, args, |missing, _| missing))
        .method("center", "self, width, fillchar=, /", |vm, args| {
            justify(vm, args, |missing, width| missing / 2 + (missing & width & 1))
        })
        .method("zfill", "self, width, /", |vm, [this, width]| {
            let text = scan(vm, this)?;
            let missing = size(vm.index(width)?).saturating_sub(text.chars().count());
            let (sign, digits) = text.split_at(text.starts_with(['+', '-']).into());
            vm.reserve(missing, 1).map(|()| vm.new_str(&[sign, &"0".repeat(missing), digits].concat()))
        })
        .method("expandtabs", "self, /, tabsize=", expand_tabs)
        .function("maketrans", "x, y=, z=, /", make_table)
        .method("translate", "self, table, /", translate);
    str_search::define(&mut class);
    str_case::define(&mut class);
}
