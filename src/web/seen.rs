//! Which games this browser has shown. A study counts only first plays, so it reports this with each result.

use serde::{Deserialize, Serialize};

use super::Failure;
use super::storage::{self, Record};
use crate::games::game_name;
use crate::run::Run;

/// It outlasts the runs and games themselves: deleting those does not make a game new again.
#[derive(Serialize, Deserialize)]
struct Seen {}

impl Record for Seen {
    const KIND: &'static str = "seen";
}

/// Any version of a game gives its rules away.
fn key(game_id: &str) -> String {
    game_name(game_id).to_lowercase()
}

pub async fn has_seen(game_id: &str) -> Result<bool, Failure> {
    Ok(storage::get::<Seen>(&key(game_id)).await?.is_some())
}

/// Notes that a run's boards are being shown, if it has any.
pub fn mark_run(run: &Run) {
    run.setup.game_id.iter().filter(|_| run.has_boards()).for_each(|id| mark(id));
}

/// Notes that a game is being played or watched. Without storage no study can be taken either, so failure is ignored.
pub fn mark(game_id: &str) {
    let key = key(game_id);
    wasm_bindgen_futures::spawn_local(async move {
        if matches!(storage::get::<Seen>(&key).await, Ok(None)) {
            let _ = storage::put(&key, &Seen {}).await;
        }
    });
}
