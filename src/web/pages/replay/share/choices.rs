//! The controls that both dialogs have.

use std::ops::RangeInclusive;

use super::super::Position;
use crate::link::moves_of_level;
use crate::web::prelude::*;

/// Which moves to send, as the run numbers them.
#[derive(Clone, PartialEq)]
pub enum Stretch {
    Whole,
    Level,
    /// As typed, so the two may be in either order.
    Between(usize, usize),
}

impl Stretch {
    /// `None` for the whole run.
    pub fn moves(&self, at: &Position) -> Option<RangeInclusive<usize>> {
        let own = |number: usize| number.max(1).min(at.run.moves.len());
        match *self {
            Self::Whole => None,
            Self::Level => moves_of_level(&at.run, at.run.level_of(at.number)),
            Self::Between(one, other) => Some(own(one.min(other))..=own(one.max(other))),
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct StretchProps {
    pub at: Position,
    pub stretch: UseStateHandle<Stretch>,
}

#[component]
pub fn StretchChoice(StretchProps { at, stretch }: &StretchProps) -> Html {
    let (before, last) = (at.run.number_in_whole(0), at.run.moves.len());
    if last == 0 {
        return Html::default();
    }
    let (first, second) = match **stretch {
        Stretch::Between(first, second) => (first, second),
        _ => (at.number.saturating_sub(10).max(1), last.min(at.number + 5)),
    };
    let whole = if at.run.part.is_some() { "All of this part" } else { "Whole run" };
    let options =
        vec![(Stretch::Whole, whole), (Stretch::Level, "This level"), (Stretch::Between(first, second), "Some moves")];
    let field = |label: &'static str, value: usize, with: fn(usize, usize) -> Stretch, other: usize| {
        let stretch = stretch.setter();
        let onchange = move |event: Event| {
            let typed = field_value(&event).parse::<usize>().map_or(value, |number| number.saturating_sub(before));
            stretch.set(with(typed.clamp(1, last), other));
        };
        html! {
            <label class="row">
                {label}
                <input type="number" min={(before + 1).to_string()} max={(before + last).to_string()}
                    value={(before + value).to_string()} {onchange} />
            </label>
        }
    };
    html! {
        <div class="row stretch">
            <Segmented<Stretch> label="Moves" {options} value={Stretch::clone(stretch)}
                on_change={let stretch = stretch.setter(); move |chosen| stretch.set(chosen)} />
            if matches!(**stretch, Stretch::Between(..)) {
                <div class="row">
                    {field("From", first, Stretch::Between, second)}
                    {field("to", second, |second, first| Stretch::Between(first, second), first)}
                </div>
            }
        </div>
    }
}

pub fn checkbox(label: &'static str, hint: &'static str, chosen: &UseStateHandle<bool>) -> Html {
    let toggle = chosen.clone();
    html! {
        <label class="check">
            <input type="checkbox" checked={**chosen} onchange={move |_| toggle.set(!*toggle)} />
            <span>{label}{" "}<span class="muted small">{hint}</span></span>
        </label>
    }
}

pub fn has_animations(at: &Position) -> bool {
    (0..=at.run.moves.len()).any(|number| at.run.frames(number).len() > 1)
}
