//! The boards coded so far, and the search for an earlier place that looks like this one.

use super::numbers::key;
use crate::board::{Board, SIDE};

/// A place in the [`History`]. Adding [`ROW`] goes down a row, and adding [`BOARD`] goes to the next board.
pub type Place = u32;

/// Cells between rows and rows between boards, so that a cell's neighbours need no test for the edge.
const MARGIN: i32 = 8;
pub const ROW: i32 = SIDE as i32 + MARGIN;
pub const BOARD: i32 = ROW * ROW;
/// What the margins hold.
const OUTSIDE: u8 = 16;
const SIZE: usize = 1 << 22;
/// How many boards are safely still in the history.
pub const DEPTH: usize = SIZE / BOARD as usize - 4;

/// The latest boards, end to end in a ring. The board being coded starts as a copy of the one before it.
pub struct History {
    cells: Box<[u8; SIZE + 8]>,
    /// The top left cell of the board being coded.
    pub origin: Place,
}

impl History {
    /// Starts with a white board.
    pub fn new() -> Self {
        let cells = vec![OUTSIDE; SIZE + 8].try_into().expect("the length is the array's");
        let mut history = Self { cells, origin: 0 };
        for (x, y) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
            history.set(history.place(x, y), 0);
        }
        history
    }

    pub fn begin_board(&mut self) {
        let from = self.origin as usize % SIZE;
        self.origin = self.origin.wrapping_add_signed(BOARD);
        let (to, length) = (self.origin as usize % SIZE, BOARD as usize);
        if from.max(to) + length < SIZE && to >= 8 {
            self.cells.copy_within(from..from + length, to);
        } else {
            for offset in 0..BOARD {
                let place = self.origin.wrapping_add_signed(offset);
                self.set(place, self.cell(place, -BOARD));
            }
        }
    }

    pub fn place(&self, x: usize, y: usize) -> Place {
        self.origin.wrapping_add((y * ROW as usize + x) as u32)
    }

    pub fn cell(&self, place: Place, offset: i32) -> u8 {
        self.cells[place.wrapping_add_signed(offset) as usize % SIZE]
    }

    /// Up to eight cells of a row, the leftmost in the lowest byte.
    pub fn span(&self, place: Place, offset: i32, count: u32) -> u64 {
        let start = place.wrapping_add_signed(offset) as usize % SIZE;
        let bytes = self.cells[start..].first_chunk().copied().unwrap_or_default();
        u64::from_le_bytes(bytes) & (u64::MAX >> (64 - 8 * count))
    }

    pub fn set(&mut self, place: Place, colour: u8) {
        let index = place as usize % SIZE;
        self.cells[index] = colour;
        // The start of the ring is repeated at its end, so that a span can cross the join.
        if index < 8 {
            self.cells[SIZE + index] = colour;
        }
    }

    pub fn board(&self) -> Board {
        let mut board = Board::filled(0);
        for (y, row) in board.rows_mut().iter_mut().enumerate() {
            for (x, cells) in (0..).step_by(8).zip(row.as_chunks_mut().0) {
                *cells = self.span(self.place(x, y), 0, 8).to_le_bytes();
            }
        }
        board
    }

    /// A bit for each cell of the row at `place` that differs from the cell `offset` away.
    pub fn differences(&self, place: Place, offset: i32) -> u64 {
        (0..SIDE as i32).step_by(8).fold(0, |mask, x| {
            mask | u64::from(nonzero_bytes(self.span(place, x, 8) ^ self.span(place, x + offset, 8))) << x
        })
    }

    /// How many of the eight nearest coded cells differ from the cells `offset` away.
    pub fn unlike_nearby(&self, place: Place, offset: i32) -> u32 {
        let nearby = |at: i32| self.span(place, at - 3, 3) << 40 | self.span(place, at - ROW - 2, 5);
        nonzero_bytes(nearby(0) ^ nearby(offset)).count_ones()
    }

    /// How unlike the cells up to `place` are to those up to the place `offset` away, with near cells counting most.
    /// With `changes`, the boards before the two are compared as well.
    fn distance(&self, place: Place, offset: i32, changes: bool) -> u32 {
        let unlike = |start, count| {
            nonzero_bytes(self.span(place, start, count) ^ self.span(place, start + offset, count)).count_ones()
        };
        let near = 16 * unlike(0, 1) + 4 * (unlike(-3, 3) + unlike(-ROW - 2, 5)) + 2 * unlike(-2 * ROW - 2, 5);
        let far = unlike(-7, 4) + (1..5).map(|up| unlike(-up * ROW - 3, 8)).sum::<u32>();
        let before = || (-2..5).map(|down| unlike(down * ROW - BOARD - 3, 8)).sum::<u32>();
        near + far + if changes { 2 * before() } else { 0 }
    }
}

