//! Length, membership, indexing and slicing.

use num_traits::Signed;

use crate::python::*;

/// The positions that a slice picks from a sequence of known length.
#[derive(Clone, Copy, Debug)]
pub struct SliceSpan {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
    pub count: usize,
}

impl SliceSpan {
    pub fn positions(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (0..self.count).map(move |index| (self.start + index as i64 * self.step) as usize)
    }
}

impl Vm {
    /// The position that a possibly negative index names, if it is within `len`.
    #[inline(always)]
    pub fn position(index: i64, len: usize) -> Option<usize> {
        let position = if index < 0 { index + len as i64 } else { index };
        ((position as u64) < len as u64).then_some(position as usize)
    }

    /// An index that, if it is too large for 64 bits, is as good as the largest that is not.
    #[inline]
    pub fn clamped_index(&mut self, value: Value) -> PyResult<i64> {
        if let Value::Int(int) = value {
            return Ok(int.max(-i64::MAX));
        }
        Ok(match self.index_value(value)? {
            Value::Big(id) if self[id].is_negative() => -i64::MAX,
            int => int.small_int().unwrap_or(i64::MAX).max(-i64::MAX),
        })
    }

    /// `slice.indices(len)`. Reading the bounds can run Python code, so check that `len` still holds before using
    /// the result on something that can change.
    #[inline]
    pub fn span(&mut self, slice: Slice, len: usize) -> PyResult<SliceSpan> {
        let step = slice.step.some().map_or(Ok(1), |step| self.clamped_index(step))?;
        if step == 0 {
            return raise!(VALUE_ERROR, "slice step cannot be zero");
        }
        let len = len as i64;
        let (low, high) = if step > 0 { (0, len) } else { (-1, len - 1) };
        let mut bound = |value: Value, default: i64| -> PyResult<i64> {
            let Some(value) = value.some() else { return Ok(default) };
            let index = self.clamped_index(value)?;
            Ok(if index < 0 { index + len } else { index }.clamp(low, high))
        };
        let (first, last) = if step > 0 { (low, high) } else { (high, low) };
        let (start, stop) = (bound(slice.start, first)?, bound(slice.stop, last)?);
        Ok(SliceSpan { start, stop, step, count: Range { start, stop, step }.count() as usize })
    }

    #[inline]
    pub fn quick_len(&self, value: Value) -> Option<usize> {
        match value {
            Value::List(id) => Some(self[id].len()),
            Value::Tuple(id) => Some(self[id].len()),
            Value::Dict(id) | Value::Keys(id) | Value::Values(id) | Value::Items(id) => Some(self[id].len()),
            Value::Set(id) => Some(self[id].len()),
            _ => None,
        }
    }

    #[inline]
    pub fn len(&mut self, value: Value) -> PyResult<usize> {
        if let Some(len) = self.quick_len(value) {
            return Ok(len);
        }
        if let Value::Str(_) = value {
            return types::str::char_count(self, value);
        }
        let Some(len) = self.call_special(sym::__len__, [value])? else {
            return raise!(TYPE_ERROR, "object of type '{}' has no len()", self.type_name(value));
        };
        match self.index(len)? {
            ..0 => raise!(VALUE_ERROR, "__len__() should return >= 0"),
            // The same on every platform.
            len => {
                u32::try_from(len).map(|len| len as usize).map_err(|_| Error::unsupported("a length of 2**32 or more"))
            }
        }
    }

    /// `item in container`
    pub fn contains(&mut self, container: Value, item: Value) -> PyResult<bool> {
        self.burn(4)?;
        match container {
            // `tag in sprite.tags` runs for every sprite of a level, and this spares it the loop in `find_item`.
            _ if let Some(items @ ([] | [_] | [_, _] | [_, _, _])) = self.items(container)
                && let Value::Str(_) = item
                && let passed = self.count_unequal(items, item)
                && items.get(passed).is_none_or(|&held| held == item) =>
            {
                Ok(passed < items.len())
            }
            Value::List(_) | Value::Tuple(_) => Ok(self.find_item(container, item, 0..usize::MAX)?.is_some()),
            Value::Dict(id) | Value::Keys(id) => Ok(self.dict_get(id, item)?.is_some()),
            Value::Set(id) => types::set::hash_key(self, item).and_then(|hash| self.set_has(id, hash, item)),
            _ => match self.call_special(sym::__contains__, [container, item])? {
                Some(found) => self.truthy(found),
                None => {
                    let mut items = self.iter(container)?;
                    while let Some(held) = items.next(self)? {
                        if self.eq(held, item)? {
                            return Ok(true);
                        }
                    }
                    Ok(false)
                }
            },
        }
    }

