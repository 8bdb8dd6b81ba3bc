//! The table behind `set` and `frozenset`.
//!
//! Games iterate over sets of numbers and tuples, so the order must be 64-bit CPython's. That order follows from how
//! its table probes and grows, and from which operand each operation walks, so all three are the same here.

use super::{Id, Object};
use crate::python::{PyResult, Value, Vm};

const MIN_SIZE: usize = 8;
/// Neighbours tried before each jump.
const LINEAR_PROBES: usize = 9;
const ENTRY_BYTES: usize = 24;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// With an unbound key: 0 if never used, -1 if removed. No object hashes to -1.
    hash: i64,
    key: Value,
}

impl Entry {
    fn is_unused(self) -> bool {
        self.key.is_unbound() && self.hash == 0
    }
}

#[derive(Clone, Default)]
pub struct Set {
    /// Empty, standing for the smallest table, or a power of two long.
    table: Vec<Entry>,
    len: usize,
    /// Entries in use or removed.
    fill: usize,
    /// Where `pop` looks first.
    finger: usize,
    pub frozen: bool,
}

/// The places where a hash may be, in the order that they are tried.
struct Probe {
    mask: usize,
    start: usize,
    offset: usize,
    perturb: u64,
}

impl Probe {
    #[inline]
    fn new(hash: i64, size: usize) -> Self {
        Self { mask: size - 1, start: hash as usize & (size - 1), offset: 0, perturb: hash as u64 }
    }

    #[inline]
    fn at(&self) -> usize {
        self.start + self.offset
    }

    #[inline]
    fn advance(&mut self) {
        if self.offset < LINEAR_PROBES && self.start + LINEAR_PROBES <= self.mask {
            self.offset += 1;
        } else {
            self.perturb >>= 5;
            self.start = (self.start as u64 * 5 + 1).wrapping_add(self.perturb) as usize & self.mask;
            self.offset = 0;
        }
    }
}

enum Place {
    Found(usize),
    /// Where the key would go.
    Vacant(usize),
}

