//! The move itself: its action, its grades and what it changed.

use gloo::timers::callback::Timeout;

use super::Position;
use super::about::duration_text;
use crate::board::State;
use crate::predict::{Mark, MoveMarks, describe_move};
use crate::run::{Move, Run};
use crate::web::pages::predict::{ClaimList, Comparison};
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct MoveCardProps {
    pub at: Position,
    pub marks: MoveMarks,
}

#[component]
pub fn MoveCard(MoveCardProps { at, marks }: &MoveCardProps) -> Html {
    let (run, number) = (&at.run, at.number);
    // On a busy board the sentence takes longer than all the rest, so the board does not wait for it.
    let change = use_state_eq(|| None);
    use_effect_with((run.clone(), number), {
        let (run, change) = (run.clone(), change.setter());
        move |_| {
            let timer = Timeout::new(0, move || change.set(describe_move(&run, number)));
            || drop(timer)
        }
    });
    let played = run.get(number);
    let action = played.map(|played| match played.action {
        Some(action) => html! { <span class="action">{action_label(action)}<code>{action.name()}</code></span> },
        None => html! { <span class="muted">{"The log lost this action"}</span> },
    });
    let badge = |mark| match (mark, marks.earlier) {
        (Mark::Miss, _) => Html::default(),
        (Mark::Repeat, Some(earlier)) => {
            let (earlier, run) = (earlier as usize, run.clone());
            let text = format!("same board as move {}", run.number_in_whole(earlier));
            html! { <button class="badge warn" onclick={move |_| Position::go(&run, earlier)}>{text}</button> }
        }
        (Mark::Level, _) => html! { <span class="badge good">{"level finished"}</span> },
        (Mark::Death, _) => html! { <span class="badge bad">{"game over"}</span> },
        _ => html! { <span class="badge warn">{mark.name()}</span> },
    };
    html! {
        <section class="card stack close move-card" aria-label="This move">
            <div class="row">
                <h2>if run.number_in_whole(number) == 0 {{"Opening"}} else {{format!("Move {}", run.number_in_whole(number))}}</h2>
                if !run.actions_only {
                    <span class="muted">{format!("level {}", run.level_of(number).saturating_add(1))}</span>
                }
                {action}
                {for marks.iter().map(badge)}
                if run.state(number) == State::Win {
                    <span class="badge good">{"won"}</span>
                }
            </div>
            <ClaimList run={run.clone()} {number} />
            if let Some((predicted, actual)) = at.predicted().zip(run.settled(number)) {
                <Comparison {predicted} {actual} />
            }
            if let Some(change) = &*change {
                <p class="change">{change}</p>
            }
            if at.frames() > 1 {
                <label class="frames">
                    {format!("Frame {} of {}", at.frame_index() + 1, at.frames())}
                    <input type="range" min="0" max={(at.frames() - 1).to_string()} value={at.frame_index().to_string()}
                        oninput={let run = run.clone(); move |event: InputEvent| {
                            Position::go_to_frame(&run, number, field_value(&event).parse().ok());
                        }} />
                </label>
            }
            if let Some(spent) = played.map(|played| spent(run, number, played)).filter(|spent| !spent.is_empty()) {
                <p class="muted small">{spent}</p>
            }
        </section>
    }
}

/// Who made the move, and what it took.
fn spent(run: &Run, number: usize, played: &Move) -> String {
    let earlier = run.get(number - 1).map_or(run.started, |earlier| earlier.time);
    let parts = [
        played.agent.and_then(|agent| run.agents.get(agent as usize)).map(|agent| format!("by {}", agent.name)),
        played.plan.map(|plan| {
            format!("plan step {}{}", plan.step, plan.of.map(|of| format!(" of {of}")).unwrap_or_default())
        }),
        played.tokens.map(|tokens| format!("{tokens} tokens")),
        played.cost.map(|cost| format!("${cost:.4}")),
        played.time.zip(earlier).map(|(time, earlier)| duration_text(time.saturating_sub(earlier))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
