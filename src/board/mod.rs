//! The vocabulary of ARC-AGI-3: boards, colours, actions and states; objects, and differences between boards.

mod action;
mod cells;
mod changes;
mod colour;
mod counter;
mod grid;
mod objects;
pub mod tools;

pub use action::{Action, State};
pub use cells::{Cells, Rect};
pub use changes::{Change, ChangeKind, changes, describe_changes, shift_in_words};
pub use colour::{COLOUR_NAMES, PALETTE};
pub use counter::CounterFinder;
pub use grid::{Board, CELLS, Row, SIDE};
pub use objects::{Object, colour_name, count_cells};
