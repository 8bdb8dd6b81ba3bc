//! The official counting rules.
//!
//! 1. A full reset opens a run and is free. Any other reset costs one action.
//! 2. An action that the engine refuses, once the game is won or lost, is not counted.
//! 3. The action that finishes a level belongs to that level, and so do failed attempts at it.

use serde::{Deserialize, Serialize};

use super::{ResetRule, Run};
use crate::board::{Action, State};

/// What an action does to the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// A full reset: free, and the start of a new run.
    Opens,
    Counts,
    /// The game is won or lost, and takes nothing but a reset.
    Refused,
}

/// All that a score depends on, beside the baselines.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// Levels before the one that play began on.
    pub skipped: u32,
    /// Actions spent on each level that was finished, in order.
    pub finished: Vec<u32>,
    /// Actions spent since the last level was finished.
    pub unfinished: u32,
    /// `None` where the log lost the actions.
    pub resets: Option<u32>,
    /// Moves that lost the game. `None` where there are only totals to go by.
    pub deaths: Option<u32>,
    /// After the last move.
    pub state: State,
}

impl Counts {
    pub fn actions(&self) -> u32 {
        self.finished.iter().fold(self.unfinished, |sum, &actions| sum.saturating_add(actions))
    }

    pub fn levels_done(&self) -> u32 {
        self.finished.len() as u32
    }

    /// Whether the run finished `level`, from 0.
    pub fn is_finished(&self, level: usize) -> bool {
        level.checked_sub(self.skipped as usize).is_some_and(|index| index < self.finished.len())
    }

    /// The actions spent on `level`, from 0.
    pub fn on_level(&self, level: usize) -> u32 {
        match level.checked_sub(self.skipped as usize) {
            Some(index) if index == self.finished.len() => self.unfinished,
            Some(index) => self.finished.get(index).copied().unwrap_or(0),
            None => 0,
        }
    }

    /// How many levels the run came to, counting the one it stopped on.
    pub fn levels_reached(&self) -> usize {
        self.skipped as usize + self.finished.len() + usize::from(self.state != State::Win)
    }

    /// The counts that a scorecard gives as actions for each level and a number of levels finished.
    pub fn from_levels(level_actions: &[u32], levels_done: u32, state: State) -> Self {
        let (finished, rest) = level_actions.split_at(level_actions.len().min(levels_done as usize));
        let unfinished = rest.iter().fold(0, |sum: u32, &actions| sum.saturating_add(actions));
        Self { finished: finished.into(), unfinished, state, ..Self::default() }
    }
}

/// A run's totals as a scorecard, a summary line or [`Run::outline`] gives them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reported {
    pub counts: Counts,
    /// The published score, which may follow other rules than today's.
    pub score: Option<f64>,
    pub tokens: Option<u64>,
    /// Milliseconds.
    pub duration: Option<i64>,
}

impl Run {
    /// The counts of the whole run, even where this is a part of it or the log has gaps that a scorecard fills.
    pub fn counts(&self) -> Counts {
        match (&self.part, &self.reported) {
            (Some(part), _) => part.whole.clone(),
            (None, Some(reported)) => reported.counts.clone(),
            (None, None) => self.counts_at(self.moves.len()),
        }
    }

    /// The counts of this run's own moves, up to and including move `number`.
    pub fn counts_at(&self, number: usize) -> Counts {
        let mut levels_done = self.levels_done(0);
        let mut counts = Counts {
            skipped: self.setup.start_level.saturating_add(levels_done),
            resets: Some(0),
            deaths: (!self.actions_only).then_some(0),
            state: self.state(0),
            ..Counts::default()
        };
        for played in self.moves.iter().take(number) {
            counts.unfinished += 1;
            let reset = played.action.map(|action| u32::from(action == Action::Reset));
            counts.resets = counts.resets.zip(reset).map(|(resets, reset)| resets + reset);
            let died = played.state == State::GameOver && counts.state != State::GameOver;
            counts.deaths = counts.deaths.map(|deaths| deaths + u32::from(died));
            counts.state = played.state;
            // The official scorecard closes one level for each change, however far the number moves.
            if played.levels_done != levels_done {
                levels_done = played.levels_done;
                counts.finished.push(std::mem::take(&mut counts.unfinished));
            }
        }
        counts
    }

