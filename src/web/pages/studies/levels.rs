//! A game's levels: every finisher's count as a dot, the baseline and its uncertainty.

use crate::study::LevelBaseline;
use crate::web::prelude::*;

/// Equal counts stack outwards from the middle line, in these rows. Further ones share a dot's place.
const ROWS: [i32; 5] = [0, -7, 7, -14, 14];

pub fn table(levels: &[LevelBaseline]) -> Html {
    html! {
        <div class="stack close">
            <table class="study-levels">
                <thead>
                    <tr>
                        <th>{"Level"}</th>
                        <th class="num">{"Started"}</th>
                        <th class="num">{"Finished"}</th>
                        <th class="num">{"Baseline"}</th>
                        <th>{"Uncertainty"}</th>
                        <th class="study-strip">{"Each finisher's actions"}</th>
                    </tr>
                </thead>
                <tbody>{for levels.iter().zip(1..).map(|(level, number)| row(number, level))}</tbody>
            </table>
            <p class="muted small">
                {"The baseline, marked by the line, is the upper median of those who finished. \
                  The band is the range that \
                  holds the median of all such players, with the confidence shown."}
            </p>
        </div>
    }
}

fn row(number: u32, level: &LevelBaseline) -> Html {
    html! {
        <tr>
            <th scope="row">{number}</th>
            <td class="num">{level.starters}</td>
            <td class="num">{level.counts.len()}</td>
            <td class="num"><b>{level.baseline.map_or("–".into(), |baseline| baseline.to_string())}</b></td>
            <td>
                if let Some(interval) = level.interval {
                    {interval.to_string()}
                } else {
                    <span class="badge warn">
                        {if level.counts.is_empty() { "No finisher" } else { "Only one finisher" }}
                    </span>
                }
            </td>
            <td class="study-strip">{plot(level)}</td>
        </tr>
    }
}

fn plot(level: &LevelBaseline) -> Option<Html> {
    let (most, baseline) = (*level.counts.last()?, level.baseline?);
    let percent = |actions: u32| format!("{:.2}%", 100.0 * f64::from(actions) / f64::from(most.max(1)));
    let dots = level.counts.chunk_by(|a, b| a == b).flat_map(|equal| {
        let title = format!("{} actions: {}", equal[0], plural(equal.len(), "player"));
        equal.iter().zip(ROWS).map(move |(&actions, row)| {
            html! {
                <circle cx={percent(actions)} cy={(18 + row).to_string()} r="4"><title>{title.clone()}</title></circle>
            }
        })
    });
    let label = format!("From {} to {most} actions", level.counts[0]);
    Some(html! {
        <div class="dots">
            <span>{"0"}</span>
            <svg role="img" aria-label={label}>
                if let Some(interval) = level.interval {
                    <rect x={percent(interval.low)} width={percent(interval.high - interval.low)} y="4" height="28"
                        rx="3" />
                }
                <line class="axis" x1="0" x2="100%" y1="18" y2="18" />
                <line class="median" x1={percent(baseline)} x2={percent(baseline)} y1="1" y2="35" />
                {for dots}
            </svg>
            <span>{most}</span>
        </div>
    })
}
