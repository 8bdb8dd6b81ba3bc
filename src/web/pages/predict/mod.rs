//! What the Replay, Play and Runs screens show of predictions and world models.

mod composer;
mod desk;
mod drawing;
mod grades;
mod mode;
mod model;
mod rates;
mod tools;

pub use drawing::{claim_shape, graded_claims, wrong_cells};
pub use grades::{ClaimList, Comparison};
pub use mode::use_predict_mode;
pub use model::{ModelCard, ModelLanes, attach, use_model};
pub use rates::{RatesAcrossRuns, RunRates};
pub use tools::use_board_tools;
