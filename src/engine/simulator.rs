//! The door to a running game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::board::{Action, Board, State};
use crate::run::Setup;

/// A game's files. It can read these and nothing else.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameSource {
    /// The key in `files` of the file that defines the game.
    pub main: String,
    /// The game's class. Without it: the class named after the file, or else the file's only game.
    pub class_name: Option<String>,
    /// By relative path, with `/` between folders.
    pub files: BTreeMap<String, Vec<u8>>,
}

/// The engine's answer to one action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// The animation, ending in the settled board. Empty when the engine refused the action, as it does all but a
    /// reset once the game is won or lost; `levels_done` and `win_levels` are then 0, as the official engine has them.
    pub boards: Vec<Board>,
    pub state: State,
    pub levels_done: u32,
    pub win_levels: u32,
    /// Whether the action started the whole game again.
    pub full_reset: bool,
    /// The official numbers of the actions that the game offers.
    pub available: Vec<u8>,
}

/// Why a game stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{file}, line {line}: {message}")]
pub struct GameError {
    pub file: String,
    pub line: u32,
    /// The exception and its text, such as `KeyError: 'door'`.
    pub message: String,
    /// The whole traceback, as Python prints it.
    pub traceback: String,
}

/// A game in progress.
#[derive(Clone)]
pub struct Simulator {}

impl Simulator {
    /// Runs the game's file, makes the game and sends the opening reset.
    pub fn load(source: &GameSource, _setup: &Setup) -> Result<(Self, Frame), GameError> {
        let message = String::from("the interpreter is not built yet");
        Err(GameError { file: source.main.clone(), line: 1, traceback: message.clone(), message })
    }

    /// Plays one action.
    pub fn act(&mut self, _action: Action) -> Result<Frame, GameError> {
        unreachable!("no game loads yet")
    }

    /// What the game has printed since the last call.
    pub fn take_output(&mut self) -> String {
        String::new()
    }
}
