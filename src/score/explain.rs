//! Explaining a score: where its points went, what it would have been, and why a published figure differs.

use std::collections::BTreeMap;

use super::{GameScore, Rules, Scorecard, mean};
use crate::run::{BaselineSource, Baselines, Run};

/// Finds a public game's baselines of one kind, [`BaselineSource::Public`] or [`BaselineSource::PublicEarlier`].
pub type PublicBaselines = fn(game_id: &str, BaselineSource) -> Option<Vec<u32>>;

/// A game's missing points, by cause. With the score they add up to 100.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Losses {
    /// On levels that were finished in more actions than the baseline.
    pub slow: f64,
    /// On levels that were not finished.
    pub unfinished: f64,
}

impl Losses {
    pub fn of(game: &GameScore) -> Self {
        Self { slow: game.ceiling - game.score, unfinished: 100.0 - game.ceiling }
    }
}

/// Changes to try on a list of runs. The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WhatIf {
    pub rules: Rules,
    /// One of ARC Prize's sets of baselines, for every game that it covers.
    pub public: Option<BaselineSource>,
    /// A count, by run and level, both from 0. A count for the level that a run stopped on finishes that level.
    pub counts: BTreeMap<(usize, usize), u32>,
    /// A baseline, by run and level, both from 0.
    pub baselines: BTreeMap<(usize, usize), u32>,
}

impl WhatIf {
    /// Whether figures from this are the real ones. Any other must be marked as a what-if.
    pub fn is_actual(&self) -> bool {
        *self == Self::default()
    }

    /// Outlines of the runs as they would have been, to be scored by [`Self::rules`].
    pub fn apply(&self, runs: &[Run], public: PublicBaselines) -> Vec<Run> {
        runs.iter().enumerate().map(|(index, run)| self.apply_to(index, run, public)).collect()
    }

    fn apply_to(&self, index: usize, run: &Run, public: PublicBaselines) -> Run {
        let mut run = run.outline();
        if let Some((source, id)) = self.public.zip(run.setup.game_id.as_deref()) {
            run.baselines = public(id, source).map(|actions| Baselines { actions, source }).or(run.baselines);
        }
        let of_run = (index, 0)..=(index, usize::MAX);
        for (&(_, level), &actions) in self.baselines.range(of_run.clone()) {
            if let Some(baseline) = run.baselines.as_mut().and_then(|baselines| baselines.actions.get_mut(level)) {
                *baseline = actions;
            }
        }
        // A part's counts are the whole run's, and are kept in the part.
        let counts = run.part.as_mut().map(|part| &mut part.whole);
        if let Some(counts) = counts.or(run.reported.as_mut().map(|reported| &mut reported.counts)) {
            for (&(_, level), &actions) in self.counts.range(of_run) {
                match level.checked_sub(counts.skipped as usize) {
                    Some(place) if place < counts.finished.len() => counts.finished[place] = actions,
                    Some(place) if place == counts.finished.len() => {
                        counts.finished.push(actions);
                        counts.unfinished = 0;
                    }
                    _ => {}
                }
            }
        }
        run
    }
}

/// The place and score of each game's best run by `score`. A game with no scored run is left out.
pub fn best_runs(runs: &[Run], score: impl Fn(&Run) -> Option<f64>) -> Vec<(usize, f64)> {
    let mut best = BTreeMap::new();
    for (index, run) in runs.iter().enumerate() {
        let Some(score) = score(run) else { continue };
        let leader = best.entry(&run.setup.game_id).or_insert((index, score));
        if score > leader.1 {
            *leader = (index, score);
        }
    }
    best.into_values().collect()
}

/// The total of the scores that came with these runs, if every one came with a score.
pub fn published_total(runs: &[Run]) -> Option<f64> {
    let published = |run: &Run| run.reported.as_ref()?.score;
    let total = mean(best_runs(runs, published).into_iter().map(|(_, score)| score));
    total.filter(|_| runs.iter().all(|run| published(run).is_some()))
}

/// How a published figure stands to ours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Difference {
    Same,
    /// These departures from the current rules, together, give the published figure.
    Explained(Vec<&'static str>),
    /// No rule that we know gives it.
    Unexplained,
}

const LAUNCH_CAP: &str = "levels are capped at 100, as they were until 14 April 2026, not at 115";
const BUDGET: &str = "a run is stopped at five times a level's baseline, as on the official leaderboard";
const EARLIER_BASELINES: &str = "the baselines are those from before April 2026, set by the second-best player";
const CURRENT_BASELINES: &str = "the baselines are ARC Prize's current ones";
const MEAN_OF_PASSES: &str = "each game's runs are averaged, where an official card takes the best";
const UNSCORED_AS_ZERO: &str = "a game without baselines counts as 0, as the toolkit has it";
const UNPLAYED_AS_ZERO: &str = "public games that were not played count as 0, as in a competition";

