//! Tables, JSON and warnings.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use arcscope::engine::GameError;

pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// Text from a file, without the control characters that would steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// A game's or a model's error, then its traceback if that says more.
pub fn with_traceback(error: GameError) -> String {
    let traceback = if error.traceback.trim() == error.message { "" } else { &error.traceback };
    format!("{error}\n{traceback}").trim_end().into()
}

pub fn warn(message: impl Display) {
    eprintln!("warning: {}", printable(&message.to_string()));
}

pub fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    let mut out = stdout();
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

/// Prints rows under their headings. A heading that begins with `>` is aligned right, with its column.
pub fn print_table(headings: &[&str], rows: &[Vec<String>]) -> io::Result<()> {
    let names: Vec<String> = headings.iter().map(|heading| heading.trim_start_matches('>').into()).collect();
    let all = || std::iter::once(&names).chain(rows);
    let width = |column: usize| all().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..names.len()).map(|column| width(column).unwrap_or(0).min(200)).collect();
    let mut out = stdout();
    for row in all() {
        let cells =
            row.iter().zip(headings).zip(&widths).map(|((cell, heading), &width)| match heading.starts_with('>') {
                true => format!("{cell:>width$}"),
                false => format!("{cell:width$}"),
            });
        writeln!(out, "{}", printable(cells.collect::<Vec<_>>().join("  ").trim_end()))?;
    }
    out.flush()
}
