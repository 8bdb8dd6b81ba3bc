//! The model of one board: which cells could change, and how things moved.

use std::collections::VecDeque;

use super::cells::CellModel;
use super::coder::Coder;
use super::history::{BOARD, DEPTH, History, ROW};
use super::motion::{self, Shift};
use super::numbers::{Numbers, Tally, key};
use super::scroll::{self, ScrollModel};
use super::sight::{Kind, Scene, Spot};
use crate::board::{Action, Board, SIDE};

/// A bit for each cell, a number a row, the leftmost cell lowest.
type Mask = [u64; SIDE];

/// What led to a board.
#[derive(Clone, Copy)]
pub struct Cause {
    pub action: Option<Action>,
    /// The board's place in its move's animation, from 0.
    pub frame: u32,
    /// Whether this is the first sight of a level.
    pub new_level: bool,
}

/// An earlier board, as far as is needed to find the one most like the present.
struct Earlier {
    rows: [u16; SIDE],
    /// What happened to it next.
    cause: u64,
    click: Option<(i32, i32)>,
    shift: Shift,
    stayed: bool,
}

pub struct BoardModel {
    history: History,
    cells: CellModel,
    /// Version 1 has none.
    scroll: Option<ScrollModel>,
    /// The last board coded.
    pub board: Board,
    earlier: VecDeque<Earlier>,
    /// The shifts used so far, latest first.
    shifts: Vec<Shift>,
    /// For each action, the cells that it surely leaves alone, until something happens near them.
    calm: [Mask; 9],
    same: Numbers,
    motion: Numbers,
    any_surprise: Numbers,
    row_surprise: [Tally; 4],
}

impl BoardModel {
    pub fn new(version: u32) -> Self {
        Self {
            history: History::new(),
            cells: CellModel::new(),
            scroll: (version > 1).then(ScrollModel::new),
            board: Board::filled(0),
            earlier: VecDeque::new(),
            calm: [[0; SIDE]; 9],
            shifts: vec![(0, 0)],
            same: Numbers::new(12),
            motion: Numbers::new(12),
            any_surprise: Numbers::new(12),
            row_surprise: [Tally::after_noes(4); 4],
        }
    }

    /// A measure of the time that the cells have taken so far.
    pub fn work(&self) -> u64 {
        self.cells.work
    }

    /// Codes the next board into `self.board`. A reader may pass any board.
    pub fn code<C: Coder>(&mut self, coder: &mut C, next: &Board, cause: Cause) {
        let kind = match cause {
            Cause { new_level: true, .. } => Kind::NewLevel,
            Cause { action: Some(Action::Reset), .. } => Kind::Reset,
            Cause { frame: 0, .. } => Kind::Move,
            Cause { .. } => Kind::Animation,
        };
        let click = match cause.action {
            Some(Action::Click { x, y }) if self.board.get(x, y).is_some() => Some((x, y)),
            _ => None,
        };
        let clicked = click.and_then(|(x, y)| self.board.get(x, y)).map_or(0, u64::from);
        let action = if kind == Kind::Animation { 8 } else { cause.action.map_or(8, Action::id) };
        let cause = key([cause.action.map_or(8, Action::id).into(), clicked, kind as u64]);
        let row_key = |row: &[u8; SIDE]| key::<8>(std::array::from_fn(|i| u64::from_le_bytes(row.as_chunks().0[i])));
        let rows = self.board.rows().each_ref().map(|row| (row_key(row) >> 48) as u16);

        let twin = self.twin(&rows, cause, click);
        let twin_distance = twin.map_or(3, |(_, unlike)| u8::from(unlike > 0) + u8::from(unlike > 6));
        let twin_did =
            twin.map(|(age, _)| &self.earlier[age]).map_or((false, (0, 0)), |twin| (twin.stayed, twin.shift));
        let last_did = self.earlier.front().map_or((false, (0, 0)), |last| (last.stayed, last.shift));
        let contexts =
            [kind as u64, cause, key([twin_distance.into(), twin_did.0.into(), last_did.0.into(), kind as u64])];
        let stayed = self.same.flag(coder, *next == self.board, &contexts);

        self.history.begin_board();
        let mut shift = (0, 0);
        if !stayed {
            if matches!(kind, Kind::Move | Kind::Animation) {
                shift = self.code_shift(coder, next, cause, twin_did.1, last_did.1, twin_distance);
            }
            let twin = twin.map_or(-BOARD, |(age, _)| -(age as i32 + 1) * BOARD);
            let scene = Scene { cause, click, motion: -BOARD - shift.1 * ROW - shift.0, twin, twin_distance, kind };
            self.code_rows(coder, next, &scene, &rows, shift, action.into());
            self.board = self.history.board();
        }
        self.earlier.push_front(Earlier { rows, cause, click, shift, stayed });
        self.earlier.truncate(DEPTH);
    }

