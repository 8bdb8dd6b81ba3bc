//! What `list` has beyond a tuple, and sorting.

use super::sequence;
use crate::python::*;

impl Vm {
    #[inline]
    pub fn list_push(&mut self, list: Id<List>, item: Value) {
        self.heap.debt += VALUE_BYTES;
        self[list].push(item);
    }

    pub fn list_extend(&mut self, list: Id<List>, iterable: Value) -> PyResult<()> {
        if !matches!(iterable, Value::List(_) | Value::Tuple(_) | Value::Range(_))
            && self.plain(iterable) != Value::List(list)
        {
            return self.for_each(iterable, |vm, item| vm.grow(1, VALUE_BYTES).map(|()| vm[list].push(item)));
        }
        let items = self.collect_items(iterable)?;
        self.grow(items.len(), VALUE_BYTES)?;
        if self[list].is_empty() {
            self[list] = items
        } else {
            self[list].extend(items)
        }
        Ok(())
    }

    /// Python's stable sort, by `<` alone.
    pub fn sort(&mut self, items: Vec<Value>, key: Option<Value>, reverse: bool) -> PyResult<Vec<Value>> {
        self.burn(items.len() * (items.len().max(1).ilog2() as usize + 1))?;
        let mut keyed: Vec<_> = items.into_iter().map(|item| (item, item)).collect();
        for (rank, item) in keyed.iter_mut().filter(|_| key.is_some()) {
            *rank = self.call(key.into(), &[*item])?;
        }
        // Reversing before and after keeps equal items in their order.
        if reverse {
            keyed.reverse();
        }
        if keyed.iter().all(|(key, _)| matches!(key, Value::Int(_))) {
            keyed.sort_by_key(|(key, _)| key.small_int());
        } else {
            self.merge_sort(&mut keyed)?;
        }
        if reverse {
            keyed.reverse();
        }
        Ok(keyed.into_iter().map(|(_, item)| item).collect())
    }

    /// The standard library's sorts cannot stop at an error, and may panic if the order is not total. A short list is
    /// compared just as CPython compares it, so the two agree even then.
    fn merge_sort(&mut self, items: &mut [(Value, Value)]) -> PyResult<()> {
        if items.len() < 64 {
            return self.insertion_sort(items);
        }
        let mut right = items.len() / 2;
        self.merge_sort(&mut items[..right])?;
        self.merge_sort(&mut items[right..])?;
        let (left_half, mut next) = (items[..right].to_vec(), 0);
        for left in left_half {
            while right < items.len() && self.test(CmpOp::Lt, items[right].0, left.0)? {
                items[next] = items[right];
                (next, right) = (next + 1, right + 1);
            }
            items[next] = left;
            next += 1;
        }
        Ok(())
    }

    fn insertion_sort(&mut self, items: &mut [(Value, Value)]) -> PyResult<()> {
        let [first, second, ..] = *items else { return Ok(()) };
        let (descends, mut run) = (self.test(CmpOp::Lt, second.0, first.0)?, 2);
        while run < items.len() && self.test(CmpOp::Lt, items[run].0, items[run - 1].0)? == descends {
            run += 1;
        }
        if descends {
            items[..run].reverse();
        }
        for next in run..items.len() {
            let (mut low, mut high) = (0, next);
            while low < high {
                let middle = low.midpoint(high);
                if self.test(CmpOp::Lt, items[next].0, items[middle].0)? { high = middle } else { low = middle + 1 }
            }
            items[low..=next].rotate_right(1);
        }
        Ok(())
    }
}

