//! A game being played in a worker of its own.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use yew::prelude::*;

use crate::board::{Action, Board};
use crate::engine::{Check, Frame, GameSource, Simulator, check};
use crate::games::{Game, Session, built_in};
use crate::run::{Effect, Move, Run, Setup};
use crate::web::state::Same;
use crate::web::worker::{Context, Job, Worker};
use crate::web::{Failure, browser, notices};

/// How much of a game's printing is kept, in bytes.
const CONSOLE_BYTES: usize = 100_000;

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// Gives the built-in game with an id. Their code is in the worker, to keep the page small.
#[derive(Serialize, Deserialize)]
pub struct BuiltIn(pub String);

impl Job for BuiltIn {
    type Output = Game;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Game, Failure> {
        built_in(&self.0).ok_or_else(|| format!("There is no game {} here. Open its Python file first.", self.0).into())
    }
}

/// Gives a game's opening board.
#[derive(Serialize, Deserialize)]
pub struct Opening(pub GameSource);

impl Job for Opening {
    type Output = Board;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Board, Failure> {
        Ok(Simulator::load(&self.0, &Setup::default())?.1.boards.pop().ok_or("The game drew no board.")?)
    }
}

/// Looks for unsupported names in a game, and plays each level at random.
#[derive(Serialize, Deserialize)]
pub struct CheckGame(pub GameSource);

impl Job for CheckGame {
    type Output = Check;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Check, Failure> {
        Ok(check(&self.0))
    }
}

/// Loads a game and plays a run's actions in it. Gives the run as the game made it, and what the game printed.
#[derive(Serialize, Deserialize)]
pub struct Start(Rc<Game>, Rc<Run>);

impl Job for Start {
    type Output = (Run, String);
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Self::Output, Failure> {
        let mut session = Session::resume(&self.0, &self.1, usize::MAX)?;
        let started = (session.run.clone(), session.simulator().take_output());
        SESSION.set(Some(session));
        Ok(started)
    }
}

/// Plays one action at a time. Gives nothing if this worker has no game, as after a crash or a game's error.
#[derive(Serialize, Deserialize)]
pub struct Act(Action, i64);

#[derive(Serialize, Deserialize)]
pub struct Acted {
    printed: String,
    result: Result<(Frame, Change), Failure>,
}

#[derive(Serialize, Deserialize)]
enum Change {
    Refused,
    Counted(Move),
    Opened(Box<Run>),
}

impl Job for Act {
    type Output = Option<Acted>;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Self::Output, Failure> {
        let Some(mut session) = SESSION.take() else { return Ok(None) };
        let result = session.act(self.0, Some(self.1)).map_err(Failure::from).map(|outcome| {
            let change = match (outcome.effect, session.run.moves.last()) {
                (Effect::Opens, _) => Change::Opened(Box::new(session.run.clone())),
                (Effect::Counts, Some(played)) => Change::Counted(played.clone()),
                _ => Change::Refused,
            };
            (outcome.frame, change)
        });
        let printed = session.simulator().take_output();
        SESSION.set(result.is_ok().then_some(session));
        Ok(Some(Acted { printed, result }))
    }
}

/// A game in progress, as the page sees it. The page holds the run, so a worker that is lost costs nothing: the next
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
        crate::web::seen::mark(&game.info.id);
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
