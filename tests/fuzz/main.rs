//! No input may panic or hang a parser. `docs/developing.md` says how to search for longer.

mod claims;
mod compiler;
mod input;
mod interpreter;
mod links;
mod logs;
mod mutate;
mod search;
mod studies;
#[allow(dead_code)]
#[path = "../logs/writers.rs"]
mod writers;

use std::fs;
use std::path::Path;

/// The files with this ending in and below some folders of the crate, in a fixed order.
fn files(folders: &[&str], ending: &str) -> Vec<Vec<u8>> {
    fn walk(path: &Path, ending: &str) -> Vec<Vec<u8>> {
        let Ok(entries) = fs::read_dir(path) else {
            return path.to_string_lossy().ends_with(ending).then(|| fs::read(path).unwrap()).into_iter().collect();
        };
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths.iter().flat_map(|path| walk(path, ending)).collect()
    }
    folders.iter().flat_map(|folder| walk(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), ending)).collect()
}
