//! The first screen.

use crate::web::prelude::*;

#[component]
pub fn Home() -> Html {
    html! {
        <div class="page">
            <h1>{"Play ARC-AGI-3 games, replay agents' logs, and see how the score works."}</h1>
        </div>
    }
}
