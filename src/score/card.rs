//! Many runs' scores, in the shape of the official scorecard.
//!
//! The official fields come first in each type, and ours follow. Where the toolkit writes 0 for a score that it has no
//! baselines for, these have `None`, and totals leave the game out.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Rules, mean};
use crate::board::State;
use crate::run::{BaselineSource, Run};

/// The scores of a set of runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scorecard {
    pub card_id: String,
    /// The mean, over games that have a score, of each game's best run.
    pub score: Option<f64>,
    pub environments: Vec<CardGame>,
    pub total_environments_completed: u32,
    pub total_environments: u32,
    pub total_levels_completed: u64,
    pub total_levels: u64,
    pub total_actions: u64,
    /// The total with each game's runs averaged, as harnesses that make several passes report it.
    pub mean_over_passes: Option<f64>,
    /// The games that have no score, and so are not in the total.
    pub unscored: Vec<String>,
    /// Whether a damaged log may have changed the total.
    pub uncertain: bool,
}

/// The runs of one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardGame {
    pub id: String,
    pub runs: Vec<CardRun>,
    /// Of the best run.
    pub score: Option<f64>,
    /// Summed over the runs.
    pub actions: u64,
    pub levels_completed: u32,
    pub completed: bool,
    pub level_count: u32,
    /// Summed over the runs.
    pub resets: u64,
    /// The mean of the runs, leaving out any that an extra opening reset left without an action.
    pub mean_over_passes: Option<f64>,
}

/// One run's line. What its log cannot tell is `None`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardRun {
    pub guid: Option<String>,
    pub score: Option<f64>,
    pub levels_completed: Option<u32>,
    pub actions: u32,
    pub resets: Option<u32>,
    /// After the last move. The toolkit's card keeps `GAME_OVER` once a run has died, until it wins.
    pub state: Option<State>,
    pub completed: bool,
    pub level_scores: Option<Vec<f64>>,
    pub level_actions: Option<Vec<u32>>,
    pub level_baseline_actions: Option<Vec<u32>>,
    /// Why there is no score.
    pub message: Option<String>,
    pub baseline_source: Option<String>,
    /// The score on the card that the run came with.
    pub published_score: Option<f64>,
    pub uncertain: bool,
}

/// Why a run stays off scorecards, if it does.
pub fn left_out(run: &Run) -> Option<&'static str> {
    match (run.setup.practice, &run.part) {
        (true, _) => Some("practice"),
        (_, Some(_)) => Some("part of a run"),
        _ => None,
    }
}

impl Scorecard {
    /// The card of these runs, or of their [outlines](Run::outline), less those that are [`left_out`].
    pub fn of<'a>(runs: impl IntoIterator<Item = &'a Run>, rules: &Rules) -> Self {
        Self::of_each(&mut runs.into_iter(), rules)
    }

    fn of_each(runs: &mut dyn Iterator<Item = &Run>, rules: &Rules) -> Self {
        let mut games: IndexMap<&str, Vec<CardRun>> = IndexMap::new();
        for run in runs.filter(|run| left_out(run).is_none()) {
            games.entry(run.setup.game_id.as_deref().unwrap_or("unknown")).or_default().push(CardRun::of(run, rules));
        }
        let games: Vec<CardGame> = games.into_iter().map(|(id, runs)| CardGame::of(id, runs)).collect();
        Self {
            card_id: "arcscope".into(),
            score: mean(games.iter().filter_map(|game| game.score)),
            total_environments_completed: games.iter().filter(|game| game.completed).count() as u32,
            total_environments: games.len() as u32,
            total_levels_completed: games.iter().map(|game| u64::from(game.levels_completed)).sum(),
            total_levels: games.iter().map(|game| u64::from(game.level_count)).sum(),
            total_actions: games.iter().map(|game| game.actions).sum(),
            mean_over_passes: mean(games.iter().filter_map(|game| game.mean_over_passes)),
            unscored: games.iter().filter(|game| game.score.is_none()).map(|game| game.id.clone()).collect(),
            uncertain: games.iter().flat_map(|game| &game.runs).any(|run| run.uncertain && run.score.is_some()),
            environments: games,
        }
    }

    /// The total as a competition on `set` would give it: the mean over those games, each one that was not played
    /// counting 0. Any version of a game stands for it. `None` if none of them has a score.
    pub fn score_over<'a>(&self, set: impl IntoIterator<Item = &'a str>) -> Option<f64> {
        let best = |id: &str| {
            let versions = self.environments.iter().filter(|game| game.id.split('-').next() == id.split('-').next());
            versions.filter_map(|game| game.score).reduce(f64::max)
        };
        let scores: Vec<Option<f64>> = set.into_iter().map(best).collect();
        mean(scores.iter().map(|score| score.unwrap_or(0.0))).filter(|_| scores.iter().any(Option::is_some))
    }
}

