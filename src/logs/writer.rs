//! Writes recordings as the official toolkit does, with its spacing and its order of fields.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::extension::Extension;
use super::reasoning;
use super::text::{clip, format_time};
use crate::board::{Action, Board, Row, SIDE};
use crate::run::{Move, Run};

/// Writes the rows of one session.
pub struct Recorder<W> {
    out: W,
    /// As JSON.
    game_id: String,
    guid: String,
    win_levels: Option<u32>,
    actions_only: bool,
    /// For the next row.
    extension: Option<Value>,
    /// The last board's rows and their text, most of which the next board shares.
    rows: Vec<(Row, String)>,
}

/// Writes `run` as a recording, the opening board first. A run that is only actions is written as an action list.
pub fn write_recording(run: &Run, mut out: impl Write) -> io::Result<()> {
    write_rows(run, &mut out)
}

fn write_rows(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    let mut recorder = Recorder::new(run, out);
    let boards = |number| {
        Some(run.frames(number).map(|id| run.boards.get(id)).collect::<Vec<_>>()).filter(|boards| !boards.is_empty())
    };
    let (state, levels_done) = (run.state(0), run.levels_done(0));
    let opening = Move {
        action: Some(Action::Reset),
        state,
        levels_done,
        available: run.available,
        time: run.started,
        ..Move::default()
    };
    recorder.row(&opening, &Value::Null, boards(0).as_deref(), true)?;
    for (index, played) in run.moves.iter().enumerate() {
        recorder.row(played, &reasoning::write(run, played), boards(index + 1).as_deref(), false)?;
    }
    recorder.flush()
}

/// The name that the toolkit would give the recording of `run`.
pub fn recording_name(run: &Run) -> String {
    let guid = run.source.guid.clone().unwrap_or_else(|| guid_for(run));
    let name = format!("{}-{guid}", run.setup.game_id.as_deref().unwrap_or("unknown"));
    format!("{}.jsonl", clip(&name, 100).replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_"))
}

/// Writes a zip archive with a recording for each run.
pub fn write_archive<'a>(runs: impl IntoIterator<Item = &'a Run>, mut out: impl Write) -> io::Result<()> {
    let mut archive = Archive::new(&mut out);
    for (run, number) in runs.into_iter().zip(1..) {
        archive.add(format!("{number:04}-{}", recording_name(run)), run)?;
    }
    archive.finish()
}

/// A zip archive of recordings that is being written.
pub struct Archive<'a>(zip::ZipWriter<zip::write::StreamWriter<&'a mut dyn Write>>);

impl<'a> Archive<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self(zip::ZipWriter::new_stream(out))
    }

    pub fn add(&mut self, path: String, run: &Run) -> io::Result<()> {
        // A recording takes up to 20 kB a board, and past 4 GB it needs the larger kind of entry.
        let options =
            zip::write::SimpleFileOptions::default().compression_level(Some(2)).large_file(run.boards.len() > 100_000);
        self.0.start_file(path, options)?;
        write_recording(run, io::BufWriter::with_capacity(1 << 16, &mut self.0))
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.finish()?.flush()
    }
}

/// A session id for a run that came without one. The same run always gets the same id.
fn guid_for(run: &Run) -> String {
    use sha2::Digest;
    let moves: Vec<_> = run.moves.iter().map(|played| (played.action, played.time)).collect();
    let identity = json!([run.setup, run.started, run.source.file, run.source.pass, moves]).to_string();
    let hex: String = sha2::Sha256::digest(identity).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{}-{}-8{}-a{}-{}", &hex[..8], &hex[8..12], &hex[12..15], &hex[15..18], &hex[18..30])
}

impl<W: Write> Recorder<W> {
    /// A recorder for the game and the set-up of `run`.
    pub fn new(run: &Run, out: W) -> Self {
        Self {
            out,
            game_id: json!(run.setup.game_id.as_deref().unwrap_or_default()).to_string(),
            guid: json!(run.source.guid.clone().unwrap_or_else(|| guid_for(run))).to_string(),
            win_levels: run.win_levels,
            actions_only: run.actions_only,
            extension: Some(Extension::of(run).to_json()),
            rows: Vec::new(),
        }
    }

    /// Writes one step. `boards` is `None` where they are unknown, and empty where the engine refused the action.
    pub fn row(
        &mut self,
        step: &Move,
        reasoning: &Value,
        boards: Option<&[Board]>,
        full_reset: bool,
    ) -> io::Result<()> {
        let Self { out, game_id, guid, .. } = self;
        let data = match step.action {
            Some(Action::Click { x, y }) => format!(r#"{{"x": {x}, "y": {y}}}"#),
            _ => "{}".into(),
        };
        let input = match (step.action, reasoning) {
            (None, Value::Null) => "null".into(),
            (action, _) => {
                format!(r#"{{"id": {}, "data": {data}, "reasoning": {reasoning}}}"#, json!(action.map(Action::name)))
            }
        };
        write!(out, r#"{{"timestamp": "{}", "data": {{"game_id": {game_id}, "#, format_time(step.time.unwrap_or(0)))?;
        if self.actions_only {
            write!(out, r#""action_input": {input}"#)?;
        } else {
            let win_levels = json!(if boards.is_some_and(<[Board]>::is_empty) { Some(0) } else { self.win_levels });
            let (state, levels, available) =
                (step.state.name(), step.levels_done, step.available.ids().collect::<Vec<_>>());
            write!(out, r#""state": "{state}", "levels_completed": {levels}, "win_levels": {win_levels}, "#)?;
            write!(
                out,
                r#""action_input": {input}, "guid": {guid}, "full_reset": {full_reset}, "available_actions": {available:?}"#
            )?;
        }
        if let Some(boards) = boards {
            self.frame(boards)?;
        }
        match self.extension.take() {
            Some(extension) => writeln!(self.out, r#"}}, "arcscope": {extension}}}"#),
            None => writeln!(self.out, "}}}}"),
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    fn frame(&mut self, boards: &[Board]) -> io::Result<()> {
        self.rows.resize(SIDE, ([0; SIDE], String::new()));
        self.out.write_all(br#", "frame": ["#)?;
        for (index, board) in boards.iter().enumerate() {
            self.out.write_all(if index == 0 { b"[" } else { b", [" })?;
            for (y, (row, (last, text))) in board.rows().iter().zip(&mut self.rows).enumerate() {
                if row != last || text.is_empty() {
                    (*last, *text) =
                        (*row, format!("{}{:?}", if y == 0 { "" } else { ", " }, row.map(|cell| cell as i8)));
                }
                self.out.write_all(text.as_bytes())?;
            }
            self.out.write_all(b"]")?;
        }
        self.out.write_all(b"]")
    }
}
