//! `set`, `frozenset`, and the set operations of a dict's keys and items.
//!
//! Each operation walks the operand that CPython's does, since that decides the order of the result.

use crate::python::*;

type SetId = Id<Set>;
/// Makes a new set from a set and an iterable.
type Combine = fn(&mut Vm, SetId, Value) -> PyResult<SetId>;
/// Changes a set by an iterable.
type Update = fn(&mut Vm, SetId, Value) -> PyResult<()>;

const OPERATIONS: [(BinOp, &str, Combine, &str, Update); 4] = [
    (BinOp::Or, "union", union, "update", Vm::set_update),
    (BinOp::And, "intersection", intersection, "intersection_update", keep_only),
    (BinOp::Sub, "difference", difference, "difference_update", remove_all),
    (BinOp::Xor, "symmetric_difference", symmetric_difference, "symmetric_difference_update", toggle_all),
];

pub(super) fn define(vm: &mut Vm) {
    for class in [class::SET, class::FROZENSET] {
        let mut set = vm.define(class);
        for (op, name, combine, _, update) in OPERATIONS {
            let apply = move |vm: &mut Vm, a, b| match (as_set(vm, a), as_set(vm, b)) {
                (Some(a), Some(_)) => combine(vm, a, b).map(Value::Set),
                _ => Ok(Value::NotImplemented),
            };
            set.special(op.forward(), move |vm, [a, b]| apply(vm, a, b))
                .special(op.reflected(), move |vm, [b, a]| apply(vm, a, b));
            set.method(name, "self, /, *others", move |vm, [this, others]| {
                let (this, others) = (set_of(vm, this)?, operands(vm, op, others)?);
                let [first, rest @ ..] = &others[..] else { return copy(vm, this).map(Value::Set) };
                let result = combine(vm, this, *first)?;
                rest.iter().try_for_each(|&other| update(vm, result, other)).map(|()| Value::Set(result))
            });
        }
        set.method("copy", "self, /", |vm, [this]| match this {
            Value::Set(id) if vm[id].frozen => Ok(this),
            _ => copy(vm, set_of(vm, this)?).map(Value::Set),
        })
        .method("issubset", "self, other, /", |vm, [this, other]| {
            let other = Value::Set(to_set(vm, other)?);
            is_subset(vm, vm.plain(this), other).map(Value::from)
        })
        .method("issuperset", "self, other, /", |vm, [this, other]| {
            is_subset(vm, other, vm.plain(this)).map(Value::from)
        })
        .special(sym::__repr__, repr);
    }
    for class in [class::SET, class::FROZENSET, class::DICT_KEYS, class::DICT_ITEMS] {
        let mut set = vm.define(class);
        for op in CmpOp::ALL {
            set.special(op.method(), move |vm, [a, b]| compare(vm, op, vm.plain(a), vm.plain(b)));
        }
        set.value("__hash__", Value::None);
        set.method("isdisjoint", "self, other, /", |vm, [this, other]| {
            all_have(vm, other, vm.plain(this), false).map(Value::from)
        });
    }
    for class in [class::DICT_KEYS, class::DICT_ITEMS] {
        for (op, _, _, _, update) in OPERATIONS {
            vm.define(class)
                .special(op.forward(), move |vm, [a, b]| combine_view(vm, op, update, a, b))
                .special(op.reflected(), move |vm, [b, a]| combine_view(vm, op, update, a, b));
        }
    }
    vm.define(class::FROZENSET)
        .function("__new__", "cls, iterable=, /", |vm, [class, iterable]| {
            let frozen = match iterable {
                Value::Set(id) if vm[id].frozen => id,
                _ => filled(vm, true, iterable)?,
            };
            vm.wrap(class, Value::Set(frozen))
        })
        .special(sym::__hash__, |vm, [this]| vm.hash_set(set_of(vm, this)?).map(Value::from));
    define_mutable(vm);
}

