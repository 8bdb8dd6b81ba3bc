//! Plans: actions queued with a prediction each, played until something unexpected happens.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{ClaimError, grade_move, parse_claims};
use crate::board::{Action, SIDE, State};
use crate::run::{Prediction, Run};

/// An action as arc-skill writes it: `ACTION1`, or `ACTION6:12,5`.
pub fn action_token(action: Action) -> String {
    match action {
        Action::Click { x, y } => format!("ACTION6:{x},{y}"),
        _ => action.name().into(),
    }
}

/// Reads an [`action_token`], in any case. A click must be on the board.
pub fn parse_action_token(token: &str) -> Option<Action> {
    let token = token.trim().to_ascii_uppercase();
    let Some((name, cell)) = token.split_once(':') else { return Action::from_id(Action::id_of(&token)?, None) };
    let number = |text: &str| text.trim().parse().ok().filter(|number| (0..SIDE as i32).contains(number));
    let (x, y) = cell.split_once(',').filter(|_| name == "ACTION6")?;
    Some(Action::Click { x: number(x)?, y: number(y)? })
}

/// An action with claims that are known to parse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Predicted {
    pub action: Action,
    claims: String,
}

impl Predicted {
    /// The agents' rule: no action without a prediction.
    pub fn new(action: Action, claims: &str) -> Result<Self, ClaimError> {
        parse_claims(claims)?;
        Ok(Self { action, claims: claims.trim().into() })
    }

    pub fn claims(&self) -> &str {
        &self.claims
    }

    /// What the move should carry, as a step of a plan or a single press.
    pub fn prediction(&self, planned: bool) -> Prediction {
        Prediction { claims: Some(self.claims.clone()), planned: Some(planned), ..Prediction::default() }
    }
}

/// Why the rest of a plan is not played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Halt {
    Won,
    Level,
    GameOver,
    /// What was expected, and what happened instead.
    Miss(String),
}

impl Halt {
    /// Whether a plan must stop after the run's last move.
    pub fn after(run: &Run) -> Option<Self> {
        let number = run.moves.len();
        match run.get(number)?.state {
            State::Win => Some(Self::Won),
            _ if run.levels_done(number) != run.levels_done(number - 1) => Some(Self::Level),
            State::GameOver => Some(Self::GameOver),
            State::NotPlayed | State::NotFinished => grade_move(run, number)?.first_miss().map(Self::Miss),
        }
    }
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won => f.write_str("the game was won"),
            Self::Level => f.write_str("the level was finished"),
            Self::GameOver => f.write_str("the game was lost"),
            Self::Miss(how) => write!(f, "the prediction missed ({how})"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::run::Move;

    #[test]
    fn tokens_are_read_as_arc_skill_reads_them() {
        for action in [Action::Reset, Action::Undo, Action::Click { x: 0, y: 63 }] {
            assert_eq!(parse_action_token(&action_token(action).to_lowercase()), Some(action));
        }
        for bad in ["ACTION6", "ACTION6:64,0", "ACTION1:1,1", "ACTION8", "up", ""] {
            assert_eq!(parse_action_token(bad), None, "{bad}");
        }
    }

    #[test]
    fn a_plan_halts_at_a_miss_a_level_or_a_death() {
        let halt = |claims, state, levels_done| {
            let mut run = Run::default();
            run.opening = run.boards.extend([&Board::filled(0)]);
            let prediction = Some(Box::new(Predicted::new(Action::Up, claims).unwrap().prediction(true)));
            run.moves.push(Move { boards: run.opening.clone(), state, levels_done, prediction, ..Move::default() });
            Halt::after(&run)
        };
        assert_eq!(halt("noop", State::NotFinished, 0), None);
        assert_eq!(halt("change", State::NotFinished, 0), Some(Halt::Miss("change: nothing changed".into())));
        assert_eq!(halt("noop", State::NotFinished, 1), Some(Halt::Level));
        assert_eq!(halt("noop", State::GameOver, 0), Some(Halt::GameOver));
        assert_eq!(Predicted::new(Action::Up, " "), Err(ClaimError::Empty));
    }
}
