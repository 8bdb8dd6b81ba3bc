//! The Library screen: everything that this browser keeps.

mod lists;
mod space;

pub use lists::run_line;

use crate::web::prelude::*;

#[component]
pub fn LibraryPage() -> Html {
    use_title("Library");
    html! {
        <div class="page library">
            <div class="stack close">
                <h1>{"Library"}</h1>
                <p class="lead">{"What you open and play is kept in this browser, and nowhere else."}</p>
            </div>
            <space::Space />
            <lists::Runs />
            <lists::Games />
            <super::studies::Shelf />
        </div>
    }
}
