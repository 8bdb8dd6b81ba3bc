//! Saved runs, and which of them this tab has loaded.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared as Once};
use gloo::timers::future::TimeoutFuture;
use indexmap::{IndexMap, IndexSet};
use yew::prelude::*;

use crate::run::{Format, Run};
use crate::saved::{self, Header};
use crate::web::browser::TabLock;
use crate::web::hooks::{use_load, use_reload};
use crate::web::records::run::{Card, Packed, Piece};
use crate::web::router::Route;
use crate::web::state::{Same, Shared, use_shared};
use crate::web::storage::{self, Batch, Record};
use crate::web::{Failure, drafts, notices};

/// The ids of the loaded runs are kept for the life of the tab, under this name.
const LOADED_KEY: &str = "loaded";
const SAVED_AT_ONCE: usize = 16;

fn piece_key(id: &str, first_move: usize) -> String {
    format!("{id}/{first_move:09}")
}

/// A run in the library.
#[derive(Clone)]
pub struct Entry {
    pub id: String,
    /// The run without its moves. It counts and scores like the whole.
    pub outline: Same<Run>,
    /// When it was last opened or played, in milliseconds since the Unix epoch.
    pub touched: i64,
    card: Rc<Card>,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.outline == other.outline
    }
}

impl Entry {
    fn new(id: &str, card: Card) -> Self {
        let mut outline = card.header.clone().on(Run::default());
        outline.reported.clone_from(&card.totals);
        outline.labels.cost = outline.labels.cost.or(card.cost);
        Self { id: id.to_owned(), outline: Same::new(outline), touched: card.touched, card: Rc::new(card) }
    }

    /// The address of its Replay screen.
    pub fn href(&self) -> String {
        Route::Replay { id: self.id.clone() }.href()
    }
}

/// What to call a run: the user's name for it, or its game, or its file.
pub fn title(run: &Run) -> String {
    let file = Some(crate::games::name_of(&run.source.file)).filter(|name| !name.is_empty());
    run.labels.name.as_deref().or(run.setup.game_id.as_deref()).or(file).unwrap_or("Unknown game").to_owned()
}

thread_local! {
    static ENTRIES: Shared<IndexMap<String, Entry>> = Shared::default();
    static LOADED: Shared<IndexSet<String>> = Shared::new(remembered_ids());
    /// Resolves once the saved cards are in `ENTRIES`.
    static READY: Once<LocalBoxFuture<'static, ()>> = refresh().boxed_local().shared();
    /// Runs that are on their way to storage, or that it refused.
    static UNSAVED: RefCell<HashMap<String, Rc<Piece>>> = RefCell::default();
}

fn remembered_ids() -> IndexSet<String> {
    drafts::read::<Vec<String>>(LOADED_KEY).into_iter().flatten().collect()
}

/// Catches up with what other tabs have saved. Where storage is unavailable, the first write says so.
pub(super) async fn refresh() {
    let Ok(cards) = storage::list::<Card>("").await else { return };
    let known = ENTRIES.with(Shared::get);
    let unsaved: Vec<Entry> =
        UNSAVED.with_borrow(|unsaved| unsaved.keys().filter_map(|id| known.get(id).cloned()).collect());
    let saved = cards.into_iter().map(|(id, card)| match known.get(&id) {
        Some(entry) if *entry.card == card => entry.clone(),
        _ => Entry::new(&id, card),
    });
    ENTRIES.with(|shared| shared.set(saved.chain(unsaved).map(|entry| (entry.id.clone(), entry)).collect()));
}

fn remember(entries: impl IntoIterator<Item = Entry>) {
    ENTRIES.with(|shared| shared.update(|all| all.extend(entries.into_iter().map(|entry| (entry.id.clone(), entry)))));
}

async fn ready() {
    READY.with(Clone::clone).await;
}

/// One run's entry as it is saved now, whichever tab saved it.
pub async fn entry(id: &str) -> Result<Option<Entry>, Failure> {
    ready().await;
    if UNSAVED.with_borrow(|unsaved| unsaved.contains_key(id)) {
        return Ok(ENTRIES.with(Shared::get).get(id).cloned());
    }
    Ok(storage::get(id).await?.map(|card| Entry::new(id, card)))
}

/// The whole run.
pub async fn run(id: &str) -> Result<Run, Failure> {
    let missing = "This run is not in this browser's library. Open its file again, or ask for a link made with Share.";
    let header = entry(id).await?.ok_or(missing)?.card.header.clone();
    if let Some(piece) = UNSAVED.with_borrow(|unsaved| unsaved.get(id).cloned()) {
        return Ok(saved::join(header, [piece.0.as_slice()])?);
    }
    let pieces = storage::list::<Piece>(&format!("{id}/")).await?;
    Ok(saved::join(header, pieces.iter().map(|(_, piece)| piece.0.as_slice()))?)
}

