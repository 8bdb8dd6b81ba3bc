//! `arcscope grade`.

use std::io::Write;
use std::path::PathBuf;

use arcscope::predict::{HitRates, Mark, Tally, Verdict, describe_move, grade_move, mark_run};
use arcscope::run::Run;
use serde::Serialize;
use serde_json::{Value, json};

use crate::choice::{Runs, only_played};
use crate::graded::GradedMove;
use crate::output::{print_json, print_table, printable, stdout, warn};
use crate::{Outcome, model};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    runs: Runs,
    /// Grade this world model instead: an arc-skill rules.py, or a Schema world model
    #[arg(long, value_name = "FILE.py")]
    model: Option<PathBuf>,
    #[command(flatten)]
    searching: model::Searching,
    /// List every move, with its marks and what it changed, and not only those with a prediction
    #[arg(long)]
    all: bool,
    /// Print JSON rather than tables
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct GradedRun<'a> {
    game_id: Option<&'a str>,
    file: &'a str,
    moves: Vec<GradedMove>,
    hit_rates: HitRates,
}

pub fn main(arguments: &Arguments) -> Outcome {
    if let Some(path) = &arguments.model {
        return model::main(path, &arguments.runs.one()?, &arguments.searching, arguments.all, arguments.json);
    }
    let runs = arguments.runs.all()?;
    let runs = only_played(&runs).map_or(&runs[..], |index| &runs[index..=index]);
    let graded: Vec<_> = runs.iter().map(|run| grade_run(run, arguments.all)).collect();
    let mut rates = HitRates::default();
    graded.iter().for_each(|run| rates.add(&run.hit_rates));
    if rates.moves.total() == 0 && !arguments.all {
        warn("no move carries a prediction; --all lists every move's marks, and --model grades a world model");
    }
    if rates.disputed > 0 {
        warn(format!("the log's own verdict differs from the boards' on {} of its moves", rates.disputed));
    }
    match (&graded[..], arguments.json) {
        ([only], true) => print_json(only)?,
        (_, true) => print_json(&json!({ "runs": graded, "hit_rates": rates }))?,
        ([only], false) => print_moves(&only.moves).and_then(|()| print_rates(&rates, Vec::new()))?,
        (_, false) => {
            let name = |number, run: &GradedRun| format!("run {number} {}", run.game_id.unwrap_or(run.file));
            print_rates(
                &rates,
                (1..).zip(&graded).map(|(number, run)| (name(number, run), run.hit_rates.moves)).collect(),
            )?;
        }
    }
    Ok(())
}

fn grade_run(run: &Run, all: bool) -> GradedRun<'_> {
    let marks = all.then(|| mark_run(run));
    let moves = (1..=run.moves.len()).filter_map(|number| {
        let grade = grade_move(run, number);
        let mut graded = (all || grade.is_some()).then(|| GradedMove::of(run, number))?;
        grade.into_iter().for_each(|grade| graded.take(grade));
        if let Some(marks) = &marks {
            graded.more.insert("marks".into(), marks[number].iter().map(Mark::name).collect());
            graded.more.insert("change".into(), describe_move(run, number).into());
        }
        Some(graded)
    });
    GradedRun {
        game_id: run.setup.game_id.as_deref(),
        file: &run.source.file,
        moves: moves.collect(),
        hit_rates: HitRates::of(run),
    }
}

/// A line for each move, and under it one for each claim.
fn print_moves(moves: &[GradedMove]) -> std::io::Result<()> {
    let mut out = stdout();
    for graded in moves {
        let mut words = vec![graded.heading()];
        words.extend((!graded.claims.is_empty()).then(|| Verdict::from_ok(graded.ok).name().into()));
        let marks = graded.more.get("marks").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
        words.extend(marks.filter(|&mark| mark != Mark::Miss.name()).map(|mark| format!("[{mark}]")));
        writeln!(out, "{}", words.join("  "))?;
        for claim in &graded.claims {
            let notes = [(claim.from_log, " (the log's verdict)"), (claim.disputed, " (the log says otherwise)")];
            let notes: String = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
            let line = format!("{} {}: {}{notes}", Verdict::from_ok(claim.ok).symbol(), claim.text, claim.actual);
            writeln!(out, "  {}", printable(&line).replace('\n', " "))?;
        }
        if let Some(change) = graded.more.get("change").and_then(Value::as_str) {
            writeln!(out, "  {change}")?;
        }
    }
    if !moves.is_empty() {
        writeln!(out)?;
    }
    out.flush()
}

fn print_rates(rates: &HitRates, mut rows: Vec<(String, Tally)>) -> std::io::Result<()> {
    rows.push(("all moves".into(), rates.moves));
    rows.extend(rates.by_level.iter().map(|(level, &tally)| (format!("level {level}"), tally)));
    rows.extend(rates.by_pace().map(|(name, tally)| (name.into(), tally)));
    rows.extend(rates.by_form.iter().map(|(form, &tally)| (format!("{form} claims"), tally)));
    let row = |(name, tally): (String, Tally)| {
        vec![name, tally.hit.to_string(), tally.miss.to_string(), tally.not_checked.to_string(), tally.percent()]
    };
    print_table(&["", ">hit", ">miss", ">not checked", ">hit rate"], &rows.into_iter().map(row).collect::<Vec<_>>())
}
