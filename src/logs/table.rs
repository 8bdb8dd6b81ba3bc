//! Runs as CSV, a row for each level.

use std::io::Write;

use crate::run::Run;
use crate::score::{CardRun, Rules, left_out};

const COLUMNS: [&str; 22] = [
    "run",
    "game",
    "name",
    "model",
    "harness",
    "effort",
    "set",
    "format",
    "left_out",
    "uncertain",
    "state",
    "levels_completed",
    "actions",
    "resets",
    "score",
    "baseline_source",
    "tokens",
    "cost",
    "level",
    "level_actions",
    "level_baseline",
    "level_score",
];

/// Text that a spreadsheet will not take for a formula.
pub fn inert(text: Option<&str>) -> String {
    let text = text.unwrap_or_default();
    if text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']) {
        format!("'{text}")
    } else {
        text.into()
    }
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Writes a tidy table. What is not known is left empty, never 0.
pub fn write_csv<'a>(runs: impl IntoIterator<Item = &'a Run>, out: impl Write) -> csv::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(COLUMNS)?;
    for (index, run) in runs.into_iter().enumerate() {
        let (line, labels) = (CardRun::of(run, &Rules::CURRENT), &run.labels);
        let texts = [&run.setup.game_id, &labels.name, &labels.model, &labels.harness, &labels.effort, &labels.set];
        let mut own = vec![(index + 1).to_string()];
        own.extend(texts.map(|text| inert(text.as_deref())));
        own.extend([run.source.format.name().into(), cell(left_out(run)), line.uncertain.to_string()]);
        own.extend([cell(line.state.map(|state| state.name())), cell(line.levels_completed), line.actions.to_string()]);
        own.extend([
            cell(line.resets),
            cell(line.score),
            cell(line.baseline_source),
            cell(run.tokens()),
            cell(run.cost()),
        ]);
        let actions = line.level_actions.unwrap_or_default();
        for level in 0..actions.len().max(1) {
            let baseline = line.level_baseline_actions.as_ref().and_then(|baselines| baselines.get(level));
            let score = line.level_scores.as_ref().and_then(|scores| scores.get(level));
            let cells = [cell(Some(level + 1)), cell(actions.get(level)), cell(baseline), cell(score)];
            table.write_record(own.iter().chain(&if actions.is_empty() { Default::default() } else { cells }))?;
        }
    }
    Ok(table.flush()?)
}
