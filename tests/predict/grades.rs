use arcscope::board::{Action, Board};
use arcscope::open::{Options, open_bytes};
use arcscope::predict::{HitRates, MoveGrade, Tally, Transition, grade_move, parse_claims};
use arcscope::run::{ExpectedCell, Format, LoggedClaim, Move, Prediction, Run};
use serde_json::json;

/// A black board with a red cell at `x`,0.
fn board(x: usize) -> Board {
    let mut board = Board::filled(5);
    board.rows_mut()[0][x] = 8;
    board
}

/// One move, in which the red cell goes from 1,0 to 3,0. Board 0 is the one before it and board 1 the one after.
fn run(format: Format, prediction: Prediction) -> Run {
    let mut run = Run::default();
    (run.source.format, run.opening) = (format, run.boards.extend([&board(1)]));
    let boards = run.boards.extend([&board(3)]);
    run.moves.push(Move {
        action: Some(Action::Right),
        boards,
        prediction: Some(prediction.into()),
        ..Move::default()
    });
    run
}

fn claims(text: &str) -> Prediction {
    Prediction { claims: Some(text.into()), ..Prediction::default() }
}

fn logged(kind: &str, text: &str, ok: bool) -> LoggedClaim {
    LoggedClaim { kind: kind.into(), text: text.into(), ok: Some(ok), actual: "as logged".into() }
}

/// Such as `miss: ✓move ✗board(log)`.
fn brief(run: &Run) -> String {
    let MoveGrade { verdict, claims, disputed, .. } = grade_move(run, 1).unwrap();
    let claims = claims
        .iter()
        .map(|c| format!(" {}{}{}", c.finding.verdict.symbol(), c.kind, if c.from_log { "(log)" } else { "" }));
    format!("{}:{}{}", verdict.name(), claims.collect::<String>(), if disputed { " disputed" } else { "" })
}

#[test]
fn a_miss_says_what_happened_and_which_cells_refute_it() {
    let transition = Transition::of(&run(Format::Played, Prediction::default()), 1);
    for (text, actual, refuting) in [
        ("noop", "2 cells changed", vec![(1, 0), (3, 0)]),
        ("cell 3,0=9", "cell 3,0 is red (8)", vec![(3, 0)]),
        ("move 1,0 1,0", "no cell of the target is red (8)", vec![(2, 0)]),
        ("move 1,0 0,-1", "that would take it off the board", vec![(1, 0)]),
        ("region 0:3,0:1", "1 cell changed outside the box, the first at 3,0", vec![(3, 0)]),
        ("vanish 64,0", "that cell is off the board", vec![]),
    ] {
        let finding = transition.check(parse_claims(text).unwrap()[0].claim.unwrap());
        assert_eq!(
            (finding.verdict.ok(), &*finding.actual, finding.refuting.iter().collect()),
            (Some(false), actual, refuting)
        );
    }
    assert_eq!(
        transition.fate_of(parse_claims("move 1,0 1,0").unwrap()[0].claim.unwrap()).unwrap(),
        "it moved 2 right (2,0)"
    );
}

#[test]
fn a_logged_verdict_is_flagged_and_never_believed() {
    let lying = Prediction { logged_ok: Some(true), logged: vec![logged("noop", "noop", true)], ..claims("noop") };
    assert_eq!(brief(&run(Format::ArcSkill, lying)), "miss: ✗noop disputed");
}

#[test]
fn what_cannot_be_checked_is_never_a_hit() {
    assert_eq!(brief(&run(Format::Recording, claims("change; move left"))), "not checked: ✓change ?malformed");
    let mut frameless = run(Format::Recording, claims("noop"));
    frameless.moves[0].boards = 0..0;
    assert_eq!(HitRates::of(&frameless).moves, Tally { not_checked: 1, ..Tally::default() });
    let silent = Prediction { logged_ok: Some(true), ..Prediction::default() };
    assert_eq!(brief(&run(Format::Schema, silent)), "not checked: ?unknown");
}

#[test]
fn assays_own_claims_keep_their_logged_verdicts() {
    let logged = vec![logged("channel_eq", "ch keys = 2", false), logged("change", "change", true)];
    let prediction = Prediction { logged, ..claims("ch keys = 2; change; verify:door.py") };
    assert_eq!(brief(&run(Format::Assay, prediction)), "miss: ✗channel_eq(log) ✓change ?verify");
}

#[test]
fn grades_schemas_boards_and_retrodicts_cells() {
    let surprised = |board| Prediction { board, logged_ok: Some(false), ..Prediction::default() };
    assert_eq!(brief(&run(Format::Schema, surprised(Some(0)))), "miss: ✗board");
    assert_eq!(brief(&run(Format::Schema, surprised(Some(1)))), "miss: ✓board ✗flags(log)");
    let cells = vec![ExpectedCell { x: 3, y: 0, colour: 8 }];
    let expected = Prediction { cells, levels_done: Some(1), ..Prediction::default() };
    assert_eq!(brief(&run(Format::Retrodict, expected)), "miss: ✓cell ✗levels");
}

#[test]
fn any_harness_can_attach_a_prediction_to_a_recording() {
    let rows = |x| board(x).rows().map(Vec::from).to_vec();
    let row = |id, x, predict| {
        let input = json!({"id": id, "data": {}, "reasoning": {"predict": predict}});
        json!({"data": {"game_id": "zz00-0", "frame": [rows(x)], "state": "NOT_FINISHED", "levels_completed": 0, "action_input": input}})
    };
    for (predict, expected) in [
        (json!("move 1,0 2,0"), "hit: ✓move"),
        (
            json!({"claims": "change", "board": rows(2), "cells": [[3, 0, 8]], "levels_completed": 0}),
            "miss: ✓change ✗board ✓cell ✓levels",
        ),
        (json!({"board": format!("{:?}", board(3)).lines().collect::<Vec<_>>()}), "hit: ✓board"),
    ] {
        let text = format!("{}\n{}\n", row(0, 1, json!(null)), row(4, 3, predict));
        assert_eq!(brief(&open_bytes("run.jsonl", text.as_bytes(), &Options::default()).runs[0]), expected);
    }
}
