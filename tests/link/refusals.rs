//! Links that are damaged or too large.

use arcscope::link::{self, Fault, Landing, Options, RUN};
use arcscope::run::{Move, Run};

use crate::{SITE, everything, walk};

fn blank(moves: usize) -> Run {
    Run { moves: vec![Move::default(); moves], ..Run::default() }
}

#[test]
fn a_cut_or_altered_link_says_so_and_a_wrapped_one_opens() {
    let text = link::make(&walk(5), &Options::default(), SITE).unwrap();
    let (head, tail) = text.split_at(text.len() - 20);
    assert!(link::open(head).unwrap_err().to_string().starts_with("This link was cut off"));
    assert_eq!(link::open(&format!("{head}{}", tail.to_lowercase())).unwrap_err().fault, Fault::Altered);
    assert_eq!(link::open(&format!("(see {head}\r\n{tail}).")), link::open(&text));
}

#[test]
fn a_run_past_a_limit_is_refused_by_name() {
    let error = |run: &Run, options: &Options| link::make(run, options, SITE).unwrap_err().to_string();
    assert_eq!(error(&blank(100_001), &everything()), "This link holds more than the limit of 100000 moves.");
    assert!(error(&Run { win_levels: Some(1001), ..blank(1) }, &everything()).contains("1000 levels"));
    assert!(
        error(
            &blank(1),
            &Options { landing: Landing { note: "é".repeat(2001), ..Landing::default() }, ..everything() }
        )
        .contains("note")
    );
}

#[test]
fn a_small_link_cannot_claim_a_huge_run() {
    let text = link::make(&blank(60_000), &Options::default(), SITE).unwrap();
    assert_eq!(link::open(&text).unwrap().run.moves.len(), 60_000);
    let payload = RUN.open(&text).unwrap().bytes;
    assert_eq!(link::open(&RUN.seal(&payload[..40]).unwrap()).unwrap_err().fault, Fault::Overblown);
}

#[test]
fn a_small_link_cannot_repeat_a_long_text_without_end() {
    let played = Move { reasoning: Some("a".repeat(20_000).into()), ..Move::default() };
    let text = link::make(&Run { moves: vec![played; 2_000], ..Run::default() }, &everything(), SITE).unwrap();
    let payload = RUN.open(&text).unwrap().bytes;
    assert_eq!(link::open(&RUN.seal(&payload[..200]).unwrap()).unwrap_err().fault, Fault::Overblown);
}
