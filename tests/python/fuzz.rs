//! No program may panic the interpreter. `$ARCSCOPE_SEED` and `$ARCSCOPE_ROUNDS` make a longer search.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{env, fs};

use arcscope::python::modules::random::Twister;
use arcscope::python::{Limits, Value, Vm};

use crate::safety::SMALL;

fn setting(name: &str, default: u32) -> u32 {
    env::var(name).map_or(default, |value| value.parse().unwrap())
}

fn below(random: &mut Twister, bound: usize) -> usize {
    random.next_u32() as usize % bound
}

/// Names, numbers and single other characters.
fn tokens(source: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut rest = source;
    std::iter::from_fn(|| {
        let first = rest.chars().next()?;
        let end = if is_word(first) { rest.find(|c| !is_word(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
        let token;
        (token, rest) = rest.split_at(end);
        Some(token)
    })
    .collect()
}

/// Replaces, removes or copies one piece. A replacement is of the same sort, so the program often still parses.
fn mutate(random: &mut Twister, source: &str) -> String {
    let mut pieces = if below(random, 3) == 0 { source.split_inclusive('\n').collect() } else { tokens(source) };
    let sort = |piece: &str| (piece.len() - piece.trim_start().len(), piece.ends_with(char::is_alphanumeric));
    let at = below(random, pieces.len());
    let alike: Vec<&str> = pieces.iter().copied().filter(|&piece| sort(piece) == sort(pieces[at])).collect();
    let other = alike[below(random, alike.len())];
    match below(random, 6) {
        0 => drop(pieces.remove(at)),
        1 => pieces.insert(at, other),
        _ => pieces[at] = other,
    }
    pieces.concat()
}

#[test]
fn mutated_scripts_do_not_panic() {
    let mut random = Twister::from_word(setting("ARCSCOPE_SEED", 0));
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/python/scripts")).unwrap();
    let mut scripts: Vec<String> = folder.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    scripts.sort();
    for _ in 0..60 * setting("ARCSCOPE_ROUNDS", 1) {
        let mut source = scripts[below(&mut random, scripts.len())].clone();
        for _ in 0..=below(&mut random, 3) {
            source = mutate(&mut random, &source);
        }
        let survived = catch_unwind(|| {
            let mut vm = Vm::new([("script.py".to_owned(), source.clone().into())].into(), 0);
            vm.set_limits(SMALL);
            let _ = vm.run_file("script.py", "__main__").map_err(|error| vm.traceback(&error));
            vm.collect();
        });
        assert!(survived.is_ok(), "this program panics:\n{source}");
    }
}

/// `values()` gives awkward arguments, among them objects that empty or grow the others whenever they are consulted.
const AWKWARD: &str = r#"
import absent, collections, itertools, random
def values():
    changing = [[3, 1, 2], {1: 2, 3: 4}, {1, 2}, bytearray(b"abc"), collections.deque([1, 2, 3])]
    def meddle(answer):
        def method(self, *args):
            for container in changing: container.clear()
            if self.grows: changing[0].extend(range(9)); changing[1].update(enumerate(range(20)))
            return iter([1, 2]) if answer is iter else answer
        return method
    answers = dict(index=1, hash=1, eq=False, lt=True, gt=True, bool=True, len=2, repr="", float=1.0, call=1, iter=iter)
    for name, answer in answers.items(): setattr(Meddler, f"__{name}__", meddle(answer))
    meddler, grower = Meddler(), Meddler()
    meddler.grows, grower.grows = False, True
    changing[0].append(meddler)
    changing[4].append(grower)
    return [
        *changing, *changing, meddler, grower, slice(meddler, grower), slice(-2**63, 2**63, -2**63), slice(None), slice(9, 1),
        slice(1, None, 2**63 - 1), None, True, 0, 1, -1, 2, 7, 300, 2**31, 2**32, 2**63 - 1, -2**63, 2**64, -10**30, 0.0, -2.5,
        1e308, 5e-324, float("inf"), float("nan"), "", "a", "é😀", "__class__", "{0[é]:é>{1}}%(é)*.é", "99999999999", b"", b"\xff",
        (), (1, 2), (meddler, 1), [], [[1, 2]], ["a"], frozenset([1]), range(3), range(-2**63, 2**63 - 1, 2**62),
        range(2**63 - 1, -2**63, -2**63), changing[1].items(), changing[1].keys(), iter(changing[0]), iter(changing[4]),
        (x for x in changing[0]), len, meddle, meddler.__len__, property(), staticmethod(len), super(Meddler, meddler),
        int, str, list, type, object, BaseException, Meddler, Plain, Plain(), Number(1), Items([1]), KeyError(1), random,
        absent, random.Random(1), zip([1]), itertools.permutations("ab"), ..., NotImplemented, vars(Plain),
    ]
class Meddler: pass
class Plain: pass
class Number(int): pass
class Items(list): pass
"#;

/// Every function written in Rust that is in a module, or in the class of a sample or of a module's variable.
fn native_functions(vm: &mut Vm, samples: &[Value]) -> Vec<(String, Value, Value)> {
    let mut found = BTreeMap::new();
    let mut classes: Vec<_> = samples.iter().map(|&sample| vm.class_of(sample)).collect();
    for name in vm.module_names().chain(["builtins", "_vm"]).collect::<Vec<_>>() {
        let Ok(Value::Module(module)) = vm.import(name) else { panic!("{name} cannot be imported") };
        for (key, value) in vm.globals(module) {
            classes.extend(vm.class(value));
            found.insert(format!("{name}.{}", vm.name(key)), (Value::None, value));
        }
    }
    for class in classes {
        for (&key, &value) in &vm[class].dict {
            found.insert(format!("{}.{}", vm[class].name, vm.name(key)), (Value::Class(class), value));
        }
    }
    let native = found.into_iter().filter(|(_, (_, value))| matches!(value, Value::Builtin(_)));
    native.map(|(name, (owner, function))| (name, owner, function)).collect()
}

#[test]
fn native_functions_do_not_panic_on_awkward_arguments() {
    let mut random = Twister::from_word(setting("ARCSCOPE_SEED", 0));
    let mut fresh = Vm::new([("awkward.py".to_owned(), AWKWARD.into())].into(), 0);
    let module = fresh.run_file("awkward.py", "awkward").unwrap();
    let make = fresh.attr(Value::Module(module), "values").unwrap();
    let values = fresh.call(make, &[]).and_then(|values| fresh.collect_items(values)).unwrap();
    let functions = native_functions(&mut fresh, &values);
    assert!(functions.len() > 600);
    fresh.set_limits(Limits { fuel: 50_000, ..SMALL });

    let mut panics = BTreeMap::new();
    for _ in 0..setting("ARCSCOPE_ROUNDS", 1) {
        for (name, owner, function) in &functions {
            let mut vm = fresh.clone();
            let own = |value: &usize| vm.class(*owner).is_ok_and(|class| vm.is_instance(values[*value], class));
            let receivers: Vec<usize> = (0..values.len()).filter(own).collect();
            for _ in 0..16 {
                let mut picks: Vec<usize> =
                    (0..=below(&mut random, 4)).map(|_| below(&mut random, values.len())).collect();
                if !receivers.is_empty() && below(&mut random, 5) > 0 {
                    picks[0] = receivers[below(&mut random, receivers.len())];
                }
                let mut args: Vec<Value> = picks.iter().map(|&pick| values[pick]).collect();
                if name.ends_with("__new__") && below(&mut random, 5) > 0 {
                    args[0] = *owner;
                }
                let call = AssertUnwindSafe(|| {
                    vm.refuel();
                    let _ = vm.call(*function, &args).and_then(|result| vm.repr(result).and(vm.collect_items(result)));
                });
                if catch_unwind(call).is_err() {
                    panics.insert(name, picks);
                    break;
                }
            }
        }
    }
    assert!(panics.is_empty(), "these panic, given the values at these positions: {panics:?}");
}
