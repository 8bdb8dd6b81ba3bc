//! ARC-AGI-1 and -2: every layout, the three rules, and what must never raise a score.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use arcscope::puzzles::{Collection, Outcome, PuzzleError, Report, Unscorable, looks_like_puzzles, samples, score};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

/// A task with two test outputs, `[[1]]` and `[[2, 2]]`.
const TASK: &str = r#"{"train": [{"input": [[0]], "output": [[5]]}],
    "test": [{"input": [[0]], "output": [[1]]}, {"input": [[0, 0]], "output": [[2, 2]]}]}"#;

fn shared(path: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/puzzles").join(path);
    if !path.exists() {
        eprintln!("skipped: {} is absent", path.display());
    }
    path.exists().then_some(path)
}

fn open(paths: &[&str]) -> Option<Collection> {
    let mut collection = Collection::default();
    for path in paths {
        let path = shared(path)?;
        let files = fs::read_dir(&path).map_or(vec![path], |files| files.map(|file| file.unwrap().path()).collect());
        for file in files {
            let text = fs::read_to_string(&file).unwrap();
            assert!(looks_like_puzzles(text.as_bytes()), "{}", file.display());
            collection.read(file.to_str().unwrap(), &text).unwrap();
        }
    }
    Some(collection)
}

fn report(collection: &Collection) -> Report {
    assert_eq!(collection.submissions.len(), 1);
    score(&collection.tasks, collection.submissions.values().next().unwrap(), None).unwrap()
}

/// Scores files against [`TASK`], whose id is `t`.
fn against_task(files: &[(&str, String)]) -> Report {
    let mut collection = Collection::default();
    collection.read("tasks/t.json", TASK).unwrap();
    files.iter().for_each(|(path, text)| collection.read(path, text).unwrap());
    report(&collection)
}

fn result_file(entries: Value) -> Report {
    against_task(&[("run/t.json", entries.to_string())])
}

fn attempt(answer: Value, pair_index: Value) -> Value {
    json!({"answer": answer, "metadata": {"pair_index": pair_index, "cost": {"total_cost": 0.25}}})
}

fn entry(answer: Value, pair_index: Value) -> Value {
    json!({"attempt_1": attempt(answer, pair_index)})
}

#[track_caller]
fn assert_noted(report: &Report, words: &str) {
    assert!(report.notes.iter().any(|note| note.message.contains(words)), "no {words:?} in {:?}", report.notes);
}

#[test]
fn the_three_rules_differ_however_the_tasks_are_given() {
    let (challenges, solutions) =
        ("kaggle/evaluation_challenges_3tasks.json", "kaggle/evaluation_solutions_3tasks.json");
    for tasks in [&[solutions][..], &[challenges, solutions], &[solutions, challenges], &["arc-agi-2"]] {
        let Some(collection) = open(&[tasks, &["kaggle/constructed_submission_3tasks.json"]].concat()) else { return };
        let report = report(&collection);
        assert!((report.score - 100.0 * 11.0 / 18.0).abs() < 1e-9);
        assert_eq!((report.output_mean, report.whole_task), (50.0, 100.0 / 3.0));
        assert_eq!((report.cost_per_task, report.one_program), (None, None));
    }
}

#[test]
fn a_task_without_a_result_file_counts_as_zero_and_is_listed() {
    let Some(collection) = open(&["benchmarking/tasks", "benchmarking/example_model"]) else { return };
    let report = report(&collection);
    assert_eq!((report.score, report.tasks_solved, report.tasks_attempted), (50.0, 1, 1));
    assert_eq!((report.cost_per_task, &report.missing[..]), (Some(0.0), &["00576224".to_string()][..]));
}

#[test]
fn a_results_summary_alone_is_marked_unchecked() {
    let Some(collection) = open(&["benchmarking/tasks", "benchmarking/random-baseline-results.json"]) else { return };
    let report = report(&collection);
    assert_eq!((report.score, report.tasks, report.attempts, report.unchecked.len()), (0.0, 2, 4, 2));
    assert_eq!(report.matching_cells_unofficial, None);
}

#[test]
fn challenges_alone_cannot_be_marked_and_other_tasks_are_listed() {
    let sample = "kaggle/sample_submission_2024.json";
    let Some(collection) = open(&["kaggle/evaluation_challenges_3tasks.json", sample]) else { return };
    assert_eq!(
        score(&collection.tasks, collection.submissions.values().next().unwrap(), None),
        Err(Unscorable::NoAnswers)
    );
    let report = report(&open(&["arc-agi-2", sample]).unwrap());
    assert_eq!((report.score, report.missing.len(), report.unknown.len()), (0.0, 3, 100));
}

