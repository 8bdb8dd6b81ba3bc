//! Records kept in this browser, in IndexedDB.
//!
//! There is one object store, keyed by `kind/key`, so a new kind of record needs no change to the database. Each value
//! is `{version, value}`. A write has reached the disk when its future resolves; its failure says why it did not.

use std::cell::RefCell;
use std::rc::Rc;

use futures::StreamExt;
use futures::channel::{mpsc, oneshot};
use idb::{Database, KeyRange, ObjectStore, TransactionMode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::Failure;
use super::browser::TabLock;
use super::state::{Shared, use_shared};

const DATABASE: &str = "arcscope";
const STORE: &str = "records";

/// A kind of thing that can be stored. It must open in every later release, so keep it apart from types that change.
pub trait Record: Serialize + DeserializeOwned {
    /// Lower-case words with no `/`.
    const KIND: &'static str;
    /// Raise this when the shape changes in a way that `#[serde(default)]` cannot cover, and write `upgrade`.
    const VERSION: u32 = 1;

    /// Reads a record of another version.
    fn upgrade(version: u32, _value: JsValue) -> Result<Self, Failure> {
        Err(format!("This {} was saved by a newer arcscope (format {version}). Reload the page.", Self::KIND).into())
    }
}

#[derive(Serialize, Deserialize)]
struct Envelope {
    version: u32,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    value: JsValue,
}

fn pack<R: Record>(record: &R) -> Result<JsValue, Failure> {
    let serializer = Serializer::new().serialize_large_number_types_as_bigints(true);
    Ok(Envelope { version: R::VERSION, value: record.serialize(&serializer)? }.serialize(&serializer)?)
}

fn unpack<R: Record>(stored: JsValue) -> Result<R, Failure> {
    let Envelope { version, value } = serde_wasm_bindgen::from_value(stored)?;
    if version == R::VERSION { Ok(serde_wasm_bindgen::from_value(value)?) } else { R::upgrade(version, value) }
}

fn full_key<R: Record>(key: &str) -> String {
    format!("{}/{key}", R::KIND)
}

fn starting_with(prefix: &str) -> Result<KeyRange, idb::Error> {
    KeyRange::bound(&prefix.into(), &format!("{prefix}\u{ffff}").into(), None, None)
}

thread_local! {
    static CONNECTION: RefCell<Option<Rc<Database>>> = RefCell::default();
    static REVISION: Shared<u64> = Shared::default();
}

async fn begin(mode: TransactionMode) -> Result<idb::Transaction, Failure> {
    // The browser closes the connection when site data is cleared; a new one is then opened.
    let open = CONNECTION.with_borrow(|database| database.as_ref()?.transaction(&[STORE], mode).ok());
    if let Some(transaction) = open {
        return Ok(transaction);
    }
    let unavailable = |error| Failure::from(error).context("This browser is not letting arcscope store anything");
    // A page that is left while it creates the database would be frozen for the Back button, half-way, and every other
    // page would wait for it. Browsers do not freeze a page that holds a lock.
    let _lock = TabLock::acquire("database").await;
    let opening = Database::builder(DATABASE).version(1).add_object_store(ObjectStore::builder(STORE)).build();
    let database = Rc::new(opening.await.map_err(unavailable)?);
    CONNECTION.set(Some(database.clone()));
    database.transaction(&[STORE], mode).map_err(unavailable)
}

/// Does the work to its end even if the caller stops waiting. A write must not be lost that way, and idb's requests
/// throw if they are dropped before the browser answers.
pub(super) async fn to_the_end<T: 'static>(
    work: impl Future<Output = Result<T, Failure>> + 'static,
) -> Result<T, Failure> {
    let (done, result) = oneshot::channel();
    spawn_local(async { drop(done.send(work.await)) });
    result.await?
}

pub async fn get<R: Record>(key: &str) -> Result<Option<R>, Failure> {
    raw_entries_in(KeyRange::only(&full_key::<R>(key).into())?).await?.pop().map(|(_, value)| unpack(value)).transpose()
}

/// The records whose keys begin with `prefix`, with those keys, in the keys' order. Pad numbers in keys with zeros.
pub async fn list<R: Record>(prefix: &str) -> Result<Vec<(String, R)>, Failure> {
    let entries = raw_entries(&full_key::<R>(prefix)).await?;
    entries.into_iter().map(|(key, value)| Ok((key[R::KIND.len() + 1..].to_owned(), unpack(value)?))).collect()
}

/// Entries of any kind as they are stored, by `kind/key`.
pub(super) async fn raw_entries(prefix: &str) -> Result<Vec<(String, JsValue)>, Failure> {
    raw_entries_in(starting_with(prefix)?).await
}

