use arcscope::study::{Collection, Decisions, Received, Standing, StudyResult, Verifier, export, replay};

use super::*;

fn receive(study: &Study, results: &[StudyResult]) -> Vec<Received> {
    let mut verifier = Verifier::new(study.games.iter().map(|game| game.game().unwrap()));
    results.iter().map(|result| Received { checks: verifier.check(result), result: result.clone() }).collect()
}

fn result(study: &Study, id: &str, sitting: u32, actions: &[Action]) -> StudyResult {
    Script::join(study, id, sitting).play(actions).state.result().clone()
}

fn standings(study: &Study, results: &[StudyResult], decisions: &Decisions) -> Vec<Standing> {
    Collection::of(&[study], &receive(study, results), decisions).entries.into_iter().map(|it| it.standing).collect()
}

/// The tilt game with one piece of its text changed.
fn edited(from: &str, to: &str) -> Game {
    let mut game = game(TILT);
    let source = game.source.files.get_mut(&game.source.main).unwrap();
    let text = String::from_utf8(source.clone()).unwrap();
    assert!(text.contains(from));
    *source = text.replacen(from, to, 1).into();
    game
}

#[test]
fn counts_come_from_the_replay_and_resets_count() {
    let study = study_of(&[game(TILT)]);
    let results: Vec<_> =
        (0..4).map(|n| result(&study, &format!("p{n}"), n, &slow_solution(TILT, n as usize))).collect();
    let received = receive(&study, &results);
    let levels = Collection::of(&[&study], &received, &Decisions::new()).baselines(TILT, 7);
    assert_eq!(levels[0].counts, [5, 6, 7, 8]);
    let metadata: serde_json::Value =
        serde_json::from_str(&export::metadata_json(&study.games[0], &levels).unwrap()).unwrap();
    assert_eq!(metadata["baseline_actions"], serde_json::json!([7, 14, 12, 13, 15, 15, 20]));
    let run = replay(&game(TILT), &results[3], &results[3].attempts[0]).unwrap();
    assert_eq!((run.counts().finished[0], run.duration()), (8, Some(97_000)));
}

#[test]
fn duplicates_merge_and_a_later_save_replaces_an_earlier_one() {
    let study = study_of(&[game(TILT)]);
    let [early, late] = [3, 30].map(|moves| result(&study, "p", 1, &solution(TILT)[..moves]));
    for results in [[&early, &late, &late], [&late, &early, &early]] {
        let received = receive(&study, &results.map(Clone::clone));
        let entries = Collection::of(&[&study], &received, &Decisions::new()).entries;
        assert_eq!(entries.iter().map(|entry| entry.attempt.steps.len()).collect::<Vec<_>>(), [30]);
    }
}

#[test]
fn each_fault_is_left_out_with_its_reason() {
    let study = study_of(&[game(TILT)]);
    let actions = slow_solution(TILT, 1);
    let honest = |id, sitting| result(&study, id, sitting, &actions[..12]);
    let (mut shortened, mut seen, mut fast) = (honest("b", 2), honest("c", 3), honest("f", 7));
    shortened.attempts[0].steps.remove(0);
    seen.attempts[0].seen_before = true;
    fast.attempts[0].clock = 900;
    assert!(fast.attempts[0].is_implausibly_fast() && !seen.attempts[0].is_implausibly_fast());
    let other_version = result(&study_of(&[edited("BAR = YELLOW", "BAR = BLUE")]), "d", 5, &actions[..12]);
    let other_study = result(&Study { title: "Another".into(), ..study.clone() }, "e", 6, &actions[..12]);
    let results = [honest("a", 1), shortened, seen, honest("a", 4), other_version, other_study, fast];

    let failed = Standing::Failed("the boards of level 1 are not those that the participant saw".into());
    use Standing::*;
    let mut expected = [Counts, failed, SeenBefore, SecondAttempt, OtherVersion, OtherStudy, Counts];
    assert_eq!(standings(&study, &results, &Decisions::new()), expected);

    let received = receive(&study, &results);
    let entries = Collection::of(&[&study], &received, &Decisions::new()).entries;
    let decisions = entries.iter().enumerate().map(|(index, entry)| (entry.key(), index > 0)).collect();
    (expected[0], expected[2]) = (Excluded, Counts);
    assert_eq!(standings(&study, &results, &decisions), expected);
}

#[test]
fn the_table_is_tidy_and_holds_no_formula() {
    let study = study_of(&[game(TILT)]);
    let mut script = Script::join(&study, "=1+1", 1);
    script.play(&slow_solution(TILT, 2)[..9]).apply(Event::GaveUp { clock: 0 });
    script.apply(Event::Answered(vec!["@SUM(A1), \"naïve\"\nline".into()]));
    let received = receive(&study, &[script.state.result().clone()]);
    let bytes = export::csv(&Collection::of(&[&study], &received, &Decisions::new()), &study.questions);
    let rows: Vec<csv::StringRecord> = csv::Reader::from_reader(&bytes[..]).records().map(Result::unwrap).collect();
    let pick = |row: &csv::StringRecord| [1, 6, 7, 8, 9, 10, 16].map(|column| row[column].to_owned()).join(" ");
    assert_eq!(
        rows.iter().map(pick).collect::<Vec<_>>(),
        ["'=1+1 1 7 true 2 7.00 gave up", "'=1+1 2 2 false 0 2.00 gave up"]
    );
    assert_eq!(&rows[0][19], "'@SUM(A1), \"naïve\"\nline");
}

#[test]
fn games_that_cannot_be_studied_are_refused() {
    let refusal = |method: &str| {
        let source = format!(
            "from arcengine import ARCBaseGame, Level\nclass Mine(ARCBaseGame):\n def __init__(self):\n  \
             super().__init__('mine', [Level(), Level()])\n def {method}\n"
        );
        let game = arcscope::games::find_games(&[("mine.py".to_owned(), source.into_bytes())].into()).remove(0);
        admit(&game.unwrap(), 0).unwrap_err().0
    };
    let cases = [
        ("celebrate(self): import torch", "mine.py, line 5: torch is not supported"),
        ("on_set_level(self, level): assert self.level_index == 0", "on level 2, mine.py, line 5: AssertionError"),
        ("handle_reset(self): self.full_reset()", "restarts the whole game"),
        ("broken(self:", "SyntaxError"),
    ];
    for (method, expected) in cases {
        let message = refusal(method);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_link_carries_a_users_game_but_not_its_baselines_or_paths() {
    let mut mine = edited("BAR = YELLOW", "BAR = BLUE");
    mine.info.metadata =
        Some(r#"{"game_id": "tl26-5e1c7a90", "baseline_actions": [9], "local_dir": "/home/me"}"#.into());
    let opened = Study::from_text(&study_of(&[mine.clone()]).to_text().unwrap()).unwrap().games[0].game().unwrap();
    assert_eq!(opened.source, mine.source);
    assert_eq!(opened.info.metadata.unwrap(), r#"{"game_id":"tl26-5e1c7a90","class_name":"Tl26"}"#);
}