pub(super) fn define(vm: &mut Vm) {
    vm.define(class::LIST)
        .function("__new__", "cls, iterable=, /, *args, **named", |vm, [class, ..]: [Value; 4]| {
            let list = vm.new_list(Vec::new());
            vm.wrap(class, list)
        })
        .method("__init__", "self, iterable=, /", |vm, [this, iterable]| {
            let list = vm.list(this)?;
            vm[list].clear();
            iterable.given().map_or(Ok(()), |iterable| vm.list_extend(list, iterable)).map(Value::from)
        })
        .value("__hash__", Value::None)
        .special(sym::__setitem__, |vm, [this, key, value]| set(vm, vm.list(this)?, key, value))
        .special(sym::__delitem__, |vm, [this, key]| delete(vm, vm.list(this)?, key))
        .special(sym::__iadd__, |vm, [this, items]| vm.list_extend(vm.list(this)?, items).map(|()| this))
        .special(sym::__imul__, |vm, [this, times]| {
            let list = vm.list(this)?;
            let Some(items) = sequence::repeat(vm, Value::List(list), times)? else { return Ok(Value::NotImplemented) };
            vm.grow(items.len(), VALUE_BYTES)?;
            vm[list] = items;
            Ok(this)
        })
        .method("append", "self, item, /", |vm, [this, item]| {
            vm.list(this).map(|list| vm.list_push(list, item)).map(Value::from)
        })
        .method("extend", "self, iterable, /", |vm, [this, items]| {
            vm.list_extend(vm.list(this)?, items).map(Value::from)
        })
        .method("insert", "self, index, item, /", |vm, [this, index, item]| {
            let (list, index) = (vm.list(this)?, vm.index(index)?);
            let len = vm[list].len() as i64;
            let position = if index < 0 { index + len } else { index }.clamp(0, len) as usize;
            vm.grow(1, VALUE_BYTES)?;
            vm.burn((len as usize - position) / 4)?;
            vm[list].insert(position, item);
            Ok(Value::None)
        })
        .method("pop", "self, index=, /", |vm, [this, index]| {
            let (list, index) = (vm.list(this)?, vm.index(index.or(-1))?);
            match Vm::position(index, vm[list].len()) {
                Some(position) => remove(vm, list, position),
                None if vm[list].is_empty() => raise!(INDEX_ERROR, "pop from empty list"),
                None => raise!(INDEX_ERROR, "pop index out of range"),
            }
        })
        .method("remove", "self, value, /", |vm, [this, value]| {
            let list = vm.list(this)?;
            if vm.list_remove(list, value)? {
                Ok(Value::None)
            } else {
                raise!(VALUE_ERROR, "list.remove(x): x not in list")
            }
        })
        .method("clear", "self, /", |vm, [this]| vm.list(this).map(|list| vm[list] = Vec::new()).map(Value::from))
        .method("copy", "self, /", |vm, [this]| {
            vm.collect_items(Value::List(vm.list(this)?)).map(|items| vm.new_list(items))
        })
        .method("reverse", "self, /", |vm, [this]| {
            let list = vm.list(this)?;
            vm.burn(vm[list].len() / 2).map(|()| vm[list].reverse()).map(Value::from)
        })
        .method("sort", "self, /, *, key=, reverse=", |vm, [this, key, reverse]| {
            let (list, reverse) = (vm.list(this)?, vm.truthy(reverse)?);
            // As in CPython, the list looks empty while it is sorted.
            let items = std::mem::take(&mut vm[list]);
            match vm.sort(items.clone(), key.some(), reverse) {
                Ok(sorted) => match std::mem::replace(&mut vm[list], sorted).is_empty() {
                    true => Ok(Value::None),
                    false => raise!(VALUE_ERROR, "list modified during sort"),
                },
                Err(error) => {
                    vm[list] = items;
                    Err(error)
                }
            }
        });
}

impl Vm {
    /// Removes the first item equal to a value, and says whether there was one.
    pub fn list_remove(&mut self, list: Id<List>, value: Value) -> PyResult<bool> {
        match self.find_item(Value::List(list), value, 0..usize::MAX)? {
            Some(position) if position < self[list].len() => remove(self, list, position).map(|_| true),
            _ => Ok(false),
        }
    }
}

fn remove(vm: &mut Vm, list: Id<List>, position: usize) -> PyResult {
    vm.burn((vm[list].len() - position) / 4).map(|()| vm[list].remove(position))
}

fn set(vm: &mut Vm, list: Id<List>, key: Value, value: Value) -> PyResult {
    let Value::Slice(slice) = key else {
        let position = sequence::position(vm, Value::List(list), key, "assignment index")?;
        vm[list][position] = value;
        return Ok(Value::None);
    };
    let (items, span) = (vm.collect_items(value)?, sequence::span(vm, Value::List(list), slice)?);
    if span.step == 1 {
        vm.grow(items.len().saturating_sub(span.count), VALUE_BYTES)?;
        vm.burn(vm[list].len() / 4)?;
        vm[list].splice(span.start as usize..span.start as usize + span.count, items);
    } else if items.len() == span.count {
        span.positions().zip(items).for_each(|(position, item)| vm[list][position] = item);
    } else {
        return raise!(
            VALUE_ERROR,
            "attempt to assign sequence of size {} to extended slice of size {}",
            items.len(),
            span.count
        );
    }
    Ok(Value::None)
}

fn delete(vm: &mut Vm, list: Id<List>, key: Value) -> PyResult {
    let Value::Slice(slice) = key else {
        let position = sequence::position(vm, Value::List(list), key, "assignment index")?;
        return remove(vm, list, position).map(|_| Value::None);
    };
    let span = sequence::span(vm, Value::List(list), slice)?;
    vm.burn(vm[list].len())?;
    span.positions().for_each(|position| vm[list][position] = Value::Unbound);
    vm[list].retain(|item| !item.is_unbound());
    Ok(Value::None)
}