fn define_mutable(vm: &mut Vm) {
    let mut set = vm.define(class::SET);
    for (op, _, _, name, update) in OPERATIONS {
        set.method(name, "self, /, *others", move |vm, [this, others]| {
            let set = mutable(vm, this)?;
            operands(vm, op, others)?.into_iter().try_for_each(|other| update(vm, set, other)).map(Value::from)
        });
        set.special(op.in_place().expect("these four have one"), move |vm, [this, other]| match as_set(vm, other) {
            Some(_) => update(vm, mutable(vm, this)?, other).map(|()| this),
            None => Ok(Value::NotImplemented),
        });
    }
    set.function("__new__", "cls, iterable=, /, *args, **named", |vm, [class, ..]: [Value; 4]| {
        let set = vm.alloc(Set::new(false));
        vm.wrap(class, set)
    })
    .method("__init__", "self, iterable=, /", |vm, [this, iterable]| {
        let set = mutable(vm, this)?;
        vm[set].replace(Set::default());
        iterable.given().map_or(Ok(()), |iterable| vm.set_update(set, iterable)).map(Value::from)
    })
    .method("add", "self, key, /", |vm, [this, key]| vm.set_add(mutable(vm, this)?, key).map(Value::from))
    .method("discard", "self, key, /", |vm, [this, key]| discard(vm, this, key).map(|_| Value::None))
    .method("remove", "self, key, /", |vm, [this, key]| {
        if discard(vm, this, key)? { Ok(Value::None) } else { Err(vm.error_with(class::KEY_ERROR, &[key])) }
    })
    .method("pop", "self, /", |vm, [this]| {
        let set = mutable(vm, this)?;
        vm.burn(vm[set].size() / 24 / (vm[set].len() + 1))?;
        vm[set].pop().map_or_else(|| raise!(KEY_ERROR, "pop from an empty set"), Ok)
    })
    .method("clear", "self, /", |vm, [this]| {
        mutable(vm, this).map(|set| vm[set].replace(Set::default())).map(Value::from)
    });
}

/// The hash under which a key is sought. A set stands for the frozenset with the same members.
#[inline]
pub(in crate::python) fn hash_key(vm: &mut Vm, key: Value) -> PyResult<i64> {
    if let Value::Set(set) = key { vm.hash_set(set) } else { vm.hash(key) }
}

fn as_set(vm: &Vm, value: Value) -> Option<SetId> {
    if let Value::Set(id) = vm.plain(value) { Some(id) } else { None }
}

fn set_of(vm: &Vm, value: Value) -> PyResult<SetId> {
    as_set(vm, value).ok_or_else(|| vm.wrong_type("a set", value))
}

fn mutable(vm: &Vm, value: Value) -> PyResult<SetId> {
    as_set(vm, value).filter(|&set| !vm[set].frozen).ok_or_else(|| vm.wrong_type("a set", value))
}

fn filled(vm: &mut Vm, frozen: bool, iterable: Value) -> PyResult<SetId> {
    let set = vm.heap.alloc(Set::new(frozen));
    iterable.given().map_or(Ok(()), |iterable| vm.set_update(set, iterable)).map(|()| set)
}

fn to_set(vm: &mut Vm, iterable: Value) -> PyResult<SetId> {
    as_set(vm, iterable).map_or_else(|| filled(vm, false, iterable), Ok)
}

fn copy(vm: &mut Vm, set: SetId) -> PyResult<SetId> {
    filled(vm, vm[set].frozen, Value::Set(set))
}

fn discard(vm: &mut Vm, set: Value, key: Value) -> PyResult<bool> {
    let (set, hash) = (mutable(vm, set)?, hash_key(vm, key)?);
    vm.set_discard(set, hash, key)
}

/// Visits an iterable's items with their hashes.
fn each_hashed(
    vm: &mut Vm,
    iterable: Value,
    mut each: impl FnMut(&mut Vm, i64, Value) -> PyResult<()>,
) -> PyResult<()> {
    let Some(set) = as_set(vm, iterable) else {
        return vm.for_each(iterable, |vm, key| vm.hash(key).and_then(|hash| each(vm, hash, key)));
    };
    vm.burn(vm[set].size() / 8)?;
    vm[set].entries().collect::<Vec<_>>().into_iter().try_for_each(|(hash, key)| each(vm, hash, key))
}

fn union(vm: &mut Vm, set: SetId, other: Value) -> PyResult<SetId> {
    let result = copy(vm, set)?;
    if as_set(vm, other) == Some(set) { Ok(result) } else { vm.set_update(result, other).map(|()| result) }
}

fn intersection(vm: &mut Vm, set: SetId, other: Value) -> PyResult<SetId> {
    let (walked, probed) = match as_set(vm, other) {
        Some(other) if other == set => return copy(vm, set),
        Some(other) if vm[other].len() > vm[set].len() => (Value::Set(set), other),
        _ => (other, set),
    };
    let result = filled(vm, vm[set].frozen, Value::Unbound)?;
    each_hashed(
        vm,
        walked,
        |vm, hash, key| if vm.set_has(probed, hash, key)? { vm.set_insert(result, hash, key) } else { Ok(()) },
    )?;
    Ok(result)
}

fn keep_only(vm: &mut Vm, set: SetId, other: Value) -> PyResult<()> {
    let kept = intersection(vm, set, other)?;
    let kept = std::mem::take(&mut vm[kept]);
    vm[set].replace(kept);
    Ok(())
}

