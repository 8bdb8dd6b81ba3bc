//! Schema's contract: `init_state` and `predict`, or a stateless `step`.

use super::machine::{Machine, breach};
use super::{Fit, GRID, Judged, Model, STATE};
use crate::board::{Action, Board, State};
use crate::python::{PyResult, Value, class};
use crate::run::Run;

/// Each flag's name, and what it says when it is true.
const FLAGS: [(&str, &str); 3] =
    [("level_up", "the level was finished"), ("dead", "the game was lost"), ("win", "the game was won")];

/// What a model foresees of one action.
pub(super) struct Foreseen {
    /// `None` if it is not 64×64.
    pub board: Option<Board>,
    /// In the order of [`FLAGS`].
    pub flags: [bool; 3],
    pub state: Value,
}

impl Machine {
    pub(super) fn predict(&mut self, state: Value, grid: Value, action: Action) -> PyResult<Foreseen> {
        let answer = self.call_predict(state, grid, action)?;
        let is_dict = |value| self.vm.dict(value).is_ok();
        let (grid, flags, state) = match (self.vm.plain(answer), self.vm.items(self.vm.plain(answer))) {
            (Value::Tuple(_), Some(&[grid, flags, state])) if is_dict(flags) => (grid, Some(flags), state),
            (Value::Tuple(_), Some(&[grid, flags])) if is_dict(flags) => (grid, Some(flags), state),
            (Value::Dict(_), _) => (
                self.entry(answer, "grid")?.unwrap_or(answer),
                Some(answer),
                self.entry(answer, "state")?.unwrap_or(state),
            ),
            _ => (answer, None, state),
        };
        let mut foreseen = Foreseen { board: self.board_in(grid, "predicted_cells")?, flags: [false; 3], state };
        for (flag, (name, _)) in foreseen.flags.iter_mut().zip(FLAGS) {
            let Some(value) = flags.map(|flags| self.entry(flags, name)).transpose()?.flatten() else { continue };
            // numpy's own truth values have the same name.
            if !matches!(self.vm.type_name(value), "bool" | "bool_") {
                return Err(breach(format!("the flag '{name}' must be True or False")));
            }
            *flag = self.vm.truthy(value)?;
        }
        Ok(foreseen)
    }

    fn entry(&mut self, dict: Value, key: &str) -> PyResult<Option<Value>> {
        let (dict, key) = (self.vm.dict(dict)?, self.vm.new_str(key));
        self.vm.dict_get(dict, key)
    }

    fn call_predict(&mut self, state: Value, grid: Value, action: Action) -> PyResult {
        let (x, y) = match action {
            Action::Click { x, y } => (x.into(), y.into()),
            _ => (Value::None, Value::None),
        };
        let (id, names) = (Value::Int(action.id().into()), [self.vm.intern("x"), self.vm.intern("y")]);
        if let Some(predict) = self.function("predict") {
            return self.vm.call_named(predict, &[state, grid, id, x, y], &names);
        }
        let step = self.function("step").unwrap_or(Value::None);
        match self.vm.call_named(step, &[grid, id, x, y], &names) {
            // It was refused before any line of it ran, so it takes no coordinates.
            Err(error) if error.trace().is_empty() && self.vm.catches(class::TYPE_ERROR, &error) => {
                self.vm.call(step, &[grid, id])
            }
            answer => answer,
        }
    }
}

impl Model {
    /// Starts again from the real board after move `number`.
    pub(super) fn init_state(&mut self, run: &Run, number: usize, board: &Board) -> PyResult<()> {
        let level = i64::from(run.setup.start_level) + i64::from(run.levels_done(number));
        self.machine.set_global("CURRENT_LEVEL", level.into());
        let grid = self.machine.rows_of(board);
        self.machine.keep(GRID, grid);
        let state = if self.machine.function("predict").is_some() {
            self.machine.call("init_state", &[grid])?
        } else {
            Value::None
        };
        self.machine.keep(STATE, state);
        Ok(())
    }

    /// Grades a move as the backtest does: from the real board before it, and the model's own state.
    pub(super) fn judge_schema(&mut self, run: &Run, number: usize, action: Action, board: &Board) -> PyResult<Judged> {
        let Some(before) = run.settled(number - 1) else {
            return self
                .init_state(run, number, board)
                .map(|()| Judged::new(Fit::Skipped, "the log has no board before this move"));
        };
        if self.machine.kept(STATE) == Value::None {
            self.init_state(run, number - 1, &before)?;
        }
        let foreseen = self.machine.predict(self.machine.kept(STATE), self.machine.kept(GRID), action)?;
        let finished = run.levels_done(number) > run.levels_done(number - 1);
        let real = [
            finished || run.state(number) == State::Win,
            run.state(number) == State::GameOver,
            run.state(number) == State::Win,
        ];
        let mut judged = match real.contains(&true) {
            true => Judged::new(Fit::Fit, "the flags are right"),
            false => Judged::of_board(foreseen.board, board),
        };
        for (((name, meaning), real), _) in
            FLAGS.into_iter().zip(real).zip(foreseen.flags).filter(|((_, real), foreseen)| real != foreseen)
        {
            let fault = if real {
                format!("{meaning}, but {name} is false")
            } else {
                format!("{name} is true, but that did not happen")
            };
            judged.detail = if judged.fit == Fit::Mismatch { format!("{}; {fault}", judged.detail) } else { fault };
            judged.fit = Fit::Mismatch;
        }

        let (mut state, grid) = (foreseen.state, self.machine.rows_of(board));
        if self.ingests && self.machine.function("ingest").is_some() {
            state = self.machine.call("ingest", &[state, grid])?.some().unwrap_or(state);
        }
        self.machine.keep(STATE, state);
        self.machine.keep(GRID, grid);
        if finished {
            self.init_state(run, number, board)?;
        }
        Ok(judged)
    }
}
