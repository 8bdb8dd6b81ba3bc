//! The arguments that say which logs, which run among them, and which of its moves.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use arcscope::link;
use arcscope::open::Opened;
use arcscope::run::Run;

use crate::Outcome;
use crate::input::Reading;

#[derive(clap::Args)]
pub struct Logs {
    /// Logs, scorecards, folders, archives or links; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

impl Logs {
    pub fn open(&self) -> Outcome<Opened> {
        self.reading.open(&self.paths)
    }
}

#[derive(clap::Args)]
pub struct Runs {
    #[command(flatten)]
    logs: Logs,
    /// Only the run with this number, as `arcscope score` lists them
    #[arg(long, value_name = "N")]
    run: Option<usize>,
}

impl Runs {
    /// The run that was asked for, or else every run.
    pub fn all(&self) -> Outcome<Vec<Run>> {
        let runs = self.logs.reading.runs(&self.logs.paths)?;
        let Some(number) = self.run else { return Ok(runs) };
        let count = runs.len();
        let run = number.checked_sub(1).and_then(|index| runs.into_iter().nth(index));
        Ok(vec![run.ok_or_else(|| choose_among(count))?])
    }

    pub fn one(&self) -> Outcome<Run> {
        let mut runs = self.all()?;
        let index = only_played(&runs).ok_or_else(|| choose_among(runs.len()))?;
        Ok(runs.swap_remove(index))
    }
}

/// The only run that has any actions, or the first if none has.
pub fn only_played(runs: &[Run]) -> Option<usize> {
    let mut played = (0..runs.len()).filter(|&index| runs[index].counts().actions() > 0);
    let first = played.next().unwrap_or(0);
    played.next().is_none().then_some(first)
}

fn choose_among(count: usize) -> String {
    format!("there are {count} runs here: choose one with --run, as `arcscope score` numbers them")
}

#[derive(clap::Args)]
pub struct Moves {
    #[command(flatten)]
    runs: Runs,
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
    pub settled: bool,
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let range = text.split_once('-').and_then(|(first, last)| Some(first.parse().ok()?..=last.parse().ok()?));
    range.filter(|range| !range.is_empty()).ok_or("give the first move and the last, such as 20-45")
}

/// A run, with the chosen moves and the chosen move as that run numbers them.
pub struct Chosen {
    pub run: Run,
    pub moves: Option<RangeInclusive<usize>>,
    pub at: Option<usize>,
}

impl Moves {
    pub fn read(&self) -> Outcome<Chosen> {
        let run = self.runs.one()?;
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
