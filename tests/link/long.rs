//! Runs that take long to read: those that scroll, and the glimpse that comes ahead of them.

use std::cell::RefCell;

use arcscope::board::{Action, Board};
use arcscope::link::{self, Landing, Options, Shared};
use arcscope::run::{Move, Run};

use crate::{SITE, everything, frames, walk};

/// A view that pans over a patterned map by each of `steps` in turn, two boards a move, under a bar that stays.
fn panning(moves: usize, steps: &[(i32, i32)]) -> Run {
    let draw = |(left, top): (i32, i32)| {
        let mut board = Board::filled(0);
        for (index, cell) in (0..).zip(board.cells_mut()).skip(128) {
            let (x, y) = ((index % 64 + left).div_euclid(3), (index / 64 + top).div_euclid(2));
            *cell = (x * x + 3 * y + x * y).rem_euclid(7) as u8;
        }
        board
    };
    let (mut run, mut at) = (Run::default(), (0, 0));
    run.opening = run.boards.extend([&draw(at)]);
    for (dx, dy) in steps.iter().cycle().take(moves) {
        let boards = [(); 2].map(|()| {
            at = (at.0 + dx, at.1 + dy);
            draw(at)
        });
        run.moves.push(Move { action: Some(Action::Up), boards: run.boards.extend(&boards), ..Move::default() });
    }
    run
}

fn open_watching(text: &str) -> (Option<Shared>, Shared) {
    let glimpse = RefCell::new(None);
    let whole = link::open_watching(text, &|early| assert_eq!(glimpse.replace(Some(early)), None)).unwrap();
    (glimpse.into_inner(), whole)
}

#[test]
fn a_scroll_in_any_direction_comes_back() {
    let run = panning(16, &[(0, 2), (3, 0), (0, -4), (-6, 0), (3, -2), (-1, 1), (31, 0), (0, 0)]);
    let opened = link::open(&link::make(&run, &everything(), SITE).unwrap()).unwrap().run;
    assert!((0..=16).all(|number| frames(&opened, number) == frames(&run, number)));
}

#[test]
fn a_long_link_first_gives_the_move_that_it_lands_on() {
    let run = panning(40, &[(0, 2), (0, -2)]);
    for (at, frame) in [(0, None), (25, None), (40, Some(0))] {
        let options = Options { landing: Landing { at, frame, ..Landing::default() }, ..everything() };
        let (glimpse, whole) = open_watching(&link::make(&run, &options, SITE).unwrap());
        let Shared { run: part, landing } = glimpse.unwrap();
        assert_eq!((part.number_in_whole(landing.at), landing.frame), (at, frame));
        assert_eq!((part.counts(), part.settled(landing.at)), (run.counts(), run.settled(at)));
        assert_eq!(frames(&part, landing.at).len(), if frame.is_some() { 2 } else { 1 });
        assert!((0..=40).all(|number| frames(&whole.run, number) == frames(&run, number)));
    }
    assert_eq!(open_watching(&link::make(&walk(50), &everything(), SITE).unwrap()).0, None);
}
