//! The page's side of a call.

use std::any::type_name;
use std::rc::Rc;

use futures::channel::mpsc;
use futures::future::{LocalBoxFuture, select_all};
use futures::lock::Mutex;
use futures::{FutureExt, StreamExt};
use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent};

use super::{CRASHED, DONE, FAILED, Job, Message, PROGRESS};
use crate::web::Failure;

/// How many jobs can run at once; the rest wait their turn.
const POOL_SIZE: usize = 3;

#[wasm_bindgen]
extern "C" {
    /// Defined in `www/loader.js`, which knows where the code is.
    #[wasm_bindgen(catch, js_name = arcscopeStartWorker)]
    fn start_worker() -> Result<web_sys::Worker, JsValue>;
}

/// A live worker thread. Dropping it stops the thread, whatever it is doing.
struct Thread {
    worker: web_sys::Worker,
    inbox: mpsc::UnboundedReceiver<Result<Message, Failure>>,
    /// Whether it has said that it takes jobs.
    is_ready: bool,
    _listeners: [EventListener; 2],
}

impl Thread {
    fn start() -> Result<Self, Failure> {
        let worker = start_worker().map_err(Failure::from_js)?;
        let (messages, inbox) = mpsc::unbounded();
        let errors = messages.clone();
        let on_message = EventListener::new(&worker, "message", move |event| {
            let _ = messages.unbounded_send(Ok(Message::from_js(event.unchecked_ref::<MessageEvent>().data())));
        });
        let options = EventListenerOptions::enable_prevent_default();
        let on_error = EventListener::new_with_options(&worker, "error", options, move |event| {
            event.prevent_default();
            let _ = errors.unbounded_send(Err(match event.dyn_ref::<ErrorEvent>() {
                Some(error) => crash(error.message()),
                None => "Part of arcscope could not be loaded. Check the connection, then reload the page.".into(),
            }));
        });
        Ok(Self { worker, inbox, is_ready: false, _listeners: [on_message, on_error] })
    }

    async fn receive(&mut self) -> Result<Message, Failure> {
        let message = self.inbox.next().await.ok_or("The background worker has gone.")??;
        if message.label == CRASHED { Err(crash(message.read()?)) } else { Ok(message) }
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn crash(detail: String) -> Failure {
    Failure { message: "The background worker stopped. Nothing that was saved is lost.".into(), detail: Some(detail) }
}

/// A worker of one's own, for jobs that keep state between calls in a `thread_local!`.
///
/// Its calls run in turn. After a crash or a cancelled call, the next call gets a new thread, without that state.
#[derive(Clone, Default)]
pub struct Worker(Rc<Mutex<Option<Thread>>>);

impl Worker {
    pub fn call<J: Job>(&self, job: J) -> Call<J> {
        Call { workers: vec![self.clone()], job, attachments: Vec::new(), on_progress: Box::new(drop) }
    }

    /// A worker that is already running, if the pool has one to spare.
    pub fn take_warm() -> Self {
        let spare = POOL.with(|pool| pool.iter().find_map(|worker| worker.0.try_lock()?.take()));
        Self(Rc::new(Mutex::new(spare)))
    }
}

thread_local! {
    static POOL: [Worker; POOL_SIZE] = Default::default();
}

/// Runs a job on whichever shared worker is free: `call(job).await`.
pub fn call<J: Job>(job: J) -> Call<J> {
    Call { workers: POOL.with(|pool| pool.to_vec()), job, attachments: Vec::new(), on_progress: Box::new(drop) }
}

/// Starts a shared worker ahead of need, unless there is one, so that the next job does not wait for it.
pub fn warm_up() {
    POOL.with(|pool| {
        if let Some(mut slot) = pool[0].0.try_lock().filter(|slot| slot.is_none()) {
            *slot = Thread::start().ok();
        }
    });
}

/// A job that starts when it is awaited.
#[must_use]
pub struct Call<J: Job> {
    workers: Vec<Worker>,
    job: J,
    attachments: Vec<JsValue>,
    on_progress: Box<dyn FnMut(J::Progress)>,
}

impl<J: Job> Call<J> {
    /// Sends files, or other values that a browser can clone, along with the job.
    pub fn attach(mut self, values: impl IntoIterator<Item = impl Into<JsValue>>) -> Self {
        self.attachments.extend(values.into_iter().map(Into::into));
        self
    }

    pub fn on_progress(self, on_progress: impl FnMut(J::Progress) + 'static) -> Self {
        Self { on_progress: Box::new(on_progress), ..self }
    }
}

impl<J: Job> IntoFuture for Call<J> {
    type Output = Result<J::Output, Failure>;
    type IntoFuture = LocalBoxFuture<'static, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        let Self { workers, job, attachments, mut on_progress } = self;
        async move {
            let request = Message { attachments, ..Message::new(type_name::<J>(), &job)? };
            drop(job);
            exchange(&workers, request, &mut |message| message.read().map(&mut on_progress)).await?.read()
        }
        .boxed_local()
    }
}

async fn exchange(
    workers: &[Worker],
    request: Message,
    on_progress: &mut dyn FnMut(Message) -> Result<(), Failure>,
) -> Result<Message, Failure> {
    let (mut slot, ..) = select_all(workers.iter().map(|worker| worker.0.lock())).await;
    // The thread is out of its slot until it has answered, so that a crash or a dropped future ends it.
    let mut thread = slot.take().map_or_else(Thread::start, Ok)?;
    if !thread.is_ready && thread.receive().await.is_err() {
        // A thread that was started ahead may have failed for a reason that has passed, such as a lost connection.
        thread = Thread::start()?;
        thread.receive().await?;
    }
    thread.is_ready = true;
    let (message, transfer) = request.into_js();
    thread.worker.post_message_with_transfer(&message, &transfer).map_err(Failure::from_js)?;
    loop {
        let message = thread.receive().await?;
        match message.label.as_str() {
            PROGRESS => on_progress(message)?,
            label @ (DONE | FAILED) => {
                *slot = Some(thread);
                return if label == DONE { Ok(message) } else { Err(message.read()?) };
            }
            _ => {}
        }
    }
}
