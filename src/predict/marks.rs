//! The moves of a run that are worth a look.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use serde::{Deserialize, Serialize};

use super::{Verdict, grade_move};
use crate::board::{Action, Board, Cells, CounterFinder, State, describe_changes};
use crate::run::Run;

/// A reason to look at a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mark {
    /// Its prediction missed.
    Miss,
    /// It changed nothing but, perhaps, the step counter.
    NoChange,
    /// It came back to an earlier board of its level, the step counter aside.
    Repeat,
    Death,
    Reset,
    /// It finished a level.
    Level,
}

impl Mark {
    pub const ALL: [Self; 6] = [Self::Miss, Self::NoChange, Self::Repeat, Self::Death, Self::Reset, Self::Level];

    pub fn name(self) -> &'static str {
        match self {
            Self::Miss => "miss",
            Self::NoChange => "no change",
            Self::Repeat => "repeat",
            Self::Death => "death",
            Self::Reset => "reset",
            Self::Level => "level",
        }
    }
}

/// What the timeline shows of one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveMarks {
    /// A bit for each [`Mark`].
    marks: u8,
    /// `None` if nothing was predicted.
    pub verdict: Option<Verdict>,
    /// For a repeat, the latest move that ended on the same board.
    pub earlier: Option<u32>,
}

impl MoveMarks {
    pub fn has(self, mark: Mark) -> bool {
        self.marks >> mark as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Mark> {
        Mark::ALL.into_iter().filter(move |&mark| self.has(mark))
    }

    fn set(&mut self, mark: Mark, on: bool) {
        self.marks |= u8::from(on) << mark as u8;
    }
}

/// Whether move `number` stayed within one attempt at one level.
fn is_ordinary(run: &Run, number: usize) -> bool {
    run.get(number).is_some_and(|played| {
        played.action != Some(Action::Reset)
            && played.state == State::NotFinished
            && run.state(number - 1) != State::GameOver
            && played.levels_done == run.levels_done(number - 1)
    })
}

/// The cells in which a run's game counts steps. Empty if it draws no counter, or the run is too short to tell.
pub fn step_counter(run: &Run) -> Cells {
    let mut finder = CounterFinder::default();
    let mut before = run.settled(0);
    for (number, played) in (1..).zip(&run.moves) {
        let after = run.settled(number);
        match (&before, &after) {
            (Some(before), Some(after)) if is_ordinary(run, number) => finder.watch(before, played.action, after),
            _ => finder.restart(),
        }
        before = after;
    }
    finder.finish()
}

/// The marks of every move, by its number: the first entry is the opening's, and is empty.
pub fn mark_run(run: &Run) -> Vec<MoveMarks> {
    let mut marks = vec![MoveMarks::default(); run.moves.len() + 1];
    for ((number, played), marks) in (1..).zip(&run.moves).zip(&mut marks[1..]) {
        marks.verdict = grade_move(run, number).map(|grade| grade.verdict);
        marks.set(Mark::Miss, marks.verdict == Some(Verdict::Miss));
        marks.set(Mark::Reset, played.action == Some(Action::Reset));
        marks.set(Mark::Death, played.state == State::GameOver && run.state(number - 1) != State::GameOver);
        marks.set(Mark::Level, played.levels_done > run.levels_done(number - 1));
    }
    mark_returns(run, &mut marks);
    marks
}

/// Marks the moves that end on a board already seen in their level.
fn mark_returns(run: &Run, marks: &mut [MoveMarks]) {
    let counter: Vec<_> = step_counter(run).iter().collect();
    let without_counter = |number| {
        let mut board: Board = run.settled(number)?;
        counter.iter().for_each(|&(x, y)| board.rows_mut()[y as usize][x as usize] = 0);
        Some(board)
    };
    let mut latest: HashMap<(u32, u64), usize> = HashMap::default();
    for (number, marks) in marks.iter_mut().enumerate() {
        let Some(board) = without_counter(number) else { continue };
        let earlier = latest.insert((run.levels_done(number), FixedState::default().hash_one(board.cells())), number);
        match earlier.filter(|&earlier| is_ordinary(run, number) && without_counter(earlier) == Some(board)) {
            Some(earlier) if earlier + 1 == number => marks.set(Mark::NoChange, true),
            Some(earlier) => {
                marks.set(Mark::Repeat, true);
                marks.earlier = Some(earlier as u32);
            }
            None => {}
        }
    }
}

/// A sentence on what move `number`, from 1, did to the board. `None` where the log lacks the boards.
pub fn describe_move(run: &Run, number: usize) -> Option<String> {
    let (before, after) = (run.settled(number.checked_sub(1)?)?, run.settled(number)?);
    let began_level = run.levels_done(number) > run.levels_done(number - 1) && run.state(number) != State::Win;
    Some(match began_level {
        true => {
            format!("Level {} was finished, and the next one is on the board.", run.level_of(number).saturating_add(1))
        }
        false => describe_changes(&before, &after),
    })
}
