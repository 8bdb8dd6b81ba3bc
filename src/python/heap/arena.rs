//! Slots for objects of one kind.

use std::fmt;
use std::marker::PhantomData;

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
struct Slot<T> {
    object: Option<T>,
    /// The object's serial number, with [`MARK`] set while the collector knows it to be alive.
    serial: u64,
}

const MARK: u64 = 1 << 63;

#[derive(Clone)]
pub(super) struct Arena<T> {
    slots: Vec<Slot<T>>,
    free: Vec<u32>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new() }
    }
}

#[cold]
fn dangling() -> ! {
    panic!("a handle outlived its object")
}

impl<T: Object> Arena<T> {
    #[inline]
    pub fn insert(&mut self, object: T, serial: u64) -> Id<T> {
        let slot = Slot { object: Some(object), serial };
        if let Some(index) = self.free.pop() {
            // A free slot holds nothing to drop.
            std::mem::forget(std::mem::replace(&mut self.slots[index as usize], slot));
            Id::at(index as usize)
        } else {
            self.slots.push(slot);
            Id::at(self.slots.len() - 1)
        }
    }

    #[inline(always)]
    pub fn get(&self, id: Id<T>) -> &T {
        match self.slots.get(id.0 as usize) {
            Some(Slot { object: Some(object), .. }) => object,
            _ => dangling(),
        }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, id: Id<T>) -> &mut T {
        match self.slots.get_mut(id.0 as usize) {
            Some(Slot { object: Some(object), .. }) => object,
            _ => dangling(),
        }
    }

    pub fn serial(&self, id: Id<T>) -> u64 {
        self.slots[id.0 as usize].serial
    }

    pub fn contains(&self, id: Id<T>) -> bool {
        self.slots.get(id.0 as usize).is_some_and(|slot| slot.object.is_some())
    }

    pub fn ids(&self) -> impl Iterator<Item = Id<T>> {
        (0..self.slots.len()).map(Id::at).filter(|&id| self.contains(id))
    }

    /// Marks an object and returns its size, unless it was marked already. A handle to a free slot is passed over:
    /// registers are not cleared when their values die.
    #[inline]
    pub fn mark(&mut self, id: Id<T>, found: &mut Vec<Value>, overhead: usize) -> usize {
        match self.slots.get_mut(id.0 as usize) {
            Some(Slot { object: Some(object), serial }) if *serial & MARK == 0 => {
                *serial |= MARK;
                object.trace(found);
                overhead + object.size()
            }
            _ => 0,
        }
    }

    pub fn mark_older(&mut self, spared: u64, found: &mut Vec<Value>, overhead: usize) -> usize {
        let mut size = 0;
        for index in 0..if spared == 0 { 0 } else { self.slots.len() } {
            if self.slots[index].serial <= spared {
                size += self.mark(Id::at(index), found, overhead);
            }
        }
        size
    }

    /// Frees what is not marked, and clears the marks. Low slots are reused first, which keeps the arena short.
    pub fn sweep(&mut self) {
        let used = self.slots.iter().rposition(|slot| slot.serial & MARK != 0).map_or(0, |last| last + 1);
        self.slots.truncate(used);
        self.free.clear();
        for (index, slot) in self.slots.iter_mut().enumerate().rev() {
            if slot.serial & MARK == 0 {
                slot.object = None;
                self.free.push(index as u32);
            }
            slot.serial &= !MARK;
        }
    }
}
