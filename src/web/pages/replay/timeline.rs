//! The whole run on one line: its levels, and a lane for each kind of mark.

use std::fmt::Write;

use super::Position;
use crate::predict::{Mark, MoveMarks};
use crate::run::Run;
use crate::web::prelude::*;

/// Places across a lane. Marks that fall on one place are drawn once, so a long run costs no more than a short one.
const PLACES: usize = 2000;
const MOST_LEVELS: usize = 200;

#[derive(PartialEq, Properties)]
pub struct TimelineProps {
    pub at: Position,
    pub marks: Same<Vec<MoveMarks>>,
    /// The moves that the search found.
    pub found: Same<Vec<usize>>,
    /// Further lanes, made with [`lane`].
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Timeline(TimelineProps { at, marks, found, children }: &TimelineProps) -> Html {
    let run = &at.run;
    let lanes = use_memo((run.clone(), marks.clone(), found.clone()), |(run, marks, found)| {
        let marked =
            |mark: Mark| lane(run, mark.name(), (0..marks.len()).filter(move |&number| marks[number].has(mark)));
        html! {
            <>
                {levels(run)}
                {for Mark::ALL.into_iter().filter(|&mark| mark != Mark::Level).map(marked)}
                {lane(run, "found", found.iter().copied())}
            </>
        }
    });
    let oninput = {
        let run = run.clone();
        move |event: InputEvent| Position::go(&run, field_value(&event).parse().unwrap_or(0))
    };
    html! {
        <div class="timeline">
            <div aria-hidden="true">{Html::clone(&lanes)}{children.clone()}</div>
            <div class="track">
                <div class="playhead" style={format!("left:{:.3}%", share(run, at.number) * 100.0)} />
                <input type="range" aria-label="Move" min="0" max={run.moves.len().to_string()} value={at.number.to_string()}
                    aria-valuetext={format!("Move {}", run.number_in_whole(at.number))} {oninput} />
            </div>
        </div>
    }
}

fn share(run: &Run, number: usize) -> f64 {
    number as f64 / run.moves.len().max(1) as f64
}

/// A named line with a tick at each of these moves, in rising order; nothing if there are none.
pub fn lane(run: &Run, name: &'static str, numbers: impl Iterator<Item = usize>) -> Html {
    let (mut path, mut last) = (String::new(), None);
    for place in numbers.map(|number| (share(run, number) * PLACES as f64).round() as usize) {
        if last.replace(place) != Some(place) {
            let _ = write!(path, "M{place} 0v1");
        }
    }
    html! {
        if !path.is_empty() {
            <div class="lane" data-lane={name}>
                <span>{name}</span>
                <svg viewBox={format!("0 0 {PLACES} 1")} preserveAspectRatio="none"><path d={path} /></svg>
            </div>
        }
    }
}

fn levels(run: &Run) -> Html {
    let mut stretches: Vec<(u32, usize)> = Vec::new();
    for number in 1..=run.moves.len() {
        let (level, full) = (run.level_of(number), stretches.len() == MOST_LEVELS);
        match stretches.last_mut() {
            Some((last, moves)) if *last == level || full => *moves += 1,
            _ => stretches.push((level, 1)),
        }
    }
    let stretch = |&(level, moves): &(u32, usize)| {
        html! {
            <div style={format!("width:{:.3}%", share(run, moves) * 100.0)}>
                if !run.actions_only {
                    <span>{level.saturating_add(1)}</span>
                }
            </div>
        }
    };
    html! { <div class="lane levels"><span>{"level"}</span><div>{for stretches.iter().map(stretch)}</div></div> }
}
