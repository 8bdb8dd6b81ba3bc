//! The catalogue: built-in games, users' games, and the public games' baselines.
//!
//! Only [`Session`], [`check`] and what asks for an opening board run a game. The rest is plain data, which the page
//! can use without the interpreter.

mod built_in;
mod files;
mod find;
mod identify;
mod info;
mod needs;
pub mod public;
mod replay;
mod session;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use built_in::{built_in, built_in_by_opening, built_in_games, built_in_infos};
pub use files::{Files, folder_of, name_of};
pub use find::{find_games, is_game, read_game};
pub use identify::{assign, game_name, names_game};
pub use info::GameInfo;
pub use replay::{check, check_within, game_for};
pub use session::{Outcome, Session};

use crate::board::Board;
use crate::engine::{GameSource, Simulator};
use crate::run::Setup;

/// A game that is ready to load.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub info: GameInfo,
    pub source: GameSource,
}

impl Game {
    /// The board that it opens on with the seed 0, if it loads.
    pub fn opening(&self) -> Option<Board> {
        Simulator::load(&self.source, &Setup::default()).ok()?.1.boards.pop()
    }
}

/// SHA-256 of a game's files, in hex. The name of the main file and the metadata play no part.
pub fn source_hash(source: &GameSource) -> String {
    let main = source.files.get(&source.main).map(|bytes| ("", bytes));
    let others = source.files.iter().filter(|(path, _)| **path != source.main);
    let mut hasher = Sha256::new();
    for (path, bytes) in main.into_iter().chain(others.map(|(path, bytes)| (path.as_str(), bytes))) {
        hasher.update(format!("{path}\0{}\0", bytes.len()));
        hasher.update(bytes);
    }
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
