//! The practice of the controls: a grey board with no goal, which teaches nothing about any game.

use super::Study;
use crate::board::{Action, Board, State};
use crate::engine::Frame;
use crate::run::Offered;

const SQUARE: usize = 8;
const GROUND: [u8; 2] = [0, 1];
const INK: u8 = 4;

/// A square that the arrows move and interact hollows, and a mark where the board was last clicked.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Scene {
    square: (usize, usize),
    hollow: bool,
    mark: Option<(i32, i32)>,
}

const START: Scene = Scene { square: (3, 3), hollow: false, mark: None };

#[derive(Clone, Debug, PartialEq)]
pub struct Practice {
    offered: Offered,
    tried: Offered,
    scene: Scene,
    past: Vec<Scene>,
}

impl Practice {
    /// Offers every control that one of the study's games does.
    pub fn new(study: &Study) -> Self {
        let offered = Offered(study.games.iter().fold(0, |all, game| all | game.offered) & !1);
        Self { offered, tried: Offered(0), scene: START, past: Vec::new() }
    }

    pub fn act(&mut self, action: Action) {
        self.tried.0 |= 1 << action.id();
        let (scene, last) = (self.scene, 64 / SQUARE - 1);
        let (x, y) = scene.square;
        self.scene = match action {
            Action::Undo => return self.scene = self.past.pop().unwrap_or(scene),
            Action::Reset => START,
            Action::Up => Scene { square: (x, y.saturating_sub(1)), ..scene },
            Action::Down => Scene { square: (x, last.min(y + 1)), ..scene },
            Action::Left => Scene { square: (x.saturating_sub(1), y), ..scene },
            Action::Right => Scene { square: (last.min(x + 1), y), ..scene },
            Action::Interact => Scene { hollow: !scene.hollow, ..scene },
            Action::Click { x, y } => Scene { mark: Some((x, y)), ..scene },
        };
        self.past.push(scene);
    }

    /// What there is to try, and whether it has been.
    pub fn checklist(&self) -> Vec<(&'static str, bool)> {
        let controls = [
            (0b0001_1110, "Press an arrow, or W, A, S or D"),
            (1 << 5, "Press Interact, or Space"),
            (1 << 6, "Click or tap the board. Hold and slide a finger to aim exactly"),
            (1 << 7, "Press Undo"),
            (1, "Press Reset, which starts a level again"),
        ];
        let offered = controls.into_iter().filter(|(ids, _)| (self.offered.0 | 1) & ids != 0);
        offered.map(|(ids, text)| (text, self.tried.0 & ids != 0)).collect()
    }

    pub fn frame(&self) -> Frame {
        let Scene { square, hollow, mark } = self.scene;
        let has_square = self.offered.0 & 0b0011_1110 != 0;
        let mut board = Board::filled(0);
        for (y, row) in board.rows_mut().iter_mut().enumerate() {
            for (x, cell) in row.iter_mut().enumerate() {
                let is_inner = [x, y].iter().all(|at| (2..SQUARE - 2).contains(&(at % SQUARE)));
                let on_square = has_square && (x / SQUARE, y / SQUARE) == square && !(hollow && is_inner);
                let on_mark =
                    mark.is_some_and(|(mx, my)| mx.abs_diff(x as i32).saturating_add(my.abs_diff(y as i32)) <= 1);
                *cell = if on_square != on_mark { INK } else { GROUND[(x / SQUARE + y / SQUARE) % 2] };
            }
        }
        let available = self.offered.ids().collect();
        Frame {
            boards: vec![board],
            state: State::NotFinished,
            levels_done: 0,
            win_levels: 1,
            full_reset: false,
            available,
        }
    }
}
