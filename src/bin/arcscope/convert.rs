//! `arcscope convert`.

use std::path::PathBuf;

use arcscope::logs::{write_events, write_recording};
use arcscope::run::{Format, Problem};

use crate::Outcome;
use crate::input::{Reading, one_run};
use crate::output::{stdout, warn};

#[derive(clap::Args)]
pub struct Arguments {
    /// Logs, folders, archives or links; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// Only the run with this number, as `arcscope score` lists them, rather than one after another
    #[arg(long, value_name = "N")]
    run: Option<usize>,
    /// Print one run as arc-skill's events.jsonl instead
    #[arg(long)]
    arc_skill: bool,
}

pub fn main(arguments: &Arguments) -> Outcome {
    let mut runs = arguments.reading.runs(&arguments.paths)?;
    if arguments.arc_skill {
        return Ok(write_events(&one_run(runs, arguments.run)?, stdout())?);
    }
    if arguments.run.is_some() {
        runs = vec![one_run(runs, arguments.run)?];
    }
    let (cards, logs): (Vec<_>, Vec<_>) = runs.iter().partition(|run| run.source.format == Format::Scorecard);
    if let Some(card) = cards.first() {
        let problem =
            Problem::new(&card.source.file, "a scorecard holds totals but no moves, so it cannot be converted");
        if logs.is_empty() {
            return Err(problem.into());
        }
        warn(problem);
    }
    for run in logs {
        if !run.has_boards() {
            warn(Problem::new(
                &run.source.file,
                "this run has no boards: give its game's file with --game to rebuild them",
            ));
        }
        write_recording(run, stdout())?;
    }
    Ok(())
}
