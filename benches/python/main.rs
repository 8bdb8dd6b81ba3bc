//! Plain Python, and numpy on small arrays, in our interpreter, beside CPython.

use std::process::Command;
use std::time::Instant;

use arcscope::python::{Limits, Vm};

const PROGRAMS: [&str; 7] = ["calls", "arithmetic", "grids", "objects", "search", "generators", "strings"];
const ARRAYS: [&str; 7] = ["cells", "rows", "slices", "masks", "sprites", "boards", "geometry"];
const ROUNDS: usize = 5;

/// A program's answer and its time in seconds.
type Timed = (String, f64);

fn ours(source: &str, program: &str) -> Timed {
    let mut vm = Vm::new([("programs.py".to_owned(), source.into())].into(), 0);
    arcscope::numpy::MODULES.iter().for_each(|&module| vm.add_module(module));
    vm.set_limits(Limits { fuel: u64::MAX, ..Limits::default() });
    let function = vm.import_from("programs", program).expect("the programs load");
    let start = Instant::now();
    let answer = vm.call(function, &[]).and_then(|answer| vm.str(answer));
    (answer.unwrap_or_else(|error| panic!("{}", vm.traceback(&error))), start.elapsed().as_secs_f64())
}

fn cpython(python: &str, source: &str, program: &str) -> Timed {
    let timer = format!("from time import perf_counter as now\nstart = now()\nprint({program}(), now() - start)");
    let output = Command::new(python).args(["-c", &format!("{source}\n{timer}")]).output().expect("Python runs");
    let printed = String::from_utf8_lossy(&output.stdout);
    let (answer, seconds) = printed.trim().split_once(' ').expect("an answer and a time");
    (answer.to_owned(), seconds.parse().expect("a time"))
}

fn main() {
    table("Program", include_str!("programs.py"), &PROGRAMS);
    println!();
    table("Program with numpy", include_str!("arrays.py"), &ARRAYS);
}

fn table(title: &str, source: &str, programs: &[&str]) {
    let python = std::env::var("ARCSCOPE_PYTHON").expect("scripts/bench sets ARCSCOPE_PYTHON");
    println!("| {title} | arcscope | CPython | Speed |\n|---|--:|--:|--:|");
    let mut product = 1.0;
    for program in programs {
        let (mut best, mut rival) = (f64::MAX, f64::MAX);
        for _ in 0..ROUNDS {
            let (ours, theirs) = (ours(source, program), cpython(&python, source, program));
            assert_eq!(ours.0, theirs.0, "{program} gives another answer");
            (best, rival) = (best.min(ours.1), rival.min(theirs.1));
        }
        product *= rival / best;
        println!("| {program} | {:.0} ms | {:.0} ms | {:.1}× |", best * 1e3, rival * 1e3, rival / best);
    }
    println!("| Geometric mean | | | {:.1}× |", product.powf(1.0 / programs.len() as f64));
}
