//! What a game's `metadata.json` says.

use serde::{Deserialize, Serialize};

use super::game_name;
use crate::run::{BaselineSource, Baselines};

/// The toolkit's frame rate for a game that names none.
const DEFAULT_FPS: u32 = 5;

/// A game, without its code.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameInfo {
    /// With its version where that is known, such as `ls20-9607627b`.
    pub id: String,
    pub title: String,
    /// Frames a second for animations, at least 1.
    pub fps: u32,
    pub tags: Vec<String>,
    pub class_name: Option<String>,
    /// `baseline_actions`, or else `par_actions`.
    pub baselines: Option<Baselines>,
    /// A built-in version that a newer one has replaced. It is kept for the links and runs that name it.
    pub retired: bool,
    /// The text of `metadata.json`, if there is one.
    pub metadata: Option<String>,
}

#[derive(Deserialize)]
struct Metadata {
    game_id: String,
    title: Option<String>,
    default_fps: Option<u32>,
    tags: Option<Vec<String>>,
    class_name: Option<String>,
    baseline_actions: Option<Vec<u32>>,
    par_actions: Option<Vec<u32>>,
    retired: Option<bool>,
}

impl GameInfo {
    /// A game of which only the id is known.
    pub fn named(id: &str) -> Self {
        Self { id: id.into(), title: game_name(id).to_uppercase(), fps: DEFAULT_FPS, ..Self::default() }
    }

    /// Reads a `metadata.json`.
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        let metadata: Metadata = serde_json::from_str(text)?;
        let baselines = |actions: Option<Vec<u32>>, source| {
            actions.filter(|actions| !actions.is_empty()).map(|actions| Baselines { actions, source })
        };
        let named = Self::named(&metadata.game_id);
        Ok(Self {
            id: named.id,
            title: metadata.title.unwrap_or(named.title),
            fps: metadata.default_fps.filter(|&fps| fps > 0).unwrap_or(named.fps),
            tags: metadata.tags.unwrap_or_default(),
            class_name: metadata.class_name,
            baselines: baselines(metadata.baseline_actions, BaselineSource::Metadata)
                .or(baselines(metadata.par_actions, BaselineSource::Par)),
            retired: metadata.retired.unwrap_or(false),
            metadata: Some(text.into()),
        })
    }
}
