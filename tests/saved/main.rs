//! Saved runs come back whole, and damaged ones are refused.

use arcscope::board::{Action, Board, State};
use arcscope::run::{Agent, Move, Offered, PlanStep, Prediction, Run};
use arcscope::saved::{self, Header, SavedError};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Each step is an action's number, how many boards it has, and their colour.
fn run_of(steps: &[(u8, usize, u8)]) -> Run {
    let mut run = Run { notes: "notes".into(), win_levels: Some(3), ..Run::default() };
    run.setup.seed = u64::MAX;
    run.opening = run.boards.extend([&Board::filled(1)]);
    for &(id, frames, colour) in steps {
        let boards = run.boards.extend(&vec![Board::filled(colour); frames]);
        let predicted = (colour % 3 == 0).then(|| run.boards.push(&Board::filled(id)));
        run.moves.push(Move {
            action: Action::from_id(id, Some((-1, colour.into()))),
            boards,
            state: if colour == 0 { State::GameOver } else { State::NotFinished },
            time: Some(colour.into()),
            reasoning: (frames > 0).then(|| format!("because {id}").into()),
            prediction: predicted.map(|board| Box::new(Prediction { board: Some(board), ..Prediction::default() })),
            cost: Some(f64::from(colour) / 7.0),
            ..Move::default()
        });
    }
    run
}

fn steps() -> impl Strategy<Value = Vec<(u8, usize, u8)>> {
    proptest::collection::vec((0..9u8, 0..4usize, 0..16u8), 0..12)
}

proptest! {
    #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_run_saved_in_two_pieces_is_the_same_run(steps in steps(), cut in 0..12usize) {
        let cut = cut.min(steps.len());
        let (whole, start) = (run_of(&steps), run_of(&steps[..cut]));
        let pieces = [saved::piece(&start), saved::later_piece(&whole, cut)];
        prop_assert_eq!(saved::join(Header::of(&whole), pieces.iter().map(Vec::as_slice)), Ok(whole));
    }

    #[test]
    fn a_damaged_piece_never_gives_a_run_that_panics(steps in steps(), place: usize, byte in b'0'..=b'9') {
        let mut piece = saved::piece(&run_of(&steps));
        let place = place % piece.len();
        piece[place] = byte;
        if let Ok(run) = saved::join(Header::default(), [piece.as_slice(), piece.as_slice()]) {
            prop_assert!((0..=run.moves.len()).filter_map(|number| run.settled(number)).count() <= run.boards.len());
        }
    }
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let mut piece = saved::piece(&run_of(&[]));
    piece[0] += 1;
    assert_eq!(saved::join(Header::default(), [piece.as_slice()]), Err(SavedError::Newer(3)));
}

/// Never change the file: if it stops opening, so have users' libraries. The browser's tests open a piece of version 1.
#[test]
fn a_piece_of_version_2_opens() {
    let mut run = run_of(&[(6, 2, 3), (1, 0, 0), (8, 1, 7), (0, 3, 9)]);
    run.agents.push(Agent { name: "scout".into(), ..Agent::default() });
    let first = &mut run.moves[0];
    (first.plan, first.tokens, first.agent) = (Some(PlanStep { step: 1, of: Some(2) }), Some(300), Some(0));
    (first.levels_done, first.available) = (1, Offered(0b100_0010));
    assert_eq!(saved::join(Header::of(&run), [&include_bytes!("second.piece")[..]]), Ok(run));
}
