//! The engine under `re`. `source/re_syntax.py` writes its patterns.

use std::rc::Rc;

use regex_lite::{Regex, RegexBuilder};

use crate::python::types::format::size;
use crate::python::types::str::scan;
use crate::python::*;

/// More than the engine needs for each state of a pattern, on any platform.
const STATE_BYTES: usize = 256;
/// A search cannot be stopped, so one that might cost more fuel than this pays the excess first.
const CREDIT: usize = 100_000_000;

#[derive(Clone)]
struct Engine {
    regex: Rc<Regex>,
    states: usize,
    /// A bit for each ASCII character that some part of the pattern takes. No attempt reads past any other.
    alphabet: u128,
}

impl Object for Engine {
    fn size(&self) -> usize {
        self.states.saturating_mul(STATE_BYTES + 32 * self.regex.captures_len())
    }
}

fn build(vm: &mut Vm, source: Value, states: usize) -> PyResult<Regex> {
    let source = scan(vm, source)?;
    let bytes = states.saturating_add(source.len()).saturating_mul(STATE_BYTES);
    vm.reserve(bytes, 1).and_then(|()| vm.burn(2_000 + bytes / 4))?;
    let built = RegexBuilder::new(&source).size_limit(states * STATE_BYTES).build();
    built.map_err(|_| Error::unsupported("a regular expression so large or so deeply nested"))
}

/// `atoms` matches each character that the pattern can take. The engine counts in bytes that differ between platforms,
/// so fuel goes by `states`, which also caps the pattern's size.
fn new(vm: &mut Vm, [class, source, atoms, states]: [Value; 4]) -> PyResult {
    let states = size(vm.index(states)?);
    let (regex, atoms) = (Rc::new(build(vm, source, states)?), build(vm, atoms, states)?);
    vm.burn(states.saturating_mul(256))?;
    let taken = (0..128).filter(|&code| atoms.is_match(char::from(code).encode_utf8(&mut [0; 4])));
    let engine = Engine { regex, states, alphabet: taken.fold(0, |bits, code| bits | 1 << code) };
    vm.reserve(engine.size(), 1)?;
    Ok(vm.new_native(vm.class(class)?, engine))
}

/// Up to `most` matches in `text[floor:end]` from `start`, each as the starts and ends of its groups, with -1 for one
/// that took no part. After an empty match the search goes on from the next character.
fn find(vm: &mut Vm, [this, text, floor, start, end, most, anchored]: [Value; 7]) -> PyResult {
    let Engine { regex, states, alphabet } = vm.native::<Engine>(this)?.clone();
    let [floor, start, end, most] = [vm.index(floor)?, vm.index(start)?, vm.index(end)?, vm.index(most)?].map(size);
    let (whole, anchored) = (vm.text(text)?, vm.truthy(anchored)?);
    let mut offsets = Vec::new();
    if vm.as_str(text).is_some_and(|text| !text.is_ascii()) {
        vm.reserve(whole.len(), 32)?;
        offsets.extend(whole.char_indices().map(|(offset, _)| offset).chain([whole.len()]));
    }
    let to_bytes = |index: usize| offsets.get(index).or(offsets.last()).copied().unwrap_or(index.min(whole.len()));
    let to_index = |offset: usize| if offsets.is_empty() { offset } else { offsets.partition_point(|&it| it < offset) };
    let base = to_bytes(floor);
    let text = whole.get(base..to_bytes(end)).unwrap_or_default();
    let reach =
        |from: usize| from + text[from..].bytes().take_while(|&byte| byte > 127 || alphabet >> byte & 1 == 1).count();

    let fuel_for = |bytes: usize| (bytes + 4).saturating_mul(states).saturating_mul(2 + regex.captures_len() / 4);
    let (mut at, mut groups, mut found) = (to_bytes(start).saturating_sub(base), regex.capture_locations(), Vec::new());
    while at <= text.len() && found.len() < most {
        vm.burn(fuel_for(text.len() - at).saturating_sub(CREDIT))?;
        let matched = regex.captures_read_at(&mut groups, text, at).map(|matched| matched.range());
        let missed = if anchored { text.ceil_char_boundary(text.len().min(at + 1)) } else { text.len() };
        vm.burn(fuel_for(reach(matched.as_ref().map_or(missed, |matched| matched.end)) - at))?;
        let Some(matched) = matched else { break };
        vm.reserve(2 * groups.len(), VALUE_BYTES)?;
        let spans = (0..groups.len()).flat_map(|group| match groups.get(group) {
            Some((start, end)) => [start, end].map(|offset| to_index(base + offset).into()),
            None => [Value::Int(-1); 2],
        });
        found.push(vm.alloc(spans.collect::<Tuple>()));
        at = matched.end
            + if matched.is_empty() { text[matched.end..].chars().next().map_or(1, char::len_utf8) } else { 0 };
    }
    Ok(vm.new_list(found))
}

pub(super) fn define(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    let class = vm.define_module(module).class("Engine", &[])?;
    vm.define(class).function("__new__", "cls, source, atoms, states", new).method(
        "find",
        "self, text, floor, start, end, most, anchored",
        find,
    );
    Ok(())
}
