//! Modal dialogs. The browser's own element traps the focus and closes on Escape.

use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use super::Toasts;
use super::{Icon, IconButton};

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: AttrValue,
    /// The parent should stop rendering the dialog.
    pub on_close: Callback<()>,
    #[prop_or_default]
    pub wide: bool,
    pub children: Html,
}

/// Open for as long as it is rendered. End its content with `<div class="actions">` for buttons.
#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let opener = document().active_element().and_then(|element| element.dyn_into::<HtmlElement>().ok());
        let dialog = node.cast::<HtmlDialogElement>();
        let _ = dialog.as_ref().map(HtmlDialogElement::show_modal);
        move || {
            dialog.inspect(|dialog| dialog.close());
            let _ = opener.map(|opener| opener.focus());
        }
    });
    html! {
        <dialog ref={node} class={classes!(props.wide.then_some("wide"))} aria-label={props.title.clone()}
            oncancel={props.on_close.reform(drop)}>
            <div class="dialog-head">
                <h2>{props.title.clone()}</h2>
                <IconButton icon={Icon::Close} label="Close" onclick={props.on_close.reform(drop)} />
            </div>
            <div class="dialog-body stack">{props.children.clone()}</div>
            // Nothing outside a modal dialog can be heard or pressed.
            <Toasts />
        </dialog>
    }
}

#[derive(PartialEq, Properties)]
pub struct ConfirmProps {
    pub title: AttrValue,
    /// The button that goes ahead, such as "Delete".
    pub verb: AttrValue,
    /// Whether the user went ahead.
    pub on_answer: Callback<bool>,
    pub children: Html,
}

/// Asks before something that cannot be undone.
#[component]
pub fn Confirm(props: &ConfirmProps) -> Html {
    html! {
        <Dialog title={props.title.clone()} on_close={props.on_answer.reform(|()| false)}>
            {props.children.clone()}
            <div class="actions">
                <button onclick={props.on_answer.reform(|_| false)}>{"Cancel"}</button>
                <button class="danger" onclick={props.on_answer.reform(|_| true)}>{props.verb.clone()}</button>
            </div>
        </Dialog>
    }
}
