//! Finds the step counter that a game draws, from how the boards of a run change.
//!
//! Two kinds are known. A *bar* is a thin line whose cells take one new colour in order and keep it. A *readout*, such
//! as a number, is a small patch near the edge that shows a new picture after every move. Both advance whatever the
//! player does, and that tells them from the things that the player steers.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::{Action, Board, Cells, Rect, SIDE};

/// The thickest bar, and the widest gap between its pips, in cells.
const THICKEST: i32 = 4;
const WIDEST_GAP: i32 = 2;
/// The most that a bar changes by in one move, in cells.
const LONGEST_TICK: i32 = 8;
/// A thin, unbroken bar is believed after two ticks if it runs this close to an edge, or uses up a long line.
const MARGIN: i32 = 4;
/// Any other counter must advance this often, and under different actions.
const TICKS_TO_BELIEVE: usize = 6;
/// It must do so at least once in this many moves, on average.
const SLOWEST: usize = 2;
/// A move with more changed patches than this is too busy to learn from.
const MOST_PATCHES: usize = 64;
/// A readout lies in a strip this deep along an edge, and is no longer than this.
const READOUT_DEPTH: i32 = 10;
const READOUT_LENGTH: i32 = 24;
/// Readouts are looked for in this many moves at the start of each attempt.
const READOUT_MOVES: usize = 120;

/// Ticks that have followed each other along a line.
struct Bar {
    span: Rect,
    last: Rect,
    /// All the cells that have ticked.
    cells: Cells,
    from: u8,
    to: u8,
    ticks: usize,
    /// The moves of its first and latest ticks.
    moves: Range<usize>,
    first_action: Option<Action>,
    varied: bool,
    /// The board before the first tick.
    start: Rc<Board>,
}

impl Bar {
    fn is_continued_by(&self, tick: Rect) -> bool {
        let (span, last) = (self.span, self.last);
        let next = |gap: i32| (0..=WIDEST_GAP).contains(&gap);
        let across = (tick.y0, tick.y1) == (span.y0, span.y1) && tick.height() <= THICKEST;
        let down = (tick.x0, tick.x1) == (span.x0, span.x1) && tick.width() <= THICKEST;
        across && (last.x1 == span.x1 && next(tick.x0 - span.x1) || last.x0 == span.x0 && next(span.x0 - tick.x1))
            || down && (last.y1 == span.y1 && next(tick.y0 - span.y1) || last.y0 == span.y0 && next(span.y0 - tick.y1))
    }

    fn is_believed(&self) -> bool {
        let (span, far) = (self.span, SIDE as i32 - MARGIN);
        let across = span.height() == self.last.height();
        let along_edge = if across { span.y1 <= MARGIN || span.y0 >= far } else { span.x1 <= MARGIN || span.x0 >= far };
        let sides = |rect: Rect| if across { (rect.height(), rect.width()) } else { (rect.width(), rect.height()) };
        let (thickness, _) = sides(span);
        let is_line = thickness <= 2 && self.cells == Cells::of_rect(span);
        let drains_line = || {
            let whole = Cells::area_at(&self.start, span.x0, span.y0).bounds();
            let (whole_thickness, whole_length) = sides(whole);
            whole_thickness == thickness && whole_length >= SIDE as i32 / 2
        };
        let steady = self.ticks >= TICKS_TO_BELIEVE && self.varied && self.moves.len() <= SLOWEST * self.ticks;
        self.ticks >= 2 && is_line && (along_edge || drains_line()) || steady
    }
}

/// Watches a run move by move, and gives the cells of its step counters.
#[derive(Default)]
pub struct CounterFinder {
    found: Cells,
    bars: Vec<Bar>,
    watched: usize,
    /// The first moves of this attempt, with the board after each and what it changed.
    opening: Vec<(Option<Action>, Board, Cells)>,
}

impl CounterFinder {
    /// Takes a move within one attempt at one level.
    pub fn watch(&mut self, before: &Board, action: Option<Action>, after: &Board) {
        let changed = Cells::changed(before, after);
        self.follow_bars(before, action, after, &changed);
        self.watched += 1;
        if self.opening.len() < READOUT_MOVES {
            self.opening.push((action, after.clone(), changed));
        }
    }

    /// Notes a reset, a death or a new level, after which counters start again.
    pub fn restart(&mut self) {
        std::mem::take(&mut self.bars).iter().for_each(|bar| self.found |= &believed(bar));
        self.find_readouts();
        self.opening.clear();
    }

    pub fn finish(mut self) -> Cells {
        self.restart();
        self.found
    }