/// Keeps a run and loads it. Gives its id.
pub async fn add(run: &Run) -> String {
    let packed = Packed::of(run);
    let id = packed.id.clone();
    add_packed(vec![packed]).await;
    id
}

/// A log's name, guid, starting time and pass.
type Session<'a> = (&'a str, Option<&'a str>, Option<i64>, Option<u32>);

/// What stays the same when a log is opened again after it has grown, or with its scorecard or its game.
fn session_of(run: &Run) -> Option<Session<'_>> {
    let (source, name) = (&run.source, crate::games::name_of(&run.source.file));
    match (source.guid.as_deref(), run.started) {
        _ if name.is_empty() || run.part.is_some() => None,
        (None, None) => (source.file != name).then_some((source.file.as_str(), None, None, source.pass)),
        (guid, started) => Some((name, guid, started, source.pass)),
    }
}

/// Keeps runs and loads them. One that is here already keeps its labels, and an earlier reading of the same log is
/// unloaded, so that it is not counted twice.
///
/// They can be used at once. Saving goes on in the background; if it fails, a notice says so and they last for the visit.
pub async fn add_packed(runs: Vec<Packed>) {
    ready().await;
    // Another tab may have labelled one of these runs, or deleted its moves.
    let saved = futures::future::join_all(runs.iter().map(|run| entry(&run.id))).await;
    let known = ENTRIES.with(Shared::get);
    let mut entries = Vec::new();
    for (Packed { id, card, piece }, saved) in runs.into_iter().zip(saved) {
        match saved.ok().flatten() {
            Some(entry) => entries.push(Entry::new(&id, Card { touched: card.touched, ..Card::clone(&entry.card) })),
            None => {
                entries.push(Entry::new(&id, card));
                UNSAVED.with_borrow_mut(|unsaved| unsaved.insert(id, Rc::new(piece)));
            }
        }
    }
    let sessions: HashSet<_> = entries.iter().filter_map(|entry| session_of(&entry.outline)).collect();
    let is_superseded = |entry: &&Entry| session_of(&entry.outline).is_some_and(|session| sessions.contains(&session));
    set_loaded(known.values().filter(is_superseded).map(|entry| entry.id.clone()), false);
    remember(entries.clone());
    set_loaded(entries.iter().map(|entry| entry.id.clone()), true);
    notices::attempt(async move {
        // A few at a time, so that the page can draw first and in between.
        for some in entries.chunks(SAVED_AT_ONCE) {
            TimeoutFuture::new(0).await;
            let ids = Vec::from_iter(some.iter().map(|entry| entry.id.clone()));
            write(&ids).await.map_err(|failure| failure.context("What you opened will be gone after a reload"))?;
        }
        Ok(())
    });
}

/// Saves runs' cards as they are in memory, and their moves too if those are unsaved.
async fn write(ids: &[String]) -> Result<(), Failure> {
    let (all, mut batch, mut pieces) = (ENTRIES.with(Shared::get), Batch::default(), Vec::new());
    for Entry { id, card, .. } in ids.iter().filter_map(|id| all.get(id)) {
        batch = batch.put(id, &**card);
        if let Some(piece) = UNSAVED.with_borrow(|unsaved| unsaved.get(id).cloned()) {
            batch = batch.delete_all::<Piece>(&format!("{id}/")).put(&piece_key(id, 0), &*piece);
            pieces.push((id, piece));
        }
    }
    batch.commit().await?;
    UNSAVED.with_borrow_mut(|unsaved| {
        for (id, written) in pieces {
            if unsaved.get(id).is_some_and(|now| Rc::ptr_eq(now, &written)) {
                unsaved.remove(id);
            }
        }
    });
    Ok(())
}

/// Puts another version of a run, such as one with its boards rebuilt, under the same id.
pub async fn replace(id: &str, Packed { card, piece, .. }: Packed) -> Result<(), Failure> {
    ready().await;
    UNSAVED.with_borrow_mut(|unsaved| unsaved.insert(id.to_owned(), Rc::new(piece)));
    remember([Entry::new(id, card)]);
    // The screen that asked for this is about to be drawn again, which cancels what it awaits.
    let id = id.to_owned();
    storage::to_the_end(async move { write(&[id]).await }).await
}

/// Changes what is known of runs beside their moves, such as labels, notes or baselines. `change` sees no moves.
pub async fn edit(ids: &[String], mut change: impl FnMut(&mut Run)) -> Result<(), Failure> {
    let mut edited = Vec::new();
    for id in ids {
        let Some(entry) = entry(id).await? else { continue };
        let mut run = entry.card.header.clone().on(Run::default());
        change(&mut run);
        edited.push(Entry::new(id, Card { header: Header::of(&run), ..Card::clone(&entry.card) }));
    }
    remember(edited);
    write(ids).await
}

