//! The Duck harness's `<game>_p<pass>_events.jsonl`.

use std::collections::HashMap;
use std::io;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::log::Log;
use super::records::Record;
use super::text::{ActionId, number_after};
use super::window::Window;
use crate::board::State;
use crate::run::{Format, Move, PlanStep, ResetRule};

/// The sections of a transcript that the model wrote or was answered with. The prompts repeat at every step.
const KEPT: [&str; 4] = ["[THINKING]", "[ASSISTANT]", "[TOOL CALL", "[TOOL RESULT"];
const DROPPED: [&str; 4] = ["[SYSTEM PROMPT]", "[USER PROMPT]", "[MODEL RESPONSE META]", "[ANALYZER STATUS]"];

#[derive(Deserialize)]
struct Event<'a> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(borrow)]
    board: Option<&'a RawValue>,
    score: Option<u32>,
    state: Option<State>,
    action_num: Option<u64>,
    analysis_step: Option<u64>,
    action_name: Option<ActionId>,
    action_display: Option<String>,
    batch_index: Option<u32>,
    batch_size: Option<u32>,
    transcript: Option<String>,
}

/// An analysis comes after the actions that it caused, so they are joined at the end, by run and step.
#[derive(Default)]
struct Analyses {
    texts: HashMap<(usize, u64), String>,
    /// Each with the index of a move.
    moves: Vec<((usize, u64), usize)>,
}

pub(super) async fn read(log: &mut Log<'_>, window: Window<'_>) -> io::Result<()> {
    log.header.setup.reset_rule = ResetRule::OnlyLevels;
    log.header.labels.harness = Some(Format::Duck.name().into());
    let named = log.header.source.file.rsplit('/').next().and_then(|name| {
        let (id, pass) = name.split_once("_events")?.0.rsplit_once("_p")?;
        Some((id.to_owned(), pass.parse().ok()?))
    });
    (log.header.setup.game_id, log.header.source.pass) = named.unzip();
    let mut analyses = Analyses::default();
    let read = log.each_record(window, |log, record| event(log, record, &mut analyses)).await;
    let texts: HashMap<_, _> = analyses.texts.into_iter().map(|(key, text)| (key, log.text(&text))).collect();
    for (key, index) in analyses.moves {
        if let Some(played) = log.runs.get_mut(key.0.wrapping_sub(1)).and_then(|run| run.moves.get_mut(index)) {
            played.reasoning = texts.get(&key).cloned().flatten();
        }
    }
    read
}

fn event(log: &mut Log, record: &Record, analyses: &mut Analyses) -> Result<(), String> {
    let event: Event = record.parse()?;
    if let Some((step, transcript)) = event.analysis_step.zip(event.transcript) {
        let kept = readable(&transcript);
        log.charge(kept.len());
        *analyses.texts.entry((log.runs.len(), step)).or_default() += &kept;
    }
    if event.kind != "initial" && event.kind != "action" {
        return Ok(());
    }
    let (state, levels_done) = event.state.zip(event.score).ok_or("this step has no state or no score")?;
    let mut step = Move { state, levels_done, ..Move::default() };
    let boards = log.boards(record, event.board);
    if event.kind == "initial" {
        log.open(&step, boards);
        log.renumber_from(event.action_num.unwrap_or(0));
        return Ok(());
    }
    let display = event.action_display.unwrap_or_default();
    let action = event.action_name.ok_or("this step names no action")?;
    step.action = action.at(number_after(&display, "col="), number_after(&display, "row="));
    step.plan = event.batch_index.map(|step| PlanStep { step, of: event.batch_size });
    event.action_num.into_iter().for_each(|number| log.numbered(number));
    log.step(step, boards, false);
    let index = log.run().and_then(|run| run.moves.len().checked_sub(1));
    analyses.moves.extend(event.analysis_step.map(|step| (log.runs.len(), step)).zip(index));
    Ok(())
}

/// A transcript without its prompts, with code and its output fenced for Markdown.
fn readable(transcript: &str) -> String {
    let is_heading = |at: &usize| KEPT.iter().chain(&DROPPED).any(|name| transcript[*at..].starts_with(name));
    let starts = memchr::memmem::find_iter(transcript.as_bytes(), "\n[").map(|at| at + 1);
    let starts: Vec<usize> = std::iter::once(0).chain(starts).filter(is_heading).chain([transcript.len()]).collect();
    if starts.len() == 1 {
        return format!("{transcript}\n\n");
    }
    let sections = starts.array_windows().filter_map(|&[start, end]| transcript[start..end].split_once('\n'));
    let kept = sections.filter(|(heading, _)| KEPT.iter().any(|name| heading.starts_with(name)));
    kept.map(|(heading, body)| match heading.starts_with("[TOOL") {
        true => format!("{heading}\n````\n{}\n````\n\n", body.trim()),
        false => format!("{heading}\n{}\n\n", body.trim()),
    })
    .collect()
}
