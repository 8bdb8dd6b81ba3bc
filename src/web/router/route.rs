//! The screens' addresses.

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

impl Route {
    /// For an `href`.
    pub fn href(&self) -> String {
        format!("#{}", self.to_path())
    }

    /// For an `href` that also sets the view's state.
    pub fn href_with(&self, query: &[(&str, &str)]) -> String {
        let encode = |text| String::from(js_sys::encode_uri_component(text));
        let pairs: Vec<_> = query.iter().map(|(name, value)| format!("{}={}", encode(name), encode(value))).collect();
        if pairs.is_empty() { self.href() } else { format!("{}?{}", self.href(), pairs.join("&")) }
    }

    /// Whether the page has no header and takes no dropped files, so that it offers no way into the rest of the app.
    pub fn stands_alone(&self) -> bool {
        matches!(self, Self::Take { .. } | Self::StudyPreview { .. } | Self::Embed { .. })
    }
}
