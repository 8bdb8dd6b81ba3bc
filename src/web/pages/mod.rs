//! The screens and their addresses.

mod home;
mod learn;
pub mod library;
pub mod play;
pub mod puzzles;
pub mod replay;
pub mod runs;
pub mod studies;
mod take;

use yew::prelude::*;
use yew_router::Routable;

/// Every address. `:name` matches one segment and `*name` all the rest; a view's state goes in the query.
#[derive(Clone, Debug, PartialEq, Routable)]
pub enum Route {
    #[at("/")]
    Home,
    #[at("/library")]
    Library,
    #[at("/play/:game")]
    Play { game: String },
    #[at("/replay/:id")]
    Replay { id: String },
    #[at("/runs")]
    Runs,
    #[at("/runs/:first/:second")]
    Compare { first: String, second: String },
    #[at("/link/*data")]
    Link { data: String },
    #[at("/embed/*data")]
    Embed { data: String },
    #[at("/studies")]
    Studies,
    #[at("/studies/new")]
    NewStudy,
    #[at("/studies/:id")]
    Study { id: String },
    #[at("/studies/:id/preview")]
    StudyPreview { id: String },
    #[at("/take/*code")]
    Take { code: String },
    #[at("/learn")]
    Learn,
    #[at("/learn/:slug")]
    Lesson { slug: String },
    #[at("/puzzles")]
    Puzzles,
    #[at("/puzzles/:id")]
    Puzzle { id: String },
    #[not_found]
    #[at("/not-found")]
    NotFound,
}

/// The header's links, in order. One is marked as current on every address that begins with its own.
pub const NAVIGATION: &[(&str, Route)] = &[
    ("Play", Route::Home),
    ("Runs", Route::Runs),
    ("Studies", Route::Studies),
    ("Learn", Route::Learn),
    ("Puzzles", Route::Puzzles),
    ("Library", Route::Library),
];

impl Route {
    /// Whether the page has no header and takes no dropped files, so that it offers no way into the rest of the app.
    pub fn stands_alone(&self) -> bool {
        matches!(self, Self::Take { .. } | Self::StudyPreview { .. } | Self::Embed { .. })
    }
}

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
