//! `arcscope link` and `arcscope picture`.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use arcscope::link::picture::{self, Style};
use arcscope::link::{self, Landing, Options};
use arcscope::run::Run;

use crate::Outcome;
use crate::input::{Reading, one_run};
use crate::output::warn;

/// Which run, and which of its moves.
#[derive(clap::Args)]
struct Choice {
    /// A log, folder, archive or link; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// The run with this number, as `arcscope score` lists them
    #[arg(long, value_name = "N")]
    run: Option<usize>,
    /// The move to show; the opening board is move 0
    #[arg(long = "move", value_name = "N")]
    at: Option<usize>,
    /// Only these moves
    #[arg(long, value_name = "FIRST-LAST", value_parser = parse_range)]
    moves: Option<RangeInclusive<usize>>,
    /// Only the moves of this level, from 1
    #[arg(long, value_name = "N", conflicts_with = "moves", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
    /// Leave animations out
    #[arg(long)]
    settled: bool,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    choice: Choice,
    /// Leave out the reasoning, the player's notes and the sub-agents
    #[arg(long)]
    no_reasoning: bool,
    /// Include times, tokens and costs
    #[arg(long)]
    times: bool,
    /// Only as many moves around --move as fit in 2,000 characters
    #[arg(long, conflicts_with_all = ["moves", "level"])]
    short: bool,
    /// Words to show above the run
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    note: String,
    /// The view to open in, as in the app's addresses, such as before or changes
    #[arg(long, value_name = "NAME", default_value = "", hide_default_value = true)]
    view: String,
    /// Where the app is served
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/")]
    base: String,
}

#[derive(clap::Args)]
pub struct PictureArguments {
    #[command(flatten)]
    choice: Choice,
    /// The file to write: a .png of one move, or a .gif of many
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Add a caption with each move's grade, and mark the click and the cells that refute a claim
    #[arg(long)]
    grades: bool,
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let range = text.split_once('-').and_then(|(first, last)| Some(first.parse().ok()?..=last.parse().ok()?));
    range.filter(|range| !range.is_empty()).ok_or("give the first move and the last, such as 20-45")
}

/// A run, with the chosen moves and the chosen move as that run numbers them.
struct Chosen {
    run: Run,
    moves: Option<RangeInclusive<usize>>,
    at: Option<usize>,
}

impl Choice {
    fn read(&self) -> Outcome<Chosen> {
        let run = one_run(self.reading.runs(&self.paths)?, self.run)?;
        // Users know a part's moves by the numbers of the whole run.
        let (first, last) = (run.number_in_whole(0), run.number_in_whole(run.moves.len()));
        let own = |number: usize| {
            let missing = || format!("there is no move {number}: this run has moves {first} to {last}");
            (first..=last).contains(&number).then(|| number - first).ok_or_else(missing)
        };
        let moves = match (&self.moves, self.level) {
            (Some(moves), _) => Some(own(*moves.start())?..=own(*moves.end())?),
            (None, Some(level)) => {
                Some(link::moves_of_level(&run, level - 1).ok_or(format!("this run has no moves on level {level}"))?)
            }
            (None, None) => None,
        };
        let at = self.at.map(own).transpose()?;
        if at.zip(moves.as_ref()).is_some_and(|(at, moves)| at + 1 < *moves.start() || at > *moves.end()) {
            return Err("--move must be among the chosen moves".into());
        }
        Ok(Chosen { run, moves, at })
    }
}

pub fn main(arguments: &Arguments) -> Outcome {
    let Chosen { run, moves, at } = arguments.choice.read()?;
    let mut options = Options {
        moves,
        landing: Landing {
            at: at.unwrap_or(0),
            frame: None,
            view: arguments.view.clone(),
            note: arguments.note.clone(),
        },
        animations: !arguments.choice.settled,
        reasoning: !arguments.no_reasoning,
        times: arguments.times,
    };
    if arguments.short {
        let moves = link::moves_that_fit(&run, &options, &arguments.base, link::SHORT);
        options.moves =
            Some(moves.ok_or("not even one move fits in 2,000 characters: try --settled and --no-reasoning")?);
    }
    let address = link::make(&run, &options, &arguments.base)?;
    if options.reasoning && link::has_reasoning(&run) {
        warn("this link holds the run's reasoning, which may be private; --no-reasoning leaves it out");
    }
    Ok(writeln!(std::io::stdout(), "{address}")?)
}

pub fn picture(PictureArguments { choice, out, grades }: &PictureArguments) -> Outcome {
    let Chosen { run, moves, at } = choice.read()?;
    let style = Style { grades: *grades, animations: !choice.settled };
    let moves = moves.unwrap_or(0..=run.moves.len());
    let bytes = match out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => picture::png(&run, at.unwrap_or(*moves.end()), style)?,
        Some("gif") => picture::gif(&run, at.map_or(moves, |at| at..=at), style)?,
        _ => return Err("--out must end in .png or .gif".into()),
    };
    Ok(std::fs::write(out, bytes).map_err(|error| format!("{}: {error}", out.display()))?)
}
