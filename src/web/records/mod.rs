//! The forms in which runs and games are stored. The page and its workers both use them.

pub mod game;
pub mod run;

pub use run::Packed;
