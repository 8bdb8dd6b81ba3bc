//! Offers to play the loaded logs again in their games, all at once.

use super::EntriesProps;
use crate::run::Format;
use crate::web::library::Entry;
use crate::web::library::games::{GameEntry, game_of, use_games};
use crate::web::prelude::*;

async fn check(entry: &Entry, game: &GameEntry) -> Result<(), Failure> {
    library::check::verify(&entry.id, library::run(&entry.id).await?.into(), game).await
}

#[component]
pub fn CheckNotice(EntriesProps { entries }: &EntriesProps) -> Html {
    let games = use_games().unwrap_or_default();
    let (task, progress) = (use_task(), use_state(|| None::<(usize, usize)>));
    let is_log =
        |entry: &&Entry| !matches!(entry.outline.source.format, Format::Scorecard | Format::Played | Format::Study);
    let unchecked = entries
        .iter()
        .filter(is_log)
        .filter(|entry| entry.outline.verification.is_none() && entry.outline.part.is_none());
    let with_game = |entry: &Entry| Some((entry.clone(), game_of(&entry.outline.setup, &games)?.clone()));
    let ready: Vec<(Entry, GameEntry)> = unchecked.clone().filter_map(with_game).collect();
    let waiting = unchecked.filter(|entry| entry.outline.actions_only && with_game(entry).is_none()).count();

    if let Some((done, count)) = *progress {
        let cancel = move |_| {
            task.cancel();
            progress.set(None);
        };
        return html! {
            <div class="notice accent row" role="status">
                <p class="grow">{format!("Playing run {} of {count} again in its game…", done + 1)}</p>
                <button class="small" onclick={cancel}>{"Cancel"}</button>
            </div>
        };
    }
    let count = ready.len();
    let start = move |_| {
        let (ready, progress) = (ready.clone(), progress.setter());
        task.start(async move {
            for (done, (entry, game)) in ready.iter().enumerate() {
                progress.set(Some((done, count)));
                check(entry, game)
                    .await
                    .unwrap_or_else(|failure| notices::failed(failure.context(library::title(&entry.outline))));
            }
            progress.set(None);
        });
    };
    html! {
        if count > 0 {
            <div class="notice accent row">
                <p class="grow">{format!("You have the game of {} not yet played again in it. That verifies boards, and rebuilds missing ones.", plural(count, "log"))}</p>
                <button class="small" onclick={start}>{"Verify"}</button>
            </div>
        } else if waiting > 0 {
            <p class="notice">{Icon::Info}{format!("{} only actions. Open the games' Python files to find the levels and scores.", plural(waiting, "log") + if waiting == 1 { " holds" } else { " hold" })}</p>
        }
    }
}
