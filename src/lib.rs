//! Play ARC-AGI-3 games, replay and grade agents' logs, and score them.
//!
//! Each module uses only those listed before it in `docs/architecture.md`.

pub mod board;
pub mod engine;
pub mod run;
