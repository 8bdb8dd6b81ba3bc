//! `arcscope score`, `convert` and `run`, as a script sees them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::writers::{self, GAME, made_up};
use crate::{assert_same_play, read};

fn folder(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("logs").join(name);
    fs::remove_dir_all(&folder).ok();
    for (path, text) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
    folder
}

/// Whether it succeeded, and its standard output and error.
fn arcscope(folder: &Path, arguments: &str) -> (bool, String, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_arcscope")).current_dir(folder).args(arguments.split(' ')).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn card(folder: &Path, arguments: &str) -> Value {
    let (succeeded, out, errors) = arcscope(folder, &format!("score --json {arguments}"));
    assert!(succeeded, "{errors}");
    serde_json::from_str(&out).unwrap()
}

#[test]
fn score_needs_baselines_and_says_so() {
    let baselines = json!({GAME: {"baseline_actions": [3, 3, 3, 3]}}).to_string();
    let here = folder(
        "score",
        &[("log.txt", &writers::retrodict(&made_up(1, 22))), ("human.json", &baselines), ("empty", "")],
    );
    let (succeeded, table, warnings) = arcscope(&here, "score log.txt");
    assert!(succeeded && table.contains("no baseline") && warnings.contains("--game"), "{table}{warnings}");
    assert_eq!(card(&here, "log.txt")["score"], Value::Null);
    assert_eq!(card(&here, &format!("log.txt log.txt --game {GAME} --baselines human.json"))["score"], 15.0);
    let (succeeded, table, errors) = arcscope(&here, "score log.txt empty");
    assert!(!succeeded && table.contains("log.txt") && errors.contains("empty: this file is empty"), "{errors}");
}

#[test]
fn convert_writes_a_recording_and_refuses_a_scorecard() {
    let run = made_up(1, 9);
    let here = folder(
        "convert",
        &[("log", &writers::schema(&run)), ("card", &writers::scorecard(std::slice::from_ref(&run)))],
    );
    assert_same_play(&read(arcscope(&here, "convert log").1), &run, "converted");
    let (succeeded, out, errors) = arcscope(&here, "convert card");
    assert!(!succeeded && out.is_empty() && errors.contains("no moves"), "{errors}");
}

#[test]
fn run_prints_every_action_and_finds_a_module_above_the_game() {
    let game = format!("from steps import STEP\n{}", crate::replay::WALK.replace("STEP = 1", ""));
    let actions = crate::replay::list(&[4, 3, 4, 0, 4, 4]);
    let here = folder("run", &[("all/wk01/v1/wk01.py", &game), ("all/steps.py", "STEP = 1"), ("actions", &actions)]);
    let (succeeded, sums, errors) = arcscope(&here, "run all/wk01 actions --checksums");
    let lines: Vec<&str> = sums.lines().collect();
    assert!(succeeded && lines.len() == 7, "{errors}");
    assert_eq!((lines[3], lines[4], &lines[6][..14]), ("GAME_OVER 0 00000000", lines[0], "NOT_FINISHED 1"));

    let recorded = arcscope(&here, "run all/wk01/v1/wk01.py actions --seed 4").1;
    let run = read(&recorded);
    assert_eq!((recorded.lines().count(), run.counts().finished, run.setup.seed), (7, vec![5], 4));
    assert_eq!(lines[0], format!("NOT_FINISHED 0 {:08x}", crc32fast::hash(run.settled(0).unwrap().cells())));
    assert!(read(arcscope(&here, "run all actions --level 2").1).setup.practice);
    assert!(arcscope(&here, "run nope actions").2.contains("neither a file nor a built-in game"));
}

#[test]
fn a_failed_download_is_named_whatever_it_was_to_be() {
    let log = writers::official(&made_up(1, 3));
    for (text, cause) in
        [("", "is empty"), ("version https://git-lfs.github.com/spec/v1", "LFS"), ("<html>", "web page")]
    {
        let here = folder("stand-in", &[("log", &log), ("a.py", text)]);
        for command in ["check a.py", "grade log --model a.py", "score log --baselines a.py", "score log --game a.py"] {
            let (succeeded, _, errors) = arcscope(&here, command);
            assert!(!succeeded && errors.contains(cause), "{command}: {errors}");
        }
        assert!(arcscope(&here, "score log --game missing.py").2.contains("neither a file nor"));
    }
}

#[test]
fn baselines_for_another_number_of_levels_give_no_score() {
    let here = folder("levels", &[("log", &writers::official(&made_up(1, 22))), ("short", "[3, 3, 3]")]);
    assert_eq!(card(&here, "log --baselines short")["score"], Value::Null);
    assert!(arcscope(&here, "score log --baselines short").2.contains("has 4 levels"));
}

#[test]
fn run_takes_a_link_or_a_folder_but_skips_no_lost_action() {
    let here = folder("actions", &[("logs/list", &crate::replay::list(&[4, 2, 3]))]);
    let sums = |actions: &str| arcscope(&here, &format!("run tl26 {actions} --checksums"));
    let recorded = arcscope(&here, "run tl26 logs/list").1;
    fs::write(here.join("recorded"), &recorded).unwrap();
    assert_eq!(sums("logs/list").1.lines().count(), 4);
    assert_eq!([sums("logs"), sums(arcscope(&here, "link recorded").1.trim())], [sums("logs/list"), sums("recorded")]);

    let mut run = read(recorded);
    run.moves[1].action = None;
    fs::write(here.join("lost"), crate::recording(&run)).unwrap();
    assert!(sums("lost").2.contains("line 3: this step has lost its action"));
}
