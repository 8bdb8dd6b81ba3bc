//! Short messages at the foot of the window.

use std::cell::Cell;

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::Failure;
use super::components::{FailureText, Icon, IconButton};
use super::state::{Shared, use_shared};

const SHOWN_MS: u32 = 4_000;
/// Older notices give way to newer ones.
const MOST_SHOWN: usize = 4;

#[derive(Clone, PartialEq)]
enum Notice {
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

fn dismiss(number: u32) {
    NOTICES.with(|shared| shared.update(|notices| notices.retain(|(other, _)| *other != number)));
}

/// Those that have come since it was first drawn, so that an old one does not cover a new dialog's buttons.
#[component]
pub(super) fn Notices() -> Html {
    let notices = use_shared(&NOTICES);
    let before = *use_memo((), |()| LAST_NUMBER.get());
    let view = |&(number, ref notice): &(u32, Notice)| match notice {
        Notice::Done(text) => html! { <div class="toast">{Icon::Check}<p>{text}</p></div> },
        Notice::Failed(failure) => {
            html! {
                <div class="toast bad" role="alert">
                    {Icon::Warning}
                    <FailureText failure={failure.clone()} />
                    <IconButton icon={Icon::Close} label="Dismiss" onclick={move |_| dismiss(number)} />
                </div>
            }
        }
    };
    html! { <div class="toasts" role="status">{for notices.iter().filter(|(number, _)| *number > before).map(view)}</div> }
}
