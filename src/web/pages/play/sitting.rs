//! A run being played and saved.

use std::cell::Cell;

use futures::lock::Mutex;

use crate::board::{Action, State};
use crate::games::source_hash;
use crate::run::{Effect, Format, Move, Run, Setup};
use crate::web::browser::TabLock;
use crate::web::library::{self, games};
use crate::web::live::LiveGame;
use crate::web::{Failure, router};

/// Whether a run was played here and can go on.
pub fn can_resume(run: &Run) -> bool {
    run.source.format == Format::Played && run.counts().state != State::Win
}

/// One tab's hold on a run.
pub struct Sitting {
    pub live: LiveGame,
    id: String,
    /// How many moves are saved; `None` until the run is.
    saved: Cell<Option<usize>>,
    /// The game has started again, and its run is no longer the one of this id.
    ended: Cell<bool>,
    /// Saves take turns, or two would write the same move.
    saving: Mutex<()>,
    _lock: TabLock,
}

impl Sitting {
    /// Goes on with the run of this id, or begins it from `setup` if there is none.
    pub async fn open(id: String, setup: Setup) -> Result<Self, Failure> {
        let elsewhere =
            "This run is being played in another tab. Close that tab and reload this one, or start a new run.";
        let lock = library::lock(&id).await.ok_or(elsewhere)?;

        // Where storage is unavailable there is nothing to resume, and the first save will say so.
        let (live, saved) = match library::entry(&id).await.unwrap_or(None) {
            None => (LiveGame::start(games::load(&setup).await?, setup).await?, None),
            Some(_) => {
                let run = library::run(&id).await?;
                let game = games::load(&run.setup).await?;
                if run.source.format != Format::Played || run.setup.source_hash != Some(source_hash(&game.source)) {
                    return Err("This run was made in another version of the game, so it cannot go on. It still opens in Replay.".into());
                }
                let moves = run.moves.len();
                (LiveGame::resume(game, run).await?, Some(moves))
            }
        };
        Ok(Self { live, id, saved: saved.into(), ended: false.into(), saving: Mutex::new(()), _lock: lock })
    }

    /// The run's id in the library.
    pub fn id(&self) -> String {
        self.id.clone()
    }

    pub fn is_saved(&self) -> bool {
        self.saved.get().is_some()
    }

    /// Plays an action. `said` can add to its move what the player said of it, such as a prediction. Then [`save`].
    ///
    /// [`save`]: Self::save
    pub async fn act(&self, action: Action, said: impl FnOnce(&mut Move)) -> Result<Effect, Failure> {
        let effect = self.live.act(action).await?;
        match effect {
            Effect::Counts => self.live.edit(|run| run.moves.last_mut().map_or((), said)),
            Effect::Refused => {}
            // A game can choose to answer a reset by starting again, and that is a new run.
            Effect::Opens => {
                self.ended.set(true);
                router::go(&super::new_run_href(&self.live.game.info.id, &[]));
            }
        }
        Ok(effect)
    }

    /// Saves the run's notes, and every move that is not saved yet.
    pub async fn save(&self) -> Result<(), Failure> {
        let _turn = self.saving.lock().await;
        if self.ended.get() {
            return Ok(());
        }
        // Another tab may have renamed or labelled it.
        let entry = library::entry(&self.id).await.unwrap_or(None);
        if let Some(entry) = entry.filter(|entry| entry.outline.labels != self.live.run().labels) {
            self.live.edit(|run| run.labels.clone_from(&entry.outline.labels));
        }
        let run = self.live.run();
        library::save_play(&self.id(), &run, self.saved.get()).await?;
        self.saved.set(Some(run.moves.len()));
        Ok(())
    }
}

/// The id of the last proper run of this version of a game, unless that was won.
pub async fn latest_unfinished(setup: &Setup) -> Option<String> {
    let all = games::all().await;
    let game = games::game_of(setup, &all)?;
    let latest = library::entries().await.into_iter().find(|entry| {
        let Run { setup, source, .. } = &*entry.outline;
        let same_game =
            setup.game_id.as_ref() == Some(&game.info.id) && (game.hash.is_none() || game.hash == setup.source_hash);
        same_game && source.format == Format::Played && !setup.practice
    });
    latest.filter(|entry| can_resume(&entry.outline)).map(|entry| entry.id)
}
