//! Predicts boards, actions and numbers for a range coder.
//!
//! A reader must repeat the writer's every step, so all of this is the format: it uses integers only, and no change
//! that alters a probability can be made without a new version of links. The exception is [`motion`].

mod actions;
mod boards;
mod cells;
mod coder;
mod contexts;
mod history;
mod motion;
mod network;
mod numbers;
mod scroll;
mod sight;

pub use actions::ActionModel;
pub use boards::{BoardModel, Cause};
pub use coder::{Coder, Reader, Writer};
pub use numbers::{Numbers, key};
