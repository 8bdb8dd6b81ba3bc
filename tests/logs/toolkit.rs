//! Generated sessions, scored by us and by the official toolkit's scorecard class.

use std::fs;
use std::path::Path;
use std::process::Command;

use arcscope::open::{ChosenBaselines, Options};
use arcscope::score::{Rules, Scorecard};
use serde_json::{Value, json};

use crate::writers::{Dice, lines};
use crate::{from_environment, open_with};

/// Random play under the engine's rules, with deaths, refused actions, full resets and the odd skipped level.
fn session(dice: &mut Dice, game: &str, levels: usize) -> Vec<Value> {
    let (only_levels, luck) = (dice.below(2) == 0, 2 + dice.below(12));
    let (mut state, mut done, mut fresh) = ("NOT_FINISHED", 0, true);
    let step = |number: usize| {
        let reset = number == 0 || dice.below(if state == "NOT_FINISHED" { 9 } else { 2 }) == 0;
        let full = reset && (number == 0 || state == "WIN" || fresh && !only_levels);
        let refused = !reset && state != "NOT_FINISHED";
        if reset {
            (state, done, fresh) = ("NOT_FINISHED", if full { 0 } else { done }, true);
        } else if !refused {
            fresh = dice.below(luck) == 0;
            done = levels.min(done + usize::from(fresh) * (1 + usize::from(dice.below(20) == 0)));
            state = if done == levels {
                "WIN"
            } else if dice.below(15) == 0 {
                "GAME_OVER"
            } else {
                state
            };
        }
        json!({"data": {
            "game_id": game, "guid": game, "state": state, "full_reset": full,
            "levels_completed": if refused { 0 } else { done }, "win_levels": if refused { 0 } else { levels },
            "action_input": {"id": if reset { "RESET" } else { "ACTION1" }, "data": {}},
        }})
    };
    (0..10 + luck * 8).map(step).collect()
}

#[test]
fn generated_sessions_score_as_the_toolkit_scores_them() {
    let Some(python) = from_environment("ARCSCOPE_PYTHON") else { return };
    let case = |seed| {
        let (mut dice, mut rows, mut baselines) = (Dice(seed), Vec::new(), json!({}));
        for game in ["aa01-1", "bb02-1", "cc03-1"] {
            let levels = 1 + dice.below(9);
            baselines[game] = (0..levels).map(|_| 1 + dice.below(12)).collect();
            rows.extend(session(&mut dice, game, levels));
        }
        json!({"rows": rows, "baselines": baselines})
    };
    let cases: Vec<Value> = (0..200).map(case).collect();
    let input = Path::new(env!("CARGO_TARGET_TMPDIR")).join("toolkit-cases.jsonl");
    fs::write(&input, lines(cases.clone())).unwrap();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/logs/toolkit_card.py");
    let output = Command::new(python).arg(script).stdin(fs::File::open(input).unwrap()).output().unwrap();
    let cards: Vec<Value> =
        String::from_utf8(output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cards.len(), cases.len(), "{}", String::from_utf8_lossy(&output.stderr));
    for (case, theirs) in cases.iter().zip(&cards) {
        let options = Options {
            baselines: ChosenBaselines::parse(&case["baselines"].to_string()).unwrap(),
            ..Options::default()
        };
        let runs = open_with(&[("log", lines(case["rows"].as_array().unwrap().clone()).as_bytes())], &options).runs;
        assert_covers(&json!(Scorecard::of(&runs, &Rules::CURRENT)), theirs, "card");
    }
}

/// Asserts that `ours` has every field of `theirs` that tells of the play, with the same value.
fn assert_covers(ours: &Value, theirs: &Value, at: &str) {
    // The toolkit's state stays at GAME_OVER after a reset, and ours is the last move's.
    let exempt = ["card_id", "api_key", "tags_scores", "competition_mode", "number_of_environments", "state"];
    match theirs {
        Value::Object(fields) => {
            let compared = fields.iter().filter(|(name, _)| !exempt.contains(&name.as_str()));
            compared.for_each(|(name, value)| assert_covers(&ours[name], value, &format!("{at}.{name}")));
        }
        Value::Array(items) => {
            assert_eq!(ours.as_array().map(Vec::len), Some(items.len()), "{at}");
            items
                .iter()
                .enumerate()
                .for_each(|(index, item)| assert_covers(&ours[index], item, &format!("{at}[{index}]")));
        }
        Value::Number(number) => {
            assert!((ours.as_f64().unwrap() - number.as_f64().unwrap()).abs() < 1e-12, "{at}: {ours} and {number}")
        }
        _ => assert_eq!(ours, theirs, "{at}"),
    }
}
