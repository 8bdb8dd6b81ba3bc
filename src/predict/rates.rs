//! Hit rates, for one run or many.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Verdict, grade_move};
use crate::run::Run;

/// A count of verdicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub hit: usize,
    pub miss: usize,
    pub not_checked: usize,
}

impl Tally {
    pub fn checked(self) -> usize {
        self.hit + self.miss
    }

    pub fn total(self) -> usize {
        self.checked() + self.not_checked
    }

    /// The share of hits among those checked, from 0 to 1.
    pub fn rate(self) -> Option<f64> {
        (self.checked() > 0).then(|| self.hit as f64 / self.checked() as f64)
    }

    /// The rate as text, such as `81%`. Rounding never hides a miss or a hit.
    pub fn percent(self) -> String {
        let (least, most) = (f64::from(self.hit > 0), 100.0 - f64::from(self.miss > 0));
        self.rate().map_or("–".into(), |rate| format!("{:.0}%", (rate * 100.0).clamp(least, most)))
    }

    fn count(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Hit => self.hit += 1,
            Verdict::Miss => self.miss += 1,
            Verdict::NotChecked => self.not_checked += 1,
        }
    }

    fn add(&mut self, other: Self) {
        self.hit += other.hit;
        self.miss += other.miss;
        self.not_checked += other.not_checked;
    }
}

/// How predictions fared. All but `by_form` count moves that carry a prediction.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HitRates {
    pub moves: Tally,
    /// By level, from 1.
    pub by_level: BTreeMap<u32, Tally>,
    /// Single claims, by kind. A kind whose verdicts are the log's ends in ` (logged)`.
    pub by_form: BTreeMap<String, Tally>,
    /// By tenth of the run's moves.
    pub over_time: [Tally; 10],
    /// Single presses and steps of plans. Both are empty where the log does not tell them apart.
    pub single: Tally,
    pub planned: Tally,
    /// Moves on which the log's verdict is the opposite of ours.
    pub disputed: usize,
}

impl HitRates {
    pub fn of(run: &Run) -> Self {
        let mut rates = Self::default();
        for (index, played) in run.moves.iter().enumerate() {
            let Some(grade) = grade_move(run, index + 1) else { continue };
            rates.moves.count(grade.verdict);
            rates.by_level.entry(run.level_of(index + 1).saturating_add(1)).or_default().count(grade.verdict);
            rates.over_time[index * 10 / run.moves.len()].count(grade.verdict);
            rates.disputed += usize::from(grade.disputed);
            let in_batch = played.plan.map(|plan| plan.step > 1 || plan.of != Some(1));
            match played.prediction.as_ref().and_then(|prediction| prediction.planned).or(in_batch) {
                Some(true) => rates.planned.count(grade.verdict),
                Some(false) => rates.single.count(grade.verdict),
                None => {}
            }
            for claim in grade.claims {
                let form = if claim.from_log { claim.kind + " (logged)" } else { claim.kind };
                rates.by_form.entry(form).or_default().count(claim.finding.verdict);
            }
        }
        rates
    }

    /// Single presses and planned ones, by name, where there are any.
    pub fn by_pace(&self) -> impl Iterator<Item = (&'static str, Tally)> {
        [("single presses", self.single), ("planned presses", self.planned)]
            .into_iter()
            .filter(|(_, tally)| tally.total() > 0)
    }

    /// Adds another run's counts.
    pub fn add(&mut self, other: &Self) {
        self.moves.add(other.moves);
        other.by_level.iter().for_each(|(&level, &tally)| self.by_level.entry(level).or_default().add(tally));
        other.by_form.iter().for_each(|(form, &tally)| self.by_form.entry(form.clone()).or_default().add(tally));
        self.over_time.iter_mut().zip(other.over_time).for_each(|(sum, tally)| sum.add(tally));
        self.single.add(other.single);
        self.planned.add(other.planned);
        self.disputed += other.disputed;
    }
}
