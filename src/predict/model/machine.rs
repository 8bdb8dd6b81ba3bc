//! A world model's code, loaded in the sandbox, and the values that pass in and out of it.

use std::collections::BTreeMap;

use super::{Contract, ModelSource};
use crate::board::{Board, SIDE};
use crate::engine::GameError;
use crate::numpy;
use crate::python::{Bytes, Error, Id, List, Module, ModuleDef, PyResult, Value, Vm, class};

const MODULES: [ModuleDef; 2] = [
    ModuleDef { name: "_world_model", native: None, source: Some(include_str!("glue.py")) },
    ModuleDef { name: "arc_skill", native: None, source: Some(include_str!("arc_skill.py")) },
];

const PAGE_SLOTS: usize = 256;

pub(super) struct Machine {
    pub vm: Vm,
    pub contract: Contract,
    module: Id<Module>,
    file: String,
    /// What Rust holds on to across [`Self::rest`], in pages, since the collector goes over all of a list that changes.
    kept: Vec<Id<List>>,
}

impl Machine {
    pub fn load(source: &ModelSource) -> Result<Self, GameError> {
        let file = crate::games::name_of(&source.name).to_owned();
        let mut vm = Vm::new(BTreeMap::from([(file.clone(), source.text.clone().into_bytes())]), 0);
        crate::engine::add_modules(&mut vm);
        MODULES.into_iter().for_each(|module| vm.add_module(module));
        let loaded = vm.import("builtins").and_then(|builtins| {
            // Schema's models may read this as they load, without defining it.
            let name = vm.intern("CURRENT_LEVEL");
            vm.set_attr(builtins, name, Value::Int(0))?;
            vm.run_file(&file, "world_model")
        });
        let module = loaded.map_err(|error| GameError::of(&mut vm, &error, (file.clone(), 1)))?;
        let mut machine = Self { vm, contract: Contract::Schema, module, file, kept: Vec::new() };
        let needed: &[&str] = if machine.function("predict").is_some() && machine.function("initial").is_none() {
            &["init_state"]
        } else if ["initial", "observe", "goal"].iter().any(|name| machine.function(name).is_some()) {
            machine.contract = Contract::ArcSkill;
            &["initial", "step", "actions", "goal", "observe"]
        } else if machine.function("step").is_none() {
            return Err(machine.refusal("this is no world model: it defines neither step() nor predict()"));
        } else {
            &[]
        };
        let missing: Vec<_> = needed.iter().copied().filter(|name| machine.function(name).is_none()).collect();
        if !missing.is_empty() {
            let contract = machine.contract.name();
            return Err(machine.refusal(&format!("a model for {contract} must also define {}()", missing.join("(), "))));
        }
        Ok(machine)
    }

    /// A fault that belongs to no line of the model.
    pub fn refusal(&self, message: &str) -> GameError {
        GameError { file: self.file.clone(), line: 1, message: message.into(), traceback: String::new() }
    }

    pub fn failure(&mut self, error: &Error) -> GameError {
        GameError::of(&mut self.vm, error, (self.file.clone(), 1))
    }

    /// One of the model's functions, if it has it.
    pub fn function(&mut self, name: &str) -> Option<Value> {
        let name = self.vm.intern(name);
        self.vm.global(self.module, name).filter(|&value| self.vm.is_callable(value))
    }

    pub fn call(&mut self, name: &str, args: &[Value]) -> PyResult {
        let function = self.vm.attr(Value::Module(self.module), name)?;
        self.vm.call(function, args)
    }

    /// Whether a function of the model's says yes of a state.
    pub fn says(&mut self, name: &str, state: Value) -> PyResult<bool> {
        let answer = self.call(name, &[state])?;
        self.vm.truthy(answer)
    }

    pub fn set_global(&mut self, name: &str, value: Value) {
        let name = self.vm.intern(name);
        self.vm.set_global(self.module, name, value);
    }

    /// Calls a function of `glue.py`.
    pub fn glue(&mut self, name: &str, args: &[Value]) -> PyResult {
        let function = self.vm.import_from("_world_model", name)?;
        self.vm.call(function, args)
    }

    /// Keeps a value through every [`Self::rest`], until another is kept in its slot.
    pub fn keep(&mut self, slot: usize, value: Value) {
        while self.kept.len() <= slot / PAGE_SLOTS {
            let page = self.vm.heap.alloc(vec![Value::None; PAGE_SLOTS]);
            self.vm.pin(Value::List(page));
            self.kept.push(page);
        }
        self.vm[self.kept[slot / PAGE_SLOTS]][slot % PAGE_SLOTS] = value;
    }

    pub fn kept(&self, slot: usize) -> Value {
        self.kept.get(slot / PAGE_SLOTS).map_or(Value::None, |&page| self.vm[page][slot % PAGE_SLOTS])
    }

    /// Between two moves or nodes: frees all that is not kept, and gives the model a fresh allowance of steps.
    pub fn rest(&mut self) {
        self.vm.collect_if_due();
        self.vm.refuel();
    }

    /// A board as a list of lists.
    pub fn rows_of(&mut self, board: &Board) -> Value {
        let cells = |row: &[u8; SIDE]| row.iter().map(|&cell| Value::Int((cell as i8).into())).collect();
        let rows = board.rows().iter().map(|row| self.vm.new_list(cells(row))).collect();
        self.vm.new_list(rows)
    }

    /// A board as a numpy array of `int16`.
    pub fn array_of(&mut self, board: &Board) -> PyResult {
        self.vm.import("numpy")?;
        let cells = numpy::new_int8(&mut self.vm, SIDE, SIDE, bytemuck::cast_slice(board.cells()).to_vec());
        self.glue("widen", &[cells])
    }

    /// The board in a model's answer, or `None` if it is not 64×64. What is not plain lists of integers goes through
    /// the glue function `to_cells` first.
    pub fn board_in(&mut self, grid: Value, to_cells: &str) -> PyResult<Option<Board>> {
        match self.plain_board(grid) {
            None => {
                let cells = self.glue(to_cells, &[grid])?;
                let Some(Bytes(bytes)) = self.vm.as_native(cells) else { return Ok(None) };
                let values = bytes.as_chunks().0.iter().map(|&pair| cell_of(i16::from_le_bytes(pair).into()));
                Ok(Board::from_cells(&values.collect::<Vec<_>>()))
            }
            board => Ok(board),
        }
    }

    fn plain_board(&self, grid: Value) -> Option<Board> {
        let full = |value| self.vm.items(value).filter(|items| items.len() == SIDE);
        let mut board = Board::filled(0);
        for (row, &values) in board.rows_mut().iter_mut().zip(full(grid)?) {
            for (cell, &value) in row.iter_mut().zip(full(values)?) {
                let Value::Int(value) = value else { return None };
                *cell = cell_of(value);
            }
        }
        Some(board)
    }
}

/// No real board holds -128, so a number too large for a cell is never taken for a fit.
fn cell_of(value: i64) -> u8 {
    i8::try_from(value).unwrap_or(i8::MIN) as u8
}

/// A `TypeError` for an answer that breaks the contract.
pub(super) fn breach(message: impl Into<String>) -> Error {
    Error::new(class::TYPE_ERROR, message)
}
