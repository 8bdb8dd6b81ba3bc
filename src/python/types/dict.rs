//! `dict` and its views.

use crate::python::*;

impl Vm {
    /// `dict.update(other)`, for a mapping or an iterable of pairs.
    pub fn dict_update(&mut self, dict: Id<Dict>, other: Value) -> PyResult<()> {
        if let Value::Dict(source) = self.plain(other)
            && self.is_inherited(self.class_of(other), class::DICT, sym::__iter__)
        {
            self.burn(self[source].size() / 8)?;
            if self[dict].is_empty() {
                self.grow(self[source].size(), 1)?;
                self[dict] = self[source].clone();
                return Ok(());
            }
            return self[source]
                .iter()
                .collect::<Vec<_>>()
                .into_iter()
                .try_for_each(|(key, value)| self.dict_set(dict, key, value));
        }
        if let Some(keys) = self.try_attr(other, sym::keys)? {
            let keys = self.call(keys, &[]).and_then(|keys| self.collect_items(keys))?;
            return keys
                .into_iter()
                .try_for_each(|key| self.get_item(other, key).and_then(|value| self.dict_set(dict, key, value)));
        }
        self.for_each(other, |vm, pair| {
            vm.reserve(8, VALUE_BYTES)?;
            vm.unpack(pair, 2).and_then(|pair| vm.dict_set(dict, pair[0], pair[1]))
        })
    }
}

pub(super) fn define(vm: &mut Vm) {
    vm.define(class::DICT)
        .function("__new__", "cls, /, *args, **named", |vm, [class, _, _]| {
            let dict = Value::Dict(vm.new_dict());
            vm.wrap(class, dict)
        })
        .method("__init__", "self, other=, /, **named", update)
        .method("update", "self, other=, /, **named", update)
        .value("__hash__", Value::None)
        .special(sym::__getitem__, |vm, [this, key]| match vm.dict_get(vm.dict(this)?, key)? {
            Some(value) => Ok(value),
            None => vm.call_special(sym::__missing__, [this, key])?.ok_or_else(|| missing(vm, key)),
        })
        .special(sym::__setitem__, |vm, [this, key, value]| vm.dict_set(vm.dict(this)?, key, value).map(Value::from))
        .special(sym::__delitem__, |vm, [this, key]| {
            vm.dict_remove(vm.dict(this)?, key)?.map(|_| Value::None).ok_or_else(|| missing(vm, key))
        })
        .special(sym::__eq__, |vm, [a, b]| equal(vm, a, b, true))
        .special(sym::__ne__, |vm, [a, b]| equal(vm, a, b, false))
        .special(sym::__or__, |vm, [a, b]| merged(vm, &[a, b]))
        .special(sym::__ror__, |vm, [b, a]| merged(vm, &[a, b]))
        .special(sym::__ior__, |vm, [this, other]| vm.dict_update(vm.dict(this)?, other).map(|()| this))
        .special(sym::__repr__, repr)
        .method("__reversed__", "self, /", reversed)
        .method("copy", "self, /", |vm, [this]| merged(vm, &[Value::Dict(vm.dict(this)?)]))
        .method("get", "self, key, default=, /", |vm, [this, key, default]| {
            Ok(vm.dict_get(vm.dict(this)?, key)?.unwrap_or(default.or(())))
        })
        .method("setdefault", "self, key, default=, /", |vm, [this, key, default]| {
            let (dict, default) = (vm.dict(this)?, default.or(()));
            vm.dict_get(dict, key)?.map_or_else(|| vm.dict_set(dict, key, default).map(|()| default), Ok)
        })
        .method("pop", "self, key, default=, /", |vm, [this, key, default]| {
            let dict = vm.dict(this)?;
            let removed = if vm[dict].is_empty() { None } else { vm.dict_remove(dict, key)? };
            removed.or(default.given()).ok_or_else(|| missing(vm, key))
        })
        .method("popitem", "self, /", |vm, [this]| match vm.dict(this).map(|dict| vm[dict].pop())? {
            Some((key, value)) => Ok(vm.new_tuple(&[key, value])),
            None => raise!(KEY_ERROR, "popitem(): dictionary is empty"),
        })
        .method("clear", "self, /", |vm, [this]| vm.dict(this).map(|dict| vm[dict] = Dict::default()).map(Value::from))
        .method("keys", "self, /", |vm, [this]| vm.dict(this).map(Value::Keys))
        .method("values", "self, /", |vm, [this]| vm.dict(this).map(Value::Values))
        .method("items", "self, /", |vm, [this]| vm.dict(this).map(Value::Items))
        .class_method("fromkeys", "cls, keys, value=, /", |vm, [class, keys, value]| {
            let dict = vm.call(class, &[])?;
            vm.for_each(keys, |vm, key| vm.reserve(8, VALUE_BYTES).and_then(|()| vm.set_item(dict, key, value.or(()))))
                .map(|()| dict)
        });
    for class in [class::DICT_KEYS, class::DICT_VALUES, class::DICT_ITEMS] {
        vm.define(class).refuse("mapping").method("__reversed__", "self, /", reversed).special(
            sym::__repr__,
            |vm, [this]| {
                vm.repr_container(this, "...", |vm| {
                    let items = vm.collect_items(this).and_then(|items| vm.repr_items(&items))?;
                    Ok(format!("{}([{items}])", vm.type_name(this)))
                })
            },
        );
    }
    vm.define(class::DICT_ITEMS).special(sym::__contains__, |vm, [this, item]| match (this, vm.plain(item)) {
        (Value::Items(dict), Value::Tuple(pair)) if let [key, value] = vm[pair][..] => {
            holds(vm, dict, key, value).map(Value::from)
        }
        _ => Ok(Value::False),
    });
}

