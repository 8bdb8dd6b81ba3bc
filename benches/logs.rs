//! Times the opening of every log format, at two sizes, beside a plain reading of the same text: `serde_json` for the
//! JSON formats, and splitting lines into cells for the others.
//!
//! With `ARCSCOPE_LOG_FOLDER` set, it writes the larger logs there instead, for `logs-page.mjs`.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/logs/writers.rs"]
mod writers;

use std::hint::black_box;
use std::time::Instant;

use arcscope::open::{Options, open_bytes};
use serde_json::Value;

const MOVES: usize = 2_000;

/// The least of a few timings, in milliseconds.
fn time(repeats: usize, work: impl Fn()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..repeats).map(once).fold(f64::MAX, f64::min)
}

fn plainly(text: &str) {
    if text.starts_with('{') {
        serde_json::Deserializer::from_str(text).into_iter::<Value>().for_each(|row| drop(black_box(row.unwrap())));
    } else {
        let row = |line: &str| match line.len() {
            64 => line.chars().map(|cell| "$8#hqOCznf(G->I\"".find(cell).map_or(0, |value| value as u8)).collect(),
            _ => line.split_whitespace().filter_map(|cell| cell.parse().ok()).collect(),
        };
        black_box(text.lines().map(row).collect::<Vec<Vec<u8>>>());
    }
}

fn main() {
    let taaf: writers::Writer = |run| writers::taaf(&vec![run.clone(); 20]);
    let formats = || writers::WRITERS.into_iter().chain([("TAAF, 20 passes", taaf)]);
    if let Some(folder) = std::env::var_os("ARCSCOPE_LOG_FOLDER") {
        for ((name, write), seed) in formats().zip(1..) {
            std::fs::write(std::path::Path::new(&folder).join(name), write(&writers::made_up(seed, MOVES))).unwrap();
        }
        return;
    }
    println!("| Opening a log | arcscope | Baseline | Its time | Speed-up |\n|---|--:|---|--:|--:|");
    for (name, write) in formats() {
        for moves in [MOVES / 10, MOVES] {
            let run = writers::made_up(1, moves);
            let text = write(&run);
            let open = || {
                open_bytes("log", text.as_bytes(), &Options { game: Some(writers::GAME.into()), ..Options::default() })
            };
            assert_eq!(open().runs[0].counts().finished, run.counts().finished, "{name}");
            let (ours, theirs) = (time(5, || drop(open())), time(2, || plainly(&text)));
            let baseline = if text.starts_with('{') { "serde_json values" } else { "lines split into cells" };
            let size = text.len() as f64 / 1e6;
            println!(
                "| {name}, {moves} moves, {size:.1} MB | {ours:.1} ms | {baseline} | {theirs:.1} ms | {:.1}× |",
                theirs / ours
            );
        }
    }
}
