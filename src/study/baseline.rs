//! Baselines from players' counts, by ARC Prize's method, and how sure they are.

use std::f64::consts::LN_2;
use std::fmt;

use super::{Level, StudyError};
use crate::score::upper_median;

/// The confidence that an [`Interval`] aims for.
const CONFIDENCE: f64 = 0.95;

#[derive(Clone, Debug, PartialEq)]
pub struct LevelBaseline {
    /// How many players reached the level.
    pub starters: usize,
    /// The counts of those who finished it, in rising order.
    pub counts: Vec<u32>,
    /// Their upper median.
    pub baseline: Option<u32>,
    /// `None` with fewer than two finishers.
    pub interval: Option<Interval>,
}

/// Two of the counts, between which the median of all such finishers lies with at least the stated confidence.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Interval {
    pub low: u32,
    pub high: u32,
    /// 0.95 or more, except with fewer than six finishers, when even the whole range gives less.
    pub confidence: f64,
}

impl Interval {
    /// Each count falls below the true median as often as not, so the number that do is binomial. That holds however
    /// the counts are distributed.
    fn of(sorted: &[u32]) -> Option<Self> {
        let n = sorted.len();
        let ln_factorial = |k: usize| libm::lgamma(k as f64 + 1.0);
        let chance = |k: usize| libm::exp(ln_factorial(n) - ln_factorial(k) - ln_factorial(n - k) - n as f64 * LN_2);
        let narrowing = (0..n / 2).scan(1.0, |confidence, rank| {
            *confidence -= 2.0 * chance(rank);
            Some((rank, Self { low: sorted[rank], high: sorted[n - 1 - rank], confidence: *confidence }))
        });
        let (_, narrowest) = narrowing.take_while(|(rank, it)| *rank == 0 || it.confidence >= CONFIDENCE).last()?;
        Some(narrowest)
    }
}

impl fmt::Display for Interval {
    /// Such as `12–19 (96%)`. The confidence is rounded down, so that it is never overstated.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}–{} ({}%)", self.low, self.high, (self.confidence * 100.0 + 1e-6).floor())
    }
}

impl LevelBaseline {
    /// ARC Prize kept a game only if at least two people finished it.
    pub fn is_thin(&self) -> bool {
        self.counts.len() < 2
    }
}

/// One baseline for each of a game's `levels`, from the levels that each player reached.
pub fn level_baselines(levels: usize, players: &[&[Level]]) -> Vec<LevelBaseline> {
    let of_level = |level: usize| {
        let reached = || players.iter().filter_map(|player| player.get(level));
        let mut counts: Vec<u32> = reached().filter(|it| it.finished).map(|it| it.actions).collect();
        crate::sort::by(&mut counts, Ord::cmp);
        LevelBaseline {
            starters: reached().count(),
            baseline: upper_median(&counts),
            interval: Interval::of(&counts),
            counts,
        }
    };
    (0..levels).map(of_level).collect()
}

/// The list that scores are measured against, which must have a figure for every level.
pub fn baseline_actions(levels: &[LevelBaseline]) -> Result<Vec<u32>, StudyError> {
    let unfinished = levels.iter().zip(1..).filter(|(level, _)| level.baseline.is_none());
    let numbers: Vec<String> = unfinished.map(|(_, number): (_, u32)| number.to_string()).collect();
    let named = match &numbers[..] {
        [] => return Ok(levels.iter().filter_map(|level| level.baseline).collect()),
        [only] => format!("level {only}"),
        [most @ .., last] => format!("levels {} and {last}", most.join(", ")),
    };
    Err(StudyError(format!("Nobody has finished {named} yet, and a score needs a baseline for every level.")))
}
