//! The frame around every page.

use gloo::utils::document;
use yew::prelude::*;

use super::components::{Preferences, Toasts};
use super::opening::{self, OpenButton, Opening};
use super::pages::{self, NAVIGATION};
use super::router::{self, Route, use_route};
use super::settings::Settings;
use super::worker;

/// Puts the app on the page.
pub fn start() {
    let Some(root) = document().get_element_by_id("app") else { return };
    std::panic::set_hook(Box::new(|panic| {
        gloo::console::error!(panic.to_string());
        if let Some(root) = document().get_element_by_id("app") {
            root.set_class_name("starting");
            root.set_text_content(Some(&format!(
                "arcscope has stopped. Reload the page; saved work is safe. ({panic})"
            )));
        }
    }));
    Settings::current().apply_theme();
    router::listen();
    opening::deliver_to(|runs, opened| Box::pin(pages::receive(runs, opened)));
    yew::Renderer::<App>::with_root(root).render();
}

#[component]
fn App() -> Html {
    let route = use_route();
    let welcome = !route.stands_alone();
    use_effect_with((), |()| {
        worker::warm_up();
        opening::open_from_address();
    });
    html! {
        <>
            if welcome {
                <Header route={route.clone()} />
            }
            <main id="main" tabindex="-1">{pages::view(route)}</main>
            <Opening {welcome} />
            <Toasts />
        </>
    }
}

#[derive(PartialEq, Properties)]
struct HeaderProps {
    route: Route,
}

#[component]
fn Header(HeaderProps { route }: &HeaderProps) -> Html {
    let here = route.href();
    let link = |(label, target): &(&'static str, Route)| {
        let current = match target {
            Route::Home => matches!(route, Route::Home | Route::Play { .. }),
            _ => here.starts_with(&target.href()),
        };
        html! { <a href={target.href()} aria-current={current.then_some("page")}>{*label}</a> }
    };
    html! {
        <header class="site-header">
            <a class="brand" href={Route::Home.href()}><img src="icon.svg" alt="" />{"arcscope"}</a>
            <nav aria-label="Sections">{for NAVIGATION.iter().map(link)}</nav>
            <div class="site-tools"><OpenButton /><Preferences /></div>
        </header>
    }
}
