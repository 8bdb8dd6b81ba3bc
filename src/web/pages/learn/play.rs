//! Lesson 1: a real level, and the reader's own count in the formula.

use super::{footnote, formula};
use crate::board::Action;
use crate::engine::Frame;
use crate::lessons::examples::PLAYED_GAME;
use crate::run::{Move, ResetRule, Run, Setup};
use crate::web::jobs::game::BuiltIn;
use crate::web::live::{LiveGame, use_plain_play};
use crate::web::prelude::*;
use crate::web::router::Query;
use crate::web::seen;

/// The most moves that are taken from an address.
const MOST_MOVES: usize = 1_000;

/// The lessons' game after some actions, each written as its official number.
pub async fn game_after(digits: String) -> Result<LiveGame, Failure> {
    seen::mark(PLAYED_GAME);
    let actions = digits.bytes().filter_map(|digit| Action::from_id(digit.wrapping_sub(b'0'), None));
    let moves = actions.take(MOST_MOVES).map(|action| Move { action: Some(action), ..Move::default() }).collect();
    let setup = Setup { reset_rule: ResetRule::OnlyLevels, practice: true, ..Setup::default() };
    LiveGame::resume(worker::call(BuiltIn(PLAYED_GAME.into())).await?, Run { setup, moves, ..Run::default() }).await
}

pub fn figure(query: &Query) -> Html {
    html! { <Level moves={query.get::<String>("moves").unwrap_or_default()} /> }
}

#[derive(PartialEq, Properties)]
struct LevelProps {
    moves: String,
}

/// Play writes the address. Any other change to it, such as Back, loads the game again.
#[component]
fn Level(LevelProps { moves }: &LevelProps) -> Html {
    let written = use_mut_ref(|| moves.clone());
    let origin = use_mut_ref(|| (0_u32, moves.clone()));
    if written.replace(moves.clone()) != *moves {
        origin.replace_with(|(loads, _)| (*loads + 1, moves.clone()));
    }
    let origin = origin.borrow().clone();
    let game = use_load(origin, |(_, moves)| game_after(moves));
    let on_moves = Callback::from(move |moves: String| {
        written.replace(moves.clone());
        router::set_query("moves", moves);
    });
    html! {
        <>
            {when_loaded(&game, |game| html! { <Playing game={game.clone()} {on_moves} /> })}
            {footnote("This game is our own and has no human baseline. Par, its shortest solution, stands in for one, and \
                       is harsher than first-time players would be.", None)}
        </>
    }
}

#[derive(PartialEq, Properties)]
struct PlayingProps {
    game: Same<LiveGame>,
    on_moves: Callback<String>,
}

#[component]
fn Playing(PlayingProps { game, on_moves }: &PlayingProps) -> Html {
    let (busy, on_action) = use_plain_play(game);
    let run = game.run();
    let counts = run.counts();
    let (actions, finished) = (counts.on_level(0), counts.is_finished(0));
    let played = run.moves.iter().take(actions as usize).filter_map(|played| played.action);
    let on_moves = on_moves.clone();
    use_effect_with(played.map(|action| action.id().to_string()).collect::<String>(), move |moves| {
        on_moves.emit(moves.clone())
    });

    // The last board of a finishing move shows the next level, which is no part of the lesson.
    let frame = use_memo(game.frame(), |frame| {
        let shown = run.frames(actions as usize).map(|id| run.boards.get(id));
        let length = shown.len().saturating_sub(1).max(1);
        if finished {
            Same::new(Frame { boards: shown.take(length).collect(), ..Frame::clone(frame) })
        } else {
            frame.clone()
        }
    });
    let par = run.baselines.as_ref().and_then(|par| par.actions.first().copied()).unwrap_or(0);
    let (class, words) = match counts.state {
        _ if finished => ("notice good", format!("Finished in {actions} actions.")),
        crate::board::State::GameOver => ("notice warn", "Out of moves. Reset to go on; that counts too.".into()),
        _ => ("notice", "An unfinished level scores 0. Finishing it earns at most this.".into()),
    };
    let status = html! {
        <>
            <dl class="stats">{stat("headline", "Your actions", actions.to_string())}</dl>
            {formula((par, "par"), if finished { (actions, "you") } else { (par.max(actions + 1), "at best") })}
            <p {class} role="status">{words}</p>
        </>
    };
    html! { <Player frame={Same::clone(&frame)} fps={game.game.info.fps} {busy} {on_action} disabled={finished} {status} /> }
}
