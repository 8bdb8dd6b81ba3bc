//! Where the viewer is in a run.

use crate::board::Board;
use crate::run::Run;
use crate::web::router::{Query, set_query};
use crate::web::state::Same;

/// What the board shows of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    Before,
    #[default]
    After,
    Changes,
    /// The board that the agent or a world model expected.
    Predicted,
    /// Every click of the level.
    Clicks,
}

impl View {
    /// Each with its name in an address, its label and its key.
    pub const ALL: &[(Self, &str, &str, &str)] = &[
        (Self::Before, "before", "Before", "b"),
        (Self::After, "", "After", "a"),
        (Self::Changes, "changes", "Changes", "c"),
        (Self::Predicted, "predicted", "Predicted", "p"),
        (Self::Clicks, "clicks", "Clicks", "h"),
    ];

    /// Its name in an address; empty for the default.
    pub fn name(self) -> &'static str {
        Self::ALL.iter().find(|(view, ..)| *view == self).map_or("", |(_, name, ..)| name)
    }

    pub fn show(self) {
        set_query("view", self.name());
    }
}

/// A run, and the move, frame and view that the address names.
#[derive(Clone, PartialEq)]
pub struct Position {
    pub run: Same<Run>,
    /// Within this run, where 0 is the opening. In the address, a part uses the numbers of the whole.
    pub number: usize,
    /// A frame of the move's animation, from 0; `None` for the settled board.
    pub frame: Option<usize>,
    pub view: View,
}

impl Position {
    pub fn read(run: &Same<Run>, query: &Query) -> Self {
        let number =
            query.get::<usize>("move").unwrap_or(0).saturating_sub(run.number_in_whole(0)).min(run.moves.len());
        let frame = query.get::<usize>("frame").filter(|&frame| frame < run.frames(number).len());
        let name = query.get::<String>("view").unwrap_or_default();
        let view = View::ALL.iter().find(|(_, known, ..)| *known == name).map(|(view, ..)| *view);
        Self {
            run: run.clone(),
            number,
            frame: frame.and_then(|frame| frame.checked_sub(1)),
            view: view.unwrap_or_default(),
        }
    }

    /// Goes to the settled board of a move of `run`.
    pub fn go(run: &Run, number: usize) {
        Self::go_to_frame(run, number, None);
    }

    pub fn go_to_frame(run: &Run, number: usize, frame: Option<usize>) {
        let number = number.min(run.moves.len());
        let frame = frame.filter(|frame| frame + 1 < run.frames(number).len());
        set_query("frame", frame.map(|frame| (frame + 1).to_string()).unwrap_or_default());
        set_query("move", run.number_in_whole(number));
    }

    /// Goes to the first move of a level, from 0.
    pub fn go_to_level(run: &Run, level: u32) {
        Self::go(run, (1..=run.moves.len()).find(|&number| run.level_of(number) == level).unwrap_or(run.moves.len()));
    }

    /// How many boards the move has.
    pub fn frames(&self) -> usize {
        self.run.frames(self.number).len()
    }

    /// The frame shown, from 0.
    pub fn frame_index(&self) -> usize {
        self.frame.unwrap_or(self.frames().saturating_sub(1))
    }

    /// One frame on, into the next move if need be.
    pub fn next_frame(&self) {
        match self.frame {
            Some(frame) => Self::go_to_frame(&self.run, self.number, Some(frame + 1)),
            None if self.number < self.run.moves.len() => Self::go_to_frame(&self.run, self.number + 1, Some(0)),
            None => {}
        }
    }

    pub fn previous_frame(&self) {
        match self.frame_index().checked_sub(1) {
            Some(frame) => Self::go_to_frame(&self.run, self.number, Some(frame)),
            None => Self::go(&self.run, self.number.saturating_sub(1)),
        }
    }

    /// The settled board that the move was made on.
    pub fn before(&self) -> Option<Board> {
        self.run.settled(self.number.saturating_sub(1))
    }

    /// The board of this move and frame.
    pub fn after(&self) -> Option<Board> {
        self.run.frames(self.number).nth(self.frame_index()).map(|id| self.run.boards.get(id))
    }

    /// The board that the log predicted for this move.
    pub fn predicted(&self) -> Option<Board> {
        Some(self.run.boards.get(self.run.get(self.number)?.prediction.as_ref()?.board?))
    }

    /// The board that the view shows.
    pub fn board(&self) -> Option<Board> {
        match self.view {
            View::Before => self.before(),
            // A move that finishes a level settles on the next, and the clicks were not made on that.
            View::Clicks => self.before().or_else(|| self.after()),
            View::After | View::Changes | View::Predicted => self.after(),
        }
    }
}
