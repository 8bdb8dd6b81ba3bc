//! Tasks, and everything that has been opened together.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::attempts::Submission;
use super::grid::Grid;

/// By task id.
pub type Tasks = BTreeMap<String, Task>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// Empty when only a Kaggle solutions file is open.
    pub train: Vec<Example>,
    pub test: Vec<Test>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Example {
    pub input: Grid,
    pub output: Grid,
}

/// A test pair. Kaggle keeps its halves in two files, so either may be missing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Test {
    pub input: Option<Grid>,
    pub output: Option<Grid>,
}

impl Task {
    /// Whether every test output is known, so that attempts can be marked.
    pub fn has_answers(&self) -> bool {
        self.test.iter().all(|test| test.output.is_some())
    }

    /// Whether two files could be telling of the same task, each perhaps of a part.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let agree = |ours: &Option<Grid>, theirs: &Option<Grid>| ours.is_none() || theirs.is_none() || ours == theirs;
        let mut tests = self.test.iter().zip(&other.test);
        (self.train.is_empty() || other.train.is_empty() || self.train == other.train)
            && self.test.len() == other.test.len()
            && tests.all(|(ours, theirs)| agree(&ours.input, &theirs.input) && agree(&ours.output, &theirs.output))
    }

    /// Takes `other`'s parts where they fill gaps, or the whole of it where the two disagree.
    pub(super) fn update(&mut self, other: Self) {
        if !self.agrees_with(&other) {
            *self = other;
            return;
        }
        if self.train.is_empty() {
            self.train = other.train;
        }
        for (ours, theirs) in self.test.iter_mut().zip(other.test) {
            ours.input = ours.input.take().or(theirs.input);
            ours.output = ours.output.take().or(theirs.output);
        }
    }
}

/// Tasks, and any number of solvers' attempts at them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Collection {
    pub tasks: Tasks,
    /// By the path of the submission's file or folder. They are never pooled, as that would raise a score.
    pub submissions: BTreeMap<String, Submission>,
}

impl Collection {
    pub fn is_empty(&self) -> bool {
        self.tasks.is_empty() && self.submissions.is_empty()
    }

    /// Adds files opened later. They complete what is here, and replace what they contradict or share a name with.
    pub fn absorb(&mut self, later: Self) {
        for (id, task) in later.tasks {
            self.tasks.entry(id).or_default().update(task);
        }
        self.submissions.extend(later.submissions);
    }
}