/// A bit for each byte that is not zero.
pub fn nonzero_bytes(bytes: u64) -> u8 {
    const LOW: u64 = 0x7F7F_7F7F_7F7F_7F7F;
    let high_bits = (((bytes & LOW) + LOW) | bytes) & !LOW;
    ((high_bits >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Where to copy from, and how well that has gone.
#[derive(Clone, Copy, Default)]
pub struct Trail {
    /// From the cell being coded to its likeness. Zero until one has been found.
    pub offset: i32,
    /// Edges and changes foretold since the last mistake.
    pub hits: u8,
    /// Recent mistakes, fading with each hit.
    pub doubt: u8,
}

const BUCKETS: usize = 1 << 12;
const WAYS: usize = 16;

/// Follows earlier places that look like the cells being coded, or that changed as they are changing.
pub struct Matcher {
    changes: bool,
    /// The latest places at which each small pattern was seen.
    seen: Vec<[Place; WAYS]>,
    latest: Trail,
    columns: [Trail; SIDE],
}

impl Matcher {
    pub fn new(changes: bool) -> Self {
        Self { changes, seen: vec![[0; WAYS]; BUCKETS], latest: Trail::default(), columns: [Trail::default(); SIDE] }
    }

    /// The trails that reach column `x` from the left and from above.
    pub fn trails(&self, x: usize) -> [Trail; 2] {
        [self.latest, self.columns[x]]
    }

    pub fn guess(&self, history: &History, place: Place, trail: Trail) -> u8 {
        let colour = history.cell(place, trail.offset);
        let stayed = self.changes && colour == history.cell(place, trail.offset - BOARD);
        if stayed { history.cell(place, -BOARD) } else { colour }
    }

    /// Takes in the cell just coded. It is `notable` unless it merely continues its neighbours.
    pub fn follow(&mut self, history: &History, place: Place, x: usize, right: [bool; 2], notable: bool) {
        let trails = self.trails(x);
        let best = if right[1] && (!right[0] || trails[1].hits > trails[0].hits) { trails[1] } else { trails[0] };
        self.latest = best;
        if notable || right == [false; 2] {
            let before =
                if self.changes { history.span(place, -BOARD - 1, 3) } else { history.cell(place, 1 - ROW).into() };
            let pattern = key([history.span(place, -1, 2), history.span(place, -ROW - 1, 2), before]);
            let bucket = &mut self.seen[(pattern >> 32) as usize % BUCKETS];
            if right == [false; 2] {
                let offsets = bucket.iter().filter(|&&seen| seen != 0).map(|seen| seen.wrapping_sub(place) as i32);
                let offsets = trails.iter().map(|trail| trail.offset).chain(offsets);
                let offsets = offsets.filter(|offset| (-(DEPTH as i32) * BOARD..0).contains(offset));
                let found = offsets.map(|offset| (history.distance(place, offset, self.changes), offset));
                let (distance, offset) = found.min_by_key(|found| found.0).unwrap_or((u32::MAX, 0));
                let doubt = best.doubt / 2 + (distance.min(63) as u8) + 4;
                self.latest = Trail { offset, hits: 0, doubt };
            } else {
                self.latest = Trail { hits: best.hits.saturating_add(1), doubt: best.doubt - best.doubt / 8, ..best };
            }
            bucket.copy_within(..WAYS - 1, 1);
            bucket[0] = place;
        }
        self.columns[x] = self.latest;
    }
}
