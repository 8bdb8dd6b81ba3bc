//! The files that are not logs, kept for whoever can use them.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::{self, Read};

use super::Opened;
use crate::games::{self, Game, folder_of, name_of};
use crate::logs::{limits, read_up_to};
use crate::run::Problem;

/// How many files are named when nothing in a folder could be opened.
const NAMED: usize = 5;
const OTHER_ARCHIVE: &str = "of archives, only zip and gzip can be opened: unpack this one and open the folder";

/// Files by path, unpacked and as UTF-8, and which of them have been put to use.
#[derive(Default)]
pub struct Leftovers {
    files: BTreeMap<String, Vec<u8>>,
    picked: BTreeSet<String>,
    claimed: BTreeSet<String>,
    bytes: usize,
    skipped: usize,
    /// The first archive that was skipped for being of another kind.
    archive: Option<String>,
}

impl Leftovers {
    /// Offers each unclaimed file to `take`, with its path, in order of path. It answers whether it took the file.
    pub fn claim(&mut self, mut take: impl FnMut(&str, &[u8]) -> bool) {
        for (path, bytes) in &self.files {
            if !self.claimed.contains(path) && take(path, bytes) {
                self.claimed.insert(path.clone());
            }
        }
    }

    /// The paths of the files that the user picked one by one.
    pub(super) fn picked(&self) -> BTreeSet<String> {
        self.picked.clone()
    }

    pub(super) fn skip(&mut self) {
        self.skipped += 1;
    }

    pub(super) fn skip_archive(&mut self, path: &str, picked: bool) -> io::Result<()> {
        self.skip();
        self.archive.get_or_insert_with(|| path.into());
        if picked { Err(io::Error::other(OTHER_ARCHIVE)) } else { Ok(()) }
    }

    pub(super) async fn keep(&mut self, path: &str, picked: bool, reader: &mut dyn Read) -> io::Result<()> {
        let bytes = read_up_to(reader, limits::OTHER_FILE_BYTES + 1).await?;
        let is_binary = bytes.iter().take(1024).any(|&byte| byte == 0);
        if bytes.len() as u64 > limits::OTHER_FILE_BYTES || (is_binary && bytes.len() > 1 << 16) {
            self.skip();
            return if picked { Err(io::Error::other(why_not(path, &bytes))) } else { Ok(()) };
        }
        if self.bytes + bytes.len() > limits::OTHER_FILES_BYTES {
            return Err(limits::exceeded("512 MB of files that are not logs"));
        }
        self.bytes += bytes.len();
        let mut path = path.strip_suffix(".gz").unwrap_or(path).to_owned();
        // Files picked from different folders may share a name.
        if self.files.get(&path).is_some_and(|other| *other != bytes) {
            path = format!("{}({}) {}", folder_of(&path), self.files.len(), name_of(&path));
        }
        self.picked.extend(picked.then(|| path.clone()));
        self.files.insert(path, bytes);
        Ok(())
    }

    pub(super) fn claim_games(&mut self) -> Vec<Result<Game, Problem>> {
        let found = games::find_games(&self.files);
        let own: HashSet<&[u8]> =
            found.iter().flatten().flat_map(|game| game.source.files.values()).map(Vec::as_slice).collect();
        let failed: HashSet<&str> = found.iter().filter_map(|game| Some(game.as_ref().err()?.file.as_str())).collect();
        self.claim(|path, bytes| {
            own.contains(bytes) || failed.contains(path) || games::is_game(bytes) && !failed.is_empty()
        });
        found
    }

    /// Says what is wrong with the files that nothing claimed, where the user is likely to have meant them.
    pub(super) fn report(self, opened: &mut Opened) {
        let mut named = if opened.is_empty() && opened.problems.is_empty() { NAMED } else { 0 };
        opened.skipped = self.skipped;
        opened.problems.extend(self.archive.filter(|_| named > 0).map(|path| Problem::new(&path, OTHER_ARCHIVE)));
        for (path, bytes) in self.files.iter().filter(|(path, _)| !self.claimed.contains(*path)) {
            // arc-skill's activity file lies beside its log, and may have nothing to tell.
            let is_named_as_log =
                path.ends_with(".jsonl") && name_of(path) != "activity.jsonl" || name_of(path) == "logs.txt";
            let is_lost_log = is_lfs_pointer(bytes) || (is_named_as_log && stand_in(bytes).is_some());
            if self.picked.contains(path) || is_lost_log || named > 0 {
                named = named.saturating_sub(1);
                opened.problems.push(Problem { line: bad_line(bytes), ..Problem::new(path, why_not(path, bytes)) });
            } else {
                opened.skipped += 1;
            }
        }
        if opened.is_empty() && opened.problems.is_empty() {
            opened.problems.push(Problem::new("", "there is no log or game here"));
        }
    }
}

fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(b"version https://git-lfs")
}

fn is_html(bytes: &[u8]) -> bool {
    let start = bytes.trim_ascii_start();
    [&b"<!doctype html"[..], b"<html", b"<?xml"]
        .iter()
        .any(|tag| start.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag)))
}

/// What is wrong with the first JSON value, in a file that begins as JSON does.
fn json_error(bytes: &[u8]) -> Option<serde_json::Error> {
    let text = String::from_utf8_lossy(bytes);
    let first = serde_json::Deserializer::from_str(&text).into_iter::<serde::de::IgnoredAny>().next()?;
    first.err().filter(|_| bytes.trim_ascii_start().starts_with(b"{"))
}

fn bad_line(bytes: &[u8]) -> Option<u32> {
    json_error(bytes).map(|error| error.line() as u32)
}

/// What a file is, if it is what a failed download leaves in place of the real one.
pub fn stand_in(bytes: &[u8]) -> Option<&'static str> {
    Some(match () {
        () if bytes.trim_ascii().is_empty() => "this file is empty",
        () if is_lfs_pointer(bytes) => {
            "this is a Git LFS pointer, not the file itself: run `git lfs pull`, or download the raw file"
        }
        () if is_html(bytes) => "this is a web page, probably an error or a preview: download the raw file instead",
        () => return None,
    })
}

pub(super) fn why_not(path: &str, bytes: &[u8]) -> String {
    let has = |text: &str| memchr::memmem::find(&bytes[..bytes.len().min(1 << 16)], text.as_bytes()).is_some();

    let message = match () {
        () if let Some(what) = stand_in(bytes) => what,
        () if bytes.len() as u64 > limits::OTHER_FILE_BYTES => {
            "this is not a log, and other files may hold 64 MB at most"
        }
        () if bytes.iter().take(1024).any(|&byte| byte == 0) => "this is not text, so it is neither a log nor a game",
        () if has("\"seed_scores\"") || has("\"trial_scores\"") => {
            "this holds scores only: open the events files or benchmark.json beside it"
        }
        () if name_of(path) == "actions.json" && has("\"actions\"") => {
            "this is PRO-LONG's last plan, not a run: open logs.txt"
        }
        () if path.ends_with(".py") => "this Python file defines no subclass of ARCBaseGame",
        () => match json_error(bytes) {
            Some(error) => return format!("this is not valid JSON: {error}"),
            None if has("\"game_id\"") => {
                "this describes a game or a run, but is not a log: open it together with the log or the game"
            }
            None => "this is not a log, a scorecard, a game or anything else that arcscope opens",
        },
    };
    message.into()
}
