//! Official scorecards. Each run on one is a run without moves. A card's `api_key` is never read.

use std::io;

use serde::Deserialize;

use super::log::Log;
use super::window::Window;
use crate::board::State;
use crate::run::{BaselineSource, Baselines, Counts, Reported};

#[derive(Deserialize)]
struct Card {
    environments: Vec<Environment>,
}

#[derive(Deserialize)]
struct Environment {
    id: String,
    runs: Vec<Line>,
}

#[derive(Deserialize)]
struct Line {
    guid: Option<String>,
    score: Option<f64>,
    levels_completed: Option<u32>,
    actions: u32,
    resets: Option<u32>,
    state: Option<State>,
    level_actions: Option<Vec<u32>>,
    /// -1 where the toolkit had none.
    level_baseline_actions: Option<Vec<i64>>,
    /// Only on our own cards.
    uncertain: Option<bool>,
}

pub(super) async fn read(log: &mut Log<'_>, window: Window<'_>) -> io::Result<()> {
    log.each_record(window, |log, record| {
        for environment in record.parse::<Card>()?.environments {
            log.header.setup.game_id = Some(environment.id);
            for line in environment.runs {
                log.check_limits().map_err(|error| error.to_string())?;
                add(log, line);
            }
        }
        Ok(())
    })
    .await
}

fn add(log: &mut Log, line: Line) {
    let mut run = log.header.header();
    let positive =
        |baselines: Vec<i64>| baselines.into_iter().map(|one| u32::try_from(one).ok()).collect::<Option<Vec<_>>>();
    let baselines = line.level_baseline_actions.and_then(positive).filter(|actions| !actions.is_empty());
    let levels_done = line.levels_completed.unwrap_or(0);
    let level_actions = line.level_actions.unwrap_or_default();
    run.actions_only = line.levels_completed.is_none() || level_actions.len() < levels_done as usize;
    let mut counts = Counts::from_levels(&level_actions, levels_done, line.state.unwrap_or_default());
    let adds_up = level_actions.is_empty() || counts.actions() == line.actions;
    (counts.unfinished, counts.resets) =
        (counts.unfinished + line.actions.saturating_sub(counts.actions()), line.resets);
    run.reported = Some(Reported { counts, score: line.score.filter(|_| baselines.is_some()), ..Reported::default() });
    run.win_levels = baselines.as_ref().map(|actions| actions.len() as u32);
    run.baselines = baselines.map(|actions| Baselines { actions, source: BaselineSource::Scorecard });
    run.source.guid = line.guid;
    log.push(run);
    if !adds_up {
        log.doubt(format!("a run's {} actions are not the sum of its levels'", line.actions));
    } else if line.uncertain == Some(true) {
        log.doubt("this run was scored from a damaged log");
    }
}
