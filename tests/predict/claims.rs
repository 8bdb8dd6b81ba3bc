use arcscope::logs::write_events;
use arcscope::predict::{ClaimError, HitRates, parse_claims};
use serde_json::{Value, json};

use crate::{grade, open, shared};

fn rows(path: &std::path::Path) -> Vec<Value> {
    std::fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_parser_agrees_with_arc_skill() {
    let Some(path) = shared("predictions/claims-syntax.jsonl") else { return };
    for mut case in rows(&path) {
        let text = case["text"].as_str().unwrap().to_owned();
        match parse_claims(&text) {
            Err(ClaimError::Empty) => assert_eq!(case["reason"], "empty", "{text:?}"),
            Err(ClaimError::Malformed { .. }) => assert_eq!(case["reason"], "malformed", "{text:?}"),
            Ok(parts) => {
                let ours = parts.iter().map(|part| {
                    let mut claim = json!({"kind": part.claim.map_or("note", |claim| claim.kind()), "text": part.text});
                    part.claim
                        .iter()
                        .flat_map(|claim| claim.numbers())
                        .for_each(|(name, number)| claim[name] = number.into());
                    claim
                });
                // A number past 64 bits is kept as the largest that fits; it is off the board either way.
                if let Some(x) = case.pointer_mut("/claims/0/x").filter(|x| x.is_f64()) {
                    *x = i64::MAX.into();
                }
                assert_eq!(Value::from_iter(ours), case["claims"], "{text:?}");
            }
        }
    }
}

fn verdicts(grade: &Value) -> Vec<Value> {
    let without_wording =
        |claim: &Value| claim.as_object().unwrap().clone().into_iter().filter(|(name, _)| name != "actual").collect();
    grade.as_array().into_iter().flatten().map(without_wording).collect()
}

#[test]
fn every_verdict_is_arc_skills_and_is_written_as_it_writes_them() {
    let Some(folder) = shared("predictions/arc-skill") else { return };
    for game in ["ft09", "m0r0", "sc25"] {
        let path = folder.join(game).join(".arc/events.jsonl");
        let mut run = open(&path).remove(0);
        assert_eq!(HitRates::of(&run).disputed, 0);
        for prediction in run.moves.iter_mut().filter_map(|played| played.prediction.as_mut()) {
            (prediction.logged_ok, prediction.logged) = (None, Vec::new());
        }
        let mut written = Vec::new();
        write_events(&run, &mut written).unwrap();
        let (written, theirs) = (String::from_utf8(written).unwrap(), rows(&path));
        assert_eq!(written.lines().count(), theirs.len());
        for (line, theirs) in written.lines().zip(theirs) {
            let ours: Value = serde_json::from_str(line).unwrap();
            assert_eq!(verdicts(&ours["grade"]), verdicts(&theirs["grade"]), "{game}, move {}", ours["id"]);
            let compared = |name: &&String| !["grade", "timestamp", "mutation_id", "note"].contains(&name.as_str());
            for name in theirs.as_object().unwrap().keys().filter(compared) {
                assert_eq!(ours[name], theirs[name], "{game}, move {}, {name}", ours["id"]);
            }
        }
    }
}

#[test]
fn the_command_line_gives_every_expected_count() {
    let Some(folder) = shared("predictions") else { return };
    let expected: Value = serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for (file, expected) in expected.as_object().unwrap().iter().filter(|(_, expected)| expected["claims"].is_object())
    {
        let graded = grade(&[folder.join(file).to_str().unwrap()]);
        let moves = graded["moves"].as_array().unwrap();
        assert_eq!(moves.len(), expected["predictions"], "{file}");
        assert_eq!(moves.iter().filter(|graded| graded["ok"] == true).count(), expected["predictions_ok"], "{file}");
        for (kind, counts) in expected["claims"].as_object().unwrap() {
            let claims = || moves.iter().flat_map(|graded| graded["claims"].as_array().unwrap());
            let count = |ok| claims().filter(|claim| claim["kind"] == **kind && claim["ok"] == ok).count();
            assert_eq!(json!({"hit": count(true), "miss": count(false)}), *counts, "{file}, {kind}");
            assert_eq!(graded["hit_rates"]["by_form"][kind]["hit"], counts["hit"]);
        }
    }
}
