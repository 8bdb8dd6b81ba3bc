//! `arcscope puzzles`.

use std::io::Write;
use std::path::PathBuf;

use arcscope::puzzles::{self, Note, Report};

use crate::Outcome;
use crate::input::{Reading, refuse_problems};
use crate::output::{print_json, print_table, stdout, warn};

#[derive(clap::Args)]
pub struct Arguments {
    /// Task files or their folder, or a Kaggle solutions file
    #[arg(required = true)]
    tasks: Vec<PathBuf>,
    /// A Kaggle submission, or a result folder of arc-agi-benchmarking or arcgentica
    attempts: PathBuf,
    /// What the whole run cost, where its files do not say
    #[arg(long, value_name = "DOLLARS", value_parser = dollars)]
    cost: Option<f64>,
    /// Print every figure, task and note as JSON
    #[arg(long)]
    json: bool,
    /// List each task's result
    #[arg(long, conflicts_with = "json")]
    each: bool,
}

fn dollars(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|cost: &f64| cost.is_finite() && *cost >= 0.0).ok_or("give dollars, such as 833.30")
}

pub fn main(arguments: &Arguments) -> Outcome {
    let (tasks, attempts) = std::thread::scope(|scope| {
        let open = |paths: &[PathBuf]| Reading::default().open(paths).map_err(|error| error.to_string());
        let tasks = scope.spawn(move || open(&arguments.tasks));
        let attempts = open(std::slice::from_ref(&arguments.attempts));
        (tasks.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), attempts)
    });
    let (tasks, attempts) = (tasks?, attempts?);
    // A task that cannot be read would shrink the set. An attempt that cannot be read only scores 0.
    refuse_problems(&tasks)?;
    let submissions = &attempts.puzzles.submissions;
    let Some(submission) = submissions.values().next() else {
        let place = arguments.attempts.display();
        return refuse_problems(&attempts).and(Err(format!("{place} holds no attempts; the tasks come first").into()));
    };
    if submissions.len() > 1 {
        let names: Vec<&str> = submissions.keys().map(String::as_str).collect();
        return Err(format!("there are {} submissions here; name one: {}", names.len(), names.join(", ")).into());
    }

    let mut report = puzzles::score(&tasks.puzzles.tasks, submission, arguments.cost)?;
    let unread = attempts.problems.into_iter().map(|problem| Note { task: problem.file, message: problem.message });
    report.notes.extend(unread);
    let warnings = report.notes.iter().map(Note::to_string).chain(report.caveats());
    warnings.for_each(warn);
    if arguments.json { Ok(print_json(&report)?) } else { print_report(&report, arguments.each) }
}

fn print_report(report: &Report, each: bool) -> Outcome {
    let per_cent = |share: f64| format!("{share:.2}%");
    let dollars = |cost: f64| format!("${cost:.2}");
    let or_dash = |figure: Option<String>| figure.unwrap_or("-".into());
    if each {
        let rows = report.task_results.iter().map(|task| {
            let outcome = format!("{:?}", task.outcome).to_lowercase();
            let solved = format!("{}/{}", task.outputs_solved, task.outputs);
            vec![task.id.clone(), outcome, solved, task.attempts.to_string(), or_dash(task.cost.map(dollars))]
        });
        print_table(&["task", "outcome", ">outputs", ">attempts", ">cost"], &rows.collect::<Vec<_>>())?;
        writeln!(stdout())?;
    }
    let share = |name: &str, share: Option<f64>, of: String| Some(vec![name.into(), per_cent(share?), of]);
    let cost = or_dash(report.cost_per_task.map(dollars));
    let rows = [
        share("task mean", Some(report.score), report.describe_set()),
        share("output mean", Some(report.output_mean), format!("{} of {}", report.outputs_solved, report.outputs)),
        share("whole task", Some(report.whole_task), format!("{} of {}", report.tasks_solved, report.tasks)),
        share("one program", report.one_program, "right on every training and test pair".into()),
        Some(vec!["cost per task".into(), cost, format!("{} attempted", report.tasks_attempted)]),
        share("matching cells", report.matching_cells_unofficial, "unofficial".into()),
    ];
    Ok(print_table(&["pass@2", ">", ""], &rows.into_iter().flatten().collect::<Vec<_>>())?)
}
