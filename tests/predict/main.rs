//! Claims, grades, marks and world models, against real logs and generated boards.

mod claims;
mod grades;
mod marks;
mod models;
mod properties;

use std::path::{Path, PathBuf};
use std::process::Command;

use arcscope::open::{Options, open_bytes};
use arcscope::run::Run;

/// A path under the shared data, or `None`, said plainly, where that is absent.
fn shared(path: &str) -> Option<PathBuf> {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(path);
    if !path.exists() {
        eprintln!("skipped: {} is absent", path.display());
    }
    path.exists().then_some(path)
}

fn sample(name: &str) -> String {
    format!("{}/www/static/samples/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn open(path: impl AsRef<Path>) -> Vec<Run> {
    open_bytes(path.as_ref().to_str().unwrap(), &std::fs::read(&path).unwrap(), &Options::default()).runs
}

/// What `arcscope grade --json` prints.
fn grade(arguments: &[&str]) -> serde_json::Value {
    let output =
        Command::new(env!("CARGO_BIN_EXE_arcscope")).args(["grade", "--json"]).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}
