//! The `reasoning` of an official recording, which is any JSON that the agent sent: prose, predictions and costs.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::limits;
use super::log::Log;
use super::records::Record;
use super::text::without_keys;
use crate::run::{ExpectedCell, LoggedClaim, Move, PlanStep, Prediction, Run};

/// Fields that hold prose, in the order in which they are shown.
const PROSE: [&str; 7] = ["because", "text", "reason", "reasoning", "thought", "output", "world_model"];

/// Fills in what `raw` says about `step`. `said` is what the model said before it, in rows of its own.
pub fn read(log: &mut Log, record: &Record, raw: Option<&RawValue>, mut said: String, step: &mut Move) {
    let mut parse = |text: &str| {
        if text.len() > limits::REASONING_BYTES && !text.starts_with('"') {
            log.note(
                "this reasoning is past the limit of 4 MB of JSON: it is kept as text, and no prediction in it is read",
            );
            return None;
        }
        serde_json::from_str::<Value>(text).ok()
    };
    let mut value = raw.map_or(Value::Null, |raw| parse(raw.get()).unwrap_or_else(|| raw.get().into()));
    if let Some(inner) = value.as_str().filter(|text| text.starts_with('{')).and_then(parse) {
        value = inner;
    }
    match value {
        Value::Null => {}
        Value::String(text) if said.is_empty() => said = text,
        Value::String(text) => said += &text,
        Value::Object(mut fields) => {
            take_facts(log, record, &mut fields, step);
            for name in PROSE {
                let Some(field) = fields.get(name) else { continue };
                if let Some(text) = field.get("reason").unwrap_or(field).as_str().or(field.as_null().map(|()| "")) {
                    said.extend([text, "\n\n"]);
                    fields.shift_remove(name);
                }
            }
            if !fields.is_empty() {
                // Indents can make deep JSON hundreds of times as long.
                let (rest, is_long) = (Value::Object(fields), raw.is_some_and(|raw| raw.get().len() > 1 << 18));
                said += &if is_long { format!("```json\n{rest}\n```") } else { format!("```json\n{rest:#}\n```") };
            }
        }
        other => said += &other.to_string(),
    }
    step.reasoning = log.text(&said);
}

/// Moves what is not prose from `fields` to `step`.
fn take_facts(log: &mut Log, record: &Record, fields: &mut Map<String, Value>, step: &mut Move) {
    if let Some(predict) = fields.shift_remove("predict") {
        step.prediction = prediction(log, record, &predict).map(Box::new);
    }
    if let Some(usage) = fields.shift_remove("usage") {
        let parts = ["input_tokens", "output_tokens"].iter().filter_map(|name| usage[name].as_u64());
        step.tokens = usage["total_tokens"].as_u64().or(parts.reduce(u64::saturating_add));
    }
    if let Some(cost) = fields.shift_remove("cost") {
        step.cost = cost.get("total_cost").unwrap_or(&cost).as_f64();
    }
    let small = |value: &Value| u32::try_from(value.as_u64()?).ok();
    let arc_skill = fields
        .shift_remove("plan_step")
        .as_ref()
        .and_then(small)
        .map(|index| PlanStep { step: index.saturating_add(1), of: None });
    let prolong = fields.get("plan").and_then(|plan| plan["step"].as_str()?.split_once('/'));
    step.plan =
        prolong.and_then(|(step, of)| Some(PlanStep { step: step.parse().ok()?, of: of.parse().ok() })).or(arc_skill);
    if step.plan.is_some() {
        fields.shift_remove("plan");
        fields.shift_remove("aggregate");
    }
}

/// `predict` is claims as text, or an object with any of the fields that [`write`] gives it.
fn prediction(log: &mut Log, record: &Record, predict: &Value) -> Option<Prediction> {
    let claims = predict.get("claims").unwrap_or(predict).as_str().map(|text| without_keys(text).into());
    let cells = Vec::<(i32, i32, u8)>::deserialize(&predict["cells"]).unwrap_or_default();
    let board = record.board_at(&predict["board"]).filter(|_| log.run().is_some());
    let found = Prediction {
        claims,
        board: board.map(|board| log.store(std::slice::from_ref(board)).start),
        cells: cells.into_iter().map(|(x, y, colour)| ExpectedCell { x, y, colour }).collect(),
        levels_done: u32::deserialize(&predict["levels_completed"]).ok(),
        logged_ok: predict["ok"].as_bool(),
        logged: Vec::<LoggedClaim>::deserialize(&predict["grade"]).unwrap_or_default(),
        planned: predict["planned"].as_bool(),
    };
    let is_given = |name: &str| !predict[name].is_null();
    if (is_given("board") && found.board.is_none()) || (predict["cells"].get(0).is_some() && found.cells.is_empty()) {
        log.note("this prediction's board is not 64 rows of 64 cells, or its cells are not [x, y, colour]");
    }
    (found != Prediction::default()).then_some(found)
}

/// The `reasoning` from which [`read`] gets `played` back.
pub fn write(run: &Run, played: &Move) -> Value {
    let predict = played.prediction.as_deref().map(|prediction| {
        let board = prediction.board.map(|id| run.boards.get(id));
        let cells: Vec<_> = prediction.cells.iter().map(|cell| (cell.x, cell.y, cell.colour)).collect();
        let fields = without_blanks(json!({
            "claims": prediction.claims,
            "board": board.as_ref().map(|board| board.rows().iter().map(|row| &row[..]).collect::<Vec<_>>()),
            "cells": cells,
            "levels_completed": prediction.levels_done,
            "ok": prediction.logged_ok,
            "grade": prediction.logged,
            "planned": prediction.planned,
        }));
        if fields == json!({ "claims": prediction.claims }) { json!(prediction.claims) } else { fields }
    });
    let plan = played.plan.map(|plan| format!("{}/{}", plan.step, plan.of.map_or("?".into(), |of| of.to_string())));
    without_blanks(json!({
        "predict": predict,
        if played.prediction.is_some() { "because" } else { "text" }: played.reasoning.as_deref(),
        "plan": plan.map(|step| json!({ "step": step })),
        "usage": played.tokens.map(|tokens| json!({ "total_tokens": tokens })),
        "cost": played.cost.map(|cost| json!({ "total_cost": cost })),
    }))
}

/// An object without its nulls and empty lists, or null if that is all it has.
fn without_blanks(mut object: Value) -> Value {
    let Some(fields) = object.as_object_mut() else { return object };
    fields.retain(|_, value| !value.is_null() && value.as_array().is_none_or(|list| !list.is_empty()));
    if fields.is_empty() { Value::Null } else { object }
}
