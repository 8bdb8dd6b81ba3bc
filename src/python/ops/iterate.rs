//! Iteration.

use crate::python::vm::Resumed;
use crate::python::*;

/// A place in an iteration. Built-in containers need no iterator object, so a loop keeps its cursor in registers.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// A built-in container; an iterator object; a range's step; or `None` at the end.
    pub(in crate::python) source: Value,
    /// The next position, or a range's next number.
    pub(in crate::python) at: i64,
    /// The [`stamp`] that a dict or set must keep, or how many numbers a range has left.
    pub(in crate::python) size: i64,
}

impl Object for Cursor {
    fn trace(&self, found: &mut Vec<Value>) {
        found.push(self.source);
    }
}

/// What shows that a dict or a set has changed.
#[inline(always)]
fn stamp(vm: &Vm, source: Value) -> Option<i64> {
    match source {
        Value::Dict(id) | Value::Keys(id) | Value::Values(id) | Value::Items(id) => Some(vm[id].stamp()),
        Value::Set(id) => Some(vm[id].len() as i64),
        _ => None,
    }
}

#[cold]
fn changed(source: Value, before: i64, now: i64) -> PyResult<Option<Value>> {
    if before as u32 == now as u32 {
        // CPython goes on, skips keys or raises, by when it last rebuilt its table.
        return Err(Error::unsupported("replacing a key of a dict while iterating over it"));
    }
    let what = if matches!(source, Value::Set(_)) { "Set" } else { "dictionary" };
    raise!(RUNTIME_ERROR, "{what} changed size during iteration")
}

impl Cursor {
    /// A cursor on a plain built-in container.
    #[inline]
    pub(in crate::python) fn on(vm: &Vm, source: Value) -> Option<Self> {
        match source {
            Value::Range(id) => Some(Self { source: Value::Int(vm[id].step), at: vm[id].start, size: vm[id].count() }),
            Value::List(_) | Value::Tuple(_) | Value::Str(_) | Value::Generator(_) => {
                Some(Self { source, at: 0, size: 0 })
            }
            _ => stamp(vm, source).map(|size| Self { source, at: 0, size }),
        }
    }

    /// The next item, which costs a little fuel.
    #[inline(always)]
    pub fn next(&mut self, vm: &mut Vm) -> PyResult<Option<Value>> {
        vm.burn(3)?;
        let at = self.at as usize;
        match vm.items(self.source) {
            Some(items) => Ok(self.moved(items.get(at).copied(), at + 1)),
            None => self.next_other(vm),
        }
    }

    #[inline]
    fn moved(&mut self, item: Option<Value>, next: usize) -> Option<Value> {
        match item {
            Some(_) => self.at = next as i64,
            None => self.source = Value::None,
        }
        item
    }

    #[inline(never)]
    fn next_other(&mut self, vm: &mut Vm) -> PyResult<Option<Value>> {
        let (source, at) = (self.source, self.at as usize);
        vm.spend(3);
        if let Value::Int(step) = source {
            let item = (self.size > 0).then_some(Value::Int(self.at));
            (self.at, self.size) = (self.at.wrapping_add(step), (self.size - 1).max(0));
            return Ok(item);
        } else if let Some(now) = stamp(vm, source).filter(|&now| now != self.size) {
            return changed(source, self.size, now);
        }
        let found = match source {
            Value::None => None,
            Value::Str(id) => {
                vm[id][at..].chars().next().map(|c| (at + c.len_utf8() - 1, vm.new_str(c.encode_utf8(&mut [0; 4]))))
            }
            Value::Set(id) => vm[id].key_from(at),
            Value::Dict(id) | Value::Keys(id) => vm[id].entry_from(at).map(|(at, key, _)| (at, key)),
            Value::Values(id) => vm[id].entry_from(at).map(|(at, _, value)| (at, value)),
            Value::Items(id) => vm[id].entry_from(at).map(|(at, key, value)| (at, vm.new_tuple(&[key, value]))),
            _ => return vm.next(source),
        };
        match (found, source) {
            (Some((found, _)), _) => vm.burn(found - at)?,
            (None, Value::Set(id)) => vm.burn((vm[id].size() / 24).saturating_sub(at))?,
            _ => {}
        }
        Ok(self.moved(found.map(|(_, item)| item), found.map_or(0, |(at, _)| at + 1)))
    }
}

