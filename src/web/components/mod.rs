//! Parts that several screens share.

mod board;
mod controls;
mod dialog;
mod explain;
mod feedback;
mod figures;
mod icon;
mod manage;
pub mod overlay;
mod player;
mod plot;
mod preferences;
mod puzzle;
mod score;
mod solver;
mod thumbnail;
mod toasts;
mod verification;

pub use board::{BoardView, Cell, Gestures, Swatch};
pub use controls::{FileButton, IconButton, Segmented};
pub use dialog::{Confirm, Dialog};
pub use explain::ExplainButton;
pub use feedback::{FailureText, FailureView, Loading, Progress, when_loaded};
pub use figures::{choice_group, minutes_and_seconds, number_field, plural, slider, stat, toggle, two_decimals};
pub use icon::Icon;
pub use manage::RenameOrDelete;
pub use player::{Player, action_label, use_animation};
pub use plot::{Plot, Point};
pub use preferences::Preferences;
pub use puzzle::{GridView, captioned, examples_view, named_grid};
pub use score::{ScoreTable, levels_text, score_text};
pub use solver::{Solver, attempts_made};
pub use thumbnail::Thumbnail;
pub use toasts::Toasts;
pub use verification::verification_badge;