fn difference(vm: &mut Vm, set: SetId, other: Value) -> PyResult<SetId> {
    let other = as_set(vm, other).map_or(other, Value::Set);
    if !matches!(other, Value::Set(_) | Value::Dict(_)) || Some(vm[set].len() / 4) > vm.quick_len(other) {
        let result = copy(vm, set)?;
        return remove_all(vm, result, other).map(|()| result);
    }
    let result = filled(vm, vm[set].frozen, Value::Unbound)?;
    each_hashed(
        vm,
        Value::Set(set),
        |vm, hash, key| if vm.contains(other, key)? { Ok(()) } else { vm.set_insert(result, hash, key) },
    )?;
    Ok(result)
}

fn remove_all(vm: &mut Vm, set: SetId, other: Value) -> PyResult<()> {
    if as_set(vm, other) == Some(set) {
        vm[set].replace(Set::default());
        return Ok(());
    }
    each_hashed(vm, other, |vm, hash, key| vm.set_discard(set, hash, key).map(drop))?;
    vm.set_tidy(set)
}

/// The arguments of the method that does `op`.
fn operands(vm: &mut Vm, op: BinOp, others: Value) -> PyResult<Vec<Value>> {
    match vm.collect_items(others)? {
        others if op == BinOp::Xor && others.len() != 1 => raise!(TYPE_ERROR, "exactly one argument is expected"),
        others => Ok(others),
    }
}

fn symmetric_difference(vm: &mut Vm, set: SetId, other: Value) -> PyResult<SetId> {
    let result = filled(vm, vm[set].frozen, other)?;
    toggle_all(vm, result, Value::Set(set)).map(|()| result)
}

fn toggle_all(vm: &mut Vm, set: SetId, other: Value) -> PyResult<()> {
    match if matches!(other, Value::Dict(_)) { other } else { Value::Set(to_set(vm, other)?) } {
        Value::Set(same) if same == set => remove_all(vm, set, other),
        other => {
            each_hashed(
                vm,
                other,
                |vm, hash, key| if vm.set_discard(set, hash, key)? { Ok(()) } else { vm.set_insert(set, hash, key) },
            )
        }
    }
}

/// `a op b`, where one or both are a dict's keys or items.
fn combine_view(vm: &mut Vm, op: BinOp, update: Update, a: Value, b: Value) -> PyResult {
    let is_view = |value| matches!(value, Value::Keys(_) | Value::Items(_));
    if op != BinOp::And {
        let result = filled(vm, false, if let Value::Keys(dict) = a { Value::Dict(dict) } else { a })?;
        return update(vm, result, b).map(|()| Value::Set(result));
    }
    let (view, other) = if is_view(a) { (a, b) } else { (b, a) };
    let (probed, walked) = match other {
        Value::Set(set) if !vm[set].frozen && vm.quick_len(view) <= vm.quick_len(other) => {
            return intersection(vm, set, view).map(Value::Set);
        }
        _ if is_view(other) && vm.quick_len(other) > vm.quick_len(view) => (other, view),
        _ => (view, other),
    };
    let result = filled(vm, false, Value::Unbound)?;
    vm.for_each(walked, |vm, key| if vm.contains(probed, key)? { vm.set_add(result, key) } else { Ok(()) })?;
    Ok(Value::Set(result))
}

/// Whether, for every item, its being in `container` is as `wanted`.
fn all_have(vm: &mut Vm, items: Value, container: Value, wanted: bool) -> PyResult<bool> {
    let mut items = vm.iter(items)?;
    while let Some(item) = items.next(vm)? {
        if vm.contains(container, item)? != wanted {
            return Ok(false);
        }
    }
    Ok(true)
}

fn is_subset(vm: &mut Vm, a: Value, b: Value) -> PyResult<bool> {
    all_have(vm, a, b, true)
}

fn compare(vm: &mut Vm, op: CmpOp, a: Value, b: Value) -> PyResult {
    if !matches!(b, Value::Set(_) | Value::Keys(_) | Value::Items(_)) {
        return Ok(Value::NotImplemented);
    }
    let sizes = vm.quick_len(a).cmp(&vm.quick_len(b));
    if op.is_equality() && sizes.is_ne() || !op.is_equality() && !op.holds(Some(sizes)) {
        return Ok((op == CmpOp::Ne).into());
    }
    let nested = if matches!(op, CmpOp::Gt | CmpOp::Ge) { is_subset(vm, b, a)? } else { is_subset(vm, a, b)? };
    Ok((nested != (op == CmpOp::Ne)).into())
}

fn repr(vm: &mut Vm, [this]: [Value; 1]) -> PyResult {
    let (items, name) = (vm.collect_items(vm.plain(this))?, vm.type_name(this).to_owned());
    vm.repr_container(this, &format!("{name}(...)"), |vm| {
        Ok(match vm.repr_items(&items)? {
            _ if items.is_empty() => format!("{name}()"),
            text if vm.class_of(this) == class::SET => format!("{{{text}}}"),
            text => format!("{name}({{{text}}})"),
        })
    })
}
