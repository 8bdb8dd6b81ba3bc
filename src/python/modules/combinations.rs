//! The combinatoric iterators of `itertools`.

use super::iterators::{define_chain, iterator_class};
use crate::python::types::format::size;
use crate::python::*;

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    /// Any item of each place's pool.
    Product,
    /// Each place holds a different item.
    Distinct,
    /// Each place holds an item at least this much later than that of the place before.
    Rising(usize),
}

/// Tuples of items, in the order of the items' positions.
#[derive(Clone)]
struct Choices {
    rule: Rule,
    /// The pools of the places, repeated as often as needed.
    pools: Vec<Vec<Value>>,
    /// For each place, the position of the next tuple's item; `None` at the end.
    picks: Option<Vec<usize>>,
}

impl Object for Choices {
    fn trace(&self, found: &mut Vec<Value>) {
        self.pools.iter().for_each(|pool| trace_all(pool, found));
    }

    fn size(&self) -> usize {
        (self.pools.iter().map(Vec::len).sum::<usize>() + self.picks.as_ref().map_or(0, Vec::len)) * VALUE_BYTES
    }
}

impl Choices {
    fn pool(&self, place: usize) -> &[Value] {
        &self.pools[place % self.pools.len()]
    }

    /// The first position from `from` that the place after `picks` can take, leaving items for the rest of `places`.
    fn first_free(&self, picks: &[usize], places: usize, from: usize) -> Option<usize> {
        let len = self.pool(picks.len()).len();
        match self.rule {
            Rule::Product => (from..len).next(),
            Rule::Distinct => (from..len).find(|at| !picks.contains(at)).filter(|_| places <= len),
            Rule::Rising(gap) => {
                let from = from.max(picks.last().map_or(0, |last| last + gap));
                (from..len.saturating_sub(gap * (places - picks.len() - 1))).next()
            }
        }
    }

    fn fill(&self, mut picks: Vec<usize>, places: usize) -> Option<Vec<usize>> {
        while picks.len() < places {
            picks.push(self.first_free(&picks, places, 0)?);
        }
        Some(picks)
    }

    fn successor(&self, mut picks: Vec<usize>) -> Option<Vec<usize>> {
        let places = picks.len();
        loop {
            let last = picks.pop()?;
            if let Some(next) = self.first_free(&picks, places, last + 1) {
                picks.push(next);
                return self.fill(picks, places);
            }
        }
    }

    /// The most that finding one tuple can cost.
    fn fuel(&self, places: usize) -> usize {
        (12 * places).saturating_add(if self.rule == Rule::Distinct { (places / 2).saturating_pow(3) } else { 0 })
    }
}

fn next_choice(vm: &mut Vm, this: Value) -> PyResult<Option<Value>> {
    let choices = vm.native_mut::<Choices>(this)?;
    let Some(picks) = choices.picks.take() else { return Ok(None) };
    let items: Tuple = picks.iter().enumerate().map(|(place, &at)| choices.pool(place)[at]).collect();
    let fuel = choices.fuel(picks.len());
    choices.picks = choices.successor(picks);
    vm.burn(fuel).and_then(|()| vm.reserve(items.len(), VALUE_BYTES)).map(|()| Some(vm.alloc(items)))
}

/// `places` is how often each of the `sources` is drawn from.
fn start(vm: &mut Vm, [own, class]: [Value; 2], rule: Rule, sources: &[Value], places: Value) -> PyResult {
    let pools = sources
        .iter()
        .map(|&source| vm.collect_items(source).and_then(|pool| vm.grow(pool.len(), VALUE_BYTES).map(|()| pool)));
    let mut choices = Choices { rule, pools: pools.collect::<PyResult<_>>()?, picks: None };
    let places = match places {
        Value::None | Value::Unbound if rule == Rule::Distinct => choices.pool(0).len(),
        _ if vm.index(places)? < 0 => return raise!(VALUE_ERROR, "the length must be non-negative"),
        _ => size(vm.index(places)?).saturating_mul(sources.len()),
    };
    vm.reserve(places, VALUE_BYTES).and_then(|()| vm.burn(choices.fuel(places)))?;
    choices.picks = choices.fill(Vec::new(), places);
    let choices = vm.new_native(vm.class(own)?, choices);
    vm.wrap(class, choices)
}

pub(super) fn define(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    let module = &mut vm.define_module(module);
    for (name, signature, rule) in [
        ("permutations", "cls, /, iterable, r=", Rule::Distinct),
        ("combinations", "cls, /, iterable, r", Rule::Rising(1)),
        ("combinations_with_replacement", "cls, /, iterable, r", Rule::Rising(0)),
    ] {
        iterator_class(module, (name, signature), next_choice, move |vm, own, [class, source, places]| {
            start(vm, [own, class], rule, &[source], places)
        })?;
    }
    iterator_class(
        module,
        ("product", "cls, /, *iterables, repeat="),
        next_choice,
        |vm, own, [class, sources, repeat]| {
            let sources = if repeat == Value::Int(0) { Vec::new() } else { vm.collect_items(sources)? };
            start(vm, [own, class], Rule::Product, &sources, repeat.or(1))
        },
    )?;
    define_chain(module)
}
