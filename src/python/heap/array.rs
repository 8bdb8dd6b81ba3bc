//! The shape of an array. It is here so that arrays have an arena; all that they do is in the `numpy` module.

use super::{ClassId, Id, Object, VALUE_BYTES, trace_all};
use crate::python::Value;

pub const MAX_DIMS: usize = 6;

/// In the order in which `same_kind` casting may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Bool,
    Unsigned,
    Signed,
    Float,
    Text,
    Object,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dtype {
    pub kind: Kind,
    /// Bytes; for text, characters, with 0 for a width that is yet to be found.
    pub size: u16,
}

/// A shape, with strides and an offset counted in elements. The default has no axes and one element.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub(crate) dims: [usize; MAX_DIMS],
    pub(crate) strides: [i32; MAX_DIMS],
    pub(crate) ndim: u8,
    pub offset: i32,
}

/// A buffer, by the width of an element.
#[derive(Clone)]
pub enum Cells {
    One(Vec<i8>),
    Two(Vec<i16>),
    Four(Vec<i32>),
    Eight(Vec<i64>),
    Objects(Vec<Value>),
}

#[derive(Clone)]
pub enum Store {
    /// Never resized, so a layout that once fitted always will.
    Own(Cells),
    /// The array that owns the elements. Being a handle, it stays right in a clone of the machine.
    Shared(Id<Ndarray>),
}

#[derive(Clone)]
pub struct Ndarray {
    pub class: ClassId,
    pub dtype: Dtype,
    pub writable: bool,
    pub layout: Layout,
    pub store: Store,
}

impl Object for Ndarray {
    fn trace(&self, found: &mut Vec<Value>) {
        match &self.store {
            Store::Own(Cells::Objects(objects)) => trace_all(objects, found),
            Store::Own(_) => {}
            Store::Shared(owner) => found.push(Value::Array(*owner)),
        }
    }

    #[inline]
    fn size(&self) -> usize {
        96 + match &self.store {
            Store::Own(Cells::One(cells)) => cells.len(),
            Store::Own(Cells::Two(cells)) => 2 * cells.len(),
            Store::Own(Cells::Four(cells)) => 4 * cells.len(),
            Store::Own(Cells::Eight(cells)) => 8 * cells.len(),
            Store::Own(Cells::Objects(cells)) => VALUE_BYTES * cells.len(),
            Store::Shared(_) => 0,
        }
    }
}
