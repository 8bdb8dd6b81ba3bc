//! Executable world models: a game's rules as a Python program, graded against a run and searched for plans.
//!
//! A model runs in the same sandbox as a game. Only [`grade_model`], [`search_model`] and [`play_plan`] need the
//! interpreter.

mod canonical;
mod machine;
mod report;
mod rules;
mod schema;
mod search;
mod source;

pub use report::{Contract, Fit, ModelGrade, ModelReport, SearchOptions, SearchOutcome, SearchReport};
pub use search::search_model;
pub use source::ModelSource;

use self::machine::Machine;
use super::{Claim, Halt};
use crate::board::{Action, Board, Cells, count_cells};
use crate::engine::GameError;
use crate::games::Session;
use crate::python::{Error, PyResult, Value};
use crate::run::{Boards, Effect, PlanStep, Prediction, Run};

/// The machine's slots for the model's state, and for the board as it last saw it. A search uses those after them.
const STATE: usize = 0;
const GRID: usize = 1;

/// A grade, with the board that the model drew.
struct Judged {
    fit: Fit,
    detail: String,
    board: Option<Board>,
}

impl Judged {
    fn new(fit: Fit, detail: impl Into<String>) -> Self {
        Self { fit, detail: detail.into(), board: None }
    }

    fn of_board(drawn: Option<Board>, real: &Board) -> Self {
        let Some(drawn) = drawn else { return Self::new(Fit::Mismatch, "the model's board is not 64×64") };
        let wrong = Cells::changed(&drawn, real);
        let judged = match wrong.first() {
            None => Self::new(Fit::Fit, "the model drew every cell right"),
            Some((x, y)) => Self::new(
                Fit::Mismatch,
                format!("the model drew {} wrong, the first at {x},{y}", count_cells(wrong.len())),
            ),
        };
        Self { board: Some(drawn), ..judged }
    }
}

/// A model that follows a run, move by move.
struct Model {
    machine: Machine,
    /// The latest reset or change of level.
    segment_start: usize,
    /// Whether a Schema model may correct its state from each real board, as it does in play but not in a backtest.
    ingests: bool,
}

impl Model {
    fn load(source: &ModelSource, run: &Run, ingests: bool) -> Result<Self, GameError> {
        let machine = Machine::load(source)?;
        if !run.has_boards() {
            return Err(machine.refusal("this run has no boards to grade a model on; open it with its game first"));
        }
        Ok(Self { machine, segment_start: 0, ingests })
    }

    /// A model that has followed a run as far as move `number`.
    fn at(source: &ModelSource, run: &Run, number: usize) -> Result<Self, GameError> {
        let mut model = Self::load(source, run, true)?;
        let needs_state = model.machine.contract == Contract::ArcSkill;
        for earlier in 0..=number {
            match model.follow(run, earlier) {
                Err(error)
                    if error.is_halt()
                        || needs_state && earlier == number && model.machine.kept(STATE) == Value::None =>
                {
                    return Err(model.machine.failure(&error));
                }
                _ => {}
            }
        }
        Ok(model)
    }

    /// Grades move `number`, which must come after the last one followed. After a fault the model starts again from
    /// the real board, so that one wrong rule does not spoil every later grade.
    fn follow(&mut self, run: &Run, number: usize) -> PyResult<Judged> {
        self.machine.rest();
        let action = run.get(number).map_or(Some(Action::Reset), |played| played.action);
        if action == Some(Action::Reset) || run.levels_done(number) != run.levels_done(number.saturating_sub(1)) {
            self.segment_start = number;
        }
        let Some(board) = run.settled(number) else {
            self.machine.keep(STATE, Value::None);
            return Ok(Judged::new(Fit::Skipped, "the log has no board for this move"));
        };
        let judged = match (action, self.machine.contract) {
            (Some(Action::Reset), _) => self.restart(run, number, &board, "the model only reads the board here"),
            (None, _) => self.restart(run, number, &board, "the log lost this action"),
            (Some(action), Contract::ArcSkill) => self.judge_rules(run, number, action, &board),
            (Some(action), Contract::Schema) => self.judge_schema(run, number, action, &board),
        };
        if judged.is_err() {
            self.machine.keep(STATE, Value::None);
        }
        match judged {
            Err(error) if !error.is_halt() => {
                // If this fails too the model is left without a state; the first error is the one to show.
                let _ = self.restart(run, number, &board, "");
                Err(error)
            }
            judged => judged,
        }
    }

