//! A run to and from a URL fragment.
