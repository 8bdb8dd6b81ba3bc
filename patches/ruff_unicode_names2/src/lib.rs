//! Takes the place of the table of Unicode names, which would be a fifth of the site's download.
//!
//! ruff's parser wants it only for `"\N{...}"`. `python::compile::parse` refuses that escape itself, so a build from a
//! package, where Cargo ignores this patch, behaves the same.

pub fn character(_name: &str) -> Option<char> {
    None
}
