//! The dialogs for display settings and for the list of shortcuts.

use yew::prelude::*;

use super::{Dialog, Segmented, Swatch};
use crate::web::settings::{Settings, Theme, use_settings};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_close: Callback<()>,
}

#[component]
pub fn SettingsDialog(props: &Props) -> Html {
    let settings = use_settings();
    let themes = vec![(Theme::System, "System"), (Theme::Light, "Light"), (Theme::Dark, "Dark")];
    html! {
        <Dialog title="Display settings" on_close={props.on_close.clone()}>
            <div class="row spread">
                <span>{"Theme"}</span>
                <Segmented<Theme> label="Theme" options={themes} value={settings.theme}
                    on_change={move |theme| Settings { theme, ..settings }.save()} />
            </div>
            <label class="check">
                <input type="checkbox" checked={settings.colour_blind}
                    onchange={move |_| Settings { colour_blind: !settings.colour_blind, ..settings }.save()} />
                {"Colour-blind palette"}
            </label>
            <label class="check">
                <input type="checkbox" checked={settings.cell_values}
                    onchange={move |_| Settings { cell_values: !settings.cell_values, ..settings }.save()} />
                {"Print each cell's value on the board"}
            </label>
            <div class="palette">
                {for (0..16).map(|colour| html! { <span><Swatch {colour} />{format!("{colour:x}")}</span> })}
            </div>
        </Dialog>
    }
}

/// By heading: keys, with a space between alternatives, and what they do.
const SHORTCUTS: &[(&str, &[(&str, &str)])] = &[
    (
        "Play",
        &[
            ("↑ ↓ ← →", "Move; or W, S, A and D"),
            ("Space F", "Interact"),
            ("Ctrl+Z ⌘Z", "Undo, where the game offers it"),
            ("Shift+R", "Restart the level"),
            ("P Enter", "In Predict mode, to the prediction and back"),
        ],
    ),
    (
        "Replay",
        &[
            ("← →", "One move; with Shift, ten"),
            (", .", "One frame of the animation"),
            ("Home End", "First and last move"),
            ("Space", "Play or pause"),
            ("B A C H", "Before, after, changes, heat map of clicks"),
            ("P", "The predicted board, where there is one"),
            ("T", "The board as text"),
            ("/", "Search the reasoning"),
        ],
    ),
    (
        "Replay: jump to the next; with Shift, the previous",
        &[
            ("M", "Missed prediction"),
            ("N", "Move that changed nothing"),
            ("R", "Return to an earlier board"),
            ("D", "Death"),
            ("S", "Reset"),
            ("L", "Finished level"),
            ("X", "A world model's first mismatch, and then its next"),
        ],
    ),
    (
        "A board that has the focus",
        &[
            ("Enter", "Show the cursor, then click its cell"),
            ("↑ ↓ ← →", "Move the cursor; with Shift, eight cells"),
            ("Esc", "Put the cursor away"),
        ],
    ),
    ("The puzzle editor", &[("↑ ↓ ← →", "Move the cursor"), ("0–9 Space", "Paint in that colour, or the last one")]),
    ("Anywhere", &[("?", "This list"), ("Ctrl+V ⌘V", "Open a pasted log or link")]),
];

#[component]
pub fn ShortcutsDialog(props: &Props) -> Html {
    html! {
        <Dialog title="Keyboard shortcuts" wide=true on_close={props.on_close.clone()}>
            <div class="shortcuts" tabindex="0">
                for (heading, shortcuts) in SHORTCUTS {
                    <section>
                        <h3>{*heading}</h3>
                        <dl>
                            for (keys, meaning) in *shortcuts {
                                <dt>{for keys.split(' ').map(|key| html! { <kbd>{key}</kbd> })}</dt>
                                <dd>{*meaning}</dd>
                            }
                        </dl>
                    </section>
                }
            </div>
        </Dialog>
    }
}
