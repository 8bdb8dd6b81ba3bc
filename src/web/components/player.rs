//! A game's board and controls. It plays nothing itself: the parent hears each action and passes in the next frame.

use std::collections::VecDeque;

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::{BoardView, Gestures, Icon};
use crate::board::{Action, Board, State};
use crate::engine::Frame;
use crate::web::browser::prefers_reduced_motion;
use crate::web::hooks::{leave_focus, use_keys};
use crate::web::state::Same;

const CLICK: u8 = 6;
/// The controls other than the click, with the key that the button shows.
const BUTTONS: [(Action, Icon, &str); 7] = [
    (Action::Up, Icon::Up, "W"),
    (Action::Left, Icon::Left, "A"),
    (Action::Down, Icon::Down, "S"),
    (Action::Right, Icon::Right, "D"),
    (Action::Interact, Icon::Target, "Space"),
    (Action::Undo, Icon::Undo, "Ctrl+Z"),
    (Action::Reset, Icon::Reset, "Shift+R"),
];
/// Presses that may wait for a slow game. Any more were made blind.
const MOST_WAITING: usize = 2;

/// What to call an action on screen.
pub fn action_label(action: Action) -> String {
    match action {
        Action::Reset => "Reset".into(),
        Action::Up => "Up".into(),
        Action::Down => "Down".into(),
        Action::Left => "Left".into(),
        Action::Right => "Right".into(),
        Action::Interact => "Interact".into(),
        Action::Click { x, y } => format!("Click {x},{y}"),
        Action::Undo => "Undo".into(),
    }
}

fn action_for_key(event: &KeyboardEvent) -> Option<Action> {
    let key = event.key().to_ascii_lowercase();
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return (key == "z" && !event.shift_key() && !event.alt_key()).then_some(Action::Undo);
    }
    Some(match key.as_str() {
        "arrowup" | "w" => Action::Up,
        "arrowdown" | "s" => Action::Down,
        "arrowleft" | "a" => Action::Left,
        "arrowright" | "d" => Action::Right,
        " " | "f" => Action::Interact,
        // Plain R lies beside F and D, and a slip would throw away the level.
        "r" if (event.key() == "R") != event.get_modifier_state("CapsLock") => Action::Reset,
        _ => return None,
    })
}

/// Counts through `length` boards at `fps`, starting again whenever `key` changes. Gives the index to show, and a
/// callback that skips to the end. For those who ask for reduced motion, it starts at the end.
#[hook]
pub fn use_animation<K: Clone + PartialEq + 'static>(key: K, length: usize, fps: u32) -> (usize, Callback<()>) {
    let last = length.saturating_sub(1);
    let index =
        use_memo(key.clone(), |_| std::cell::Cell::new(if last > 0 && prefers_reduced_motion() { last } else { 0 }));
    let refresh = use_force_update();
    let shown = index.get().min(last);
    let show = Callback::from(move |next| {
        index.set(next);
        refresh.force_update();
    });
    let advance = show.clone();
    use_effect_with((key, shown), move |_| {
        let timer = (shown < last).then(|| Timeout::new(1000 / fps.max(1), move || advance.emit(shown + 1)));
        || drop(timer)
    });
    (shown, show.reform(move |()| last))
}

#[derive(PartialEq, Properties)]
pub struct PlayerProps {
    /// The game's latest answer. Each new one is animated.
    pub frame: Same<Frame>,
    #[prop_or(5)]
    pub fps: u32,
    /// The player meant this action. The parent may play it, or refuse it at no cost.
    pub on_action: Callback<Action>,
    /// An action is on its way through the game.
    #[prop_or_default]
    pub busy: bool,
    /// Takes no actions at all.
    #[prop_or_default]
    pub disabled: bool,
    /// Without an `on_click`, the board's clicks go to the game.
    #[prop_or_default]
    pub gestures: Gestures,
    /// SVG drawn over the board, one unit a cell.
    #[prop_or_default]
    pub overlay: Html,
    /// Shown beside the board, above the controls.
    #[prop_or_default]
    pub status: Html,
    /// Shown beside the board, below the controls.
    #[prop_or_default]
    pub children: Html,
}