async fn raw_entries_in(range: KeyRange) -> Result<Vec<(String, JsValue)>, Failure> {
    to_the_end(async move {
        let store = begin(TransactionMode::ReadOnly).await?.object_store(STORE)?;
        let keys = store.get_all_keys(Some(range.clone().into()), None)?.into_future();
        let values = store.get_all(Some(range.into()), None)?.into_future();
        let (keys, values) = futures::future::join(keys, values).await;
        Ok(keys?.iter().map(|key| key.as_string().unwrap_or_default()).zip(values?).collect())
    })
    .await
}

pub async fn put<R: Record>(key: &str, record: &R) -> Result<(), Failure> {
    Batch::default().put(key, record).commit().await
}

/// Like [`put`], but fails if the key is taken. Numbering entries this way keeps two tabs from forking one list.
pub async fn add<R: Record>(key: &str, record: &R) -> Result<(), Failure> {
    Batch::default().add_new(key, record).commit().await
}

pub async fn delete<R: Record>(key: &str) -> Result<(), Failure> {
    Batch::default().delete::<R>(key).commit().await
}

enum Change {
    Put(String, JsValue),
    Add(String, JsValue),
    Delete(String),
    DeleteAll(String),
}

/// Changes that are all made, or none.
#[derive(Default)]
#[must_use]
pub struct Batch(Vec<Result<Change, Failure>>);

impl Batch {
    fn with(mut self, change: Result<Change, Failure>) -> Self {
        self.0.push(change);
        self
    }

    pub fn put<R: Record>(self, key: &str, record: &R) -> Self {
        self.with(pack(record).map(|value| Change::Put(full_key::<R>(key), value)))
    }

    /// Puts back an entry of [`raw_entries`].
    pub(super) fn put_raw(self, key: String, value: JsValue) -> Self {
        self.with(Ok(Change::Put(key, value)))
    }

    /// The whole batch fails if the key is taken.
    pub fn add_new<R: Record>(self, key: &str, record: &R) -> Self {
        self.with(pack(record).map(|value| Change::Add(full_key::<R>(key), value)))
    }

    pub fn delete<R: Record>(self, key: &str) -> Self {
        self.with(Ok(Change::Delete(full_key::<R>(key))))
    }

    /// Deletes the records whose keys begin with `prefix`.
    pub fn delete_all<R: Record>(self, prefix: &str) -> Self {
        self.with(Ok(Change::DeleteAll(full_key::<R>(prefix))))
    }

    pub async fn commit(self) -> Result<(), Failure> {
        to_the_end(self.write()).await
    }

    async fn write(self) -> Result<(), Failure> {
        let changes = self.0.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut transaction = begin(TransactionMode::ReadWrite).await?;
        let store = transaction.object_store(STORE)?;
        let requested = changes.into_iter().try_for_each(|change| match change {
            Change::Put(key, value) => store.put(&value, Some(&key.into())).map(drop),
            Change::Add(key, value) => store.add(&value, Some(&key.into())).map(drop),
            Change::Delete(key) => store.delete(JsValue::from(key)).map(drop),
            Change::DeleteAll(prefix) => store.delete(starting_with(&prefix)?).map(drop),
        });
        if let Err(error) = requested {
            transaction.abort()?;
            return Err(Failure::from(error).context("That could not be saved"));
        }

        // Awaiting the transaction itself would lose the reason for an abort, which is how a full disk shows.
        let (completed, mut outcome) = mpsc::unbounded();
        let aborted = completed.clone();
        transaction.on_complete(move |_| drop(completed.unbounded_send(true)));
        transaction.on_abort(move |_| drop(aborted.unbounded_send(false)));
        transaction.forget_callbacks();
        if outcome.next().await == Some(true) {
            changed();
            return Ok(());
        }
        Err(match transaction.error().map(|error| error.name()).unwrap_or_default().as_str() {
            "QuotaExceededError" => "That could not be saved: this browser's storage is full.".into(),
            "ConstraintError" => "That was not saved: another tab has already moved on. Reload to catch up.".into(),
            name => format!("That could not be saved: the browser gave up on writing it ({name}).").into(),
        })
    }
}

/// Has lists read again. The page's own writes do this; call it after a worker's or another tab's.
pub(super) fn changed() {
    REVISION.with(|shared| shared.update(|revision| *revision += 1));
}

/// A number that rises with each [change](changed). As a key for `use_reload`, it keeps a list up to date.
#[hook]
pub fn use_revision() -> u64 {
    *use_shared(&REVISION)
}
