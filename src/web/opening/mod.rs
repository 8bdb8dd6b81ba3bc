//! Files, folders, pasted text and addresses, from wherever they come in to the screen that shows them.

pub mod download;
mod gather;
mod view;

use gloo::timers::callback::Timeout;
use gloo::timers::future::TimeoutFuture;
use web_sys::{Blob, File};

pub use download::fetch;
pub use view::{DropZone, OpenButton, Opening, give_files};

use super::hooks::Task;
use super::jobs::open::{News, Open};
use super::library::{self, Packed, games};
use super::pages::library::{BACKUP_ENDING, restore};
use super::router::{self, Route};
use super::state::Shared;
use super::{Failure, notices, worker};
use crate::board::Board;
use crate::open::Opened;
use crate::run::Problem;

/// An opening that is over sooner than this shows no dialog, unless its first board is of a large file.
const QUIET_MS: u32 = 250;
const LARGE_BYTES: f64 = 20e6;
const LOOKED_UP_AT_ONCE: usize = 50;
const PROBLEMS_SHOWN: usize = 3;
const PROBLEMS_LISTED: usize = 200;

/// A file that the user gave.
#[derive(Clone, PartialEq)]
pub struct Given {
    /// With the folders that it was given in, and `/` between them.
    pub path: String,
    pub blob: Blob,
}

impl From<File> for Given {
    fn from(file: File) -> Self {
        let in_folder =
            js_sys::Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
        Self { path: in_folder.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name()), blob: file.into() }
    }
}

/// An opening under way.
#[derive(Clone, Default)]
struct Underway {
    shown: bool,
    name: String,
    doing: String,
    fraction: Option<f64>,
    first_board: Option<Board>,
}

thread_local! {
    static UNDERWAY: Shared<Option<Underway>> = Shared::default();
    static TASK: Task = Task::default();
}

/// Opens files of any kind, and goes to the screen for what they hold.
pub fn open(mut files: Vec<Given>) {
    let name = match files.as_slice() {
        [] => return notices::failed("There are no files in that folder."),
        [backup] if backup.path.ends_with(BACKUP_ENDING) => {
            return begin(backup.path.clone(), "Restoring", restore(backup.clone()));
        }
        [one] => one.path.clone(),
        many => format!("{} files", many.len()),
    };
    crate::sort::by(&mut files, |one, other| one.path.cmp(&other.path));
    let (paths, blobs): (_, Vec<Blob>) = files.into_iter().map(|file| (file.path, file.blob)).unzip();
    begin(name, "Reading", read(Open::Files(paths), blobs, Arrival::Push));
}

/// Fetches files and opens them.
pub fn open_urls(urls: Vec<String>) {
    fetch_and_read(urls, Arrival::Push);
}

/// Opens what the page's own address asks for with `?open=URL`, at the move and view that its fragment names.
pub(super) fn open_from_address() {
    let urls = router::Query::all_of_page("open");
    if !urls.is_empty() && router::current() == Route::Home {
        fetch_and_read(urls, Arrival::Replace);
    }
}

/// Whether the screen of what was opened is a step of its own in the history.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    Push,
    Replace,
}

fn fetch_and_read(urls: Vec<String>, arrival: Arrival) {
    begin(urls.join(", "), "Downloading", async move {
        let addresses = urls.iter().map(|url| download::Address::new(url)).collect::<Result<_, _>>()?;
        read(Open::Downloads(addresses), Vec::new(), arrival).await
    });
}

fn begin(name: String, doing: &str, work: impl Future<Output = Result<(), Failure>> + 'static) {
    UNDERWAY.with(|shared| shared.set(Some(Underway { name, doing: doing.into(), ..Underway::default() })));
    TASK.with(|task| {
        task.start(async {
            let _timer = Timeout::new(QUIET_MS, || report(|underway| underway.shown = true));
            work.await.unwrap_or_else(notices::failed);
            UNDERWAY.with(|shared| shared.set(None));
        });
    });
}

fn cancel() {
    TASK.with(Task::cancel);
    UNDERWAY.with(|shared| shared.set(None));
    worker::warm_up();
}

fn report(change: impl FnOnce(&mut Underway)) {
    UNDERWAY.with(|shared| shared.update(|underway| underway.as_mut().map_or((), change)));
}

