//! The ways in, and the dialog of an opening under way.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, Element, File};

use super::{UNDERWAY, cancel, gather, open};
use crate::web::prelude::*;

/// A drag that has sent no event for this long has left the window.
const DRAG_GONE_MS: u32 = 400;

pub fn give_files(files: Vec<File>) {
    open(files.into_iter().map(Into::into).collect());
}

fn has_files(transfer: &DataTransfer) -> bool {
    transfer.types().includes(&"Files".into(), 0)
}

fn give_transferred(transfer: &DataTransfer) {
    let files = gather::transferred(transfer);
    notices::attempt(async { files.await.map(open) });
}

#[derive(PartialEq, Properties)]
pub struct OpeningProps {
    /// Whether files are taken. Drops are caught either way, or the browser would leave the page to show the file.
    pub welcome: bool,
}

/// Listens to the whole window.
#[component]
pub fn Opening(&OpeningProps { welcome }: &OpeningProps) -> Html {
    let underway = use_shared(&UNDERWAY);
    let dragging = use_state_eq(|| false);
    let set_dragging = dragging.setter();
    use_effect_with(welcome, move |&welcome| {
        let options = EventListenerOptions::enable_prevent_default();
        let listeners = ["dragover", "drop"].map(|name| {
            let (set_dragging, mut timer) = (set_dragging.clone(), None);
            EventListener::new_with_options(&window(), name, options, move |event| {
                let Some(transfer) = event.unchecked_ref::<DragEvent>().data_transfer().filter(has_files) else {
                    return;
                };
                // A part of the screen may have its own use for a drop.
                let is_ours = welcome && !event.default_prevented();
                event.prevent_default();
                set_dragging.set(is_ours && name == "dragover");
                let set_dragging = set_dragging.clone();
                timer.replace(Timeout::new(DRAG_GONE_MS, move || set_dragging.set(false)));
                if is_ours && name == "drop" {
                    give_transferred(&transfer);
                }
            })
        });
        let pasting = EventListener::new(&window(), "paste", move |event| {
            let in_field = event
                .target_dyn_into::<Element>()
                .is_some_and(|target| matches!(target.closest("input, textarea, dialog"), Ok(Some(_))));
            match event.unchecked_ref::<ClipboardEvent>().clipboard_data().filter(|_| welcome && !in_field) {
                Some(transfer) if has_files(&transfer) => give_transferred(&transfer),
                Some(transfer) => gather::paste(&transfer.get_data("text").unwrap_or_default()),
                None => {}
            }
        });
        || drop((listeners, pasting))
    });
    html! {
        <>
            if *dragging {
                <div class="drop-veil"><p>{"Drop to open"}</p></div>
            }
            if let Some(underway) = Option::as_ref(&underway).filter(|underway| underway.shown) {
                <Dialog title={format!("Opening {}", underway.name)} on_close={|()| cancel()}>
                    <div class="opening stack">
                        if let Some(board) = &underway.first_board {
                            <BoardView board={board.clone()} label="The first board" />
                        }
                        <Progress label={underway.doing.clone()} fraction={underway.fraction} on_cancel={|()| cancel()} />
                    </div>
                </Dialog>
            }
        </>
    }
}

#[component]
pub fn OpenButton() -> Html {
    html! { <FileButton class="small" on_files={give_files}>{Icon::File}{"Open"}</FileButton> }
}

#[derive(PartialEq, Properties)]
pub struct DropZoneProps {
    /// What can be dropped.
    pub children: Html,
}

#[component]
pub fn DropZone(DropZoneProps { children }: &DropZoneProps) -> Html {
    let pasted = use_state(|| None::<String>);
    let setter = pasted.setter();
    let set = Callback::from(move |text| setter.set(text));
    html! {
        <div class="drop-zone">
            {Icon::Upload}
            {children.clone()}
            <div class="row">
                <FileButton class="primary" on_files={give_files}>{"Choose files"}</FileButton>
                <FileButton folder=true on_files={give_files}>{"Choose a folder"}</FileButton>
                <button onclick={set.reform(|_| Some(String::new()))}>{"Paste"}</button>
            </div>
            if let Some(text) = (*pasted).clone() {
                <Dialog title="Paste a log, a link or an address" on_close={set.reform(|()| None)}>
                    <textarea class="mono" rows="8" aria-label="Text to open" autofocus=true spellcheck="false"
                        oninput={set.reform(|event: InputEvent| Some(field_value(&event)))} />
                    <div class="actions">
                        <button class="primary" disabled={text.trim().is_empty()}
                            onclick={set.reform(move |_| { gather::paste(&text); None })}>{"Open"}</button>
                    </div>
                </Dialog>
            }
        </div>
    }
}
