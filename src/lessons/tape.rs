//! A stand-in for ls20's first level, played a letter a move and counted by the real rules.

use super::examples::GAME;
use crate::board::{Action, State};
use crate::games::assign;
use crate::run::{Effect, Move, ResetRule, Run, Setup};

/// The moves that the level takes from its start.
pub const SOLUTION: usize = 13;
/// The longest tape that is played.
pub const MOST_MOVES: usize = 200;

/// A kind of move. Its value is its letter in an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Step {
    /// Toward the goal.
    Good = b'g',
    /// One that changes nothing.
    Wasted = b'w',
    Death = b'd',
    Reset = b'r',
}

impl Step {
    pub fn letter(self) -> char {
        char::from(self as u8)
    }
}

/// What came of some moves.
#[derive(Debug)]
pub struct Tape {
    pub steps: Vec<(Step, Effect)>,
    /// At least one. A full reset opens another.
    pub runs: Vec<Run>,
    /// Good moves still needed; 0 once the level is finished.
    pub to_go: usize,
}

impl Tape {
    /// Plays until the letters or the level end. Letters that name no step are passed over.
    pub fn play(letters: &str, reset_rule: ResetRule) -> Self {
        let mut opening = Run { setup: Setup { reset_rule, ..Setup::default() }, ..Run::default() };
        assign(&mut opening, GAME, &[]);
        let mut tape = Self { steps: Vec::new(), runs: Vec::new(), to_go: SOLUTION };
        let mut run = opening.clone();
        let kinds = [Step::Good, Step::Wasted, Step::Death, Step::Reset];
        let steps = letters.chars().filter_map(|letter| kinds.into_iter().find(|step| step.letter() == letter));
        for step in steps.take(MOST_MOVES) {
            let action = if step == Step::Reset { Action::Reset } else { Action::Up };
            let effect = run.effect_of(action);
            tape.steps.push((step, effect));
            match (effect, step) {
                (Effect::Refused, _) => continue,
                (_, Step::Reset) => tape.to_go = SOLUTION,
                (_, Step::Good) => tape.to_go -= 1,
                (_, Step::Wasted | Step::Death) => {}
            }
            if effect == Effect::Opens {
                tape.runs.push(std::mem::replace(&mut run, opening.clone()));
                continue;
            }
            let state = if step == Step::Death { State::GameOver } else { State::NotFinished };
            run.moves.push(Move {
                action: Some(action),
                state,
                levels_done: (tape.to_go == 0).into(),
                ..Move::default()
            });
            if tape.to_go == 0 {
                break;
            }
        }
        tape.runs.push(run);
        tape
    }
}

/// Tapes worth starting from, each with its name.
pub fn stories() -> [(&'static str, String); 4] {
    let (solution, wasted) = ("g".repeat(SOLUTION), "w".repeat(20));
    [
        ("Clean", solution.clone()),
        ("A death", format!("ggggggdr{solution}")),
        ("One reset", format!("{wasted}r{solution}")),
        ("Two resets", format!("{wasted}rr{solution}")),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::{Rules, Scorecard};

    fn card(letters: &str, rule: ResetRule) -> String {
        format!("{:.3}", Scorecard::of(&Tape::play(letters, rule).runs, &Rules::CURRENT).score.unwrap())
    }

    #[test]
    fn the_stories_score_as_the_official_toolkit_scores_them() {
        let [clean, _, once, twice] = stories().map(|(_, letters)| letters);
        let scores = [&clean, &once, &twice].map(|letters| card(letters, ResetRule::Engine));
        assert_eq!(scores, ["3.571", "1.495", "3.571"]);
        assert_eq!(card(&twice, ResetRule::OnlyLevels), "1.411");
    }

    #[test]
    fn moves_after_a_death_or_the_finish_are_not_counted() {
        let tape = Tape::play(&format!("dg?r{}", "g".repeat(20)), ResetRule::Engine);
        assert_eq!((tape.steps[1].1, tape.runs[0].counts().actions(), tape.to_go), (Effect::Refused, 15, 0));
    }
}
