//! What the Replay screen asks of the worker about world models.

use std::rc::Rc;

use js_sys::Date;
use serde::{Deserialize, Serialize};

use super::blob::BlobReader;
use super::replay::take_over;
use crate::board::Action;
use crate::games::Game;
use crate::open::stand_in;
use crate::predict::Halt;
use crate::predict::model::{
    ModelReport, ModelSource, SearchOptions, SearchReport, grade_model, play_plan, search_model,
};
use crate::run::{Problem, Run};
use crate::web::Failure;
use crate::web::worker::{Context, Job};

/// Reads the attached file, which has this path.
#[derive(Serialize, Deserialize)]
pub struct Read(pub String);

impl Job for Read {
    type Output = ModelSource;
    type Progress = ();

    async fn run(self, context: &Context<Self>) -> Result<ModelSource, Failure> {
        let source = ModelSource::read(&self.0, BlobReader::new(context.file()?))?;
        stand_in(source.text.as_bytes()).map_or(Ok(source), |why| Err(Problem::new(&self.0, why).into()))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Grade(pub Rc<ModelSource>, pub Rc<Run>);

impl Job for Grade {
    type Output = ModelReport;
    type Progress = f64;

    async fn run(self, context: &Context<Self>) -> Result<ModelReport, Failure> {
        let moves = self.1.moves.len().max(1);
        let progress = |number: usize| context.paced_progress(&(number as f64 / moves as f64));
        Ok(grade_model(&self.0, &self.1, progress)?)
    }
}

/// Searches from the board after a move.
#[derive(Serialize, Deserialize)]
pub struct Search(pub Rc<ModelSource>, pub Rc<Run>, pub usize, pub SearchOptions);

impl Job for Search {
    type Output = SearchReport;
    /// The states expanded, and the share of the nearer limit that is used.
    type Progress = (usize, f64);

    async fn run(self, context: &Context<Self>) -> Result<SearchReport, Failure> {
        let (Self(source, run, number, options), mut started) = (self, None);
        let go_on = |nodes: usize| {
            let time_used =
                (Date::now() - *started.get_or_insert_with(Date::now)) / 1000.0 / f64::from(options.seconds);
            context.paced_progress(&(nodes, time_used.max(nodes as f64 / options.max_nodes as f64)));
            time_used < 1.0
        };
        Ok(search_model(&source, &run, number, &options, go_on)?)
    }
}

/// Gives a practice run that goes on from a move by a plan, and why it stopped.
#[derive(Serialize, Deserialize)]
pub struct PlayPlan {
    pub source: Rc<ModelSource>,
    pub run: Rc<Run>,
    pub from: usize,
    pub game: Game,
    pub plan: Vec<Action>,
}

impl Job for PlayPlan {
    type Output = (Run, Option<Halt>);
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Self::Output, Failure> {
        let mut session = take_over(&self.game, &self.run, self.from)?;
        let halt = play_plan(&self.source, &mut session, &self.plan)?;
        Ok((session.run, halt))
    }
}
