//! A run being played and saved.

use std::cell::{Cell, RefCell};

use futures::lock::Mutex;

use crate::board::{Action, State};
use crate::games::source_hash;
use crate::run::{Effect, Format, Move, ResetRule, Run, Setup};
use crate::web::browser::TabLock;
use crate::web::jobs::game::LiveGame;
use crate::web::library::{self, games};
use crate::web::{Failure, browser};

/// What the address of the Play screen asks for.
#[derive(Clone, PartialEq)]
pub struct Request {
    pub game: String,
    /// The run to go on with, or to begin if there is none of this id. Without it, the latest unfinished one.
    pub run: Option<String>,
    /// From 1. Choosing it or the seed makes the run practice.
    pub level: Option<u32>,
    pub seed: Option<u64>,
}

/// Whether a run was played here and can go on.
pub fn can_resume(run: &Run) -> bool {
    run.source.format == Format::Played && run.counts().state != State::Win
}

/// One tab's hold on a run.
pub struct Sitting {
    pub live: LiveGame,
    id: RefCell<String>,
    /// How many moves are saved; `None` until the run is.
    saved: Cell<Option<usize>>,
    /// Saves take turns, or two would write the same move.
    saving: Mutex<()>,
    _lock: TabLock,
}

impl Sitting {
    pub async fn open(request: Request) -> Result<Self, Failure> {
        let chosen = request.level.is_some() || request.seed.is_some();
        let setup = Setup {
            game_id: Some(request.game),
            seed: request.seed.unwrap_or(0),
            start_level: request.level.unwrap_or(1).saturating_sub(1),
            practice: chosen,
            reset_rule: ResetRule::OnlyLevels,
            ..Setup::default()
        };
        let id = match request.run {
            Some(id) => id,
            None if chosen => browser::random_id(),
            None => latest_unfinished(&setup).await?.unwrap_or_else(browser::random_id),
        };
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
        Ok(Self { live, id: id.into(), saved: saved.into(), saving: Mutex::new(()), _lock: lock })
    }

    /// The run's id in the library.
    pub fn id(&self) -> String {
        self.id.borrow().clone()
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
                self.id.replace(browser::random_id());
                self.saved.set(None);
            }
        }
        Ok(effect)
    }

    /// Saves the run's labels and notes, and every move that is not saved yet.
    pub async fn save(&self) -> Result<(), Failure> {
        let _turn = self.saving.lock().await;
        let run = self.live.run();
        library::save_play(&self.id(), &run, self.saved.get()).await?;
        self.saved.set(Some(run.moves.len()));
        Ok(())
    }
}

async fn latest_unfinished(setup: &Setup) -> Result<Option<String>, Failure> {
    let hash = Some(source_hash(&games::load(setup).await?.source));
    let latest = library::entries().await.into_iter().find(|entry| {
        let run = &entry.outline;
        run.source.format == Format::Played && run.setup.source_hash == hash && !run.setup.practice
    });
    Ok(latest.filter(|entry| can_resume(&entry.outline)).map(|entry| entry.id))
}
