//! The 25 public ARC-AGI-3 games. Their code is not here; their human baselines are ARC Prize's.

use super::names_game;
use crate::board::Board;
use crate::run::{BaselineSource, Baselines};

/// Whom to credit wherever these baselines are shown.
pub const CREDIT: &str = "Human baselines for the public games are the ARC Prize Foundation's (arcprize.org).";

/// The current version of a public game.
#[derive(Debug)]
pub struct PublicGame {
    pub id: &'static str,
    /// CRC-32 of the cells of its opening board.
    pub opening: u32,
    /// Since 14 April 2026.
    pub baselines: &'static [u32],
    /// The ids and baselines that it had before, latest first. Ten games kept their id through the change.
    pub earlier: &'static [(&'static str, &'static [u32])],
}

const fn game(
    id: &'static str,
    opening: u32,
    baselines: &'static [u32],
    earlier: &'static [(&'static str, &'static [u32])],
) -> PublicGame {
    PublicGame { id, opening, baselines, earlier }
}

#[rustfmt::skip]
pub static GAMES: [PublicGame; 25] = [
    game("ar25-0c556536", 0x54d79d70, &[32, 50, 75, 37, 89, 159, 233, 73], &[("ar25-e3c63847", &[17, 22, 103, 29, 29, 159, 152, 66])]),
    game("bp35-0a0ad940", 0xd1361a10, &[21, 48, 44, 38, 33, 87, 86, 131, 163], &[("bp35-0a0ad940", &[15, 72, 36, 31, 31, 48, 86, 155, 163])]),
    game("cd82-fb555c5d", 0x13842d6d, &[55, 8, 41, 21, 23, 23], &[("cd82-fb555c5d", &[41, 8, 30, 21, 19, 17])]),
    game("cn04-2fe56bfb", 0x51d84960, &[29, 54, 85, 300, 208, 113], &[("cn04-65d47d14", &[16, 54, 69, 318, 208, 114])]),
    game("dc22-fdcac232", 0x095bc2a4, &[59, 102, 67, 98, 324, 578], &[("dc22-4c9bff3e", &[64, 117, 59, 78, 324, 550])]),
    game("ft09-0d8bbf25", 0x012f7943, &[43, 12, 23, 28, 65, 37], &[("ft09-0d8bbf25", &[17, 19, 15, 21, 65, 26]), ("ft09-9ab2447a", &[15, 7, 15, 16, 21, 17])]),
    game("g50t-5849a774", 0x600eebf6, &[78, 175, 179, 230, 96, 54, 67], &[("g50t-5849a774", &[51, 175, 86, 52, 96, 48, 67])]),
    game("ka59-38d34dbb", 0xee11467d, &[28, 109, 51, 51, 33, 132, 326], &[("ka59-9f096b4a", &[39, 175, 86, 47, 21, 132, 326])]),
    game("lf52-271a04aa", 0x2c2a9d4f, &[32, 81, 60, 71, 205, 148, 244, 109, 164, 225], &[("lf52-271a04aa", &[24, 81, 74, 86, 118, 148, 189, 116, 150, 225])]),
    game("lp85-305b61c3", 0x7620ec8b, &[17, 38, 31, 16, 41, 60, 26, 159], &[("lp85-305b61c3", &[33, 22, 31, 23, 33, 34, 73, 173])]),
    game("ls20-9607627b", 0xda465330, &[22, 123, 73, 84, 96, 192, 186], &[("ls20-9607627b", &[21, 123, 39, 92, 54, 108, 109]), ("ls20-cb3b57cc", &[29, 41, 172, 49, 53, 62, 82])]),
    game("m0r0-492f87ba", 0x25c7d81e, &[30, 111, 203, 26, 500, 237], &[("m0r0-dadda488", &[30, 209, 83, 86, 436, 126])]),
    game("r11l-495a7899", 0xf6dfddec, &[22, 33, 51, 26, 52, 49], &[("r11l-aa269680", &[7, 28, 30, 20, 37, 45])]),
    game("re86-8af5384d", 0x1529c6d8, &[26, 42, 86, 108, 189, 139, 424, 241], &[("re86-4e57566e", &[28, 38, 198, 57, 84, 117, 328, 221])]),
    game("s5i5-18d95033", 0x30532312, &[20, 89, 106, 54, 162, 38, 86, 83], &[("s5i5-a48e4b1d", &[19, 57, 85, 203, 82, 30, 76, 56])]),
    game("sb26-7fbdac44", 0xd6175b5a, &[18, 28, 18, 19, 31, 23, 58, 18], &[("sb26-7fbdac44", &[18, 16, 15, 15, 31, 24, 17, 17])]),
    game("sc25-635fd71a", 0xb4cd0f69, &[36, 6, 32, 83, 143, 50], &[("sc25-f9b21a2f", &[39, 5, 32, 33, 66, 41])]),
    game("sk48-d8078629", 0x3183bdd9, &[61, 177, 101, 103, 230, 181, 125, 92], &[("sk48-41055498", &[15, 32, 35, 113, 304, 42, 63, 92])]),
    game("sp80-589a99af", 0x2ce29fce, &[39, 58, 25, 148, 96, 152], &[("sp80-0ee2d095", &[11, 18, 17, 172, 102, 152])]),
    game("su15-1944f8ab", 0x6ad7fd20, &[22, 42, 26, 115, 36, 31, 8, 40, 41], &[("su15-4c352900", &[18, 28, 50, 151, 18, 31, 50, 179, 41])]),
    game("tn36-ef4dde99", 0x8ed2e193, &[32, 72, 26, 40, 30, 55, 62], &[("tn36-ab4f63cc", &[23, 22, 26, 37, 25, 56, 61])]),
    game("tr87-cd924810", 0x837d0c7c, &[54, 58, 40, 45, 71, 146], &[("tr87-cd924810", &[37, 30, 39, 29, 63, 119])]),
    game("tu93-0768757b", 0xf888b0bd, &[19, 16, 34, 42, 123, 80, 14, 23, 111], &[("tu93-2b534c15", &[19, 15, 34, 42, 76, 91, 47, 23, 31])]),
    game("vc33-5430563c", 0x927c4379, &[7, 18, 44, 61, 131, 34, 152], &[("vc33-9851e02b", &[6, 13, 31, 59, 92, 24, 82])]),
    game("wa30-ee6fef47", 0xcaa4e8a8, &[71, 119, 183, 98, 368, 68, 79, 442, 415], &[("wa30-ee6fef47", &[125, 58, 259, 113, 499, 58, 186, 134, 132])]),
];

/// The ids of the current versions.
pub fn ids() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|game| game.id)
}

/// The game whose current version has this id. Without a version, the id stands for the current one.
pub fn by_id(id: &str) -> Option<&'static PublicGame> {
    GAMES.iter().find(|game| names_game(id, game.id))
}

/// The game that opens on this board.
pub fn by_opening(board: &Board) -> Option<&'static PublicGame> {
    let checksum = crate::checksum::crc32(0, board.cells());
    GAMES.iter().find(|game| game.opening == checksum)
}

/// The latest baselines of exactly this version.
pub fn baselines(id: &str) -> Option<Baselines> {
    let current = GAMES.iter().find(|game| game.id == id);
    let current = current.map(|game| Baselines { actions: game.baselines.into(), source: BaselineSource::Public });
    current.or_else(|| earlier_baselines(id))
}

/// The baselines that exactly this version had before 14 April 2026.
pub fn earlier_baselines(id: &str) -> Option<Baselines> {
    let (_, actions) = GAMES.iter().flat_map(|game| game.earlier).find(|(earlier, _)| *earlier == id)?;
    Some(Baselines { actions: actions.to_vec(), source: BaselineSource::PublicEarlier })
}
