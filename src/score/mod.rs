//! RHAE, scorecards and baselines from human runs.

mod card;
mod explain;
pub mod ranking;
mod rhae;

pub use card::{CardGame, CardRun, Scorecard, left_out};
pub use explain::{Difference, Losses, PublicBaselines, WhatIf, best_runs, difference, published_total};
pub use rhae::{GameScore, LevelScore, Rules, score_run};

/// A level's baseline from the counts of those who finished it: the third of four, the third of five.
pub fn upper_median(counts: &[u32]) -> Option<u32> {
    let middle = counts.len() / 2;
    (!counts.is_empty()).then(|| *counts.to_vec().select_nth_unstable(middle).1)
}

/// The mean, or `None` of nothing.
pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_is_the_upper_one() {
        assert_eq!(upper_median(&[40, 10, 30, 20]), Some(30));
        assert_eq!(upper_median(&[50, 40, 10, 30, 20]), Some(30));
        assert_eq!(upper_median(&[]), None);
    }
}
