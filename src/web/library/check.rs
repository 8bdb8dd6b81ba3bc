//! Saved runs and their games: naming the game, and playing the run again in it.

use std::rc::Rc;

use super::games::GameEntry;
use super::{add_packed, replace};
use crate::games::public;
use crate::run::Run;
use crate::web::jobs::replay::{Assign, Verify};
use crate::web::{Failure, notices, worker};

/// Verifies the boards of the saved run `id`, or gives it some.
pub async fn verify(id: &str, run: Rc<Run>, game: &GameEntry) -> Result<(), Failure> {
    let mut runs = worker::call(Verify(run, game.load().await?)).await?;
    let last = runs.pop().ok_or("The game gave no run.")?;
    if !runs.is_empty() {
        notices::done(format!("Full resets split this log into {} runs, which are all under Runs.", runs.len() + 1));
        add_packed(runs).await;
    }
    replace(id, last).await
}

/// The ids of the games that a log may be said to be of, in order.
pub fn assignable(games: &[GameEntry]) -> Vec<String> {
    let mut ids: Vec<String> =
        games.iter().map(|game| game.info.id.clone()).chain(public::ids().map(String::from)).collect();
    crate::sort::by(&mut ids, Ord::cmp);
    ids.dedup();
    ids
}

/// Makes the saved run `id` one of the game `game_id`.
pub async fn assign(id: &str, game_id: String, games: &[GameEntry]) -> Result<(), Failure> {
    let known = games.iter().map(|game| game.info.clone()).collect();
    replace(id, worker::call(Assign(super::run(id).await?.into(), game_id, known)).await?).await
}
