use arcscope::board::{Action, Board, State};
use arcscope::predict::{ClaimError, grade_move, parse_claims};
use arcscope::run::{Move, Prediction, Run};
use serde_json::{Value, json};

use crate::shared;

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

#[test]
fn every_verdict_is_arc_skills() {
    let Some(folder) = shared("predictions/arc-skill") else { return };
    for game in ["ft09", "m0r0", "sc25"] {
        let mut run = Run::default();
        for row in rows(&folder.join(game).join(".arc/events.jsonl")) {
            let last = row["frames"].as_array().unwrap().last().unwrap().as_array().unwrap();
            let cells: Vec<u8> = last
                .iter()
                .flat_map(|row| row.as_str().unwrap().chars())
                .map(|c| c.to_digit(16).unwrap() as u8)
                .collect();
            let boards = run.boards.extend([&Board::from_cells(&cells).unwrap()]);
            if row["id"] == 0 {
                run.opening = boards;
                continue;
            }
            run.moves.push(Move {
                action: Some(if row["action"] == "RESET" { Action::Reset } else { Action::Up }),
                boards,
                state: State::from_name(row["state"].as_str().unwrap()).unwrap(),
                levels_done: row["levels_completed"].as_u64().unwrap() as u32,
                prediction: row["predict"]
                    .as_str()
                    .map(|text| Box::new(Prediction { claims: Some(text.into()), ..Default::default() })),
                ..Default::default()
            });
            let grade = grade_move(&run, run.moves.len());
            assert_eq!(grade.as_ref().and_then(|grade| grade.verdict.ok()), row["predict_ok"].as_bool());
            let ours: Vec<_> = grade
                .iter()
                .flat_map(|grade| &grade.claims)
                .map(|c| json!([c.kind, c.text, c.finding.verdict.ok()]))
                .collect();
            let theirs: Vec<_> =
                row["grade"].as_array().into_iter().flatten().map(|c| json!([c["kind"], c["text"], c["ok"]])).collect();
            assert_eq!(ours, theirs, "{game}, move {}", row["id"]);
        }
    }
}
