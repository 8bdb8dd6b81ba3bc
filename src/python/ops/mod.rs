//! Python's operators and protocols, for any value.
//!
//! Each takes a short way for the commonest built-in types and otherwise calls the special method of the value's class.

mod binary;
mod compare;
mod hash;
mod item;
mod iterate;
mod text;

pub use binary::{BinOp, UnaryOp};
pub use compare::CmpOp;
pub use item::SliceSpan;
pub use iterate::Cursor;
pub(super) use iterate::Indexing;