#[test]
fn entries_are_matched_by_pair_index_and_then_by_place() {
    let reversed = result_file(json!([entry(json!([[2, 2]]), json!(1)), entry(json!([[1]]), json!(0))]));
    assert_eq!((reversed.score, reversed.notes.len(), reversed.cost_per_task), (100.0, 0, Some(0.5)));
    for bad in [json!(7), json!(-1), json!(null), json!("x"), json!(0.5)] {
        let report = result_file(json!([entry(json!([[1]]), bad.clone()), entry(json!([[2, 2]]), bad)]));
        assert_eq!(report.score, 100.0);
        assert_noted(&report, "pair_index");
    }
    let absent = result_file(json!([{"attempt_1": {"answer": [[1]]}}, {"attempt_1": {"answer": [[2, 2]]}}]));
    assert_eq!(absent.score, 100.0);
    assert_noted(&absent, "no pair_index");
}

#[test]
fn repeats_and_third_attempts_earn_nothing_but_are_paid_for() {
    let (right, wrong) = (entry(json!([[1]]), json!(0)), entry(json!([[9]]), json!(0)));
    let thrice = result_file(json!([right, right, right]));
    assert_eq!((thrice.score, thrice.cost_per_task), (50.0, Some(0.75)));
    assert_noted(&thrice, "answers test 1 again");
    assert_eq!(result_file(json!([wrong, right])).score, 0.0);

    let third = result_file(json!([{"attempt_1": [[9]], "attempt_2": [[9]], "attempt_3": [[1]]}]));
    assert_eq!((third.score, third.matching_cells_unofficial), (0.0, Some(0.0)));
    assert_noted(&third, "attempt 3 is ignored");
    assert_eq!(result_file(json!([{"attempt_0": [[9]], "attempt_1": [[9]], "attempt_2": [[1]]}])).score, 0.0);

    let twice = r#"{"t": [{"attempt_1": [[9]], "attempt_1": [[1]]}], "t": [{"attempt_1": [[1]]}]}"#;
    let twice = against_task(&[("submission.json", twice.into())]);
    assert_eq!(twice.score, 0.0);
    assert_noted(&twice, "the task is listed again");
    assert_noted(&twice, "attempt 1 is listed again");
}

#[test]
fn a_malformed_attempt_is_wrong_and_the_rest_is_scored() {
    let flaws = [
        (json!(null), "null"),
        (json!([]), "empty"),
        (json!([[]]), "empty"),
        (json!([[1], [1, 1]]), "ragged"),
        (json!([vec![1; 31]]), "31×1"),
        (json!([[10]]), "holds 10"),
        (json!([[-1]]), "holds -1"),
        (json!([[1.5]]), "holds 1.5"),
        (json!([[true]]), "holds true"),
        (json!([["1"]]), "holds \"1\""),
        (json!([1]), "not a list of rows"),
        (json!("I give up"), "no grid"),
    ];
    for (answer, words) in flaws {
        let report = result_file(json!([{"attempt_1": answer, "attempt_2": null}, {"attempt_2": [[2, 2]]}]));
        assert_eq!((report.score, report.task_results[0].outcome), (50.0, Outcome::Partial), "{words}");
        assert!(report.notes[0].message.contains(words), "{:?}", report.notes);
    }
}

#[test]
fn a_grid_is_found_in_a_reply_or_written_in_floats() {
    for answer in [json!("[[3]] or rather é\n[[1]]."), json!("\\boxed{[[1]]}, not [[3]]"), json!([[1.0]])] {
        assert_eq!(result_file(json!([entry(answer, json!(0))])).score, 50.0);
    }
}

#[test]
fn attempts_outrank_the_summary_beside_them() {
    let summary = json!({"score": 1.5, "total_tasks": 1, "task_results": {"t": 1.5}}).to_string();
    let attempts = json!([{"attempt_1": [[1]]}]).to_string();
    let report = against_task(&[("run/results.json", summary.clone()), ("run/t.json", attempts)]);
    assert_eq!((report.score, report.unchecked.len()), (50.0, 0));
    assert_noted(&report, "gives it 1.50");
    assert_eq!(against_task(&[("run/results.json", summary)]).score, 100.0);
}

#[test]
fn two_programs_can_pass_a_task_that_neither_solves() {
    let program = |train: Value, first: Value, second: Value| {
        let result =
            |output| json!({"success": true, "output": output, "error": null, "code": "def transform(g): ..."});
        json!({"train_results": [result(train)], "test_results": [result(first), result(second)]}).to_string()
    };
    let whole = program(json!("[[5]]"), json!("[[1]]"), json!([[2, 2]]));
    let halves = [
        ("final/results/t/attempt_0.json", program(json!([[5]]), json!([[1]]), json!([[2, 0]]))),
        ("final/results/t/attempt_1.json", program(json!([[5]]), json!([[0]]), json!("[[2, 2]]"))),
        ("final/results/t/attempt_2.json", whole.clone()),
    ];
    let report = against_task(&halves);
    assert_eq!((report.score, report.one_program), (100.0, Some(0.0)));
    assert_eq!(against_task(&halves[..1]).matching_cells_unofficial, Some(75.0));
    assert_eq!(against_task(&[("results/t/attempt_1.json", whole)]).one_program, Some(100.0));
    let untrained = program(json!([[4]]), json!([[1]]), json!([[2, 2]]));
    assert_eq!(against_task(&[("results/t/attempt_0.json", untrained)]).one_program, Some(0.0));
}

