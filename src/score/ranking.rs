//! Orders and groups runs, to find where the score was lost.

use std::cmp::Ordering;

use indexmap::IndexMap;

use super::{GameScore, Rules, Scorecard, score_run};
use crate::run::{Counts, Run};

/// Something about runs to order or group them by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Game,
    Levels,
    Actions,
    Score,
    Lost,
    /// What the costliest level lost.
    LevelLost,
    Model,
    Harness,
    Effort,
    Set,
    Tokens,
    Cost,
}

impl Field {
    /// Each with its name in an address and its heading.
    pub const ALL: [(Self, &str, &str); 12] = [
        (Self::Game, "game", "Game"),
        (Self::Levels, "levels", "Levels"),
        (Self::Actions, "actions", "Actions"),
        (Self::Score, "score", "Score"),
        (Self::Lost, "lost", "Lost"),
        (Self::LevelLost, "level", "Lost most on"),
        (Self::Model, "model", "Model"),
        (Self::Harness, "harness", "Harness"),
        (Self::Effort, "effort", "Effort"),
        (Self::Set, "set", "Set"),
        (Self::Tokens, "tokens", "Tokens"),
        (Self::Cost, "cost", "Cost"),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, known, _)| *known == name).map(|&(field, ..)| field)
    }

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn heading(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Game | Self::Model | Self::Harness | Self::Effort | Self::Set)
    }

    /// The run's value, if the field is text and the run has one.
    pub fn text(self, run: &Run) -> Option<&str> {
        match self {
            Self::Game => run.setup.game_id.as_deref(),
            Self::Model => run.labels.model.as_deref(),
            Self::Harness => run.labels.harness.as_deref(),
            Self::Effort => run.labels.effort.as_deref(),
            Self::Set => run.labels.set.as_deref(),
            _ => None,
        }
    }
}

/// A run with the figures that it is ranked by.
#[derive(Clone, Debug)]
pub struct Ranked<'a> {
    /// Its place among the runs that were given.
    pub index: usize,
    pub run: &'a Run,
    pub counts: Counts,
    pub score: Option<GameScore>,
}

impl Ranked<'_> {
    /// The run's value, if the field is a figure and it is known.
    pub fn figure(&self, field: Field) -> Option<f64> {
        match field {
            Field::Levels => (!self.run.actions_only).then(|| self.counts.levels_done().into()),
            Field::Actions => Some(self.counts.actions().into()),
            Field::Score => Some(self.score.as_ref()?.score),
            Field::Lost => Some(100.0 - self.score.as_ref()?.score),
            Field::LevelLost => Some(self.score.as_ref()?.costliest_level().map_or(0.0, |(_, lost)| lost)),
            Field::Tokens => self.run.tokens().map(|tokens| tokens as f64),
            Field::Cost => self.run.cost(),
            _ => None,
        }
    }
}

/// Runs in order of `field`: text from A and figures from the largest, unless `reversed`. Unknown values come last.
pub fn rank<'a>(runs: impl IntoIterator<Item = (usize, &'a Run)>, field: Field, reversed: bool) -> Vec<Ranked<'a>> {
    let keyed = runs.into_iter().map(|(index, run)| {
        let ranked = Ranked { index, run, counts: run.counts(), score: score_run(run) };
        (field.text(run).map(str::to_lowercase), ranked.figure(field), ranked)
    });
    let mut keyed: Vec<_> = keyed.collect();
    crate::sort::by(&mut keyed, |(text, figure, _), (other_text, other_figure, _)| {
        let by_figure = figure.zip(*other_figure).map_or(Ordering::Equal, |(own, other)| other.total_cmp(&own));
        let order = text.cmp(other_text).then(by_figure);
        let unknown = (text.is_none() && figure.is_none()).cmp(&(other_text.is_none() && other_figure.is_none()));
        unknown.then(if reversed { order.reverse() } else { order })
    });
    keyed.into_iter().map(|(.., ranked)| ranked).collect()
}

/// Runs that share a value, and their scorecard.
#[derive(Debug)]
pub struct Group<'a> {
    /// `None` for the runs that lack one.
    pub value: Option<String>,
    pub runs: Vec<Ranked<'a>>,
    pub card: Scorecard,
}

/// The groups of `ranked` by a label, the game or the cost, the highest total first. Runs keep their order.
pub fn group(ranked: Vec<Ranked<'_>>, field: Field) -> Vec<Group<'_>> {
    let mut members: IndexMap<Option<String>, Vec<Ranked>> = IndexMap::new();
    for one in ranked {
        let cost = one.run.cost().filter(|_| field == Field::Cost).map(|cost| format!("${cost:.2}"));
        members.entry(field.text(one.run).map(String::from).or(cost)).or_default().push(one);
    }
    let group = |(value, runs): (_, Vec<_>)| {
        let card = Scorecard::of(runs.iter().map(|one: &Ranked| one.run), &Rules::CURRENT);
        Group { value, runs, card }
    };
    let mut groups: Vec<Group> = members.into_iter().map(group).collect();
    crate::sort::by(&mut groups, |a, b| b.card.score.unwrap_or(-1.0).total_cmp(&a.card.score.unwrap_or(-1.0)));
    groups
}

/// The actions spent before `level`, from 0. The level's first move is the next.
pub fn actions_before(counts: &Counts, level: usize) -> usize {
    (0..level).fold(0, |sum: usize, earlier| sum.saturating_add(counts.on_level(earlier) as usize))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::State;
    use crate::run::{BaselineSource, Baselines, Labels, Reported};

    fn run(model: Option<&str>, actions: u32, baseline: Option<u32>) -> Run {
        Run {
            labels: Labels { model: model.map(String::from), ..Labels::default() },
            reported: Some(Reported { counts: Counts::from_levels(&[actions], 1, State::Win), ..Reported::default() }),
            baselines: baseline.map(|baseline| Baselines { actions: vec![baseline], source: BaselineSource::Log }),
            ..Run::default()
        }
    }

    #[test]
    fn unknown_values_come_last_either_way() {
        let runs = [run(None, 5, None), run(Some("b"), 10, Some(10)), run(Some("A"), 20, Some(10))];
        let order = |field, reversed| {
            Vec::from_iter(rank(runs.iter().enumerate(), field, reversed).iter().map(|one| one.index))
        };
        assert_eq!([order(Field::Lost, false), order(Field::Lost, true)], [[2, 1, 0], [1, 2, 0]]);
        assert_eq!([order(Field::Model, false), order(Field::Model, true)], [[2, 1, 0], [1, 2, 0]]);
        let groups = group(rank(runs.iter().enumerate(), Field::Lost, false), Field::Model);
        let totals: Vec<_> = groups.iter().map(|group| (group.value.as_deref(), group.card.score)).collect();
        assert_eq!(totals, [(Some("b"), Some(100.0)), (Some("A"), Some(25.0)), (None, None)]);
    }

    #[test]
    fn fields_are_listed_in_their_own_order() {
        assert!(Field::ALL.iter().all(|&(field, name, _)| field.name() == name));
    }
}
