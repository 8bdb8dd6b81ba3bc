//! From the paths on a command line to runs and games.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use arcscope::games::{self, Files, Game};
use arcscope::open::{ChosenBaselines, Opened, Opener, Options};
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
        if let Some(path) = self.game.as_deref().filter(|game| game.contains(['/', '.']) && Path::new(game).exists()) {
            let game = game(path)?;
            (options.game, options.library) = (Some(game.info.id.clone()), vec![game]);
        }
        if let Some(path) = &self.baselines {
            let parsed =
                read_text(path).map_err(|error| error.to_string()).and_then(|text| ChosenBaselines::parse(&text));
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

/// The game in a file, folder or archive, or the built-in game with this id.
pub fn game(name: &str) -> Outcome<Game> {
    let path = Path::new(name);
    if !path.exists() {
        let ids: Vec<String> =
            games::built_in_infos().into_iter().map(|info| games::game_name(&info.id).into()).collect();
        let unknown = || format!("{name} is neither a file nor a built-in game ({})", ids.join(", ")).into();
        return games::built_in(name).ok_or_else(unknown);
    }
    let absolute = slashed(&path.canonicalize()?);
    if path.is_file() && Disk.read(&absolute).is_some_and(|bytes| name.ends_with(".py") || games::is_game(&bytes)) {
        return Ok(games::read_game(&Disk, &absolute)?);
    }
    let mut opened = Reading::default().open(&[path])?;
    let ids: Vec<&str> = opened.games.iter().map(|game| game.info.id.as_str()).collect();
    if ids.len() != 1 {
        return Err(format!("{name} must hold one game, and holds {}: {}", ids.len(), ids.join(", ")).into());
    }
    let game = opened.games.remove(0);
    // It is read again from where it lies, for what it needs from the folders above the one that was named.
    let main = find_file(path, &game.source.main, &game.source.files[&game.source.main]);
    main.map_or(Ok(game), |main| Ok(games::read_game(&Disk, &slashed(&main.canonicalize()?))?))
}

fn find_file(folder: &Path, ending: &str, bytes: &[u8]) -> Option<PathBuf> {
    fs::read_dir(folder).ok()?.flatten().find_map(|entry| match entry.path() {
        path if entry.file_type().is_ok_and(|kind| kind.is_dir()) => find_file(&path, ending, bytes),
        path => (path.ends_with(ending) && Disk.read(&slashed(&path))? == bytes).then_some(path),
    })
}

/// A file's text, whether it was saved as UTF-8 or as UTF-16.
pub fn read_text(path: &Path) -> io::Result<String> {
    io::read_to_string(decoded(File::open(path)?))
}

pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn add(opener: &mut Opener, path: &Path, picked: bool, seen: &mut HashSet<PathBuf>) {
    let name = slashed(path);
    if name == "-" {
        return opener.add_as("standard input", io::stdin().lock(), true);
    }
    if arcscope::link::is_in(&name) && (name.contains('#') || !name.contains(['/', '.'])) && !path.exists() {
        return opener.add_as("link", name.as_bytes(), true);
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
        File::open(path).map(|file| opener.add_as(&name, file, picked))
    };
    if let Err(error) = added {
        opener.fail(&name, error.to_string());
    }
}

/// The disk, as a place to look for a game's files.
struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        let file = File::open(Some(path).filter(|path| Path::new(path).is_file())?).ok()?;
        decoded(file.take(arcscope::logs::limits::OTHER_FILE_BYTES + 1)).read_to_end(&mut bytes).ok().map(|_| bytes)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries
            .map(|entry| {
                format!("{}{}", entry.file_name().to_string_lossy(), if entry.path().is_dir() { "/" } else { "" })
            })
            .collect()
    }
}
