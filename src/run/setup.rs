//! What must be known, beside the actions, to play a run again.

use serde::{Deserialize, Serialize};

/// When a reset starts the whole game again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ResetRule {
    /// After a win, or when no action has been taken since the level began or was last reset.
    #[default]
    Engine,
    /// Only after a win: the engine's `ONLY_RESET_LEVELS=true`.
    OnlyLevels,
}

/// How a run began.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// With its version, such as `ls20-9607627b`.
    pub game_id: Option<String>,
    /// SHA-256 of the game's files, in hex.
    pub source_hash: Option<String>,
    pub seed: u64,
    pub reset_rule: ResetRule,
    /// The level that play began on, from 0.
    pub start_level: u32,
    /// Practice runs stay out of totals and baselines.
    pub practice: bool,
}

/// The actions that a game offers, by official number. Empty where the log does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offered(pub u8);

impl Offered {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, id: u8) -> bool {
        id < 8 && self.0 >> id & 1 == 1
    }

    /// The official numbers, in rising order.
    pub fn ids(self) -> impl Iterator<Item = u8> {
        (0..8).filter(move |&id| self.contains(id))
    }
}

impl FromIterator<u8> for Offered {
    fn from_iter<I: IntoIterator<Item = u8>>(ids: I) -> Self {
        Self(ids.into_iter().filter(|&id| id < 8).fold(0, |set, id| set | 1 << id))
    }
}
