//! One move's grades: its claims, and a predicted board beside the real one.

use super::wrong_cells;
use crate::board::{Board, Cells, count_cells};
use crate::predict::{GradedClaim, Transition, Verdict, grade_move};
use crate::run::Run;
use crate::web::components::overlay::spotlight;
use crate::web::prelude::*;

/// A harness may expect every cell of a board, one claim each. Misses are listed first when there are more than this.
const MOST_LISTED: usize = 40;

#[derive(PartialEq, Properties)]
pub struct ClaimListProps {
    pub run: Same<Run>,
    pub number: usize,
}

/// Each claim of a move with its verdict, and what happened instead.
#[component]
pub fn ClaimList(ClaimListProps { run, number }: &ClaimListProps) -> Html {
    let Some(mut grade) = grade_move(run, *number) else { return Html::default() };
    let transition = Transition::of(run, *number);
    let unlisted = grade.claims.len().saturating_sub(MOST_LISTED);
    if unlisted > 0 {
        crate::sort::by_key(&mut grade.claims, |graded| graded.finding.verdict != Verdict::Miss);
    }
    html! {
        <>
            <ul class="claims">{for grade.claims.iter().take(MOST_LISTED).map(|graded| claim(graded, &transition))}</ul>
            if unlisted > 0 {
                <p class="muted small">{format!("And {unlisted} more claims.")}</p>
            }
            if grade.disputed && !grade.claims.iter().any(|graded| graded.disputed) {
                <p><span class="badge warn">{format!("the boards make this a {}, and the log says otherwise", grade.verdict.name())}</span></p>
            }
            if !grade.comments.is_empty() {
                <p class="muted small">{grade.comments.join("; ")}</p>
            }
        </>
    }
}

fn claim(graded: &GradedClaim, transition: &Transition) -> Html {
    let verdict = graded.finding.verdict;
    let tone = verdict.ok().map_or("muted", |ok| if ok { "good" } else { "bad" });
    let fate = graded.claim.filter(|_| verdict == Verdict::Miss).and_then(|claim| transition.fate_of(claim));
    html! {
        <li>
            <span class={classes!("sign", tone)} role="img" aria-label={verdict.name()} title={verdict.name()}>{verdict.symbol()}</span>
            <div>
                <code>{&graded.text}</code>
                if graded.from_log {
                    {" "}<span class="badge">{"the log's verdict"}</span>
                }
                if graded.disputed {
                    {" "}<span class="badge warn">{"the log says otherwise"}</span>
                }
                if verdict != Verdict::Hit {
                    {" "}<span class="actual">{&graded.finding.actual}{fate.map(|fate| format!("; {fate}"))}</span>
                }
            </div>
        </li>
    }
}

#[derive(PartialEq, Properties)]
pub struct ComparisonProps {
    pub predicted: Board,
    pub actual: Board,
}

/// A predicted board, the real one, and their difference.
#[component]
pub fn Comparison(ComparisonProps { predicted, actual }: &ComparisonProps) -> Html {
    let wrong = Cells::changed(predicted, actual);
    let figure = |board: &Board, caption: String, overlay: Html| {
        html! {
            <figure>
                <BoardView board={board.clone()} label={caption.clone()}>{overlay}</BoardView>
                <figcaption>{caption}</figcaption>
            </figure>
        }
    };
    html! {
        <div class="comparison">
            {figure(predicted, "Predicted".into(), Html::default())}
            {figure(actual, "Actual".into(), Html::default())}
            {figure(actual, format!("Difference: {}", count_cells(wrong.len())), html! { <>{spotlight(&wrong)}{wrong_cells(&wrong)}</> })}
        </div>
    }
}
