//! Relative human action efficiency, for one run, with its working.

use serde::{Deserialize, Serialize};

use crate::run::{Counts, Run};

/// The parts of the scoring rules that have changed, or that differ between the toolkit and the leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// The most that one level can score.
    pub level_cap: f64,
    /// The multiple of a level's baseline after which the player is stopped. The toolkit has none.
    pub budget: Option<f64>,
}

impl Rules {
    /// The official toolkit's, as of version 0.9.9.
    pub const CURRENT: Self = Self { level_cap: 115.0, budget: None };
    /// Until 14 April 2026.
    pub const LAUNCH: Self = Self { level_cap: 100.0, budget: None };
    /// The official leaderboard's, which stops an agent at five times a level's baseline.
    pub const LEADERBOARD: Self = Self { budget: Some(5.0), ..Self::CURRENT };

    /// The score of a level finished in `actions`.
    pub fn level_score(&self, baseline: u32, actions: u32) -> f64 {
        uncapped(baseline, actions).min(self.level_cap)
    }

    /// Scores a run. There is no score without baselines, or with fewer than the levels that were finished.
    pub fn score(&self, counts: &Counts, baselines: &[u32]) -> Option<GameScore> {
        if baselines.is_empty() || baselines.len() < counts.skipped as usize + counts.finished.len() {
            return None;
        }
        let mut stopped = false;
        let mut levels = Vec::with_capacity(baselines.len());
        for (index, &baseline) in baselines.iter().enumerate() {
            let actions = counts.on_level(index);
            stopped |= self.budget.is_some_and(|budget| f64::from(actions) > budget * f64::from(baseline));
            let finished = counts.is_finished(index) && !stopped;
            let uncapped = if finished { uncapped(baseline, actions) } else { 0.0 };
            let score = uncapped.min(self.level_cap);
            let level = index as u32 + 1;
            levels.push(LevelScore { level, actions, baseline, finished, stopped, uncapped, score, lost: 0.0 });
        }
        Some(GameScore::of(levels))
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CURRENT
    }
}

fn uncapped(baseline: u32, actions: u32) -> f64 {
    let ratio = if actions == 0 { 0.0 } else { f64::from(baseline) / f64::from(actions) };
    ratio * ratio * 100.0
}

/// A run's score against its own baselines, by the current rules.
pub fn score_run(run: &Run) -> Option<GameScore> {
    let baselines = run.baselines.as_ref().filter(|_| !run.actions_only)?;
    Rules::CURRENT.score(&run.counts(), &baselines.actions)
}

/// One line of the working.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelScore {
    /// From 1. It is also the level's weight.
    pub level: u32,
    pub actions: u32,
    pub baseline: u32,
    /// Whether the level was finished, within the budget if there is one.
    pub finished: bool,
    /// Whether the budget ran out on this level or an earlier one.
    pub stopped: bool,
    /// 100 × (baseline / actions)², or 0 if unfinished.
    pub uncapped: f64,
    pub score: f64,
    /// The points of the game's 100 that were lost here. Over all levels these add up to 100 minus the game's score.
    pub lost: f64,
}

/// A run's score and its working.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameScore {
    pub levels: Vec<LevelScore>,
    /// The sum of the level numbers.
    pub total_weight: f64,
    /// The mean of the levels' scores, weighted by level number.
    pub weighted_mean: f64,
    /// 100 × the share of the weight that lies on levels that scored.
    pub ceiling: f64,
    /// The lesser of the mean and the ceiling.
    pub score: f64,
}

impl GameScore {
    /// Keeps the official scorer's order of operations, so that the figures agree to the last bit.
    fn of(mut levels: Vec<LevelScore>) -> Self {
        let weighted = |value: fn(&LevelScore) -> f64| {
            levels.iter().fold(0.0, |sum, level| sum + value(level) * f64::from(level.level))
        };
        let total_weight = weighted(|_| 1.0);
        let weighted_mean = weighted(|level| level.score) / total_weight;
        let ceiling = weighted(|level| f64::from(level.score > 0.0)) / total_weight * 100.0;
        let score = weighted_mean.min(ceiling);

        // Levels above 100 make up for slow ones, though never for unfinished ones. Slow levels share what is left.
        let shortfall = |level: &LevelScore| if level.score > 0.0 { (100.0 - level.score).max(0.0) } else { 0.0 };
        let all_shortfalls = weighted(shortfall);
        for level in &mut levels {
            let weight = f64::from(level.level);
            if level.score == 0.0 {
                level.lost = 100.0 * weight / total_weight;
            } else if all_shortfalls > 0.0 {
                level.lost = (ceiling - score) * shortfall(level) * weight / all_shortfalls;
            }
        }
        Self { levels, total_weight, weighted_mean, ceiling, score }
    }

    /// The level to look at first: of those that were played, the one that lost most. A level that the run stopped
    /// on also answers for all those after it.
    pub fn costliest_level(&self) -> Option<(&LevelScore, f64)> {
        let stop = self.levels.iter().rposition(|level| level.finished).map_or(0, |last| last + 1);
        let (played, rest) = self.levels.split_at(stop);
        let stopped_on = rest.first().map(|level| (level, rest.iter().map(|level| level.lost).sum()));
        let losses = played.iter().filter(|level| level.finished).map(|level| (level, level.lost)).chain(stopped_on);
        losses.filter(|&(_, lost)| lost > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::State;

    #[test]
    fn twice_the_actions_earn_a_quarter() {
        assert_eq!(Rules::CURRENT.level_score(10, 20), 25.0);
        assert_eq!([Rules::CURRENT.level_score(10, 5), Rules::LAUNCH.level_score(10, 5)], [115.0, 100.0]);
    }

    #[test]
    fn unfinished_levels_set_a_ceiling_and_losses_add_up() {
        let game = Rules::CURRENT.score(&Counts::from_levels(&[5, 20, 7], 2, State::NotFinished), &[10; 4]).unwrap();
        assert_eq!((game.weighted_mean, game.ceiling, game.score), (16.5, 30.0, 16.5));
        assert!((game.levels.iter().map(|level| level.lost).sum::<f64>() - 83.5).abs() < 1e-9);
        assert_eq!(game.costliest_level().map(|(level, lost)| (level.level, lost)), Some((3, 70.0)));
    }

    #[test]
    fn a_budget_ends_the_run_where_it_runs_out() {
        let counts = Counts::from_levels(&[50, 51, 10], 3, State::Win);
        let game = Rules::LEADERBOARD.score(&counts, &[10; 3]).unwrap();
        assert_eq!(game.levels.iter().map(|level| level.finished).collect::<Vec<_>>(), [true, false, false]);
    }

    #[test]
    fn too_few_baselines_give_no_score() {
        assert_eq!(Rules::CURRENT.score(&Counts::from_levels(&[1, 1], 2, State::Win), &[10]), None);
    }
}
