//! Files that belong together make one run, and runs that only look alike stay apart.

use arcscope::open::{Rejoined, may_join, rejoin};
use arcscope::run::{BaselineSource, Run};

use crate::writers::{self, GAME, made_up};
use crate::{assert_same_play, one, open, read, recording};

fn shortened(run: &Run, moves: usize) -> Run {
    Run { moves: run.moves[..moves].into(), ..run.clone() }
}

fn hex(run: &Run) -> String {
    writers::prolong(run, |cell| format!("{cell:x}"), "")
}

#[test]
fn a_partial_copy_is_not_counted_twice() {
    let run = made_up(1, 22);
    for write in [writers::official, writers::arc_skill, hex, writers::schema, writers::symbolica, writers::retrodict] {
        let (whole, part) = (write(&run), write(&shortened(&run, 9)));
        assert_eq!(one(&[("backup/log", part.as_bytes()), ("new/log", whole.as_bytes())]).moves.len(), 22);
    }
}

#[test]
fn a_deterministic_agent_still_makes_several_runs() {
    let run = made_up(1, 9);
    let mut later = Run { started: Some(5), ..run.clone() };
    later.moves.iter_mut().for_each(|played| played.time = played.time.map(|time| time + 60_000));
    assert_eq!(
        open(&[("a", writers::official(&run).as_bytes()), ("b", writers::official(&later).as_bytes())]).runs.len(),
        2
    );
    let duck = writers::duck(&run);
    let passes = [format!("{GAME}_p0_events.jsonl"), format!("{GAME}_p1_events.jsonl")];
    assert_eq!(open(&[(&passes[0], duck.as_bytes()), (&passes[1], duck.as_bytes())]).runs.len(), 2);
}

#[test]
fn a_scorecard_names_the_game_and_gives_the_baselines_but_never_its_key() {
    let run = made_up(1, 22);
    let card = writers::scorecard(std::slice::from_ref(&run));
    let joined = one(&[("scorecard.json", card.as_bytes()), ("logs.txt", hex(&run).as_bytes())]);
    assert_eq!((joined.setup.game_id.as_deref(), joined.moves.len()), (Some(GAME), 22));
    assert_eq!(joined.baselines.as_ref().unwrap().source, BaselineSource::Scorecard);
    assert!(!format!("{joined:?}{}", recording(&joined)).contains("live-key"));

    let partial =
        one(&[("r/scorecard.json", card.as_bytes()), ("r/workspace/logs.txt", hex(&shortened(&run, 9)).as_bytes())]);
    assert_eq!((partial.moves.len(), partial.counts().actions(), partial.problems.len()), (9, 22, 1));
}

#[test]
fn each_line_of_a_card_finds_its_own_run() {
    let long = made_up(1, 22);
    let short = shortened(&long, 4);
    let (card, log) = (writers::scorecard(&[long, short.clone()]), writers::official(&short));
    let runs = open(&[("card", card.as_bytes()), ("log", log.as_bytes()), ("card again", card.as_bytes())]).runs;
    let mut found: Vec<_> = runs.iter().map(|run| (run.counts().actions(), run.moves.len())).collect();
    found.sort();
    assert_eq!(found, [(4, 4), (22, 0)]);
}

#[test]
fn a_benchmark_joins_its_events_pass_by_pass() {
    let runs = [made_up(1, 9), made_up(2, 9)];
    let (benchmark, events) = (writers::taaf(&runs), writers::duck(&runs[1]));
    let found = open(&[
        ("r/benchmark.json", benchmark.as_bytes()),
        (&format!("r/artifacts/{GAME}_p1_events.jsonl"), events.as_bytes()),
    ])
    .runs;
    assert_eq!(found.iter().map(Run::has_boards).collect::<Vec<_>>(), [false, true]);
    assert_eq!((found[1].baselines.is_some(), found[1].tokens()), (true, Some(63)));
}

#[test]
fn step_records_give_back_the_actions_that_a_recording_lost() {
    let run = made_up(1, 14);
    let lost = writers::official(&run)
        .lines()
        .skip(1)
        .map(|line| {
            let mut row: serde_json::Value = serde_json::from_str(line).unwrap();
            row["data"]["action_input"] = serde_json::json!({"id": 0, "data": {}, "reasoning": null});
            row
        })
        .collect::<Vec<_>>();
    let mut files = writers::step_records(&run);
    files.reverse();
    files.push((
        "steps/run_meta.json".into(),
        format!(r#"{{"game_id": "{GAME}", "total_steps": 14, "agent_name": "a1"}}"#),
    ));
    let borrowed = |files: &[(String, String)]| {
        one(&files.iter().map(|(path, text)| (path.as_str(), text.as_bytes())).collect::<Vec<_>>())
    };
    let alone = borrowed(&files);
    assert_eq!((alone.actions_only, alone.moves.len(), alone.cost()), (true, 14, Some(3.5)));
    files.push(("x.recording.jsonl".into(), writers::lines(lost)));
    let joined = borrowed(&files);
    assert_same_play(&joined, &Run { opening: 0..0, ..run }, "joined");
    assert_eq!((joined.labels.model.as_deref(), joined.counts().resets), (Some("m1"), Some(3)));
}

#[test]
fn a_side_file_goes_only_with_its_own_kind_of_log() {
    let viewer = br#"{"game_id": "yy02-1", "replay_url": "x", "guid": "g", "actions_per_level": [1], "pass_index": 3}"#;
    let info = format!("game_id: {GAME}\nguid: g\nreplay_url: x\nscorecard_id: s\n");
    let log = hex(&made_up(1, 9));
    let run = one(&[("r/viewer.json", viewer), ("r/logs.txt", log.as_bytes()), ("r/run_info.txt", info.as_bytes())]);
    assert_eq!((run.setup.game_id.as_deref(), run.source.pass), (Some(GAME), None));
}

#[test]
fn runs_opened_later_are_joined_with_those_before() {
    let run = made_up(1, 22);
    let [part, whole, other] = [&shortened(&run, 9), &run, &made_up(2, 9)].map(|run| read(writers::official(run)));
    assert_eq!([&whole, &other].map(|run| may_join(&part.outline(), &run.outline())), [true, false]);
    let outcome = rejoin(vec![other, whole], vec![part]);
    assert!(matches!(outcome[..], [Rejoined::Kept(0), Rejoined::Kept(1)]), "{}", outcome.len());
}

#[test]
fn runs_with_the_same_actions_and_times_but_other_boards_stay_apart() {
    let run = made_up(1, 9);
    let mut other = run.clone();
    other.moves[8].boards = other.boards.extend([&arcscope::board::Board::filled(7)]);
    let logs = [writers::official(&run), writers::official(&other)];
    assert_eq!(open(&[("a", logs[0].as_bytes()), ("b", logs[1].as_bytes())]).runs.len(), 2);
}

#[test]
fn thousands_of_logs_of_one_game_are_told_apart_quickly() {
    let mut dice = writers::Dice(1);
    let mut list = |number| (number, crate::replay::list(&[(); 16].map(|()| 1 + dice.below(4) as u8)));
    let logs: Vec<(String, String)> = (0..4_000).map(|number| list(format!("logs/{number}"))).collect();
    let files: Vec<(&str, &[u8])> = logs.iter().map(|(path, text)| (path.as_str(), text.as_bytes())).collect();
    let began = cpu_time::ThreadTime::now();
    assert_eq!(open(&files).runs.len(), 4_000);
    assert!(began.elapsed().as_secs() < 10, "comparing every pair in full takes longer");
}
