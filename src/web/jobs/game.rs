//! What a worker does with games. One that is being played has a worker of its own.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::board::{Action, Board};
use crate::engine::{Check, Frame, GameSource, Simulator, check};
use crate::games::{Game, Session, built_in};
use crate::run::{Effect, Move, Run, Setup};
use crate::web::Failure;
use crate::web::worker::{Context, Job};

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
pub struct Start(pub Rc<Game>, pub Rc<Run>);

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
pub struct Act(pub Action, pub i64);

#[derive(Serialize, Deserialize)]
pub struct Acted {
    pub printed: String,
    pub result: Result<(Frame, Change), Failure>,
}

#[derive(Serialize, Deserialize)]
pub enum Change {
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
