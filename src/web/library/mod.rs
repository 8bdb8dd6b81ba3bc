//! The user's runs and games. Whatever is opened or played is kept here, so that its address outlasts a reload.

mod backup;
pub mod check;
pub mod games;
mod join;
mod runs;

pub use backup::{BACKUP_ENDING, restore};
pub use join::{add_joined, whole};
pub use runs::{
    Entry, add, add_packed, delete, edit, entries, entry, loaded, lock, replace, run, save_play, set_loaded, title,
    use_entries, use_loaded, use_run,
};

/// Catches up with what another tab or a restored backup has stored.
pub async fn refresh() {
    runs::refresh().await;
    games::changed();
    super::storage::changed();
}
