//! ARC-AGI-1 and -2 grids.

use std::fmt::Write;

use yew::prelude::*;

use crate::puzzles::{BOARD_COLOURS, Example, Grid};
use crate::web::settings::use_settings;

#[derive(PartialEq, Properties)]
pub struct GridProps {
    pub grid: Grid,
    /// Cells that differ from this grid's are crossed.
    #[prop_or_default]
    pub answer: Option<Grid>,
    /// The keyboard's place in an editor.
    #[prop_or_default]
    pub cursor: Option<(usize, usize)>,
}

/// A cell is `--cell` wide, until the grid's longer side reaches `--most`.
#[component]
pub fn GridView(GridProps { grid, answer, cursor }: &GridProps) -> Html {
    let settings = use_settings();
    let (width, height) = (grid.width(), grid.height());
    let mut areas: [String; 10] = Default::default();
    for (x, y, colour) in grid.cells() {
        let _ = write!(areas[usize::from(colour)], "M{x} {y}h1v1h-1z");
    }
    let areas = areas.into_iter().zip(BOARD_COLOURS).filter(|(area, _)| !area.is_empty());
    let lines = (1..width).map(|x| format!("M{x} 0v{height}")).chain((1..height).map(|y| format!("M0 {y}h{width}")));
    let wrong = answer.iter().flat_map(|answer| grid.wrong_cells(answer)).flatten();
    let mut marks: String = wrong.map(|(x, y)| format!("M{x}.25 {y}.25l.5.5m0-.5l-.5.5")).collect();
    marks.extend(cursor.map(|(x, y)| format!("M{x}.1 {y}.1h.8v.8h-.8z")));
    let digits = grid.cells().filter(|_| settings.cell_values);
    html! {
        <svg class="puzzle-grid" viewBox={format!("0 0 {width} {height}")} role="img"
            aria-label={format!("{width} by {height} cells: {}", grid.to_string().replace('-', ", "))}
            style={format!("--columns:{width};--longer:{}", width.max(height))}>
            {for areas.map(|(area, colour)| html! { <path d={area} fill={settings.css(colour)} /> })}
            <path class="lines" d={lines.collect::<String>()} />
            {for digits.map(|(x, y, colour)| html! { <text x={format!("{x}.5")} y={format!("{y}.7")}>{colour}</text> })}
            <path class="halo" d={marks.clone()} /><path class="ink" d={marks} />
        </svg>
    }
}

/// A grid, or the reason for there being none, under a caption.
pub fn captioned(caption: Html, content: Html) -> Html {
    html! { <figure class="captioned"><figcaption>{caption}</figcaption>{content}</figure> }
}

/// A grid under its name and size.
pub fn named_grid(name: &str, grid: &Grid) -> Html {
    captioned(format!("{name} {}×{}", grid.width(), grid.height()).into(), html! { <GridView grid={grid.clone()} /> })
}

/// A task's training pairs.
pub fn examples_view(examples: &[Example]) -> Html {
    let pair = |Example { input, output }: &Example| {
        html! {
            <li><GridView grid={input.clone()} />{super::Icon::Right}<GridView grid={output.clone()} /></li>
        }
    };
    html! { <ol class="examples" aria-label="Examples">{for examples.iter().map(pair)}</ol> }
}
