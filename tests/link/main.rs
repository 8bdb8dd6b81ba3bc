//! Links and pictures of runs.

mod built_in;
mod command_line;
mod long;
mod pictures;
mod refusals;
mod round_trip;
mod samples;

use arcscope::board::{Action, Board};
use arcscope::link::Options;
use arcscope::run::{Move, Prediction, Run};

const SITE: &str = "https://example.org/arcscope/";

fn everything() -> Options {
    Options { animations: true, reasoning: true, times: true, ..Options::default() }
}

/// A block that wanders over a patterned floor and finishes a level every 40 moves. Every third move is animated, and
/// each is predicted to change nothing.
fn walk(moves: usize) -> Run {
    let draw = |level: usize, (left, top): (usize, usize)| {
        let mut board = Board::filled(4);
        for (index, cell) in board.cells_mut().iter_mut().enumerate() {
            let (x, y) = (index % 64, index / 64);
            if (left..left + 4).contains(&x) && (top..top + 4).contains(&y) {
                *cell = if y == top { 12 } else { 9 };
            } else if (x / 8 * 7 + y / 8 * (3 + level) + x / 8 * (y / 8)).is_multiple_of(5) {
                *cell = level as u8 % 4;
            }
        }
        board
    };
    let (mut run, mut at, mut dice) = (Run::default(), (28, 28), 1u32);
    run.opening = run.boards.extend([&draw(0, at)]);
    for number in 1..=moves {
        dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let (action, dx, dy) =
            [(Action::Up, 0, 56), (Action::Down, 0, 4), (Action::Left, 56, 0), (Action::Right, 4, 0)]
                [dice as usize >> 30];
        at = ((at.0 + dx) % 60, (at.1 + dy) % 60);
        let boards = [draw(number / 40, (at.0 + 1, at.1)), draw(number / 40, at)];
        run.moves.push(Move {
            action: Some(action),
            boards: run.boards.extend(&boards[usize::from(number % 3 > 0)..]),
            levels_done: number as u32 / 40,
            prediction: Some(Box::new(Prediction { claims: Some("noop".into()), ..Prediction::default() })),
            ..Move::default()
        });
    }
    run
}

fn frames(run: &Run, number: usize) -> Vec<Board> {
    run.frames(number).map(|id| run.boards.get(id)).collect()
}
