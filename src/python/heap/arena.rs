//! Slots for objects of one kind.

use std::fmt;
use std::marker::PhantomData;

use super::slots::{PAGE, Slots};
use crate::python::Value;

/// A handle to a `T`; `vm[id]` is the object. It is 64 bits wide, like every other payload of a [`Value`].
pub struct Id<T>(u64, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub(in crate::python) const fn at(index: usize) -> Self {
        Self(index as u64, PhantomData)
    }

    pub(in crate::python) fn number(self) -> u64 {
        self.0
    }
}

impl<T> std::hash::Hash for Id<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// What the collector needs of an object.
pub trait Object {
    /// Adds every value that the object holds. One that is left out may be freed while still in use.
    fn trace(&self, _found: &mut Vec<Value>) {}

    /// Roughly how many bytes it owns. Use lengths and constants, not capacities or `size_of`, so that a program meets
    /// its memory limit at the same point on every platform.
    fn size(&self) -> usize {
        0
    }
}

#[derive(Clone)]
pub(super) struct Slot<T> {
    object: Option<T>,
    /// The object's serial number, under the two flags.
    state: u64,
}

/// The object has been found alive. The mark stays until the next full collection, so a marked object is an old one.
const MARKED: u64 = 1 << 63;
/// The object has not changed since it was traced, so all that it holds is old too.
const CLEAN: u64 = 1 << 62;

/// What a slot costs beside its object's own storage. Sizes are estimates, but the same ones on every platform.
pub(super) const SLOT_BYTES: usize = 48;

#[derive(Clone)]
pub(super) struct Arena<T, S> {
    slots: S,
    free: Vec<u32>,
    /// The slots filled since the last collection.
    young: Vec<u32>,
    /// The old objects changed since then.
    dirty: Vec<u32>,
    kind: PhantomData<T>,
}

impl<T, S: Default> Default for Arena<T, S> {
    fn default() -> Self {
        Self { slots: S::default(), free: Vec::new(), young: Vec::new(), dirty: Vec::new(), kind: PhantomData }
    }
}

#[cold]
fn dangling() -> ! {
    panic!("a handle outlived its object")
}

#[cold]
fn soil(state: &mut u64, dirty: &mut Vec<u32>, index: u32) {
    *state &= !CLEAN;
    dirty.push(index);
}

#[inline(always)]
fn own<T>(slots: &mut impl Slots<Slot<T>>, index: usize) -> &mut Slot<T> {
    slots.get_mut(index).unwrap_or_else(|| dangling())
}

impl<T: Object, S: Slots<Slot<T>>> Arena<T, S> {
    #[inline(always)]
    pub fn insert(&mut self, object: T, serial: u64) -> Id<T> {
        let index = self.free.pop().unwrap_or_else(|| self.new_page());
        self.young.push(index);
        // A free slot holds nothing to drop.
        let slot = own(&mut self.slots, index as usize);
        std::mem::forget(std::mem::replace(slot, Slot { object: Some(object), state: serial }));
        Id::at(index as usize)
    }

    /// Returns the first of its slots.
    #[cold]
    #[inline(never)]
    fn new_page(&mut self) -> u32 {
        let first = self.slots.len() as u32;
        self.slots.push_page([const { Slot { object: None, state: 0 } }; PAGE]);
        self.free.extend((first + 1..first + PAGE as u32).rev());
        first
    }

    #[inline(always)]
    pub fn get(&self, id: Id<T>) -> &T {
        match self.slots.get(id.0 as usize) {
            Some(Slot { object: Some(object), .. }) => object,
            _ => dangling(),
        }
    }

    /// Every change to an object comes through here, so this is all the write barrier that the collector needs.
    #[inline(always)]
    pub fn get_mut(&mut self, id: Id<T>) -> &mut T {
        let Slot { object: Some(object), state } = own(&mut self.slots, id.0 as usize) else { dangling() };
        if *state & CLEAN != 0 {
            soil(state, &mut self.dirty, id.0 as u32);
        }
        object
    }

    pub fn serial(&self, id: Id<T>) -> u64 {
        self.slots.get(id.0 as usize).map_or(0, |slot| slot.state & !(MARKED | CLEAN))
    }

    pub fn contains(&self, id: Id<T>) -> bool {
        self.slots.get(id.0 as usize).is_some_and(|slot| slot.object.is_some())
    }

    pub fn ids(&self) -> impl Iterator<Item = Id<T>> {
        (0..self.slots.len()).map(Id::at).filter(|&id| self.contains(id))
    }

    /// Makes every object young again, for a full collection.
    pub fn rejuvenate(&mut self) {
        self.dirty.clear();
        self.free.clear();
        self.young.clear();
        self.young.extend(0..self.slots.len() as u32);
        self.young.iter().for_each(|&index| own(&mut self.slots, index as usize).state &= !(MARKED | CLEAN));
    }

    /// Marks a young object and returns its size. A handle to a free slot is passed over: registers are not cleared when
    /// their values die.
    #[inline]
    pub fn mark(&mut self, id: Id<T>, found: &mut Vec<Value>) -> usize {
        let Some(Slot { object: Some(object), state: ..MARKED }) = self.slots.get(id.0 as usize) else { return 0 };
        object.trace(found);
        let size = SLOT_BYTES + object.size();
        own(&mut self.slots, id.0 as usize).state |= MARKED | CLEAN;
        size
    }

    /// Marks the young objects numbered up to `spared`, and returns their size.
    pub fn mark_spared(&mut self, spared: u64, found: &mut Vec<Value>) -> usize {
        let mut size = 0;
        for at in 0..if spared == 0 { 0 } else { self.young.len() } {
            let id = Id::at(self.young[at] as usize);
            if self.serial(id) <= spared {
                size += self.mark(id, found);
            }
        }
        size
    }

    /// Traces the old objects that have changed.
    pub fn trace_dirty(&mut self, found: &mut Vec<Value>) -> usize {
        let mut work = 0;
        for index in self.dirty.drain(..) {
            let (slot, before) = (own(&mut self.slots, index as usize), found.len());
            slot.state |= CLEAN;
            slot.object.iter().for_each(|object| object.trace(found));
            work += slot.object.as_ref().map_or(0, T::size) / 8 + SLOT_BYTES * (found.len() - before) / 4;
        }
        work
    }

    /// Frees the young objects that are not marked, and returns their size. Their slots are the next to be filled, so a
    /// program's short-lived objects keep to memory that is in the processor's cache.
    pub fn sweep(&mut self) -> usize {
        let mut size = 0;
        self.young.retain(|&index| {
            let slot = own(&mut self.slots, index as usize);
            let is_dead = slot.state & MARKED == 0;
            if is_dead {
                size += slot.object.as_ref().map_or(0, |object| SLOT_BYTES + object.size());
                slot.object = None;
            }
            is_dead
        });
        self.free.extend(self.young.drain(..).rev());
        size
    }

    /// Gives up the free pages at the end.
    pub fn shorten(&mut self) {
        let last = (0..self.slots.len()).rfind(|&index| self.contains(Id::at(index)));
        self.slots.keep_pages(last.map_or(0, |last| last / PAGE + 1));
        self.free.retain(|&index| (index as usize) < self.slots.len());
    }
}
