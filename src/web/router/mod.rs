//! Addresses. Each is a fragment, `#/path?name=value`, so it works on any host and never reaches one.

mod route;

use std::cell::Cell;
use std::str::FromStr;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{document, history, window};
pub use route::Route;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlElement, UrlSearchParams};
use yew::prelude::*;
use yew_router::Routable;

use super::state::{Same, Shared, use_shared};

/// Browsers refuse a page that rewrites its address more than about three times a second for long.
const REWRITE_GAP_MS: u32 = 350;
/// Far more values than any view has. Those after them are not read.
const MOST_VALUES: usize = 1_000;

/// The part of an address after `?`: the state of a view, in the order of its names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query(Vec<(String, String)>);

impl Query {
    fn parse(text: &str) -> Self {
        let Ok(params) = UrlSearchParams::new_with_str(text) else { return Self::default() };
        let mut query = Self::default();
        for pair in params.entries().into_iter().flatten().take(MOST_VALUES) {
            let part = |index| js_sys::Array::from(&pair).get(index).as_string().unwrap_or_default();
            query.set(&part(0), part(1));
        }
        query
    }

    fn set(&mut self, name: &str, value: String) {
        self.0.retain(|(other, _)| other != name);
        if !value.is_empty() {
            self.0.insert(self.0.partition_point(|(other, _)| other.as_str() < name), (name.to_owned(), value));
        }
    }

    /// The page's own query, before the `#`, where `?open=URL` and recruiters' parameters go.
    pub fn of_page() -> Self {
        Self::parse(&window().location().search().unwrap_or_default())
    }

    /// Every value of a name that the page's own query may repeat.
    pub fn all_of_page(name: &str) -> Vec<String> {
        let params = UrlSearchParams::new_with_str(&window().location().search().unwrap_or_default());
        params.iter().flat_map(|params| params.get_all(name)).filter_map(|value| value.as_string()).collect()
    }

    /// A value, if it is there and well formed.
    pub fn get<T: FromStr>(&self, name: &str) -> Option<T> {
        self.0.iter().find(|(other, _)| other == name)?.1.parse().ok()
    }
}

thread_local! {
    static ROUTE: Shared<Route> = Shared::new(read().0);
    static QUERY: Shared<Query> = Shared::new(read().1);
    /// While the address is resting between rewrites: whether it has fallen behind.
    static RESTING: Cell<Option<bool>> = const { Cell::new(None) };
}

fn read() -> (Route, Query) {
    let hash = window().location().hash().unwrap_or_default();
    let address = hash.trim_start_matches('#');
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let route = if path.is_empty() { Some(Route::Home) } else { Route::recognize(path) };
    (route.unwrap_or(Route::NotFound), Query::parse(query))
}

fn follow() {
    let (route, query) = read();
    RESTING.set(RESTING.get().map(|_| false));
    if route != current() {
        ROUTE.with(|shared| shared.set(route));
        // As on a page that has just loaded, Tab starts from the content and no old button takes the keys.
        let _ = document().get_element_by_id("main").map(|main| main.unchecked_into::<HtmlElement>().focus());
        window().scroll_to_with_x_and_y(0.0, 0.0);
    }
    QUERY.with(|shared| shared.set(query));
}

pub(super) fn listen() {
    EventListener::new(&window(), "hashchange", |_| follow()).forget();
}

pub fn current() -> Route {
    Route::clone(&ROUTE.with(Shared::get))
}

/// The present view's `href`, with its state.
pub fn current_href() -> String {
    let Query(query) = &*QUERY.with(Shared::get);
    current().href_with(&query.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect::<Vec<_>>())
}

/// The site's own address, to which an `href` can be added to make a link for someone else.
pub fn site_url() -> String {
    let location = window().location();
    location.origin().unwrap_or_default() + &location.pathname().unwrap_or_default()
}

/// Goes to an `href`, as following a link would.
pub fn go(href: &str) {
    if RESTING.get() == Some(true) {
        write(&current_href());
    }
    let _ = history().push_state_with_url(&JsValue::NULL, "", Some(href));
    follow();
}

/// Goes to an `href` in place of the present address, so that Back skips it.
pub fn replace(href: &str) {
    write(href);
    follow();
}

/// Like [`replace`], but it drops the page's own query and keeps the view's state.
pub fn replace_page(href: &str) {
    let state = current_href().split_once('?').map(|(_, state)| format!("?{state}")).filter(|_| !href.contains('?'));
    replace(&format!("{}{href}{}", site_url(), state.unwrap_or_default()));
}

fn write(href: &str) {
    let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(href));
}

/// Changes one value of the view's state, or with an empty one removes it. It may be called at any rate.
pub fn set_query(name: &str, value: impl ToString) {
    QUERY.with(|shared| shared.update(|query| query.set(name, value.to_string())));
    rewrite();
}

/// Rewriting the address is slow, so even the first rewrite waits until the view has been drawn.
fn rewrite() {
    if RESTING.replace(Some(true)).is_none() {
        rest(0);
    }
}

fn rest(milliseconds: u32) {
    Timeout::new(milliseconds, || {
        if RESTING.take() == Some(true) {
            write(&current_href());
            RESTING.set(Some(false));
            rest(REWRITE_GAP_MS);
        }
    })
    .forget();
}

#[hook]
pub fn use_route() -> Route {
    Route::clone(&use_shared(&ROUTE))
}

/// The view's state. Change it with [`set_query`].
#[hook]
pub fn use_query() -> Same<Query> {
    use_shared(&QUERY)
}
