//! Typed calls from the page to web workers.
//!
//! A job is a value that implements [`Job`] and is listed in `jobs/mod.rs`. The page awaits [`call`]; dropping that
//! future cancels the job, even in the middle of a loop. A worker that crashes fails its job and is replaced.

mod client;
mod server;

pub use client::{Call, Worker, call, warm_up};
use js_sys::{Array, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use server::{Context, Request, serve};
use wasm_bindgen::{JsCast, JsValue};

use super::Failure;

/// Work for a worker.
///
/// Jobs, progress and output travel as postcard, which does not describe itself. So no type in them may use
/// `serde_json::Value`, `flatten`, `untagged`, `tag` or `skip_serializing_if`.
pub trait Job: Serialize + DeserializeOwned + 'static {
    type Output: Serialize + DeserializeOwned;
    /// What the job reports on the way; `()` if nothing.
    type Progress: Serialize + DeserializeOwned;

    /// Runs in the worker. The page never calls it, so none of its code is in the page's wasm.
    fn run(self, context: &Context<Self>) -> impl Future<Output = Result<Self::Output, Failure>>;
}

/// The labels of a worker's messages. The page's messages are labelled with the job's type instead.
const READY: &str = "ready";
const PROGRESS: &str = "progress";
const DONE: &str = "done";
const FAILED: &str = "failed";
const CRASHED: &str = "crashed";

/// What crosses between the threads.
struct Message {
    label: String,
    body: Vec<u8>,
    /// Values such as files, which the browser passes on without copying.
    attachments: Vec<JsValue>,
}

impl Message {
    fn new(label: &str, body: &impl Serialize) -> Result<Self, Failure> {
        Ok(Self { label: label.to_owned(), body: postcard::to_vec(body)?, attachments: Vec::new() })
    }

    fn read<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        postcard::from_bytes(&self.body).map_err(|error| Failure::from(error).context(std::any::type_name::<T>()))
    }

    /// The two arguments of `postMessage`: the message, and the buffer to hand over.
    fn into_js(self) -> (Array, Array) {
        let body = Uint8Array::from(self.body.as_slice());
        let message = Array::of3(&self.label.into(), &body, &Array::from_iter(self.attachments));
        (message, Array::of1(&body.buffer()))
    }

    fn from_js(data: JsValue) -> Self {
        let parts: Array = data.unchecked_into();
        Self {
            label: parts.get(0).as_string().unwrap_or_default(),
            body: parts.get(1).unchecked_into::<Uint8Array>().to_vec(),
            attachments: parts.get(2).unchecked_into::<Array>().to_vec(),
        }
    }
}
