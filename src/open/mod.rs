//! Any file, folder, archive or link, told apart and handed to its reader.
//!
//! Give an [`Opener`] each file in turn, then [`finish`](Opener::finish) it. Logs are read as they stream in. Other
//! files are kept until the end, since what they mean may depend on their neighbours.

mod baselines;
mod glance;
mod join;
mod leftovers;
mod links;
mod models;
mod naming;
mod puzzles;
mod sides;
mod unpack;

use std::cell::Cell;
use std::io::{self, Read};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

pub use baselines::ChosenBaselines;
pub use join::{Rejoined, may_join, rejoin};
pub use leftovers::{Leftovers, stand_in};

use crate::board::Board;
use crate::games::{self, Game, GameInfo};
use crate::logs::{self, Window, limits};
use crate::predict::model::ModelSource;
use crate::puzzles::Collection;
use crate::run::{Format, Problem, Run};
use crate::study;

/// All that a set of files held.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Opened {
    /// Joined with their scorecards and settings, without copies, and with their baselines.
    pub runs: Vec<Run>,
    pub games: Vec<Game>,
    /// Of several world models, the one whose name marks it as the latest.
    pub model: Option<ModelSource>,
    /// ARC-AGI-1 and -2 tasks and attempts.
    pub puzzles: Collection,
    /// Studies and their results. Damaged ones are among the problems.
    pub study: study::Found,
    /// The files that could not be opened. What was wrong within a log is on its run.
    pub problems: Vec<Problem>,
    /// How many files in folders and archives were nothing that can be opened.
    pub skipped: usize,
    /// Where to open the run of a link, if there was one. The move is numbered as in the whole run.
    pub landing: Option<crate::link::Landing>,
}

impl Opened {
    /// Whether nothing was found.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
            && self.games.is_empty()
            && self.model.is_none()
            && self.puzzles.is_empty()
            && self.study.is_empty()
    }
}

/// What the user adds to the files.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Options {
    /// The game of any log that names none.
    pub game: Option<String>,
    pub baselines: ChosenBaselines,
    /// The user's own games.
    pub library: Vec<Game>,
    /// Whether to play logs that have boards again in their game, as those without are anyway.
    pub verify: bool,
}

/// News from an opening under way.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// Bytes taken so far from all the readers together, before unpacking.
    Read(u64),
    /// The first board of the first log, once.
    FirstBoard(&'a Board),
    /// Playing runs again in their games: how many are done, of how many.
    Replayed(usize, usize),
}

/// Opens files. To cancel, drop it, or have a reader fail.
pub struct Opener<'a> {
    watch: &'a dyn Fn(Progress),
    read: u64,
    unpacked: u64,
    files: usize,
    used: limits::Used,
    board_shown: bool,
    found: Vec<join::Found>,
    leftovers: Leftovers,
    problems: Vec<Problem>,
}

/// Opens one file that is in memory, such as pasted text.
pub fn open_bytes(path: &str, bytes: &[u8], options: &Options) -> Opened {
    let mut opener = Opener::new(&|_| {});
    opener.add(path, bytes);
    opener.finish(options)
}

/// The runs and games in files that are in memory, or what is wrong with any that was meant and cannot be opened.
#[inline(never)]
pub fn open_all(files: &[(String, ByteBuf)], game: Option<String>) -> Result<(Vec<Run>, Vec<Game>), String> {
    let mut opener = Opener::new(&|_| {});
    files.iter().for_each(|(path, bytes)| opener.add(path, bytes.as_slice()));
    let Opened { runs, games, problems, .. } = opener.finish(&Options { game, ..Options::default() });
    let problems: Vec<String> = problems.iter().map(Problem::to_string).collect();
    if problems.is_empty() { Ok((runs, games)) } else { Err(problems.join("\n")) }
}

/// A reader that reports how many bytes pass, and fails if the report does.
struct Metered<R, F>(R, F);

impl<R: Read, F: FnMut(u64) -> io::Result<()>> Read for Metered<R, F> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(into)?;
        self.1(count as u64).map(|()| count)
    }
}

impl<'a> Opener<'a> {
    pub fn new(watch: &'a dyn Fn(Progress)) -> Self {
        let (used, found, leftovers, problems) = Default::default();
        Self { watch, read: 0, unpacked: 0, files: 0, used, board_shown: false, found, leftovers, problems }
    }

    /// Reads a file. `path` has `/` between folders. A file without a folder is one that the user picked, so it is a
    /// problem if it is nothing that can be opened; in a folder it is only skipped.
    pub fn add(&mut self, path: &str, mut reader: impl Read) {
        self.add_as(path, &mut reader, !path.contains('/'));
    }

