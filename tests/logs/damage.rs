//! Damaged input is reported, and input past a limit is refused.

use std::io::{self, Read};

use arcscope::open::{Opener, Options};

use crate::saved::gzip;
use crate::writers::{self, made_up};
use crate::{read, recording};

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

#[test]
fn steps_inside_a_plan_that_never_ends_are_missed() {
    let text = writers::retrodict(&made_up(1, 9));
    let (before, after) = text.rsplit_once("[END PLAN]").unwrap();
    let run = read([before, after].concat());
    assert!(run.moves.len() < 9 && run.is_uncertain());
}
