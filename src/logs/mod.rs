//! One reader for each log format, and the official writer.
//!
//! Readers stream, take a damaged line as a [`Problem`] and go on. Each knows only its own file; `open` joins them.

pub mod arc_skill;
mod arc_skill_writer;
mod detect;
mod duck;
mod extension;
mod grids;
pub mod limits;
mod log;
mod official;
mod prolong;
mod reasoning;
mod records;
pub mod retrodict;
mod schema;
mod scorecard;
pub mod steps;
mod symbolica;
mod taaf;
mod table;
mod text;
mod waiting;
mod window;
mod writer;

use std::io;
use std::pin::Pin;

pub use arc_skill_writer::write_events;
pub use detect::detect;
pub use official::read_actions;
pub use table::{inert, write_csv};
pub use text::{clip, format_time, without_keys};
pub use waiting::{at_once, read_up_to};
pub use window::Window;
pub use writer::{Archive, Recorder, recording_name, write_archive, write_recording};

use crate::board::Board;
use crate::run::{Format, Problem, Run};

/// Reads a log in the format that [`detect`] found. `on_board` is called with the first board as soon as it is read.
///
/// A file that breaks off, as a cut archive does, gives the runs so far, marked as uncertain.
pub async fn read(
    file: &str,
    format: Format,
    window: Window<'_>,
    used: &mut limits::Used,
    on_board: &mut dyn FnMut(&Board),
) -> Result<Vec<Run>, Problem> {
    let before = *used;
    let mut log = log::Log::new(file, format, used, on_board);
    // Boxed, so that each reader stays a function of its own, and a browser compiles only the one that is used.
    let reading: Pin<Box<dyn Future<Output = io::Result<()>>>> = match format {
        Format::Recording | Format::ActionList => Box::pin(official::read(&mut log, window)),
        Format::StepRecords => Box::pin(steps::read(&mut log, window)),
        Format::ArcSkill | Format::Assay => Box::pin(arc_skill::read(&mut log, window)),
        Format::ProLong => Box::pin(prolong::read(&mut log, window)),
        Format::Duck => Box::pin(duck::read(&mut log, window)),
        Format::Taaf => Box::pin(taaf::read(&mut log, window)),
        Format::Schema => Box::pin(schema::read(&mut log, window)),
        Format::Symbolica => Box::pin(symbolica::read(&mut log, window)),
        Format::Retrodict => Box::pin(retrodict::read(&mut log, window)),
        Format::Scorecard => Box::pin(scorecard::read(&mut log, window)),
        Format::Played | Format::Link | Format::Study => Box::pin(std::future::ready(Ok(()))),
    };
    let runs = match reading.await {
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            Err(Problem { line: Some(log.line), ..Problem::new(file, error.to_string()) })
        }
        Err(error) => {
            log.doubt(format!("the file cannot be read past here: {error}"));
            log.finish()
        }
        Ok(()) => log.finish(),
    };
    runs.inspect_err(|_| *used = before)
}
