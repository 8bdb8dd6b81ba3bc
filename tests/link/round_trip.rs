//! What goes into a link comes out of it, and nothing else does.

use arcscope::board::{Action, Board, State};
use arcscope::link::{self, Landing, Options};
use arcscope::predict::grade_move;
use arcscope::run::*;
use proptest::collection::vec;
use proptest::option::of;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::{SITE, everything, frames, walk};

/// Boxes to paint on the board before: left, top, width, height and colour.
type Strokes = Vec<(usize, usize, usize, usize, u8)>;

fn strokes() -> impl Strategy<Value = Strokes> {
    vec((0..64usize, 0..64usize, 1..12usize, 1..12usize, prop_oneof![9 => 0..16u8, 1 => any::<u8>()]), 0..4)
}

fn text() -> impl Strategy<Value = String> {
    "[a-f0-9 <>&\"\n\0é✓😀]{0,12}"
}

fn state() -> impl Strategy<Value = State> {
    select(vec![State::NotFinished, State::NotFinished, State::GameOver, State::Win, State::NotPlayed])
}

fn action() -> impl Strategy<Value = Option<Action>> {
    let place = || prop_oneof![0..3, 0..64, any::<i32>()];
    (prop_oneof![0..9u8, Just(6)], place(), place()).prop_map(|(id, x, y)| Action::from_id(id, Some((x, y))))
}

prop_compose! {
    fn prediction()(
        claims in of(prop_oneof![text(), Just("cell 1,2=3; level+1".into())]),
        cells in vec(any::<(i32, i32, u8)>(), 0..2),
        (levels_done, logged_ok, planned) in any::<(Option<u32>, Option<bool>, Option<bool>)>(),
        logged in vec((text(), any::<Option<bool>>(), text()), 0..2),
    ) -> Prediction {
        let cells = cells.into_iter().map(|(x, y, colour)| ExpectedCell { x, y, colour }).collect();
        let claim = |(text, ok, actual)| LoggedClaim { kind: "verify".into(), text: format!("own {text}"), ok, actual };
        let logged = logged.into_iter().map(claim).collect();
        Prediction { claims, board: None, cells, levels_done, logged_ok, logged, planned }
    }
}

prop_compose! {
    fn played()(
        (action, state, levels_done, available) in (action(), state(), 0..3u32, any::<u8>()),
        (time, tokens, plan) in any::<(Option<i64>, Option<u64>, Option<(u32, Option<u32>)>)>(),
        (reasoning, prediction, cost, agent) in (of(text()), of(prediction()), of(0.0..9.0), of(0..2u32)),
        (predicted, frames) in (of(strokes()), vec(strokes(), 0..3)),
    ) -> (Move, Option<Strokes>, Vec<Strokes>) {
        let (available, plan) = (Offered(available), plan.map(|(step, of)| PlanStep { step, of }));
        let (reasoning, prediction) = (reasoning.map(Into::into), prediction.map(Box::new));
        let boards = 0..0;
        let played = Move { action, boards, state, levels_done, available, time, reasoning, prediction, plan, tokens, cost, agent };
        (played, predicted, frames)
    }
}

