//! The table behind `dict`: entries in the order that they were added, and an index into them.

use hashbrown::HashTable;
use smallvec::SmallVec;

use super::{Id, Object};
use crate::python::{PyResult, Value, Vm, raise};

/// Up to this many entries are searched in order, with no index.
const SMALL: usize = 8;
const ENTRY_BYTES: usize = 48;

#[derive(Clone, Copy)]
struct Entry {
    hash: i64,
    /// Unbound once removed.
    key: Value,
    value: Value,
}

#[derive(Clone, Default)]
pub struct Dict {
    entries: Vec<Entry>,
    index: HashTable<u32>,
    len: usize,
}

/// Python's hashes of small numbers differ only in their low bits; the index needs them spread.
#[inline]
fn spread(hash: i64) -> u64 {
    (hash as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
}

impl Dict {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Value, Value)> {
        self.entries.iter().filter(|entry| !entry.key.is_unbound()).map(|entry| (entry.key, entry.value))
    }

    /// The length in the low half, and above it a number that differs if one key has since taken another's place.
    #[inline]
    pub(in crate::python) fn stamp(&self) -> i64 {
        self.len as i64 | (self.entries.len() as i64) << 32
    }

    /// Keys with their hashes.
    pub(in crate::python) fn hashed_keys(&self) -> impl Iterator<Item = (i64, Value)> {
        self.entries.iter().filter(|entry| !entry.key.is_unbound()).map(|entry| (entry.hash, entry.key))
    }

    /// The first entry at or after a position: its position, key and value.
    #[inline]
    pub fn entry_from(&self, position: usize) -> Option<(usize, Value, Value)> {
        let (skipped, entry) =
            self.entries.get(position..)?.iter().enumerate().find(|(_, entry)| !entry.key.is_unbound())?;
        Some((position + skipped, entry.key, entry.value))
    }

    /// Removes the newest entry.
    pub fn pop(&mut self) -> Option<(Value, Value)> {
        let last = *self.entries.last()?;
        Some((last.key, self.remove_at(self.entries.len() - 1)))
    }

    #[inline]
    fn find(&self, hash: i64, mut matches: impl FnMut(usize, Value) -> bool) -> Option<usize> {
        let mut test =
            |at: usize, entry: &Entry| entry.hash == hash && !entry.key.is_unbound() && matches(at, entry.key);
        if self.index.is_empty() {
            self.entries.iter().enumerate().position(|(at, entry)| test(at, entry))
        } else {
            self.index.find(spread(hash), |&at| test(at as usize, &self.entries[at as usize])).map(|&at| at as usize)
        }
    }

    fn push(&mut self, entry: Entry) {
        if self.entries.len() >= SMALL && self.entries.len() >= 2 * self.len {
            self.entries.retain(|entry| !entry.key.is_unbound());
            self.index.clear();
        }
        self.entries.push(entry);
        self.len += 1;
        let entries = &self.entries;
        let unindexed = match self.index.is_empty() {
            true if entries.len() <= SMALL => return,
            true => 0,
            false => entries.len() - 1,
        };
        for (at, entry) in entries.iter().enumerate().skip(unindexed).filter(|(_, entry)| !entry.key.is_unbound()) {
            self.index.insert_unique(spread(entry.hash), at as u32, |&at| spread(entries[at as usize].hash));
        }
    }

    fn remove_at(&mut self, at: usize) -> Value {
        let entry = &mut self.entries[at];
        if let Ok(found) = self.index.find_entry(spread(entry.hash), |&indexed| indexed as usize == at) {
            found.remove();
        }
        entry.key = Value::Unbound;
        let value = std::mem::take(&mut entry.value);
        self.len -= 1;
        while self.entries.pop_if(|last| last.key.is_unbound()).is_some() {}
        value
    }
}

impl Object for Dict {
    fn trace(&self, found: &mut Vec<Value>) {
        self.entries.iter().for_each(|entry| super::trace_all(&[entry.key, entry.value], found));
    }

    fn size(&self) -> usize {
        self.entries.len() * ENTRY_BYTES
    }
}

impl Vm {
    #[inline]
    fn dict_find(&mut self, dict: Id<Dict>, key: Value, hash: i64) -> PyResult<Option<usize>> {
        let mut collided = false;
        let found = self[dict].find(hash, |_, held| {
            let same = self.quick_eq(held, key) == Some(true);
            collided |= !same;
            true
        });
        if collided { self.dict_find_among_collisions(dict, key, hash) } else { Ok(found) }
    }

    /// Comparing keys can run Python code, which can change the table.
    #[cold]
    fn dict_find_among_collisions(&mut self, dict: Id<Dict>, key: Value, hash: i64) -> PyResult<Option<usize>> {
        let mut candidates = SmallVec::<(usize, Value), 4>::new();
        self[dict].find(hash, |at, held| {
            candidates.push((at, held));
            false
        });
        self.burn(8 * candidates.len())?;
        for (at, held) in candidates {
            if self.eq(held, key)? {
                return match self[dict].entries.get(at) {
                    Some(entry) if entry.key == held => Ok(Some(at)),
                    _ => raise!(RUNTIME_ERROR, "dictionary changed during a lookup"),
                };
            }
        }
        Ok(None)
    }

    #[inline]
    pub fn dict_get(&mut self, dict: Id<Dict>, key: Value) -> PyResult<Option<Value>> {
        let hash = self.hash(key)?;
        Ok(self.dict_find(dict, key, hash)?.map(|at| self[dict].entries[at].value))
    }

    pub fn dict_set(&mut self, dict: Id<Dict>, key: Value, value: Value) -> PyResult<()> {
        let hash = self.hash(key)?;
        match self.dict_find(dict, key, hash)? {
            Some(at) => self[dict].entries[at].value = value,
            None => {
                // A table that outgrows the processor's cache is far slower to add to.
                self.burn(if self[dict].len > 1 << 16 { 80 } else { 4 })?;
                self.heap.debt += ENTRY_BYTES;
                self[dict].push(Entry { hash, key, value });
            }
        }
        Ok(())
    }

    pub fn dict_remove(&mut self, dict: Id<Dict>, key: Value) -> PyResult<Option<Value>> {
        let hash = self.hash(key)?;
        Ok(self.dict_find(dict, key, hash)?.map(|at| self[dict].remove_at(at)))
    }
}
