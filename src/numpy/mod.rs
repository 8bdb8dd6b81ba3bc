//! numpy 2, as a native module of [`python`](crate::python).
//!
//! Arrays, scalars, indexing, ufuncs and reductions are Rust. Functions that only combine those are Python, in `py/`,
//! compiled when a program first names one. A dtype, keyword or name that is missing is refused, never guessed.
//!
//! | Files | What they hold |
//! |---|---|
//! | `dtype`, `layout`, `cells` | element types, strides and buffers, with no Python in them |
//! | `array`, `scalar`, `coerce`, `args` | the objects, and conversions to and from them |
//! | `kernel`, `operand`, `elementwise`, `index` | the work of operators |
//! | `quick`, `mask` | short ways through the commonest of it |
//! | `api/` | the names that programs see |
//! | `int8` | the door for the engine |

mod api;
mod args;
mod array;
mod cells;
mod coerce;
mod dtype;
mod elementwise;
mod index;
mod int8;
mod kernel;
mod layout;
mod mask;
mod operand;
mod quick;
mod scalar;

pub use api::MODULES;
pub use int8::{Int8View, int8_cells_mut, int8_view, narrow, new_int8, shape, to_int8};
