//! The browser: pages, components, storage and the worker.

mod app;
pub mod browser;
pub mod components;
mod failure;
pub mod hooks;
pub mod jobs;
pub mod library;
pub mod notices;
pub mod opening;
pub mod pages;
pub mod predict;
pub mod router;
pub mod seen;
pub mod settings;
pub mod state;
pub mod storage;
pub mod worker;

pub use app::start;
pub use failure::Failure;

/// What nearly every page and component needs.
pub mod prelude {
    pub use wasm_bindgen_futures::spawn_local;
    pub use yew::prelude::*;

    pub use super::Failure;
    pub use super::components::*;
    pub use super::hooks::{
        field_value, leave_focus, plain_key, typed_into, use_keys, use_latest, use_load, use_task, use_title,
    };
    pub use super::router::{self, Route, use_query};
    pub use super::state::{Same, Shared, use_shared};
    pub use super::{browser, library, notices, storage, worker};
}