    /// Where an item first is, among some positions of a plain list or tuple.
    #[inline]
    pub fn find_item(
        &mut self,
        sequence: Value,
        item: Value,
        within: std::ops::Range<usize>,
    ) -> PyResult<Option<usize>> {
        let mut from = within.start;
        loop {
            let items = self.items(sequence).unwrap_or_default();
            let rest = items.get(from..within.end.min(items.len())).unwrap_or_default();
            let passed = self.count_unequal(rest, item);
            let candidate = rest.get(passed).copied();
            self.burn(2 * passed)?;
            from += passed;
            match candidate {
                None => return Ok(None),
                Some(held) if self.eq(held, item)? => return Ok(Some(from)),
                Some(_) => from += 1,
            }
        }
    }

    /// How many of the first values are known at once to differ from an item.
    #[inline(always)]
    fn count_unequal(&self, values: &[Value], item: Value) -> usize {
        let is_unequal = |held| held != item && self.quick_eq(held, item) == Some(false);
        let values = values.iter();
        match item {
            Value::Str(id) if let Some(own) = self[id].name => values
                .take_while(|&&held| match held {
                    Value::Str(held) if let Some(name) = self[held].name => name != own,
                    _ => is_unequal(held),
                })
                .count(),
            Value::Instance(id) if self.is_inherited(self[id].class, class::OBJECT, sym::__eq__) => values
                .take_while(|&&held| match held {
                    Value::Instance(held) if self[held].class == self[id].class => held != id,
                    _ => is_unequal(held),
                })
                .count(),
            _ => values.take_while(|&&held| is_unequal(held)).count(),
        }
    }

    /// `container[a, b]`, or `container[a]` if `b` is unbound, where an array has a short way; otherwise `Unbound`.
    #[inline(always)]
    pub(in crate::python) fn quick_item(&mut self, container: Value, a: Value, b: Value) -> Value {
        let Value::Array(array) = container else { return Value::Unbound };
        self.spend(6);
        (self.subscripts.get)(self, array, a, b)
    }

    #[inline(always)]
    pub(in crate::python) fn set_quick_item(&mut self, container: Value, a: Value, b: Value, value: Value) -> bool {
        let Value::Array(array) = container else { return false };
        self.spend(6);
        (self.subscripts.set)(self, array, a, b, value)
    }

    pub fn get_item(&mut self, container: Value, key: Value) -> PyResult {
        self.burn(4)?;
        match container {
            Value::Dict(id) => self.dict_get(id, key)?.ok_or_else(|| self.error_with(class::KEY_ERROR, &[key])),
            Value::List(_) | Value::Tuple(_) => types::sequence::get(self, container, key),
            _ if let Some(item) = self.quick_item(container, key, Value::Unbound).given() => Ok(item),
            Value::Str(_) => self.burn(6).and_then(|()| types::str::get_item(self, [container, key])),
            _ if let Some(item) = self.call_special(sym::__getitem__, [container, key])? => Ok(item),
            Value::Class(class) if self.lookup(class, sym::__class_getitem__).is_some() || class == class::TYPE => {
                // Nothing here tells `type[T]` from `type`.
                if class == class::TYPE {
                    Ok(container)
                } else {
                    self.call_method(container, sym::__class_getitem__, &[key])
                }
            }
            _ => raise!(TYPE_ERROR, "'{}' object is not subscriptable", self.type_name(container)),
        }
    }

    /// Sets an item, or deletes it if `value` is unbound.
    pub fn set_item(&mut self, container: Value, key: Value, value: Value) -> PyResult<()> {
        self.burn(4)?;
        match container {
            Value::Dict(id) if !value.is_unbound() => self.dict_set(id, key, value),
            _ if self.set_quick_item(container, key, Value::Unbound, value) => Ok(()),
            _ if self.set_or_delete([sym::__setitem__, sym::__delitem__], [container, key, value])?.is_some() => Ok(()),
            _ => {
                let what = if value.is_unbound() { "deletion" } else { "assignment" };
                raise!(TYPE_ERROR, "'{}' object does not support item {what}", self.type_name(container))
            }
        }
    }
}
