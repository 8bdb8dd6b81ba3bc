//! `arcscope baseline`, and the exports in the hands of the tools that read them.

use std::fs;

use arcscope::study::{Level, StudyResult, export, level_baselines};
use serde_json::Value;

use super::*;

/// Standard output as JSON, and standard error.
fn baseline(paths: &[&Path]) -> (Value, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_arcscope")).args(["baseline", "--json"]).args(paths).output().unwrap();
    (serde_json::from_slice(&output.stdout).unwrap_or_default(), String::from_utf8(output.stderr).unwrap())
}

/// Five players who finish two levels, the first in 2, 2, 3, 5 and 9 actions.
fn results(study: &Study) -> Vec<StudyResult> {
    let result = |(resets, sitting)| {
        let actions = slow_solution(PRISM, resets);
        Script::join(study, &format!("p{sitting}"), sitting).play(&actions[..resets + 9]).state.result().clone()
    };
    [0, 0, 1, 3, 7].into_iter().zip(1..).map(result).collect()
}

#[test]
fn results_and_their_recordings_give_the_same_baselines() {
    let (study, folder) = (study_of(&[game(PRISM)]), scratch("same"));
    let results = results(&study);
    let sheet: String =
        results.iter().map(|it| format!("{}\t{}\r\n", it.participant.id, it.to_code().unwrap())).collect();
    let (codes, recordings) = (folder.join("codes.txt"), folder.join("recordings.zip"));
    fs::write(&codes, format!("\u{feff}{sheet}{sheet}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    fs::write(&recordings, export::recordings(&study.games[0], &results, drop).unwrap()).unwrap();

    for paths in [&[&*codes][..], &[&*recordings], &[&*codes, &*recordings]] {
        let (output, warnings) = baseline(paths);
        assert_eq!(output[PRISM]["baseline_actions"], json!([3, 6, null, null, null, null]), "{paths:?} {warnings}");
        assert_eq!(output[PRISM]["completers"], json!([5, 5, 0, 0, 0, 0]), "{paths:?}");
        assert!(warnings.contains("nobody finished level 3"));
    }
}

#[test]
fn results_of_a_users_game_need_its_study_or_its_file() {
    let mut mine = game(PRISM);
    mine.source.files.values_mut().for_each(|source| source.extend(b"# Mine.\n"));
    let (study, folder) = (study_of(&[mine.clone()]), scratch("mine"));
    let [codes, study_file, game_file] = ["codes.txt", "study.txt", "pr31.py"].map(|name| folder.join(name));
    fs::write(&codes, results(&study)[4].to_code().unwrap()).unwrap();
    fs::write(&study_file, study.to_text().unwrap()).unwrap();
    fs::write(&game_file, &mine.source.files[&mine.source.main]).unwrap();

    let (output, warnings) = baseline(&[&codes]);
    assert!(output.is_null() && warnings.contains("not at hand"), "{warnings}");
    for other in [study_file, game_file] {
        assert_eq!(baseline(&[&codes, &other]).0[PRISM]["baseline_actions"][0], 9);
    }
}

#[test]
fn the_official_toolkit_scores_with_the_exported_metadata() {
    // A game as a researcher drops it: one file, no metadata, and a class that the toolkit would not guess.
    let source = String::from_utf8(game(PRISM).source.files["pr31.py"].clone()).unwrap().replace("Pr31", "LightMaze");
    let folder = scratch("exported");
    fs::write(folder.join("lightmaze.py"), &source).unwrap();
    let files = [("lightmaze.py".to_owned(), source.into_bytes())].into();
    let study = study_of(&[arcscope::games::find_games(&files).remove(0).unwrap()]);
    let player = [1, 6, 5, 6, 6, 7].map(|actions| Level { actions, finished: true });
    let metadata = export::metadata_json(&study.games[0], &level_baselines(6, &[&player])).unwrap();
    fs::write(folder.join("metadata.json"), metadata).unwrap();
    if let Some(lines) = toolkit(&folder, "lightmaze", &solution(PRISM)) {
        // Level 1 takes twice its baseline, and so scores 25: (25 + 20 × 100) / 21.
        assert_eq!(lines.last().unwrap(), "96.43");
    }
}
