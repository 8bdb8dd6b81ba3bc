//! Lesson 4: a tape of moves, counted by the real rules.

use super::{either, footnote, set};
use crate::lessons::published;
use crate::lessons::tape::{MOST_MOVES, SOLUTION, Step, Tape, stories};
use crate::run::{Effect, ResetRule};
use crate::score::{Rules, Scorecard, score_run};
use crate::web::prelude::*;
use crate::web::router::Query;

const STEPS: [(Step, &str, Icon, &str); 4] = [
    (Step::Good, "good-move", Icon::Right, "Good move"),
    (Step::Wasted, "wasted", Icon::Last, "Hit a wall"),
    (Step::Death, "death", Icon::Close, "Die"),
    (Step::Reset, "reset", Icon::Reset, "Reset"),
];

pub fn figure(query: &Query) -> Html {
    let letters = query.get::<String>("moves").unwrap_or_else(|| stories()[2].1.clone());
    let (competing, mode) = either(query, "mode", "Mode", [("toolkit", "Toolkit"), ("competition", "Competition")]);
    let tape = Tape::play(&letters, if competing { ResetRule::OnlyLevels } else { ResetRule::Engine });
    let played: String = tape.steps.iter().map(|(step, _)| step.letter()).collect();

    // A row of tiles for each run. The reset that opens a run begins its row.
    let rows = tape.steps.chunk_by(|_, (_, effect)| *effect != Effect::Opens);
    let opens_at_once = tape.steps.first().is_none_or(|(_, effect)| *effect == Effect::Opens);
    let rows = opens_at_once.then_some(&[][..]).into_iter().chain(rows);
    let rows = rows.zip(&tape.runs).zip(1..).map(|((steps, run), number): (_, u32)| {
        let tile = |&(step, effect): &(Step, Effect)| {
            let (_, class, icon, name) = STEPS.into_iter().find(|(kind, ..)| *kind == step).unwrap_or(STEPS[0]);
            let note = match effect {
                Effect::Counts => "counted",
                Effect::Opens => "free, and opens a new run",
                Effect::Refused => "refused and not counted, as the game is over",
            };
            let class = classes!(class, (effect != Effect::Counts).then_some("free"));
            html! { <li {class} title={format!("{name}: {note}")}>{icon}</li> }
        };
        let (counts, score) = (run.counts(), score_run(run).map(|game| game.score));
        let ending = if counts.levels_done() > 0 { "finished" } else { "unfinished" };
        html! {
            <div class="stack close">
                <p><b>{format!("Run {number}")}</b>
                    {format!(" · {} counted · {ending} · game score {}", counts.actions(), two_decimals(score))}</p>
                <ol class="tape">{for steps.iter().map(tile)}</ol>
            </div>
        }
    });

    let card = Scorecard::of(&tape.runs, &Rules::CURRENT);
    let last = tape.runs.last();
    let level = last.and_then(score_run).map(|game| game.levels[0].score).filter(|_| tape.to_go == 0);
    let ended = tape.to_go == 0 || played.len() >= MOST_MOVES;
    let button = |(step, class, icon, name): (Step, &'static str, Icon, &'static str)| {
        // A move after the finish begins a fresh tape.
        let next = format!("{}{}", if ended { "" } else { &played }, step.letter());
        html! { <button {class} onclick={set("moves", next).reform(drop)}>{icon}{name}</button> }
    };
    let dead = last.is_some_and(|run| run.effect_of(crate::board::Action::Up) == Effect::Refused);
    let to_go = if ended || dead { 0 } else { tape.to_go };
    let finish = set("moves", played.clone() + &"g".repeat(to_go));
    let story = |(name, story): (&str, String)| toggle(name, story == played, set("moves", &story));
    html! {
        <>
            <dl class="stats">
                {stat("", "Counted", last.map_or(0, |run| run.counts().actions()).to_string())}
                {stat("", "Level score", two_decimals(level))}
                {stat("headline", "Game, on the card", two_decimals(card.score))}
            </dl>
            <div class="tapes stack">{for rows}</div>
            <div class="row tape-buttons">
                {for STEPS.map(button)}
                <button aria-disabled={(to_go == 0).then_some("true")} onclick={finish.reform(drop)}>{"Finish the level"}</button>
            </div>
            <p class="notice warn" role="status" hidden={!dead}>{"The game is over. Until a reset, moves are refused and not counted."}</p>
            <div class="choices">
                {choice_group("Story", Html::from_iter(stories().map(story)))}
                {mode}
            </div>
            {footnote(
                &format!("A stand-in for the first of ls20's seven levels, which takes {SOLUTION} good moves. Dashed tiles \
                          are not counted. The baselines are from"),
                Some(published::HUMAN_STUDY),
            )}
        </>
    }
}
