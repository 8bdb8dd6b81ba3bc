//! Turns drops and pastes into files.

use futures::future::try_join_all;
use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use super::Given;
use crate::logs::limits;
use crate::web::Failure;

/// Folders of tools, which can hold more files than everything else together.
const NOT_ENTERED: [&str; 4] = [".git", ".venv", "node_modules", "__pycache__"];

/// The files of a drop or a paste, with those in its folders. The items must be taken while the event lasts, so that
/// is done before the future is made.
pub fn transferred(transfer: &DataTransfer) -> impl Future<Output = Result<Vec<Given>, Failure>> + use<> {
    let (mut files, mut pending) = (Vec::new(), Vec::new());
    let items = transfer.items();
    for item in (0..items.length()).filter_map(|index| items.get(index)) {
        match item.webkit_get_as_entry().ok().flatten().filter(FileSystemEntry::is_directory) {
            Some(folder) => pending.push(folder),
            None => files.extend(item.get_as_file().ok().flatten().map(Given::from)),
        }
    }
    async move {
        while let Some(folder) = pending.pop() {
            let unreadable = |error| Failure::from_js(error).context(folder.full_path());
            let (folders, plain): (Vec<_>, Vec<_>) = list(folder.unchecked_ref())
                .await
                .map_err(unreadable)?
                .into_iter()
                .partition(FileSystemEntry::is_directory);
            pending.extend(folders.into_iter().filter(|folder| !NOT_ENTERED.contains(&folder.name().as_str())));
            files.extend(try_join_all(plain.iter().map(file_of)).await.map_err(unreadable)?);
            if files.len() > limits::FILES {
                return Err("That is past the limit of 200,000 files opened at once.".into());
            }
        }
        Ok(files)
    }
}

/// A folder gives its entries a hundred at a time.
async fn list(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let (reader, mut entries) = (folder.create_reader(), Vec::new());
    loop {
        let batch =
            Promise::new(&mut |done, failed| drop(reader.read_entries_with_callback_and_callback(&done, &failed)));
        let batch: Array = JsFuture::from(batch).await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(entries);
        }
        entries.extend(batch.iter().map(JsCast::unchecked_into::<FileSystemEntry>));
    }
}

async fn file_of(entry: &FileSystemEntry) -> Result<Given, JsValue> {
    let file = Promise::new(&mut |done, failed| {
        entry.unchecked_ref::<FileSystemFileEntry>().file_with_callback_and_callback(&done, &failed);
    });
    let file: File = JsFuture::from(file).await?.unchecked_into();
    Ok(Given { path: entry.full_path().trim_start_matches('/').into(), blob: file.into() })
}

/// Opens pasted text: the address of a file, or a log or a link itself.
pub fn paste(text: &str) {
    let text = text.trim();
    let is_address =
        ["https://", "http://"].iter().any(|start| text.starts_with(start)) && !text.contains(char::is_whitespace);
    if is_address && !text.contains('#') {
        super::open_urls(vec![text.into()]);
    } else if !text.is_empty() {
        super::open(vec![Given { path: "pasted text".into(), blob: gloo::file::Blob::new(text).into() }]);
    }
}