impl CardGame {
    fn of(id: &str, runs: Vec<CardRun>) -> Self {
        let score = runs.iter().filter_map(|run| run.score).reduce(f64::max);
        let levels = runs.iter().filter_map(|run| run.level_actions.as_ref()).map(Vec::len);
        Self {
            id: id.into(),
            score,
            actions: runs.iter().map(|run| u64::from(run.actions)).sum(),
            levels_completed: runs.iter().filter_map(|run| run.levels_completed).max().unwrap_or(0),
            completed: runs.iter().any(|run| run.completed),
            level_count: levels.max().unwrap_or(0) as u32,
            resets: runs.iter().filter_map(|run| run.resets).map(u64::from).sum(),
            mean_over_passes: mean(runs.iter().filter(|run| run.actions > 0).filter_map(|run| run.score)).or(score),
            runs,
        }
    }
}

impl CardRun {
    /// A run's line. Par is no baseline, so a run that has only par has no score here.
    pub fn of(run: &Run, rules: &Rules) -> Self {
        let counts = run.counts();
        let known = !run.actions_only;
        let baselines = run.baselines.as_ref().filter(|baselines| baselines.source != BaselineSource::Par);
        let game = baselines.filter(|_| known).and_then(|baselines| rules.score(&counts, &baselines.actions));
        let message = match (&game, baselines) {
            (Some(_), _) => None,
            _ if !known => Some("the log holds only actions: open its game with it to find the levels"),
            (_, Some(_)) => Some("the run finished more levels than there are baselines"),
            _ if run.setup.game_id.is_none() => Some("no baseline: the log does not name its game"),
            _ => Some("no baseline"),
        };
        let levels = game.as_ref().map_or(counts.levels_reached(), |game| game.levels.len());
        Self {
            guid: run.source.guid.clone(),
            score: game.as_ref().map(|game| game.score),
            levels_completed: known.then(|| counts.levels_done()),
            actions: counts.actions(),
            resets: counts.resets,
            state: known.then_some(counts.state),
            completed: counts.state == State::Win,
            level_scores: game.as_ref().map(|game| game.levels.iter().map(|level| level.score).collect()),
            level_actions: known.then(|| (0..levels).map(|level| counts.on_level(level)).collect()),
            level_baseline_actions: baselines.map(|baselines| baselines.actions.clone()),
            message: message.map(String::from),
            baseline_source: baselines.map(|baselines| baselines.source.name().into()),
            published_score: run.reported.as_ref().and_then(|reported| reported.score),
            uncertain: run.is_uncertain(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::{Baselines, Counts, Reported, Setup};

    fn run(game: &str, actions: u32, source: BaselineSource) -> Run {
        Run {
            setup: Setup { game_id: Some(game.into()), ..Setup::default() },
            reported: Some(Reported { counts: Counts::from_levels(&[actions], 1, State::Win), ..Reported::default() }),
            baselines: Some(Baselines { actions: vec![10], source }),
            ..Run::default()
        }
    }

    #[test]
    fn the_total_takes_best_runs_and_leaves_out_par_and_practice() {
        let mut practice = run("bbbb-1", 10, BaselineSource::Log);
        practice.setup.practice = true;
        let runs = [
            run("aaaa-1", 10, BaselineSource::Log),
            run("aaaa-1", 20, BaselineSource::Log),
            run("bbbb-1", 20, BaselineSource::Log),
            run("cccc-1", 10, BaselineSource::Par),
            practice,
        ];
        let card = Scorecard::of(&runs, &Rules::CURRENT);
        assert_eq!((card.score, card.mean_over_passes), (Some(62.5), Some(43.75)));
        assert_eq!(card.unscored, ["cccc-1"]);
        assert_eq!(card.score_over(["aaaa-2", "dddd-1"]), Some(50.0));
    }
}
