//! A stored game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::engine::GameSource;
use crate::games::{Game, GameInfo};
use crate::web::Failure;
use crate::web::storage::{self, Record};

/// A game's metadata, under the hash of its files.
#[derive(Serialize, Deserialize)]
pub struct Card {
    pub id: String,
    /// The user's own name for it.
    pub name: Option<String>,
    /// The text of its `metadata.json`.
    pub metadata: Option<String>,
    pub added: i64,
}

impl Record for Card {
    const KIND: &'static str = "game";
}

impl Card {
    pub fn info(&self) -> GameInfo {
        let parsed = self.metadata.as_deref().and_then(|text| GameInfo::parse(text).ok());
        let mut info = parsed.unwrap_or_else(|| GameInfo::named(&self.id));
        info.title = self.name.clone().unwrap_or(info.title);
        info
    }
}

#[derive(Serialize, Deserialize)]
pub struct Files {
    pub main: String,
    pub class_name: Option<String>,
    pub files: BTreeMap<String, ByteBuf>,
}

impl Record for Files {
    const KIND: &'static str = "game-files";
}

/// The code of the game with this hash.
pub async fn source(hash: &str) -> Result<GameSource, Failure> {
    let Files { main, class_name, files } = storage::get(hash).await?.ok_or("This game has been deleted.")?;
    let files = files.into_iter().map(|(path, bytes)| (path, bytes.into_vec())).collect();
    Ok(GameSource { main, class_name, files })
}

/// Every stored game's hash and card, the latest first. Where storage is unavailable there are none.
pub async fn cards() -> Vec<(String, Card)> {
    let mut cards = storage::list::<Card>("").await.unwrap_or_default();
    crate::sort::by_key(&mut cards, |(_, card)| std::cmp::Reverse(card.added));
    cards
}

/// The same games with their code.
pub async fn all() -> Result<Vec<Game>, Failure> {
    let mut games = Vec::new();
    for (hash, card) in cards().await {
        games.push(Game { info: card.info(), source: source(&hash).await? });
    }
    Ok(games)
}
