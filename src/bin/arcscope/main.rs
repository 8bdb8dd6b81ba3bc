//! The command line. Results go to standard output, warnings to standard error, and a refusal exits with 1.

mod baseline;
mod check;
mod choice;
mod convert;
mod game;
mod grade;
mod graded;
mod input;
mod link;
mod model;
mod output;
mod picture;
mod puzzles;
mod run;
mod score;

use std::io;
use std::process::ExitCode;

use clap::Parser;

/// Games make many small objects, which this allocator is quicker at than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// What a subcommand gives. Any error or string becomes its failure with `?`.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Play ARC-AGI-3 games, and score, grade and convert agents' logs
#[derive(Parser)]
#[command(name = "arcscope", version)]
enum Command {
    /// Score logs and scorecards
    Score(score::Arguments),
    /// Grade a log's predictions, or a world model, against the boards
    Grade(grade::Arguments),
    /// Play a list of actions in a game, and print the recording
    Run(run::Arguments),
    /// Say whether the simulator supports a game, and whether it reproduces a recording
    Check(check::Arguments),
    /// Print any log as an official toolkit recording
    Convert(convert::Arguments),
    /// Score attempts at ARC-AGI-1 and -2 tasks
    Puzzles(puzzles::Arguments),
    /// Work out human baselines from study results or recordings
    Baseline(baseline::Arguments),
    /// Print a link that holds a run, or a part of one
    Link(link::Arguments),
    /// Draw a move as a PNG, or many as a GIF
    Picture(picture::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Score(arguments) => score::main(&arguments),
        Command::Grade(arguments) => grade::main(&arguments),
        Command::Run(arguments) => run::main(&arguments),
        Command::Check(arguments) => check::main(&arguments),
        Command::Baseline(arguments) => baseline::main(&arguments),
        Command::Convert(arguments) => convert::main(&arguments),
        Command::Puzzles(arguments) => puzzles::main(&arguments),
        Command::Link(arguments) => link::main(&arguments),
        Command::Picture(arguments) => picture::main(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output, such as `head`, has had enough.
        Err(error)
            if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {}", output::printable(&error.to_string()));
            ExitCode::FAILURE
        }
    }
}