impl Set {
    pub fn new(frozen: bool) -> Self {
        Self { frozen, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Keys with their hashes.
    pub fn entries(&self) -> impl Iterator<Item = (i64, Value)> {
        self.table.iter().filter(|entry| !entry.key.is_unbound()).map(|entry| (entry.hash, entry.key))
    }

    /// The first key at or after a position, with its position.
    #[inline]
    pub fn key_from(&self, position: usize) -> Option<(usize, Value)> {
        let (skipped, entry) =
            self.table.get(position..)?.iter().enumerate().find(|(_, entry)| !entry.key.is_unbound())?;
        Some((position + skipped, entry.key))
    }

    pub fn pop(&mut self) -> Option<Value> {
        let (at, key) = self.key_from(self.finger & (self.capacity() - 1)).or_else(|| self.key_from(0))?;
        self.remove_at(at);
        self.finger = at + 1;
        Some(key)
    }

    /// Takes another set's keys, as they lie.
    pub fn replace(&mut self, other: Set) {
        *self = Self { frozen: self.frozen, finger: self.finger, ..other };
    }

    fn capacity(&self) -> usize {
        self.table.len().max(MIN_SIZE)
    }

    fn remove_at(&mut self, at: usize) {
        self.table[at] = Entry { hash: -1, key: Value::Unbound };
        self.len -= 1;
    }

    /// Places a key known to be absent in a table with no removed entries, and returns how many places it tried.
    fn place(&mut self, hash: i64, key: Value) -> usize {
        let (mut probe, mut tries) = (Probe::new(hash, self.table.len()), 1);
        while !self.table[probe.at()].is_unused() {
            probe.advance();
            tries += 1;
        }
        self.table[probe.at()] = Entry { hash, key };
        tries
    }
}

impl Object for Set {
    fn trace(&self, found: &mut Vec<Value>) {
        // Gaps lie at random, so a branch on each entry would often be mispredicted.
        let mut end = found.len();
        found.resize(end + self.len + 1, Value::Unbound);
        for entry in &self.table {
            found[end] = entry.key;
            end += usize::from(entry.key.may_refer());
        }
        found.truncate(end);
    }

    fn size(&self) -> usize {
        self.table.len() * ENTRY_BYTES
    }
}

impl Vm {
    /// Moves the keys to the smallest table longer than `wanted`.
    fn set_resize(&mut self, set: Id<Set>, wanted: usize) -> PyResult<()> {
        let size = (wanted + 1).next_power_of_two().max(MIN_SIZE);
        self.reserve(size, ENTRY_BYTES)?;
        self.heap.debt += size * ENTRY_BYTES;
        let this = &mut self[set];
        let old = std::mem::replace(&mut this.table, vec![Entry::default(); size]);
        this.fill = this.len;
        let tries =
            old.iter().filter(|entry| !entry.key.is_unbound()).map(|entry| this.place(entry.hash, entry.key)).sum();
        self.burn(tries)
    }

    #[inline]
    fn set_find(&mut self, set: Id<Set>, hash: i64, key: Value) -> PyResult<Place> {
        'restart: loop {
            let size = self[set].table.len();
            let (mut probe, mut removed) = (Probe::new(hash, size.max(MIN_SIZE)), None);
            loop {
                // On to the first entry that has this hash or was never used.
                let (table, mut passed) = (&self[set].table, 0);
                let held = loop {
                    match table.get(probe.at()) {
                        Some(entry) if entry.hash == -1 => removed = Some(probe.at()),
                        Some(entry) if !entry.key.is_unbound() && entry.hash != hash => {}
                        entry => break entry.map_or(Value::Unbound, |entry| entry.key),
                    }
                    probe.advance();
                    passed += 1;
                };
                self.burn(2 + 2 * passed)?;
                if held.is_unbound() {
                    return Ok(Place::Vacant(removed.unwrap_or(probe.at())));
                } else if held == key || self.quick_eq(held, key) == Some(true) {
                    return Ok(Place::Found(probe.at()));
                }
                let same = self.eq(held, key)?;
                // Comparing can run Python code, which can change the table.
                if self[set].table.len() != size || self[set].table[probe.at()].key != held {
                    continue 'restart;
                } else if same {
                    return Ok(Place::Found(probe.at()));
                }
                probe.advance();
            }
        }
    }

    #[inline]
    pub fn set_has(&mut self, set: Id<Set>, hash: i64, key: Value) -> PyResult<bool> {
        Ok(matches!(self.set_find(set, hash, key)?, Place::Found(_)))
    }

    pub fn set_add(&mut self, set: Id<Set>, key: Value) -> PyResult<()> {
        let hash = self.hash(key)?;
        self.set_insert(set, hash, key)
    }

    pub fn set_insert(&mut self, set: Id<Set>, hash: i64, key: Value) -> PyResult<()> {
        let Place::Vacant(at) = self.set_find(set, hash, key)? else { return Ok(()) };
        if self[set].table.is_empty() {
            self.set_resize(set, 0)?;
        }
        let this = &mut self[set];
        let old = std::mem::replace(&mut this.table[at], Entry { hash, key });
        this.len += usize::from(old.key.is_unbound());
        if old.is_unused() {
            this.fill += 1;
            if this.fill * 5 >= (this.capacity() - 1) * 3 {
                return self.set_compact(set);
            }
        }
        Ok(())
    }

    fn set_compact(&mut self, set: Id<Set>) -> PyResult<()> {
        let len = self[set].len;
        self.set_resize(set, if len > 50_000 { len * 2 } else { len * 4 })
    }

    /// Clears out removed entries once they are over a quarter of the table.
    pub(in crate::python) fn set_tidy(&mut self, set: Id<Set>) -> PyResult<()> {
        let this = &self[set];
        if this.fill - this.len > (this.capacity() - 1) / 4 { self.set_compact(set) } else { Ok(()) }
    }

    pub fn set_discard(&mut self, set: Id<Set>, hash: i64, key: Value) -> PyResult<bool> {
        let Place::Found(at) = self.set_find(set, hash, key)? else { return Ok(false) };
        self[set].remove_at(at);
        Ok(true)
    }

    /// Adds an iterable's items. A set or a dict, whose size is known, grows the table once beforehand.
    pub fn set_update(&mut self, set: Id<Set>, items: Value) -> PyResult<()> {
        let (entries, source): (Vec<_>, _) = match (items, self.plain(items)) {
            (_, Value::Set(other)) if other == set || self[other].is_empty() => return Ok(()),
            (_, Value::Set(other)) => (self[other].entries().collect(), Some(other)),
            (Value::Dict(dict), _) => (self[dict].hashed_keys().collect(), None),
            _ => return self.for_each(items, |vm, key| vm.set_add(set, key)),
        };
        self.burn(4 * entries.len() + source.map_or(0, |other| self[other].table.len()))?;
        if (self[set].fill + entries.len()) * 5 >= (self[set].capacity() - 1) * 3 {
            self.set_resize(set, (self[set].len + entries.len()) * 2)?;
        }
        if let Some(other) = source
            && self[set].fill == 0
            && self[set].capacity() == self[other].capacity()
            && self[other].fill == self[other].len
        {
            let copy = self[other].clone();
            self[set].replace(copy);
            return Ok(());
        }
        entries.into_iter().try_for_each(|(hash, key)| self.set_insert(set, hash, key))
    }
}