    fn follow_bars(&mut self, before: &Board, action: Option<Action>, after: &Board, changed: &Cells) {
        // A bar keeps its new colour; the cells that a moving object covers do not.
        for bar in self.bars.extract_if(.., |bar| bar.cells.meets(changed)) {
            self.found |= &believed(&bar);
        }
        let start = LazyCell::new(|| Rc::new(before.clone()));
        for cells in changed.parts().take(MOST_PATCHES) {
            let tick = cells.bounds();
            let clicked = matches!(action, Some(Action::Click { x, y }) if tick.contains(x, y));
            let Some((x, y)) = cells.first().filter(|_| tick.width().max(tick.height()) <= LONGEST_TICK) else {
                continue;
            };
            let (from, to) = (before.rows()[y as usize][x as usize], after.rows()[y as usize][x as usize]);
            if cells.coloured(before, from).coloured(after, to) != Cells::of_rect(tick) {
                continue;
            }
            // A long, thin thing that slides along its length gives back at one end what it takes at the other.
            let in_line = |rect| Cells::of_rect(rect).meets(&changed.coloured(before, to).coloured(after, from));
            if in_line(Rect { x0: 0, x1: SIDE as i32, ..tick }) || in_line(Rect { y0: 0, y1: SIDE as i32, ..tick }) {
                continue;
            }
            let continued = self.bars.iter_mut().find(|bar| {
                // A dotted line drawn in one move is no series of ticks.
                !bar.cells.meets(changed)
                    && (bar.from, bar.to) == (from, to)
                    && bar.is_continued_by(tick)
                    && bar.start.get(x, y) == Some(from)
            });
            match continued {
                Some(bar) => {
                    (bar.span, bar.last) = (bar.span.union(tick), tick);
                    bar.cells |= &cells;
                    bar.ticks += 1;
                    bar.moves.end = self.watched + 1;
                    bar.varied |= !clicked && (action.is_none() || action != bar.first_action);
                }
                None if clicked => {}
                None => {
                    let (span, last, start) = (tick, tick, Rc::clone(&start));
                    self.bars.push(Bar {
                        span,
                        last,
                        cells,
                        from,
                        to,
                        ticks: 1,
                        moves: self.watched..self.watched + 1,
                        first_action: action,
                        varied: false,
                        start,
                    });
                }
            }
        }
    }

    fn find_readouts(&mut self) {
        let moves = &self.opening;
        let varied = moves.iter().any(|(action, ..)| action.is_none() || *action != moves[0].0);
        if moves.len() < 2 * TICKS_TO_BELIEVE || !varied {
            return;
        }
        let ever = &moves.iter().fold(Cells::default(), |all, (.., changed)| &all | changed) - &self.found;
        for cluster in ever.grown().parts() {
            let cells = &cluster & &ever;
            let (patch, far) = (cells.bounds(), SIDE as i32 - READOUT_DEPTH);
            let at_edge = patch.y1 <= READOUT_DEPTH || patch.y0 >= far || patch.x1 <= READOUT_DEPTH || patch.x0 >= far;
            let clicked = |action| matches!(action, Some(Action::Click { x, y }) if patch.contains(x, y));
            let mut seen = HashSet::new();
            let mut is_new =
                |board: &Board| seen.insert(cells.iter().map(|(x, y)| board.get(x, y)).collect::<Vec<_>>());
            if at_edge
                && patch.width().max(patch.height()) <= READOUT_LENGTH
                && moves
                    .iter()
                    .all(|(action, board, changed)| changed.meets(&cells) && !clicked(*action) && is_new(board))
            {
                self.found |= &Cells::of_rect(patch);
            }
        }
    }
}

/// The cells of a bar, if it has behaved like a counter.
fn believed(bar: &Bar) -> Cells {
    if bar.is_believed() { Cells::of_rect(bar.span) } else { Cells::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The counter of a run in which `draw` makes the board after each number of moves.
    fn counter(actions: &[Action], draw: impl Fn(usize, &mut Board)) -> Rect {
        let board = |moves| {
            let mut board = Board::filled(5);
            draw(moves, &mut board);
            board
        };
        let mut finder = CounterFinder::default();
        for (index, &action) in actions.iter().cycle().take(14).enumerate() {
            finder.watch(&board(index), Some(action), &board(index + 1));
        }
        finder.finish().bounds()
    }

    const MIXED: [Action; 2] = [Action::Up, Action::Left];

    #[test]
    fn finds_bars_that_tick_on_some_moves_only() {
        let edge = counter(&[Action::Up], |moves, board| board.rows_mut()[63][..moves / 3].fill(8));
        assert_eq!(edge, Rect { x0: 0, y0: 63, x1: 4, y1: 64 });
        let inner = counter(&MIXED, |moves, board| board.rows_mut()[40][50 - moves..50].fill(8));
        assert_eq!(inner, Rect { x0: 36, y0: 40, x1: 50, y1: 41 });
    }

    #[test]
    fn finds_a_number() {
        let binary = |moves: usize, board: &mut Board| {
            (0..4).for_each(|bit| board.rows_mut()[5][bit] = (moves >> bit & 1) as u8)
        };
        assert_eq!(counter(&MIXED, binary), Rect { x0: 0, y0: 5, x1: 4, y1: 6 });
    }

    #[test]
    fn what_the_player_steers_is_no_counter() {
        let walker = counter(&[Action::Right], |moves, board| board.rows_mut()[0][moves] = 8);
        let trail = counter(&[Action::Right], |moves, board| board.rows_mut()[30][..moves].fill(8));
        let switch = counter(&MIXED, |moves, board| board.rows_mut()[0][0] = moves as u8 % 2);
        let clicks: Vec<_> = (0..14).map(|x| Action::Click { x, y: 0 }).collect();
        let painted = counter(&clicks, |moves, board| board.rows_mut()[0][..moves].fill(8));
        assert_eq!([walker, trail, switch, painted], [Rect::default(); 4]);
    }
}