    /// What `action` would do to the count if it came next.
    pub fn effect_of(&self, action: Action) -> Effect {
        let last = self.moves.len();
        match (action, self.state(last)) {
            (Action::Reset, State::Win) => Effect::Opens,
            (Action::Reset, _) if self.setup.reset_rule == ResetRule::Engine && self.is_fresh(last) => Effect::Opens,
            (Action::Reset, _) | (_, State::NotPlayed | State::NotFinished) => Effect::Counts,
            (_, State::GameOver | State::Win) => Effect::Refused,
        }
    }

    /// The rule that the log was made under: a counted reset that the engine would have made a full one shows that
    /// only levels were reset. Without such a reset the two rules give the same run.
    pub fn observed_reset_rule(&self) -> ResetRule {
        let telling = |number: usize| self.moves[number].action == Some(Action::Reset) && self.is_fresh(number);
        if (0..self.moves.len()).any(telling) { ResetRule::OnlyLevels } else { ResetRule::Engine }
    }

    /// Whether, after move `number`, no action has been taken since the level began or was last reset.
    fn is_fresh(&self, number: usize) -> bool {
        self.get(number).is_none_or(|played| {
            played.action == Some(Action::Reset) || played.levels_done != self.levels_done(number - 1)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Move;

    fn run(moves: &[(Action, State, u32)]) -> Run {
        let played =
            |&(action, state, levels_done)| Move { action: Some(action), state, levels_done, ..Move::default() };
        Run { moves: moves.iter().map(played).collect(), ..Run::default() }
    }

    #[test]
    fn deaths_and_resets_count_toward_their_level() {
        let run = run(&[
            (Action::Up, State::GameOver, 0),
            (Action::Reset, State::NotFinished, 0),
            (Action::Down, State::NotFinished, 1),
            (Action::Left, State::NotFinished, 1),
        ]);
        let counts = run.counts();
        assert_eq!((counts.finished.as_slice(), counts.unfinished), (&[3][..], 1));
        assert_eq!((counts.resets, counts.deaths, counts.actions()), (Some(1), Some(1), 4));
        assert_eq!([run.level_of(3), run.level_of(4)], [0, 1]);
        assert_eq!(run.outline().counts(), counts);
        assert_eq!(run.observed_reset_rule(), ResetRule::Engine);
    }

    #[test]
    fn a_reset_on_a_fresh_level_depends_on_the_rule() {
        let mut fresh = run(&[(Action::Up, State::NotFinished, 1)]);
        assert_eq!(fresh.effect_of(Action::Reset), Effect::Opens);
        fresh.setup.reset_rule = ResetRule::OnlyLevels;
        assert_eq!(fresh.effect_of(Action::Reset), Effect::Counts);
        let logged = run(&[(Action::Up, State::NotFinished, 1), (Action::Reset, State::NotFinished, 1)]);
        assert_eq!(logged.observed_reset_rule(), ResetRule::OnlyLevels);
    }

    #[test]
    fn a_lost_game_takes_only_a_reset() {
        let lost = run(&[(Action::Up, State::GameOver, 0)]);
        assert_eq!([lost.effect_of(Action::Up), lost.effect_of(Action::Reset)], [Effect::Refused, Effect::Counts]);
    }

    #[test]
    fn a_part_keeps_the_numbers_and_counts_of_the_whole() {
        let whole = run(&[
            (Action::Up, State::NotFinished, 1),
            (Action::Up, State::NotFinished, 1),
            (Action::Up, State::Win, 2),
        ]);
        let part = whole.slice(2..=3);
        assert_eq!((part.moves.len(), part.number_in_whole(1), part.level_of(1)), (2, 2, 1));
        assert_eq!(part.counts(), whole.counts());
        assert_eq!(whole.slice(0..=3), whole);
        let bytes = postcard::to_vec(&part).unwrap();
        assert_eq!(postcard::from_bytes::<Run>(&bytes).unwrap(), part);
    }
}
