//! Short messages at the foot of the window.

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
    static NOTICES: Shared<Vec<Notice>> = Shared::default();
}

/// Confirms that something worked, for a few seconds.
pub fn done(text: impl Into<String>) {
    let notice = Notice::Done(text.into());
    show(notice.clone());
    Timeout::new(SHOWN_MS, move || dismiss(&notice)).forget();
}

/// Says what went wrong, until it is dismissed.
pub fn failed(failure: impl Into<Failure>) {
    show(Notice::Failed(failure.into()));
}

/// Runs something in the background to its end, and reports its failure.
pub fn attempt(work: impl Future<Output = Result<(), Failure>> + 'static) {
    wasm_bindgen_futures::spawn_local(async { work.await.unwrap_or_else(failed) });
}

fn show(notice: Notice) {
    dismiss(&notice);
    NOTICES.with(|shared| {
        shared.update(|notices| {
            notices.push(notice);
            notices.drain(..notices.len().saturating_sub(MOST_SHOWN));
        });
    });
}

fn dismiss(notice: &Notice) {
    NOTICES.with(|shared| shared.update(|notices| notices.retain(|other| other != notice)));
}

#[component]
pub(super) fn Notices() -> Html {
    let notices = use_shared(&NOTICES);
    let view = |notice: &Notice| match notice {
        Notice::Done(text) => html! { <div class="toast">{Icon::Check}<p>{text}</p></div> },
        Notice::Failed(failure) => {
            let notice = notice.clone();
            html! {
                <div class="toast bad" role="alert">
                    {Icon::Warning}
                    <FailureText failure={failure.clone()} />
                    <IconButton icon={Icon::Close} label="Dismiss" onclick={move |_| dismiss(&notice)} />
                </div>
            }
        }
    };
    html! { <div class="toasts" role="status">{for notices.iter().map(view)}</div> }
}
