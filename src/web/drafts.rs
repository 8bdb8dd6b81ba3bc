//! What a tab remembers across a reload, such as text that is typed but not yet sent. It goes when the tab closes.
//!
//! Where the browser refuses to store it, or another release wrote it in another shape, it is simply not there.

use gloo::storage::{SessionStorage, Storage};
use gloo::utils::window;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A browser that blocks site data throws at the very mention of session storage.
fn key(name: &str) -> Option<String> {
    matches!(window().session_storage(), Ok(Some(_))).then(|| format!("arcscope.{name}"))
}

pub fn read<T: DeserializeOwned>(name: &str) -> Option<T> {
    SessionStorage::get(key(name)?).ok()
}

/// A value that does not fit takes the older one with it.
pub fn keep<T: Serialize>(name: &str, value: &T) {
    if key(name).is_some_and(|key| SessionStorage::set(key, value).is_err()) {
        discard(name);
    }
}

pub fn discard(name: &str) {
    key(name).into_iter().for_each(SessionStorage::delete);
}