    /// How many boards ago the same cause met the most similar board, and how unlike the two are.
    fn twin(&self, rows: &[u16; SIDE], cause: u64, click: Option<(i32, i32)>) -> Option<(usize, u32)> {
        let alike = self.earlier.iter().enumerate().filter(|(_, earlier)| earlier.cause == cause);
        let scored = alike.map(|(age, earlier)| {
            let apart = click.zip(earlier.click).map_or(0, |(a, b)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1));
            (age, earlier.rows.iter().zip(rows).map(|(a, b)| u32::from(a != b)).sum::<u32>() / 2 + apart.min(16))
        });
        scored.min_by_key(|scored| scored.1)
    }

    /// Names the shift as one of those used lately, or else in full.
    fn code_shift<C: Coder>(
        &mut self,
        coder: &mut C,
        next: &Board,
        cause: u64,
        twin: Shift,
        last: Shift,
        distance: u8,
    ) -> Shift {
        let mut usual = vec![twin];
        for &shift in [last, (0, 0)].iter().chain(&self.shifts) {
            if !usual.contains(&shift) {
                usual.push(shift);
            }
        }
        let scrolled = || usual.iter().copied().find(|&shift| scroll::find(&self.board, next, shift).is_some());
        let wanted =
            if C::WRITES { scrolled().unwrap_or_else(|| motion::find(&self.board, next, &usual)) } else { (0, 0) };
        let name = |(dx, dy): Shift| key([dx as u64, dy as u64]);
        let known = (0..).zip(usual).find(|&(rank, shift)| {
            let contexts =
                [rank, key([rank, distance.into(), (shift == last).into()]), key([cause, name(shift), rank.min(1)])];
            self.motion.flag(coder, shift == wanted, &contexts)
        });
        let shift = known.map(|known| known.1).unwrap_or_else(|| {
            let dx = self.motion.signed(coder, wanted.0.into(), &[key([0])]).clamp(-63, 63);
            let dy = self.motion.signed(coder, wanted.1.into(), &[key([u64::from(dx == 0)])]).clamp(-63, 63);
            (dx as i32, dy as i32)
        });
        self.shifts.retain(|&used| used != shift);
        self.shifts.insert(0, shift);
        self.shifts.truncate(8);
        shift
    }

    /// The cells at which a change could well begin. Once begun, it is followed wherever it spreads.
    fn likely_onsets(&self, scene: &Scene, (dx, dy): Shift, action: usize) -> Mask {
        if scene.kind == Kind::NewLevel {
            return [u64::MAX; SIDE];
        }
        let history = &self.history;
        let row = |y: usize, offset| history.place(0, y).wrapping_add_signed(offset);
        let corners: Mask = std::array::from_fn(|y| {
            let differs = |offset| history.differences(row(y, -BOARD), offset);
            differs(-ROW) & (differs(-1) | differs(1))
        });
        let starts = |offset: i32| -> Mask {
            let changed: Mask = std::array::from_fn(|y| history.differences(row(y, offset), -BOARD));
            std::array::from_fn(|y| changed[y] & !spread(changed[y], y.checked_sub(1).map_or(0, |y| changed[y])))
        };
        let (last, twin) = (starts(-BOARD), starts(scene.twin));
        std::array::from_fn(|y| {
            let source = corners.get(y.wrapping_add_signed(-dy as isize)).copied().unwrap_or(0);
            let moved = if dx < 0 { source >> -dx } else { source << dx };
            let clicked =
                scene.click.filter(|click| (-4..=1).contains(&(y as i32 - click.1))).map_or(0, |(x, _)| 1 << x);
            let beside = (last[y.saturating_sub(1)] | last[y] | last[(y + 1).min(SIDE - 1)]) | clicked;
            let near = beside | widen(last[y] | clicked, 4);
            let aimed = scene
                .click
                .filter(|click| (y as i32 - click.1).unsigned_abs() <= 8)
                .map_or(0, |(x, _)| widen(1 << x, 8));
            let calm = if scene.kind == Kind::Reset { 0 } else { self.calm[action][y] & !aimed };
            (corners[y] | moved) & !calm | near | twin[y]
        })
    }

    /// Codes the cells that could well change, and all the cells of any row that holds a surprise.
    fn code_rows<C: Coder>(
        &mut self,
        coder: &mut C,
        next: &Board,
        scene: &Scene,
        rows: &[u16; SIDE],
        shift: Shift,
        action: usize,
    ) {
        let found = if C::WRITES { scroll::find(&self.board, next, shift) } else { None };
        let scrolled = self.scroll.as_mut().map_or(0, |scroll| scroll.code(coder, found, shift));
        let mut likely = self.likely_onsets(scene, shift, action);
        (0..SIDE).filter(|y| scrolled >> y & 1 == 1).for_each(|y| likely[y] = u64::MAX);
        let mut surprises = [0; SIDE];
        if C::WRITES {
            let mut above = 0;
            for (y, (old, new)) in self.board.rows().iter().zip(next.rows()).enumerate() {
                let changed =
                    if old == new { 0 } else { (0..SIDE).fold(0, |mask, x| mask | u64::from(old[x] != new[x]) << x) };
                surprises[y] = changed & !(likely[y] | spread(changed, above));
                above = changed;
            }
        }
        let contexts = [
            scene.kind as u64,
            key([scene.kind as u64, scene.twin_distance.into()]),
            key([scene.cause, scene.twin_distance.into()]),
        ];
        let any_surprise = self.any_surprise.flag(coder, surprises != [0; SIDE], &contexts);

        let mut stirred = [0; SIDE];
        let (mut above, mut changes, mut surprised) = (0, 0, false);
        for y in 0..SIDE {
            let tally = &mut self.row_surprise[usize::from(surprised) * 2 + usize::from(above != 0)];
            let mut surprise = u8::from(any_surprise && tally.code(coder, surprises[y] != 0));
            surprised |= surprise > 0;
            let band =
                rows[y.saturating_sub(3)..SIDE.min(y + 5)].iter().fold(y as u64, |band, &row| key([band, row.into()]));
            let (mut changed, unknown) = if scrolled >> y & 1 == 1 { self.scroll_row(y, shift) } else { (0, u64::MAX) };
            changes += changed.count_ones();
            let mut ahead = unknown;
            loop {
                let expected = likely[y] | spread(changed, above);
                let x = (if surprise > 0 { ahead } else { ahead & expected }).trailing_zeros() as usize;
                if x == SIDE {
                    break;
                }
                let unexpected = expected >> x & 1 == 0;
                let spot = Spot { x, y, band, changes, surprise: if unexpected { surprise } else { 0 } };
                if self.cells.code(coder, next.rows()[y][x], &mut self.history, scene, &spot) != self.board.rows()[y][x]
                {
                    changed |= 1 << x;
                    changes += 1;
                    surprise = if unexpected { 2 } else { surprise };
                } else if self.cells.sure
                    && matches!(scene.kind, Kind::Move | Kind::Animation)
                    && spread(changed, above) >> x & 1 == 0
                {
                    self.calm[action][y] |= 1 << x;
                }
                ahead = unknown & u64::MAX << x << 1;
            }
            above = changed;
            stirred[y] = changed;
        }
        self.disturb(&stirred);
    }

    /// Fills in a row from the last board. Gives the cells that this changed, and those that came from off the board.
    fn scroll_row(&mut self, y: usize, shift: Shift) -> (u64, u64) {
        let (columns, start) = (scroll::columns(shift), self.history.place(0, y));
        for (x, &colour) in columns.clone().zip(scroll::source(&self.board, shift, y).unwrap_or_default()) {
            self.history.set(start.wrapping_add(x as u32), colour);
        }
        self.cells.work += 8;
        (self.history.differences(start, -BOARD), !(u64::MAX >> (SIDE - columns.len()) << columns.start))
    }

    /// Ends the calm around cells that have changed.
    fn disturb(&mut self, stirred: &Mask) {
        for y in 0..SIDE {
            let near = stirred[y.saturating_sub(4)..SIDE.min(y + 5)].iter().fold(0, |near, row| near | row);
            let near = widen(near, 4);
            self.calm.iter_mut().for_each(|calm| calm[y] &= !near);
        }
    }
}

/// The cells of a row within `reach` of any of these.
fn widen(cells: u64, reach: u32) -> u64 {
    (0..reach).fold(cells, |cells, _| cells | cells << 1 | cells >> 1)
}

/// The cells of a row that touch a changed cell before them, in that row or the one above.
fn spread(changed: u64, above: u64) -> u64 {
    changed << 1 | above | above << 1 | above >> 1
}
