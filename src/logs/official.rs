//! Official recordings of every generation, and lists of actions in the same rows.

use std::collections::HashMap;
use std::io;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::extension::Extension;
use super::log::Log;
use super::reasoning;
use super::records::{Record, Records};
use super::text::{ActionData, ActionId, Text, offered, parse_time};
use super::window::Window;
use crate::board::{Action, State};
use crate::run::{Counts, Format, Move, Problem, Reported, Run};

#[derive(Deserialize)]
struct Row<'a> {
    #[serde(borrow)]
    timestamp: Option<&'a RawValue>,
    #[serde(borrow)]
    data: Data<'a>,
    arcscope: Option<Box<Extension>>,
}

#[derive(Deserialize)]
struct Data<'a> {
    #[serde(borrow)]
    game_id: Option<Text<'a>>,
    guid: Option<Text<'a>>,
    #[serde(borrow)]
    frame: Option<&'a RawValue>,
    state: Option<State>,
    // A closing line may have a list or a fraction under these names, so they are not typed.
    levels_completed: Option<&'a RawValue>,
    score: Option<&'a RawValue>,
    win_levels: Option<u32>,
    win_score: Option<u32>,
    action_input: Option<Input<'a>>,
    full_reset: Option<bool>,
    available_actions: Option<Vec<ActionId>>,
}

impl Data<'_> {
    fn is_step(&self) -> bool {
        self.action_input.is_some() || self.state.is_some() && (self.win_levels.is_some() || self.frame.is_some())
    }
}

#[derive(Deserialize)]
struct Input<'a> {
    id: Option<ActionId>,
    data: Option<ActionData>,
    #[serde(borrow)]
    reasoning: Option<&'a RawValue>,
}

impl Input<'_> {
    fn action(&self) -> Option<Action> {
        let data = self.data.as_ref();
        self.id?.at(data.and_then(|data| data.x), data.and_then(|data| data.y))
    }

    /// Whether this is what ARC-AGI-3-Agents wrote, for a while, in place of every action.
    fn is_blank(&self) -> bool {
        self.id == Some(ActionId { id: 0, by_name: false })
            && self.data.as_ref().is_none_or(|data| data.game_id.is_none())
    }
}

/// A game's entry in the summary that closes a file, with an item for each run.
#[derive(Deserialize)]
struct Card {
    game_id: String,
    actions: Vec<u32>,
    #[serde(default)]
    guids: Vec<String>,
    #[serde(default)]
    states: Vec<State>,
    #[serde(default)]
    resets: Vec<u32>,
    /// Pairs of a level and the actions so far.
    #[serde(default)]
    actions_by_level: Vec<Vec<(u32, u32)>>,
}

#[derive(Default)]
struct Reader {
    /// Steps so far, while every one has been blank. They are read as lost actions until another shows otherwise.
    blanks: usize,
    has_real_actions: bool,
    /// What the model said in rows of its own, for the next step.
    said: String,
    /// The last summary of each session, and its line.
    summaries: HashMap<Session, (u32, Card)>,
}

/// A game and a session id.
type Session = (Option<String>, Option<String>);

pub(super) async fn read(log: &mut Log<'_>, window: Window<'_>) -> io::Result<()> {
    let mut reader = Reader::default();
    let read = log.each_record(window, |log, record| reader.row(log, record)).await;
    reader.settle_blanks(log);
    log.attach_problems();
    reader.check_summaries(log);
    read
}

