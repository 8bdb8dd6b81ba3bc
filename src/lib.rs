//! Play ARC-AGI-3 games, replay and grade agents' logs, and score them.
//!
//! Each module uses only those listed before it in `docs/architecture.md`.

pub mod board;
pub mod checksum;
pub mod engine;
pub mod games;
pub mod lessons;
pub mod link;
pub mod logs;
pub mod numpy;
pub mod open;
pub mod parallel;
pub mod predict;
pub mod puzzles;
pub mod python;
pub mod run;
pub mod saved;
pub mod score;
pub mod sort;
pub mod study;
pub mod text;
#[cfg(target_arch = "wasm32")]
pub mod web;