async fn read(job: Open, blobs: Vec<Blob>, arrival: Arrival) -> Result<(), Failure> {
    let doing = if blobs.is_empty() { "Downloading" } else { "Reading" };
    // To send a file the browser must look it up on disk, and the page stands still meanwhile.
    for some in blobs.chunks(LOOKED_UP_AT_ONCE).skip(1) {
        TimeoutFuture::new(0).await;
        some.iter().for_each(|blob| _ = blob.size());
    }
    let job = worker::call(job).attach(blobs).on_progress(move |news| {
        report(|underway| match news {
            News::FirstBoard(board, size) => {
                underway.shown |= size.is_some_and(|size| size > LARGE_BYTES);
                underway.first_board = Some(board);
            }
            News::Read(_, Some(share)) => underway.fraction = Some(share),
            News::Read(bytes, None) => {
                (underway.doing, underway.fraction) = (format!("{doing}, {} MB so far", bytes / 1_000_000), None);
            }
            News::Replayed(share) => {
                (underway.doing, underway.fraction) = ("Rebuilding the boards".into(), Some(share));
            }
        });
    });
    let (runs, opened) = job.await?;
    let href = keep(runs, opened).await?;
    match (href, arrival) {
        (Some(href), Arrival::Push) => router::go(&href),
        (Some(href), Arrival::Replace) => router::replace_page(&href),
        (None, _) => {}
    }
    Ok(())
}

/// Puts what was found in the library, and gives the address that shows it.
async fn keep(runs: Vec<Packed>, opened: Opened) -> Result<Option<String>, Failure> {
    if !opened.problems.is_empty() {
        notices::failed(summary(&opened.problems));
    }
    let game_ids: Vec<String> = opened.games.iter().map(|game| game.info.id.clone()).collect();
    if !game_ids.is_empty() {
        games::add(opened.games).await;
    }
    let run_ids = library::add_joined(runs).await?;
    let puzzles_href = super::pages::puzzles::take_opened(opened.puzzles, &opened.problems);
    if let Some(model) = opened.model {
        super::predict::attach(model, &run_ids).await.unwrap_or_else(notices::failed);
    }
    if super::pages::studies::take_opened(opened.study, &game_ids, run_ids.len()).await? {
        return Ok(None);
    }
    Ok(match (run_ids.as_slice(), game_ids.as_slice()) {
        ([id], _) => {
            let query = opened.landing.map(|landing| super::pages::replay::landing_query(&landing, 0));
            let query = query.iter().flatten().map(|(name, value)| (*name, value.as_str()));
            Some(
                Route::Replay { id: id.clone() }
                    .href_with(&query.filter(|pair| !pair.1.is_empty()).collect::<Vec<_>>()),
            )
        }
        ([_, ..], _) => Some(Route::Runs.href()),
        ([], []) => puzzles_href,
        ([], _) if is_replaying_one_of(&game_ids).await => None,
        ([], [id]) => Some(Route::Play { game: id.clone() }.href()),
        ([], many) => {
            notices::done(format!("{} games are now in your library.", many.len()));
            Some(Route::Home.href())
        }
    })
}

/// A game that is opened on a run of its own, or on a list that has one, is meant for that run.
async fn is_replaying_one_of(game_ids: &[String]) -> bool {
    let shown = match router::current() {
        Route::Replay { id } => Vec::from_iter(library::entry(&id).await.ok().flatten()),
        Route::Runs => library::loaded().await,
        _ => return false,
    };
    let all = games::all().await;
    shown
        .iter()
        .filter_map(|entry| games::game_of(&entry.outline.setup, &all))
        .any(|game| game_ids.contains(&game.info.id))
}

/// Loads runs from the library and shows them together.
pub fn show_runs(ids: Vec<String>) {
    library::set_loaded(ids, true);
    router::go(&Route::Runs.href());
}

fn summary(problems: &[Problem]) -> Failure {
    let lines = |problems: &[Problem]| {
        problems.iter().take(PROBLEMS_LISTED).map(Problem::to_string).collect::<Vec<_>>().join("\n")
    };
    match problems.len() {
        ..=PROBLEMS_SHOWN => lines(problems).into(),
        count => Failure { message: format!("{count} files could not be opened."), detail: Some(lines(problems)) },
    }
}
