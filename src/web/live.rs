//! A game in progress, on the page.

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

use super::jobs::game::{Act, Change, Start};
use super::state::Same;
use super::worker::Worker;
use super::{Failure, browser, notices, seen};
use crate::board::Action;
use crate::engine::Frame;
use crate::games::Game;
use crate::run::{Effect, Move, Run, Setup};

/// How much of a game's printing is kept, in bytes.
const CONSOLE_BYTES: usize = 100_000;

/// The page holds the run, so a worker that is lost costs nothing: the next
/// action starts another and plays the run again in it.
pub struct LiveGame {
    pub game: Rc<Game>,
    worker: Worker,
    run: RefCell<Rc<Run>>,
    frame: RefCell<Same<Frame>>,
    console: RefCell<String>,
}

impl LiveGame {
    /// Opens a new run.
    pub async fn start(game: Game, setup: Setup) -> Result<Self, Failure> {
        seen::mark(&game.info.id);
        Self::resume(game, Run { setup, started: Some(browser::now()), ..Run::default() }).await
    }

    /// Goes on from the end of `run`, whose moves need nothing but their actions.
    pub async fn resume(game: Game, run: Run) -> Result<Self, Failure> {
        let (game, worker) = (Rc::new(game), Worker::take_warm());
        let (run, printed) = worker.call(Start(game.clone(), Rc::new(run))).await?;
        let last = run.moves.len();
        let frame = Frame {
            boards: run.settled(last).into_iter().collect(),
            state: run.state(last),
            levels_done: run.levels_done(last),
            win_levels: run.win_levels.unwrap_or(0),
            full_reset: last == 0,
            available: run.get(last).map_or(run.available, |played| played.available).ids().collect(),
        };
        Ok(Self { game, worker, run: Rc::new(run).into(), frame: Same::new(frame).into(), console: printed.into() })
    }

    /// The run so far. It is a new value after each action.
    pub fn run(&self) -> Same<Run> {
        Same(self.run.borrow().clone())
    }

    /// Changes what the player said: labels, notes, and moves' reasoning and predictions.
    pub fn edit(&self, change: impl FnOnce(&mut Run)) {
        change(Rc::make_mut(&mut self.run.borrow_mut()));
    }

    /// The game's latest answer, for the `Player` component.
    pub fn frame(&self) -> Same<Frame> {
        self.frame.borrow().clone()
    }

    /// The end of what the game has printed.
    pub fn console(&self) -> String {
        self.console.borrow().clone()
    }

    /// Plays an action; wait for one before sending the next. After a failure the run is as it was, and can go on.
    pub async fn act(&self, action: Action) -> Result<Effect, Failure> {
        let time = browser::now();
        let acted = match self.worker.call(Act(action, time)).await {
            Ok(Some(acted)) => acted,
            Ok(None) | Err(_) => {
                self.worker.call(Start(self.game.clone(), self.run().0)).await?;
                self.worker.call(Act(action, time)).await?.ok_or("The game could not be started again.")?
            }
        };
        self.console.replace_with(|console| {
            let all = std::mem::take(console) + &acted.printed;
            all[all.ceil_char_boundary(all.len().saturating_sub(CONSOLE_BYTES))..].to_owned()
        });
        let (frame, change) = acted.result?;
        let effect = match change {
            Change::Refused => return Ok(Effect::Refused),
            Change::Counted(played) => {
                self.edit(|run| run.moves.push(Move { boards: run.boards.extend(&frame.boards), ..played }));
                Effect::Counts
            }
            Change::Opened(run) => {
                self.run.replace(Rc::from(run));
                Effect::Opens
            }
        };
        self.frame.replace(Same::new(frame));
        Ok(effect)
    }
}

/// The `busy` and `on_action` of a `Player` that only plays: it saves nothing, and reports failures as notices.
#[hook]
pub fn use_plain_play(game: &Same<LiveGame>) -> (bool, Callback<Action>) {
    let busy = use_state(|| false);
    let (game, set_busy) = (game.clone(), busy.setter());
    let on_action = Callback::from(move |action| {
        let (game, set_busy) = (game.clone(), set_busy.clone());
        set_busy.set(true);
        notices::attempt(async move {
            let result = game.act(action).await;
            set_busy.set(false);
            result.map(drop)
        });
    });
    (*busy, on_action)
}
