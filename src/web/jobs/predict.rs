//! What the screens ask of the worker about predictions and world models.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::predict::HitRates;
use crate::run::Run;
use crate::web::Failure;
use crate::web::worker::{Context, Job};

#[derive(Serialize, Deserialize)]
pub struct Rates(pub Rc<Run>);

impl Job for Rates {
    type Output = HitRates;
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<HitRates, Failure> {
        Ok(HitRates::of(&self.0))
    }
}