#[test]
fn bad_tasks_and_second_editions_are_refused_by_name() {
    let mut collection = Collection::default();
    let ragged = collection.read("a.json", TASK.replace("[[5]]", "[[5], [5, 5]]")).unwrap_err();
    assert!(ragged.to_string().starts_with("task a: the output of training pair 1 is no grid, as it is ragged"));
    collection.read("t.json", TASK).unwrap();
    assert_eq!(collection.read("s.json", r#"{"t": [[[1]]]}"#), Err(PuzzleError::TwoEditions("t".into())));
    assert_eq!(collection.read("c.json", r#"{"model": "m"}"#), Err(PuzzleError::Unknown));
    assert_eq!(collection.tasks.len(), 1);
}

#[test]
fn the_samples_separate_the_rules() {
    let report = report(&samples::collection());
    assert_eq!((report.outputs, report.outputs_solved, report.tasks_solved), (6, 3, 1));
    assert_eq!(report.cost_per_task, Some(2.0));
}

/// Runs `arcscope puzzles --json tasks run` among these files. Gives its output, or its refusal.
fn command_line(test: &str, files: &[(&str, &[u8])]) -> Result<Value, String> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("puzzles").join(test);
    let _ = fs::remove_dir_all(&folder);
    for (path, bytes) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), bytes).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_arcscope"));
    let output = command.current_dir(folder).args(["puzzles", "--json", "tasks", "run"]).output().unwrap();
    if output.status.success() {
        Ok(serde_json::from_slice(&output.stdout).unwrap())
    } else {
        Err(String::from_utf8(output.stderr).unwrap())
    }
}

#[test]
fn the_command_line_scores_past_a_damaged_result_but_not_past_a_damaged_task() {
    let result = json!([entry(json!([[1]]), json!(0))]).to_string();
    let utf16: Vec<u8> = format!("\u{feff}{result}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut files = vec![
        ("tasks/0000000a.json", TASK.as_bytes()),
        ("tasks/0000000b.json", TASK.as_bytes()),
        ("tasks/README.md", b"# Tasks"),
        ("run/0000000a (1).json", &utf16),
        ("run/0000000b.json", &result.as_bytes()[..30]),
    ];
    let report = command_line("damaged", &files).unwrap();
    let figures = ["score", "output_mean", "whole_task", "cost_per_task"].map(|name| report[name].as_f64().unwrap());
    assert_eq!((figures, &report["missing"]), ([25.0, 25.0, 0.0, 0.25], &json!(["0000000b"])));
    assert!(report["notes"].to_string().contains("run/0000000b.json"));

    files.push(("tasks/0000000c.json", b""));
    assert!(command_line("damaged", &files).unwrap_err().contains("tasks/0000000c.json: this file is empty"));
}

#[test]
fn a_task_with_other_fields_first_is_still_found() {
    let task = TASK.replacen('{', &format!(r#"{{"about": "{}", "#, "words ".repeat(50)), 1);
    let files = [("tasks/t.json", task.as_bytes()), ("run/t.json", br#"[{"note": 1, "attempt_1": [[1]]}]"#)];
    assert_eq!(command_line("fields", &files).unwrap()["score"], 50.0);
}

#[test]
fn two_submissions_are_never_pooled() {
    let submission = br#"{"t": [{"attempt_1": [[1]]}]}"#;
    let files = [("tasks/t.json", TASK.as_bytes()), ("run/a.json", submission), ("run/b.json", submission)];
    assert!(command_line("two", &files).unwrap_err().contains("name one: run/a.json, run/b.json"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    #[test]
    fn extra_entries_and_attempts_never_raise_a_score(
        first in [0..3u8, 0..3u8],
        extra in prop::collection::vec((0..3u8, 1..3usize, -1..4i32), 0..6),
    ) {
        let mut entries = vec![entry(json!([[first[0]]]), json!(0)), entry(json!([vec![first[1]; 2]]), json!(1))];
        let clean = result_file(json!(entries)).score;
        for (number, (colour, width, index)) in (3..).zip(extra) {
            let answer = json!([vec![colour; width]]);
            entries[width - 1][format!("attempt_{number}")] = attempt(answer.clone(), json!(index));
            entries.push(entry(answer, json!(index)));
        }
        prop_assert_eq!(result_file(json!(entries)).score, clean);
    }

    #[test]
    fn no_damage_to_a_file_panics(at in 0..150usize, cut in 0..8usize, patch in r#"[\[\]{}",:0-9a-z_\\-]{0,6}"#) {
        let attempts = r#"{"t": [{"attempt_1": {"answer": "\\boxed{[[1]]}", "metadata": {"pair_index": 1}}}]}"#;
        for original in [TASK, attempts] {
            let mut text = original.to_string();
            text.replace_range(at.min(original.len())..(at + cut).min(original.len()), &patch);
            let mut collection = Collection::default();
            let _ = (collection.read("t.json", &text), collection.read("t.json", TASK));
            for report in collection.submissions.values().flat_map(|submission| score(&collection.tasks, submission, None)) {
                prop_assert!((0.0..=100.0).contains(&report.score));
            }
        }
    }
}