    fn restart(&mut self, run: &Run, number: usize, board: &Board, why: &str) -> PyResult<Judged> {
        let skipped = Judged::new(Fit::Skipped, why);
        match self.machine.contract {
            Contract::ArcSkill => self.ground(run, number, board, skipped),
            Contract::Schema => self.init_state(run, number, board).map(|()| skipped),
        }
    }

    fn raised(&mut self, error: &Error) -> ModelGrade {
        let GameError { message, traceback, .. } = self.machine.failure(error);
        ModelGrade { fit: Fit::Mismatch, detail: message, traceback: Some(traceback), predicted: None }
    }
}

/// Grades every move of a run as the model's harness would. `progress` hears each move's number.
///
/// An exception is a mismatch at its move, and grading goes on. A limit or an unsupported feature leaves that move
/// and all after it not checked, with the traceback at the first.
pub fn grade_model(source: &ModelSource, run: &Run, mut progress: impl FnMut(usize)) -> Result<ModelReport, GameError> {
    let mut model = Model::load(source, run, false)?;
    let (mut moves, mut boards) = (Vec::new(), Boards::default());
    for number in 0..=run.moves.len() {
        progress(number);
        match model.follow(run, number) {
            Ok(Judged { fit, detail, board }) => {
                let predicted = board.map(|board| boards.push(&board));
                moves.push(ModelGrade { fit, detail, traceback: None, predicted });
            }
            Err(error) if error.is_halt() => {
                moves.push(ModelGrade { fit: Fit::Skipped, ..model.raised(&error) });
                let detail = format!("the model was stopped at move {}", run.number_in_whole(number));
                moves.resize(run.moves.len() + 1, ModelGrade { detail, ..ModelGrade::default() });
                break;
            }
            Err(error) => moves.push(model.raised(&error)),
        }
    }
    Ok(ModelReport { contract: model.machine.contract, moves, boards, output: model.machine.vm.take_output() })
}

/// Plays a plan from the end of a session's run, until the model is surprised or the level or the game ends. Each
/// move carries what the model predicted of it.
pub fn play_plan(source: &ModelSource, session: &mut Session, plan: &[Action]) -> Result<Option<Halt>, GameError> {
    let mut model = Model::at(source, &session.run, session.run.moves.len())?;
    for (step, &action) in (1..).zip(plan) {
        if session.act(action, None)?.effect != Effect::Counts {
            return Ok(Some(Halt::Miss(format!("the game did not take {}", action.name()))));
        }
        let (run, of) = (&mut session.run, plan.len() as u32);
        let number = run.moves.len();
        let judged = model.follow(run, number).map_err(|error| model.machine.failure(&error))?;
        let prediction = match step == of {
            true => Prediction { claims: Some(Claim::LevelUp.to_string()), ..Prediction::default() },
            false => Prediction { board: judged.board.map(|board| run.boards.push(&board)), ..Prediction::default() },
        };
        let played = &mut run.moves[number - 1];
        played.prediction =
            (prediction != Prediction::default()).then(|| Box::new(Prediction { planned: Some(true), ..prediction }));
        played.plan = Some(PlanStep { step, of: Some(of) });
        played.reasoning = Some(format!("Step {step} of {of} in a plan searched in a world model.").into());
        let surprise = (judged.fit != Fit::Fit).then_some(Halt::Miss(judged.detail));
        if let Some(halt) = surprise.or_else(|| Halt::after(run)) {
            return Ok(Some(halt));
        }
    }
    Ok(None)
}
