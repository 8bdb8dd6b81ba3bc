//! arc-skill's contract: `initial`, `step`, `actions`, `goal`, `observe`, and optionally `render` and `dead`.

use super::machine::{Machine, breach};
use super::{Fit, Judged, Model, STATE};
use crate::board::{Action, Board, State};
use crate::predict::action_token;
use crate::python::{PyResult, Value};
use crate::run::Run;

/// The longest summary of a state that a mismatch quotes, in characters.
const QUOTED: usize = 300;

/// What `initial` or `step` gave.
pub(super) enum Answer {
    State(Value),
    Unknown(String),
    Impossible,
}

impl Machine {
    fn answer(&mut self, value: Value) -> PyResult<Answer> {
        if value == Value::None {
            return Ok(Answer::Impossible);
        }
        if self.vm.type_name(value) != "Unknown" {
            return Ok(Answer::State(value));
        }
        let name = self.vm.intern("reason");
        let reason = self.vm.try_attr(value, name)?.map(|reason| self.vm.str(reason)).transpose()?;
        Ok(Answer::Unknown(reason.unwrap_or_else(|| "no reason given".into())))
    }

    pub(super) fn step(&mut self, state: Value, action: Action) -> PyResult<Answer> {
        let token = self.vm.new_str(&action_token(action));
        let after = self.call("step", &[state, token])?;
        self.answer(after)
    }

    /// What `render` draws: `None` if the model has none, and `Some(None)` if it is not 64×64.
    pub(super) fn render(&mut self, state: Value) -> PyResult<Option<Option<Board>>> {
        if self.function("render").is_none() {
            return Ok(None);
        }
        let grid = self.call("render", &[state])?;
        self.board_in(grid, "rendered_cells").map(Some)
    }

    fn observe(&mut self, state: Value) -> PyResult<String> {
        let summary = self.call("observe", &[state])?;
        self.canonical(summary)
    }
}

impl Model {
    /// The state that `initial` reads off the board after move `number`, or its reason for not knowing.
    fn read(&mut self, run: &Run, number: usize, board: &Board) -> PyResult<Result<Value, String>> {
        let vm = &mut self.machine.vm;
        let offered = run.get(number).map_or(run.available, |played| played.available);
        let offered: Vec<_> = offered.ids().map(|id| Value::Int(id.into())).collect();
        let done = i64::from(run.levels_done(number));
        let fields = [
            ("event", run.number_in_whole(number).into()),
            ("level", (i64::from(run.setup.start_level) + done + 1).into()),
            ("levels_completed", done.into()),
            ("win_levels", run.win_levels.map(i64::from).into()),
            ("environment_state", vm.new_str(run.state(number).name())),
            ("available_actions", vm.new_tuple(&offered)),
            ("segment_start", run.number_in_whole(self.segment_start).into()),
        ];
        let context = vm.new_dict();
        for (name, value) in fields {
            let name = vm.new_str(name);
            vm.dict_set(context, name, value)?;
        }
        let grid = self.machine.array_of(board)?;
        let state = self.machine.call("initial", &[grid, Value::Dict(context)])?;
        match self.machine.answer(state)? {
            Answer::State(state) => Ok(Ok(state)),
            Answer::Unknown(reason) => Ok(Err(format!("initial() cannot read this board: {reason}"))),
            Answer::Impossible => Err(breach("initial() returned None; it must return a state or Unknown")),
        }
    }

    /// Starts again from the real board, and turns what was no fault into a gap if that cannot be read.
    pub(super) fn ground(&mut self, run: &Run, number: usize, board: &Board, judged: Judged) -> PyResult<Judged> {
        let state = self.read(run, number, board)?;
        self.machine.keep(STATE, *state.as_ref().unwrap_or(&Value::None));
        Ok(match (state, judged.fit) {
            (Err(reason), Fit::Fit | Fit::Skipped) if run.state(number) != State::Win => Judged::new(Fit::Gap, reason),
            _ => judged,
        })
    }

    /// Grades a move as `rules replay` does.
    pub(super) fn judge_rules(&mut self, run: &Run, number: usize, action: Action, board: &Board) -> PyResult<Judged> {
        let state = self.machine.kept(STATE);
        if state == Value::None {
            return self.ground(run, number, board, Judged::new(Fit::Skipped, "the model had no state to step from"));
        }
        let answer = self.machine.step(state, action)?;
        let finished = run.levels_done(number) > run.levels_done(number - 1);
        if !finished && run.state(number) == State::GameOver {
            self.machine.keep(STATE, Value::None);
            return Ok(match answer {
                _ if self.machine.function("dead").is_none() => {
                    Judged::new(Fit::Gap, "the game was lost, and the model has no dead()")
                }
                Answer::State(after) if self.machine.says("dead", after)? => {
                    Judged::new(Fit::Fit, "dead() foresaw the loss")
                }
                Answer::State(_) => Judged::new(Fit::Mismatch, "the game was lost, but dead() is false"),
                Answer::Unknown(_) | Answer::Impossible => {
                    Judged::new(Fit::Gap, "the game was lost, and step() gave no state")
                }
            });
        }
        let judged = match answer {
            Answer::Unknown(reason) => Judged::new(Fit::Gap, format!("step() does not know: {reason}")),
            Answer::Impossible => Judged::new(Fit::Mismatch, "step() returned None, but the game took the action"),
            Answer::State(after) if finished => match self.machine.says("goal", after)? {
                true => Judged::new(Fit::Fit, "goal() foresaw the end of the level"),
                false => Judged::new(Fit::Mismatch, "the level was finished, but goal() is false"),
            },
            Answer::State(after) => {
                let judged = self.compare(run, number, after, board)?;
                if judged.fit != Fit::Mismatch {
                    self.machine.keep(STATE, after);
                    return Ok(judged);
                }
                judged
            }
        };
        self.ground(run, number, board, judged)
    }

    /// Holds a predicted state against the real board: cell by cell if the model draws, or else by its summary.
    fn compare(&mut self, run: &Run, number: usize, predicted: Value, board: &Board) -> PyResult<Judged> {
        if let Some(drawn) = self.machine.render(predicted)? {
            return Ok(Judged::of_board(drawn, board));
        }
        let actual = match self.read(run, number, board)? {
            Ok(actual) => actual,
            Err(reason) => return Ok(Judged::new(Fit::Gap, reason)),
        };
        let (expected, actual) = (self.machine.observe(predicted)?, self.machine.observe(actual)?);
        let quote = |text: &str| match text.char_indices().nth(QUOTED) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text.into(),
        };
        Ok(match expected == actual {
            true => Judged::new(Fit::Fit, "observe() agrees with the board"),
            false => Judged::new(
                Fit::Mismatch,
                format!("observe() expected {}, but the board gives {}", quote(&expected), quote(&actual)),
            ),
        })
    }
}
