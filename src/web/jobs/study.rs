//! What studies need of the simulator.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::games::Game;
use crate::run::Run;
use crate::study::{Check, StudyGame, StudyResult, Verifier, admit, export, replay};
use crate::web::Failure;
use crate::web::worker::{Context, Job};

/// Checks a game with a seed, and pins it.
#[derive(Serialize, Deserialize)]
pub struct Admit(pub Game, pub u64);

impl Job for Admit {
    type Output = StudyGame;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<StudyGame, Failure> {
        Ok(admit(&self.0, self.1)?)
    }
}

/// Gives a study's game. The built-in ones are in the worker, to keep the page small.
#[derive(Serialize, Deserialize)]
pub struct GameOf(pub StudyGame);

impl Job for GameOf {
    type Output = Game;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Game, Failure> {
        Ok(self.0.game()?)
    }
}

/// Replays results. It reports each one that is done.
#[derive(Serialize, Deserialize)]
pub struct Verify(pub Rc<Vec<StudyGame>>, pub Vec<StudyResult>);

impl Job for Verify {
    type Output = Vec<Vec<Check>>;
    type Progress = ();

    async fn run(self, context: &Context<Self>) -> Result<Self::Output, Failure> {
        let mut verifier = Verifier::new(self.0.iter().map(StudyGame::game).collect::<Result<Vec<_>, _>>()?);
        Ok(self.1.iter().map(|result| verifier.check(result)).inspect(|_| context.progress(&())).collect())
    }
}

/// Gives the attempt at a place in a result as a run.
#[derive(Serialize, Deserialize)]
pub struct Watch(pub StudyGame, pub StudyResult, pub usize);

impl Job for Watch {
    type Output = Run;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Run, Failure> {
        Ok(replay(&self.0.game()?, &self.1, self.1.attempts.get(self.2).ok_or("There is no such attempt.")?)?)
    }
}

/// Gives a zip of official recordings, one for each result's attempt at the game. It reports the share that is done.
#[derive(Serialize, Deserialize)]
pub struct Recordings(pub StudyGame, pub Vec<StudyResult>);

impl Job for Recordings {
    type Output = ByteBuf;
    type Progress = f64;

    async fn run(self, context: &Context<Self>) -> Result<ByteBuf, Failure> {
        let progress = |done: usize| context.progress(&(done as f64 / self.1.len() as f64));
        Ok(export::recordings(&self.0, &self.1, progress)?.into())
    }
}
