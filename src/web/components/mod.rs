//! Parts that several screens share.

mod board;
mod controls;
mod dialog;
mod feedback;
mod icon;
mod player;
mod preferences;

pub use board::{BoardView, Cell, Swatch};
pub use controls::{FileButton, IconButton, Segmented};
pub use dialog::{Confirm, Dialog};
pub use feedback::{FailureText, FailureView, Loading, Progress, when_loaded};
pub use icon::Icon;
pub use player::{Player, action_label, use_animation};
pub use preferences::{SettingsDialog, ShortcutsDialog};
