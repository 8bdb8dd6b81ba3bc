//! The first screen.

use super::library::run_line;
use crate::games::public::CREDIT;
use crate::predict::{SAMPLE_RUNS, Sample};
use crate::web::library::games::{GameEntry, use_games};
use crate::web::opening::{DropZone, open_urls};
use crate::web::prelude::*;

const RECENT_RUNS: usize = 6;
/// The rest are in the library.
const OWN_GAMES: usize = 32;

#[component]
pub fn Home() -> Html {
    let games = use_games();
    let entries = library::use_entries();
    let (mut own, built_in): (Vec<_>, Vec<_>) =
        games.iter().flat_map(|games| games.iter()).partition(|game| game.hash.is_some());
    let mut seen = std::collections::HashSet::new();
    own.retain(|game| seen.insert(&game.info.id));
    own.truncate(OWN_GAMES);
    html! {
        <div class="page home">
            <div class="hero">
                <div class="stack">
                    <h1>{"Play ARC-AGI-3 games, find the bad move in an agent's log, and see how the score works."}</h1>
                    <p class="lead">{"It all runs in this browser. Nothing that you open is sent anywhere."}</p>
                </div>
                <DropZone>
                    <p><b>{"Drop logs or games anywhere on this page"}</b></p>
                    <p class="muted small">{"Recordings, any harness's logs, scorecards and arcengine Python files; also folders, zip and gzip."}</p>
                </DropZone>
            </div>
            {shelf("Your games", &own)}
            {shelf("Built-in games", &built_in)}
            <section class="stack">
                <h2>{"Sample runs"}</h2>
                <div class="grid samples">{for SAMPLE_RUNS.iter().map(sample)}</div>
            </section>
            if let Some(entries) = entries.filter(|entries| !entries.is_empty()) {
                <section class="stack">
                    <h2>{"Recent runs"}</h2>
                    <ul class="card flush run-list">{for entries.iter().take(RECENT_RUNS).map(|entry| run_line(entry, Html::default()))}</ul>
                </section>
            }
            <p class="muted small">{CREDIT}{" arcscope is not affiliated with it."}</p>
        </div>
    }
}

fn shelf(heading: &'static str, games: &[&GameEntry]) -> Html {
    html! {
        if !games.is_empty() {
            <section class="stack">
                <h2>{heading}</h2>
                <div class="shelf">
                    for game in games {
                        <a key={game.info.id.clone()} class="card" href={game.href()}>
                            <Thumbnail game={GameEntry::clone(game)} />
                            <span>{&game.info.title}</span>
                        </a>
                    }
                </div>
            </section>
        }
    }
}

fn sample(sample: &Sample) -> Html {
    let path = sample.path;
    let onclick = move |event: MouseEvent| {
        if !event.ctrl_key() && !event.meta_key() {
            event.prevent_default();
            open_urls(vec![path.into()]);
        }
    };
    html! {
        <a class="card stack close" href={format!("?open={path}")} {onclick}>
            <b>{sample.title}</b>
            <span class="muted">{sample.about}</span>
        </a>
    }
}
