//! Everything that the worker can be asked to do.

pub mod backup;
pub mod blob;
pub mod game;
pub mod link;
pub mod markdown;
pub mod model;
pub mod open;
pub mod predict;
pub mod replay;
pub mod runs;
mod stream;
pub mod study;

use futures::future::LocalBoxFuture;

use super::Failure;
use super::worker::Request;

macro_rules! jobs {
    ($($job:ty,)*) => {
        /// Runs a request as the job that it names. Only the worker's program links this.
        pub fn dispatch(request: Request) -> LocalBoxFuture<'static, Result<(), Failure>> {
            $(if request.is::<$job>() {
                return request.run::<$job>();
            })*
            request.refuse()
        }
    };
}

jobs! {
    backup::Backup,
    backup::Restore,
    game::Act,
    game::BuiltIn,
    game::CheckGame,
    game::Opening,
    game::Start,
    link::DrawPicture,
    link::FitLink,
    link::MakeLink,
    link::OpenLink,
    markdown::Markdown,
    model::Grade,
    model::PlayPlan,
    model::Read,
    model::Search,
    open::Open,
    predict::Rates,
    replay::Assign,
    replay::Marks,
    replay::TakeOver,
    replay::Verify,
    runs::Export,
    runs::Rejoin,
    study::Admit,
    study::GameOf,
    study::Recordings,
    study::Verify,
    study::Watch,
}