impl Reader {
    fn row(&mut self, log: &mut Log, record: &Record) -> Result<(), String> {
        let Row { timestamp, data, arcscope } = record.parse()?;
        let time = timestamp.and_then(|time| parse_time(time.get().trim_matches('"')));
        let input = data.action_input.as_ref();
        if !data.is_step() {
            self.other_row(log, &record.parse::<Value>()?["data"]);
            return Ok(());
        }
        let mut step = Move { action: input.and_then(Input::action), time, ..Move::default() };
        if input.is_some_and(|input| input.id.is_some()) && step.action.is_none() {
            log.note("this click has no x and y");
        }
        let own_game = || input?.data.as_ref()?.game_id.as_deref();
        enter(log, data.game_id.as_deref().or_else(own_game), data.guid.as_deref());
        if let Some(extension) = arcscope {
            extension.apply(log);
        }
        let said = std::mem::take(&mut self.said);
        let Some(state) = data.state else {
            if data.frame.is_some() || log.run().is_some_and(|run| !run.actions_only) {
                return Err("this step has no state".into());
            }
            (log.header.actions_only, log.header.source.format) = (true, Format::ActionList);
            reasoning::read(log, record, input.and_then(|input| input.reasoning), said, &mut step);
            log.step(step, &[], false);
            return Ok(());
        };
        let levels = data.levels_completed.or(data.score).and_then(|levels| levels.get().parse().ok());
        (step.state, step.levels_done) = (state, levels.ok_or("this step has no whole number of levels completed")?);
        step.available = offered(data.available_actions);

        let (boards, full_reset) = (log.boards(record, data.frame), data.full_reset == Some(true));
        let win_levels = data.win_levels.or(data.win_score);
        if self.has_real_actions || !input.is_some_and(Input::is_blank) {
            self.believe_blanks(log);
        } else if !full_reset {
            self.blanks += 1;
            step.action = None;
        }
        let is_over = matches!(state, State::GameOver | State::Win) && step.action != Some(Action::Reset);
        let was_over = log.run().is_some_and(|run| run.state(run.moves.len()) == state);
        let refused = state == State::NotPlayed || (is_over && (was_over || win_levels == Some(0)));
        if refused && boards.is_empty() {
            return Ok(());
        }
        log.header.win_levels = win_levels.filter(|&levels| levels > 0).or(log.header.win_levels);
        reasoning::read(log, record, input.and_then(|input| input.reasoning), said, &mut step);
        log.step(step, boards, full_reset);
        // What an opening row adds belongs to its own run alone.
        (log.header.part, log.header.reported) = (None, None);
        log.header.problems.clear();
        Ok(())
    }

    /// Reads the blank steps so far again, as the resets that they turn out to be.
    fn believe_blanks(&mut self, log: &mut Log) {
        self.has_real_actions = true;
        if std::mem::take(&mut self.blanks) == 0 {
            return;
        }
        for run in log.take_runs() {
            let boards = |number| run.frames(number).map(|id| run.boards.get(id)).collect::<Vec<_>>();
            if !run.opening.is_empty() {
                log.open(&Move { time: run.started, available: run.available, ..Move::default() }, &boards(0));
            }
            for (index, played) in run.moves.iter().enumerate() {
                log.step(
                    Move { action: Some(Action::Reset), prediction: None, ..played.clone() },
                    &boards(index + 1),
                    false,
                );
            }
        }
    }

    /// A single blank step is an opening reset. Several, with nothing else, are lost actions.
    fn settle_blanks(&mut self, log: &mut Log) {
        if self.blanks < 2 {
            return self.believe_blanks(log);
        }
        let message = "its writer recorded every action as RESET, so each step counts as one unknown action";
        let problem = Problem::new(&log.header.source.file, message);
        log.runs.iter_mut().for_each(|run| run.problems.push(problem.clone()));
    }

    /// A row that is no step: what a model said, or the summary.
    fn other_row(&mut self, log: &mut Log, data: &Value) {
        log.spend(data["tokens"].as_u64(), None);
        if let Some(text) = data["assistant"].as_str() {
            log.charge(text.len());
            self.said.extend([text, "\n\n"]);
        }
        let cards = data.get("cards").unwrap_or(data).as_object().into_iter().flatten();
        for card in cards.filter_map(|(_, card)| Card::deserialize(card).ok()) {
            log.charge(card.game_id.len() + size_of::<Card>() * (1 + card.actions.len()));
            self.summaries.insert((Some(card.game_id.clone()), log.header.source.guid.clone()), (log.line, card));
        }
    }

