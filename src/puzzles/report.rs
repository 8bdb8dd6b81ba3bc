//! pass@2 over a set of tasks, by each of the three rules in use.

use serde::Serialize;

use super::attempts::{Note, Submission, total_cost};
use super::collection::{Task, Tasks};
use super::marking::{Marked, mark};

/// The public evaluation sets, by their numbers of tasks and test outputs.
const EDITIONS: [(usize, usize, &str); 3] = [
    (400, 419, "ARC-AGI-1 public evaluation set"),
    (120, 167, "ARC-AGI-2 public evaluation set on GitHub"),
    (120, 172, "ARC-AGI-2 public evaluation set on Kaggle (2025)"),
];

/// A submission's score. Shares are per cent and costs are dollars. The field names are `arcscope puzzles --json`'s.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// The task mean: each task earns the share of its outputs that were solved.
    pub score: f64,
    /// Outputs solved, of all outputs.
    pub output_mean: f64,
    /// Tasks with every output solved, of all tasks.
    pub whole_task: f64,
    /// Over the tasks that were attempted, so that leaving tasks out does not make a run look cheap.
    pub cost_per_task: Option<f64>,
    pub total_cost: Option<f64>,
    /// The better attempt's share of right cells, averaged as the task mean is.
    pub matching_cells_unofficial: Option<f64>,
    /// Tasks that one program solved on every training and test pair, where attempts carry programs' results.
    pub one_program: Option<f64>,
    pub tasks: usize,
    pub tasks_attempted: usize,
    pub tasks_solved: usize,
    pub outputs: usize,
    pub outputs_solved: usize,
    pub attempts: usize,
    /// The public set that has as many tasks and test outputs as this one.
    pub edition: Option<&'static str>,
    /// Tasks with no attempt, which count as 0.
    pub missing: Vec<String>,
    /// Tasks that were attempted but are not in the set.
    pub unknown: Vec<String>,
    /// Tasks left out of every figure because their test outputs are withheld.
    pub withheld: Vec<String>,
    /// Tasks whose score is a `results.json`'s own word, their attempts not being open.
    pub unchecked: Vec<String>,
    pub notes: Vec<Note>,
    pub task_results: Vec<TaskScore>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TaskScore {
    pub id: String,
    pub outcome: Outcome,
    pub outputs: usize,
    pub outputs_solved: usize,
    pub attempts: usize,
    pub cost: Option<f64>,
    /// `None` for a task that is unchecked.
    pub matching_cells_unofficial: Option<f64>,
    pub one_program: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Solved,
    Partial,
    Wrong,
    Missing,
}

/// Why there is nothing to mark against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unscorable {
    #[error("there are no tasks to mark the attempts against")]
    NoTasks,
    #[error("these tasks' test outputs are withheld; Kaggle keeps them in the solutions file")]
    NoAnswers,
}

/// Marks a submission against every task whose answers are known. `stated_cost` is dollars for the whole run, and
/// replaces what the files say.
pub fn score(tasks: &Tasks, submission: &Submission, stated_cost: Option<f64>) -> Result<Report, Unscorable> {
    let mut notes = submission.notes.clone();
    let answered = tasks.iter().filter(|(_, task)| task.has_answers());
    let results: Vec<_> = answered.map(|(id, task)| score_task(id, task, submission, &mut notes)).collect();
    if results.is_empty() {
        return Err(if tasks.is_empty() { Unscorable::NoTasks } else { Unscorable::NoAnswers });
    }

    let sum = |of: fn(&TaskScore) -> usize| results.iter().map(of).fold(0, usize::saturating_add);
    let mean = |of: fn(&TaskScore) -> f64| results.iter().map(of).sum::<f64>() / results.len() as f64;
    let ids = |keep: fn(&TaskScore) -> bool| -> Vec<String> {
        results.iter().filter(|task| keep(task)).map(|task| task.id.clone()).collect()
    };
    let (outputs, outputs_solved) = (sum(|task| task.outputs), sum(|task| task.outputs_solved));
    let tasks_solved = sum(|task| (task.outcome == Outcome::Solved).into());
    let missing = ids(|task| task.outcome == Outcome::Missing);
    let unchecked = ids(|task| task.matching_cells_unofficial.is_none());
    let tasks_attempted = results.len() - missing.len();
    let total_cost = stated_cost.or(total_cost(results.iter().map(|task| task.cost)));
    let has_programs = submission.tasks.values().any(|task| !task.programs.is_empty());
    let only_reported = submission.reported.keys().filter(|id| !submission.tasks.contains_key(*id));
    Ok(Report {
        score: mean(|task| per_cent(task.outputs_solved, task.outputs)),
        output_mean: per_cent(outputs_solved, outputs),
        whole_task: per_cent(tasks_solved, results.len()),
        cost_per_task: total_cost.filter(|_| tasks_attempted > 0).map(|cost| cost / tasks_attempted as f64),
        total_cost,
        matching_cells_unofficial: unchecked
            .is_empty()
            .then(|| mean(|task| task.matching_cells_unofficial.unwrap_or(0.0))),
        one_program: has_programs.then(|| per_cent(sum(|task| task.one_program.into()), results.len())),
        tasks: results.len(),
        tasks_attempted,
        tasks_solved,
        outputs,
        outputs_solved,
        attempts: sum(|task| task.attempts),
        edition: EDITIONS.iter().find(|set| (set.0, set.1) == (results.len(), outputs)).map(|set| set.2),
        missing,
        unknown: submission.tasks.keys().chain(only_reported).filter(|id| !tasks.contains_key(*id)).cloned().collect(),
        withheld: tasks.iter().filter(|(_, task)| !task.has_answers()).map(|(id, _)| id.clone()).collect(),
        unchecked,
        notes,
        task_results: results,
    })
}

