//! `arcscope picture`.

use std::path::PathBuf;

use arcscope::link::picture::{self, Style};

use crate::Outcome;
use crate::choice::{Chosen, Moves};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    choice: Moves,
    /// The file to write: a .png of one move, or a .gif of many
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Add a caption with each move's grade, and mark the click and the cells that refute a claim
    #[arg(long)]
    grades: bool,
}

pub fn main(Arguments { choice, out, grades }: &Arguments) -> Outcome {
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
