//! Files that belong together may be opened one at a time, and must still count once.

use std::collections::{HashMap, HashSet};

use super::{Entry, add_packed, loaded, run, set_loaded};
use crate::games::game_name;
use crate::open::may_join;
use crate::run::{Format, Run};
use crate::web::jobs::runs::Rejoin;
use crate::web::records::Packed;
use crate::web::{Failure, worker};

/// Keeps runs and loads them, joined with any loaded run that they are another account of. Gives the ids to show.
///
/// The accounts that were joined stay in the library, but are no longer loaded.
pub async fn add_joined(runs: Vec<Packed>) -> Result<Vec<String>, Failure> {
    let mut ids: Vec<String> = runs.iter().map(|run| run.id.clone()).collect();
    if ids.is_empty() {
        return Ok(ids);
    }
    add_packed(runs).await;
    let is_new: HashSet<String> = ids.iter().cloned().collect();
    // A run that was played here may go on, so it keeps its own place.
    let all = loaded().await.into_iter().filter(|entry| entry.outline.source.format != Format::Played);
    let (later, earlier): (Vec<Entry>, Vec<Entry>) = all.partition(|entry| is_new.contains(&entry.id));
    let (earlier, later) = (with_a_match(&earlier, &later), with_a_match(&later, &earlier));
    if later.is_empty() {
        return Ok(ids);
    }
    let (kept, joined) = worker::call(Rejoin(whole(&earlier).await?, whole(&later).await?)).await?;
    let kept: HashSet<usize> = kept.into_iter().collect();
    let places = earlier.iter().chain(&later).enumerate();
    let gone: HashSet<String> =
        places.filter(|(place, _)| !kept.contains(place)).map(|(_, entry)| entry.id.clone()).collect();
    ids.retain(|id| !gone.contains(id));
    ids.extend(joined.iter().map(|run| run.id.clone()));
    if ids.is_empty() {
        ids.extend(earlier.iter().map(|entry| entry.id.clone()).filter(|id| !gone.contains(id)));
    }
    set_loaded(gone, false);
    add_packed(joined).await;
    Ok(ids)
}

/// Those of `entries` that might be accounts of one of `others`.
fn with_a_match(entries: &[Entry], others: &[Entry]) -> Vec<Entry> {
    let name = |run: &Run| run.setup.game_id.as_deref().map(|id| game_name(id).to_owned());
    let mut by_game: HashMap<Option<String>, Vec<&Run>> = HashMap::new();
    others.iter().for_each(|other| by_game.entry(name(&other.outline)).or_default().push(&other.outline));
    let has_match = |entry: &&Entry| {
        let own = name(&entry.outline);
        let games = by_game.iter().filter(|(game, _)| own.is_none() || game.is_none() || **game == own);
        games.flat_map(|(_, runs)| runs).any(|other| may_join(&entry.outline, other))
    };
    entries.iter().filter(has_match).cloned().collect()
}

/// The whole run of each entry, read one by one so that the page can draw in between.
pub async fn whole(entries: &[Entry]) -> Result<Vec<Run>, Failure> {
    let mut runs = Vec::new();
    for entry in entries {
        runs.push(run(&entry.id).await?);
    }
    Ok(runs)
}
