//! The standard library.

pub(super) mod builtins;

use super::ModuleDef;

/// The modules that every machine can import.
pub(super) const STANDARD: &[ModuleDef] = &[];
