//! Sending a run to someone: as a link, or as a picture.

mod choices;
mod link_dialog;
mod picture_dialog;

use super::Position;
use crate::run::Run;
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct ShareProps {
    pub at: Position,
}

#[derive(PartialEq, Properties)]
struct DialogProps {
    at: Position,
    on_close: Callback<()>,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Link,
    Picture,
}

#[component]
pub fn ShareButtons(ShareProps { at }: &ShareProps) -> Html {
    // A dialog keeps the position at which it was opened, though playback may go on behind it.
    let shown = use_state(|| None);
    let show = |way: Option<Way>| {
        let (shown, at) = (shown.setter(), at.clone());
        Callback::from(move |()| shown.set(way.map(|way| (way, at.clone()))))
    };
    html! {
        <>
            if at.run.has_boards() {
                <button onclick={show(Some(Way::Picture)).reform(drop)}>{Icon::Picture}{"Image"}</button>
            }
            <button class="primary" onclick={show(Some(Way::Link)).reform(drop)}>{Icon::Link}{"Share"}</button>
            {match Option::clone(&shown) {
                Some((Way::Link, at)) => html! { <link_dialog::LinkDialog {at} on_close={show(None)} /> },
                Some((Way::Picture, at)) => html! { <picture_dialog::PictureDialog {at} on_close={show(None)} /> },
                None => Html::default(),
            }}
        </>
    }
}

/// A name for a file made of this run. It says no more of the run than a link does.
fn file_name(run: &Run, ending: &str) -> String {
    let game = run.setup.game_id.as_deref().unwrap_or("run");
    game.replace(|c: char| !c.is_ascii_alphanumeric(), "-") + ending
}

/// Waits out a burst of typing, since each change cancels the job before it and so costs a worker.
async fn pause_for_typing() {
    gloo::timers::future::TimeoutFuture::new(200).await;
}
