//! `arcscope check`.

use std::io::{self, Write};
use std::path::PathBuf;

use arcscope::engine::{self, Check};
use arcscope::games;
use arcscope::run::Verification;
use serde::Serialize;

use crate::Outcome;
use crate::input::Reading;
use crate::output::{print_json, printable};

#[derive(clap::Args)]
pub struct Arguments {
    /// A game's Python file, a folder or archive that holds it, or the id of a built-in game
    game: String,
    /// A recording of the game, whose boards the simulator must reproduce
    #[arg(long, value_name = "PATH")]
    against: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    game_id: String,
    /// Whether it played without an error and reproduced every recording.
    supported: bool,
    #[serde(flatten)]
    check: Check,
    recordings: Vec<Comparison>,
}

#[derive(Serialize)]
struct Comparison {
    file: String,
    reproduced: bool,
    first_difference: Option<u32>,
    verdict: String,
}

pub fn main(arguments: &Arguments) -> Outcome {
    let game = crate::game::find(&arguments.game)?;
    let runs = arguments.against.as_ref().map(|path| Reading::default().runs(&[path])).transpose()?;
    let mut recordings = Vec::new();
    for run in runs.into_iter().flatten() {
        if !run.has_boards() {
            return Err(format!("{} has no boards to compare", run.source.file).into());
        }
        recordings.extend(games::check(run, &game).into_iter().filter_map(|run| {
            let verdict = run.verification?;
            let first_difference = if let Verification::Differs { number, .. } = verdict { Some(number) } else { None };
            let reproduced = verdict == Verification::Reproduced;
            Some(Comparison { file: run.source.file, reproduced, first_difference, verdict: verdict.to_string() })
        }));
    }
    let check = engine::check(&game.source);
    let supported = check.failures.is_empty() && recordings.iter().all(|recording| recording.reproduced);
    let report = Report { game_id: game.info.id, supported, check, recordings };
    if arguments.json {
        print_json(&report)?
    } else {
        writeln!(io::stdout(), "{}", printable(&describe(&report)))?
    }
    if supported { Ok(()) } else { Err(format!("{} did not pass", report.game_id).into()) }
}

fn describe(Report { game_id, supported, check, recordings }: &Report) -> String {
    let (actions, levels) = (check.actions_played, check.levels_played);
    let verdict = if *supported { "supported" } else { "not passed" };
    let mut lines = vec![format!("{game_id}: {verdict}; {actions} random actions over {levels} levels")];
    lines.extend(check.unsupported.iter().map(|found| {
        format!(
            "{}, line {}: {} is not supported, and stops the game if play uses it",
            found.file, found.line, found.name
        )
    }));
    lines.extend(check.failures.iter().map(|failure| match failure.level {
        0 => format!("The game does not load.\n{}", failure.error.traceback),
        level => format!("Level {level} fails at action {}.\n{}", failure.actions.len(), failure.error.traceback),
    }));
    lines.extend(recordings.iter().map(|recording| format!("{}: {}", recording.file, recording.verdict)));
    lines.join("\n")
}
