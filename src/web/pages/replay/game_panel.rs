//! What the run's game adds: naming it, verifying or rebuilding the boards, and taking over.

use super::Position;
use crate::board::State;
use crate::run::{Format, Run, Verification};
use crate::web::jobs::replay::TakeOver;
use crate::web::library::check;
use crate::web::library::games::{GameEntry, game_of, use_games};
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct NoticesProps {
    pub run: Same<Run>,
    pub id: Option<AttrValue>,
}

/// Whether playing the run again could tell anything new. A verdict stands until its game is opened again.
fn needs_check(run: &Run, game: &GameEntry, checked_at: i64) -> bool {
    let stale = matches!(run.verification, Some(Verification::Differs { .. } | Verification::Failed(_)))
        && game.added.is_some_and(|added| added > checked_at);
    let playable = run.part.is_none() && !run.moves.is_empty() && run.source.format != Format::Played;
    playable && (run.verification.is_none() || stale)
}

async fn verify(id: &str, run: Same<Run>, game: GameEntry) -> Result<(), Failure> {
    let checked_at = library::entry(id).await?.map_or(0, |entry| entry.touched);
    if needs_check(&run, &game, checked_at) { check::verify(id, run.0, &game).await } else { Ok(()) }
}

#[component]
pub fn GameNotices(NoticesProps { run, id }: &NoticesProps) -> Html {
    let games = use_games();
    let game = games.as_ref().and_then(|games| game_of(&run.setup, games)).cloned();
    let checked = use_load((id.clone(), run.clone(), game.clone()), |(id, run, game)| async move {
        match id.zip(game) {
            Some((id, game)) => verify(&id, run, game).await,
            None => Ok(()),
        }
    });
    let Some(games) = games else { return Html::default() };
    let lacks_boards = !run.has_boards() && !run.moves.is_empty();

    match (&run.verification, checked) {
        (_, Some(Err(failure))) => {
            html! { <FailureView failure={failure.context("The run could not be played again")} /> }
        }
        (Some(verdict @ Verification::Differs { number, .. }), _) => {
            let (run, number) = (run.clone(), *number as usize);
            html! {
                <div class="notice warn">
                    {Icon::Warning}
                    <p class="grow">{format!("This log {verdict}.")}</p>
                    <button class="small" onclick={move |_| Position::go(&run, number)}>{"Go there"}</button>
                </div>
            }
        }
        (Some(verdict @ Verification::Failed(_)), _) => {
            html! { <p class="notice">{format!("This log is {verdict}.")}</p> }
        }
        _ if run.setup.game_id.is_none() => id.clone().map(|id| ask_for_game(id, games)).unwrap_or_default(),
        (_, None) if lacks_boards && game.is_some() => {
            html! { <p class="notice" role="status">{"Rebuilding the boards in the game…"}</p> }
        }
        _ if lacks_boards && game.is_none() => html! {
            <p class="notice accent">
                {Icon::Info}
                {format!("Open the Python file of {} here, and the boards will be rebuilt by playing it.", run.setup.game_id.as_deref().unwrap_or_default())}
            </p>
        },
        _ => Html::default(),
    }
}

fn ask_for_game(id: AttrValue, games: Same<Vec<GameEntry>>) -> Html {
    let ids = check::assignable(&games);
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let menu = event.target_unchecked_into::<web_sys::Element>().query_selector("select").ok().flatten();
        let Some(chosen) =
            menu.map(|menu| wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlSelectElement>(menu).value())
        else {
            return;
        };
        let (id, games) = (id.clone(), games.clone());
        notices::attempt(async move { check::assign(&id, chosen, &games).await });
    };
    html! {
        <form class="notice accent row" {onsubmit}>
            <label class="row">
                {"This log does not name its game, so it has no baseline. Which game is it?"}
                <select required=true>
                    <option value="" selected=true>{"Choose…"}</option>
                    {for ids.into_iter().map(|id| html! { <option>{id}</option> })}
                </select>
            </label>
            <button>{"Use this game"}</button>
        </form>
    }
}

#[derive(PartialEq, Properties)]
pub struct TakeOverProps {
    pub at: Position,
}

/// Shown where the game is at hand, and enabled wherever it is known to reach this move.
#[component]
pub fn TakeOverButton(TakeOverProps { at }: &TakeOverProps) -> Html {
    let (run, number) = (at.run.clone(), at.number);
    let games = use_games();
    let task = use_task();
    let game = games.as_ref().and_then(|games| game_of(&run.setup, games)).cloned();
    let Some(game) = game.filter(|_| run.part.is_none() && run.has_boards()) else { return Html::default() };
    let reachable = run.state(number) != State::Win
        && match run.verification {
            Some(Verification::Differs { number: first, .. }) => number < first as usize,
            Some(Verification::Failed(_)) => false,
            _ => true,
        };
    let onclick = move |_| {
        let (run, game) = (run.clone(), game.clone());
        task.start(async move { take_over(run, game, number).await.unwrap_or_else(notices::failed) });
    };
    html! {
        <button disabled={!reachable} title="Play on from this move, as a practice run" {onclick}>{Icon::Play}{"Take over"}</button>
    }
}

async fn take_over(run: Same<Run>, game: GameEntry, number: usize) -> Result<(), Failure> {
    let taken = worker::call(TakeOver(run.0.clone(), game.load().await?, number)).await?;
    let id = browser::random_id();
    library::save_play(&id, &taken, None).await?;
    router::go(&Route::Play { game: game.info.id }.href_with(&[("run", &id)]));
    Ok(())
}
