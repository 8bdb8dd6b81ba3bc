//! A person's next prediction and their plan, under the agents' rule: no press without a prediction.

use std::collections::VecDeque;

use super::{Claim, ClaimError, Halt, Predicted};
use crate::board::{Action, Rect, State};
use crate::run::{Move, PlanStep, Run};

/// What pointing at the board does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pointing {
    /// Nothing of ours: a click goes to the game.
    #[default]
    Press,
    Cell,
    Move,
    Vanish,
    Region,
}

/// An action to play, and what its move is to carry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Press {
    pub action: Action,
    said: Option<(Predicted, Option<PlanStep>)>,
}

impl From<Action> for Press {
    /// A press with no prediction.
    fn from(action: Action) -> Self {
        Self { action, said: None }
    }
}

impl Press {
    /// Writes the prediction on the move that the press made.
    pub fn annotate(&self, played: &mut Move) {
        if let Some((predicted, step)) = &self.said {
            (played.prediction, played.plan) = (Some(Box::new(predicted.prediction(step.is_some()))), *step);
        }
    }
}

/// Something to tell the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// A press was turned down, at no cost.
    Refused(String),
    /// A plan ended early.
    Halted(String),
    Finished(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    /// The claims for the next press.
    pub text: String,
    pub pointing: Pointing,
    /// A cell that waits for its colour, or for the other end of its arrow or box.
    pub anchor: Option<(i32, i32)>,
    /// Whether presses join the plan instead of being played.
    pub queueing: bool,
    /// The steps not yet played.
    pub plan: VecDeque<Predicted>,
    /// While the plan plays: the steps played, and the length that the run should have by now.
    playing: Option<(u32, usize)>,
    pub remark: Option<Remark>,
}

impl Draft {
    pub fn add(&mut self, claim: Claim) {
        let (kept, claim) = (self.text.trim_end_matches([' ', ';']), claim.to_string());
        if !kept.split(';').any(|part| part.trim() == claim) {
            self.text = if kept.is_empty() { claim } else { format!("{kept}; {claim}") };
        }
        (self.anchor, self.remark) = (None, None);
    }

    /// A click on the board. Two in turn stand for a drag.
    pub fn point(&mut self, cell: (i32, i32)) {
        match (self.pointing, self.anchor) {
            (Pointing::Press, _) => {}
            (Pointing::Vanish, _) => self.add(Claim::Vanish { x: cell.0.into(), y: cell.1.into() }),
            (Pointing::Move | Pointing::Region, Some(from)) => self.drag(from, cell),
            _ => self.anchor = Some(cell),
        }
    }

    pub fn drag(&mut self, from: (i32, i32), to: (i32, i32)) {
        let ((x, y), (dx, dy)) = (from, (to.0 - from.0, to.1 - from.1));
        match self.pointing {
            Pointing::Move => self.add(Claim::Move { x: x.into(), y: y.into(), dx: dx.into(), dy: dy.into() }),
            Pointing::Region => self.add(Claim::region(Rect::spanning(from, to))),
            _ => self.point(from),
        }
    }

    /// Claims a colour for the cell that was pointed at.
    pub fn colour(&mut self, colour: u8) {
        if let Some((x, y)) = self.anchor {
            self.add(Claim::Cell { x: x.into(), y: y.into(), colour });
        }
    }

