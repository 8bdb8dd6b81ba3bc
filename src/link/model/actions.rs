//! The model of a player's actions.

use super::coder::Coder;
use super::numbers::{Numbers, key};
use crate::board::{Action, Board, CELLS, SIDE};

/// The number of an action that the log lost.
const LOST: u8 = 8;
const REMEMBERED_CLICKS: usize = 64;

type Cell = (i32, i32);

pub struct ActionModel {
    numbers: Numbers,
    /// The last actions' numbers, four bits each, the latest lowest.
    ids: u64,
    /// Cells clicked, latest first, each with the click that came after it.
    clicks: Vec<(Cell, Option<Cell>)>,
    /// How the last two clicks were named, two bits each.
    ways: u64,
    colour: u64,
}

impl ActionModel {
    pub fn new() -> Self {
        Self { numbers: Numbers::new(14), ids: 0, clicks: Vec::new(), ways: 0, colour: 0 }
    }

    /// Codes an action taken on `board`, where there is one to go by.
    pub fn code(&mut self, coder: &mut impl Coder, action: Option<Action>, board: Option<&Board>) -> Option<Action> {
        let wanted = action.map_or(LOST, Action::id);
        let last = (self.ids & 15) as u8;
        let repeats = [0, self.ids & 0xF, self.ids & 0xFF, self.ids & 0xFFFF].map(|ids| key([0, ids]));
        let id = if self.numbers.flag(coder, wanted == last, &repeats) {
            last
        } else {
            let contexts = [0, self.ids & 0xF, self.ids & 0xFFF].map(|ids| key([1, ids]));
            self.numbers.fixed(coder, wanted.into(), 4, &contexts) as u8
        };
        self.ids = self.ids << 4 | u64::from(id);
        let cell = if let Some(Action::Click { x, y }) = action { (x, y) } else { (0, 0) };
        Action::from_id(id, (id == 6).then(|| self.click(coder, cell, board)))
    }

    fn click(&mut self, coder: &mut impl Coder, wanted: Cell, board: Option<&Board>) -> Cell {
        let ways = self.ways;
        let mut is = |way: u64, yes| {
            self.numbers.flag(coder, yes, &[key([2, way]), key([2, way, ways & 3]), key([2, way, ways & 15])])
        };
        let (last, sequel) = self.clicks.first().map_or((None, None), |&(last, sequel)| (Some(last), sequel));
        let rank = self.clicks.iter().position(|click| click.0 == wanted);
        let (way, cell) = if let Some(last) = last.filter(|&last| is(0, last == wanted)) {
            (0, last)
        } else if let Some(sequel) = sequel.filter(|&sequel| is(1, sequel == wanted)) {
            (1, sequel)
        } else if self.clicks.len() > 1 && is(2, rank.is_some()) {
            let rank = self.numbers.number(coder, rank.unwrap_or(0).saturating_sub(1) as u64, &[key([3])]);
            (2, self.clicks[1 + rank.min(self.clicks.len() as u64 - 2) as usize].0)
        } else {
            (3, self.new_click(coder, wanted, board))
        };
        self.ways = ways << 2 | way;
        if way > 0 {
            if let Some(last) = self.clicks.first_mut() {
                last.1 = Some(cell);
            }
            let known = self.clicks.iter().position(|click| click.0 == cell).map(|rank| self.clicks.remove(rank));
            self.clicks.insert(0, known.unwrap_or((cell, None)));
            self.clicks.truncate(REMEMBERED_CLICKS);
        }
        cell
    }

    /// Players aim at things, so a click is named by its colour and then among the cells of that colour.
    fn new_click(&mut self, coder: &mut impl Coder, (x, y): Cell, board: Option<&Board>) -> Cell {
        let on_board = [x, y].iter().all(|value| (0..SIDE as i32).contains(value));
        if !self.numbers.flag(coder, on_board, &[key([4])]) {
            return [x, y].map(|value| self.numbers.signed(coder, value.into(), &[key([5])]) as i32).into();
        }
        let Some(board) = board else {
            return [(6, x), (7, y)]
                .map(|(axis, value)| self.numbers.fixed(coder, value as u32, 6, &[key([axis])]) as i32)
                .into();
        };
        let wanted = if on_board { y as usize * SIDE + x as usize } else { 0 };
        let mut counts = [0u32; 256];
        board.cells().iter().for_each(|&colour| counts[usize::from(colour)] += 1);
        let mut colours: Vec<u8> = (0..=u8::MAX).filter(|&colour| counts[usize::from(colour)] > 0).collect();
        crate::sort::by_key(&mut colours, |&colour| u64::from(colour) != self.colour);
        let last = colours.pop().unwrap_or(0);
        let colour = colours.into_iter().zip(0..).find(|&(colour, rank)| {
            let contexts = [key([8, rank.min(1)]), key([8, rank.min(1), colour.into()])];
            self.numbers.flag(coder, colour == board.cells()[wanted], &contexts)
        });
        let colour = colour.map_or(last, |found| found.0);
        self.colour = colour.into();

        let cells: Vec<usize> = (0..CELLS).filter(|&index| board.cells()[index] == colour).collect();
        let rank = cells.binary_search(&wanted).unwrap_or(0);
        let index = cells[coder.uniform(rank as u32, cells.len() as u32) as usize];
        ((index % SIDE) as i32, (index / SIDE) as i32)
    }
}
