//! The games under `www/games/`, which `build.rs` embeds.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{Game, GameInfo, find_games, names_game};
use crate::board::Board;

// Two lists, in the same order, so that a program that only lists the games does not carry their code.
static METADATA: &[&str] = include!(concat!(env!("OUT_DIR"), "/metadata.rs"));
static SOURCES: &[&[(&str, &[u8])]] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

static INFOS: LazyLock<Vec<GameInfo>> =
    LazyLock::new(|| METADATA.iter().filter_map(|text| GameInfo::parse(text).ok()).collect());
static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let files = |own: &&[(&str, &[u8])]| {
        own.iter().map(|&(name, bytes)| (name.to_owned(), bytes.to_vec())).collect::<BTreeMap<_, _>>()
    };
    let mut games: Vec<Game> = SOURCES.iter().flat_map(|own| find_games(&files(own))).flatten().collect();
    games.sort_by_key(|game| game.info.retired);
    games
});

/// The current version of each built-in game.
pub fn built_in_infos() -> Vec<GameInfo> {
    INFOS.iter().filter(|info| !info.retired).cloned().collect()
}

/// Every version of every built-in game, the current ones first.
pub fn built_in_games() -> &'static [Game] {
    &GAMES
}

/// The built-in game with this id. Without a version, the id stands for the current one.
pub fn built_in(id: &str) -> Option<Game> {
    GAMES.iter().find(|game| names_game(id, &game.info.id)).cloned()
}

/// The built-in game that opens on this board. The first call loads them all.
pub fn built_in_by_opening(board: &Board) -> Option<&'static Game> {
    static OPENINGS: LazyLock<Vec<Option<Board>>> = LazyLock::new(|| GAMES.iter().map(Game::opening).collect());
    GAMES.iter().zip(&*OPENINGS).find_map(|(game, opening)| (opening.as_ref() == Some(board)).then_some(game))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_embedded_version_is_found_by_its_id() {
        for text in METADATA {
            let info = GameInfo::parse(text).unwrap();
            assert_eq!(built_in(&info.id).map(|game| game.info), Some(info));
        }
    }
}
