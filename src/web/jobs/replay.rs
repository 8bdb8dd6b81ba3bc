//! What the Replay screen asks of the worker.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::games::{self, Game, GameInfo, Session};
use crate::predict::{MoveMarks, mark_run};
use crate::run::{ResetRule, Run, Source};
use crate::web::Failure;
use crate::web::records::Packed;
use crate::web::worker::{Context, Job};

/// Gives the timeline's marks, by move number.
#[derive(Serialize, Deserialize)]
pub struct Marks(pub Rc<Run>);

impl Job for Marks {
    type Output = Vec<MoveMarks>;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Self::Output, Failure> {
        Ok(mark_run(&self.0))
    }
}

/// Plays a run again in its game, to verify its boards or to give it some. An action list may turn out to be several.
#[derive(Serialize, Deserialize)]
pub struct Verify(pub Rc<Run>, pub Game);

impl Job for Verify {
    type Output = Vec<Packed>;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Self::Output, Failure> {
        Ok(games::check(Rc::unwrap_or_clone(self.0), &self.1).iter().map(Packed::of).collect())
    }
}

/// Makes a run one of the game with this id, given the user's own games.
#[derive(Serialize, Deserialize)]
pub struct Assign(pub Rc<Run>, pub String, pub Vec<GameInfo>);

impl Job for Assign {
    type Output = Packed;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Packed, Failure> {
        let mut run = Rc::unwrap_or_clone(self.0);
        games::assign(&mut run, &self.1, &self.2);
        Ok(Packed::of(&run))
    }
}

/// Gives a practice run that goes on from a move of another.
#[derive(Serialize, Deserialize)]
pub struct TakeOver(pub Rc<Run>, pub Game, pub usize);

impl Job for TakeOver {
    type Output = Run;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Run, Failure> {
        Ok(take_over(&self.1, &self.0, self.2)?.run)
    }
}

/// A practice session that stands where `run` did after move `number`.
pub fn take_over(game: &Game, run: &Run, number: usize) -> Result<Session, Failure> {
    // No run holds a full reset, so the rule can change without changing the moves so far.
    let mut run = run.clone();
    run.setup.reset_rule = ResetRule::OnlyLevels;
    let mut session = Session::take_over(game, &run, number)?;
    let reached = session.run.settled(number);
    if session.run.moves.len() < number || run.settled(number).is_some_and(|board| Some(board) != reached) {
        return Err("The game does not reach the board of this move, so it cannot be played on from there.".into());
    }
    session.run.source = Source::default();
    Ok(session)
}
