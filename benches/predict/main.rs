//! Times the grading of claims on 100,000 moves, and world models beside the same models on CPython.

use std::process::Command;
use std::time::Instant;

use arcscope::open::{Options, open_bytes};
use arcscope::predict::model::{Fit, ModelSource, grade_model};
use arcscope::predict::{HitRates, Mark, mark_run};
use arcscope::run::Run;

const MOVES: usize = 100_000;
const PLANNER: &str = "www/static/samples/tl26-scripted-planner.jsonl.gz";
const MODELS: [(&str, &str); 2] = [
    ("an arc-skill model that draws with numpy", "www/static/samples/tl26-rules.py"),
    ("a Schema model in plain Python", "benches/predict/schema_model.py"),
];

/// The least seconds of three tries, and the answer.
fn timed<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let tries = (0..3).map(|_| {
        let started = Instant::now();
        let answer = work();
        (started.elapsed().as_secs_f64(), answer)
    });
    tries.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// The sample's second level, which has a death and a reset and about three claims a move, over and over.
fn long_run(sample: &Run) -> Run {
    let numbers =
        (1..sample.moves.len()).filter(|&number| sample.level_of(number) == 1 && sample.levels_done(number) == 1);
    let moves: Vec<_> = numbers.map(|number| sample.moves[number - 1].clone()).skip(1).collect();
    Run { moves: moves.into_iter().cycle().take(MOVES).collect(), ..sample.clone() }
}

fn main() {
    let sample = open_bytes(PLANNER, &std::fs::read(PLANNER).unwrap(), &Options::default()).runs.remove(0);
    let long = long_run(&sample);
    let (grading, rates) = timed(|| HitRates::of(&long));
    assert!(rates.moves.hit > MOVES * 9 / 10 && rates.moves.miss == 0);
    let (marking, marks) = timed(|| mark_run(&long));
    assert!(marks.iter().filter(|marks| marks.has(Mark::Repeat)).count() > MOVES / 2);
    println!("| Job | arcscope | Beside | Ratio |\n|---|--:|--:|--:|");
    println!(
        "| Grade the claims of 100,000 moves | {:.0} ms | 1,000 ms allowed | {:.1}× |",
        grading * 1e3,
        1.0 / grading
    );
    println!("| Grade them, find the step counter and mark the timeline | {:.0} ms | | |", marking * 1e3);

    let python = std::env::var("ARCSCOPE_PYTHON").expect("ARCSCOPE_PYTHON must name a Python that has numpy");
    for (name, path) in MODELS {
        let source = ModelSource::read(path, std::fs::File::open(path).unwrap()).unwrap();
        let (ours, report) = timed(|| grade_model(&source, &sample, |_| {}).unwrap());
        let output = Command::new(&python).args(["-B", "benches/predict/cpython.py", path, PLANNER]).output().unwrap();
        let (theirs, fits): (f64, usize) = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report.count(Fit::Fit), fits);
        println!(
            "| Load {name} and grade 100 moves | {:.1} ms | CPython {:.1} ms | {:.1}× |",
            ours * 1e3,
            theirs * 1e3,
            theirs / ours
        );
    }
}