/// Saves a run in play, of which `saved` moves are saved already. It fails if another tab has saved the next one.
///
/// The run is not loaded: as a game's best run, it would slip into the total of an agent's logs.
pub async fn save_play(id: &str, run: &Run, saved: Option<usize>) -> Result<(), Failure> {
    ready().await;
    let card = Card::of(run);
    let batch = Batch::default().put(id, &card);
    let batch = match saved {
        None => batch.add_new(&piece_key(id, 0), &Piece(saved::piece(run).into())),
        Some(saved) if saved == run.moves.len() => batch,
        Some(saved) => batch.add_new(&piece_key(id, saved + 1), &Piece(saved::later_piece(run, saved).into())),
    };
    batch.commit().await?;
    remember([Entry::new(id, card)]);
    Ok(())
}

/// Counts again those runs among `lists` of records to which a backup has added moves.
pub async fn recount(lists: &[String]) -> Result<(), Failure> {
    for id in lists.iter().filter_map(|list| list.strip_prefix(Piece::KIND)?.strip_prefix('/')) {
        storage::put(id, &Card::of(&run(id).await?)).await?;
    }
    Ok(())
}

/// The right to add moves to a run, unless another tab has it.
pub async fn lock(id: &str) -> Option<TabLock> {
    TabLock::try_acquire(&format!("run/{id}")).await
}

/// Deletes runs for good.
pub async fn delete(ids: &[String]) -> Result<(), Failure> {
    // The tab that is playing a run would go on adding moves to nothing.
    let all = ENTRIES.with(Shared::get);
    let played =
        ids.iter().filter(|id| all.get(*id).is_some_and(|entry| entry.outline.source.format == Format::Played));
    let locks: Option<Vec<_>> = futures::future::join_all(played.map(|id| lock(id))).await.into_iter().collect();
    let _locks = locks.ok_or("Nothing was deleted: a run is being played in another tab.")?;
    let remove = |batch: Batch, id: &String| batch.delete::<Card>(id).delete_all::<Piece>(&format!("{id}/"));
    ids.iter().fold(Batch::default(), remove).commit().await?;
    let gone: IndexSet<_> = ids.iter().collect();
    UNSAVED.with_borrow_mut(|unsaved| unsaved.retain(|id, _| !gone.contains(id)));
    ENTRIES.with(|shared| shared.update(|all| all.retain(|id, _| !gone.contains(id))));
    Ok(())
}

/// Puts runs on the Runs screen and its scorecard, or takes them off. They stay in the library.
pub fn set_loaded(ids: impl IntoIterator<Item = String>, on: bool) {
    let ids: IndexSet<String> = ids.into_iter().collect();
    LOADED.with(|shared| {
        shared.update(|loaded| if on { loaded.extend(ids) } else { loaded.retain(|id| !ids.contains(id)) });
        drafts::keep(LOADED_KEY, &Vec::from_iter(shared.get().iter().cloned()));
    });
}

/// The runs that this tab has loaded, in the order in which they came.
pub async fn loaded() -> Vec<Entry> {
    ready().await;
    let all = ENTRIES.with(Shared::get);
    LOADED.with(Shared::get).iter().filter_map(|id| all.get(id).cloned()).collect()
}

/// Every run in the library as it is saved now, the latest first.
pub async fn entries() -> Vec<Entry> {
    ready().await;
    refresh().await;
    latest_first(&ENTRIES.with(Shared::get))
}

fn latest_first(all: &IndexMap<String, Entry>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = all.values().cloned().collect();
    crate::sort::by_key(&mut entries, |entry| std::cmp::Reverse(entry.touched));
    entries
}

/// Every run in the library, the latest first; `None` for the moment that it takes to read them.
#[hook]
pub fn use_entries() -> Option<Same<Vec<Entry>>> {
    let is_ready = use_load((), |()| ready().map(Ok)).is_some();
    let all = use_shared(&ENTRIES);
    let entries = use_memo(all, |all| latest_first(all));
    is_ready.then_some(Same(entries))
}

/// [`loaded`], kept up to date.
#[hook]
pub fn use_loaded() -> Option<Same<Vec<Entry>>> {
    let is_ready = use_load((), |()| ready().map(Ok)).is_some();
    let all = use_shared(&ENTRIES);
    let loaded = use_shared(&LOADED);
    let entries =
        use_memo((all, loaded), |(all, loaded)| loaded.iter().filter_map(|id| all.get(id).cloned()).collect());
    is_ready.then_some(Same(entries))
}

/// A whole run, read again whenever it is edited. Until the new one is there, the old one stands.
#[hook]
pub fn use_run(id: &str) -> Option<Result<Same<Run>, Failure>> {
    let entry = use_shared(&ENTRIES).get(id).cloned();
    use_reload(id.to_owned(), entry, |id| async move { run(&id).await })
}
