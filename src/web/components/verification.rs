//! Whether a run's game gave the same boards again.

use yew::prelude::*;

use super::Icon;
use crate::run::Verification;

pub fn verification_badge(verdict: &Verification) -> Html {
    match verdict {
        Verification::Reproduced => html! { <span class="badge good">{Icon::Check}{"reproduced"}</span> },
        Verification::Rebuilt => html! { <span class="badge accent">{"rebuilt"}</span> },
        Verification::Differs { number, .. } => {
            html! { <span class="badge bad">{format!("differs at move {number}")}</span> }
        }
        failed => html! { <span class="badge" title={failed.to_string()}>{"not verified"}</span> },
    }
}
