//! arc-skill's `events.jsonl`, and ASSAY's journals, which add to its fields.

use std::io;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::log::Log;
use super::records::Record;
use super::text::{ActionData, ActionId, Text, offered, parse_time, without_keys};
use super::window::Window;
use crate::board::State;
use crate::run::{Format, LoggedClaim, Move, PlanStep, Prediction, Run};

#[derive(Deserialize)]
struct Event<'a> {
    id: Option<u64>,
    timestamp: Option<Text<'a>>,
    action: Text<'a>,
    data: Option<ActionData>,
    counts_action: bool,
    state: State,
    levels_completed: u32,
    win_levels: Option<u32>,
    available_actions: Option<Vec<ActionId>>,
    #[serde(borrow)]
    frames: Option<&'a RawValue>,
    note: Option<Text<'a>>,
    predict: Option<Text<'a>>,
    predict_ok: Option<bool>,
    grade: Option<Vec<Grade>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Grade {
    kind: String,
    text: String,
    ok: Option<bool>,
    actual: Value,
    /// Only ASSAY has it.
    bucket: Option<String>,
}

pub(super) async fn read(log: &mut Log<'_>, window: Window<'_>) -> io::Result<()> {
    log.header.labels.harness = Some(Format::ArcSkill.name().into());
    log.each_record(window, event).await
}

fn event(log: &mut Log, record: &Record) -> Result<(), String> {
    let event: Event = record.parse()?;
    let mut step = Move {
        state: event.state,
        levels_done: event.levels_completed,
        available: offered(event.available_actions),
        time: event.timestamp.as_deref().and_then(parse_time),
        ..Move::default()
    };
    log.header.win_levels = event.win_levels.filter(|&levels| levels > 0).or(log.header.win_levels);
    let boards = log.boards(record, event.frames);
    if !event.counts_action {
        if &*event.action == "START" {
            log.open(&step, boards);
        }
        event.id.into_iter().for_each(|id| log.renumber_from(id));
        return Ok(());
    }
    let data = event.data.unwrap_or_default();
    let action = ActionId::named(&event.action).ok_or("this action is not one of ARC-AGI-3's")?;
    step.action = action.at(data.x, data.y);
    step.reasoning = log.text(&event.note.unwrap_or_default());
    let grades = event.grade.unwrap_or_default();
    let is_assay = grades.iter().any(|grade| grade.bucket.is_some());
    let logged = grades.into_iter().map(|Grade { kind, text, ok, actual, .. }| {
        let actual = actual.as_str().map_or_else(|| actual.to_string(), String::from);
        LoggedClaim { kind, text: without_keys(&text).into(), ok, actual: without_keys(&actual).into() }
    });
    step.prediction = event.predict.map(|claims| {
        let claims = Some(without_keys(&claims).into());
        Box::new(Prediction { claims, logged_ok: event.predict_ok, logged: logged.collect(), ..Prediction::default() })
    });
    event.id.into_iter().for_each(|id| log.numbered(id));
    log.step(step, boards, false);
    if let Some(run) = log.run().filter(|run| is_assay && run.source.format != Format::Assay) {
        (run.source.format, run.labels.harness) = (Format::Assay, Some(Format::Assay.name().into()));
    }
    Ok(())
}

#[derive(Deserialize)]
struct Receipt {
    kind: String,
    start_event: usize,
    end_event: usize,
    #[serde(default)]
    steps: Vec<ReceiptStep>,
}

#[derive(Deserialize)]
struct ReceiptStep {
    ok: Option<bool>,
    problem: Option<String>,
}

/// Adds what `activity.jsonl` says: which presses were single and which planned, and how a solver's steps fared.
/// False if it holds no receipts.
pub fn add_receipts(run: &mut Run, activity: &str) -> bool {
    let receipts = activity.lines().filter_map(|line| serde_json::from_str::<Receipt>(line).ok());
    let mut done = 0;
    for receipt in receipts.filter(|receipt| receipt.kind == "act" || receipt.kind == "commit") {
        let Some(moves) =
            run.moves.get_mut(receipt.start_event..receipt.end_event).filter(|_| receipt.start_event >= done)
        else {
            continue;
        };
        done = receipt.end_event;
        let planned = receipt.kind == "commit";
        for (index, played) in moves.iter_mut().enumerate() {
            played.plan = planned.then_some(PlanStep { step: index as u32 + 1, of: None });
            if let (None, Some(step)) = (&played.prediction, receipt.steps.get(index)) {
                let (kind, text) = ("plan".into(), "as rules.py predicts".into());
                let logged = vec![LoggedClaim {
                    kind,
                    text,
                    ok: step.ok,
                    actual: without_keys(step.problem.as_deref().unwrap_or_default()).into(),
                }];
                played.prediction = Some(Box::new(Prediction { logged_ok: step.ok, logged, ..Prediction::default() }));
            }
            played.prediction.iter_mut().for_each(|prediction| prediction.planned = Some(planned));
        }
    }
    done > 0
}
