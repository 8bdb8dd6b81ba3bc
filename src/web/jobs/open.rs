//! Opens the files that a user gave, or gave the addresses of.

use std::cell::Cell;
use std::task::{Poll, Waker};

use futures::StreamExt;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use web_sys::Blob;

use super::stream::Stream;
use crate::board::Board;
use crate::open::{self, Opened, Opener, Options};
use crate::web::Failure;
use crate::web::download;
use crate::web::records::{self, Packed};
use crate::web::worker::{Context, Job};

/// Files that are asked for before their turn. A browser makes at most six connections to a host.
const AHEAD: usize = 5;

#[derive(Serialize, Deserialize)]
pub enum Open {
    /// The paths of the attached files.
    Files(Vec<String>),
    Downloads(Vec<download::Address>),
}

#[derive(Serialize, Deserialize)]
pub enum News {
    /// With the size of its file in bytes, where that is known.
    FirstBoard(Board, Option<f64>),
    /// The bytes that have been read, and their share of all, where that is known.
    Read(u64, Option<f64>),
    /// The share of the runs that has been played again, to rebuild their boards.
    Replayed(f64),
}

enum Input {
    File(String, Blob),
    Download(download::Address),
}

impl Input {
    /// Its part in the progress bar. A download's size is not known until it begins.
    fn weight(&self) -> f64 {
        if let Self::File(_, blob) = self { blob.size() } else { 1.0 }
    }

    /// Its stream, and its size if that is known.
    async fn begin(&self, task: Waker) -> Result<(Stream, Option<f64>), Failure> {
        let (body, size, broken) = match self {
            Self::File(_, blob) => {
                (blob.stream(), Some(blob.size()), "the browser cannot read this file; it may have changed or moved")
            }
            Self::Download(address) => {
                let response = address.request().await?;
                let size = response.headers().get("content-length").and_then(|length| length.parse().ok());
                (response.body().ok_or("this file is empty")?, size, download::BROKEN)
            }
        };
        Ok((Stream::new(&body, size, broken, task).map_err(Failure::from_js)?, size))
    }
}

/// The file that is being read, as a stretch of the progress bar.
#[derive(Clone, Copy, Default)]
struct Stretch {
    start: f64,
    length: f64,
    bytes_before: u64,
    size: Option<f64>,
}

impl Stretch {
    /// A host that compresses a file gives the size on the wire, which the bytes read then outgrow.
    fn share(self, bytes: u64) -> Option<f64> {
        let own = (bytes - self.bytes_before) as f64 / self.size?.max(1.0);
        (own <= 1.0).then_some(self.start + self.length * own)
    }
}

impl Job for Open {
    /// The runs, ready for the library, and all else that was found.
    type Output = (Vec<Packed>, Opened);
    type Progress = News;

    async fn run(self, context: &Context<Self>) -> Result<Self::Output, Failure> {
        let blobs = context.attachments.iter().cloned().map(JsCast::unchecked_into);
        let inputs: Vec<Input> = match self {
            Self::Files(paths) => paths.into_iter().zip(blobs).map(|(path, blob)| Input::File(path, blob)).collect(),
            Self::Downloads(addresses) => addresses.into_iter().map(Input::Download).collect(),
        };
        let (stretch, read) = (Cell::new(Stretch::default()), Cell::new(0));
        let watch = |progress: open::Progress| {
            let news = match progress {
                open::Progress::FirstBoard(board) => {
                    return context.progress(&News::FirstBoard(board.clone(), stretch.get().size));
                }
                open::Progress::Read(bytes) => {
                    read.set(bytes);
                    News::Read(bytes, stretch.get().share(bytes))
                }
                open::Progress::Replayed(done, of) => News::Replayed(done as f64 / of as f64),
            };
            context.paced_progress(&news);
        };
        let mut opener = Opener::new(&watch);
        let reading = async {
            let task = &std::future::poll_fn(|context| Poll::Ready(context.waker().clone())).await;
            let total = inputs.iter().map(Input::weight).sum::<f64>().max(1.0);
            let begun = inputs.iter().map(|input| async move { (input, input.begin(task.clone()).await) });
            let mut begun = futures::stream::iter(begun).buffered(AHEAD);
            while let Some((input, stream)) = begun.next().await {
                let (last, size) = (stretch.get(), stream.as_ref().ok().and_then(|&(_, size)| size));
                let (start, length) = (last.start + last.length, input.weight() / total);
                stretch.set(Stretch { start, length, bytes_before: read.get(), size });
                match (input, stream) {
                    (Input::File(path, _), Ok((stream, _))) => opener.add_stream(path, stream).await,
                    (Input::Download(address), Ok((stream, _))) => opener.add_stream(&address.name, stream).await,
                    (Input::File(path, _), Err(failure)) => opener.fail(path, failure.message),
                    (Input::Download(address), Err(failure)) => opener.fail(&address.given, failure.message),
                }
            }
        };
        let (library, ()) = futures::future::join(records::game::all(), reading).await;
        let mut opened = opener.finish(&Options { library: library?, ..Options::default() });
        let runs = std::mem::take(&mut opened.runs).into_iter().map(|run| Packed::of(&run)).collect();
        Ok((runs, opened))
    }
}
