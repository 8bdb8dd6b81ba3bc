//! Board for board against the official engine.

use std::env;
use std::path::Path;
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// What `scripts/compare.py` says of a folder of games, with the action lists in another.
fn compare(games: &Path, lists: &Path) -> Option<String> {
    let python = env::var("ARCSCOPE_PYTHON").inspect_err(|_| println!("skipped: set ARCSCOPE_PYTHON")).ok()?;
    let mut command = Command::new(python);
    command.arg(Path::new(ROOT).join("scripts/compare.py")).arg(games).arg("--lists").arg(lists);
    let output = command.args(["--actions", "40", "--arcscope", env!("CARGO_BIN_EXE_arcscope")]).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(output.status.success(), "{report}{}", String::from_utf8_lossy(&output.stderr));
    Some(report)
}

#[test]
fn generated_calls_give_the_official_results() {
    crate::harness::compare_scripts("tests/engine/scripts", arcscope::engine::add_modules);
}

#[test]
fn built_in_games_are_exact() {
    let root = Path::new(ROOT);
    if let Some(report) = compare(&root.join("www/games"), &root.join("tests/built_in/wins")) {
        assert_eq!(report.lines().count(), 1, "{report}");
    }
}

#[test]
fn public_games_are_exact() {
    let lists = Path::new(ROOT).join("../shared/data/wins");
    let Some(games) = env::var_os("ARCSCOPE_GAMES").filter(|_| lists.is_dir()) else {
        return println!("skipped: needs the public games in ARCSCOPE_GAMES, and ../shared/data");
    };
    if let Some(report) = compare(Path::new(&games), &lists) {
        assert_eq!(report.lines().count(), 1, "{report}");
    }
}
