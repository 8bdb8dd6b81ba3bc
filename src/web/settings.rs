//! How this user likes things drawn.

use gloo::storage::{LocalStorage, Storage};
use gloo::utils::{document_element, window};
use serde::{Deserialize, Serialize};
use yew::prelude::*;

use super::state::{Shared, use_shared};
use crate::board::PALETTE;

const KEY: &str = "arcscope.settings";

/// The greys are the official ones. The ten hues differ in lightness and along the blue-yellow axis, which are what
/// the common kinds of colour blindness leave.
const COLOUR_BLIND_PALETTE: [[u8; 3]; 16] = {
    let hues = [
        [0xB8, 0x5C, 0xA8],
        [0xFF, 0xD0, 0xB0],
        [0xC8, 0x46, 0x00],
        [0x00, 0x5A, 0xF0],
        [0x8C, 0xD0, 0xFF],
        [0xFF, 0xF0, 0x3C],
        [0xF0, 0xA0, 0x00],
        [0x6E, 0x14, 0x00],
        [0x3C, 0xB4, 0x78],
        [0x46, 0x14, 0x96],
    ];
    let mut palette = PALETTE;
    palette.split_at_mut(6).1.copy_from_slice(&hues);
    palette
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: Theme,
    pub colour_blind: bool,
    /// Whether each cell shows its value.
    pub cell_values: bool,
}

thread_local! {
    static SETTINGS: Shared<Settings> = Shared::new(can_store().then(|| LocalStorage::get(KEY).ok()).flatten().unwrap_or_default());
}

/// A browser that blocks site data throws at the very mention of local storage.
fn can_store() -> bool {
    matches!(window().local_storage(), Ok(Some(_)))
}

impl Settings {
    pub fn current() -> Self {
        *SETTINGS.with(Shared::get)
    }

    pub fn save(self) {
        if can_store() {
            // On a full disk the choice still holds for this visit.
            let _ = LocalStorage::set(KEY, self);
        }
        self.apply_theme();
        SETTINGS.with(|shared| shared.set(self));
    }

    pub(super) fn apply_theme(self) {
        let _ = match self.theme {
            Theme::System => document_element().remove_attribute("data-theme"),
            Theme::Light => document_element().set_attribute("data-theme", "light"),
            Theme::Dark => document_element().set_attribute("data-theme", "dark"),
        };
    }

    /// Red, green and blue for a cell. A value outside 0 to 15 is drawn black, as the official toolkit draws it.
    pub fn rgb(self, cell: u8) -> [u8; 3] {
        let palette = if self.colour_blind { &COLOUR_BLIND_PALETTE } else { &PALETTE };
        palette.get(usize::from(cell)).copied().unwrap_or_default()
    }

    /// A cell's colour, for CSS and SVG.
    pub fn css(self, cell: u8) -> String {
        let [red, green, blue] = self.rgb(cell);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

#[hook]
pub fn use_settings() -> Settings {
    *use_shared(&SETTINGS)
}
