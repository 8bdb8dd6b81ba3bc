//! `collections.deque`.

use std::collections::VecDeque;

use crate::python::types::format::size;
use crate::python::*;

#[derive(Clone, Default)]
pub(super) struct Deque {
    pub items: VecDeque<Value>,
    limit: Option<i64>,
    /// How often items have been added or removed, which iterators watch.
    changes: u64,
}

impl Object for Deque {
    fn trace(&self, found: &mut Vec<Value>) {
        let (front, back) = self.items.as_slices();
        trace_all(front, found);
        trace_all(back, found);
    }

    fn size(&self) -> usize {
        self.items.len() * VALUE_BYTES
    }
}

#[derive(Clone)]
struct Walk {
    deque: Value,
    changes: u64,
    /// The positions still to give.
    rest: std::ops::Range<usize>,
    backwards: bool,
}

impl Object for Walk {
    fn trace(&self, found: &mut Vec<Value>) {
        found.push(self.deque);
    }
}

fn next_item(vm: &mut Vm, this: Value) -> PyResult<Option<Value>> {
    let walk = vm.native_mut::<Walk>(this)?;
    let at = if walk.backwards { walk.rest.next_back() } else { walk.rest.next() };
    let (changes, deque, backwards) = (walk.changes, walk.deque, walk.backwards);
    let deque = vm.native::<Deque>(deque)?;
    if deque.changes != changes && (at.is_some() || !backwards) {
        return raise!(RUNTIME_ERROR, "deque mutated during iteration");
    }
    Ok(at.map(|at| deque.items[at]))
}

#[inline]
fn changing(vm: &mut Vm, this: Value) -> PyResult<&mut VecDeque<Value>> {
    let deque = vm.native_mut::<Deque>(this)?;
    deque.changes += 1;
    Ok(&mut deque.items)
}

#[inline]
fn push(vm: &mut Vm, this: Value, item: Value, left: bool) -> PyResult<()> {
    let deque = vm.native_mut::<Deque>(this)?;
    deque.changes += 1;
    if left {
        deque.items.push_front(item)
    } else {
        deque.items.push_back(item)
    }
    if deque.limit.is_some_and(|limit| deque.items.len() as i64 > limit) {
        if left {
            deque.items.pop_back()
        } else {
            deque.items.pop_front()
        };
        return Ok(());
    }
    vm.grow(1, VALUE_BYTES)
}

fn extend(vm: &mut Vm, this: Value, items: Value, left: bool) -> PyResult<()> {
    let items = if items == this { as_list(vm, this)? } else { items };
    vm.for_each(items, |vm, item| push(vm, this, item, left))
}

fn len(vm: &Vm, this: Value) -> PyResult<usize> {
    Ok(vm.native::<Deque>(this)?.items.len())
}

fn as_list(vm: &mut Vm, this: Value) -> PyResult {
    vm.reserve(len(vm, this)?, VALUE_BYTES)?;
    Ok(vm.new_list(vm.native::<Deque>(this)?.items.clone().into()))
}

fn as_list_method(vm: &mut Vm, name: &str, this: Value, args: &[Value]) -> PyResult {
    as_list(vm, this).and_then(|list| vm.attr(list, name)).and_then(|method| vm.call(method, args))
}

fn position(vm: &mut Vm, this: Value, index: Value) -> PyResult<usize> {
    Vm::position(vm.clamped_index(index)?, len(vm, this)?)
        .map_or_else(|| raise!(INDEX_ERROR, "deque index out of range"), Ok)
}

fn delete(vm: &mut Vm, [this, index]: [Value; 2]) -> PyResult {
    let at = position(vm, this, index)?;
    vm.burn(at.min(len(vm, this)? - at))?;
    changing(vm, this)?.remove(at);
    Ok(Value::None)
}

fn initialise(vm: &mut Vm, [this, items, limit]: [Value; 3]) -> PyResult {
    let limit = limit.some().map(|limit| vm.index(limit)).transpose()?;
    if limit.is_some_and(|limit| limit < 0) {
        return raise!(VALUE_ERROR, "maxlen must be non-negative");
    }
    changing(vm, this)?.clear();
    vm.native_mut::<Deque>(this)?.limit = limit;
    items.given().map_or(Ok(()), |items| extend(vm, this, items, false)).map(Value::from)
}

fn copy(vm: &mut Vm, [this]: [Value; 1]) -> PyResult {
    let (items, limit) = (as_list(vm, this)?, vm.native::<Deque>(this)?.limit);
    vm.call(Value::Class(vm.class_of(this)), &[items, limit.into()][..1 + limit.iter().len()])
}

fn repeat(vm: &mut Vm, [this, count]: [Value; 2]) -> PyResult {
    let items = as_list(vm, this).and_then(|items| vm.binary(BinOp::Mul, items, count))?;
    changing(vm, this)?.clear();
    extend(vm, this, items, false).map(|()| this)
}

fn insert(vm: &mut Vm, [this, index, item]: [Value; 3]) -> PyResult {
    let (index, len) = (vm.index(index)?, len(vm, this)?);
    if vm.native::<Deque>(this)?.limit == Some(len as i64) {
        return raise!(INDEX_ERROR, "deque already at its maximum size");
    }
    let at = size(if index < 0 { index + len as i64 } else { index }).min(len);
    vm.burn(at.min(len - at)).and_then(|()| vm.grow(1, VALUE_BYTES))?;
    changing(vm, this).map(|items| items.insert(at, item)).map(Value::from)
}

