//! The vocabulary of ARC-AGI-3: boards, colours, actions and states.

mod action;
mod colour;
mod grid;

pub use action::{Action, State};
pub use colour::{COLOUR_NAMES, PALETTE};
pub use grid::{Board, CELLS, Row, SIDE};
