//! What can be seen from a cell before it is coded.

use super::history::{BOARD, History, Matcher, Place, ROW, nonzero_bytes};

/// What is known of a whole board before its cells are coded.
pub struct Scene {
    /// A key for the action, the colour clicked and the kind of board.
    pub cause: u64,
    pub kind: Kind,
    pub click: Option<(i32, i32)>,
    /// From a cell to where it would have been on the last board, had it moved with the rest.
    pub motion: i32,
    /// From a cell to the same cell on the board that came of the most similar earlier move.
    pub twin: i32,
    /// From 0, where that move began on much the same board, to 3, where there is no such move.
    pub twin_distance: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The first board of a move.
    Move,
    /// A later board of its animation.
    Animation,
    Reset,
    NewLevel,
}

/// The cell to code.
pub struct Spot {
    pub x: usize,
    pub y: usize,
    /// A key for the rows of the last board around this one.
    pub band: u64,
    /// Cells that have changed so far on this board.
    pub changes: u32,
    /// 0 where a change would be no surprise; 1 where it would be, and one is due; 2 where one has already come.
    pub surprise: u8,
}

/// A cell's neighbours, and the guesses at it that its guides make.
pub struct Sight {
    pub place: Place,
    pub old: u8,
    pub west: u8,
    pub north: u8,
    pub north_west: u8,
    pub moved: u8,
    pub twin: u8,
    /// The cell's colour before its last change.
    pub under: u8,
    /// By matcher, then from the left and from above.
    pub matched: [[u8; 2]; 2],
    /// Which of the eight nearest coded cells have changed, the nearest lowest.
    pub changed: u8,
    /// How far the colour to the left runs on, and the colour above.
    pub runs: [u8; 2],
}

impl Sight {
    pub fn new(history: &History, scene: &Scene, spot: &Spot, under: u8, matchers: &[Matcher; 2]) -> Self {
        let place = history.place(spot.x, spot.y);
        let cell = |offset| history.cell(place, offset);
        let (old, west, north) = (cell(-BOARD), cell(-1), cell(-ROW));
        let matched = |matcher: &Matcher| {
            let [left, above] = matcher.trails(spot.x);
            [matcher.guess(history, place, left), matcher.guess(history, place, above)]
        };
        let changed = |offset| cell(offset) != cell(offset - BOARD);
        let unlike_west =
            |start| nonzero_bytes(history.span(place, start, 8) ^ (u64::from(west) * 0x0101_0101_0101_0101));
        let unlike_north = (2..14).fold(0u16, |unlike, up| unlike | u16::from(cell(-up * ROW) != north) << (up - 2));
        Self {
            place,
            old,
            west,
            north,
            north_west: cell(-ROW - 1),
            moved: cell(scene.motion),
            twin: if changed(scene.twin) { cell(scene.twin) } else { old },
            under,
            matched: [matched(&matchers[0]), matched(&matchers[1])],
            changed: [-3, -ROW + 2, -2 * ROW, -2, -ROW + 1, -ROW - 1, -ROW, -1]
                .into_iter()
                .fold(0, |bits, offset| bits << 1 | u8::from(changed(offset))),
            runs: [
                u16::from_be_bytes([unlike_west(-9), unlike_west(-17)]).leading_zeros() as u8,
                unlike_north.trailing_zeros() as u8,
            ],
        }
    }

    /// The colour that continues a flat area or a straight edge.
    pub fn smooth(&self) -> u8 {
        if self.north == self.north_west { self.west } else { self.north }
    }

    /// Whether the cell to the left or above has changed.
    pub fn spreading(&self) -> bool {
        self.changed & 3 != 0
    }
}