/// Finds the fewest departures from the current rules that turn these runs' total into `published`. `set` lists the
/// games that a competition would count; leave it empty for a single run's score.
///
/// A figure with one decimal may have been rounded to that; any other must agree to two.
pub fn difference(published: f64, runs: &[Run], set: &[&str], public: PublicBaselines) -> Difference {
    let is_whole = |figure: f64| (figure - figure.round()).abs() < 1e-9;
    let slack = if is_whole(published * 10.0) && !is_whole(published) { 0.05 } else { 0.005 } + 1e-9;
    let rule_sets: [(Rules, &[&str]); 4] = [
        (Rules::CURRENT, &[]),
        (Rules::LAUNCH, &[LAUNCH_CAP]),
        (Rules::LEADERBOARD, &[BUDGET]),
        (Rules { budget: Rules::LEADERBOARD.budget, ..Rules::LAUNCH }, &[LAUNCH_CAP, BUDGET]),
    ];
    let baseline_sets: [(_, &[&str]); 3] = [
        (None, &[]),
        (Some(BaselineSource::PublicEarlier), &[EARLIER_BASELINES]),
        (Some(BaselineSource::Public), &[CURRENT_BASELINES]),
    ];
    let mut matches = Vec::new();
    for (source, baseline_reasons) in baseline_sets {
        let runs = WhatIf { public: source, ..WhatIf::default() }.apply(runs, public);
        for (rules, rule_reasons) in rule_sets {
            let card = Scorecard::of(&runs, &rules);
            let totals: [(_, &[&str]); 4] = [
                (card.score, &[]),
                (card.mean_over_passes, &[MEAN_OF_PASSES]),
                (mean(card.environments.iter().map(|game| game.score.unwrap_or(0.0))), &[UNSCORED_AS_ZERO]),
                (card.score_over(set.iter().copied()), &[UNPLAYED_AS_ZERO]),
            ];
            let close = |total: Option<f64>| total.is_some_and(|total| (total - published).abs() <= slack);
            let totals = totals.into_iter().filter(|(total, _)| close(*total));
            matches.extend(totals.map(|(_, total_reasons)| [rule_reasons, baseline_reasons, total_reasons].concat()));
        }
    }
    match matches.into_iter().min_by_key(Vec::len) {
        Some(reasons) if reasons.is_empty() => Difference::Same,
        Some(reasons) => Difference::Explained(reasons),
        None if published == 0.0 => Difference::Explained(vec![UNSCORED_AS_ZERO]),
        None => Difference::Unexplained,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::State;
    use crate::run::{Counts, Reported, Setup};
    use crate::score::score_run;

    fn run(game: &str, actions: &[u32], done: u32, baselines: &[u32]) -> Run {
        let counts = Counts::from_levels(actions, done, State::NotFinished);
        Run {
            setup: Setup { game_id: Some(game.into()), ..Setup::default() },
            reported: Some(Reported { counts, ..Reported::default() }),
            baselines: Some(Baselines { actions: baselines.into(), source: BaselineSource::Scorecard }),
            ..Run::default()
        }
    }

    fn public(game: &str, source: BaselineSource) -> Option<Vec<u32>> {
        (game == "aaaa" && source == BaselineSource::PublicEarlier).then(|| vec![5, 5])
    }

    #[test]
    fn the_losses_and_the_score_add_up_to_100() {
        let game = score_run(&run("aaaa", &[10, 20, 7], 2, &[10; 4])).unwrap();
        assert_eq!((game.score, Losses::of(&game)), (15.0, Losses { slow: 15.0, unfinished: 70.0 }));
    }

    #[test]
    fn a_count_finishes_the_next_level_but_none_beyond_it() {
        let runs = [run("aaaa", &[20, 7], 1, &[10; 4]), run("bbbb", &[20], 1, &[10])];
        let counts = [((0, 0), 10), ((0, 1), 10), ((0, 3), 10)].into();
        let what_if = WhatIf { counts, baselines: [((1, 0), 20), ((1, 9), 1)].into(), ..WhatIf::default() };
        let scores: Vec<f64> = what_if.apply(&runs, public).iter().map(|run| score_run(run).unwrap().score).collect();
        assert_eq!(scores, [30.0, 100.0]);
        assert!(!what_if.is_actual());
        assert_eq!(WhatIf::default().apply(&runs, public), runs);
    }

    #[test]
    fn a_real_older_card_is_explained_by_the_cap() {
        let runs = [run("cd82", &[145, 74, 34, 16, 20, 16], 6, &[55, 8, 41, 21, 23, 23])];
        assert_eq!(difference(86.51071935128881, &runs, &[], public), Difference::Explained(vec![LAUNCH_CAP]));
        assert_eq!(difference(score_run(&runs[0]).unwrap().score, &runs, &[], public), Difference::Same);
        assert_eq!(difference(86.5, &runs, &[], public), Difference::Explained(vec![LAUNCH_CAP]));
        assert_eq!(difference(50.0, &runs, &[], public), Difference::Unexplained);
    }

    #[test]
    fn a_published_total_needs_every_runs_figure() {
        let published = |(game, score): (&str, Option<f64>)| Run {
            reported: Some(Reported { score, ..Reported::default() }),
            ..run(game, &[], 0, &[])
        };
        let runs = [("a", Some(10.0)), ("b", Some(50.0)), ("a", Some(30.0)), ("c", None)].map(published);
        assert_eq!((published_total(&runs[..3]), published_total(&runs)), (Some(40.0), None));
    }

    #[test]
    fn each_way_of_totalling_is_recognised() {
        let runs = [run("aaaa", &[10, 10], 2, &[10; 2]), run("aaaa", &[20, 20], 2, &[10; 2])];
        let why = |published| difference(published, &runs, &["aaaa", "bbbb", "cccc"], public);
        assert_eq!(why(62.5), Difference::Explained(vec![MEAN_OF_PASSES]));
        assert_eq!(why(33.33), Difference::Explained(vec![UNPLAYED_AS_ZERO]));
        assert_eq!(why(25.0), Difference::Explained(vec![EARLIER_BASELINES]));
        assert_eq!(why(15.63), Difference::Explained(vec![EARLIER_BASELINES, MEAN_OF_PASSES]));
        let slow = [run("bbbb", &[10, 60], 2, &[10; 2])];
        assert_eq!(difference(33.33, &slow, &[], public), Difference::Explained(vec![BUDGET]));
    }
}
