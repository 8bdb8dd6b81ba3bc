//! The standard library. What is hot is in Rust; the rest is in Python, under `source`, and is compiled when it is
//! first imported.

pub mod builtins;
pub mod copy;
mod deque;
mod iterators;
mod json;
mod math;
pub mod missing;
pub mod random;
mod support;

use super::ModuleDef;

/// Each module's name, then the function that defines its Rust part and the file that holds its Python part.
macro_rules! modules {
    (@optional) => { None };
    (@optional $part:expr) => { Some($part) };
    ($($name:literal $(, rust $native:path)? $(, python $file:literal)?;)*) => {
        &[$(ModuleDef {
            name: $name,
            native: modules!(@optional $($native)?),
            source: modules!(@optional $(include_str!(concat!("source/", $file, ".py")))?),
        },)*]
    };
}

/// The modules that every machine can import. Those whose names begin with one underscore serve the others.
pub(super) const STANDARD: &[ModuleDef] = modules! {
    "__future__", python "future";
    "_missing", rust missing::define;
    "_namespace", python "namespace";
    "_protocol", python "protocol";
    "_support", rust support::define;
    "abc", python "abc";
    "collections", rust deque::define, python "collections";
    "collections.abc", python "collections_abc";
    "copy", rust copy::define, python "copy";
    "enum", python "enum";
    "math", rust math::define, python "math";
    "random", python "random";
    "types", python "types";
    "typing", python "typing";
    "typing_extensions", python "typing_extensions";
};
