//! Small services of the browser: downloads, the clipboard, time, identifiers and locks.

use futures::channel::oneshot;
use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use js_sys::{Date, JSON, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::HtmlAnchorElement;

use super::{Failure, notices};

#[wasm_bindgen]
extern "C" {
    // These exist only on https and localhost, hence `catch`.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_clipboard(text: &str) -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, options: &JsValue, granted: &JsValue) -> Result<Promise, JsValue>;
}

/// Saves bytes as a file.
pub fn download(name: &str, media_type: &str, bytes: &[u8]) {
    download_blob(name, Blob::new_with_options(bytes, Some(media_type)));
}

pub fn download_blob(name: &str, blob: impl Into<Blob>) {
    let url = ObjectUrl::from(blob.into());
    let Ok(link) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) else { return };
    link.set_href(&url);
    link.set_download(name);
    link.click();
    // The browser reads the address some time after the click.
    Timeout::new(60_000, || drop(url)).forget();
}

/// Puts text on the clipboard.
pub async fn write_to_clipboard(text: &str) -> Result<(), Failure> {
    let refused = |_| Failure::from("The browser would not copy that. Select the text and copy it yourself.");
    JsFuture::from(write_clipboard(text).map_err(refused)?).await.map(drop).map_err(refused)
}

/// Puts text on the clipboard, and says whether that worked.
pub fn copy(text: impl Into<String>) {
    let text = text.into();
    notices::attempt(async move { write_to_clipboard(&text).await.map(|()| notices::done("Copied")) });
}

/// Milliseconds since the Unix epoch.
pub fn now() -> i64 {
    Date::now() as i64
}

/// A time as this user's locale writes it.
pub fn local_time(milliseconds: i64) -> String {
    let options = JSON::parse(r#"{"dateStyle": "medium", "timeStyle": "short"}"#).unwrap_or_default();
    Date::new(&(milliseconds as f64).into()).to_locale_string("default", &options).into()
}

/// A finite number that someone typed. The browser reads it, since Rust's tables for that would add 12 KB to the page.
pub fn number(text: &str) -> Option<f64> {
    Some(JsValue::from(text).unchecked_into_f64()).filter(|number| number.is_finite() && !text.trim().is_empty())
}

/// Sixteen random hex digits.
pub fn random_id() -> String {
    let mut bytes = [0; 8];
    let filled = window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes));
    filled.expect_throw("every browser with WebAssembly has random numbers");
    format!("{:016x}", u64::from_le_bytes(bytes))
}

pub fn prefers_reduced_motion() -> bool {
    matches!(window().match_media("(prefers-reduced-motion: reduce)"), Ok(Some(query)) if query.matches())
}

/// Held by one tab at a time, until it is dropped or the tab closes.
pub struct TabLock(#[expect(dead_code, reason = "dropping it frees the lock")] oneshot::Sender<()>);

impl TabLock {
    /// Waits for the lock. On plain http there are no locks and this returns at once, so guard writes with
    /// [`super::storage::add`] as well.
    pub async fn acquire(name: &str) -> Self {
        let (release, released) = oneshot::channel();
        let (grant, granted) = oneshot::channel();
        let hold = Closure::once_into_js(move || {
            let _ = grant.send(());
            future_to_promise(async {
                let _ = released.await;
                Ok(JsValue::UNDEFINED)
            })
        });
        if let Ok(request) = request_lock(name, &js_sys::Object::new(), &hold) {
            futures::future::select(granted, JsFuture::from(request)).await;
        }
        Self(release)
    }

    /// The lock, unless another tab has it. A tab that is reloading gets a moment to let go.
    pub async fn try_acquire(name: &str) -> Option<Self> {
        let patience = gloo::timers::future::TimeoutFuture::new(1_500);
        match futures::future::select(std::pin::pin!(Self::acquire(name)), patience).await {
            futures::future::Either::Left((lock, _)) => Some(lock),
            futures::future::Either::Right(_) => None,
        }
    }
}
