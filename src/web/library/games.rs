//! The games that a user has opened, beside the built-in ones.

use std::cell::RefCell;

use yew::prelude::*;

use crate::engine::GameSource;
use crate::games::{Game, GameInfo, built_in_infos, names_game, source_hash};
use crate::run::Setup;
use crate::web::hooks::use_reload;
use crate::web::jobs::game::BuiltIn;
use crate::web::records::game::{self, Card, Files};
use crate::web::router::Route;
use crate::web::state::{Same, Shared, use_shared};
use crate::web::storage::{self, Batch};
use crate::web::{Failure, browser, notices, worker};

/// A game that can be played here, without its code.
#[derive(Clone, Debug, PartialEq)]
pub struct GameEntry {
    pub info: GameInfo,
    /// The hash of its files. Built-in games have none here.
    pub hash: Option<String>,
    /// Milliseconds since the Unix epoch.
    pub added: Option<i64>,
}

impl GameEntry {
    fn new(hash: &str, card: &Card) -> Self {
        Self { info: card.info(), hash: Some(hash.into()), added: Some(card.added) }
    }

    /// The address at which it is played. It names the id, so it plays the version that was opened last.
    pub fn href(&self) -> String {
        Route::Play { game: self.info.id.clone() }.href()
    }

    pub async fn load(&self) -> Result<Game, Failure> {
        let Some(hash) = &self.hash else { return worker::call(BuiltIn(self.info.id.clone())).await };
        if let Some((_, source)) =
            UNSAVED.with_borrow(|unsaved| unsaved.iter().find(|(entry, _)| entry == self).cloned())
        {
            return Ok(Game { info: self.info.clone(), source });
        }
        Ok(Game { info: self.info.clone(), source: game::source(hash).await? })
    }
}

thread_local! {
    /// Rises with each change to the games.
    static REVISION: Shared<u64> = Shared::default();
    /// Games that storage refused.
    static UNSAVED: RefCell<Vec<(GameEntry, GameSource)>> = RefCell::default();
}

pub(super) fn changed() {
    REVISION.with(|shared| shared.update(|revision| *revision += 1));
}

/// The user's games, the latest first, and then the built-in ones.
pub async fn all() -> Vec<GameEntry> {
    let mut games: Vec<GameEntry> = game::cards().await.iter().map(|(hash, card)| GameEntry::new(hash, card)).collect();
    UNSAVED.with_borrow(|unsaved| {
        for (entry, _) in unsaved {
            games.insert(games.partition_point(|game| game.added > entry.added), entry.clone());
        }
    });
    games.extend(built_in_infos().into_iter().map(|info| GameEntry { info, hash: None, added: None }));
    games
}

/// [`all`], kept up to date.
#[hook]
pub fn use_games() -> Option<Same<Vec<GameEntry>>> {
    let revision = use_shared(&REVISION);
    use_reload((), *revision, |()| async { Ok(all().await) })?.ok()
}

/// The game that a run was made in: by the hash of its files, or else by its id.
pub fn game_of<'a>(setup: &Setup, games: &'a [GameEntry]) -> Option<&'a GameEntry> {
    let id = setup.game_id.as_deref()?;
    let find = |wanted: &dyn Fn(&GameEntry) -> bool| games.iter().find(|game| wanted(game));
    find(&|game| game.hash.is_some() && game.hash == setup.source_hash)
        .or_else(|| find(&|game| game.info.id == id))
        .or_else(|| find(&|game| names_game(id, &game.info.id) || names_game(&game.info.id, id)))
}

/// Loads the game of a set-up, which may be a built-in version that has been retired.
pub async fn load(setup: &Setup) -> Result<Game, Failure> {
    match game_of(setup, &all().await) {
        Some(entry) => entry.load().await,
        None => worker::call(BuiltIn(setup.game_id.clone().unwrap_or_default())).await,
    }
}

/// Keeps games. One that is here already keeps its name, and its metadata if it came with none this time.
///
/// If they cannot be stored, a notice says so and they last for the visit.
pub async fn add(games: Vec<Game>) {
    let (mut batch, mut added) = (Batch::default(), Vec::new());
    for Game { info, mut source } in games {
        let (hash, now) = (source_hash(&source), browser::now());
        let card = match storage::get::<Card>(&hash).await.unwrap_or(None) {
            Some(old) if info.metadata.is_none() && old.metadata.is_some() => Card { added: now, ..old },
            old => Card { id: info.id, name: old.and_then(|old| old.name), metadata: info.metadata, added: now },
        };
        let entry = GameEntry::new(&hash, &card);
        source.class_name = source.class_name.or(entry.info.class_name.clone());
        let files = source.files.iter().map(|(path, bytes)| (path.clone(), bytes.clone().into())).collect();
        let files = Files { main: source.main.clone(), class_name: source.class_name.clone(), files };
        batch = batch.put(&hash, &card).put(&hash, &files);
        added.push((entry, source));
    }
    if let Err(failure) = batch.commit().await {
        notices::failed(failure.context("What you opened will be gone after a reload"));
        UNSAVED.with_borrow_mut(|unsaved| unsaved.extend(added));
    }
    changed();
}

pub async fn rename(hash: &str, name: Option<String>) -> Result<(), Failure> {
    let card = storage::get::<Card>(hash).await?.ok_or("This game has been deleted.")?;
    storage::put(hash, &Card { name, ..card }).await.map(|()| changed())
}

/// Runs of the game keep their boards, and still open in Replay.
pub async fn delete(hash: &str) -> Result<(), Failure> {
    UNSAVED.with_borrow_mut(|unsaved| unsaved.retain(|(entry, _)| entry.hash.as_deref() != Some(hash)));
    Batch::default().delete::<Card>(hash).delete::<Files>(hash).commit().await.map(|()| changed())
}
