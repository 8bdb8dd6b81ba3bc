//! `arcscope score`.

use std::io::Write;

use arcscope::games::public;
use arcscope::logs::write_csv;
use arcscope::run::{BaselineSource, Run};
use arcscope::score::{CardRun, Rules, Scorecard, left_out, score_run};

use crate::Outcome;
use crate::choice::Logs;
use crate::input::refuse_problems;
use crate::output::{print_json, print_table, stdout, warn};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    logs: Logs,
    /// Print a scorecard in the official shape
    #[arg(long)]
    json: bool,
    /// Print CSV, a row for each level of each run
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Show the working for each level
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    levels: bool,
}

pub fn main(arguments: &Arguments) -> Outcome {
    let opened = arguments.logs.open()?;
    let runs = &opened.runs;
    if runs.is_empty() {
        return refuse_problems(&opened).and(Err("there is no log or scorecard here".into()));
    }
    let card = Scorecard::of(runs, &Rules::CURRENT);
    for (run, why) in runs.iter().filter_map(|run| Some((run, left_out(run)?))) {
        warn(format!("{}: left out of the total ({why})", run.source.file));
    }
    for game in card.environments.iter().filter(|game| game.score.is_none()) {
        let why = game.runs.iter().find_map(|run| run.message.as_deref()).unwrap_or_default();
        let remedy = if game.id == "unknown" { "; give it with --game" } else { "" };
        warn(format!("{} is left out of the total ({why}{remedy})", game.id));
    }
    if arguments.json {
        print_json(&card)?;
    } else if arguments.csv {
        // The CSV writer's own error would hide that a pipe was closed.
        let mut table = Vec::new();
        write_csv(runs, &mut table)?;
        std::io::stdout().write_all(&table)?;
    } else {
        let headings = [">run", "game", ">levels", ">actions", ">resets", "state", ">score", "baselines", "file"];
        print_table(&headings, &runs.iter().zip(1..).map(|(run, number)| row(run, number)).collect::<Vec<_>>())?;
        if arguments.levels {
            print_working(runs)?;
        }
        print_totals(&card, runs)?;
    }
    refuse_problems(&opened)
}

fn row(run: &Run, number: usize) -> Vec<String> {
    let line = CardRun::of(run, &Rules::CURRENT);
    let known = |value: Option<u32>| value.map_or("?".into(), |value| value.to_string());
    let missing = if run.actions_only { "no levels" } else { "no baseline" };
    let doubt = if run.is_uncertain() { " (uncertain)" } else { "" };
    let verdict = run.verification.as_ref().map(|verdict| format!(" ({verdict})")).unwrap_or_default();
    vec![
        number.to_string(),
        run.setup.game_id.clone().unwrap_or("unknown".into()),
        format!("{}/{}", known(line.levels_completed), known(run.win_levels)),
        line.actions.to_string(),
        known(line.resets),
        line.state.map_or("?", |state| state.name()).into(),
        score_run(run).map_or(missing.into(), |game| format!("{:.2}{doubt}", game.score)),
        run.baselines.as_ref().map_or("", |baselines| baselines.source.name()).into(),
        format!("{}{verdict}", run.source.file),
    ]
}

fn print_working(runs: &[Run]) -> Outcome {
    let mut rows = Vec::new();
    for (game, number) in runs.iter().zip(1..).filter_map(|(run, number): (_, u32)| Some((score_run(run)?, number))) {
        rows.extend(game.levels.iter().map(|level| {
            let score = if level.finished { format!("{:.2}", level.score) } else { "unfinished".into() };
            let counts = [number, level.level, level.actions, level.baseline].map(|count| count.to_string());
            counts.into_iter().chain([score, format!("{:.2}", level.lost)]).collect()
        }));
    }
    writeln!(std::io::stdout())?;
    Ok(print_table(&[">run", ">level", ">actions", ">baseline", ">score", ">points lost"], &rows)?)
}

fn print_totals(card: &Scorecard, runs: &[Run]) -> Outcome {
    let mut out = stdout();
    let Some(total) = card.score else {
        writeln!(out, "\nNo total: no run that counts has a human baseline.")?;
        return Ok(out.flush()?);
    };
    let games = match card.environments.len() - card.unscored.len() {
        1 => "1 game".into(),
        count => format!("{count} games"),
    };
    writeln!(
        out,
        "\nTotal {total:.2} over {games}, taking each game's best run{}",
        if card.uncertain { " (uncertain)" } else { "" }
    )?;
    let others = [
        (card.mean_over_passes, "as the mean over passes"),
        (card.score_over(public::ids()), "over all 25 public games, unplayed ones as 0"),
    ];
    for (score, how) in others {
        if let Some(score) = score.filter(|score| (score - total).abs() >= 0.005) {
            writeln!(out, "      {score:.2} {how}")?;
        }
    }
    if !card.unscored.is_empty() {
        writeln!(out, "Left out, having no score: {}", crate::output::printable(&card.unscored.join(", ")))?;
    }
    let is_public = |source| matches!(source, BaselineSource::Public | BaselineSource::PublicEarlier);
    if runs.iter().flat_map(|run| &run.baselines).any(|baselines| is_public(baselines.source)) {
        writeln!(out, "{}", public::CREDIT)?;
    }
    Ok(out.flush()?)
}
