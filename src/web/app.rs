//! The frame around every page.

use gloo::utils::document;
use yew::prelude::*;

use super::components::{Icon, IconButton, SettingsDialog, ShortcutsDialog};
use super::hooks::use_keys;
use super::notices::Notices;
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
            <Notices />
        </>
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Settings,
    Shortcuts,
}

#[derive(PartialEq, Properties)]
struct HeaderProps {
    route: Route,
}

#[component]
fn Header(HeaderProps { route }: &HeaderProps) -> Html {
    let shown = use_state(|| None);
    let show = |what| {
        let shown = shown.setter();
        Callback::from(move |()| shown.set(what))
    };
    let shortcuts = show(Some(Shown::Shortcuts));
    use_keys(move |event| (event.key() == "?").then(|| shortcuts.emit(())).is_some());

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
            <div class="site-tools">
                <OpenButton />
                <IconButton icon={Icon::Keyboard} label="Keyboard shortcuts" class="no-touch"
                    onclick={show(Some(Shown::Shortcuts)).reform(drop)} />
                <IconButton icon={Icon::Sliders} label="Display settings"
                    onclick={show(Some(Shown::Settings)).reform(drop)} />
            </div>
            {match *shown {
                Some(Shown::Settings) => html! { <SettingsDialog on_close={show(None)} /> },
                Some(Shown::Shortcuts) => html! { <ShortcutsDialog on_close={show(None)} /> },
                None => Html::default(),
            }}
        </header>
    }
}
