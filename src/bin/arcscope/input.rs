//! From the paths on a command line to what they hold.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use arcscope::logs::limits;
use arcscope::open::{ChosenBaselines, Opened, Opener, Options, stand_in};
use arcscope::run::{Problem, Run, Verification};
use arcscope::text::decoded;

use crate::Outcome;
use crate::output::warn;

/// What arc-skill keeps beside its `events.jsonl`, which names neither its game nor its seed.
const SIDE_FILES: [&str; 2] = ["config.json", "activity.jsonl"];

/// The options of every subcommand that reads logs.
#[derive(clap::Args, Default)]
pub struct Reading {
    /// The game of logs that name none; or a game's file or folder, to rebuild logs that lack boards
    #[arg(long, value_name = "ID")]
    pub game: Option<String>,
    /// Baselines to use before all others: a metadata.json, or the output of `arcscope baseline`
    #[arg(long, value_name = "FILE")]
    pub baselines: Option<PathBuf>,
    /// Play each log again in its game, and say whether the boards agree
    #[arg(long)]
    pub verify: bool,
}

impl Reading {
    /// Opens files, folders, archives and links; `-` is standard input. Warns of damage within logs, and fails if
    /// nothing could be opened. Files that could not be are left in `problems`, for [`refuse_problems`].
    pub fn open(&self, paths: &[impl AsRef<Path>]) -> Outcome<Opened> {
        let mut options = Options { verify: self.verify, game: self.game.clone(), ..Options::default() };
        if let Some(path) = self.game.as_deref().filter(|game| is_path(game)) {
            let game = crate::game::find(path)?;
            (options.game, options.library) = (Some(game.info.id.clone()), vec![game]);
        }
        if let Some(path) = &self.baselines {
            let parsed = ChosenBaselines::parse(&read_text(path)?);
            options.baselines = parsed.map_err(|message| Problem::new(&slashed(path), message))?;
        }
        let (mut opener, mut seen) = (Opener::new(&|_| {}), HashSet::new());
        for path in paths {
            add(&mut opener, path.as_ref(), true, &mut seen);
        }
        for log in paths.iter().map(AsRef::as_ref).filter(|path| path.ends_with("events.jsonl") && path.is_file()) {
            let sides = SIDE_FILES.map(|name| log.with_file_name(name));
            sides.iter().filter(|side| side.is_file()).for_each(|side| add(&mut opener, side, false, &mut seen));
        }
        let opened = opener.finish(&options);
        for run in &opened.runs {
            run.problems.iter().for_each(warn);
            if let Some(verdict @ (Verification::Differs { .. } | Verification::Failed(_))) = &run.verification {
                warn(Problem::new(&run.source.file, verdict.to_string()));
            }
        }
        if opened.is_empty() {
            refuse_problems(&opened)?;
        }
        Ok(opened)
    }

    /// The runs in `paths`, failing if there are none or if any file could not be opened.
    pub fn runs(&self, paths: &[impl AsRef<Path>]) -> Outcome<Vec<Run>> {
        let opened = self.open(paths)?;
        refuse_problems(&opened)?;
        if opened.runs.is_empty() { Err("there is no log here".into()) } else { Ok(opened.runs) }
    }
}

/// Fails, naming each file that could not be opened, if there is one.
pub fn refuse_problems(opened: &Opened) -> Outcome {
    let problems: Vec<String> = opened.problems.iter().map(Problem::to_string).collect();
    if problems.is_empty() { Ok(()) } else { Err(problems.join("\nerror: ").into()) }
}

/// Whether `--game` is given a path. A bare word is an id, even where a folder of logs has that name.
fn is_path(game: &str) -> bool {
    game.contains(['/', std::path::MAIN_SEPARATOR])
        || game.ends_with(".py")
        || game.contains('.') && Path::new(game).exists()
}

/// The text of a file that is not a log, whether it was saved as UTF-8 or as UTF-16.
pub fn read_text(path: &Path) -> Outcome<String> {
    let problem = |error: io::Error| Problem::new(&slashed(path), error.to_string());
    let file = decoded(File::open(path).map_err(problem)?);
    let text = io::read_to_string(file.take(limits::OTHER_FILE_BYTES + 1)).map_err(problem)?;
    if text.len() as u64 > limits::OTHER_FILE_BYTES {
        return Err(problem(limits::exceeded("64 MB for a file that is not a log")).into());
    }
    refuse_stand_in(path, text.as_bytes()).map(|()| text)
}

/// Fails if these bytes are what a failed download leaves.
pub fn refuse_stand_in(path: &Path, bytes: &[u8]) -> Outcome {
    stand_in(bytes).map_or(Ok(()), |why| Err(Problem::new(&slashed(path), why).into()))
}

pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Whether a link was given in place of a path.
pub fn is_link(path: &Path) -> bool {
    let name = slashed(path);
    arcscope::link::is_in(&name) && (name.contains('#') || !name.contains(['/', '.'])) && !path.exists()
}

fn add(opener: &mut Opener, path: &Path, picked: bool, seen: &mut HashSet<PathBuf>) {
    let name = slashed(path);
    if name == "-" {
        return opener.add_as("standard input", &mut io::stdin().lock(), true);
    }
    if is_link(path) {
        return opener.add_as("link", &mut name.as_bytes(), true);
    }
    if path.canonicalize().is_ok_and(|real| !seen.insert(real)) {
        return;
    }
    let added = if path.is_dir() {
        fs::read_dir(path).map(|entries| {
            let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
            // Tool folders can be huge, and a pipe or a device in a folder might never end.
            let is_tool = |path: &Path| [".git", "node_modules", ".venv"].iter().any(|name| path.ends_with(name));
            paths.retain(|path| path.is_file() || path.is_dir() && !is_tool(path));
            paths.sort();
            paths.iter().for_each(|path| add(opener, path, false, seen));
        })
    } else {
        File::open(path).map(|mut file| opener.add_as(&name, &mut file, picked))
    };
    if let Err(error) = added {
        opener.fail(&name, error.to_string());
    }
}
