//! Parts that several screens share.

mod board;
mod controls;
mod dialog;
mod feedback;
mod icon;
mod manage;
pub mod overlay;
mod player;
mod preferences;
mod score;
mod thumbnail;

pub use board::{BoardView, Cell, Swatch};
pub use controls::{FileButton, IconButton, Segmented};
pub use dialog::{Confirm, Dialog};
pub use feedback::{FailureText, FailureView, Loading, Progress, when_loaded};
pub use icon::Icon;
pub use manage::RenameOrDelete;
pub use player::{Player, action_label, use_animation};
pub use preferences::{SettingsDialog, ShortcutsDialog};
pub use score::{ScoreTable, levels_text, score_text};
pub use thumbnail::Thumbnail;
