//! A grid editor with two attempts. Its drawing and attempts are kept in the address.

use web_sys::Element;
use yew::prelude::*;

use super::figures::{number_field, toggle};
use super::puzzle::{GridView, captioned, named_grid};
use super::{Icon, Swatch};
use crate::board::COLOUR_NAMES;
use crate::puzzles::{ATTEMPTS_ALLOWED, BOARD_COLOURS, Grid, MAX_SIDE};
use crate::web::hooks::plain_key;
use crate::web::router::{Query, set_query, use_query};

/// The attempts that a person has made at test `index`.
pub fn attempts_made(query: &Query, index: usize) -> Vec<Grid> {
    let grids: String = query.get(&format!("tried{index}")).unwrap_or_default();
    grids.split('.').flat_map(str::parse).take(ATTEMPTS_ALLOWED).collect()
}

#[derive(PartialEq, Properties)]
pub struct SolverProps {
    /// Which of the task's tests this is, from 0.
    pub index: usize,
    pub input: Grid,
    pub answer: Grid,
}

/// A wrong attempt is told only that it is wrong, as a solver would be. The answer shows once both are spent.
#[component]
pub fn Solver(SolverProps { index, input, answer }: &SolverProps) -> Html {
    let query = use_query();
    let attempts = attempts_made(&query, *index);
    let solved = attempts.contains(answer);
    if solved || attempts.len() == ATTEMPTS_ALLOWED {
        let attempt = |(grid, number): (&Grid, usize)| {
            let caption = format!("{} Attempt {number}", if grid == answer { "✓" } else { "✗" });
            captioned(caption.into(), html! { <GridView grid={grid.clone()} answer={answer.clone()} /> })
        };
        return html! {
            <div class="solver stack">
                <div class="grids">
                    {named_grid("Input", input)}
                    {for attempts.iter().zip(1..).map(attempt)}
                    {(!solved).then(|| named_grid("Answer", answer))}
                </div>
                <p class={if solved { "notice good" } else { "notice bad" }} role="status">
                    {if solved { "Solved. Either attempt earns full marks." } else { "Not solved: both attempts are spent." }}
                </p>
            </div>
        };
    }

    let (draft_name, tried_name) = (format!("draft{index}"), format!("tried{index}"));
    let draft = query.get(&draft_name).unwrap_or_else(|| Grid::blank(input.width(), input.height()));
    let tried: Vec<String> = attempts.iter().chain([&draft]).map(Grid::to_string).collect();
    html! {
        <div class="solver stack">
            <div class="grids">
                {named_grid("Input", input)}
                <Editor grid={draft.clone()} input={input.clone()} on_change={move |grid: Grid| set_query(&draft_name, grid)}>
                    <button class="primary" disabled={attempts.contains(&draft)}
                        onclick={move |_| set_query(&tried_name, tried.join("."))}>
                        {format!("Submit attempt {} of {ATTEMPTS_ALLOWED}", attempts.len() + 1)}
                    </button>
                </Editor>
            </div>
            <p class="notice warn" role="status" hidden={attempts.is_empty()}>{"That is not it. One attempt is left."}</p>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct EditorProps {
    grid: Grid,
    input: Grid,
    on_change: Callback<Grid>,
    /// Goes under the tools.
    children: Html,
}

#[component]
fn Editor(EditorProps { grid, input, on_change, children }: &EditorProps) -> Html {
    let colour = use_state(|| 1);
    let filling = use_state(|| false);
    let cursor = use_state(|| None);
    let (width, height) = (grid.width(), grid.height());
    let paint = {
        let (grid, filling) = (grid.clone(), *filling);
        on_change.reform(move |(x, y, colour)| {
            let mut grid = grid.clone();
            (if filling { Grid::fill } else { Grid::paint })(&mut grid, x, y, colour);
            grid
        })
    };
    let pointer = {
        let (paint, colour, cursor) = (paint.clone(), *colour, cursor.setter());
        Callback::from(move |event: PointerEvent| {
            let Some(area) = event.target_dyn_into::<Element>().filter(|_| event.buttons() == 1) else { return };
            let edges = area.get_bounding_client_rect();
            let x = (f64::from(event.client_x()) - edges.left()) / edges.width() * width as f64;
            let y = (f64::from(event.client_y()) - edges.top()) / edges.height() * height as f64;
            cursor.set(None);
            if x >= 0.0 && y >= 0.0 {
                paint.emit((x as usize, y as usize, colour));
            }
        })
    };
    let onkeydown = {
        let (colour, cursor) = (colour.clone(), cursor.clone());
        move |event: KeyboardEvent| {
            let (x, y): (usize, usize) = cursor.unwrap_or_default();
            let key = plain_key(&event);
            let (x, y) = match (key.as_str(), key.parse::<u8>()) {
                ("ArrowLeft", _) => (x.saturating_sub(1), y),
                ("ArrowRight", _) => (x + 1, y),
                ("ArrowUp", _) => (x, y.saturating_sub(1)),
                ("ArrowDown", _) => (x, y + 1),
                (" " | "Enter", digit) | (_, digit @ Ok(_)) => {
                    let chosen = digit.unwrap_or(*colour);
                    colour.set(chosen);
                    paint.emit((x, y, chosen));
                    (x, y)
                }
                _ => return,
            };
            event.prevent_default();
            cursor.set(Some((x.min(width - 1), y.min(height - 1))));
        }
    };
    let swatch = |(value, shown): (u8, u8)| {
        let (pressed, colour) = ((value == *colour).to_string(), colour.setter());
        html! {
            <button aria-pressed={pressed} aria-label={format!("{value}, {}", COLOUR_NAMES[usize::from(shown)])}
                onclick={move |_| colour.set(value)}><Swatch colour={shown} />{value}</button>
        }
    };
    // Typing 12 passes through 1, so each new size is cut from the grid as it was last drawn.
    let drawn = use_mut_ref(|| grid.clone());
    if drawn.borrow().resized(width, height) != *grid {
        drawn.replace(grid.clone());
    }
    let side = |label: &str, value: usize, size: fn(usize, usize) -> (usize, usize), other: usize| {
        let drawn = drawn.clone();
        let on_change = on_change.reform(move |side| {
            let (width, height) = size(side as usize, other);
            drawn.borrow().resized(width, height)
        });
        number_field(label.into(), Some(value as u32), 1..=MAX_SIDE as u32, on_change)
    };
    let replace = |grid: Grid| on_change.reform(move |_| grid.clone());
    let canvas = html! {
        <div class="canvas" role="application" tabindex="0" {onkeydown} onpointerdown={pointer.clone()}
            onpointermove={pointer} aria-label="Your answer. Arrow keys move; a digit or Space paints.">
            <GridView grid={grid.clone()} cursor={*cursor} />
        </div>
    };
    html! {
        <>
            {captioned("Your answer".into(), canvas)}
            <div class="tools stack">
                <div class="paints" role="group" aria-label="Colour">{for (0..).zip(BOARD_COLOURS).map(swatch)}</div>
                <div class="row">
                    {side("Width", width, |width, height| (width, height), height)}{"×"}
                    {side("Height", height, |height, width| (width, height), width)}
                    {toggle("Fill", *filling, Callback::from(move |()| filling.set(!*filling)))}
                </div>
                <div class="row">
                    <button onclick={replace(input.clone())}>{Icon::Copy}{"Copy input"}</button>
                    <button onclick={replace(Grid::blank(width, height))}>{"Clear"}</button>
                </div>
                {children.clone()}
            </div>
        </>
    }
}