/// Iterates by `__getitem__`, from 0 until an `IndexError`.
#[derive(Clone)]
pub(in crate::python) struct Indexing(pub Value, pub i64);

impl Object for Indexing {
    fn trace(&self, found: &mut Vec<Value>) {
        found.push(self.0);
    }
}

impl Vm {
    #[inline]
    pub fn iter(&mut self, iterable: Value) -> PyResult<Cursor> {
        match Cursor::on(self, iterable) {
            Some(cursor) => Ok(cursor),
            None => Ok(Cursor { source: self.iter_object(iterable)?, at: 0, size: 0 }),
        }
    }

    /// Python's `iter()`.
    pub fn iter_object(&mut self, iterable: Value) -> PyResult {
        let class = self.class_of(iterable);
        let iterator = match self.lookup(class, sym::__iter__) {
            _ if self[class].next.is_some() => return Ok(iterable),
            // A class of ours that is iterable says so: numpy's scalars can be indexed, but not iterated over.
            None if !self[class].sealed && self.lookup(class, sym::__getitem__).is_some() => {
                self.new_native(class::SEQUENCE_ITERATOR, Indexing(iterable, 0))
            }
            None | Some(Value::None) => return raise!(TYPE_ERROR, "'{}' object is not iterable", self[class].name),
            Some(method) => self.call_unbound(method, &[iterable])?,
        };
        match self.special(iterator, sym::__next__) {
            Some(_) => Ok(iterator),
            None => raise!(TYPE_ERROR, "iter() returned non-iterator of type '{}'", self.type_name(iterator)),
        }
    }

    /// An iterator object that carries on from a cursor.
    pub fn new_iterator(&mut self, cursor: Cursor) -> Value {
        self.new_native(class::ITERATOR, cursor)
    }

    /// An iterator object's next item.
    pub fn next(&mut self, iterator: Value) -> PyResult<Option<Value>> {
        if let Value::Generator(id) = iterator {
            return Ok(if let Resumed::Yielded(item) = self.resume(id, Ok(Value::None))? { Some(item) } else { None });
        }
        let class = self.class_of(iterator);
        match (self[class].next, self.lookup(class, sym::__next__)) {
            (Some(next), _) => self.burn(8).and_then(|()| self.nested(|vm| next(vm, iterator))),
            (None, Some(method)) => {
                let item = self.call_unbound(method, &[iterator]);
                self.catch(class::STOP_ITERATION, item)
            }
            (None, None) => raise!(TYPE_ERROR, "'{}' object is not an iterator", self[class].name),
        }
    }

    pub fn for_each(
        &mut self,
        iterable: Value,
        mut each: impl FnMut(&mut Self, Value) -> PyResult<()>,
    ) -> PyResult<()> {
        let mut items = self.iter(iterable)?;
        while let Some(item) = items.next(self)? {
            each(self, item)?;
        }
        Ok(())
    }

    /// Every item of an iterable.
    pub fn collect_items(&mut self, iterable: Value) -> PyResult<Vec<Value>> {
        if let Some(len) = self.items(iterable).map(<[_]>::len) {
            self.reserve(len, VALUE_BYTES)?;
            return Ok(self.items(iterable).unwrap_or_default().to_vec());
        } else if let Value::Range(id) = iterable {
            let (Range { start, step, .. }, count) = (self[id], self[id].count());
            self.reserve(count.try_into().unwrap_or(usize::MAX), VALUE_BYTES)?;
            return Ok((0..count).map(|index| Value::Int(start.wrapping_add(index.wrapping_mul(step)))).collect());
        }
        let mut items = Vec::new();
        self.for_each(iterable, |vm, item| {
            if items.len() >= 64 && items.len().is_power_of_two() {
                vm.reserve(2 * items.len(), VALUE_BYTES)?;
            }
            items.push(item);
            Ok(())
        })?;
        Ok(items)
    }

    /// Exactly `count` items, as in `a, b = iterable`.
    pub fn unpack(&mut self, iterable: Value, count: usize) -> PyResult<Few> {
        let (mut cursor, mut items) = (self.iter(iterable)?, Few::new());
        while let Some(item) = cursor.next(self)? {
            if items.len() == count {
                return raise!(VALUE_ERROR, "too many values to unpack (expected {count})");
            }
            items.push(item);
        }
        if items.len() < count {
            return raise!(VALUE_ERROR, "not enough values to unpack (expected {count}, got {})", items.len());
        }
        Ok(items)
    }
}
