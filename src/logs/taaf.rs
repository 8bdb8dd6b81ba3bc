//! TAAF's `benchmark.json`: every pass of every game, with actions but no boards.

use std::collections::HashMap;
use std::io;

use serde::Deserialize;

use super::log::Log;
use super::text::{ActionData, ActionId, from_seconds, parse_time};
use super::window::Window;
use crate::board::State;
use crate::run::{BaselineSource, Baselines, Counts, Format, Move, Reported, ResetRule};

#[derive(Deserialize)]
struct Benchmark {
    label: Option<String>,
    solver_label: Option<String>,
    game_runs: Vec<GameRun>,
}

#[derive(Deserialize)]
struct GameRun {
    game_id: String,
    number_of_levels: Option<u32>,
    base_actions_per_level: Option<Vec<u32>>,
    state: Option<String>,
    #[serde(default)]
    history: Vec<Entry>,
    actions_per_level: Vec<u32>,
    levels_completed: u32,
    final_score: Option<f64>,
    started_at: Option<String>,
}

#[derive(Deserialize)]
struct Entry {
    action: Input,
    generated_tokens: Option<u64>,
    uncached_input_tokens: Option<u64>,
    /// Since the run began.
    wallclock_seconds: Option<f64>,
}

#[derive(Deserialize)]
struct Input {
    id: ActionId,
    data: Option<ActionData>,
}

pub(super) async fn read(log: &mut Log<'_>, window: Window<'_>) -> io::Result<()> {
    log.header.setup.reset_rule = ResetRule::OnlyLevels;
    log.each_record(window, |log, record| {
        let benchmark: Benchmark = record.parse()?;
        log.header.labels.name = benchmark.label;
        log.header.labels.harness = benchmark.solver_label.or(Some(Format::Taaf.name().into()));
        let mut passes: HashMap<String, u32> = HashMap::new();
        for game in benchmark.game_runs {
            log.header.source.pass =
                Some(*passes.entry(game.game_id.clone()).and_modify(|pass| *pass += 1).or_default());
            if game.state.as_deref() != Some("not_started") && log.check_limits().is_ok() {
                add(log, game);
            }
        }
        Ok(())
    })
    .await
}

fn add(log: &mut Log, game: GameRun) {
    let won = matches!(game.state.as_deref(), Some("won" | "win" | "WIN"))
        || Some(game.levels_completed) == game.number_of_levels;
    let state = if won { State::Win } else { State::NotFinished };
    let mut counts = Counts::from_levels(&game.actions_per_level, game.levels_completed, state);
    let mut run = log.header.header();
    run.setup.game_id = Some(game.game_id);
    run.win_levels = game.number_of_levels;
    run.started = game.started_at.as_deref().and_then(parse_time);
    let baselines = game.base_actions_per_level.filter(|actions| !actions.is_empty());
    // Without baselines TAAF writes a score of 0, which is no published score.
    let score = game.final_score.filter(|_| baselines.is_some());
    run.baselines = baselines.map(|actions| Baselines { actions, source: BaselineSource::Log });

    let ends: Vec<u64> = counts
        .finished
        .iter()
        .scan(0, |sum, &actions| Some(*sum + u64::from(actions)).inspect(|end| *sum = *end))
        .collect();
    for (entry, number) in game.history.into_iter().zip(1..) {
        let data = entry.action.data.unwrap_or_default();
        run.moves.push(Move {
            action: entry.action.id.at(data.x, data.y),
            state: if won && ends.last() == Some(&number) { State::Win } else { State::NotFinished },
            levels_done: ends.partition_point(|&end| end <= number) as u32,
            time: run
                .started
                .zip(entry.wallclock_seconds)
                .map(|(start, seconds)| start.saturating_add(from_seconds(seconds))),
            tokens: entry.generated_tokens.into_iter().chain(entry.uncached_input_tokens).reduce(u64::saturating_add),
            ..Move::default()
        });
    }
    counts.resets = run.counts().resets.filter(|_| run.moves.len() == counts.actions() as usize);
    run.reported = Some(Reported { counts, score, ..Reported::default() });
    log.push(run);
}
