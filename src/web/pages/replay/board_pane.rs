//! The board, its views, and what is under the cursor.

use std::collections::BTreeMap;

use super::{Position, View};
use crate::board::{Action, Board, Cells, Object};
use crate::run::Run;
use crate::web::components::overlay::{click_ring, outline_path, spotlight};
use crate::web::pages::predict::{graded_claims, wrong_cells};
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct BoardPaneProps {
    pub at: Position,
    /// The board that was predicted for this move.
    pub predicted: Option<Board>,
    pub on_click: Option<Callback<Cell>>,
    /// SVG drawn over the board.
    pub overlay: Html,
}

#[component]
pub fn BoardPane(BoardPaneProps { at, predicted, on_click, overlay }: &BoardPaneProps) -> Html {
    let run = &at.run;
    let hovered = use_state_eq(|| None);
    let as_text = use_state(|| false);
    let has_clicks = *use_memo(run.clone(), |run| (1..=run.moves.len()).any(|number| click_of(run, number).is_some()));
    let heat = use_memo((run.clone(), (at.view == View::Clicks).then(|| run.level_of(at.number))), |(run, level)| {
        level.map(|level| heat_map(run, level))
    });
    let has_claims = *use_memo(run.clone(), |run| run.moves.iter().any(|played| played.prediction.is_some()));
    let draws_claims = use_state(|| true);
    let offered = |(view, ..): &&(View, _, _, _)| match view {
        View::Clicks => has_clicks,
        View::Predicted => predicted.is_some() || at.view == View::Predicted,
        _ => true,
    };
    let views: Vec<_> = View::ALL.iter().filter(offered).collect();
    use_keys({
        let (views, as_text) = (views.clone(), as_text.setter());
        move |event| match plain_key(event).as_str() {
            "t" => {
                as_text.set(true);
                true
            }
            key => views.iter().find(|(.., own)| *own == key).map(|(view, ..)| view.show()).is_some(),
        }
    });

    let predicted = predicted.clone().filter(|_| at.view == View::Predicted);
    let Some(board) = predicted.clone().or_else(|| at.board()) else {
        let text = if run.has_boards() { "The log has no board for this move." } else { "This log has no boards." };
        return html! { <div class="stage-board"><p class="no-board">{text}</p></div> };
    };
    let changed = (at.view == View::Changes).then(|| Some(Cells::changed(&at.before()?, &board))).flatten();
    let wrong =
        predicted.as_ref().zip(run.settled(at.number)).map(|(predicted, real)| Cells::changed(predicted, &real));
    // The board after a finished level is the next level's, and the claims were not about that.
    let same_level = run.levels_done(at.number) == run.levels_done(at.number.saturating_sub(1));
    let claims_fit = at.view == View::Before || same_level && matches!(at.view, View::After | View::Changes);
    let set_text = |on| {
        let as_text = as_text.setter();
        Callback::from(move |()| as_text.set(on))
    };
    html! {
        <div class="stage-board">
            <BoardView board={board.clone()} label={format!("Board at move {}", run.number_in_whole(at.number))}
                gestures={Gestures { on_click: on_click.clone(), on_drag: None, on_hover: Some(hovered.setter().to_callback()) }}>
                if let Some(changed) = &changed {
                    {spotlight(changed)}
                    <path class="edge" d={outline_path(changed)} />
                }
                {Option::clone(&heat)}
                {wrong.as_ref().map(wrong_cells)}
                {(*draws_claims && claims_fit).then(|| graded_claims(run, at.number))}
                {overlay.clone()}
                if let Some((x, y)) = click_of(run, at.number) {
                    {click_ring((x, y))}
                }
            </BoardView>
            <div class="under-board">
                <Segmented<View> label="View" value={at.view} on_change={View::show}
                    options={views.iter().map(|&&(view, _, label, _)| (view, label)).collect::<Vec<_>>()} />
                if has_claims {
                    <button class="quiet small" aria-pressed={draws_claims.to_string()} title="Draw the claims on the board"
                        onclick={let on = draws_claims.clone(); move |_| on.set(!*on)}>{"Claims"}</button>
                }
                <button class="quiet small" onclick={set_text(true).reform(drop)}>{"As text"}</button>
                <p class="readout">
                    if at.view == View::Predicted && predicted.is_none() {
                        {"No board was predicted for this move. This is the real one."}
                    } else {
                        {hovered.map(|cell| readout(&board, cell))}
                    }
                </p>
            </div>
            if *as_text {
                <Dialog title="The board as text" wide=true on_close={set_text(false)}>
                    <p class="muted">{"One hex digit a cell and one line a row, from the top left."}</p>
                    <pre class="board-text" tabindex="0">{format!("{board:?}")}</pre>
                    <div class="actions">
                        <button onclick={let board = board.clone(); move |_| browser::copy(as_json(&board))}>{"Copy as JSON"}</button>
                        <button class="primary" onclick={move |_| browser::copy(format!("{board:?}"))}>{"Copy"}</button>
                    </div>
                </Dialog>
            }
        </div>
    }
}

fn click_of(run: &Run, number: usize) -> Option<Cell> {
    match run.get(number)?.action? {
        Action::Click { x, y } => Some((x, y)),
        _ => None,
    }
}

/// A disc on each cell clicked during a level, with an area that grows with the count.
fn heat_map(run: &Run, level: u32) -> Html {
    let mut counts: BTreeMap<Cell, u32> = BTreeMap::new();
    for cell in
        (1..=run.moves.len()).filter(|&number| run.level_of(number) == level).filter_map(|number| click_of(run, number))
    {
        *counts.entry(cell).or_default() += 1;
    }
    counts.retain(|(x, y), _| (0..64).contains(x) && (0..64).contains(y));
    let most = f64::from(counts.values().copied().fold(4, u32::max));
    let disc = |(&(x, y), &count): (&Cell, &u32)| {
        let (x, y, radius) = (format!("{x}.5"), format!("{y}.5"), 0.5 + 1.9 * (f64::from(count) / most).sqrt());
        html! {
            <>
                <circle cx={x.clone()} cy={y.clone()} r={format!("{radius:.2}")} />
                if count > 1 {
                    <text {x} {y}>{count}</text>
                }
            </>
        }
    };
    html! { <g class="heat">{spotlight(&Cells::default())}{for counts.iter().map(disc)}</g> }
}

fn readout(board: &Board, (x, y): Cell) -> Html {
    let Some(object) = Object::at(board, x, y) else { return Html::default() };
    html! {
        <><b>{format!("{x},{y}")}</b><Swatch colour={object.colour} />{format!("{} · {object}", object.colour as i8)}</>
    }
}

/// As the official toolkit writes a board.
fn as_json(board: &Board) -> String {
    format!("{:?}", board.rows().map(|row| row.map(|cell| cell as i8)))
}
