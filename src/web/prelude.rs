//! What nearly every page needs.

pub use wasm_bindgen_futures::spawn_local;
pub use yew::prelude::*;

pub use super::Failure;
pub use super::components::*;
pub use super::hooks::{
    field_value, leave_focus, plain_key, typed_into, use_keys, use_latest, use_load, use_reload, use_task, use_title,
};
pub use super::router::{self, Route, use_query};
pub use super::state::{Same, Shared, use_shared};
pub use super::{browser, drafts, library, notices, storage, worker};
