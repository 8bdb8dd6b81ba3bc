//! The first screen.

use super::play::can_resume;
use crate::web::library::Entry;
use crate::web::library::games::{GameEntry, use_games};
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
            </div>
            {shelf("Your games", &own)}
            {shelf("Built-in games", &built_in)}
            if let Some(entries) = entries.filter(|entries| !entries.is_empty()) {
                <section class="stack">
                    <h2>{"Recent runs"}</h2>
                    <ul class="card flush run-list">{for entries.iter().take(RECENT_RUNS).map(recent)}</ul>
                </section>
            }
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
                        <a key={game.info.id.clone()} class="card" href={game.href()} aria-label={format!("Play {}", game.info.title)}>
                            <Thumbnail game={GameEntry::clone(game)} />
                            <span>{&game.info.title}</span>
                        </a>
                    }
                </div>
            </section>
        }
    }
}

fn recent(entry: &Entry) -> Html {
    let run = &entry.outline;
    let play = run.setup.game_id.clone().filter(|_| can_resume(run)).map(|game| Route::Play { game });
    html! {
        <li>
            <a href={entry.href()}>{library::title(run)}</a>
            <span class="muted grow">
                {format!("{} · {} levels · {} actions · score {}", run.source.format.name(), levels_text(run), run.counts().actions(), score_text(run))}
            </span>
            if let Some(play) = play {
                <a class="button small" href={play.href_with(&[("run", &entry.id)])}>{"Play on"}</a>
            }
            <span class="muted small">{browser::local_time(entry.touched)}</span>
        </li>
    }
}
