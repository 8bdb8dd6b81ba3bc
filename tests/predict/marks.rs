use arcscope::board::Rect;
use arcscope::predict::{Mark, mark_run, step_counter};

use crate::{open, sample, shared};

#[test]
fn the_sample_run_has_every_mark() {
    let run = open(sample("tl26-scripted-planner.jsonl.gz")).remove(0);
    let marks = mark_run(&run);
    let of = |number: usize| marks[number].iter().collect::<Vec<_>>();
    // The counter hides nothing from a claim: `noop` misses on the move that changed nothing else.
    assert_eq!(
        [of(1), of(2), of(3), of(4)],
        [vec![Mark::Miss], vec![Mark::Miss, Mark::NoChange], vec![Mark::NoChange], vec![Mark::Repeat]]
    );
    assert_eq!(marks[4].earlier, Some(0));
    let count = |mark| marks.iter().filter(|marks| marks.has(mark)).count();
    assert_eq!([Mark::Death, Mark::Reset, Mark::Level].map(count), [1, 1, 7]);
}

#[test]
fn finds_the_counter_and_nothing_else_in_real_logs() {
    let line = |x0, y0, x1, y1| Rect { x0, y0, x1, y1 };
    for (path, bar) in [
        ("duck/ar25-0c556536_p19_events.jsonl", line(63, 0, 64, 64)),
        ("duck/bp35-0a0ad940_p4_events.jsonl", line(0, 63, 64, 64)),
        ("duck/ft09-0d8bbf25_p0_events.jsonl", line(0, 63, 64, 64)),
        ("duck/lp85-305b61c3_p2_events.jsonl", line(0, 0, 1, 64)),
        ("duck/re86-8af5384d_p16_events.jsonl", line(0, 63, 64, 64)),
        ("derived/tr87-cd924810.jsonl", line(0, 63, 64, 64)),
        ("prolong/cd82/logs.txt", line(0, 63, 64, 64)),
        ("prolong/sc25/logs.txt", line(62, 0, 64, 64)),
    ] {
        let Some(file) = shared(&format!("logs/{path}")) else { return };
        let found = step_counter(&open(file)[0]).bounds();
        assert!(found != Rect::default() && found.union(bar) == bar, "{path}: {found:?}");
    }
}
