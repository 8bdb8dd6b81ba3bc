//! What a solver handed in, as its files have it, before any marking.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::grid::{Flaw, Grid};

/// A grid, or why what was handed in is not one.
pub type Answer = Result<Grid, Flaw>;

/// One solver's attempts: a Kaggle submission, or a folder of result files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    /// By task id.
    pub tasks: BTreeMap<String, TaskAttempts>,
    /// What a `results.json` says of each task.
    pub reported: BTreeMap<String, Reported>,
    /// What was set aside while reading.
    pub notes: Vec<Note>,
}

/// Everything handed in for one task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TaskAttempts {
    pub entries: Vec<Entry>,
    pub programs: Vec<Program>,
    /// Dollars, over every attempt, whether or not it counts.
    pub cost: Option<f64>,
}

/// The attempts at one test output.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub attempts: Vec<Attempt>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// From 1.
    pub number: usize,
    pub answer: Answer,
    pub pair: PairIndex,
}

/// Which test pair an attempt says that it answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PairIndex {
    /// The layout has no such field: the entry's place in its list decides.
    ByPlace,
    /// The layout has the field, and this attempt leaves it out.
    Absent,
    /// From 0.
    Given(usize),
    /// Null, negative or not a number, as written.
    Invalid(String),
}

/// One program's results on a whole task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    /// Which attempt it is, from 1.
    pub number: usize,
    /// Its output for each training pair, and whether its file calls that right.
    pub train: Vec<(Answer, bool)>,
    pub test: Vec<Answer>,
    pub code: Option<String>,
}

/// A task's figures in a `results.json`, which holds no grids.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reported {
    /// The share of outputs solved.
    pub score: f64,
    pub cost: Option<f64>,
    pub attempts: usize,
}

/// Something about a task's attempts that the user should know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub task: String,
    pub message: String,
}

impl Note {
    pub(super) fn new(task: &str, message: impl Into<String>) -> Self {
        Self { task: task.into(), message: message.into() }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.task, self.message)
    }
}

impl Submission {
    /// Keeps the first attempts listed for a task. Later ones add only to its cost.
    pub(super) fn add_task(&mut self, id: &str, attempts: TaskAttempts) {
        if let Some(first) = self.tasks.get_mut(id) {
            first.cost = total_cost([first.cost, attempts.cost]);
            self.notes.push(Note::new(id, "the task is listed again; only its first listing counts"));
        } else {
            self.tasks.insert(id.into(), attempts);
        }
    }

    /// Adds a program's test outputs as one attempt at each.
    pub(super) fn add_program(&mut self, id: &str, program: Program) {
        let task = self.tasks.entry(id.into()).or_default();
        let Err(place) = task.programs.binary_search_by_key(&program.number, |known| known.number) else {
            let message = format!("attempt {} is listed again; only its first listing counts", program.number);
            return self.notes.push(Note::new(id, message));
        };
        task.entries.resize_with(task.entries.len().max(program.test.len()), Entry::default);
        for (entry, answer) in task.entries.iter_mut().zip(&program.test) {
            entry.attempts.push(Attempt { number: program.number, answer: answer.clone(), pair: PairIndex::ByPlace });
        }
        if program.test.is_empty() {
            self.notes.push(Note::new(id, format!("attempt {} has no test results", program.number)));
        }
        task.programs.insert(place, program);
    }
}

/// The sum of the costs that are known, if any is.
pub(super) fn total_cost(costs: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    costs.into_iter().flatten().reduce(|sum, cost| sum + cost)
}
