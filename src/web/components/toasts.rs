//! The notices, drawn.

use yew::prelude::*;

use super::{FailureText, Icon, IconButton};
use crate::web::notices::{Notice, dismiss, use_notices};

#[component]
pub fn Toasts() -> Html {
    let view = |(number, notice)| match notice {
        Notice::Done(text) => html! { <div class="toast">{Icon::Check}<p>{text}</p></div> },
        Notice::Failed(failure) => html! {
            <div class="toast bad" role="alert">
                {Icon::Warning}
                <FailureText {failure} />
                <IconButton icon={Icon::Close} label="Dismiss" onclick={move |_| dismiss(number)} />
            </div>
        },
    };
    let notices = use_notices();
    html! { <div class="toasts" role="status">{for notices.into_iter().map(view)}</div> }
}
