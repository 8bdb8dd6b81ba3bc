//! Where a prediction is typed or pointed together, and a plan is queued.

use super::desk::Desk;
use crate::board::colour_name;
use crate::predict::{Claim, ClaimError, FORMS, Pointing, Remark, parse_claims};
use crate::run::Run;
use crate::web::prelude::*;

const POINTING: [(Pointing, &str, &str); 5] = [
    (Pointing::Press, "Press", ""),
    (Pointing::Cell, "Cell", "Click a cell, then the colour that it will have."),
    (Pointing::Move, "Move", "Drag an object to where it will go."),
    (Pointing::Vanish, "Vanish", "Click an object that will be gone."),
    (Pointing::Region, "Box", "Draw a box around all that will change."),
];

/// The field, with help on mistakes, and the ways to fill it without typing.
pub fn composer(desk: &Desk, field: &NodeRef, takes_clicks: bool) -> Html {
    let draft = desk.get();
    let parsed = parse_claims(&draft.text);
    let advice = match &parsed {
        Err(ClaimError::Empty) => {
            html! { <p class="muted small">{"Type claims or point at the board. Then press an action."}</p> }
        }
        Err(error @ ClaimError::Malformed { column, .. }) => {
            let (good, bad) =
                draft.text.split_at(draft.text.char_indices().nth(column - 1).map_or(draft.text.len(), |(at, _)| at));
            html! { <p class="bad small"><code>{good}<mark>{if bad.is_empty() { "…" } else { bad }}</mark></code>{" "}{error.to_string()}</p> }
        }
        Ok(parts) if parts.iter().any(|part| part.claim.is_none()) => {
            let claims: Vec<_> = parts.iter().filter_map(|part| part.claim).map(|claim| claim.to_string()).collect();
            html! { <p class="warn small">{format!("Other words are a comment. Only this is graded: {}.", claims.join("; "))}</p> }
        }
        Ok(_) => {
            html! { <p class="good small">{if draft.queueing { "Ready. Press the action of this step." } else { "Ready. Press an action." }}</p> }
        }
    };
    let leave_field = |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | "Escape") && !event.is_composing() {
            let _ = event.target_unchecked_into::<web_sys::HtmlElement>().blur();
        }
    };
    let options =
        POINTING.map(|(way, label, _)| (way, if way == Pointing::Press && !takes_clicks { "Off" } else { label }));
    let hint = POINTING.iter().find(|(way, ..)| *way == draft.pointing).map_or("", |(.., hint)| hint);
    html! {
        <>
            <div class="row field-row">
                <input ref={field} class="grow mono" aria-label="Prediction" placeholder="move 12,40 0,-5; level+1" maxlength="2000"
                    autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="done" value={draft.text.clone()}
                    aria-invalid={matches!(parsed, Err(ClaimError::Malformed { .. })).to_string()} aria-describedby="prediction-advice"
                    oninput={desk.on(|draft, event: InputEvent| (draft.text, draft.remark) = (field_value(&event), None))} onkeydown={leave_field} />
                <IconButton icon={Icon::Close} label="Clear the prediction" disabled={draft.text.is_empty()} onclick={desk.on(|draft, _| draft.text.clear())} />
            </div>
            <div id="prediction-advice" class="advice" aria-live="polite">{advice}</div>
            <div class="row" onmousedown={leave_focus}>
                <Segmented<Pointing> label="Pointing at the board" options={options.to_vec()} value={draft.pointing}
                    on_change={desk.on(|draft, way| (draft.pointing, draft.anchor) = (way, None))} />
                <div class="row quick" role="group" aria-label="Add a claim">
                    for claim in [Claim::Noop, Claim::Change, Claim::LevelUp, Claim::Win] {
                        <button class="small mono" onclick={desk.on(move |draft, _| draft.add(claim))}>{claim.to_string()}</button>
                    }
                </div>
            </div>
            if let (Pointing::Cell, Some((x, y))) = (draft.pointing, draft.anchor) {
                <div class="palette" role="group" aria-label={format!("The colour of cell {x},{y}")}>
                    for colour in 0..16 {
                        <button class="quiet" aria-label={format!("{colour:x} {}", colour_name(colour))} title={colour_name(colour)} onclick={desk.on(move |draft, _| draft.colour(colour))}>
                            <Swatch {colour} />{format!("{colour:x}")}
                        </button>
                    }
                </div>
            } else if !hint.is_empty() {
                <p class="muted small">{hint}{takes_clicks.then_some(" Choose Press to click in the game.")}</p>
            }
            {match draft.remark {
                Some(Remark::Refused(text)) => html! { <p class="notice warn" role="alert">{text}</p> },
                Some(Remark::Halted(text)) => html! { <p class="notice bad" role="status">{text}</p> },
                Some(Remark::Finished(text)) => html! { <p class="notice good" role="status">{text}</p> },
                None => Html::default(),
            }}
        </>
    }
}

/// The switch between pressing and queueing, and the steps that wait.
pub fn plan(desk: &Desk, run: &Same<Run>) -> Html {
    let draft = desk.get();
    let (run, playing) = (run.clone(), draft.is_playing());
    html! {
        <>
            <div class="row spread" onmousedown={leave_focus}>
                <Segmented<bool> label="What a press does" options={vec![(false, "Play at once"), (true, "Queue a plan")]}
                    value={draft.queueing} on_change={desk.on(|draft, queueing| draft.queueing = queueing)} />
                if playing {
                    <button class="small" onclick={desk.on(|draft, _| draft.stop_plan())}>{Icon::Pause}{"Stop the plan"}</button>
                } else if !draft.plan.is_empty() {
                    <button class="small primary" onclick={desk.on(move |draft, _| draft.start_plan(&run))}>{Icon::Play}{"Play the plan"}</button>
                }
            </div>
            if !draft.plan.is_empty() {
                <ol class="plan" aria-label="Plan">
                    for (index, step) in draft.plan.iter().enumerate() {
                        <li>
                            <b>{action_label(step.action)}</b><code>{step.claims()}</code>
                            <IconButton icon={Icon::Close} class="small" label={format!("Remove step {}", index + 1)} disabled={playing}
                                onclick={desk.on(move |draft, _| drop(draft.plan.remove(index)))} />
                        </li>
                    }
                </ol>
            } else if draft.queueing && !playing {
                <p class="muted small">{"Each press now joins the plan with its prediction. The plan halts at the first miss, new level or game over."}</p>
            }
        </>
    }
}

/// The eight forms.
pub fn forms() -> Html {
    html! {
        <>
            <dl class="facts">
                for (_, form, meaning) in FORMS {
                    <dt><code>{form}</code></dt><dd>{meaning}</dd>
                }
            </dl>
            <p class="muted small">
                {"X is the column and Y the row, from 0 at the top left. An object is a connected area of one colour. Separate claims with "}
                <code>{";"}</code>{". "}<kbd>{"P"}</kbd>{" goes to the field, and "}<kbd>{"Enter"}</kbd>{" back to the game."}
            </p>
        </>
    }
}