prop_compose! {
    fn run()(
        (game_id, source_hash, start_level, win_levels) in (of(text()), of("[0-9a-f]{64}"), 0..3u32, of(0..20u32)),
        (seed, practice, only_levels, started, actions_only) in any::<(u64, bool, bool, Option<i64>, bool)>(),
        (baselines, reported) in (of(vec(any::<u32>(), 0..9)), of((vec(any::<u32>(), 0..4), state(), of(0.0..100.0)))),
        (model, notes, task) in (of(text()), text(), text()),
        format in select(vec![Format::Link, Format::Recording, Format::Assay, Format::Schema, Format::Scorecard]),
        (opening, moves) in (vec(strokes(), 0..3), vec(played(), 0..10)),
    ) -> Run {
        let reset_rule = if only_levels { ResetRule::OnlyLevels } else { ResetRule::Engine };
        let mut run = Run {
            setup: Setup { game_id, source_hash, seed, reset_rule, start_level, practice },
            baselines: baselines.map(|actions| Baselines { actions, source: BaselineSource::Study }),
            reported: reported.map(|(levels, state, score)| {
                Reported { counts: Counts::from_levels(&levels, 2, state), score, tokens: Some(seed), duration: started }
            }),
            labels: Labels { model, ..Labels::default() },
            source: Source { format, ..Source::default() },
            agents: vec![Agent::default(), Agent { name: "scout".into(), parent: Some(0), task, result: notes.clone() }],
            win_levels, started, actions_only, notes,
            ..Run::default()
        };
        let mut board = Board::filled(0);
        let mut paint = |strokes: &Strokes| {
            for &(x, y, width, height, colour) in strokes {
                board.rows_mut().iter_mut().skip(y).take(height).for_each(|row| row[x..64.min(x + width)].fill(colour));
            }
            board.clone()
        };
        run.opening = run.boards.extend(&opening.iter().map(&mut paint).collect::<Vec<_>>());
        for (mut played, predicted, frames) in moves {
            if let Some(said) = &mut played.prediction {
                said.board = predicted.map(|strokes| run.boards.push(&paint(&strokes)));
            }
            played.boards = run.boards.extend(&frames.iter().map(&mut paint).collect::<Vec<_>>());
            run.moves.push(played);
        }
        run
    }
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_run_comes_back(mut run in run(), at in 0..12usize, note in text()) {
        let landing = Landing { at, frame: None, view: "changes".into(), note };
        let options = Options { landing: landing.clone(), ..everything() };
        let shared = link::open(&link::make(&run, &options, SITE)?)?;
        prop_assert_eq!(&shared.landing, &Landing { at: at.min(run.moves.len()), ..landing });
        // A harness's verdicts on single claims travel only where a grade depends on them.
        for (index, played) in shared.run.moves.iter().enumerate() {
            prop_assert_eq!(grade_move(&shared.run, index + 1), grade_move(&run, index + 1));
            if let Some(said) = &mut run.moves[index].prediction
                && played.prediction.as_ref().is_some_and(|said| said.logged.is_empty())
            {
                said.logged.clear();
            }
        }
        prop_assert_eq!(shared.run, run);
    }

    #[test]
    fn any_part_keeps_its_numbers_counts_and_grades(run in run(), first in 1..6usize, length in 0..6usize) {
        let options = Options { moves: Some(first..=first + length), ..Options::default() };
        let part = link::open(&link::make(&run, &options, SITE)?)?.run;
        prop_assert_eq!(part.moves.len(), run.moves.iter().skip(first - 1).take(length + 1).count());
        prop_assert_eq!(part.part.is_some(), part.moves.len() < run.moves.len());
        prop_assert_eq!(part.counts(), run.counts());
        for number in 1..=part.moves.len() {
            let whole = part.number_in_whole(number);
            prop_assert_eq!(whole, first + number - 1);
            prop_assert_eq!((part.settled(number), part.level_of(number)), (run.settled(whole), run.level_of(whole)));
            prop_assert_eq!(grade_move(&part, number), grade_move(&run, whole));
        }
    }
}

fn reopened(run: &Run, options: &Options) -> Run {
    link::open(&link::make(run, options, SITE).unwrap()).unwrap().run
}

#[test]
fn a_run_longer_than_the_models_memory_comes_back() {
    let run = walk(660);
    assert_eq!(reopened(&run, &everything()).boards, run.boards);
}

#[test]
fn animations_reasoning_and_times_are_left_out_unless_chosen() {
    let mut run = walk(3);
    (run.notes, run.started) = ("my notes".into(), Some(1));
    (run.moves[0].reasoning, run.moves[0].time, run.moves[0].cost) = (Some("my plan".into()), Some(2), Some(0.5));
    let plain = reopened(&run, &Options::default());
    assert_eq!((plain.notes.as_str(), plain.started, plain.cost(), &plain.moves[0].reasoning), ("", None, None, &None));
    assert_eq!(frames(&plain, 3), frames(&run, 3)[1..]);
    assert_eq!(reopened(&run, &everything()).moves, run.moves);
}

#[test]
fn keys_paths_and_participants_never_go_in() {
    let mut run = walk(1);
    let secret = format!("see /home/private/notes.md with API_KEY=private{}", "0123456789".repeat(2));
    run.source = Source { file: "private.jsonl".into(), guid: Some("private".into()), ..Source::default() };
    run.labels.name = Some("Participant private".into());
    run.problems.push(Problem { uncertain: true, ..Problem::new("private.jsonl", "a private line is damaged") });
    run.verification = Some(Verification::Failed("private.py, line 1".into()));
    run.agents.push(Agent { task: secret.clone(), ..Agent::default() });
    run.moves[0].prediction.as_mut().unwrap().claims = Some(format!("noop; {secret}"));
    (run.moves[0].reasoning, run.notes) = (Some(secret.as_str().into()), secret);
    let opened = reopened(&run, &everything());
    assert!(!format!("{opened:?}").contains("private"));
    assert_eq!(opened.notes, "see [path] with API_KEY=[hidden]");
    assert!(opened.is_uncertain());
}

#[test]
fn the_moves_that_fit_surround_the_chosen_one() {
    let (run, options) =
        (walk(120), Options { landing: Landing { at: 70, ..Landing::default() }, ..Options::default() });
    let length = link::make(&run, &options, SITE).unwrap().len();
    assert_eq!(link::moves_that_fit(&run, &options, SITE, 20), None);
    let moves = link::moves_that_fit(&run, &options, SITE, length * 2 / 3).unwrap();
    assert!(moves.contains(&70) && (20..120).contains(&moves.clone().count()), "{moves:?}");
    let short = link::make(&run, &Options { moves: Some(moves), ..options }, SITE).unwrap();
    let shared = link::open(&short).unwrap();
    assert!(short.len() <= length * 2 / 3);
    assert_eq!(shared.run.number_in_whole(shared.landing.at), 70);
    assert_eq!(link::moves_that_fit(&walk(20), &Options::default(), SITE, link::SHORT), Some(1..=20));
}
