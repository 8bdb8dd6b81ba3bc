//! Each format, written as its harness writes it, gives back the run.

use arcscope::board::{Action, Board, State};
use arcscope::run::{BaselineSource, ExpectedCell, Format, Prediction, ResetRule, Run};
use serde_json::{Value, json};

use crate::writers::{self, GAME, WRITERS, grid, lines, made_up};
use crate::{assert_same_play, one, open, read, recording};

#[test]
fn every_format_gives_back_the_run() {
    for seed in 0..2 {
        let run = made_up(seed, 22);
        for (name, write) in WRITERS {
            let again = read(write(&run));
            assert_same_play(&again, &run, name);
            assert_eq!((again.counts(), &again.problems), (run.counts(), &Vec::new()), "{name}");
            assert!(again.moves[0].reasoning.is_some(), "{name}");
            let converted = read(recording(&again));
            assert_eq!((converted.counts(), &converted.setup), (again.counts(), &again.setup), "{name}");
            assert!(
                converted.moves.iter().map(|m| &m.reasoning).eq(again.moves.iter().map(|m| &m.reasoning)),
                "{name}"
            );
        }
    }
}

#[test]
fn a_recording_keeps_all_that_a_run_has() {
    let mut run = made_up(1, 14);
    let (board, cells) = (Some(run.boards.push(&Board::filled(255))), vec![ExpectedCell { x: 1, y: 2, colour: 3 }]);
    run.moves[3].prediction = Some(Box::new(Prediction {
        claims: Some("noop".into()),
        board,
        cells,
        planned: Some(true),
        ..Prediction::default()
    }));
    (run.moves[4].action, run.moves[5].tokens, run.moves[5].cost) = (None, Some(7), Some(0.5));
    (run.setup.seed, run.setup.practice, run.setup.reset_rule) = (9, true, ResetRule::OnlyLevels);
    (run.labels.model, run.notes) = (Some("m1".into()), "verified: walls".into());
    for run in [run.slice(4..=9), run] {
        let again = read(recording(&run));
        assert_same_play(&again, &run, "converted");
        assert_eq!(
            (&again.setup, &again.labels, &again.notes, &again.part),
            (&run.setup, &run.labels, &run.notes, &run.part)
        );
        assert_eq!((again.tokens(), again.cost(), again.counts()), (Some(7), Some(0.5), run.counts()));
        let prediction = again.moves.iter().find_map(|played| played.prediction.as_deref()).unwrap();
        assert_eq!((again.boards.get(prediction.board.unwrap()), prediction.cells.len()), (Board::filled(255), 1));
    }
}

#[test]
fn the_first_release_of_our_own_field_still_opens() {
    let run = read(
        r#"{"timestamp": "1970-01-01T00:00:00.000000+00:00", "data": {"game_id": "zz01-1", "state": "NOT_FINISHED", "levels_completed": 0, "win_levels": 2, "action_input": {"id": "RESET", "data": {}, "reasoning": null}, "guid": "g", "full_reset": true, "available_actions": [1]}, "arcscope": {"version":1,"seed":3,"only_reset_levels":true,"start_level":1,"practice":true,"baseline_actions":[4,5],"model":"m1"}}"#,
    );
    assert_eq!(
        (run.setup.seed, run.setup.reset_rule, run.setup.start_level, run.setup.practice),
        (3, ResetRule::OnlyLevels, 1, true)
    );
    assert_eq!(
        (run.baselines.unwrap().actions, run.labels.model.as_deref(), run.started),
        (vec![4, 5], Some("m1"), None)
    );
}

/// An official row of the generation with integer ids.
pub fn row(id: u8, state: &str, levels: u32) -> Value {
    json!({"data": {"game_id": GAME, "guid": "g", "state": state, "levels_completed": levels, "win_levels": 3,
        "frame": [grid(&Board::filled(id))], "action_input": {"id": id, "data": {}}, "full_reset": false}})
}

#[test]
fn blank_actions_are_resets_only_among_real_ones() {
    let blank = || row(0, "NOT_FINISHED", 0);
    let lost = read(lines([blank(), blank(), row(0, "NOT_FINISHED", 1)]));
    assert_eq!((lost.counts().finished, lost.counts().resets, lost.opening.len()), (vec![3], None, 0));
    let real = read(lines([blank(), blank(), row(1, "NOT_FINISHED", 1)]));
    assert_eq!((real.counts().finished, real.counts().resets, real.opening.len()), (vec![2], Some(1), 1));
    assert_eq!(real.setup.reset_rule, ResetRule::OnlyLevels);
    assert_eq!(read(lines([blank()])).counts().actions(), 0);
}

