//! The games under `www/games/`, which `build.rs` embeds.

use std::collections::BTreeMap;

use super::{Game, GameInfo, find_games, names_game};

// Two lists, in the same order, so that a program that only lists the games does not carry their code.
static METADATA: &[&str] = include!(concat!(env!("OUT_DIR"), "/metadata.rs"));
static SOURCES: &[&[(&str, &[u8])]] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// The current version of each built-in game.
pub fn built_in_infos() -> Vec<GameInfo> {
    METADATA.iter().filter_map(|text| GameInfo::parse(text).ok()).filter(|info| !info.retired).collect()
}

/// The built-in game with this id. Without a version, the id stands for the current one.
pub fn built_in(id: &str) -> Option<Game> {
    let wanted = |info: GameInfo| info.id == id || (!info.retired && names_game(id, &info.id));
    let index = METADATA.iter().position(|text| GameInfo::parse(text).is_ok_and(wanted))?;
    let files: BTreeMap<_, _> = SOURCES[index].iter().map(|&(name, bytes)| (name.to_owned(), bytes.to_vec())).collect();
    find_games(&files).into_iter().find_map(Result::ok)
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
