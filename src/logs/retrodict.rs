//! Retrodict's `log.txt`, and the `transcript.jsonl` that holds what its model expected.

use std::io;
use std::sync::Arc;

use serde::Deserialize;

use super::grids::{Grids, spaced_row};
use super::limits;
use super::log::Log;
use super::text::{ActionId, number_after, offered};
use super::window::Window;
use crate::board::{Action, Board, Row, SIDE, State};
use crate::run::{ExpectedCell, Format, Move, PlanStep, Prediction, Run};

/// One step's section, as far as it has been read.
#[derive(Default)]
struct Section {
    line: u32,
    number: Option<u64>,
    step: Move,
    /// Whether it has had its action, levels and state.
    seen: [bool; 3],
    rows: Vec<Row>,
    boards: usize,
}

/// The plan being played.
#[derive(Default)]
struct Playing {
    reasoning: Option<Arc<str>>,
    length: Option<u32>,
    taken: u32,
}

pub(super) async fn read(log: &mut Log<'_>, mut window: Window<'_>) -> io::Result<()> {
    log.header.labels.harness = Some(Format::Retrodict.name().into());
    let (mut grids, mut playing) = (Grids::default(), Playing::default());
    let (mut section, mut plan): (Option<Section>, Option<String>) = (None, None);
    while let Some((number, line)) = window.next_line().await? {
        if let Some(section) = section.as_mut().filter(|_| !line.starts_with(b"[")) {
            let row = grids.row(section.rows.len() % SIDE, line, spaced_row);
            section.rows.extend(
                row.filter(|_| section.boards <= limits::BOARDS_PER_MOVE && section.rows.len() < section.boards * SIDE),
            );
            continue;
        }
        let line = String::from_utf8_lossy(line);
        if let Some(text) = plan.take_if(|_| line == "[END PLAN]") {
            let listed = text.rsplit_once("plan: ").map(|(_, actions)| actions.split_whitespace().count());
            let length = Reply::of(&text).map(|reply| reply.plan.len()).or(listed).map(|length| length as u32);
            playing = Playing { reasoning: log.text(&text), length, taken: 0 };
        } else if let Some(text) = &mut plan {
            log.charge(line.len() + 1);
            text.extend([&line, "\n"]);
        } else if line.starts_with("[PLAN]") || line.starts_with("[STEP ") {
            section.take().into_iter().for_each(|ended| ended.finish(log, &mut playing));
            match line.starts_with("[PLAN]") {
                true => plan = Some(String::new()),
                false => {
                    section = Some(Section { line: number, number: number_after(&line, "[STEP"), ..Section::default() })
                }
            }
        } else if let Some(section) = &mut section {
            // A second action shows that the line which began its step is lost.
            if line.starts_with("[ACTION]") && section.seen[0] {
                std::mem::replace(section, Section { line: number, ..Section::default() }).finish(log, &mut playing);
            }
            section.field(log, &line);
        }
        log.check_limits()?;
    }
    section.into_iter().for_each(|last| last.finish(log, &mut playing));
    // After any other plan that has lost its end, the next step's number shows the gap.
    if plan.is_some_and(|text| text.contains("\n[ACTION] ")) {
        log.doubt("the plan after this step has no [END PLAN], so the steps that follow it are not read");
    }
    for run in &mut log.runs {
        for start in plan_starts(run) {
            let reply = run.moves[start].reasoning.as_deref().and_then(Reply::of);
            reply.into_iter().for_each(|reply| reply.apply(run, start));
        }
    }
    Ok(())
}

impl Section {
    fn field(&mut self, log: &mut Log, line: &str) {
        let (name, value) = line.split_once(' ').unwrap_or((line, ""));
        match name {
            "[ACTION]" => {
                let id = value.split_whitespace().next().and_then(ActionId::named);
                self.step.action = id.and_then(|id| id.at(number_after(value, "x="), number_after(value, "y=")));
                self.seen[0] = id.is_some();
            }
            "[BOARD]" => self.boards += 1,
            "[LEVELS]" => {
                let done = number_after(value, "");
                (self.step.levels_done, self.seen[1]) = (done.unwrap_or(0), done.is_some());
                log.header.win_levels = number_after(value, "/").filter(|&levels| levels > 0).or(log.header.win_levels);
            }
            "[STATE]" => {
                let state = State::from_name(value.trim());
                (self.step.state, self.seen[2]) = (state.unwrap_or_default(), state.is_some());
            }
            "[AVAILABLE]" => self.step.available = offered(value.split_whitespace().map(ActionId::named).collect()),
            _ => {}
        }
    }

