//! Runs of built-in games.

use arcscope::board::{Action, Board, State};
use arcscope::games::{self, Session};
use arcscope::link::{self, RUN};
use arcscope::run::{ResetRule, Run, Setup};

use crate::{SITE, everything, frames};

fn wander(presses: usize) -> Run {
    let setup = Setup { seed: 7, reset_rule: ResetRule::OnlyLevels, ..Setup::default() };
    let (mut session, mut dice) = (Session::start(&games::built_in("tl26").unwrap(), setup, None).unwrap(), 1u32);
    while session.run.moves.len() < presses {
        dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let is_lost = session.run.counts().state == State::GameOver;
        session.act(Action::from_id(if is_lost { 0 } else { 1 + (dice >> 30) as u8 }, None).unwrap(), None).unwrap();
    }
    session.run
}

#[test]
fn a_built_in_run_takes_under_a_byte_a_press() {
    let run = wander(60);
    let text = link::make(&run, &everything(), SITE).unwrap();
    assert!(RUN.open(&text).unwrap().bytes.len() < 60, "{text}");
    let opened = link::open(&text).unwrap().run;
    assert_eq!(Run { source: run.source.clone(), ..opened }, run);
}

#[test]
fn a_run_that_its_game_would_not_give_keeps_its_own_boards() {
    let mut run = wander(3);
    run.moves[1].boards = run.boards.extend([&Board::filled(9)]);
    let opened = link::open(&link::make(&run, &everything(), SITE).unwrap()).unwrap().run;
    assert!((0..=3).all(|number| frames(&opened, number) == frames(&run, number)));
}
