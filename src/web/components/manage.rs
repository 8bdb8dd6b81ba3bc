//! Renaming and deleting something that is stored.

use yew::prelude::*;

use super::{Confirm, Dialog, Icon, IconButton};
use crate::web::hooks::field_value;

#[derive(PartialEq, Properties)]
pub struct RenameOrDeleteProps {
    pub name: AttrValue,
    /// What deleting it will mean.
    pub warning: AttrValue,
    /// `None` asks for the name that it had at first.
    pub on_rename: Callback<Option<String>>,
    pub on_delete: Callback<()>,
}

#[derive(Clone, PartialEq)]
enum Asking {
    Nothing,
    Name(String),
    Deletion,
}

/// Two buttons for a line of a list, each with its dialog.
#[component]
pub fn RenameOrDelete(RenameOrDeleteProps { name, warning, on_rename, on_delete }: &RenameOrDeleteProps) -> Html {
    let asking = use_state(|| Asking::Nothing);
    let setter = asking.setter();
    let ask = Callback::from(move |what| setter.set(what));
    let dialog = match &*asking {
        Asking::Nothing => Html::default(),
        Asking::Name(typed) => {
            let (done, on_rename, chosen) = (ask.clone(), on_rename.clone(), typed.trim().to_owned());
            let onsubmit = move |event: SubmitEvent| {
                event.prevent_default();
                done.emit(Asking::Nothing);
                on_rename.emit(Some(chosen.clone()).filter(|name| !name.is_empty()));
            };
            html! {
                <Dialog title="Rename" on_close={ask.reform(|()| Asking::Nothing)}>
                    <form class="stack" {onsubmit}>
                        <label class="field">{"Name"}
                            <input autofocus=true maxlength="200" value={typed.clone()}
                                oninput={ask.reform(|event: InputEvent| Asking::Name(field_value(&event)))} />
                        </label>
                        <div class="actions"><button class="primary">{"Save"}</button></div>
                    </form>
                </Dialog>
            }
        }
        Asking::Deletion => {
            let (done, on_delete) = (ask.clone(), on_delete.clone());
            let on_answer = move |yes: bool| {
                done.emit(Asking::Nothing);
                yes.then(|| on_delete.emit(()));
            };
            html! { <Confirm title={format!("Delete {name}?")} verb="Delete" {on_answer}><p>{warning}</p></Confirm> }
        }
    };
    let current = name.to_string();
    html! {
        <div class="manage">
            <IconButton icon={Icon::Edit} label={format!("Rename {name}")} onclick={ask.reform(move |_| Asking::Name(current.clone()))} />
            <IconButton icon={Icon::Trash} label={format!("Delete {name}")} onclick={ask.reform(|_| Asking::Deletion)} />
            {dialog}
        </div>
    }
}
