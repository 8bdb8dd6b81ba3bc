//! What a player can do, and how a game can stand.

use serde::{Deserialize, Serialize};

/// One input to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    Reset,
    Up,
    Down,
    Left,
    Right,
    Interact,
    /// Column `x` of row `y`. Real logs hold clicks off the board, and the engine passes them on.
    Click {
        x: i32,
        y: i32,
    },
    Undo,
}

const NAMES: [&str; 8] = ["RESET", "ACTION1", "ACTION2", "ACTION3", "ACTION4", "ACTION5", "ACTION6", "ACTION7"];

impl Action {
    /// The official number: 0 for a reset, 1 to 7 for `ACTION1` to `ACTION7`.
    pub fn id(self) -> u8 {
        match self {
            Self::Reset => 0,
            Self::Up => 1,
            Self::Down => 2,
            Self::Left => 3,
            Self::Right => 4,
            Self::Interact => 5,
            Self::Click { .. } => 6,
            Self::Undo => 7,
        }
    }

    /// The action with an official number. A click needs its cell; other actions ignore it.
    pub fn from_id(id: u8, cell: Option<(i32, i32)>) -> Option<Self> {
        Some(match id {
            0 => Self::Reset,
            1 => Self::Up,
            2 => Self::Down,
            3 => Self::Left,
            4 => Self::Right,
            5 => Self::Interact,
            6 => cell.map(|(x, y)| Self::Click { x, y })?,
            7 => Self::Undo,
            _ => return None,
        })
    }

    /// The official name, such as `ACTION6`.
    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.id())]
    }

    /// The official number for an official name.
    pub fn id_of(name: &str) -> Option<u8> {
        let id = name.as_bytes().last().map(|last| last.wrapping_sub(b'0')).filter(|&id| id < 8).unwrap_or(0);
        (NAMES[usize::from(id)] == name).then_some(id)
    }
}

/// How a game stands after an action. `GameOver` does not end a run: a reset restarts the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum State {
    NotPlayed,
    #[default]
    NotFinished,
    GameOver,
    Win,
}

impl State {
    /// The official name, such as `GAME_OVER`.
    pub fn name(self) -> &'static str {
        match self {
            Self::NotPlayed => "NOT_PLAYED",
            Self::NotFinished => "NOT_FINISHED",
            Self::GameOver => "GAME_OVER",
            Self::Win => "WIN",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        [Self::NotPlayed, Self::NotFinished, Self::GameOver, Self::Win].into_iter().find(|state| state.name() == name)
    }
}
