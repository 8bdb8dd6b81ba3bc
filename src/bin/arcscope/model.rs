//! `arcscope grade --model`: a world model's grades, and its search.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use arcscope::predict::action_token;
use arcscope::predict::model::{Fit, ModelReport, ModelSource, SearchOptions, grade_model, search_model};
use arcscope::run::Run;
use serde_json::json;

use crate::Outcome;
use crate::graded::{GradedClaim, GradedMove};
use crate::input::{read_text, slashed};
use crate::output::{print_json, printable, stdout, with_traceback};

#[derive(clap::Args)]
pub struct Searching {
    /// Search the model for a plan from the board after this move, where 0 is the opening, instead of grading it
    #[arg(long, value_name = "MOVE", requires = "model")]
    search: Option<usize>,
    /// Search without the model's heuristic
    #[arg(long, requires = "search")]
    breadth_first: bool,
    /// The most states to expand
    #[arg(long, value_name = "N", requires = "search", default_value_t = SearchOptions::default().max_nodes)]
    max_nodes: usize,
    /// The most time to search for
    #[arg(long, value_name = "N", requires = "search", default_value_t = SearchOptions::default().seconds)]
    seconds: u32,
}

pub fn main(path: &Path, run: &Run, searching: &Searching, all: bool, as_json: bool) -> Outcome {
    let source = ModelSource::read(&slashed(path), read_text(path)?.as_bytes())?;
    match searching.search {
        Some(number) => search(&source, run, number, searching, as_json),
        None => grade(&source, run, all, as_json),
    }
}

fn grade(source: &ModelSource, run: &Run, all: bool, as_json: bool) -> Outcome {
    let report = grade_model(source, run, |_| {}).map_err(with_traceback)?;
    print_grades(source, run, &report, all, as_json)?;
    let stopped = |number: usize| {
        format!("{}: stopped at move {}: {}", source.name, run.number_in_whole(number), report.moves[number].detail)
    };
    report.stopped_at().map_or(Ok(()), |number| Err(stopped(number).into()))
}

fn print_grades(source: &ModelSource, run: &Run, report: &ModelReport, all: bool, as_json: bool) -> Outcome {
    eprint!("{}", printable(&report.output));
    let graded = report
        .moves
        .iter()
        .enumerate()
        .filter(|&(number, grade)| number > 0 || grade.fit != Fit::Skipped || grade.is_fault());
    let first_mismatch = report.first_mismatch().map(|number| run.number_in_whole(number));
    let [fit, gap, mismatch, not_checked] =
        [Fit::Fit, Fit::Gap, Fit::Mismatch, Fit::Skipped].map(|fit| report.count(fit));
    if as_json {
        let moves = graded.map(|(number, grade)| {
            let ok = matches!(grade.fit, Fit::Fit | Fit::Mismatch).then_some(grade.fit == Fit::Fit);
            let claim = GradedClaim {
                kind: "model".into(),
                text: source.name.clone(),
                ok,
                actual: grade.detail.clone(),
                ..GradedClaim::default()
            };
            let mut graded = GradedMove { ok, claims: vec![claim], ..GradedMove::of(run, number) };
            graded.more.insert("grade".into(), grade.fit.name().into());
            graded.more.extend(grade.traceback.clone().map(|traceback| ("traceback".into(), traceback.into())));
            graded
        });
        let model = json!({
            "contract": report.contract.name(), "status": report.status(), "first_mismatch": first_mismatch,
            "fit": fit, "gap": gap, "mismatch": mismatch, "not_checked": not_checked,
        });
        return Ok(print_json(
            &json!({ "game_id": run.setup.game_id, "file": run.source.file, "model": model, "moves": moves.collect::<Vec<_>>() }),
        )?);
    }
    let mut out = stdout();
    for (number, grade) in graded.filter(|(_, grade)| all || grade.fit == Fit::Gap || grade.is_fault()) {
        writeln!(out, "{}  {}: {}", GradedMove::of(run, number).heading(), grade.fit.name(), printable(&grade.detail))?;
        if let Some(traceback) = &grade.traceback {
            writeln!(out, "{}", printable(traceback))?;
        }
    }
    let (status, contract) = (report.status(), report.contract.name());
    let first = first_mismatch.map(|number| format!("; the first mismatch is at move {number}")).unwrap_or_default();
    writeln!(
        out,
        "{status} by {contract}'s rules: {fit} fit, {gap} gap, {mismatch} mismatch, {not_checked} not checked{first}"
    )?;
    Ok(out.flush()?)
}

fn search(source: &ModelSource, run: &Run, number: usize, searching: &Searching, as_json: bool) -> Outcome {
    let Searching { breadth_first, max_nodes, seconds, .. } = *searching;
    let options = SearchOptions { use_heuristic: !breadth_first, max_nodes, seconds, clicks: Vec::new() };
    let number = number
        .checked_sub(run.number_in_whole(0))
        .filter(|&number| number <= run.moves.len())
        .ok_or("the run has no such move")?;
    let mut started = None;
    let go_on = |_| started.get_or_insert_with(Instant::now).elapsed() < Duration::from_secs(seconds.into());
    let found = search_model(source, run, number, &options, go_on).map_err(with_traceback)?;
    let actions: Vec<_> = found.plan.iter().map(|&(action, _)| action_token(action)).collect();
    if as_json {
        return Ok(print_json(&json!({ "status": found.outcome.name(), "nodes": found.nodes, "actions": actions }))?);
    }
    let mut out = stdout();
    writeln!(out, "{}", format!("{found}\n{}", actions.join(" ")).trim_end())?;
    Ok(out.flush()?)
}
