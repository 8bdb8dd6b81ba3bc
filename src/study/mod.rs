//! Human baseline studies: their definition, the participant's protocol, results, and the baselines that they give.

mod baseline;
mod collection;
mod definition;
pub mod export;
mod found;
mod practice;
mod protocol;
mod result;
mod verify;

pub use baseline::{Interval, LevelBaseline, baseline_actions, level_baselines};
pub use collection::{Collection, Decisions, Entry, Received, Standing, latest_saves};
pub use definition::{Order, Question, STUDY, Study, StudyError, StudyGame};
pub use found::Found;
pub use practice::Practice;
pub use protocol::{Event, OutOfTurn, Participation, Stage};
pub use result::{Attempt, Device, Ending, Participant, RESULT, Step, StudyResult, checksum};
pub use verify::{Check, Level, Verifier, admit, replay};
