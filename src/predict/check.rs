//! Holds one claim against the boards before and after a move.

use serde::{Deserialize, Serialize};

use super::Claim;
use crate::board::{
    Board, Cells, ChangeKind, Object, Rect, SIDE, State, changes, colour_name, count_cells, shift_in_words,
};
use crate::run::Run;

/// How a claim, or all of a move's claims, fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Hit,
    Miss,
    /// The log lacks what it would take to tell. This never counts as a hit.
    NotChecked,
}

impl Verdict {
    /// `true` for a hit, `false` for a miss.
    pub fn ok(self) -> Option<bool> {
        (self != Self::NotChecked).then_some(self == Self::Hit)
    }

    pub fn from_ok(ok: Option<bool>) -> Self {
        ok.map_or(Self::NotChecked, |ok| if ok { Self::Hit } else { Self::Miss })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::Miss => "miss",
            Self::NotChecked => "not checked",
        }
    }

    /// `✓`, `✗` or `?`.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Hit => "✓",
            Self::Miss => "✗",
            Self::NotChecked => "?",
        }
    }
}

/// A verdict, and the grounds for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub verdict: Verdict,
    /// What happened, in words.
    pub actual: String,
    /// The cells that show a miss to be one. Empty where no cell is to blame.
    pub refuting: Cells,
}

impl Finding {
    pub(super) fn new(ok: Option<bool>, actual: impl Into<String>) -> Self {
        Self { verdict: Verdict::from_ok(ok), actual: actual.into(), refuting: Cells::default() }
    }

    fn hit(actual: impl Into<String>) -> Self {
        Self::new(Some(true), actual)
    }

    fn miss(actual: impl Into<String>) -> Self {
        Self::new(Some(false), actual)
    }

    fn refuted(actual: String, refuting: Cells) -> Self {
        Self { verdict: Verdict::Miss, actual, refuting }
    }

    fn no_boards() -> Self {
        Self::new(None, "the log has no board to check this against")
    }
}

/// What one move did, as far as its log says.
pub struct Transition {
    pub before: Option<Board>,
    pub after: Option<Board>,
    /// The cells that differ; empty without both boards.
    pub changed: Cells,
    /// Levels finished before and after, and the state after; `None` in a bare list of actions.
    standing: Option<(u32, u32, State)>,
}

const OFF_BOARD: &str = "that cell is off the board";
const NOTHING_CHANGED: &str = "nothing changed";

/// A cell's place, if it is on the board.
fn on_board(x: i64, y: i64) -> Option<(i32, i32)> {
    let side = 0..SIDE as i64;
    (side.contains(&x) && side.contains(&y)).then_some((x as i32, y as i32))
}

/// A claim's number, brought near enough to the board to be safe in sums and still off it if it was.
fn near(number: i64) -> i32 {
    number.clamp(-(SIDE as i64), SIDE as i64) as i32
}

/// Such as `orange (c)`.
fn named(colour: u8) -> String {
    format!("{} ({colour:x})", colour_name(colour))
}

impl Claim {
    /// The cells that the claim is about, on the board before the move: its cell, its object or its box.
    pub fn subject(self, before: &Board) -> Cells {
        match self {
            Self::Cell { x, y, .. } => on_board(x, y).into_iter().collect(),
            Self::Move { x, y, .. } | Self::Vanish { x, y } => Cells::area_at(before, near(x), near(y)),
            Self::Region { x0, x1, y0, y1 } => {
                Cells::of_rect(Rect { x0: near(x0), x1: near(x1), y0: near(y0), y1: near(y1) })
            }
            Self::Noop | Self::Change | Self::LevelUp | Self::Win => Cells::default(),
        }
    }

    /// How far a `move` claim shifts its object, to at most a board's width.
    pub fn shift(self) -> Option<(i32, i32)> {
        let Self::Move { dx, dy, .. } = self else { return None };
        Some((near(dx), near(dy)))
    }
}

impl Transition {
    /// Move `number` of a run, from 1.
    pub fn of(run: &Run, number: usize) -> Self {
        let previous = number.saturating_sub(1);
        let (before, after) = (run.settled(previous), run.settled(number));
        let changed = before.as_ref().zip(after.as_ref()).map(|(before, after)| Cells::changed(before, after));
        let standing =
            (!run.actions_only).then(|| (run.levels_done(previous), run.levels_done(number), run.state(number)));
        Self { before, after, changed: changed.unwrap_or_default(), standing }
    }

    pub fn finished_level(&self) -> bool {
        self.standing.is_some_and(|(before, after, _)| after > before)
    }

