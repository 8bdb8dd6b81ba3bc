//! The samples were written by the first release, and must open whole in every later one.

use arcscope::study::{Attempt, Ending, Order, Step, StudyResult, Verifier};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const STUDY_1: &str = include_str!("samples/study-1.txt");
const RESULT_1: &str = include_str!("samples/result-1.txt");
const EVENTS_1: &str = include_str!("samples/events-1.json");

fn only_result(text: &str) -> StudyResult {
    StudyResult::find_all(text).remove(0).unwrap()
}

#[test]
fn the_first_study_format_opens() {
    let study = Study::from_text(STUDY_1).unwrap();
    assert_eq!((study.title.as_str(), study.order, study.seed), ("Tiles", Order::Counterbalanced, 7));
    assert_eq!((study.soft_seconds, study.hard_seconds), (1200, 1800));
    assert_eq!(study.questions[0].choices, ["Easy", "Hard"]);
    assert_eq!(study.completion_url.as_deref(), Some("https://example.org/done"));
    assert_eq!(study.games[0].game().unwrap().source, game(TILT).source);
    assert_eq!(study.games[1].game().unwrap().source.main, "pr31.py");
    assert_eq!(study.fingerprint(), only_result(RESULT_1).study, "results name their study by this");
}

#[test]
fn the_first_result_format_opens_and_verifies() {
    let result = only_result(RESULT_1);
    assert_eq!((result.participant.id.as_str(), &result.answers[..]), ("2", &["Hard".to_owned()][..]));
    assert_eq!(result.attempts[0].ending, Some(Ending::GaveUp));
    let games = Study::from_text(STUDY_1).unwrap().games;
    let checks = Verifier::new(games.iter().map(|game| game.game().unwrap())).check(&result);
    let counts = |check: arcscope::study::Check| check.unwrap().iter().map(|level| level.actions).collect::<Vec<_>>();
    assert_eq!(checks.into_iter().map(counts).collect::<Vec<_>>(), [vec![6, 2], vec![2, 6, 5, 6, 6, 7]]);
}

#[test]
fn the_first_stored_events_resume() {
    let mut state = Participation::new(Rc::new(Study::from_text(STUDY_1).unwrap()));
    serde_json::from_str::<Vec<Event>>(EVENTS_1).unwrap().iter().for_each(|event| state.apply(event).unwrap());
    assert_eq!(state.result(), &only_result(RESULT_1));
}

#[test]
fn codes_are_found_in_a_mailbox_and_damage_is_named() {
    let code = RESULT_1.trim();
    let wrapped: String =
        code.as_bytes().chunks(40).map(|line| format!("> {}\r\n", str::from_utf8(line).unwrap())).collect();
    let text = format!("Hi, my result is:\n{wrapped}\nThanks\n2,\"{code}\",yes\nCut: {}.\n", &code[..code.len() - 9]);
    let found = StudyResult::find_all(&text);
    assert_eq!(found[..2], [Ok(only_result(code)), Ok(only_result(code))]);
    assert!(found[2].as_ref().unwrap_err().to_string().contains("cut off"));
}

#[test]
fn short_codes_cannot_unpack_without_end() {
    let code = StudyResult { answers: vec!["a".repeat(1_000_000)], ..StudyResult::default() }.to_code().unwrap();
    let (mut found, mut faults) = (arcscope::study::Found::default(), Vec::new());
    for _ in 0..2 {
        found.add(&format!("{code},").repeat(70), |fault| faults.push(fault));
    }
    assert_eq!((found.results.len(), faults.len()), (135, 5));
    assert!(faults[0].contains("limit of 128 MB"), "{faults:?}");
}

#[test]
fn a_study_that_would_mislead_is_refused() {
    let study = Study::from_text(STUDY_1).unwrap();
    let refusal = |changed: Study| changed.to_text().unwrap_err().0;
    assert!(refusal(Study { completion_url: Some("javascript:go()".into()), ..study.clone() }).contains("https://"));
    assert!(refusal(Study { hard_seconds: 5, ..study.clone() }).contains("limit"));
    assert!(refusal(Study { games: vec![study.games[0].clone(); 2], ..study }).contains("twice"));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_steps_survive_a_code(steps in prop::collection::vec((0..8u8, any::<(i32, i32)>(), any::<u32>()), 0..40)) {
        let step = |(id, cell, pause)| Step { action: Action::from_id(id, Some(cell)).unwrap(), pause };
        let attempt = Attempt { steps: steps.into_iter().map(step).collect(), ..Attempt::default() };
        let result = StudyResult { attempts: vec![attempt], ..StudyResult::default() };
        prop_assert_eq!(only_result(&result.to_code().unwrap()), result);
    }
}
