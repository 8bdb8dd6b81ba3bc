//! A run to and from a URL fragment.

mod envelope;

pub use envelope::{Envelope, EnvelopeError, Fault, Opened};
