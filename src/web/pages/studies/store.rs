//! A researcher's studies, their results and the rulings on them, as kept in this browser.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::study::{Check, Decisions, Study, StudyResult};
use crate::web::storage::{self, Batch, Record};
use crate::web::{Failure, quota};

/// By the study's id.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedStudy {
    /// The researcher's name for it, at first its title.
    pub name: String,
    pub created: i64,
    pub game_ids: Vec<String>,
    text: String,
}

impl Record for SavedStudy {
    const KIND: &'static str = "study";
}

/// By the study's id and a hash of the code, so that a duplicate changes nothing.
#[derive(Serialize, Deserialize)]
struct SavedResult {
    code: String,
}

impl Record for SavedResult {
    const KIND: &'static str = "study-result";
}

/// The replay of the result with the same key. Another release replays it again.
#[derive(Serialize, Deserialize)]
struct SavedChecks {
    release: String,
    checks: Vec<Check>,
}

impl Record for SavedChecks {
    const KIND: &'static str = "study-check";
}

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// By the study's id and the attempt's key.
#[derive(Serialize, Deserialize)]
struct Ruling {
    counts: bool,
}

impl Record for Ruling {
    const KIND: &'static str = "study-ruling";
}

/// Keeps a study, unless it is here already, and gives its id.
pub async fn save(study: &Study) -> Result<String, Failure> {
    let id = study.id();
    if storage::get::<SavedStudy>(&id).await?.is_none() {
        let game_ids = study.games.iter().map(|game| game.id.clone()).collect();
        let saved = SavedStudy { name: study.title.clone(), created: study.created, game_ids, text: study.to_text()? };
        storage::put(&id, &saved).await?;
        // People's first plays cannot be collected twice.
        wasm_bindgen_futures::spawn_local(async { _ = quota::ask_to_keep().await });
    }
    Ok(id)
}

pub async fn load(id: &str) -> Result<Study, Failure> {
    let saved = storage::get::<SavedStudy>(id).await?;
    Ok(Study::from_text(&saved.ok_or("This browser has no such study. Add its link or file under Studies.")?.text)?)
}

/// With their ids, the newest first.
pub async fn list() -> Result<Vec<(String, SavedStudy)>, Failure> {
    let mut studies = storage::list::<SavedStudy>("").await?;
    crate::sort::by_key(&mut studies, |(_, study)| std::cmp::Reverse(study.created));
    Ok(studies)
}

/// Changes the researcher's name for a study. Without one, it goes by its title.
pub async fn rename(id: &str, name: Option<String>) -> Result<(), Failure> {
    let saved = storage::get::<SavedStudy>(id).await?.ok_or("This study has been deleted.")?;
    let name = name.map_or_else(|| Study::from_text(&saved.text).map(|study| study.title), Ok)?;
    storage::put(id, &SavedStudy { name, ..saved }).await
}

/// Deletes a study and all its results.
pub async fn delete(id: &str) -> Result<(), Failure> {
    let own = format!("{id}/");
    let batch = Batch::default().delete::<SavedStudy>(id).delete_all::<SavedResult>(&own);
    batch.delete_all::<SavedChecks>(&own).delete_all::<Ruling>(&own).commit().await
}

fn result_key(id: &str, code: &str) -> String {
    Sha256::digest(code).iter().take(12).fold(format!("{id}/"), |key, byte| format!("{key}{byte:02x}"))
}

pub async fn add_results(id: &str, results: impl IntoIterator<Item = &StudyResult>) -> Result<(), Failure> {
    let mut batch = Batch::default();
    for result in results {
        let code = result.to_code()?;
        batch = batch.put(&result_key(id, &code), &SavedResult { code });
    }
    batch.commit().await
}

/// A stored result.
pub struct Stored {
    pub key: String,
    pub result: StudyResult,
    /// `None` until it has been replayed.
    pub checks: Option<Vec<Check>>,
}

pub async fn results(id: &str) -> Result<Vec<Stored>, Failure> {
    let own = format!("{id}/");
    let mut checked: HashMap<_, _> = storage::list::<SavedChecks>(&own).await?.into_iter().collect();
    let mut stored = Vec::new();
    for (key, SavedResult { code }) in storage::list(&own).await? {
        let result = StudyResult::find_all(&code).pop().ok_or("A stored result is damaged.")??;
        let checks = checked.remove(&key).filter(|saved| saved.release == RELEASE).map(|saved| saved.checks);
        stored.push(Stored { key, result, checks });
    }
    Ok(stored)
}

pub async fn keep_checks(checked: impl IntoIterator<Item = (&str, &Vec<Check>)>) -> Result<(), Failure> {
    let put = |batch: Batch, (key, checks): (&str, &Vec<Check>)| {
        batch.put(key, &SavedChecks { release: RELEASE.into(), checks: checks.clone() })
    };
    checked.into_iter().fold(Batch::default(), put).commit().await
}

pub async fn decisions(id: &str) -> Result<Decisions, Failure> {
    let rulings = storage::list::<Ruling>(&format!("{id}/")).await?;
    Ok(rulings.into_iter().map(|(key, ruling)| (key[id.len() + 1..].to_owned(), ruling.counts)).collect())
}

pub async fn decide(id: &str, key: &str, counts: bool) -> Result<(), Failure> {
    storage::put(&format!("{id}/{key}"), &Ruling { counts }).await
}
