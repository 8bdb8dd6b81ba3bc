//! Damaged input is reported, input past a limit is refused, and none panics.

use std::io::{self, Read};

use arcscope::open::{Opener, Options};
use arcscope::score::{Rules, Scorecard};

use crate::saved::{gzip, zip};
use crate::writers::{self, Dice, WRITERS, made_up};
use crate::{open, read, recording};

fn with_line_cut(text: &str, number: usize) -> String {
    text.lines()
        .zip(1..)
        .map(|(line, at)| format!("{}\n", if at == number { &line[..line.len() / 2] } else { line }))
        .collect()
}

#[test]
fn a_damaged_line_is_named_and_the_rest_opens() {
    let run = read(with_line_cut(&writers::official(&made_up(1, 22)), 5));
    assert_eq!((run.moves.len(), run.problems[0].line, run.is_uncertain()), (21, Some(5), true));
    assert!(read(recording(&run)).is_uncertain(), "converting does not clear the doubt");
    let first = read(&writers::official(&made_up(1, 22))[100..]);
    assert_eq!((first.moves.len(), first.problems[0].line), (22, Some(1)));
}

#[test]
fn numbering_shows_whether_a_move_was_lost() {
    let text = writers::duck(&made_up(1, 22));
    let lost_analysis = read(with_line_cut(&text, 8));
    assert_eq!((lost_analysis.moves.len(), lost_analysis.problems.len(), lost_analysis.is_uncertain()), (22, 1, false));
    let lost_move = read(with_line_cut(&text, 9));
    assert_eq!((lost_move.moves.len(), lost_move.moves[3].action, lost_move.is_uncertain()), (22, None, true));
}

#[test]
fn a_lost_heading_in_a_text_log_is_never_silent() {
    let run = made_up(1, 9);
    let texts = [writers::prolong(&run, |cell| format!("{cell:x}"), ""), writers::retrodict(&run)];
    for (text, heading) in texts.iter().zip(["Action 9 |", "[STEP 9]"]) {
        let damaged =
            read(text.replace(heading, "?").replace("[PLAN] invocation 9", "[DIFF]").replace("[STEP 0]\nplan", "plan"));
        assert_eq!((damaged.moves.len(), damaged.is_uncertain(), damaged.settled(8)), (8, true, run.settled(8)));
    }
}

#[test]
fn a_cut_archive_gives_what_it_has() {
    let packed = gzip(writers::official(&made_up(1, 60)).as_bytes());
    let run = read(&packed[..packed.len() * 3 / 4]);
    assert!(run.moves.len() > 20 && run.is_uncertain());
}

#[test]
fn input_past_a_limit_is_refused() {
    let refusal = |reader: &mut dyn Read| {
        let mut opener = Opener::new(&|_| {});
        opener.add("log", reader);
        let opened = opener.finish(&Options::default());
        assert!(opened.runs.is_empty());
        opened.problems[0].message.clone()
    };
    let start = r#"{"data": {"action_input": {"id": 1}}}"#;
    assert!(refusal(&mut format!("{start}\n{{\"a\": \"").as_bytes().chain(io::repeat(b'a'))).contains("128 MB"));
    assert!(refusal(&mut format!("{start}\n{}", "x\n".repeat(100_001)).as_bytes()).contains("damaged lines"));
    assert!(refusal(&mut &(0..5).fold(start.as_bytes().to_vec(), |bytes, _| gzip(&bytes))[..]).contains("archives"));
    let opening =
        r#"{"data": {"action_input": {"id": "RESET"}, "state": "NOT_FINISHED", "score": 0, "full_reset": true}}"#;
    assert!(refusal(&mut opening.repeat(20_001).as_bytes()).contains("20,000 runs"));
    let deep = format!(
        r#"{{"data": {{"action_input": {{"id": 1, "reasoning": {}{}}}}}}}"#,
        "[".repeat(100_000),
        "]".repeat(100_000)
    );
    assert_eq!(read(deep).moves.len(), 1);
}

const SCRAPS: [&str; 16] = [
    "\"",
    "\n",
    "{",
    "}",
    "[",
    "]",
    ",",
    "\\",
    "é",
    "-1",
    "4294967295",
    "18446744073709551615",
    "1e999",
    "null",
    "0",
    "{\"$board\":18446744073709551615}",
];

fn mutate(dice: &mut Dice, bytes: &mut Vec<u8>) {
    // Boards are most of the bytes and the least of the logic, so most changes are made next to a field.
    let from = dice.below(bytes.len().max(1));
    let field = bytes[from..].iter().position(|byte| b":=/".contains(byte)).map(|offset| from + offset + 1);
    let at = field.filter(|_| dice.below(4) > 0).unwrap_or(from);
    let value = bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b' ').count();
    let line = |at: usize| bytes[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |feed| feed + 1);
    let other = line(dice.below(bytes.len().max(1)));
    let (range, new): (_, Vec<u8>) = match dice.below(8) {
        0 => (at..bytes.len(), Vec::new()),
        1 => (line(at).min(other)..line(at).max(other), Vec::new()),
        2 => (line(at)..line(at), bytes[other..bytes.len().min(other + 20_000)].into()),
        3 => (at..at, vec![dice.below(256) as u8]),
        _ => (at..at + value, SCRAPS[dice.below(SCRAPS.len())].into()),
    };
    bytes.splice(range, new);
}

/// `ARCSCOPE_FUZZ=N` tries N inputs instead of a few hundred.
#[test]
fn no_input_panics() {
    let run = made_up(1, 6);
    let mut samples: Vec<Vec<u8>> = WRITERS.iter().map(|(_, write)| write(&run).into()).collect();
    let runs = std::slice::from_ref(&run);
    let frameless = recording(&arcscope::run::Run { opening: 0..0, ..read(writers::taaf(runs)) }.slice(2..=5));
    let summary =
        r#"{"data": {"cards": {"a": {"game_id": "zz01-0123abcd", "actions": [6], "actions_by_level": [[[1, 2]]]}}}}"#;
    let others = [
        writers::taaf(runs),
        writers::scorecard(runs),
        writers::step_records(&run).remove(1).1,
        writers::official(&run) + summary,
        frameless,
    ];
    samples.extend(others.map(Vec::from));
    samples.extend([gzip(&samples[1]), zip(&[("a/log", &samples[1])])]);
    let rounds = std::env::var("ARCSCOPE_FUZZ").map_or(300, |rounds| rounds.parse().unwrap());
    let mut opened_runs = 0;
    for seed in 0..rounds {
        let mut dice = Dice(seed);
        let files = [(); 2].map(|()| {
            let mut bytes = samples[dice.below(samples.len())].clone();
            (0..dice.below(4)).for_each(|_| mutate(&mut dice, &mut bytes));
            bytes
        });
        let used = std::panic::catch_unwind(|| {
            let runs = open(&[("a", &files[0]), ("b", &files[1])]).runs;
            Scorecard::of(&runs, &Rules::LEADERBOARD);
            arcscope::logs::write_csv(&runs, io::sink()).unwrap();
            for run in &runs {
                arcscope::logs::write_recording(&run.slice(1..=1), io::sink()).unwrap();
                assert!((0..=run.moves.len()).all(|number| run.frames(number).end as usize <= run.boards.len()));
            }
            runs.len()
        });
        opened_runs += used.unwrap_or_else(|_| panic!("seed {seed}"));
    }
    assert!(opened_runs > rounds as usize / 2, "most of the inputs should still reach the readers");
}
