//! The browser: pages, components, storage and the worker.

mod app;
pub mod browser;
pub mod components;
mod download;
pub mod drafts;
mod failure;
pub mod hooks;
pub mod jobs;
pub mod library;
mod live;
pub mod notices;
pub mod opening;
pub mod pages;
pub mod prelude;
mod quota;
mod records;
pub mod router;
pub mod seen;
pub mod settings;
pub mod state;
pub mod storage;
pub mod worker;

pub use app::start;
pub use failure::Failure;