    /// Grades a claim by arc-skill's rules.
    pub fn check(&self, claim: Claim) -> Finding {
        let changed = || format!("{} changed", count_cells(self.changed.len()));
        match (claim, &self.before, &self.after) {
            (Claim::Win, ..) => self.check_standing(|_, state| match state {
                State::Win => Finding::hit("the game was won"),
                State::GameOver => Finding::miss("the game was lost"),
                State::NotPlayed | State::NotFinished => Finding::miss("the game went on"),
            }),
            (Claim::LevelUp, ..) => self.check_standing(|done, _| match self.finished_level() {
                true => Finding::hit(format!("level {done} was finished")),
                false => Finding::miss("the level was not finished"),
            }),
            (Claim::Change, ..) if !self.changed.is_empty() => Finding::hit(changed()),
            (Claim::Change, ..) if self.finished_level() => Finding::hit("the level was finished"),
            (Claim::Cell { x, y, colour }, _, Some(after)) => check_cell(after, x, y, colour),
            (_, None, _) | (_, _, None) => Finding::no_boards(),
            (Claim::Noop, ..) if self.changed.is_empty() => Finding::hit(NOTHING_CHANGED),
            (Claim::Noop, ..) => Finding::refuted(changed(), self.changed.clone()),
            (Claim::Change, ..) => Finding::miss(NOTHING_CHANGED),
            (Claim::Region { .. }, Some(before), _) => self.check_region(&claim.subject(before)),
            (Claim::Move { x, y, .. } | Claim::Vanish { x, y }, Some(before), Some(after)) => {
                match (Object::at(before, near(x), near(y)), claim.shift()) {
                    (None, _) => Finding::miss(OFF_BOARD),
                    (Some(object), Some((dx, dy))) => check_move(&object, dx, dy, after),
                    (Some(object), None) => check_vanish(&object, after),
                }
            }
        }
    }

    /// Grades a prediction of the whole settled board.
    pub fn check_board(&self, predicted: &Board) -> Finding {
        let Some(after) = &self.after else { return Finding::no_boards() };
        let wrong = Cells::changed(predicted, after);
        match wrong.first() {
            None => Finding::hit("every cell is as predicted"),
            Some((x, y)) => {
                Finding::refuted(format!("{} wrong, the first at {x},{y}", count_cells(wrong.len())), wrong)
            }
        }
    }

    /// Grades a prediction of how many levels are finished afterwards.
    pub fn check_levels(&self, predicted: u32) -> Finding {
        self.check_standing(|done, _| Finding::new(Some(done == predicted), format!("levels finished: {done}")))
    }

    /// What became of the object of a `move` or `vanish` claim, such as `it moved 5 left`. This compares all the
    /// objects that changed, so it is for the move on show and not for whole runs.
    pub fn fate_of(&self, claim: Claim) -> Option<String> {
        let (Claim::Move { .. } | Claim::Vanish { .. }, Some(before), Some(after)) = (claim, &self.before, &self.after)
        else {
            return None;
        };
        let object = Some(claim.subject(before)).filter(|object| !object.is_empty())?;
        if !object.meets(&self.changed) {
            return Some("it stayed where it was".into());
        }
        changes(before, after).into_iter().filter(|change| object.is_within(&change.cells)).find_map(|change| {
            match change.kind {
                ChangeKind::Moved { dx, dy } => Some(format!("it moved {} ({dx},{dy})", shift_in_words(dx, dy))),
                ChangeKind::Rotated { .. } => Some("it rotated".into()),
                ChangeKind::Recoloured { to } => Some(format!("it turned {}", named(to))),
                ChangeKind::Vanished => Some("it vanished".into()),
                ChangeKind::Appeared | ChangeKind::Painted { .. } | ChangeKind::Redrawn => None,
            }
        })
    }

    fn check_standing(&self, check: impl FnOnce(u32, State) -> Finding) -> Finding {
        let unknown = || Finding::new(None, "the log does not say how the game stood");
        self.standing.map_or_else(unknown, |(_, done, state)| check(done, state))
    }

    fn check_region(&self, region: &Cells) -> Finding {
        let outside = &self.changed - region;
        match outside.first() {
            _ if self.changed.is_empty() => Finding::miss(NOTHING_CHANGED),
            None => Finding::hit(format!("{} changed, none outside the box", count_cells(self.changed.len()))),
            Some((x, y)) => {
                let count = count_cells(outside.len());
                Finding::refuted(format!("{count} changed outside the box, the first at {x},{y}"), outside)
            }
        }
    }
}

fn check_cell(after: &Board, x: i64, y: i64, colour: u8) -> Finding {
    let Some(found) = after.get(near(x), near(y)) else { return Finding::miss(OFF_BOARD) };
    let actual = format!("cell {x},{y} is {}", named(found));
    if found == colour { Finding::hit(actual) } else { Finding::refuted(actual, on_board(x, y).into_iter().collect()) }
}

fn check_vanish(object: &Object, after: &Board) -> Finding {
    let (kept, colour) = (object.cells.coloured(after, object.colour), named(object.colour));
    match kept.len() {
        0 => Finding::hit(format!("none of its cells is still {colour}")),
        count => Finding::refuted(format!("{count} of its {} stayed {colour}", count_cells(object.cells.len())), kept),
    }
}

fn check_move(object: &Object, dx: i32, dy: i32, after: &Board) -> Finding {
    let target = object.cells.shifted(dx, dy);
    let size = object.cells.len();
    if target.len() < size {
        return Finding::refuted("that would take it off the board".into(), &object.cells - &target.shifted(-dx, -dy));
    }
    let missing = &target - &target.coloured(after, object.colour);
    let left_behind = (&object.cells - &target).coloured(after, object.colour);
    let colour = || named(object.colour);
    let actual = match (missing.len(), left_behind.len()) {
        (0, 0) => return Finding::hit(format!("it moved {}", shift_in_words(dx, dy))),
        (0, count) => format!("{} that it should have left stayed {}", count_cells(count), colour()),
        (count, _) if count == size => format!("no cell of the target is {}", colour()),
        (count, _) => format!("the target is not {} in {count} of its {}", colour(), count_cells(size)),
    };
    Finding::refuted(actual, &missing | &left_behind)
}
