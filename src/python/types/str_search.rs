//! The methods of `str` that search, split, strip and replace.

use super::format::size;
use super::str::{char_count, scan};
use super::str_case::is_space;
use crate::python::*;

/// What a short string costs in a list, in bytes.
const PIECE_BYTES: usize = 96;

/// `text[start:end]` and where it begins, or `None` if the bounds cross, so that not even `""` is found.
fn window<'a>(vm: &mut Vm, text: &'a str, this: Value, bounds: [Value; 2]) -> PyResult<Option<(usize, &'a str)>> {
    if bounds == [Value::Unbound; 2] {
        return Ok(Some((0, text)));
    }
    let len = char_count(vm, this)? as i64;
    let mut bound = |value: Value, default| {
        let index = value.some().map_or(Ok(default), |value| vm.clamped_index(value));
        index.map(|index| if index < 0 { (index + len).max(0) } else { index })
    };
    let (start, end) = (bound(bounds[0], 0)?, bound(bounds[1], len)?.min(len));
    let offset = |index: i64| match index as usize {
        index if len as usize == text.len() => index,
        index => text.char_indices().nth(index).map_or(text.len(), |(offset, _)| offset),
    };
    Ok((start <= end).then(|| (start as usize, &text[offset(start)..offset(end)])))
}

fn find(vm: &mut Vm, [this, part, start, end]: [Value; 4], last: bool) -> PyResult<Option<usize>> {
    let (text, part) = (scan(vm, this)?, scan(vm, part)?);
    Ok(window(vm, &text, this, [start, end])?.and_then(|(start, text)| {
        let offset = if last { text.rfind(&*part) } else { text.find(&*part) }?;
        Some(start + text[..offset].chars().count())
    }))
}

fn has_affix(vm: &mut Vm, [this, affix, start, end]: [Value; 4], test: fn(&str, &str) -> bool) -> PyResult {
    let text = vm.text(this)?;
    let window = window(vm, &text, this, [start, end])?;
    let several = if let Value::Tuple(id) = vm.plain(affix) { Some(vm[id].clone()) } else { None };
    for &affix in several.as_deref().unwrap_or(&[affix]) {
        let affix = scan(vm, affix)?;
        if window.is_some_and(|(_, text)| test(text, &affix)) {
            return Ok(Value::True);
        }
    }
    Ok(Value::False)
}

fn list_of<'a>(vm: &mut Vm, pieces: impl Iterator<Item = &'a str>) -> PyResult<Vec<Value>> {
    let each = |piece: &str| vm.burn(16).and_then(|()| vm.grow(1, PIECE_BYTES / 2)).map(|()| vm.new_str(piece));
    pieces.map(each).collect()
}

fn separator(vm: &mut Vm, separator: Value) -> PyResult<std::rc::Rc<str>> {
    let separator = scan(vm, separator)?;
    if separator.is_empty() { raise!(VALUE_ERROR, "empty separator") } else { Ok(separator) }
}

/// A limit on splits or replacements, which is none if it is negative or left out.
fn at_most(vm: &mut Vm, most: Value) -> PyResult<usize> {
    vm.index(most.or(-1)).map(|most| size(if most < 0 { i64::MAX } else { most }))
}

fn split(vm: &mut Vm, [this, by, most]: [Value; 3], from_end: bool) -> PyResult {
    let text = scan(vm, this)?;
    let pieces = at_most(vm, most)? + 1;
    let (mut left, mut rest) = (pieces, &*text);
    let words = std::iter::from_fn(|| {
        rest = if from_end { rest.trim_end_matches(is_space) } else { rest.trim_start_matches(is_space) };
        let cut = match left {
            ..=1 => None,
            _ if from_end => rest.rsplit_once(is_space).map(|(rest, word)| (word, rest)),
            _ => rest.split_once(is_space),
        };
        let word;
        (word, rest) = cut.unwrap_or((rest, ""));
        left = left.saturating_sub(1);
        (!word.is_empty()).then_some(word)
    });
    let mut pieces = match by.some().map(|by| separator(vm, by)).transpose()? {
        None => list_of(vm, words)?,
        Some(by) if from_end => list_of(vm, text.rsplitn(pieces, &*by))?,
        Some(by) if let Ok(by) = by.parse::<char>() => list_of(vm, text.splitn(pieces, by))?,
        Some(by) => list_of(vm, text.splitn(pieces, &*by))?,
    };
    if from_end {
        pieces.reverse();
    }
    Ok(vm.new_list(pieces))
}

