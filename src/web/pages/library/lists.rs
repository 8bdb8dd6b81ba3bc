//! The library's runs and games.

use crate::web::library::Entry;
use crate::web::library::games::{self, GameEntry, use_games};
use crate::web::pages::play::play_on_href;
use crate::web::prelude::*;

/// How many more runs each press of the button lists.
const PAGE: usize = 50;

#[component]
pub fn Runs() -> Html {
    use_effect_with((), |()| spawn_local(library::refresh()));
    let entries = library::use_entries().unwrap_or_else(|| Same::new(Vec::new()));
    let filter = use_state(String::new);
    let limit = use_state(|| PAGE);
    let confirming = use_state(|| false);
    let wanted = filter.trim().to_lowercase();
    let matches = |entry: &&Entry| {
        let run = &entry.outline;
        [&library::title(run), &run.source.file, run.source.format.name()]
            .iter()
            .any(|text| text.to_lowercase().contains(&wanted))
    };
    let shown: Vec<&Entry> = entries.iter().filter(matches).collect();
    let ids: Vec<String> = shown.iter().map(|entry| entry.id.clone()).collect();
    let load = {
        let ids = ids.clone();
        move |_| crate::web::opening::show_runs(ids.clone())
    };
    let on_answer = {
        let confirming = confirming.setter();
        move |yes| {
            confirming.set(false);
            let ids = if yes { ids.clone() } else { Vec::new() };
            notices::attempt(async move { library::delete(&ids).await });
        }
    };
    html! {
        <section class="stack">
            <div class="row spread">
                <h2>{"Runs"}</h2>
                if entries.len() > 1 {
                    <div class="row">
                        <input type="search" aria-label="Filter the runs" placeholder="Filter" value={(*filter).clone()}
                            oninput={typed_into(&filter)} />
                        <button disabled={shown.is_empty()} onclick={load}>{format!("Load {}", shown.len())}</button>
                        <button disabled={shown.is_empty()} onclick={let confirming = confirming.setter(); move |_| confirming.set(true)}>
                            {format!("Delete {}", shown.len())}
                        </button>
                    </div>
                }
            </div>
            if shown.is_empty() {
                <p class="muted">{if entries.is_empty() { "None yet. Play a game, or open a log." } else { "None match." }}</p>
            } else {
                <ul class="card flush run-list">{for shown.iter().take(*limit).map(|entry| run_line(entry, run_tools(entry)))}</ul>
            }
            if shown.len() > *limit {
                <p><button onclick={move |_| limit.set(*limit + PAGE)}>{"Show more"}</button></p>
            }
            if *confirming {
                <Confirm title="Delete these runs?" verb="Delete" {on_answer}>
                    <p>{format!("All {} will be gone from this browser. The files that they came from are not touched.", shown.len())}</p>
                </Confirm>
            }
        </section>
    }
}

/// One line of a list of runs.
pub fn run_line(entry: &Entry, tools: Html) -> Html {
    let run = &entry.outline;
    let origin = Some(crate::games::name_of(&run.source.file))
        .filter(|name| !name.is_empty())
        .unwrap_or(run.source.format.name());
    html! {
        <li key={entry.id.clone()}>
            <a href={entry.href()}>{library::title(run)}</a>
            <span>{format!("{} levels · {} · score {}", levels_text(run), plural(run.counts().actions() as usize, "action"), score_text(run))}</span>
            <span class="muted grow origin">{origin}{run.setup.practice.then_some(", practice")}</span>
            if let Some(href) = play_on_href(entry) {
                <a class="button small" {href}>{"Play on"}</a>
            }
            <span class="muted small">{browser::local_time(entry.touched)}</span>
            {tools}
        </li>
    }
}

fn run_tools(entry: &Entry) -> Html {
    let on_rename = notices::attempting(&entry.id, async |id, name: Option<String>| {
        library::edit(&[id], |run| run.labels.name.clone_from(&name)).await
    });
    let on_delete = notices::attempting(&entry.id, async |id, ()| library::delete(&[id]).await);
    html! {
        <RenameOrDelete name={library::title(&entry.outline)} {on_rename} {on_delete}
            warning="The run will be gone from this browser. Any file that it came from is not touched." />
    }
}

#[component]
pub fn Games() -> Html {
    let all = use_games();
    let own: Vec<&GameEntry> = all.iter().flat_map(|all| all.iter()).filter(|game| game.hash.is_some()).collect();
    let line = |(index, game): (usize, &&GameEntry)| {
        let hash = game.hash.clone().unwrap_or_default();
        let on_rename = notices::attempting(&hash, async |hash, name| games::rename(&hash, name).await);
        let on_delete = notices::attempting(&hash, async |hash, ()| games::delete(&hash).await);
        let replaced = own[..index].iter().any(|later| later.info.id == game.info.id);
        let baselines =
            game.info.baselines.as_ref().map(|baselines| format!("baselines for {} levels", baselines.actions.len()));
        let about: Vec<String> =
            [game.info.id.clone()].into_iter().chain(game.info.tags.clone()).chain(baselines).collect();
        html! {
            <li key={hash.clone()}>
                if replaced {
                    <span>{&game.info.title}</span><span class="badge">{"earlier version"}</span>
                } else {
                    <a href={game.href()}>{&game.info.title}</a>
                }
                <span class="muted grow origin">{about.join(" · ")}</span>
                <span class="muted small">{game.added.map(browser::local_time)}</span>
                <RenameOrDelete name={game.info.title.clone()} {on_rename} {on_delete}
                    warning="Its runs will still open in Replay, but cannot be played on until you open the game's file again." />
            </li>
        }
    };
    html! {
        <section class="stack">
            <h2>{"Your games"}</h2>
            if own.is_empty() {
                <p class="muted">{"None yet. Open a game's Python file, its folder or a zip."}</p>
            } else {
                <ul class="card flush run-list">{for own.iter().enumerate().map(line)}</ul>
            }
        </section>
    }
}
