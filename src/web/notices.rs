//! Short messages at the foot of the window.

use std::cell::Cell;

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::Failure;
use super::state::{Shared, use_shared};

const SHOWN_MS: u32 = 4_000;
/// Older notices give way to newer ones.
const MOST_SHOWN: usize = 4;

#[derive(Clone, PartialEq)]
pub enum Notice {
    Done(String),
    Failed(Failure),
}

thread_local! {
    /// Each with its number.
    static NOTICES: Shared<Vec<(u32, Notice)>> = Shared::default();
    static LAST_NUMBER: Cell<u32> = const { Cell::new(0) };
}

/// Confirms that something worked, for a few seconds.
pub fn done(text: impl Into<String>) {
    let number = show(Notice::Done(text.into()));
    Timeout::new(SHOWN_MS, move || dismiss(number)).forget();
}

/// Says what went wrong, until it is dismissed.
pub fn failed(failure: impl Into<Failure>) {
    show(Notice::Failed(failure.into()));
}

/// Runs something in the background to its end, and reports its failure.
pub fn attempt(work: impl Future<Output = Result<(), Failure>> + 'static) {
    wasm_bindgen_futures::spawn_local(async { work.await.unwrap_or_else(failed) });
}

/// A handler that [`attempt`]s `work` on `subject`.
pub fn attempting<Event: 'static>(
    subject: &str,
    work: impl AsyncFn(String, Event) -> Result<(), Failure> + Copy + 'static,
) -> Callback<Event> {
    let subject = subject.to_owned();
    Callback::from(move |event| {
        let subject = subject.clone();
        attempt(async move { work(subject, event).await });
    })
}

fn show(notice: Notice) -> u32 {
    let number = LAST_NUMBER.get() + 1;
    LAST_NUMBER.set(number);
    NOTICES.with(|shared| {
        shared.update(|notices| {
            notices.retain(|(_, other)| *other != notice);
            notices.push((number, notice));
            notices.drain(..notices.len().saturating_sub(MOST_SHOWN));
        });
    });
    number
}

pub fn dismiss(number: u32) {
    NOTICES.with(|shared| shared.update(|notices| notices.retain(|(other, _)| *other != number)));
}

/// Those that have come since the component was first drawn, so that an old one does not cover a new dialog's buttons.
#[hook]
pub fn use_notices() -> Vec<(u32, Notice)> {
    let before = *use_memo((), |()| LAST_NUMBER.get());
    use_shared(&NOTICES).iter().filter(|(number, _)| *number > before).cloned().collect()
}
