//! `arcscope convert`.

use arcscope::logs::{write_events, write_recording};
use arcscope::run::{Format, Problem};

use crate::Outcome;
use crate::choice::Runs;
use crate::output::{stdout, warn};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    runs: Runs,
    /// Print one run as arc-skill's events.jsonl instead
    #[arg(long)]
    arc_skill: bool,
}

pub fn main(arguments: &Arguments) -> Outcome {
    if arguments.arc_skill {
        return Ok(write_events(&arguments.runs.one()?, stdout())?);
    }
    let runs = arguments.runs.all()?;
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
