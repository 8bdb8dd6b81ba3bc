//! Opens the files that a user gave.

use std::cell::Cell;

use js_sys::Date;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use web_sys::Blob;

use super::blob::BlobReader;
use crate::board::Board;
use crate::open::{self, Opened, Opener, Options};
use crate::web::Failure;
use crate::web::library::{Packed, games};
use crate::web::worker::{Context, Job};

const REPORT_EVERY_MS: f64 = 100.0;

/// The paths of the attached files.
#[derive(Serialize, Deserialize)]
pub struct Open(pub Vec<String>);

#[derive(Serialize, Deserialize)]
pub enum News {
    FirstBoard(Board),
    /// The share of the bytes that has been read.
    Read(f64),
    /// The share of the runs that has been played again, to rebuild their boards.
    Replayed(f64),
}

impl Job for Open {
    /// The runs, ready for the library, and all else that was found.
    type Output = (Vec<Packed>, Opened);
    type Progress = News;

    async fn run(self, context: &Context<Self>) -> Result<Self::Output, Failure> {
        let blobs: Vec<Blob> = context.attachments.iter().cloned().map(JsCast::unchecked_into).collect();
        let total = blobs.iter().map(Blob::size).sum::<f64>().max(1.0);
        let reported = Cell::new(Date::now());
        let watch = |progress: open::Progress| {
            let news = match progress {
                open::Progress::FirstBoard(board) => News::FirstBoard(board.clone()),
                _ if Date::now() - reported.get() < REPORT_EVERY_MS => return,
                open::Progress::Read(bytes) => News::Read(bytes as f64 / total),
                open::Progress::Replayed(done, of) => News::Replayed(done as f64 / of as f64),
            };
            reported.set(Date::now());
            context.progress(&news);
        };
        let mut opener = Opener::new(&watch);
        for (path, blob) in self.0.iter().zip(blobs) {
            opener.add(path, BlobReader::new(blob));
        }
        let mut opened = opener.finish(&Options { library: games::own().await?, ..Options::default() });
        let runs = std::mem::take(&mut opened.runs).into_iter().map(|run| Packed::of(&run)).collect();
        Ok((runs, opened))
    }
}
