//! Takes the place of Unicode's normalisation tables, which would add 40 KB to the site.
//!
//! ruff's parser wants them only for identifiers. `python::compile::parse` refuses any that normalising could change, so
//! a build from a package, where Cargo ignores this patch, behaves the same.

pub trait UnicodeNormalization {
    fn nfkc(&self) -> std::str::Chars<'_>;
}

impl UnicodeNormalization for str {
    fn nfkc(&self) -> std::str::Chars<'_> {
        self.chars()
    }
}
