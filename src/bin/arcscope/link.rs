//! `arcscope link`.

use std::io::Write;

use arcscope::link::{self, Landing, Options};

use crate::Outcome;
use crate::choice::{Chosen, Moves};
use crate::output::warn;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    choice: Moves,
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
