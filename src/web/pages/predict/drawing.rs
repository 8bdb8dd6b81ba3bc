//! Claims drawn over a board, one unit a cell.

use crate::board::{Board, Cells};
use crate::predict::{Claim, Transition, Verdict, grade_move};
use crate::run::Run;
use crate::web::components::overlay::{cells_path, inked, outline_path};
use crate::web::prelude::*;
use crate::web::settings::Settings;

/// More claims than this on one board could not be told apart.
const MOST_DRAWN: usize = 64;

/// A line through the middles of these cells, with an arrowhead on the last.
pub fn arrow_path(cells: &[Cell]) -> String {
    let middles: Vec<_> = cells.iter().map(|&(x, y)| (f64::from(x) + 0.5, f64::from(y) + 0.5)).collect();
    let [.., (from_x, from_y), (x, y)] = middles[..] else { return String::new() };
    let length = ((x - from_x).powi(2) + (y - from_y).powi(2)).sqrt().max(1.0);
    let (dx, dy) = ((x - from_x) / length, (y - from_y) / length);
    let barb = |aside: f64| format!("{:.2} {:.2}", x - 1.35 * dx + aside * dy, y - 1.35 * dy - aside * dx);
    let line: Vec<_> = middles.iter().map(|(x, y)| format!("{x} {y}")).collect();
    format!("M{}M{}L{x} {y}L{}", line.join("L"), barb(0.85), barb(-0.85))
}

/// The cell, the box, or the object with its arrow. `before` is the board that the claim is made on.
pub fn claim_shape(claim: Claim, before: &Board, verdict: Option<Verdict>) -> Html {
    let subject = claim.subject(before);
    let Some((x, y)) = subject.first() else { return Html::default() };
    let bounds = subject.bounds();
    let (middle, outline) = (bounds.middle(), outline_path(&subject));
    // The centre of an even number of cells lies between two.
    let back = |side: i32| if side % 2 == 0 { -0.5 } else { 0.0 };
    let centring = format!("translate({} {})", back(bounds.width()), back(bounds.height()));
    let shape = match (claim, claim.shift()) {
        (Claim::Cell { colour, .. }, _) => html! {
            <>
                {inked(outline)}
                <circle class="chip" r="0.8" fill={Settings::current().css(colour)}
                    cx={(x + if x < 61 { 2 } else { -1 }).to_string()} cy={(y + if y > 2 { -1 } else { 2 }).to_string()} />
            </>
        },
        (_, Some((dx, dy))) => html! {
            <>
                {inked(outline)}
                <g class="target">{inked(outline_path(&subject.shifted(dx, dy)))}</g>
                if (dx, dy) != (0, 0) {
                    <g transform={centring}>{inked(arrow_path(&[middle, (middle.0 + dx, middle.1 + dy)]))}</g>
                }
            </>
        },
        (Claim::Vanish { .. }, _) => {
            let (width, height) = (bounds.width(), bounds.height());
            inked(format!("{outline}M{} {}l{width} {height}m0 -{height}l-{width} {height}", bounds.x0, bounds.y0))
        }
        _ => inked(outline),
    };
    html! { <g class="claim" data-kind={claim.kind()} data-verdict={verdict.map(Verdict::name)}>{shape}</g> }
}

/// Cells that show a prediction to be wrong. They are hatched, so that they do not differ by colour alone.
pub fn wrong_cells(cells: &Cells) -> Html {
    let hatching: String = cells.iter().map(|(x, y)| format!("M{x} {}l1 -1", y + 1)).collect();
    html! {
        if !cells.is_empty() {
            <g class="refuting">
                <path class="wash" d={cells_path(cells)} />
                <path class="hatching" d={hatching} />
                {inked(outline_path(cells))}
            </g>
        }
    }
}

/// The claims of move `number`, and the cells that refute them.
pub fn graded_claims(run: &Run, number: usize) -> Html {
    let Some((grade, before)) = grade_move(run, number).zip(Transition::of(run, number).before) else {
        return Html::default();
    };
    let refuting = grade.claims.iter().fold(Cells::default(), |all, graded| &all | &graded.finding.refuting);
    let shapes = grade
        .claims
        .iter()
        .filter_map(|graded| Some(claim_shape(graded.claim?, &before, Some(graded.finding.verdict))));
    html! { <>{wrong_cells(&refuting)}{for shapes.take(MOST_DRAWN)}</> }
}