    fn check_summaries(&self, log: &mut Log) {
        let mut sessions: HashMap<Session, Vec<&mut Run>> = HashMap::new();
        for run in log.runs.iter_mut().filter(|run| !run.moves.is_empty() && !run.actions_only) {
            sessions.entry((run.setup.game_id.clone(), run.source.guid.clone())).or_default().push(run);
        }
        for (session, runs) in sessions {
            if let Some((line, card)) = self.summaries.get(&session) {
                card.check(*line, session.1.as_ref(), runs);
            }
        }
    }
}

/// Moves on to this game and session, if the row names others than the last.
fn enter(log: &mut Log, game_id: Option<&str>, guid: Option<&str>) {
    if let Some(id) = game_id.filter(|&id| !id.is_empty() && log.header.setup.game_id.as_deref() != Some(id)) {
        if log.header.setup.game_id.is_some() {
            log.close();
            Extension::default().apply(log);
        }
        (log.header.setup.game_id, log.header.win_levels) = (Some(id.into()), None);
        log.run().into_iter().for_each(|run| run.setup.game_id = Some(id.into()));
    }
    if let Some(guid) = guid.filter(|&guid| !guid.is_empty() && log.header.source.guid.as_deref() != Some(guid)) {
        log.switch_to(guid);
        Extension::default().apply(log);
    }
}

impl Card {
    /// Compares the summary with the rows. The server's own count for each level is preferred, where it gives one.
    fn check(&self, line: u32, guid: Option<&String>, runs: Vec<&mut Run>) {
        let is_ours = |index: &usize| self.guids.get(*index).is_none_or(|own| Some(own) == guid);
        let plays: Vec<usize> =
            (0..self.actions.len()).filter(is_ours).filter(|&index| self.actions[index] > 0).collect();
        if runs.len() != plays.len() {
            return;
        }
        for (run, index) in runs.into_iter().zip(plays) {
            let (file, line) = (run.source.file.clone(), Some(line));
            let (rows, actions) = (run.counts(), self.actions[index]);
            let mut problem = Problem {
                line,
                ..Problem::new(&file, format!("the summary counts {actions} actions and the rows {}", rows.actions()))
            };
            let Some(by_level) = self.actions_by_level.get(index) else {
                problem.uncertain = true;
                run.problems.extend((actions != rows.actions()).then_some(problem));
                continue;
            };
            let mut before = 0;
            let finished = by_level
                .iter()
                .map(|&(_, so_far)| so_far.saturating_sub(std::mem::replace(&mut before, so_far)))
                .collect();
            let state = self.states.get(index).copied().filter(|&state| state == State::Win).unwrap_or(rows.state);
            let resets = self.resets.get(index).copied().or(rows.resets);
            let counts =
                Counts { finished, unfinished: actions.saturating_sub(before), resets, state, skipped: 0, ..rows };
            if (&counts.finished, counts.unfinished) != (&rows.finished, rows.unfinished) {
                problem.message += "; the summary's counts for each level are used";
                run.problems.push(problem);
            }
            run.problems.iter_mut().for_each(|problem| problem.uncertain = false);
            run.reported = Some(Reported { counts, ..Reported::default() });
        }
    }
}

/// Every action in an action list or a recording, counted or not, less the reset that opens a recording.
pub fn read_actions(file: &str, window: Window) -> Result<Vec<Action>, Problem> {
    let (mut records, mut actions, mut first) = (Records::new(window), Vec::new(), true);
    while let Some(record) =
        super::at_once(records.next_record()).map_err(|error| Problem::new(file, error.to_string()))?
    {
        let problem = |message: String| Problem { line: Some(record.line), ..Problem::new(file, message) };
        let Row { data, .. } = record.parse().map_err(problem)?;
        let is_step = data.is_step();
        let Some(input) = data.action_input else {
            if is_step && !std::mem::take(&mut first) {
                return Err(problem("this step has lost its action".into()));
            }
            continue;
        };
        let action =
            input.action().ok_or_else(|| problem("this action has no id, or is a click without x and y".into()))?;
        if !(std::mem::take(&mut first) && action == Action::Reset && data.state.is_some()) {
            actions.push(action);
        }
    }
    Ok(actions)
}