fn rotate(vm: &mut Vm, [this, steps]: [Value; 2]) -> PyResult {
    let (steps, len) = (vm.index(steps.or(1))?, len(vm, this)?);
    let steps = steps.checked_rem_euclid(len as i64).unwrap_or_default() as usize;
    vm.burn(steps.min(len - steps))?;
    changing(vm, this).map(|items| items.rotate_right(steps)).map(Value::from)
}

fn show(vm: &mut Vm, [this]: [Value; 1]) -> PyResult {
    vm.repr_container(this, "[...]", |vm| {
        let items = as_list(vm, this).and_then(|items| vm.repr(items))?;
        let limit = vm.native::<Deque>(this)?.limit.map(|limit| format!(", maxlen={limit}")).unwrap_or_default();
        Ok(format!("{}({items}{limit})", vm.type_name(this)))
    })
}

pub(super) fn define(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    let mut module = vm.define_module(module);
    let (own, walker) = (module.class("deque", &[])?, module.hidden_class("_deque_iterator")?);
    vm.define(walker).iterator(next_item);
    let mut class = vm.define(own);
    for (suffix, left, walk) in [("", false, sym::__iter__), ("left", true, sym::__reversed__)] {
        class
            .method(&format!("append{suffix}"), "self, x, /", move |vm, [this, item]| {
                Ok(push(vm, this, item, left)?.into())
            })
            .method(&format!("extend{suffix}"), "self, x, /", move |vm, [this, items]| {
                Ok(extend(vm, this, items, left)?.into())
            })
            .method(&format!("pop{suffix}"), "self, /", move |vm, [this]| {
                let items = changing(vm, this)?;
                let item = if left { items.pop_front() } else { items.pop_back() };
                item.map_or_else(|| raise!(INDEX_ERROR, "pop from an empty deque"), Ok)
            })
            .special(walk, move |vm, [deque]| {
                let Deque { items, changes, .. } = vm.native(deque)?;
                let walk = Walk { deque, changes: *changes, rest: 0..items.len(), backwards: left };
                Ok(vm.new_native(walker, walk))
            });
    }
    for op in CmpOp::ALL {
        class.special(op.method(), move |vm, [this, other]| {
            if vm.as_native::<Deque>(other).is_none() {
                return Ok(Value::NotImplemented);
            }
            let (left, right) = (as_list(vm, this)?, as_list(vm, other)?);
            vm.compare(op, left, right)
        });
    }
    for name in ["count", "index"] {
        class.method(name, "self, /, *args", move |vm, [this, args]| {
            vm.collect_items(args).and_then(|args| as_list_method(vm, name, this, &args))
        });
    }
    for name in [sym::__mul__, sym::__rmul__] {
        class.special(name, |vm, [this, count]| copy(vm, [this]).and_then(|copy| repeat(vm, [copy, count])));
    }
    class
        .function("__new__", "cls, /, *args, **kwargs", move |vm, [class, _, _]| {
            let empty = vm.new_native(own, Deque::default());
            vm.wrap(class, empty)
        })
        .method("__init__", "self, /, iterable=, maxlen=", initialise)
        .class_method("__class_getitem__", "cls, item, /", types::metaclass::generic_alias)
        .value("__hash__", Value::None)
        .getter("maxlen", |vm, [this]| Ok(vm.native::<Deque>(this)?.limit.into()))
        .special(sym::__len__, |vm, [this]| Ok(len(vm, this)?.into()))
        .special(sym::__repr__, show)
        .special(sym::__getitem__, |vm, [this, index]| {
            position(vm, this, index).and_then(|at| Ok(vm.native::<Deque>(this)?.items[at]))
        })
        .special(sym::__setitem__, |vm, [this, index, item]| {
            let at = position(vm, this, index)?;
            vm.native_mut::<Deque>(this)?.items[at] = item;
            Ok(Value::None)
        })
        .special(sym::__delitem__, delete)
        .special(sym::__add__, |vm, [this, other]| match vm.as_native::<Deque>(other) {
            Some(_) => copy(vm, [this]).and_then(|copy| extend(vm, copy, other, false).map(|()| copy)),
            None => Ok(Value::NotImplemented),
        })
        .special(sym::__iadd__, |vm, [this, items]| extend(vm, this, items, false).map(|()| this))
        .special(sym::__imul__, repeat)
        .method("copy", "self, /", copy)
        .special(sym::__contains__, |vm, [this, item]| {
            len(vm, this)?;
            vm.iter_object(vm.plain(this)).and_then(|items| vm.contains(items, item)).map(Value::from)
        })
        .method("clear", "self, /", |vm, [this]| changing(vm, this).map(VecDeque::clear).map(Value::from))
        .method("insert", "self, index, x, /", insert)
        .method("remove", "self, x, /", |vm, [this, item]| {
            as_list_method(vm, "index", this, &[item]).and_then(|at| delete(vm, [this, at]))
        })
        .method("reverse", "self, /", |vm, [this]| {
            vm.burn(len(vm, this)?)?;
            changing(vm, this).map(|items| items.make_contiguous().reverse()).map(Value::from)
        })
        .method("rotate", "self, n=, /", rotate);
    Ok(())
}
