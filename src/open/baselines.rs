//! Baselines that the user supplies, which come before all others.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::games::names_game;
use crate::run::{BaselineSource, Baselines, Problem, Run};

/// Baselines, each for one game or, without an id, for any. `None` for a game that has a level nobody finished.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChosenBaselines(pub Vec<(Option<String>, Option<Vec<u32>>)>);

impl ChosenBaselines {
    /// Reads a game's `metadata.json`, the output of `arcscope baseline`, a map from games to lists, or one list.
    pub fn parse(text: &str) -> Result<Self, String> {
        let file: Value = serde_json::from_str(text).map_err(|error| format!("this is not valid JSON: {error}"))?;
        let entries: Vec<(Option<&str>, &Value)> = match &file {
            Value::Object(games) if !games.contains_key("baseline_actions") => {
                games.iter().map(|(id, entry)| (Some(id.as_str()), entry)).collect()
            }
            one => vec![(one["game_id"].as_str(), one)],
        };
        let read = |(id, entry): (Option<&str>, &Value)| {
            let levels = Vec::<Option<u32>>::deserialize(entry.get("baseline_actions").unwrap_or(entry));
            let levels = levels.ok().filter(|levels| !levels.is_empty() && !levels.contains(&Some(0)));
            let levels = levels.ok_or_else(|| {
                format!("{} is not a list of action counts, one for each level", id.unwrap_or("this"))
            })?;
            Ok((id.map(String::from), levels.into_iter().collect()))
        };
        entries.into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    /// Gives `run` its game's baselines, if they are here.
    pub fn apply(&self, run: &mut Run) {
        let own = run.setup.game_id.as_deref();
        let fits = |id: &Option<String>| {
            id.as_deref().is_none_or(|id| own.is_some_and(|own| names_game(id, own) || names_game(own, id)))
        };
        let exact = self.0.iter().find(|(id, _)| id.as_deref() == own);
        if let Some((_, actions)) = exact.or_else(|| self.0.iter().find(|(id, _)| fits(id))) {
            // Too few would give a higher score than the run has earned, and too many a lower one.
            let mut actions = actions.clone();
            if let Some(levels) = run.win_levels
                && let Some(given) = actions.take_if(|actions| actions.len() != levels as usize)
            {
                let message =
                    format!("its game has {levels} levels, so it cannot be scored against {} baselines", given.len());
                run.problems.push(Problem::new(&run.source.file, message));
            }
            run.baselines = actions.clone().map(|actions| Baselines { actions, source: BaselineSource::Chosen });
            run.win_levels = run.win_levels.or(actions.as_ref().map(|actions| actions.len() as u32));
        }
    }
}
