//! The dialogs for display settings and for the list of shortcuts.

use yew::prelude::*;

use super::{Dialog, Icon, IconButton, Segmented, Swatch};
use crate::web::hooks::{leave_focus, use_keys};
use crate::web::settings::{Settings, Theme, use_settings};

#[derive(PartialEq, Properties)]
pub struct PreferencesProps {
    /// Lists only the keys of play, and so says nothing of the rest of the app.
    #[prop_or_default]
    pub for_participant: bool,
}

#[derive(Clone, Copy)]
enum Shown {
    Settings,
    Shortcuts,
}

/// A button for each dialog. `?` opens the shortcuts too.
#[component]
pub fn Preferences(props: &PreferencesProps) -> Html {
    let (shown, settings) = (use_state(|| None), use_settings());
    let show = |what| {
        let shown = shown.setter();
        Callback::from(move |()| shown.set(what))
    };
    let shortcuts = show(Some(Shown::Shortcuts));
    use_keys(move |event| (event.key() == "?").then(|| shortcuts.emit(())).is_some());
    let listed = if props.for_participant { &SHORTCUTS[..OF_PLAY] } else { SHORTCUTS };
    html! {
        <>
            <div class="preferences" onmousedown={leave_focus}>
                <IconButton icon={Icon::Keyboard} label="Keyboard shortcuts" class="no-touch"
                    onclick={show(Some(Shown::Shortcuts)).reform(drop)} />
                <IconButton icon={Icon::Sliders} label="Display settings" onclick={show(Some(Shown::Settings)).reform(drop)} />
            </div>
            {match *shown {
                Some(Shown::Settings) => settings_dialog(settings, show(None)),
                Some(Shown::Shortcuts) => shortcuts_dialog(listed, show(None)),
                None => Html::default(),
            }}
        </>
    }
}

fn settings_dialog(settings: Settings, on_close: Callback<()>) -> Html {
    let themes = vec![(Theme::System, "System"), (Theme::Light, "Light"), (Theme::Dark, "Dark")];
    html! {
        <Dialog title="Display settings" {on_close}>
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

/// A heading; and keys, with a space between alternatives, and what they do.
type Section = (&'static str, &'static [(&'static str, &'static str)]);

/// The first sections, which are all that playing takes.
const OF_PLAY: usize = 2;
const SHORTCUTS: &[Section] = &[
    (
        "Play",
        &[
            ("↑ ↓ ← →", "Move; or W, S, A and D"),
            ("Space F", "Interact"),
            ("Ctrl+Z ⌘Z", "Undo, where the game offers it"),
            ("Shift+R", "Restart the level"),
        ],
    ),
    (
        "Clicking without a pointer",
        &[
            ("Tab", "Go to the board"),
            ("Enter", "Show the cursor, then click its cell"),
            ("↑ ↓ ← →", "Move the cursor; with Shift, eight cells"),
            ("Esc", "Put the cursor away"),
        ],
    ),
    (
        "Predict mode",
        &[("P Enter", "To the prediction, and back"), ("Shift+Enter", "Begin a drag at the board's cursor")],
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
    ("The puzzle editor", &[("↑ ↓ ← →", "Move the cursor"), ("0–9 Space", "Paint in that colour, or the last one")]),
    ("Anywhere", &[("?", "This list"), ("Ctrl+V ⌘V", "Open a pasted log or link")]),
];

fn shortcuts_dialog(sections: &[Section], on_close: Callback<()>) -> Html {
    html! {
        <Dialog title="Keyboard shortcuts" wide=true {on_close}>
            <div class="shortcuts" tabindex="0">
                for (heading, shortcuts) in sections {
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
