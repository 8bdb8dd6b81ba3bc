//! Files, folders, pasted text and addresses, from wherever they come in to the screen that shows them.

mod gather;
mod view;

use std::cell::OnceCell;

use futures::future::LocalBoxFuture;
use gloo::timers::callback::Timeout;
use gloo::timers::future::TimeoutFuture;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File};

pub use view::{DropZone, OpenButton, Opening, give_files};

use super::hooks::Task;
use super::jobs::open::{News, Open};
use super::library::{self, BACKUP_ENDING, restore};
use super::records::Packed;
use super::router::{self, Route};
use super::state::Shared;
use super::{Failure, download, notices, worker};
use crate::board::Board;
use crate::open::Opened;

/// An opening that is over sooner than this shows no dialog, unless its first board is of a large file.
const QUIET_MS: u32 = 250;
const LARGE_BYTES: f64 = 20e6;
const LOOKED_UP_AT_ONCE: usize = 50;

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

/// Takes what was found, and gives the address that shows it.
type Receiver = fn(Vec<Packed>, Opened) -> LocalBoxFuture<'static, Result<Option<String>, Failure>>;

thread_local! {
    static RECEIVER: OnceCell<Receiver> = const { OnceCell::new() };
    static UNDERWAY: Shared<Option<Underway>> = Shared::default();
    static TASK: Task = Task::default();
}

/// Names who takes what is opened. The app does so as it starts, since only the screens know what to do with it.
pub fn deliver_to(receiver: Receiver) {
    RECEIVER.with(|cell| _ = cell.set(receiver));
}

/// Opens files of any kind, and goes to the screen for what they hold.
pub fn open(mut files: Vec<Given>) {
    let name = match files.as_slice() {
        [] => return notices::failed("There are no files in that folder."),
        [backup] if backup.path.ends_with(BACKUP_ENDING) => {
            return begin(backup.path.clone(), "Restoring", restore(backup.path.clone(), backup.blob.clone()));
        }
        [one] => one.path.clone(),
        many => format!("{} files", many.len()),
    };
    crate::sort::by(&mut files, |one, other| one.path.cmp(&other.path));
    let (paths, blobs): (_, Vec<Blob>) = files.into_iter().map(|file| (file.path, file.blob)).unzip();
    begin(name, "Reading", read(Open::Files(paths), blobs, Arrival::Push));
}

/// Downloads a small file whole.
pub async fn fetch(address: &str) -> Result<Given, Failure> {
    let address = download::Address::new(address)?;
    let response = address.request().await.map_err(|failure| failure.context(&address.given))?;
    let body = web_sys::Response::from(response).blob().map_err(Failure::from_js)?;
    let blob = JsFuture::from(body).await.map_err(|_| Failure::from(download::BROKEN).context(&address.given))?;
    Ok(Given { path: address.name, blob: blob.into() })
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
    let receive = RECEIVER.with(|cell| cell.get().copied()).ok_or("The app has not started.")?;
    let href = receive(runs, opened).await?;
    match (href, arrival) {
        (Some(href), Arrival::Push) => router::go(&href),
        (Some(href), Arrival::Replace) => router::replace_page(&href),
        (None, _) => {}
    }
    Ok(())
}

/// Loads runs from the library and shows them together.
pub fn show_runs(ids: Vec<String>) {
    library::set_loaded(ids, true);
    router::go(&Route::Runs.href());
}
