//! The standard library. What is hot is in Rust; the rest is in Python, under `source`, and is compiled when it is
//! first imported.

mod binary;
pub mod builtins;
mod combinations;
pub mod copy;
mod deque;
mod iterators;
mod json;
mod math;
pub mod missing;
mod ordered;
pub mod random;
mod regex;
mod support;

use super::ModuleDef;
pub(super) use support::is_helper;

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
    "_containers", python "containers";
    "_hex_floats", python "hex_floats";
    "_missing", rust missing::define;
    "_namespace", python "namespace";
    "_protocol", python "protocol";
    "_re_syntax", python "re_syntax";
    "_regex", rust regex::define;
    "_support", rust support::define;
    "abc", python "abc";
    "base64", python "base64";
    "binascii", python "binascii";
    "bisect", rust ordered::define_bisect;
    "collections", rust deque::define, python "collections";
    "collections.abc", python "collections_abc";
    "contextlib", python "contextlib";
    "copy", rust copy::define, python "copy";
    "dataclasses", python "dataclasses";
    "enum", python "enum";
    "fractions", python "fractions";
    "functools", python "functools";
    "hashlib", python "hashlib";
    "heapq", rust ordered::define_heapq, python "heapq";
    "importlib", python "importlib";
    "io", python "io";
    "itertools", rust combinations::define, python "itertools";
    "json", python "json";
    "logging", python "logging";
    "math", rust math::define, python "math";
    "numbers", python "numbers";
    "operator", python "operator";
    "os", python "os";
    "os.path", python "os_path";
    "pathlib", python "pathlib";
    "random", python "random";
    "re", python "re";
    "statistics", python "statistics";
    "string", python "string";
    "struct", python "struct";
    "sys", python "sys";
    "textwrap", python "textwrap";
    "time", python "time";
    "types", python "types";
    "typing", python "typing";
    "typing_extensions", python "typing_extensions";
    "uuid", python "uuid";
    "warnings", python "warnings";
    "zlib", python "zlib";
};
