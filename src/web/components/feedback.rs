//! Waiting and failing.

use yew::prelude::*;

use super::Icon;
use crate::web::Failure;
use crate::web::state::Same;

#[derive(PartialEq, Properties)]
pub struct FailureProps {
    pub failure: Failure,
    /// What the user can do about it.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn FailureText(FailureProps { failure, children }: &FailureProps) -> Html {
    html! {
        <div class="failure">
            <p>{&failure.message}</p>
            if let Some(detail) = &failure.detail {
                <pre tabindex="0">{detail}</pre>
            }
            {children.clone()}
        </div>
    }
}

/// A failure, in place on the page.
#[component]
pub fn FailureView(FailureProps { failure, children }: &FailureProps) -> Html {
    html! {
        <div class="notice bad" role="alert">
            {Icon::Warning}
            <FailureText failure={failure.clone()}>{children.clone()}</FailureText>
        </div>
    }
}

/// Fades in late, so that a short wait shows nothing.
#[component]
pub fn Loading() -> Html {
    html! { <p class="loading" role="status">{"Loading…"}</p> }
}

/// The view of what `use_load` gave, or else the wait or the failure.
pub fn when_loaded<T>(loaded: &Option<Result<Same<T>, Failure>>, view: impl FnOnce(&Same<T>) -> Html) -> Html {
    match loaded {
        None => html! { <Loading /> },
        Some(Err(failure)) => html! { <FailureView failure={failure.clone()} /> },
        Some(Ok(value)) => view(value),
    }
}

#[derive(PartialEq, Properties)]
pub struct ProgressProps {
    pub label: AttrValue,
    /// From 0 to 1, where it is known.
    #[prop_or_default]
    pub fraction: Option<f64>,
    pub on_cancel: Callback<()>,
}

/// A long job's progress, with its Cancel button.
#[component]
pub fn Progress(props: &ProgressProps) -> Html {
    html! {
        <div class="progress">
            <span>{props.label.clone()}</span>
            <progress aria-label={props.label.clone()} value={props.fraction.map(|done| format!("{done:.3}"))} />
            <button class="small" onclick={props.on_cancel.reform(drop)}>{"Cancel"}</button>
        </div>
    }
}
