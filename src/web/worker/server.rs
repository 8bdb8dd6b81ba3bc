//! The worker's side of a call.

use std::any::type_name;
use std::cell::Cell;
use std::marker::PhantomData;

use futures::future::LocalBoxFuture;
use gloo::events::EventListener;
use js_sys::Date;
use serde::Serialize;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent};

use super::{CRASHED, DONE, FAILED, Job, Message, PROGRESS, READY};
use crate::web::Failure;

const REPORT_EVERY_MS: f64 = 100.0;

/// A running job's line to the page.
pub struct Context<J> {
    /// What the caller attached, such as files.
    pub attachments: Vec<JsValue>,
    /// When progress was last reported, or else the job began.
    reported: Cell<f64>,
    job: PhantomData<J>,
}

impl<J: Job> Context<J> {
    /// Reaches the page at once, even from a loop that never awaits. A few times a second is plenty.
    pub fn progress(&self, progress: &J::Progress) {
        let _ = post(PROGRESS, progress);
    }

    /// Like [`Self::progress`], for a loop that may call it at any rate: most reports are dropped.
    pub fn paced_progress(&self, progress: &J::Progress) {
        if Date::now() - self.reported.get() >= REPORT_EVERY_MS {
            self.reported.set(Date::now());
            self.progress(progress);
        }
    }

    /// The one file that the caller attached.
    pub fn file(&self) -> Result<Blob, Failure> {
        Ok(self.attachments.first().ok_or("No file was given.")?.clone().unchecked_into())
    }
}

/// A job that has arrived, and is not yet known by type.
pub struct Request(Message);

impl Request {
    pub fn is<J: Job>(&self) -> bool {
        self.0.label == type_name::<J>()
    }

    pub fn run<J: Job>(self) -> LocalBoxFuture<'static, Result<(), Failure>> {
        Box::pin(async move {
            let job: J = self.0.read()?;
            let context = Context { attachments: self.0.attachments, reported: Date::now().into(), job: PhantomData };
            post(DONE, &job.run(&context).await?)
        })
    }

    pub fn refuse(self) -> LocalBoxFuture<'static, Result<(), Failure>> {
        Box::pin(async move { Err(format!("{} is missing from the list of jobs", self.0.label).into()) })
    }
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(label: &str, body: &impl Serialize) -> Result<(), Failure> {
    let (message, transfer) = Message::new(label, body)?.into_js();
    scope().post_message_with_transfer(&message, &transfer).map_err(Failure::from_js)
}

/// Answers the page's calls from now on.
pub fn serve(dispatch: fn(Request) -> LocalBoxFuture<'static, Result<(), Failure>>) {
    std::panic::set_hook(Box::new(|panic| drop(post(CRASHED, &panic.to_string()))));
    EventListener::new(&scope(), "message", move |event| {
        let answer = dispatch(Request(Message::from_js(event.unchecked_ref::<MessageEvent>().data())));
        spawn_local(async {
            if let Err(failure) = answer.await {
                let _ = post(FAILED, &failure);
            }
        });
    })
    .forget();
    let _ = post(READY, &());
}