fn per_cent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

fn score_task(id: &str, task: &Task, submission: &Submission, notes: &mut Vec<Note>) -> TaskScore {
    let mut note = |message: String| notes.push(Note::new(id, message));
    let outputs = task.test.len();
    let mut result = TaskScore {
        id: id.into(),
        outcome: Outcome::Missing,
        outputs,
        outputs_solved: 0,
        attempts: 0,
        cost: None,
        matching_cells_unofficial: Some(0.0),
        one_program: false,
    };
    let reported = submission.reported.get(id);
    if let Some(attempts) = submission.tasks.get(id) {
        let pairs = mark(task, attempts, &mut note);
        let solved = pairs.iter().filter(|pair| pair.iter().any(|marked| marked.counts && marked.right));
        result.outputs_solved = solved.count();
        result.attempts = pairs.iter().map(Vec::len).sum();
        result.cost = attempts.cost;
        result.matching_cells_unofficial = Some(matching_cells(task, &pairs));
        result.one_program = attempts.programs.iter().any(|program| program.solves(task));
    } else if let Some(reported) = reported {
        // Rounded down, past a little slack for the decimals, so that a figure which fits no count gains nothing.
        result.outputs_solved = ((reported.score * outputs as f64 + 0.02) as usize).min(outputs);
        result.attempts = reported.attempts;
        result.cost = reported.cost;
        result.matching_cells_unofficial = None;
    } else {
        return result;
    }
    let solved = result.outputs_solved;
    if let Some(reported) = reported.filter(|reported| (reported.score * outputs as f64 - solved as f64).abs() > 0.02) {
        note(format!("the results file gives it {:.2}; {solved} of {outputs} outputs count here", reported.score));
    }
    result.outcome = match solved {
        0 => Outcome::Wrong,
        _ if solved < outputs => Outcome::Partial,
        _ => Outcome::Solved,
    };
    result
}

fn matching_cells(task: &Task, pairs: &[Vec<Marked>]) -> f64 {
    let best = task.test.iter().zip(pairs).map(|(test, marked)| {
        let grids = marked.iter().filter(|marked| marked.counts).flat_map(|marked| &marked.attempt.answer);
        grids.filter_map(|grid| Some(grid.matching_share(test.output.as_ref()?))).fold(0.0, f64::max)
    });
    100.0 * best.sum::<f64>() / pairs.len() as f64
}

impl Report {
    /// What the score was computed against.
    pub fn describe_set(&self) -> String {
        let edition = self.edition.map(|edition| format!(", the size of the {edition}")).unwrap_or_default();
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let (tasks, outputs) = (self.tasks, self.outputs);
        format!("{tasks} task{} with {outputs} test output{}{edition}", plural(tasks), plural(outputs))
    }

    /// A sentence for each group of tasks that did not simply score.
    pub fn caveats(&self) -> Vec<String> {
        let groups = [
            (&self.missing, "No attempt, so counted as 0"),
            (&self.unknown, "Attempted but not among the tasks, so ignored"),
            (&self.withheld, "Left out, as their test outputs are withheld"),
            (&self.unchecked, "Taken from the results file unchecked, as it holds no attempts"),
        ];
        let groups = groups.into_iter().filter(|(ids, _)| !ids.is_empty());
        groups.map(|(ids, why)| format!("{why} ({}): {}", ids.len(), ids.join(", "))).collect()
    }
}
