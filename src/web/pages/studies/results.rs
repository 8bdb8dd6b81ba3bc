//! The table of every attempt that came in.

use super::store;
use crate::study::{Entry, Standing, Study, StudyGame};
use crate::web::jobs::study::Watch;
use crate::web::library;
use crate::web::prelude::*;

/// Rows that are drawn at first, and added each time that more are asked for.
pub const PAGE: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Filter {
    All,
    LeftOut,
    Flagged,
}

impl Filter {
    pub fn keeps(self, entry: &Entry) -> bool {
        match self {
            Self::All => true,
            Self::LeftOut => entry.standing != Standing::Counts,
            Self::Flagged => entry.attempt.is_implausibly_fast(),
        }
    }
}

pub fn table(id: &str, study: &Study, entries: &[&Entry], on_ruled: &Callback<()>) -> Html {
    html! {
        <div class="scroll" tabindex="0" role="region" aria-label="Results">
            <table class="study-results">
                <thead>
                    <tr>
                        <th>{"Participant"}</th>
                        <th>{"Game"}</th>
                        <th class="num">{"Levels"}</th>
                        <th class="num">{"Actions"}</th>
                        <th class="num">{"Time"}</th>
                        <th>{"Ending"}</th>
                        <th>{"Device"}</th>
                        <th>{"Standing"}</th>
                        <th><span class="unseen">{"Options"}</span></th>
                    </tr>
                </thead>
                <tbody>{for entries.iter().map(|entry| row(id, study, entry, on_ruled))}</tbody>
            </table>
        </div>
    }
}

fn row(id: &str, study: &Study, entry: &Entry, on_ruled: &Callback<()>) -> Html {
    let Entry { result, attempt, levels, standing, .. } = entry;
    let game = study.games.iter().position(|game| attempt.is_of(&game.hash));
    let counts = *standing == Standing::Counts;
    let rule = {
        let (id, key, on_ruled) = (id.to_owned(), entry.key(), on_ruled.clone());
        move |_| {
            let (id, key, on_ruled) = (id.clone(), key.clone(), on_ruled.clone());
            notices::attempt(async move { store::decide(&id, &key, !counts).await.map(|()| on_ruled.emit(())) });
        }
    };
    let replayed = |figure: usize| if levels.is_empty() { "–".into() } else { figure.to_string() };
    let seconds = attempt.clock / 1000;
    html! {
        <tr>
            <th scope="row">{&result.participant.id}</th>
            <td>{&attempt.game_id}</td>
            <td class="num">{replayed(levels.iter().filter(|level| level.finished).count())}</td>
            <td class="num">{replayed(levels.iter().map(|level| level.actions as usize).sum())}</td>
            <td class="num">{minutes_and_seconds(seconds)}</td>
            <td>{attempt.ending_name()}</td>
            <td>{attempt.device_names()}</td>
            <td class="standing">
                if let Some(reason) = standing.reason() {
                    <span class="badge bad">{"Left out"}</span>{" "}<span class="small">{reason}</span>
                } else {
                    <span class="badge good">{"Counts"}</span>
                }
                if attempt.is_implausibly_fast() {
                    {" "}<span class="badge warn"
                        title={format!("{} in {seconds} s", plural(attempt.steps.len(), "action"))}>
                        {"Implausibly fast"}
                    </span>
                }
            </td>
            <td>
                <div class="row">
                    if counts || standing.can_be_restored() {
                        <button class="small quiet" onclick={rule}>{if counts { "Exclude" } else { "Restore" }}</button>
                    }
                    if let Some(game) = game {
                        <button class="small" onclick={watch(&study.games[game], entry)}>{"Replay"}</button>
                    }
                </div>
            </td>
        </tr>
    }
}

fn watch(game: &StudyGame, entry: &Entry) -> Callback<MouseEvent> {
    let (game, result, place) = (game.clone(), entry.result.clone(), entry.place);
    Callback::from(move |_| {
        let job = Watch(game.clone(), result.clone(), place);
        notices::attempt(async move {
            let id = library::add(&worker::call(job).await?).await;
            // A participant's run is no part of an agent's scorecard.
            library::set_loaded([id.clone()], false);
            router::go(&Route::Replay { id }.href());
            Ok(())
        });
    })
}
