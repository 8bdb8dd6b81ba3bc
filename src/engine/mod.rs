//! arcengine as a native module of the interpreter, behind a narrow [`Simulator`]: load, act, clone.

mod simulator;

pub use simulator::{Frame, GameError, GameSource, Simulator};