/// Every action counts, so only a press that was meant gets through: a held key acts once, a press during an animation
/// only skips it, and a press made while the game was answering is dropped if that answer was more than a plain step.
#[component]
pub fn Player(props: &PlayerProps) -> Html {
    let frame = &props.frame;
    let (index, skip) = use_animation(frame.clone(), frame.boards.len(), props.fps);
    let animating = index + 1 < frame.boards.len();
    let board = use_mut_ref(|| Board::filled(5));
    if let Some(shown) = frame.boards.get(index) {
        board.replace(shown.clone());
    }

    let offered = {
        let (frame, disabled) = (frame.clone(), props.disabled);
        move |id: u8| match frame.state {
            _ if disabled => false,
            State::Win => false,
            State::GameOver => id == 0,
            State::NotPlayed | State::NotFinished => id == 0 || frame.available.contains(&id),
        }
    };

    let waiting = use_mut_ref(VecDeque::new);
    let level = use_mut_ref(|| frame.levels_done);
    use_effect_with((frame.clone(), props.busy), {
        let (waiting, on_action, offered) = (waiting.clone(), props.on_action.clone(), offered.clone());
        move |(frame, busy)| {
            let same_level = level.replace(frame.levels_done) == frame.levels_done;
            if !same_level || frame.boards.len() > 1 || frame.state != State::NotFinished {
                waiting.borrow_mut().clear();
            }
            let next = if *busy { None } else { waiting.borrow_mut().pop_front() };
            if let Some(action) = next.filter(|action: &Action| offered(action.id())) {
                on_action.emit(action);
            }
        }
    });
    let press = {
        let (on_action, offered, busy) = (props.on_action.clone(), offered.clone(), props.busy);
        Callback::from(move |action: Action| {
            if animating {
                skip.emit(());
            } else if offered(action.id()) && !busy {
                on_action.emit(action);
            } else if offered(action.id()) && waiting.borrow().len() < MOST_WAITING {
                waiting.borrow_mut().push_back(action);
            }
        })
    };
    use_keys({
        let (press, disabled) = (press.clone(), props.disabled);
        move |event| {
            let action = action_for_key(event).filter(|_| !disabled);
            action.filter(|_| !event.repeat()).inspect(|&action| press.emit(action));
            action.is_some()
        }
    });

    let button = |&(action, icon, key): &(Action, Icon, &'static str)| {
        let label = action_label(action);
        let arrow = (1..=4).contains(&action.id());
        (action == Action::Reset || frame.available.contains(&action.id())).then(|| {
            html! {
                <button class={label.to_lowercase()} disabled={!offered(action.id())} aria-label={arrow.then(|| label.clone())}
                    title={format!("{label} ({key})")} onclick={press.reform(move |_| action)}
                    onmousedown={leave_focus}
                    onkeydown={|event: KeyboardEvent| if event.repeat() { event.prevent_default() }}>
                    {icon}
                    if !arrow {
                        {label}<kbd class="no-touch" aria-hidden="true">{key}</kbd>
                    }
                </button>
            }
        })
    };
    let mut gestures = props.gestures.clone();
    if offered(CLICK) {
        gestures.on_click.get_or_insert_with(|| press.reform(|(x, y)| Action::Click { x, y }));
    }
    let board = board.borrow().clone();
    html! {
        <div class="stage player" aria-busy={(props.busy || animating).to_string()}>
            <div class="stage-board">
                <BoardView {board} label="Game board" {gestures}>{props.overlay.clone()}</BoardView>
            </div>
            <div class="stage-side">
                {props.status.clone()}
                <div class="controls" role="group" aria-label="Controls">
                    if frame.available.iter().any(|id| (1..=4).contains(id)) {
                        <div class="pad">{for BUTTONS[..4].iter().filter_map(button)}</div>
                    }
                    <div class="keys">
                        if frame.available.contains(&CLICK) {
                            <span class="hint">{Icon::Pointer}{"Click or tap the board"}</span>
                        }
                        {for BUTTONS[4..].iter().filter_map(button)}
                    </div>
                </div>
                {props.children.clone()}
            </div>
        </div>
    }
}
