//! The games under `www/games/`, which `build.rs` embeds.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{Game, GameInfo, find_games, names_game};
use crate::board::Board;

// Two lists, in the same order, so that a program that only lists the games does not carry their code.
static METADATA: &[&str] = include!(concat!(env!("OUT_DIR"), "/metadata.rs"));
static SOURCES: &[&[(&str, &[u8])]] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// The CRC-32 of each version's opening board, so that naming a log's game loads only those that a host has added.
static OPENINGS: &[(&str, u32)] = &[
    ("cb64-3fa96d15", 0x14b6fed5),
    ("fd19-6a2be874", 0x0b1449c2),
    ("hd73-91d5f3ac", 0x014cf4c5),
    ("mb45-e7308c5d", 0x6fc9ace5),
    ("mo82-24c9a1eb", 0xdce145e6),
    ("pr31-b84d02f6", 0xbe2e87bc),
    ("tl26-5e1c7a90", 0x8eecd203),
    ("yn58-c07e4b28", 0x064b363e),
];

static INFOS: LazyLock<Vec<GameInfo>> =
    LazyLock::new(|| METADATA.iter().filter_map(|text| GameInfo::parse(text).ok()).collect());
static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let files = |own: &&[(&str, &[u8])]| {
        let mut files = BTreeMap::new();
        files.extend(own.iter().map(|&(name, bytes)| (name.to_owned(), bytes.to_vec())));
        files
    };
    let mut games: Vec<Game> = SOURCES.iter().flat_map(|own| find_games(&files(own))).flatten().collect();
    crate::sort::by_key(&mut games, |game| game.info.retired);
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

/// The id of the built-in game that opens on this board.
pub fn built_in_by_opening(board: &Board) -> Option<&'static str> {
    let checksum = crate::checksum::crc32(0, board.cells());
    let opens_so = |info: &&GameInfo| match OPENINGS.iter().find(|(id, _)| *id == info.id) {
        Some(&(_, opening)) => opening == checksum,
        None => built_in(&info.id).and_then(|game| game.opening()).as_ref() == Some(board),
    };
    INFOS.iter().find(opens_so).map(|info| info.id.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_version_is_known_by_its_opening_board() {
        for game in built_in_games() {
            assert_eq!(built_in_by_opening(&game.opening().unwrap()), Some(game.info.id.as_str()));
        }
    }

    #[test]
    fn every_embedded_version_is_found_by_its_id() {
        for text in METADATA {
            let info = GameInfo::parse(text).unwrap();
            assert_eq!(built_in(&info.id).map(|game| game.info), Some(info));
        }
    }
}
