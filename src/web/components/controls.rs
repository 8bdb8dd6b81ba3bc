//! Buttons and choices that need more than a class.

use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use super::{Icon, toggle};

#[derive(PartialEq, Properties)]
pub struct IconButtonProps {
    pub icon: Icon,
    /// Read out by screen readers, and shown on hover.
    pub label: AttrValue,
    pub onclick: Callback<MouseEvent>,
    #[prop_or_default]
    pub disabled: bool,
    #[prop_or_default]
    pub class: Classes,
}

#[component]
pub fn IconButton(props: &IconButtonProps) -> Html {
    html! {
        <button type="button" class={classes!("quiet", "square", props.class.clone())} disabled={props.disabled}
            aria-label={props.label.clone()} title={props.label.clone()} onclick={props.onclick.clone()}>
            {props.icon}
        </button>
    }
}

#[derive(PartialEq, Properties)]
pub struct SegmentedProps<T: PartialEq> {
    pub label: AttrValue,
    pub options: Vec<(T, &'static str)>,
    pub value: T,
    pub on_change: Callback<T>,
}

/// One choice among a few: `<Segmented<View> label="View" options={..} value={..} on_change={..} />`.
#[component]
pub fn Segmented<T: Clone + PartialEq + 'static>(props: &SegmentedProps<T>) -> Html {
    let button = |(value, label): &(T, &'static str)| {
        let value = value.clone();
        toggle(label, value == props.value, props.on_change.reform(move |()| value.clone()))
    };
    html! {
        <div class="segmented" role="group" aria-label={props.label.clone()}>{for props.options.iter().map(button)}</div>
    }
}

#[derive(PartialEq, Properties)]
pub struct FileButtonProps {
    pub on_files: Callback<Vec<File>>,
    /// Picks a folder, and gives all the files under it.
    #[prop_or_default]
    pub folder: bool,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

/// A real file input that looks like a button.
#[component]
pub fn FileButton(props: &FileButtonProps) -> Html {
    let on_files = props.on_files.clone();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files: Vec<File> =
            input.files().iter().flat_map(|list| (0..list.length()).flat_map(|at| list.get(at))).collect();
        // Emptied, so that choosing the same file again is a change.
        input.set_value("");
        if !files.is_empty() {
            on_files.emit(files);
        }
    };
    html! {
        <label class={classes!("button", props.class.clone())}>
            {props.children.clone()}
            <input class="unseen" type="file" multiple=true webkitdirectory={props.folder} {onchange} />
        </label>
    }
}
