//! Saves runs as the official scorecard, as CSV or as official recordings.

use gloo::file::Blob;
use serde_bytes::ByteBuf;

use super::EntriesProps;
use crate::run::{Format, Run};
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

/// A button for each kind of file, with what it is for.
#[component]
pub fn ExportButtons(EntriesProps { entries }: &EntriesProps) -> Html {
    let (task, busy) = (use_task(), use_state(|| false));
    let logs: Vec<Entry> =
        entries.iter().filter(|entry| entry.outline.source.format != Format::Scorecard).cloned().collect();
    let recordings = match logs.len() {
        0 => "A scorecard holds no moves to record.".into(),
        1 => "Every move and board, as the official toolkit writes them.".into(),
        count => format!("A zip archive of {count} recordings, as the official toolkit writes them."),
    };
    let kinds = [
        (ExportKind::Scorecard, "Scorecard", "JSON in the shape of the official scorecard.".into()),
        (ExportKind::Csv, "CSV", "A row for each level of each run, with the labels.".into()),
        (ExportKind::Recordings, if logs.len() > 1 { "Recordings" } else { "Recording" }, recordings),
    ];
    let button = |(kind, name, about): (ExportKind, &'static str, String)| {
        let disabled = *busy || (kind == ExportKind::Recordings && logs.is_empty());
        let (task, busy, entries, logs) = (task.clone(), busy.setter(), entries.clone(), logs.clone());
        let onclick = move |_| {
            let (busy, entries, logs) = (busy.clone(), entries.clone(), logs.clone());
            busy.set(true);
            task.start(async move {
                let runs = match kind {
                    ExportKind::Recordings => library::whole(&logs).await,
                    _ => Ok(entries.iter().map(|entry| Run::clone(&entry.outline)).collect()),
                };
                async { export(kind, runs?).await }.await.unwrap_or_else(notices::failed);
                busy.set(false);
            });
        };
        html! { <><button {disabled} {onclick}>{Icon::Download}{name}</button><span class="muted">{about}</span></> }
    };
    html! {
        <>
            <div class="export-kinds">{for kinds.map(button)}</div>
            <p class="muted" role="status">{busy.then_some("Writing the file. Closing this cancels it.")}</p>
        </>
    }
}
