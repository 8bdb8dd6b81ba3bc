//! Builds runs from a log's steps, whatever its format: where runs begin, what counts, and what damage may have cost.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::limits::{self, Used};
use super::records::{Record, Records};
use super::text::without_keys;
use super::window::Window;
use crate::board::{Action, Board, State};
use crate::run::{Format, Move, Problem, ResetRule, Run, Source};

/// How many of a file's problems are listed one by one.
const LISTED_PROBLEMS: usize = 50;
/// The longest gap in a log's numbering that is filled with unknown moves.
const LONGEST_GAP: u64 = 1000;

/// The runs of one file, as far as it has been read.
pub struct Log<'a> {
    /// What each new run starts as. Readers put in it what the log says of the game and the player.
    pub header: Run,
    pub runs: Vec<Run>,
    /// The line being read.
    pub line: u32,
    current: Option<usize>,
    /// The latest run of each session.
    sessions: HashMap<String, usize>,
    /// Each with its run, or `None` before the first.
    problems: Vec<(Option<usize>, Problem)>,
    problem_count: usize,
    /// Places in `problems` of the damage since the last numbered step.
    unsettled: Vec<usize>,
    last_number: Option<u64>,
    last_text: Option<Arc<str>>,
    spent: (Option<u64>, Option<f64>),
    used: &'a mut Used,
    on_board: Option<&'a mut dyn FnMut(&Board)>,
}

impl<'a> Log<'a> {
    /// `on_board` is called once, with the first board.
    pub fn new(file: &str, format: Format, used: &'a mut Used, on_board: &'a mut dyn FnMut(&Board)) -> Self {
        Self {
            header: Run { source: Source { file: file.into(), format, ..Source::default() }, ..Run::default() },
            runs: Vec::new(),
            line: 1,
            current: None,
            sessions: HashMap::new(),
            problems: Vec::new(),
            problem_count: 0,
            unsettled: Vec::new(),
            last_number: None,
            last_text: None,
            spent: (None, None),
            used,
            on_board: Some(on_board),
        }
    }

    /// Hands each JSON record to `read`, which gives what is wrong with it if it cannot be used.
    pub async fn each_record(
        &mut self,
        window: Window<'_>,
        mut read: impl FnMut(&mut Self, &Record) -> Result<(), String>,
    ) -> io::Result<()> {
        let mut records = Records::new(window);
        while let Some(record) = records.next_record().await? {
            self.line = record.line;
            if let Err(message) = read(self, &record) {
                self.damage(message);
            }
            self.check_limits()?;
        }
        Ok(())
    }

    pub fn check_limits(&self) -> io::Result<()> {
        match () {
            () if self.used.bytes > limits::MEMORY_BYTES => Err(limits::exceeded(limits::MEMORY)),
            () if self.used.runs > limits::RUNS => Err(limits::exceeded("20,000 runs opened at once")),
            () if self.problem_count > limits::DAMAGED_LINES => Err(limits::exceeded("100,000 damaged lines")),
            () => Ok(()),
        }
    }

    /// Counts memory that a reader holds on to.
    pub fn charge(&mut self, bytes: usize) {
        self.used.bytes = self.used.bytes.saturating_add(bytes);
    }

    /// The run being read.
    pub fn run(&mut self) -> Option<&mut Run> {
        self.runs.get_mut(self.current?)
    }

    pub fn last_move(&mut self) -> Option<&mut Move> {
        self.run()?.moves.last_mut()
    }

    /// Goes on with the run of this session, or with none if it is new.
    pub fn switch_to(&mut self, guid: &str) {
        self.current = self.sessions.get(guid).copied();
        self.header.source.guid = Some(guid.into());
    }

    /// The next step belongs to a new run.
    pub fn close(&mut self) {
        (self.current, self.last_number) = (None, None);
    }

    /// Takes back the runs so far, to be read again.
    pub fn take_runs(&mut self) -> Vec<Run> {
        self.close();
        self.sessions.clear();
        self.used.runs -= self.runs.len();
        self.problems.iter_mut().for_each(|(run, _)| *run = None);
        std::mem::take(&mut self.runs)
    }

    /// Notes something about this line that leaves the counts as they are.
    pub fn note(&mut self, message: impl Into<String>) {
        self.report(message.into(), false);
    }