#[test]
fn a_summary_is_preferred_to_the_rows() {
    let card = json!({"game_id": GAME, "guids": ["other", "g"], "actions": [9, 5], "actions_by_level": [[], [[1, 4]]]});
    let rows = [
        row(1, "NOT_FINISHED", 0),
        row(2, "NOT_FINISHED", 1),
        json!({"data": {"levels_completed": 1, "cards": {GAME: card}}}),
    ];
    let run = read(lines(rows));
    assert_eq!((run.counts().finished, run.counts().unfinished, run.is_uncertain()), (vec![4], 1, false));
    assert_eq!(run.problems[0].line, Some(3));
}

#[test]
fn a_log_that_begins_late_gets_no_credit_for_what_it_lacks() {
    let run = read(lines([row(1, "NOT_FINISHED", 2), row(1, "WIN", 3)]));
    assert_eq!((run.counts().skipped, run.counts().finished, run.is_uncertain()), (2, vec![2], true));
}

#[test]
fn sessions_may_take_turns_in_one_file() {
    let [a, b] = [made_up(1, 9), made_up(2, 9)].map(|run| writers::official(&run));
    let mixed: String = a.lines().zip(b.lines()).map(|(a, b)| format!("{a}\n{b}\n")).collect();
    let runs = open(&[("log", mixed.as_bytes())]).runs;
    assert_eq!(runs.iter().map(|run| run.moves.len()).collect::<Vec<_>>(), [9, 9]);
}

#[test]
fn reasoning_gives_prose_plans_and_costs() {
    let with = |reasoning: Value| {
        let mut step = row(1, "NOT_FINISHED", 0);
        step["data"]["action_input"]["reasoning"] = reasoning;
        read(lines([step])).moves.remove(0)
    };
    let benchmark = with(
        json!({"output": "Up.", "reasoning": "A door.", "usage": {"total_tokens": 12}, "cost": {"total_cost": 0.5}}),
    );
    assert_eq!(
        (benchmark.reasoning.as_deref(), benchmark.tokens, benchmark.cost),
        (Some("A door.\n\nUp."), Some(12), Some(0.5))
    );
    let prolong =
        with(json!(json!({"output": "Go.", "plan": {"step": "2/5"}, "aggregate": {"actions": 2}}).to_string()));
    assert_eq!(
        (prolong.reasoning.as_deref(), prolong.plan.map(|plan| (plan.step, plan.of))),
        (Some("Go."), Some((2, Some(5))))
    );
    assert_eq!(with(json!({"world_model": {"reason": "Test."}})).reasoning.as_deref(), Some("Test."));
    let unknown = with(json!({"confidence": 0.9, "api_key": "live-key-123"})).reasoning.unwrap();
    assert!(unknown.contains("confidence") && !unknown.contains("live-key"), "{unknown}");
}

