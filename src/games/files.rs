//! Files by path, wherever they lie. Paths have `/` between folders.

use std::collections::BTreeMap;

/// Somewhere to look for a game's files: what was dropped, or the disk.
pub trait Files {
    fn read(&self, path: &str) -> Option<Vec<u8>>;
    /// The names in a folder, which is empty or ends in `/`. The names of folders end in `/` too.
    fn list(&self, folder: &str) -> Vec<String>;
}

impl Files for BTreeMap<String, Vec<u8>> {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.get(path).cloned()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let below = self.range(folder.to_owned()..).map_while(|(path, _)| path.strip_prefix(folder));
        let mut names: Vec<&str> = below.filter_map(|rest| rest.split_inclusive('/').next()).collect();
        names.dedup();
        names.into_iter().map(String::from).collect()
    }
}

/// The folder that holds `path`: empty, or ending in `/`.
pub fn folder_of(path: &str) -> &str {
    &path[..path.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1)]
}

/// The last part of `path`.
pub fn name_of(path: &str) -> &str {
    &path[folder_of(path).len()..]
}
