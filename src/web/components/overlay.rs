//! Shapes to draw over a `BoardView`, one unit a cell.

use std::fmt::Write;

use yew::prelude::*;

use super::Cell;
use crate::board::Cells;

/// An SVG path that covers these cells.
pub fn cells_path(cells: &Cells) -> String {
    let mut path = String::new();
    for (x, y) in cells.iter().filter(|&(x, y)| !cells.contains(x - 1, y)) {
        let width = (x..).take_while(|&x| cells.contains(x, y)).count();
        let _ = write!(path, "M{x} {y}h{width}v1h-{width}z");
    }
    path
}

/// An SVG path along the edges of these cells.
pub fn outline_path(cells: &Cells) -> String {
    let mut path = String::new();
    for (x, y) in cells.iter() {
        let sides = [(0, -1, x, y, 'h'), (0, 1, x, y + 1, 'h'), (-1, 0, x, y, 'v'), (1, 0, x + 1, y, 'v')];
        for (.., from_x, from_y, along) in sides.iter().filter(|(dx, dy, ..)| !cells.contains(x + dx, y + dy)) {
            let _ = write!(path, "M{from_x} {from_y}{along}1");
        }
    }
    path
}

/// A line in white on black, which shows on any colour.
pub fn inked(path: String) -> Html {
    html! { <g><path class="halo" d={path.clone()} /><path class="ink" d={path} /></g> }
}

/// Fades the whole board but these cells.
pub fn spotlight(cells: &Cells) -> Html {
    html! { <path class="shade" fill-rule="evenodd" d={format!("M0 0h64v64H0z{}", cells_path(cells))} /> }
}

/// A ring around a cell that was clicked.
pub fn click_ring((x, y): Cell) -> Html {
    html! { <g class="click">{inked(format!("M{} {}a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0", f64::from(x) - 1.3, f64::from(y) + 0.5))}</g> }
}
