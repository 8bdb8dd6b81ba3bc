//! Real logs, against the values published with them or worked out by the official toolkit.

use std::fs;
use std::path::Path;

use arcscope::games::{self, public};
use arcscope::open::Options;
use arcscope::run::{Run, Verification};
use arcscope::score::{CardRun, Rules};
use serde_json::{Value, json};

use crate::{from_environment, open, open_with, shared};

fn expected(folder: &Path) -> serde_json::Map<String, Value> {
    serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap()
}

fn runs_in(folder: &Path, name: &str, options: &Options) -> Vec<Run> {
    let opened = open_with(&[(name, &fs::read(folder.join(name)).unwrap())], options);
    assert_eq!(opened.problems, [], "{name}");
    opened.runs
}

#[track_caller]
fn assert_runs(name: &str, runs: &[Run], game_id: &Value, expected: &Value) {
    assert_eq!(runs.len(), expected.as_array().unwrap().len(), "{name}");
    for (run, expected) in runs.iter().zip(expected.as_array().unwrap()) {
        let line = json!(CardRun::of(run, &Rules::CURRENT));
        assert_eq!((&json!(run.setup.game_id), run.is_uncertain()), (game_id, false), "{name}");
        for field in ["actions", "resets", "level_actions", "levels_completed"] {
            assert_eq!(line[field], expected[field], "{name}: {field}");
        }
        assert_eq!(line["state"], expected["final_state"], "{name}");
        assert_eq!(line["score"], *expected.get("score_recomputed").unwrap_or(&expected["score"]), "{name}");
    }
}

#[test]
fn every_run_gives_its_expected_values() {
    let Some(logs) = shared("logs") else { return };
    let mut checked = 0;
    for folder in [logs.join("derived"), logs] {
        for (name, file) in expected(&folder) {
            let games =
                file["games"].as_array().cloned().unwrap_or(Vec::from_iter(file.get("runs").map(|_| file.clone())));
            let runs = if games.is_empty() { Vec::new() } else { runs_in(&folder, &name, &Options::default()) };
            if file["format"] == "duck-viewer-data" {
                let line = json!(CardRun::of(&runs_in(&folder, &name, &Options::default())[0], &Rules::CURRENT));
                assert_eq!(
                    [&line["level_actions"], &line["score"]],
                    [&file["level_actions"], &file["score"]],
                    "{name}"
                );
            }
            for game in &games {
                let own: Vec<Run> = runs
                    .iter()
                    .filter(|run| games.len() == 1 || json!(run.setup.game_id) == game["game_id"])
                    .cloned()
                    .collect();
                assert_runs(&name, &own, &game["game_id"], &game["runs"]);
                checked += own.len();
            }
        }
    }
    assert!(checked > 70, "{checked}");
}

#[test]
fn a_log_without_a_name_is_known_by_its_opening_board() {
    let Some(data) = shared("") else { return };
    for (path, id) in [
        ("logs/prolong/lp85/logs.txt", "lp85-305b61c3"),
        ("predictions/arc-skill/ft09/.arc/events.jsonl", "ft09-0d8bbf25"),
    ] {
        let runs = open(&[("pasted", &fs::read(data.join(path)).unwrap())]).runs;
        assert_eq!(
            (runs[0].setup.game_id.as_deref(), arcscope::score::score_run(&runs[0]).unwrap().score),
            (Some(id), 100.0)
        );
    }
}

#[test]
fn our_baselines_are_the_published_ones() {
    let Some(table) = shared("baselines.tsv") else { return };
    for row in fs::read_to_string(table).unwrap().lines().skip(1) {
        let row: Vec<&str> = row.split('\t').collect();
        let ours = if row[1] == "current" { public::baselines(row[0]) } else { public::earlier_baselines(row[0]) };
        assert_eq!(json!(ours.unwrap().actions).to_string(), format!("[{}]", row[3]), "{}", row[0]);
    }
}

fn with_game(folder: &Path, id: &str) -> Options {
    let folder = folder.join(id.replace('-', "/"));
    let names = ["metadata.json".to_owned(), format!("{}.py", games::game_name(id))];
    let files = names.map(|name| (fs::read(folder.join(&name)).unwrap(), name));
    let library = open(&files.each_ref().map(|(bytes, name)| (name.as_str(), bytes.as_slice()))).games;
    Options { library, verify: true, ..Options::default() }
}

#[test]
fn with_the_game_at_hand_lists_are_rebuilt_and_boards_verified() {
    let Some((logs, games)) = shared("logs").zip(from_environment("ARCSCOPE_GAMES")) else { return };
    let expected = expected(&logs);
    // bp35's list, which a full reset splits, takes minutes in an unoptimised interpreter.
    let lists = ["official-actions-only/ft09.jsonl", "official-actions-only/bp35.jsonl"];
    for &name in &lists[..if cfg!(debug_assertions) { 1 } else { 2 }] {
        let file = &expected[name];
        let runs = runs_in(&logs, name, &with_game(&games, file["game_id"].as_str().unwrap()));
        assert_eq!(runs[0].verification, Some(Verification::Rebuilt));
        assert_runs(name, &runs, &file["game_id"], &file["when_replayed"]);
    }
    let mut bare = with_game(&games, "ar25-0c556536");
    bare.library[0].info = games::GameInfo::named("ar25");
    let older = runs_in(&logs, "official-actions-only/ar25.jsonl", &bare).remove(0);
    assert!(older.actions_only && matches!(older.verification, Some(Verification::Failed(_))));
    let ft09 = with_game(&games, "ft09-0d8bbf25");
    for name in ["prolong/ft09/logs.txt", "duck/ft09-0d8bbf25_p0_events.jsonl", "derived/ft09-0d8bbf25.jsonl"] {
        assert_eq!(runs_in(&logs, name, &ft09)[0].verification, Some(Verification::Reproduced), "{name}");
    }
}
