//! Reading, joining, scoring and writing logs.

mod command_line;
mod damage;
mod formats;
mod joins;
mod real;
mod replay;
mod saved;
mod toolkit;
mod writers;

use std::path::{Path, PathBuf};

use arcscope::open::{Opened, Opener, Options};
use arcscope::run::Run;

/// A folder of the shared data, or `None`, saying so, where that is absent.
fn shared(folder: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(folder);
    if !path.exists() {
        eprintln!("skipped: ../shared/data/{folder} is absent");
    }
    path.exists().then_some(path)
}

fn from_environment(name: &str) -> Option<PathBuf> {
    let value = std::env::var_os(name).filter(|value| !value.is_empty());
    if value.is_none() {
        eprintln!("skipped: {name} is not set");
    }
    value.map(PathBuf::from)
}

fn open_with(files: &[(&str, &[u8])], options: &Options) -> Opened {
    let mut opener = Opener::new(&|_| {});
    files.iter().for_each(|&(path, bytes)| opener.add(path, bytes));
    opener.finish(options)
}

fn open(files: &[(&str, &[u8])]) -> Opened {
    open_with(files, &Options::default())
}

/// The only run in these files, all of which must open.
fn one(files: &[(&str, &[u8])]) -> Run {
    let mut opened = open(files);
    assert_eq!((opened.runs.len(), &opened.problems), (1, &Vec::new()));
    opened.runs.remove(0)
}

fn read(text: impl AsRef<[u8]>) -> Run {
    one(&[("log", text.as_ref())])
}

fn recording(run: &Run) -> String {
    let mut bytes = Vec::new();
    arcscope::logs::write_recording(run, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Asserts that two runs have the same actions, levels and settled boards.
#[track_caller]
fn assert_same_play(a: &Run, b: &Run, what: &str) {
    let moves = |run: &Run| run.moves.iter().map(|played| (played.action, played.levels_done)).collect::<Vec<_>>();
    assert_eq!(moves(a), moves(b), "{what}");
    assert!((0..=a.moves.len()).all(|number| a.settled(number) == b.settled(number)), "{what}: the boards differ");
}
