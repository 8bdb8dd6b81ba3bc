//! Predict mode in Play: a person plays by the agents' rule.

use gloo::timers::callback::Timeout;
use web_sys::HtmlElement;

use super::desk::use_desk;
use super::drawing::claim_shape;
use super::{ClaimList, composer, graded_claims, use_board_tools};
use crate::board::{Action, Board, Cells, colour_name};
use crate::predict::{Draft, HitRates, Pointing, Press, describe_move, parse_claims};
use crate::run::Run;
use crate::web::components::overlay::{inked, outline_path};
use crate::web::jobs::runs::ExportKind;
use crate::web::pages::play::Sitting;
use crate::web::pages::runs::export;
use crate::web::prelude::*;

/// The rest between two steps of a plan.
const PAUSE_MS: u32 = 300;
const BLANK_NOTES: &str = "## Verified\n\n\n## Assumed\n\n\n## Plan\n\n";

/// What the Play screen passes to its `Player`, with the mode on or off.
#[derive(Default)]
pub struct PredictMode {
    /// The button that turns it on and off.
    pub switch: Html,
    pub on_action: Callback<Action>,
    pub gestures: Gestures,
    pub overlay: Html,
    /// For above the controls, and below them.
    pub composer: Html,
    pub panels: Html,
}

/// `advance` plays a press and saves it. `ready` says that the last one is done.
#[hook]
pub fn use_predict_mode(sitting: &Same<Sitting>, ready: bool, advance: &Callback<Press>) -> PredictMode {
    let (run, frame) = (sitting.live.run(), sitting.live.frame());
    let last = run.moves.len();
    let was_on = *use_memo((), |()| run.moves.iter().rev().take(2).any(|played| played.prediction.is_some()));
    let on = use_query().get::<u8>("predict").map_or(was_on, |on| on != 0);
    let (desk, field) = (use_desk(), use_node_ref());
    let draft = desk.get();
    let tools = use_board_tools(&run, last);
    let hovered = use_state_eq(|| None);
    let notes_saved = use_state(|| Some(Ok::<(), Failure>(())));
    let latest = use_latest(advance.clone());
    let rates = use_memo((on, last), |_| if on { HitRates::of(&run).moves } else { Default::default() });

    use_effect_with((on && draft.is_playing() && ready, last), {
        let (desk, sitting) = (desk.clone(), sitting.clone());
        let animation = frame.boards.len().saturating_sub(1) as u32 * 1000 / sitting.live.game.info.fps.max(1);
        move |&(due, _)| {
            let step = move || {
                if let Some(press) = desk.edit(|draft| draft.next_step(&sitting.live.run())) {
                    latest.borrow().clone().emit(press);
                }
            };
            let timer = due.then(|| Timeout::new(PAUSE_MS + animation, step));
            || drop(timer)
        }
    });
    use_keys({
        let field = field.clone();
        move |event| plain_key(event) == "p" && field.cast::<HtmlElement>().is_some_and(|field| field.focus().is_ok())
    });

    let toggle = desk.on(move |draft, _: MouseEvent| {
        draft.stop_plan();
        router::set_query("predict", u8::from(!on));
    });
    let switch = html! {
        <button aria-pressed={on.to_string()} title="Say what each press will do before you make it" onclick={toggle}>
            {Icon::Target}{"Predict mode"}
        </button>
    };
    let Some(board) = run.settled(last).filter(|_| on) else {
        return PredictMode { switch, on_action: advance.reform(Press::from), ..PredictMode::default() };
    };

    let on_action = {
        let (desk, advance, state) = (desk.clone(), advance.clone(), frame.state);
        Callback::from(move |action| {
            if let Some(press) = desk.edit(|draft| draft.press(action, state)) {
                advance.emit(press);
            }
        })
    };
    let pointing = draft.pointing != Pointing::Press && tools.on_click.is_none();
    let write_notes = {
        let (sitting, notes_saved) = (sitting.clone(), notes_saved.setter());
        move |event: InputEvent| {
            sitting.live.edit(|run| run.notes = field_value(&event));
            notes_saved.set(None);
            let (sitting, notes_saved) = (sitting.clone(), notes_saved.clone());
            spawn_local(async move { notes_saved.set(Some(sitting.save().await)) });
        }
    };
    let composer = html! {
        <section class="card stack close composer" aria-label="Prediction">
            <div class="row spread">
                <h2 class="eyebrow">{"Your prediction"}</h2>
                <span class="muted small">{hovered.and_then(|cell| readout(&board, cell))}</span>
            </div>
            {composer::composer(&desk, &field, frame.available.contains(&6))}
            {composer::plan(&desk, &run)}
        </section>
    };
    let panels = html! {
        <>
            if last > 0 {
                <section class="card stack close last-move" aria-label="Last move" aria-live="polite">
                    <div class="row spread">
                        <h2 class="eyebrow">{format!("Move {last}")}{run.get(last).and_then(|played| played.action).map(|action| format!(" · {}", action_label(action)))}</h2>
                        <span class="muted small">{format!("{} of {} predictions hit", rates.hit, rates.checked())}</span>
                    </div>
                    <ClaimList run={run.clone()} number={last} />
                    <p>{describe_move(&run, last)}</p>
                </section>
            }
            <details class="card"><summary>{"How to write a claim"}</summary><div class="stack close">{composer::forms()}</div></details>
            {tools.panel}
            <details class="card">
                <summary>{"Notes"}</summary>
                <textarea class="mono" rows="10" aria-label="Notes" maxlength="20000" oninput={write_notes}
                    value={if run.notes.is_empty() { BLANK_NOTES.into() } else { run.notes.clone() }} />
                {match &*notes_saved {
                    Some(Err(failure)) => html! { <FailureView failure={failure.clone().context("The notes are not saved")} /> },
                    saved => html! { <p class="muted small">{if saved.is_some() { "Saved with the run." } else { "Saving…" }}</p> },
                }}
            </details>
            if rates.total() > 0 {
                <button class="quiet small" onclick={let run = run.clone(); move |_| notices::attempt(export(ExportKind::Events, vec![Run::clone(&run)]))}>
                    {Icon::Download}{"Export as arc-skill events"}
                </button>
            }
        </>
    };
    PredictMode {
        switch,
        on_action,
        gestures: Gestures {
            on_click: tools.on_click.or_else(|| pointing.then(|| desk.on(Draft::point))),
            on_drag: pointing.then(|| desk.on(|draft, (from, to)| draft.drag(from, to))),
            on_hover: Some(hovered.setter().to_callback()),
        },
        overlay: html! { <>{tools.overlay}{drawing(&draft, &run, &board)}</> },
        composer,
        panels,
    }
}

fn readout(board: &Board, (x, y): Cell) -> Option<Html> {
    let colour = board.get(x, y)?;
    Some(html! { <>{format!("{x},{y} ")}<Swatch {colour} />{format!(" {} ({colour:x})", colour_name(colour))}</> })
}

/// The claims being made; until there are any, how the last ones fared.
fn drawing(draft: &Draft, run: &Run, board: &Board) -> Html {
    let last = run.moves.len();
    if draft.text.is_empty()
        && draft.anchor.is_none()
        && run.levels_done(last) == run.levels_done(last.saturating_sub(1))
    {
        return graded_claims(run, last);
    }
    let claims = parse_claims(&draft.text).into_iter().flatten().filter_map(|part| part.claim);
    html! { <>{for claims.map(|claim| claim_shape(claim, board, None))}{inked(outline_path(&Cells::from_iter(draft.anchor)))}</> }
}