#[test]
fn reasoning_past_its_limit_is_kept_as_text_with_a_warning() {
    let huge = json!({"predict": "noop", "rest": "x".repeat(4 << 20)});
    for reasoning in [json!(huge.to_string()), huge] {
        let mut step = row(1, "NOT_FINISHED", 0);
        step["data"]["action_input"]["reasoning"] = reasoning;
        let run = read(lines([step]));
        assert!(run.moves[0].reasoning.as_ref().unwrap().starts_with(r#"{"predict""#));
        assert!(run.problems.iter().any(|problem| problem.to_string().contains("4 MB")));
    }
}

#[test]
fn taaf_gives_a_run_for_each_pass() {
    let runs = [made_up(1, 22), made_up(1, 22)];
    let found = open(&[("benchmark.json", writers::taaf(&runs).as_bytes())]).runs;
    assert_eq!(found.iter().map(|run| run.source.pass).collect::<Vec<_>>(), [Some(0), Some(1)]);
    assert_eq!((found[0].counts().finished, found[0].tokens()), (runs[0].counts().finished, Some(22 * 7)));
    assert!(found[0].moves.iter().map(|m| m.levels_done).eq(runs[0].moves.iter().map(|m| m.levels_done)));
    assert_eq!(found[0].baselines.as_ref().unwrap().source, BaselineSource::Log);
}

#[test]
fn schema_gives_ticks_and_the_board_that_it_missed() {
    let missed =
        json!({"kind": "model_mispredicted", "step_index": 20, "surprise": "no", "predicted": grid(&Board::filled(7))});
    let resumed = json!({"kind": "run_started", "game_id": GAME, "resumed": true});
    let ticked = json!({"kind": "action_taken", "step_index": 21, "action": 1, "state": "WIN", "level": 4,
        "grid": grid(&Board::filled(1)), "ticks": [{"g": grid(&Board::filled(2))}, {"d": [[3, 1, 9]]}]});
    let run = read(writers::schema(&made_up(1, 21)) + &lines([missed, resumed, ticked]));
    let prediction = run.moves[20].prediction.as_deref().unwrap();
    assert_eq!((run.boards.get(prediction.board.unwrap()), prediction.logged_ok), (Board::filled(7), Some(false)));
    let cells: Vec<_> = run.frames(22).map(|id| run.boards.get(id).get(3, 1).unwrap()).collect();
    assert_eq!((cells, run.state(22)), (vec![2, 9, 1], State::Win));
    assert!(!format!("{run:?}").contains("/home/ann"));
}

#[test]
fn symbolica_keeps_its_tree_of_agents() {
    let run = read(writers::symbolica(&made_up(1, 9)));
    assert_eq!(
        run.agents.iter().map(|agent| (agent.parent, agent.task.as_str())).collect::<Vec<_>>(),
        [(None, ""), (Some(0), "Explore.")]
    );
    assert_eq!((run.moves[0].agent, run.tokens()), (Some(1), Some(90)));
}

#[test]
fn retrodict_takes_expectations_from_its_transcript() {
    let played = made_up(1, 22);
    let (x, y) = if let Some(Action::Click { x, y }) = played.moves[0].action { (x, y) } else { (0, 0) };
    let step = json!({"action": played.moves[0].action.unwrap().name(), "x": x, "y": y, "expect": [[1, 2, 3]]});
    let reply = json!({"plan": [step], "reasoning": played.moves[0].reasoning, "expect_levels": 0});
    let transcript =
        lines([json!({"invocation": 1, "text": format!("So.\n[ACTIONS]\n```json\n{reply}\n```"), "output_tokens": 5})]);
    let metrics =
        json!({"game_id": GAME, "model": "m1", "reasoning_effort": "high", "invocations": 1, "cost_usd": 2.5})
            .to_string();
    let log = writers::retrodict(&played);
    let run = one(&[
        ("r/workspace/log.txt", log.as_bytes()),
        ("r/transcript.jsonl", transcript.as_bytes()),
        ("r/metrics.json", metrics.as_bytes()),
    ]);
    let prediction = run.moves[0].prediction.as_deref().unwrap();
    assert_eq!(
        (&prediction.cells[..], prediction.levels_done),
        (&[ExpectedCell { x: 1, y: 2, colour: 3 }][..], Some(0))
    );
    assert_eq!(
        (run.setup.game_id.as_deref(), run.labels.effort.as_deref(), run.cost()),
        (Some(GAME), Some("high"), Some(2.5))
    );
}

#[test]
fn assay_and_receipts_add_to_arc_skill() {
    let grade = r#""predict":"ch keys = 1","grade":[{"kind":"channel_eq","text":"ch keys = 1","ok":true,"actual":1,"bucket":"gamble"}]"#;
    let events = writers::arc_skill(&made_up(1, 9)).replace(r#""predict":"change""#, grade);
    let activity = lines([
        json!({"kind": "act", "start_event": 0, "end_event": 1}),
        json!({"kind": "commit", "start_event": 1, "end_event": 3}),
    ]);
    let config = json!({"game_id": "zz01", "public_info": {"game_id": GAME}, "seed": 4}).to_string();
    let run = one(&[
        ("a/events.jsonl", events.as_bytes()),
        ("a/activity.jsonl", activity.as_bytes()),
        ("a/config.json", config.as_bytes()),
    ]);
    assert_eq!((run.source.format, run.setup.game_id.as_deref(), run.setup.seed), (Format::Assay, Some(GAME), 4));
    let planned = |run: &Run, index: usize| run.moves[index].prediction.as_ref().unwrap().planned;
    assert_eq!([0, 2, 3].map(|index| planned(&run, index)), [Some(false), Some(true), None]);
}

#[test]
fn csv_keeps_labels_as_text_and_unknowns_empty() {
    let mut run = made_up(1, 9);
    run.labels.model = Some("=1+1".into());
    let mut bytes = Vec::new();
    arcscope::logs::write_csv([&run], &mut bytes).unwrap();
    let first = String::from_utf8(bytes).unwrap().lines().nth(1).unwrap().to_owned();
    assert_eq!(first, "1,zz01-0123abcd,,'=1+1,,,,played here,,false,NOT_FINISHED,3,9,3,,,,,1,3,,");
}
