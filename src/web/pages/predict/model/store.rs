//! The user's world models, one for each game. They are kept in this browser, and no link carries them.

use std::cell::RefCell;
use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::predict::model::ModelSource;
use crate::run::Run;
use crate::web::jobs::model::Read;
use crate::web::opening::Given;
use crate::web::prelude::*;
use crate::web::storage::Record;

/// Under the id of its game.
#[derive(Serialize, Deserialize)]
struct SavedModel {
    name: String,
    text: String,
}

impl Record for SavedModel {
    const KIND: &'static str = "world-model";
}

thread_local! {
    /// What this tab has set or removed. It stands before what is saved, and lasts even where storage fails.
    static CHANGED: Shared<HashMap<String, Option<Same<ModelSource>>>> = Shared::default();
    /// The key of the run on the screen.
    static SHOWN: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub fn key_of(run: &Run) -> String {
    run.setup.game_id.clone().unwrap_or_else(|| format!("unnamed {}", run.source.file))
}

#[hook]
pub fn use_source(key: &str) -> Option<Same<ModelSource>> {
    use_effect_with(key.to_owned(), |key| {
        let key = key.clone();
        SHOWN.set(Some(key.clone()));
        move || {
            SHOWN.with_borrow_mut(|shown| shown.take_if(|shown| *shown == key));
            // A backup may bring back a model that was removed.
            CHANGED.with(|changed| {
                changed.update(|changed| changed.retain(|other, model| *other != key || model.is_some()))
            });
        }
    });
    let saved = use_load(key.to_owned(), |key| async move {
        Ok(storage::get(&key).await?.map(|SavedModel { name, text }| Same::new(ModelSource { name, text })))
    });
    use_shared(&CHANGED).get(key).cloned().unwrap_or_else(|| Option::clone(&*saved?.ok()?))
}

pub fn set(key: &str, source: Option<ModelSource>) {
    let key = key.to_owned();
    CHANGED.with(|changed| changed.update(|changed| drop(changed.insert(key.clone(), source.clone().map(Same::new)))));
    notices::attempt(async move {
        let stored = match source {
            Some(ModelSource { name, text }) => storage::put(&key, &SavedModel { name, text }).await,
            None => storage::delete::<SavedModel>(&key).await,
        };
        stored.map_err(|failure| failure.context("This change to the model will be gone after a reload"))
    });
}

/// Takes any file as the model, so that what is wrong with it is said in a model's terms.
pub async fn load(key: &str, file: Given) -> Result<(), Failure> {
    set(key, Some(worker::call(Read(file.path)).attach([file.blob]).await?));
    Ok(())
}

/// Gives a model that was opened to the runs that came with it, or else to the run on the screen.
pub async fn attach(model: ModelSource, run_ids: &[String]) -> Result<(), Failure> {
    let mut keys = Vec::from_iter(SHOWN.with_borrow(Clone::clone).filter(|_| run_ids.is_empty()));
    for id in run_ids {
        keys.extend(library::entry(id).await?.map(|entry| key_of(&entry.outline)));
    }
    keys.dedup();
    let which = match &keys[..] {
        [key] => {
            set(key, Some(model));
            return Ok(());
        }
        [] => "a run",
        _ => "a run of its game",
    };
    Err(format!("{} is a world model. Open {which} first, and then drop the model on it.", model.name).into())
}