    /// As [`add`](Self::add), saying whether the user picked this very file.
    // Were this generic or inlined, a program that calls it would get its own copy of every reader.
    #[inline(never)]
    pub fn add_as(&mut self, path: &str, reader: &mut dyn Read, picked: bool) {
        logs::at_once(self.take(path, reader, picked));
    }

    /// As [`add`](Self::add), from a reader that answers `WouldBlock` and wakes the task when it has more.
    pub async fn add_stream(&mut self, path: &str, mut reader: impl Read) {
        self.take(path, &mut reader, !path.contains('/')).await;
    }

    async fn take(&mut self, path: &str, reader: &mut dyn Read, picked: bool) {
        let (read, watch) = (Cell::new(self.read), self.watch);
        let report = |count| {
            read.set(read.get() + count);
            watch(Progress::Read(read.get()));
            Ok(())
        };
        self.unpack(unpack::Entry { path, picked, depth: 0 }, &mut Metered(reader, report)).await;
        self.read = read.get();
    }

    /// Notes a file that could not be had.
    pub fn fail(&mut self, path: &str, message: impl Into<String>) {
        self.problems.push(Problem::new(path, message));
    }

    /// Reads a file that is not an archive.
    async fn plain(&mut self, entry: &unpack::Entry<'_>, reader: &mut dyn Read) -> io::Result<()> {
        let count = |count| {
            self.unpacked += count;
            let too_much = self.unpacked > limits::UNPACKED_BYTES;
            if too_much { Err(limits::exceeded("16 GB opened at once")) } else { Ok(()) }
        };
        let reader: &mut dyn Read = &mut Metered(reader, count);
        let mut text = crate::text::decoded(reader);
        let mut window = Window::new(&mut text);
        if unpack::is_other_archive(&mut window).await {
            return self.leftovers.skip_archive(entry.path, entry.picked);
        }
        let Some(format) = logs::detect(&mut window).await else {
            return self.leftovers.keep(entry.path, entry.picked, &mut window).await;
        };
        let mut show = |board: &Board| {
            if !std::mem::replace(&mut self.board_shown, true) {
                (self.watch)(Progress::FirstBoard(board));
            }
        };
        match logs::read(entry.path, format, window, &mut self.used, &mut show).await {
            Ok(runs) => self.found.extend(runs.into_iter().map(|run| join::Found { file: self.files, run })),
            Err(problem) if problem.line.is_none() && !entry.picked => self.leftovers.skip(),
            Err(problem) => self.problems.push(problem),
        }
        Ok(())
    }

    /// Joins what belongs together, and ties each run to its game and baselines.
    pub fn finish(self, options: &Options) -> Opened {
        let Self { watch, used, found, mut leftovers, problems, .. } = self;
        let mut opened = Opened { problems, ..Opened::default() };
        for game in leftovers.claim_games() {
            match game {
                Ok(game) if opened.games.contains(&game) => {}
                Ok(game) => opened.games.push(game),
                Err(problem) => opened.problems.push(problem),
            }
        }
        puzzles::claim_plain(&mut leftovers, &mut opened);
        let mut found = join::assemble_steps(found);
        let mut known: Vec<GameInfo> = opened.games.iter().map(|game| game.info.clone()).collect();
        known.extend(sides::apply(&mut found, &mut leftovers));
        known.extend(options.library.iter().map(|game| game.info.clone()));
        let own = opened.games.iter().chain(&options.library);

        naming::name_games(&mut found, options, own.clone());
        if let [only] = &opened.games[..] {
            let unnamed = found.iter_mut().filter(|found| found.run.setup.game_id.is_none() && found.run.actions_only);
            unnamed.for_each(|found| found.run.setup.game_id = Some(only.info.id.clone()));
        }
        let runs = join::join(found, &known);
        let count = runs.len();
        let (mut settled, mut room) = (Vec::with_capacity(count), limits::MEMORY_BYTES.saturating_sub(used.bytes));
        for (index, run) in runs.into_iter().enumerate() {
            let wanted = run.source.format != Format::Scorecard && (options.verify || !run.has_boards());
            match wanted.then(|| games::game_for(&run, own.clone().chain(games::built_in_games()))).flatten() {
                Some(game) => {
                    watch(Progress::Replayed(index, count));
                    settled.extend(games::check_within(run, game, &mut room));
                }
                None => settled.push(run),
            }
        }
        opened.runs = settled;

        // Other kinds of file are claimed here, each into its own field of `opened`.
        leftovers.claim(|path, bytes| {
            opened.study.add(&String::from_utf8_lossy(bytes), |fault| opened.problems.push(Problem::new(path, fault)))
        });
        links::claim(&mut leftovers, options, &mut room, &mut opened);
        opened.runs.iter_mut().for_each(|run| options.baselines.apply(run));

        puzzles::claim_rest(&mut leftovers, &mut opened);
        models::claim(&mut leftovers, &mut opened);
        leftovers.report(&mut opened);
        opened
    }
}
