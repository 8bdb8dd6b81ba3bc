//! What the Runs screen asks of the worker.

use std::io::{self, BufWriter, Write};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::logs;
use crate::open::{self, Rejoined};
use crate::run::Run;
use crate::score::{Rules, Scorecard};
use crate::web::Failure;
use crate::web::records::Packed;
use crate::web::worker::{Context, Job};

const CHUNK_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExportKind {
    Scorecard,
    Csv,
    /// One file for one run, and a zip archive for several.
    Recordings,
    /// arc-skill's format, for one run.
    Events,
}

/// Writes runs out and gives the file's name. The file comes in pieces, as progress, since it can outgrow the worker.
#[derive(Serialize, Deserialize)]
pub struct Export(pub ExportKind, pub Vec<Run>);

struct Pieces<'a>(&'a Context<Export>);

impl Write for Pieces<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.progress(&ByteBuf::from(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Job for Export {
    type Output = String;
    type Progress = ByteBuf;

    async fn run(self, context: &Context<Self>) -> Result<String, Failure> {
        let mut out = BufWriter::with_capacity(CHUNK_BYTES, Pieces(context));
        let name = match (self.0, self.1.as_slice()) {
            (ExportKind::Scorecard, runs) => {
                serde_json::to_writer_pretty(&mut out, &Scorecard::of(runs, &Rules::CURRENT))?;
                "scorecard.json".into()
            }
            (ExportKind::Csv, runs) => logs::write_csv(runs, &mut out).map(|()| "runs.csv".into())?,
            (ExportKind::Recordings, [run]) => {
                logs::write_recording(run, &mut out).map(|()| logs::recording_name(run))?
            }
            (ExportKind::Events, [run]) => logs::write_events(run, &mut out).map(|()| "events.jsonl".into())?,
            (ExportKind::Recordings | ExportKind::Events, runs) => {
                logs::write_archive(runs, &mut out).map(|()| "recordings.zip".into())?
            }
        };
        out.flush()?;
        Ok(name)
    }
}

/// Joins the runs that were loaded with those just opened. Gives the places of those that stand, and the new ones.
#[derive(Serialize, Deserialize)]
pub struct Rejoin(pub Vec<Run>, pub Vec<Run>);

impl Job for Rejoin {
    type Output = (Vec<usize>, Vec<Packed>);
    type Progress = ();

    async fn run(self, _: &Context<Self>) -> Result<Self::Output, Failure> {
        let (mut kept, mut joined) = (Vec::new(), Vec::new());
        for outcome in open::rejoin(self.0, self.1) {
            match outcome {
                Rejoined::Kept(place) => kept.push(place),
                Rejoined::Joined(run) => joined.push(Packed::of(&run)),
            }
        }
        Ok((kept, joined))
    }
}
