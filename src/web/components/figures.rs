//! Small pieces for showing and changing numbers. They are plain functions, which cost the page less than components.

use std::ops::RangeInclusive;

use yew::prelude::*;

use crate::web::hooks::field_value;

/// One figure of a `<dl class="stats">`.
pub fn stat(class: &'static str, name: &str, value: String) -> Html {
    html! { <div {class}><dt>{name}</dt><dd>{value}</dd></div> }
}

/// A figure to two decimals, or a dash.
pub fn two_decimals(figure: Option<f64>) -> String {
    figure.map_or("–".into(), |figure| format!("{figure:.2}"))
}

/// Such as `1 action` or `2 actions`.
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as `12:05`.
pub fn minutes_and_seconds(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn on_number(range: RangeInclusive<u32>, on_change: Callback<u32>) -> Callback<InputEvent> {
    Callback::from(move |event: InputEvent| {
        if let Some(number) = field_value(&event).parse().ok().filter(|number| range.contains(number)) {
            on_change.emit(number);
        }
    })
}

/// `shown` is the value in words.
pub fn slider(label: &str, shown: String, value: u32, range: RangeInclusive<u32>, on_change: Callback<u32>) -> Html {
    html! {
        <label class="slider">
            <span>{label}</span><b>{&shown}</b>
            <input type="range" aria-label={label.to_owned()} aria-valuetext={shown} min={range.start().to_string()}
                max={range.end().to_string()} value={value.to_string()} oninput={on_number(range.clone(), on_change)} />
        </label>
    }
}

/// A field for a whole number. What is typed is passed on whenever it is in range.
pub fn number_field(label: String, value: Option<u32>, range: RangeInclusive<u32>, on_change: Callback<u32>) -> Html {
    html! {
        <input class="number" type="number" aria-label={label} min={range.start().to_string()}
            max={range.end().to_string()} value={value.map(|value| value.to_string()).unwrap_or_default()}
            oninput={on_number(range.clone(), on_change)} />
    }
}

/// Some [`toggle`]s, of which one is pressed, under a heading.
pub fn choice_group(legend: &str, toggles: Html) -> Html {
    html! { <fieldset><legend>{legend}</legend><div class="segmented">{toggles}</div></fieldset> }
}

/// A button that is one of several choices, or is switched on and off.
pub fn toggle(label: &str, pressed: bool, on_press: Callback<()>) -> Html {
    html! { <button type="button" aria-pressed={pressed.to_string()} onclick={on_press.reform(drop)}>{label}</button> }
}
