//! The screens.

mod arrival;
mod home;
mod learn;
pub mod library;
pub mod play;
mod predict;
pub mod puzzles;
pub mod replay;
pub mod runs;
pub mod studies;
mod take;

pub use arrival::receive;
use yew::prelude::*;

use super::router::Route;

/// The header's links, in order. One is marked as current on every address that begins with its own.
pub const NAVIGATION: &[(&str, Route)] = &[
    ("Play", Route::Home),
    ("Runs", Route::Runs),
    ("Studies", Route::Studies),
    ("Learn", Route::Learn),
    ("Puzzles", Route::Puzzles),
    ("Library", Route::Library),
];

pub fn view(route: Route) -> Html {
    match route {
        Route::Home => html! { <home::Home /> },
        Route::Library => html! { <library::LibraryPage /> },
        Route::Play { game } => html! { <play::PlayPage {game} /> },
        Route::Replay { id } => html! { <replay::ReplayPage key={id.clone()} id={id.clone()} /> },
        Route::Runs => html! { <runs::RunsPage /> },
        Route::Compare { first, second } => html! { <runs::ComparePage {first} {second} /> },
        Route::Link { data } => html! { <replay::LinkPage {data} /> },
        Route::Embed { data } => html! { <replay::EmbedPage {data} /> },
        Route::Studies => html! { <studies::Studies /> },
        Route::NewStudy => html! { <studies::Create /> },
        Route::Study { id } => html! { <studies::Collect {id} /> },
        Route::StudyPreview { id } => html! { <take::Preview {id} /> },
        Route::Take { code } => html! { <take::Take {code} /> },
        Route::Learn => html! { <learn::Learn /> },
        Route::Lesson { slug } => html! { <learn::Lesson {slug} /> },
        Route::Puzzles => html! { <puzzles::Puzzles /> },
        Route::Puzzle { id } => html! { <puzzles::TaskPage {id} /> },
        Route::NotFound => html! {
            <div class="page narrow empty">
                <h1>{"There is no such page"}</h1>
                <p>{"If you followed a link, it may have been cut short on the way."}</p>
                <a class="button" href={Route::Home.href()}>{"Go to the start"}</a>
            </div>
        },
    }
}
