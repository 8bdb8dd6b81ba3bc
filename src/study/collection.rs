//! Decides which of the results that came in count.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{Attempt, Check, Level, LevelBaseline, Study, StudyResult, level_baselines};
use crate::games::game_name;

/// A result, with a check for each of its attempts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Received {
    pub result: StudyResult,
    pub checks: Vec<Check>,
}

/// The researcher's own rulings, by [`Entry::key`]: whether the attempt should count.
pub type Decisions = BTreeMap<String, bool>;

/// Whether an attempt counts, and if not, why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    Counts,
    Excluded,
    /// The browser had played or shown the game. On a shared computer that may have been someone else.
    SeenBefore,
    /// The same participant began the game earlier.
    SecondAttempt,
    OtherVersion,
    OtherStudy,
    Failed(String),
}

impl Standing {
    /// Why the attempt is left out.
    pub fn reason(&self) -> Option<String> {
        Some(match self {
            Self::Counts => return None,
            Self::Excluded => "excluded by the researcher".into(),
            Self::SeenBefore => "repeat player: this browser had played or watched the game before".into(),
            Self::SecondAttempt => "repeat player: this participant had begun the game before".into(),
            Self::OtherVersion => "played on another version of the game".into(),
            Self::OtherStudy => "from another study".into(),
            Self::Failed(why) => format!("fails its replay: {why}"),
        })
    }

    /// Whether the researcher can have it count.
    pub fn can_be_restored(&self) -> bool {
        matches!(self, Self::Excluded | Self::SeenBefore)
    }
}

/// One participant's attempt at one game.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry<'a> {
    pub result: &'a StudyResult,
    pub attempt: &'a Attempt,
    /// The game's place in the participant's order, from 0.
    pub place: usize,
    /// Empty if it failed its replay.
    pub levels: &'a [Level],
    pub standing: Standing,
}

impl Entry<'_> {
    /// The same for every save of this attempt.
    pub fn key(&self) -> String {
        format!("{:08x}-{}-{}", self.result.sitting, self.place, self.attempt.started)
    }
}

/// Drops duplicates, and saves that a later one replaces. The rest keep the order in which their sittings first came.
pub fn latest_saves<T>(items: impl IntoIterator<Item = T>, result: impl Fn(&T) -> &StudyResult) -> Vec<T> {
    let mut sittings: indexmap::IndexMap<u32, Vec<T>, foldhash::fast::FixedState> = Default::default();
    for item in items {
        let saves = sittings.entry(result(&item).sitting).or_default();
        if !saves.iter().any(|kept| result(kept).continues(result(&item))) {
            saves.retain(|kept| !result(&item).continues(result(kept)));
            saves.push(item);
        }
    }
    sittings.into_values().flatten().collect()
}

/// Every attempt that came in, in the order begun, each with its standing.
#[derive(Clone, Debug, PartialEq)]
pub struct Collection<'a> {
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Collection<'a> {
    /// Without `studies`, results of any study are pooled.
    pub fn of(studies: &[&Study], received: &'a [Received], decisions: &Decisions) -> Self {
        let mut entries = Vec::new();
        for Received { result, checks } in latest_saves(received, |received| &received.result) {
            for (place, (attempt, check)) in result.attempts.iter().zip(checks).enumerate() {
                let standing = check.as_ref().map_or_else(|why| Standing::Failed(why.clone()), |_| Standing::Counts);
                entries.push(Entry { result, attempt, place, levels: check.as_deref().unwrap_or_default(), standing });
            }
        }
        crate::sort::by_key(&mut entries, |entry| entry.attempt.started);

        let seeds: HashMap<u64, u64> = studies.iter().map(|study| (study.fingerprint(), study.seed)).collect();
        let games = || studies.iter().flat_map(|study| &study.games);
        let mut begun = HashSet::new();
        for entry in &mut entries {
            let Entry { result, attempt, .. } = *entry;
            let name = game_name(&attempt.game_id);
            let is_first = begun.insert((&result.participant.id, name));
            let is_pinned = games().any(|game| attempt.is_of(&game.hash) && game.id == attempt.game_id);
            let decision = decisions.get(&entry.key());
            entry.standing = match &entry.standing {
                _ if !is_pinned && games().any(|game| game_name(&game.id) == name) => Standing::OtherVersion,
                _ if !studies.is_empty() && (!is_pinned || seeds.get(&result.study) != Some(&result.seed)) => {
                    Standing::OtherStudy
                }
                Standing::Failed(_) => continue,
                _ if !is_first => Standing::SecondAttempt,
                _ if attempt.seen_before && decision != Some(&true) => Standing::SeenBefore,
                _ if decision == Some(&false) => Standing::Excluded,
                _ => Standing::Counts,
            };
        }
        Self { entries }
    }

    /// The attempts at a game that count.
    pub fn counted(&self, game_id: &str) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.iter().filter(move |entry| entry.standing == Standing::Counts && entry.attempt.game_id == game_id)
    }

    pub fn baselines(&self, game_id: &str, levels: u32) -> Vec<LevelBaseline> {
        level_baselines(levels as usize, &self.counted(game_id).map(|entry| entry.levels).collect::<Vec<_>>())
    }
}
