//! What went wrong, ready to be shown.

use std::any::Any;
use std::fmt::Display;

use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};

use crate::engine::GameError;

/// Any error or message becomes one with `?` or `.into()`. That conversion is why it does not implement `Display`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub message: String,
    /// Shown under the message as it stands, such as a Python traceback.
    pub detail: Option<String>,
}

impl Failure {
    /// For what a browser API throws.
    pub fn from_js(error: JsValue) -> Self {
        match error.dyn_ref::<js_sys::Error>() {
            Some(error) => String::from(error.message()).into(),
            None => error.as_string().unwrap_or_else(|| format!("{error:?}")).into(),
        }
    }

    /// Puts what was being done, or to what, before the message.
    pub fn context(self, context: impl Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }
}

impl<E: Display + Any> From<E> for Failure {
    fn from(error: E) -> Self {
        let detail = (&error as &dyn Any).downcast_ref::<GameError>().map(|error| error.traceback.clone());
        Self { message: error.to_string(), detail }
    }
}
