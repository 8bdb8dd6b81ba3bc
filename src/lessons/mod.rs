//! What the Learn lessons say, and the examples that they hand to the real counter and scorers.

mod catalogue;
pub mod examples;
pub mod published;
pub mod tape;

pub use catalogue::{LESSONS, Lesson, Question};
