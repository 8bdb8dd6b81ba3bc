use std::collections::BTreeMap;

use arcscope::study::{Level, LevelBaseline, baseline_actions, level_baselines};
use serde_json::Value;

fn one_level(counts: impl IntoIterator<Item = u32>) -> LevelBaseline {
    let players: Vec<[Level; 1]> = counts.into_iter().map(|actions| [Level { actions, finished: true }]).collect();
    level_baselines(1, &players.iter().map(|player| &player[..]).collect::<Vec<_>>()).remove(0)
}

#[test]
fn intervals_are_those_of_the_sign_test() {
    let interval = |n| one_level(1..=n).interval.map(|it| (it.low, it.high, (it.confidence * 1e4).round() / 1e4));
    assert_eq!(interval(1), None);
    assert_eq!(interval(2), Some((1, 2, 0.5)));
    assert_eq!(interval(5), Some((1, 5, 0.9375)));
    assert_eq!(interval(10), Some((2, 9, 0.9785)));
    assert_eq!(interval(100), Some((40, 61, 0.9648)));
    assert_eq!(interval(5000).map(|(low, high, _)| (low, high)), Some((2431, 2570)));
}

#[test]
fn only_finishers_set_a_baseline() {
    let (done, stuck) = (|actions| Level { actions, finished: true }, Level { actions: 900, finished: false });
    let levels = level_baselines(4, &[&[done(9), stuck], &[stuck], &[done(7), done(20), stuck]]);
    let summary: Vec<_> = levels.iter().map(|level| (level.starters, level.baseline, level.is_thin())).collect();
    assert_eq!(summary, [(3, Some(9), false), (2, Some(20), true), (1, None, true), (0, None, true)]);
    assert!(baseline_actions(&levels).unwrap_err().0.contains("levels 3 and 4"));
    assert_eq!(baseline_actions(&levels[..2]), Ok(vec![9, 20]));
}

#[test]
fn arc_prizes_own_counts_give_the_expected_medians() {
    let read = |name| std::fs::read(format!("{}/../shared/data/logs/{name}", env!("CARGO_MANIFEST_DIR")));
    let (Ok(table), Ok(expected)) = (read("human/human_baseline.json"), read("expected.json")) else {
        return eprintln!("skipped: ../shared/data is absent");
    };
    let [table, expected] = [table, expected].map(|bytes| serde_json::from_slice::<Value>(&bytes).unwrap());
    let mut compared = 0;
    for (game, wanted) in expected["human/human_baseline.json"]["games"].as_object().unwrap() {
        let wanted: Vec<u32> = serde_json::from_value(wanted["upper_median"].clone()).unwrap();
        // The table holds running totals, with null for a level that was not finished.
        let mut players: BTreeMap<&str, Vec<Level>> = BTreeMap::new();
        for level in 1..=wanted.len() {
            for (session, total) in table[game]["levels"][level.to_string()].as_object().unwrap() {
                let levels = players.entry(session).or_default();
                let before: u32 = levels.iter().map(|level| level.actions).sum();
                levels.extend(total.as_u64().map(|total| Level { actions: total as u32 - before, finished: true }));
            }
        }
        let players: Vec<_> = players.values().map(Vec::as_slice).collect();
        assert_eq!(baseline_actions(&level_baselines(wanted.len(), &players)).unwrap(), wanted, "{game}");
        compared += wanted.len();
    }
    assert_eq!(compared, 183);
}
