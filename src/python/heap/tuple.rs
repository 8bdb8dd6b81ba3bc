//! The items of a `tuple`.

use std::rc::Rc;

use super::{Few, Object, VALUE_BYTES, trace_all};
use crate::python::Value;

/// Short ones, such as positions, need no allocation. Clones of a machine share long ones.
#[derive(Clone)]
pub enum Tuple {
    Two([Value; 2]),
    Three([Value; 3]),
    Other(Rc<[Value]>),
}

impl std::ops::Deref for Tuple {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        match self {
            Self::Two(items) => items,
            Self::Three(items) => items,
            Self::Other(items) => items,
        }
    }
}

impl From<&[Value]> for Tuple {
    #[inline(always)]
    fn from(items: &[Value]) -> Self {
        match *items {
            [a, b] => Self::Two([a, b]),
            [a, b, c] => Self::Three([a, b, c]),
            _ => Self::Other(items.into()),
        }
    }
}

impl FromIterator<Value> for Tuple {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self::from(&Few::from_iter(items)[..])
    }
}

impl Object for Tuple {
    fn trace(&self, found: &mut Vec<Value>) {
        trace_all(self, found);
    }

    fn size(&self) -> usize {
        self.len() * VALUE_BYTES
    }
}