    /// The player pressed an action. Gives what to play, unless the press was refused or joined the plan. The reset
    /// after a game over needs no prediction, since there is no other choice.
    pub fn press(&mut self, action: Action, state: State) -> Option<Press> {
        if self.is_playing() {
            return None;
        }
        self.remark = None;
        if state == State::GameOver {
            return Some(action.into());
        }
        let refusal = match Predicted::new(action, &self.text) {
            Err(ClaimError::Empty) => "Predict first: say what this press will do.",
            Err(ClaimError::Malformed { .. }) => "Mend the prediction first.",
            Ok(_) if self.queueing && action == Action::Reset => "A reset cannot be part of a plan.",
            Ok(predicted) => {
                (self.text, self.anchor) = (String::new(), None);
                if !self.queueing {
                    return Some(Press { action, said: Some((predicted, None)) });
                }
                self.plan.push_back(predicted);
                return None;
            }
        };
        self.remark = Some(Remark::Refused(format!("{refusal} No action was spent.")));
        None
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn start_plan(&mut self, run: &Run) {
        (self.playing, self.remark) = (Some((0, run.moves.len())), None);
    }

    /// Pauses the plan, keeping the steps that are left.
    pub fn stop_plan(&mut self) {
        self.playing = None;
    }

    /// The next step of a plan that is playing, once the last one is in `run`. At the first miss, level change or game
    /// over, the rest is dropped.
    pub fn next_step(&mut self, run: &Run) -> Option<Press> {
        let (played, length) = self.playing.take()?;
        let of = played + self.plan.len() as u32;
        let halt = match run.moves.len() == length {
            true => Halt::after(run)
                .filter(|_| played > 0)
                .map(|halt| (matches!(halt, Halt::Won | Halt::Level), halt.to_string())),
            false => Some((false, "the game did not take the action".into())),
        };
        if let Some((went_well, why)) = halt {
            let text = format!("The plan stopped at step {played} of {of}: {why}.");
            self.remark = Some(if went_well { Remark::Finished(text) } else { Remark::Halted(text) });
        } else if let Some(predicted) = self.plan.pop_front() {
            self.playing = Some((played + 1, length + 1));
            return Some(Press {
                action: predicted.action,
                said: Some((predicted, Some(PlanStep { step: played + 1, of: Some(of) }))),
            });
        } else {
            self.remark = Some(Remark::Finished("Every step of the plan went as predicted.".into()));
        }
        (self.plan, self.queueing) = (VecDeque::new(), false);
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    #[test]
    fn a_press_needs_a_prediction_and_uses_it_up() {
        let mut draft = Draft::default();
        assert_eq!(draft.press(Action::Up, State::NotFinished), None);
        draft.text = "move left".into();
        assert_eq!(draft.press(Action::Up, State::NotFinished), None);
        draft.text = "noop".into();
        assert!(draft.press(Action::Up, State::NotFinished).is_some());
        assert_eq!(draft.press(Action::Up, State::NotFinished), None);
        assert_eq!(draft.press(Action::Reset, State::GameOver), Some(Action::Reset.into()));
    }

    #[test]
    fn pointing_writes_claims() {
        let mut draft = Draft { pointing: Pointing::Move, ..Draft::default() };
        draft.drag((5, 5), (2, 5));
        draft.pointing = Pointing::Region;
        [(9, 4), (3, 7)].into_iter().for_each(|cell| draft.point(cell));
        draft.pointing = Pointing::Cell;
        draft.point((1, 2));
        draft.colour(12);
        assert_eq!(draft.text, "move 5,5 -3,0; region 3:10,4:8; cell 1,2=c");
    }

    #[test]
    fn a_plan_plays_up_to_its_first_miss() {
        let mut draft = Draft { queueing: true, ..Draft::default() };
        for claims in ["noop", "change", "noop"] {
            draft.text = claims.into();
            assert_eq!(draft.press(Action::Up, State::NotFinished), None);
        }
        let mut run = Run::default();
        run.opening = run.boards.extend([&Board::filled(0)]);
        draft.start_plan(&run);
        while let Some(press) = draft.next_step(&run) {
            let mut played = Move { boards: run.opening.clone(), ..Move::default() };
            press.annotate(&mut played);
            run.moves.push(played);
        }
        assert_eq!(run.moves.iter().map(|played| played.plan.unwrap().step).collect::<Vec<_>>(), [1, 2]);
        assert!(
            matches!(draft.remark, Some(Remark::Halted(text)) if text.contains("step 2 of 3")) && draft.plan.is_empty()
        );
    }
}
