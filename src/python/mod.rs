//! Python 3.12: a compiler to register bytecode, a virtual machine, the built-in types and part of the standard
//! library. It knows nothing of arrays or games; those are native modules, added with [`Vm::add_module`].
//!
//! Code runs on a budget of fuel and memory and can reach only the files that it is given. Whatever is not
//! supported stops the program with [`Error::unsupported`], which no `except` can hide.

mod audit;
mod compile;
mod error;
mod heap;
pub mod modules;
mod native;
mod ops;
mod symbol;
pub mod types;
mod value;
mod vm;

pub use error::{Error, PyResult, TraceLine};
pub use heap::*;
pub use modules::builtins::REFUSED as REFUSED_BUILTINS;
pub use native::{Definer, ModuleDef};
pub use ops::{BinOp, CmpOp, Cursor, SliceSpan, UnaryOp};
pub use symbol::{Sym, sym};
pub use types::class;
pub use value::{Float, Value};
pub use vm::{Limits, Vm};

pub(crate) use error::raise;