    fn finish(mut self, log: &mut Log, playing: &mut Playing) {
        log.line = self.line;
        let Some(number) = self.number.filter(|_| self.seen == [true; 3]) else {
            return log.damage("this step lacks its number, action, levels or state");
        };
        if self.rows.len() != self.boards * SIDE {
            log.note("a board of this step is not 64 rows of 64 cells, so its boards are left out");
            self.rows.clear();
        }
        let boards: Vec<Board> =
            self.rows.chunks(SIDE).filter_map(|rows| Board::from_cells(rows.as_flattened())).collect();
        // The harness itself sends the reset after a lost game.
        if log.last_move().is_some_and(|last| last.state == State::GameOver) {
            *playing = Playing::default();
        }
        playing.taken = playing.taken.saturating_add(1);
        self.step.reasoning = playing.reasoning.clone();
        self.step.plan = playing.reasoning.as_ref().map(|_| PlanStep { step: playing.taken, of: playing.length });
        if number == 0 {
            log.close();
        }
        log.numbered(number);
        log.step(self.step, &boards, false);
    }
}

/// The JSON that ends a reply of the model.
#[derive(Deserialize)]
struct Reply {
    plan: Vec<Planned>,
    reasoning: Option<String>,
    expect_levels: Option<u32>,
}

#[derive(Deserialize)]
struct Planned {
    action: ActionId,
    x: Option<i32>,
    y: Option<i32>,
    expect: Option<Vec<(i32, i32, u8)>>,
}

impl Planned {
    fn action(&self) -> Option<Action> {
        self.action.at(self.x, self.y)
    }
}

/// The indices of the moves that begin plans.
fn plan_starts(run: &Run) -> Vec<usize> {
    (0..run.moves.len()).filter(|&index| run.moves[index].plan.is_some_and(|plan| plan.step == 1)).collect()
}

impl Reply {
    fn of(text: &str) -> Option<Self> {
        let block = text.rsplit_once("[ACTIONS]")?.1;
        serde_json::Deserializer::from_str(&block[block.find('{')?..]).into_iter().next()?.ok()
    }

    /// Puts the expectations on the moves that played this plan, from the index `start`.
    fn apply(&self, run: &mut Run, start: usize) {
        for (offset, planned) in self.plan.iter().enumerate() {
            let levels_before = run.levels_done(start + offset);
            let is_next = |played: &&mut Move| {
                played.action == planned.action() && played.plan.is_some_and(|plan| plan.step as usize == offset + 1)
            };
            let Some(played) = run.moves.get_mut(start + offset).filter(is_next) else { return };
            // After a level or the game ends the board is another one, and the harness does not check it.
            let goes_on = played.levels_done == levels_before && played.state == State::NotFinished;
            let cells = planned.expect.iter().flatten().filter(|_| goes_on).map(|&(x, y, colour)| ExpectedCell {
                x,
                y,
                colour,
            });
            let levels_done = self.expect_levels.filter(|_| offset + 1 == self.plan.len());
            let prediction = Prediction { cells: cells.collect(), levels_done, ..Prediction::default() };
            played.prediction = (prediction != Prediction::default()).then(|| Box::new(prediction));
        }
    }
}

#[derive(Deserialize)]
struct Invocation {
    text: String,
    input_tokens: Option<u64>,
    output_tokens: Option<u64>,
}

/// Adds the expectations and tokens in `transcript.jsonl`. False if none of its replies is a plan of this run.
pub fn add_transcript(run: &mut Run, transcript: &str) -> bool {
    let calls = transcript.lines().filter_map(|line| serde_json::from_str::<Invocation>(line).ok());
    let (mut starts, mut tokens, mut joined) = (plan_starts(run).into_iter().peekable(), 0u64, false);
    for call in calls {
        tokens = tokens.saturating_add(call.input_tokens.unwrap_or(0)).saturating_add(call.output_tokens.unwrap_or(0));
        let Some(reply) = Reply::of(&call.text) else { continue };
        // A reply that the harness turned down is in the transcript but not in the log.
        let is_logged = |&start: &usize| {
            let played = &run.moves[start];
            let reasoning = super::without_keys(reply.reasoning.as_deref().unwrap_or_default().trim());
            reply.plan.first().is_some_and(|first| first.action() == played.action)
                && played.plan.is_some_and(|plan| plan.of.is_none_or(|of| of as usize <= reply.plan.len()))
                && played
                    .reasoning
                    .as_deref()
                    .is_some_and(|text| text.starts_with(reasoning.lines().next().unwrap_or_default().trim_end()))
        };
        if let Some(start) = starts.next_if(is_logged) {
            reply.apply(run, start);
            (run.moves[start].tokens, joined) = (Some(std::mem::take(&mut tokens)), true);
        }
    }
    joined
}
