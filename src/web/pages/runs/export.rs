//! Saves runs as the official scorecard, as CSV or as official recordings.

use gloo::file::Blob;
use serde_bytes::ByteBuf;

use crate::run::{Format, Run};
use crate::score::left_out;
use crate::web::jobs::runs::{Export, ExportKind};
use crate::web::library::Entry;
use crate::web::prelude::*;

/// Writes `runs` in the worker and downloads the file.
pub async fn export(kind: ExportKind, runs: Vec<Run>) -> Result<(), Failure> {
    // The browser keeps blobs outside the page's own memory, and on disk if they are large.
    let pieces = js_sys::Array::new();
    let mut same_pieces = pieces.clone();
    let keep = move |piece: ByteBuf| same_pieces.extend([Blob::new(piece.as_slice())]);
    let name = worker::call(Export(kind, runs)).on_progress(keep).await?;
    browser::download_blob(&name, web_sys::Blob::new_with_blob_sequence(&pieces).map_err(Failure::from_js)?);
    Ok(())
}

/// What is to be exported.
#[derive(Clone, PartialEq)]
pub enum Exported {
    /// Runs in the library, which are read whole only if their moves are wanted.
    Entries(Same<Vec<Entry>>),
    Run(Same<Run>),
}

fn has_moves(run: &Run) -> bool {
    run.source.format != Format::Scorecard
}

impl Exported {
    fn outlines(&self) -> Vec<&Run> {
        match self {
            Self::Entries(entries) => entries.iter().map(|entry| &*entry.outline).collect(),
            Self::Run(run) => vec![run],
        }
    }

    async fn save(&self, kind: ExportKind) -> Result<(), Failure> {
        let runs = match (self, kind) {
            (_, ExportKind::Scorecard | ExportKind::Csv) => self.outlines().into_iter().map(Run::outline).collect(),
            (Self::Run(run), _) => vec![Run::clone(run)],
            (Self::Entries(entries), _) => {
                library::whole(&Vec::from_iter(entries.iter().filter(|entry| has_moves(&entry.outline)).cloned()))
                    .await?
            }
        };
        export(kind, runs).await
    }
}

#[derive(PartialEq, Properties)]
pub struct ExportProps {
    pub what: Exported,
}

/// A button, and its dialog of the kinds of file.
#[component]
pub fn ExportButton(ExportProps { what }: &ExportProps) -> Html {
    let open = use_state(|| false);
    let (show, hide, count) = (open.setter(), open.setter(), what.outlines().len());
    html! {
        <>
            <button disabled={count == 0} onclick={move |_| show.set(true)}>{Icon::Download}{"Export"}</button>
            if *open {
                <Dialog title={format!("Export {}", plural(count, "run"))} on_close={move |()| hide.set(false)}>
                    <Kinds what={what.clone()} />
                </Dialog>
            }
        </>
    }
}

#[component]
fn Kinds(ExportProps { what }: &ExportProps) -> Html {
    let (task, busy) = (use_task(), use_state(|| false));
    let outlines = what.outlines();
    let logs = outlines.iter().filter(|run| has_moves(run)).count();
    let counts = outlines.iter().any(|run| left_out(run).is_none());
    let recordings = match logs {
        0 => "A scorecard holds no moves to record.".into(),
        1 => "Every move, board and thought, as the official toolkit writes them.".into(),
        count => format!("A zip archive of {count} recordings, as the official toolkit writes them."),
    };
    let card = if counts {
        "JSON in the shape of the official scorecard."
    } else {
        "Practice runs and parts of runs are on no scorecard."
    };
    let mut kinds = vec![
        (ExportKind::Recordings, if logs > 1 { "Recordings" } else { "Recording" }, recordings, logs > 0),
        (ExportKind::Scorecard, "Scorecard", card.into(), counts),
        (ExportKind::Csv, "CSV", "A row for each level of each run, with the labels.".into(), true),
    ];
    if matches!(what, Exported::Run(run) if run.has_boards() && run.moves.iter().any(|played| played.prediction.is_some()))
    {
        kinds.push((
            ExportKind::Events,
            "arc-skill",
            "An events.jsonl, with the claims and their grades.".into(),
            true,
        ));
    }
    let button = |(kind, name, about, possible): (ExportKind, &'static str, String, bool)| {
        let (disabled, task, busy, what) = (*busy || !possible, task.clone(), busy.setter(), what.clone());
        let onclick = move |_| {
            let (busy, what) = (busy.clone(), what.clone());
            busy.set(true);
            task.start(async move {
                what.save(kind).await.unwrap_or_else(notices::failed);
                busy.set(false);
            });
        };
        html! { <><button {disabled} {onclick}>{Icon::Download}{name}</button><span class="muted">{about}</span></> }
    };
    html! {
        <>
            <div class="export-kinds">{for kinds.into_iter().map(button)}</div>
            if *busy {
                <p class="muted" role="status">{"Writing the file. Closing this cancels it."}</p>
            }
        </>
    }
}
