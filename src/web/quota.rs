//! How much the browser lets this site store, and whether it may clear it.

use gloo::utils::window;
use js_sys::{Promise, Reflect};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::StorageManager;

/// The answer to a question about storage, which on plain http there is no way to ask.
async fn ask(question: fn(&StorageManager) -> Result<Promise, JsValue>) -> Option<JsValue> {
    let manager = Some(window().navigator().storage()).filter(|manager| !manager.is_undefined())?;
    JsFuture::from(question(&manager).ok()?).await.ok()
}

/// The bytes that are used, and those that may be.
pub async fn used() -> Option<(f64, f64)> {
    let estimate = ask(StorageManager::estimate).await?;
    let figure = |name: &str| Reflect::get(&estimate, &name.into()).ok()?.as_f64();
    figure("usage").zip(figure("quota"))
}

/// Whether the browser has agreed not to clear what is stored.
pub async fn is_kept() -> bool {
    ask(StorageManager::persisted).await.is_some_and(|kept| kept.is_truthy())
}

/// Asks it to agree. Firefox puts the question to the user, so this may wait for as long as they do.
pub async fn ask_to_keep() -> bool {
    ask(StorageManager::persist).await.is_some_and(|kept| kept.is_truthy())
}
