//! Writes a run as arc-skill's `events.jsonl`: compact lines with sorted keys.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::text::format_time;
use crate::board::{Action, Board};
use crate::predict::{Claim, grade_move};
use crate::run::Run;

fn refusal(number: usize, what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, format!("arc-skill's format cannot hold move {number}: {what}"))
}

/// Writes `run` with its claims and our grades of them. The format has no place for the game's id, for notes or for
/// predicted boards. It fails on a move without its action or its boards, or with a cell outside 0 to 15.
pub fn write_events(run: &Run, mut out: impl Write) -> io::Result<()> {
    for number in 0..=run.moves.len() {
        let played = run.get(number);
        let action =
            played.map(|played| played.action.ok_or_else(|| refusal(number, "its action is unknown"))).transpose()?;
        let frames: Option<Vec<_>> = run.frames(number).map(|id| hex_rows(&run.boards.get(id))).collect();
        let frames = frames.ok_or_else(|| refusal(number, "it has a cell outside 0 to 15"))?;
        if frames.is_empty() {
            return Err(refusal(number, "it has no board"));
        }
        let mut event = json!({
            "id": number,
            "timestamp": format_time(played.map_or(run.started, |played| played.time).unwrap_or(0)),
            "action": action.map_or("START", Action::name),
            "data": if let Some(Action::Click { x, y }) = action { json!({ "x": x, "y": y }) } else { Value::Null },
            "counts_action": played.is_some(),
            "state": run.state(number),
            "levels_completed": run.levels_done(number),
            "level_before": number.checked_sub(1).map(|before| run.levels_done(before)),
            "win_levels": run.win_levels,
            "available_actions": played.map_or(run.available, |played| played.available).ids().collect::<Vec<_>>(),
            "note": played.and_then(|played| played.reasoning.as_deref()).unwrap_or_default(),
            "n_frames": frames.len(),
            "frames": frames,
        });
        add_prediction(run, number, &mut event);
        event.sort_all_objects();
        serde_json::to_writer(&mut out, &event)?;
        writeln!(out)?;
    }
    out.flush()
}

fn hex_rows(board: &Board) -> Option<Vec<String>> {
    board.rows().iter().map(|row| row.iter().map(|&cell| char::from_digit(cell.into(), 16)).collect()).collect()
}

fn add_prediction(run: &Run, number: usize, event: &mut Value) {
    let prediction = run.get(number).and_then(|played| played.prediction.as_deref());
    let Some((prediction, grade)) = prediction.zip(grade_move(run, number)) else { return };
    let cells = prediction.cells.iter().map(|&cell| Claim::from(cell).to_string());
    let parts: Vec<_> = prediction.claims.iter().cloned().chain(cells).collect();
    if parts.is_empty() {
        return;
    }
    let claims = grade.claims.iter().filter(|graded| graded.claim.is_some() || graded.from_log);
    let entries = claims.clone().map(|graded| {
        let (ok, actual) = (graded.finding.verdict.ok(), &graded.finding.actual);
        let mut entry = json!({ "kind": graded.kind, "text": graded.text, "ok": ok, "actual": actual });
        graded.claim.into_iter().flat_map(Claim::numbers).for_each(|(name, number)| entry[name] = number.into());
        entry
    });
    let verdicts: Option<Vec<bool>> = claims.map(|graded| graded.finding.verdict.ok()).collect();
    event["predict"] = parts.join("; ").into();
    event["predict_ok"] = verdicts.filter(|all| !all.is_empty()).map(|all| !all.contains(&false)).into();
    event["grade"] = entries.collect();
}
