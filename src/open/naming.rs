//! Works out the game of a log that does not say.

use std::cell::LazyCell;

use super::Options;
use super::join::Found;
use crate::games::{self, Game, public};
use crate::run::Problem;

/// Names the game of each log that names none: as the user says, or else by its path and its opening board.
pub fn name_games<'a>(found: &mut [Found], options: &Options, own: impl Iterator<Item = &'a Game> + Clone) {
    // Loading the games to see their opening boards waits until a log needs it.
    let openings = LazyCell::new(|| Vec::from_iter(own.clone().filter_map(|game| Some((game.opening()?, game)))));
    let built_in = games::built_in_infos();
    let at_hand = own.clone().map(|game| &game.info).chain(&built_in);
    for run in found.iter_mut().map(|found| &mut found.run) {
        if let Some((own, chosen)) = run.setup.game_id.as_deref().zip(options.game.as_deref()) {
            if games::names_game(own, chosen) {
                run.setup.game_id = Some(chosen.into());
            }
            continue;
        }
        if run.setup.game_id.is_some() {
            continue;
        }
        let opening = run.settled(0);
        let by_board = opening.as_ref().and_then(|board| {
            let own = || openings.iter().find(|(opening, _)| opening == board).map(|(_, game)| game.info.id.as_str());
            public::by_opening(board).map(|game| game.id).or_else(own).or_else(|| games::built_in_by_opening(board))
        });
        let earlier = public::GAMES.iter().flat_map(|game| game.earlier).map(|&(id, _)| id);
        let ids = || public::GAMES.iter().map(|game| game.id).chain(at_hand.clone().map(|info| info.id.as_str()));
        let fits = |id: &&str| by_board.is_none_or(|seen| games::game_name(seen) == games::game_name(id));
        let in_path = ids().chain(earlier).filter(|id| id.contains('-') && run.source.file.contains(id)).find(fits);
        // A bare name in the path is a weak sign, and does not stand against an opening board that matched nothing.
        let words = run.source.file.rsplit(|c: char| !c.is_ascii_alphanumeric()).filter(|_| opening.is_none());
        let by_name =
            || words.into_iter().find_map(|word| ids().find(|id| word.len() == 4 && games::names_game(word, id)));
        let id = options.game.as_deref().or(in_path).or(by_board).or_else(by_name).map(String::from);
        if let Some(seen) = by_board.filter(|_| !id.as_deref().is_none_or(|id| fits(&id))) {
            run.problems.push(Problem::new(
                &run.source.file,
                format!("its opening board is that of {seen}, not of the game given"),
            ));
        }
        run.setup.game_id = id;
    }
}
