//! Schema's `events.jsonl`.

use std::io;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::limits;
use super::log::Log;
use super::records::Record;
use super::text::{ActionId, from_seconds, offered, without_keys};
use super::window::Window;
use crate::board::{Action, Board, SIDE, State};
use crate::run::{Format, LoggedClaim, Move, Offered, PlanStep, Prediction};

/// The fields of every kind of row that matter here.
#[derive(Deserialize)]
struct Event<'a> {
    kind: String,
    ts: Option<f64>,
    game_id: Option<String>,
    model: Option<String>,
    resumed: Option<bool>,
    win_levels: Option<u32>,
    state: Option<&'a RawValue>,
    level: Option<u32>,
    legal: Option<Vec<ActionId>>,
    has_world_model: Option<bool>,
    #[serde(borrow)]
    grid: Option<&'a RawValue>,
    text: Option<String>,
    reason: Option<String>,
    plan: Option<Vec<&'a RawValue>>,
    step_index: Option<u64>,
    action: Option<ActionId>,
    x: Option<i32>,
    y: Option<i32>,
    ticks: Option<Vec<Value>>,
    surprise: Option<String>,
    predicted: Option<&'a RawValue>,
    usage: Option<Value>,
    total_cost_usd: Option<f64>,
}

/// The turn being read.
#[derive(Default)]
struct Turn {
    said: String,
    last_kind: String,
    reasoning: Option<Arc<str>>,
    planned: u32,
    taken: u32,
    has_world_model: bool,
    legal: Offered,
}

pub(super) async fn read(log: &mut Log<'_>, window: Window<'_>) -> io::Result<()> {
    log.header.labels.harness = Some(Format::Schema.name().into());
    let mut turn = Turn::default();
    log.each_record(window, |log, record| turn.event(log, record)).await
}

impl Turn {
    fn event(&mut self, log: &mut Log, record: &Record) -> Result<(), String> {
        let event: Event = record.parse()?;
        log.header.win_levels = event.win_levels.filter(|&levels| levels > 0).or(log.header.win_levels);
        match event.kind.as_str() {
            "run_started" => {
                if event.resumed != Some(true) {
                    log.close();
                }
                (log.header.setup.game_id, log.header.labels.model) = (event.game_id, event.model);
            }
            "turn_started" => {
                let legal = offered(event.legal);
                *self = Self { has_world_model: event.has_world_model == Some(true), legal, ..Self::default() };
                if log.run().is_none() {
                    let time = event.ts.map(from_seconds);
                    let opening =
                        Move { levels_done: event.level.unwrap_or(0), available: legal, time, ..Move::default() };
                    let boards = log.boards(record, event.grid);
                    log.open(&opening, boards);
                }
            }
            "text_delta" | "thinking_delta" | "turn_committed" => {
                let text = event.text.or(event.reason).unwrap_or_default();
                log.charge(text.len());
                self.said.extend([if event.kind == self.last_kind { "" } else { "\n\n" }, &text]);
                if let Some(plan) = event.plan {
                    (self.planned, self.taken) = (plan.len() as u32, 0);
                }
                self.last_kind = event.kind;
            }
            "tool_started" => self.last_kind = event.kind,
            "turn_telemetry" => {
                let usage = event.usage.unwrap_or_default();
                let tokens = usage.as_object().into_iter().flatten().filter(|(name, _)| name.ends_with("put_tokens"));
                log.spend(
                    tokens.filter_map(|(_, count)| count.as_u64()).reduce(u64::saturating_add),
                    event.total_cost_usd,
                );
            }
            "action_taken" => self.action(log, record, event)?,
            "model_mispredicted" => {
                let predicted = log.boards(record, event.predicted);
                let board = log.store(predicted).last();
                let actual = without_keys(&event.surprise.unwrap_or_default()).into();
                let logged = vec![LoggedClaim {
                    kind: "board".into(),
                    text: "as the world model predicts".into(),
                    ok: Some(false),
                    actual,
                }];
                if let Some(played) = log.last_move() {
                    played.prediction =
                        Some(Box::new(Prediction { board, logged_ok: Some(false), logged, ..Prediction::default() }));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn action(&mut self, log: &mut Log, record: &Record, event: Event) -> Result<(), String> {
        let state = event.state.and_then(|state| State::from_name(state.get().trim_matches('"')));
        let ((action, state), levels_done) =
            event.action.zip(state).zip(event.level).ok_or("this step lacks its action, state or level")?;
        let before = log.run().map(|run| (run.settled(run.moves.len()), run.levels_done(run.moves.len())));
        let (board_before, levels_before) = before.unwrap_or_default();
        let mut boards = animation(record, board_before, &event.ticks.unwrap_or_default());
        match log.boards(record, event.grid).last() {
            Some(settled) => boards.push(settled.clone()),
            None => boards.clear(),
        }
        if !self.said.is_empty() {
            self.reasoning = log.text(&std::mem::take(&mut self.said));
        }
        self.taken = self.taken.saturating_add(1);
        let action = action.at(event.x, event.y);
        // The harness logs a board only on a miss. On other steps that it checks, its silence is all there is.
        let checked = self.has_world_model
            && action != Some(Action::Reset)
            && state == State::NotFinished
            && levels_done == levels_before;
        let step = Move {
            action,
            state,
            levels_done,
            available: self.legal,
            time: event.ts.map(from_seconds),
            reasoning: self.reasoning.clone(),
            prediction: checked.then(|| Box::new(Prediction { logged_ok: Some(true), ..Prediction::default() })),
            plan: (self.taken <= self.planned).then_some(PlanStep { step: self.taken, of: Some(self.planned) }),
            ..Move::default()
        };
        event.step_index.into_iter().for_each(|index| log.numbered(index.saturating_add(1)));
        log.step(step, &boards, false);
        Ok(())
    }
}

/// The boards before the settled one: each a whole board, or cells to change in the board before it.
fn animation(record: &Record, mut board: Option<Board>, ticks: &[Value]) -> Vec<Board> {
    let next = |tick: &Value| {
        board = record.board_at(&tick["g"]).cloned().or(board.take());
        for (x, y, colour) in Vec::<(usize, usize, u8)>::deserialize(&tick["d"]).unwrap_or_default() {
            board.iter_mut().filter(|_| x < SIDE && y < SIDE).for_each(|board| board.rows_mut()[y][x] = colour);
        }
        board.clone()
    };
    ticks.iter().take(limits::BOARDS_PER_MOVE).filter_map(next).collect()
}