fn missing(vm: &mut Vm, key: Value) -> Error {
    vm.error_with(class::KEY_ERROR, &[key])
}

fn update(vm: &mut Vm, [this, other, named]: [Value; 3]) -> PyResult {
    let dict = vm.dict(this)?;
    other.given().into_iter().chain([named]).try_for_each(|source| vm.dict_update(dict, source)).map(Value::from)
}

fn merged(vm: &mut Vm, dicts: &[Value]) -> PyResult {
    if !dicts.iter().all(|&dict| vm.is_instance(dict, class::DICT)) {
        return Ok(Value::NotImplemented);
    }
    let all = vm.new_dict();
    dicts.iter().try_for_each(|&dict| vm.dict_update(all, dict)).map(|()| Value::Dict(all))
}

fn holds(vm: &mut Vm, dict: Id<Dict>, key: Value, value: Value) -> PyResult<bool> {
    vm.burn(8)?;
    vm.dict_get(dict, key)?.map_or(Ok(false), |held| vm.eq(held, value))
}

fn equal(vm: &mut Vm, a: Value, b: Value, wanted: bool) -> PyResult {
    let (a, Value::Dict(b)) = (vm.dict(a)?, vm.plain(b)) else { return Ok(Value::NotImplemented) };
    let (mut equal, mut from) = (vm[a].len() == vm[b].len(), 0);
    while equal && let Some((at, key, value)) = vm[a].entry_from(from) {
        (equal, from) = (holds(vm, b, key, value)?, at + 1);
    }
    Ok((equal == wanted).into())
}

fn reversed(vm: &mut Vm, [this]: [Value; 1]) -> PyResult {
    let mut items = vm.collect_items(vm.plain(this))?;
    items.reverse();
    let items = vm.new_list(items);
    vm.iter_object(items)
}

fn repr(vm: &mut Vm, [this]: [Value; 1]) -> PyResult {
    let dict = vm.dict(this)?;
    vm.repr_container(this, "{...}", |vm| {
        let mut entries = Vec::new();
        for (key, value) in vm[dict].iter().collect::<Vec<_>>() {
            entries.push(format!("{}: {}", vm.repr_items(&[key])?, vm.repr_items(&[value])?));
        }
        Ok(format!("{{{}}}", entries.join(", ")))
    })
}