fn split_lines(vm: &mut Vm, [this, keep_ends]: [Value; 2]) -> PyResult {
    let (text, keep_ends) = (scan(vm, this)?, vm.truthy(keep_ends)?);
    let mut rest = &*text;
    let lines = std::iter::from_fn(|| {
        let is_break = |c| matches!(c, '\n'..='\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}');
        let (end, next) = match rest.match_indices(is_break).next() {
            Some((end, _)) if rest[end..].starts_with("\r\n") => (end, end + 2),
            Some((end, mark)) => (end, end + mark.len()),
            None => (rest.len(), rest.len()),
        };
        let line = &rest[..if keep_ends { next } else { end }];
        rest = &rest[next..];
        (next > 0).then_some(line)
    });
    list_of(vm, lines).map(|lines| vm.new_list(lines))
}

fn partition(vm: &mut Vm, [this, by]: [Value; 2], last: bool) -> PyResult {
    let (text, by) = (scan(vm, this)?, separator(vm, by)?);
    let parts = match if last { text.rsplit_once(&*by) } else { text.split_once(&*by) } {
        Some((before, after)) => [before, &by, after],
        None if last => ["", "", &text],
        None => [&text, "", ""],
    };
    list_of(vm, parts.into_iter()).map(|parts| vm.new_tuple(&parts))
}

fn strip(vm: &mut Vm, [this, chars]: [Value; 2], start: bool, end: bool) -> PyResult {
    let (text, chars) = (scan(vm, this)?, chars.some().map(|chars| scan(vm, chars)).transpose()?);
    vm.burn(text.len().saturating_mul(chars.as_ref().map_or(0, |chars| chars.len() / 16)))?;
    let goes = |c| chars.as_ref().map_or(is_space(c), |chars| chars.contains(c));
    let text = if start { text.trim_start_matches(goes) } else { &text };
    Ok(vm.new_str(if end { text.trim_end_matches(goes) } else { text }))
}

fn replace(vm: &mut Vm, [this, old, new, most]: [Value; 4]) -> PyResult {
    let (text, old, new, most) = (scan(vm, this)?, scan(vm, old)?, vm.text(new)?, at_most(vm, most)?);
    let count = text.matches(&*old).take(most).count();
    vm.burn(12 * count)?;
    vm.reserve(count.saturating_mul(new.len()).saturating_add(text.len()), 1)?;
    Ok(vm.new_str(&text.replacen(&*old, &new, count)))
}

pub(super) fn define(class: &mut Definer) {
    const WITHIN: &str = "self, sub, start=, end=, /";
    for (prefix, last) in [("", false), ("r", true)] {
        class
            .method(&format!("{prefix}find"), WITHIN, move |vm, args| {
                Ok(find(vm, args, last)?.map_or(Value::Int(-1), Value::from))
            })
            .method(&format!("{prefix}index"), WITHIN, move |vm, args| {
                find(vm, args, last)?.map_or_else(|| raise!(VALUE_ERROR, "substring not found"), |at| Ok(at.into()))
            })
            .method(&format!("{prefix}split"), "self, /, sep=, maxsplit=", move |vm, args| split(vm, args, last))
            .method(&format!("{prefix}partition"), "self, sep, /", move |vm, args| partition(vm, args, last));
    }
    for (name, start, end) in [("strip", true, true), ("lstrip", true, false), ("rstrip", false, true)] {
        class.method(name, "self, chars=, /", move |vm, args| strip(vm, args, start, end));
    }
    class
        .special(sym::__contains__, |vm, [this, part]| Ok(scan(vm, this)?.contains(&*scan(vm, part)?).into()))
        .method("count", WITHIN, |vm, [this, part, start, end]| {
            let (text, part) = (scan(vm, this)?, scan(vm, part)?);
            let count = window(vm, &text, this, [start, end])?.map_or(0, |(_, text)| text.matches(&*part).count());
            vm.burn(2 * count).map(|()| count.into())
        })
        .method("startswith", WITHIN, |vm, args| has_affix(vm, args, |text, affix| text.starts_with(affix)))
        .method("endswith", WITHIN, |vm, args| has_affix(vm, args, |text, affix| text.ends_with(affix)))
        .method("removeprefix", "self, prefix, /", |vm, [this, prefix]| {
            let (text, prefix) = (scan(vm, this)?, vm.text(prefix)?);
            Ok(vm.new_str(text.strip_prefix(&*prefix).unwrap_or(&text)))
        })
        .method("removesuffix", "self, suffix, /", |vm, [this, suffix]| {
            let (text, suffix) = (scan(vm, this)?, vm.text(suffix)?);
            Ok(vm.new_str(text.strip_suffix(&*suffix).unwrap_or(&text)))
        })
        .method("splitlines", "self, /, keepends=", split_lines)
        .method("replace", "self, old, new, count=, /", replace);
}