    /// Notes something about this line that may have changed the counts.
    pub fn doubt(&mut self, message: impl Into<String>) {
        self.report(message.into(), true);
    }

    /// Notes that this line could not be read. The counts are in doubt unless the numbering shows that it was no move.
    pub fn damage(&mut self, message: impl Into<String>) {
        if self.problem_count < LISTED_PROBLEMS {
            self.unsettled.push(self.problems.len());
        }
        self.doubt(message);
    }

    fn report(&mut self, message: String, uncertain: bool) {
        self.problem_count += 1;
        let mut problem = Problem {
            file: self.header.source.file.clone(),
            line: Some(self.line),
            message: without_keys(&message).into(),
            uncertain,
        };
        if self.problem_count > LISTED_PROBLEMS {
            problem.message = "there are more problems from here on, which are not listed".into();
            let is_same = |(run, last): &&mut (_, Problem)| *run == self.current && last.message == problem.message;
            if let Some((_, last)) = self.problems.last_mut().filter(is_same) {
                last.uncertain |= uncertain;
                return;
            }
        }
        self.problems.push((self.current, problem));
    }

    /// The boards in a record's field. Anything else there is noted, and leaves the step without boards.
    pub fn boards<'r>(&mut self, record: &'r Record, field: Option<&RawValue>) -> &'r [Board] {
        record.boards(field).unwrap_or_else(|| {
            self.note("this step's boards are not 64 rows of 64 cells, so they are left out");
            &[]
        })
    }

    /// Prose to keep: trimmed, free of keys, and shared with the last if it is the same.
    pub fn text(&mut self, text: &str) -> Option<Arc<str>> {
        let text = Some(text.trim()).filter(|text| !text.is_empty())?;
        if self.last_text.as_deref() != Some(text) {
            self.charge(text.len());
            self.last_text = Some(without_keys(text).into());
        }
        self.last_text.clone()
    }

    /// Adds to what the next move cost.
    pub fn spend(&mut self, tokens: Option<u64>, cost: Option<f64>) {
        self.spent.0 = self.spent.0.into_iter().chain(tokens).reduce(u64::saturating_add);
        self.spent.1 = self.spent.1.into_iter().chain(cost).reduce(|sum, cost| sum + cost);
    }

    /// Checks the number that the log gives its next step. Moves that are missing before it are counted as unknown.
    pub fn numbered(&mut self, number: u64) {
        let expected = self.last_number.replace(number).map_or(u64::from(number > 0), |last| last.saturating_add(1));
        let unsettled = std::mem::take(&mut self.unsettled);
        if number == expected {
            unsettled.into_iter().for_each(|index| self.problems[index].1.uncertain = false);
        } else if number < expected {
            self.doubt(format!("this is step {number}, where step {expected} should come"));
        } else {
            let last = number - 1;
            self.doubt(if last == expected {
                format!("step {last} is missing")
            } else {
                format!("steps {expected} to {last} are missing")
            });
            if let Some(run) = self.run().filter(|_| number - expected <= LONGEST_GAP) {
                let unknown = Move { levels_done: run.levels_done(run.moves.len()), ..Move::default() };
                run.moves.extend((expected..number).map(|_| unknown.clone()));
                self.charge((number - expected) as usize * size_of::<Move>());
            }
        }
    }

    /// The log numbers its steps afresh from here.
    pub fn renumber_from(&mut self, number: u64) {
        self.last_number = Some(number);
    }

    /// Adds a finished run.
    pub fn push(&mut self, run: Run) {
        // Every run has its own copy of the header, however long a file makes that.
        let header = postcard::to_vec(&run.header()).map_or(0, |bytes| bytes.len());
        self.charge(size_of::<Run>() + 4 * header + run.notes.len() + size_of_val(run.moves.as_slice()));
        self.used.runs += 1;
        self.current = Some(self.runs.len());
        self.sessions.extend(run.source.guid.clone().zip(self.current));
        self.runs.push(run);
    }

    /// The last run does not count toward the limit on runs.
    pub fn uncount_run(&mut self) {
        self.used.runs -= 1;
    }

    /// Opens a run with the free reset `step`.
    pub fn open(&mut self, step: &Move, boards: &[Board]) {
        let mut run = Run {
            started: step.time,
            available: step.available,
            notes: self.header.notes.clone(),
            ..self.header.header()
        };
        let late = step.levels_done > 0 && run.part.is_none();
        if late {
            run.setup.start_level = step.levels_done.min(limits::LEVELS);
        }
        self.push(run);
        if late {
            self.doubt(format!(
                "the log begins with {} levels finished, and their actions are not in it",
                step.levels_done
            ));
        }
        let opening = self.store(boards);
        self.run().into_iter().for_each(|run| run.opening = opening.clone());
    }

    /// Takes a step by the counting rules. `full_reset` is what the log says, if it says anything.
    pub fn step(&mut self, mut step: Move, boards: &[Board], full_reset: bool) {
        let (own_start, reset) = (self.header.setup.start_level, step.action == Some(Action::Reset));
        // A run whose log begins late counts its levels from there.
        let offset = |run: &Run| run.setup.start_level.saturating_sub(own_start);
        let before = self
            .run()
            .map(|run| (run.state(run.moves.len()), run.levels_done(run.moves.len()).saturating_add(offset(run))));
        match before {
            None if reset => return self.open(&step, boards),
            Some((state, levels)) if reset && (full_reset || state == State::Win || step.levels_done < levels) => {
                return self.open(&step, boards);
            }
            Some((State::Win | State::GameOver, _)) if step.action.is_some() && !reset && boards.is_empty() => return,
            Some((_, levels)) if step.levels_done < levels && step.action.is_none() => return self.open(&step, boards),
            Some((_, levels)) if step.levels_done < levels => {
                self.open(&Move { levels_done: step.levels_done, ..Move::default() }, &[]);
                self.doubt("the level count falls without a reset, so this is taken for a new run");
            }
            None => self.open(
                &Move { levels_done: if step.levels_done > 1 { step.levels_done } else { 0 }, ..Move::default() },
                &[],
            ),
            Some(_) => {}
        }
        self.spend(step.tokens, step.cost);
        (step.tokens, step.cost) = std::mem::take(&mut self.spent);
        step.boards = self.store(boards);
        self.charge(size_of::<Move>() + step.prediction.as_ref().map_or(0, |prediction| prediction.weight()));
        if let Some(run) = self.run() {
            step.levels_done = step.levels_done.saturating_sub(offset(run));
            run.moves.push(step);
        }
    }

    /// Adds boards to the current run's.
    pub fn store(&mut self, boards: &[Board]) -> std::ops::Range<u32> {
        if let Some((show, board)) = boards.last().and_then(|board| self.on_board.take().zip(Some(board))) {
            show(board);
        }
        let Some(run) = self.run() else { return 0..0 };
        let before = run.boards.weight();
        let ids = run.boards.extend(boards);
        let added = run.boards.weight() - before;
        self.charge(added);
        ids
    }

    /// Hands the problems so far to their runs, if there are any runs.
    pub fn attach_problems(&mut self) {
        if !self.runs.is_empty() {
            self.unsettled.clear();
            self.problems.drain(..).for_each(|(run, problem)| self.runs[run.unwrap_or(0)].problems.push(problem));
        }
    }

    /// The runs, each with its problems; or why there are none.
    pub fn finish(mut self) -> Result<Vec<Run>, Problem> {
        if let Some((tokens, cost)) = self.last_move().map(|last| (last.tokens, last.cost)) {
            self.spend(tokens, cost);
            let spent = self.spent;
            self.last_move().into_iter().for_each(|last| (last.tokens, last.cost) = spent);
        }
        if self.runs.is_empty() {
            let Source { file, format, .. } = &self.header.source;
            let nothing =
                Problem::new(file, format!("this looks like a log ({}), but it holds no steps", format.name()));
            return Err(self.problems.into_iter().next().map_or(nothing, |(_, problem)| problem));
        }
        self.attach_problems();
        for run in self.runs.iter_mut().filter(|run| !run.actions_only && run.part.is_none()) {
            if run.observed_reset_rule() == ResetRule::OnlyLevels {
                run.setup.reset_rule = ResetRule::OnlyLevels;
            }
        }
        self.runs.iter_mut().for_each(|run| run.moves.shrink_to_fit());
        Ok(self.runs)
    }
}
