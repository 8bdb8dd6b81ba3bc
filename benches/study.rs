//! Times the verification of 1,000 study results of 500 actions, against the minute that it is allowed.
//!
//! With `ARCSCOPE_STUDY_FILE` set, it writes the study and its results there instead, for `study-page.mjs`.

use std::rc::Rc;
use std::time::Instant;

use arcscope::board::{Action, State};
use arcscope::games::{Game, Session, built_in, built_in_infos};
use arcscope::study::{
    Collection, Decisions, Device, Event, Level, Participant, Participation, Received, Standing, Study, StudyResult,
    Verifier, admit,
};
use sha2::{Digest, Sha256};

const RESULTS: usize = 1_000;
const ACTIONS: usize = 500;
/// Playing is as slow as verifying, so only this many plays of each game are made, and handed in under many names.
const PLAYS: u32 = 5;
const ALLOWED_SECONDS: f64 = 60.0;

/// One participant's arbitrary play of the study's game at `place`, and the levels that it reached.
fn play(study: &Rc<Study>, game: &Game, place: usize, seed: u32) -> (StudyResult, Vec<Level>) {
    let mut state = Participation::new(study.clone());
    let skip = [Event::Began { time: 0, seen_before: false, checksum: 0 }, Event::GaveUp { clock: 0 }];
    let before = [Event::Consented { participant: Participant::default(), sitting: 0 }, Event::Practised];
    for event in before.iter().chain(skip.iter().cycle().take(2 * place)) {
        state.apply(event).unwrap();
    }
    let mut session = Session::resume(game, &state.run_so_far(), 0).unwrap();
    state.apply(&Event::began(&session.run, 0, false).unwrap()).unwrap();
    let offered: Vec<u8> = session.run.available.ids().collect();
    for number in 0..ACTIONS {
        let dice = Sha256::digest(format!("{seed} {number}"));
        let cell = i32::from(dice[1] % 64);
        let action = match session.run.state(number) {
            State::GameOver => Action::Reset,
            _ => Action::from_id(offered[usize::from(dice[0]) % offered.len()], Some((cell, i32::from(dice[2] % 64))))
                .unwrap(),
        };
        let clock = 1000 * number as u32;
        session.act(action, Some(i64::from(clock) + i64::from(dice[3]))).unwrap();
        state.apply(&Event::acted(&session.run, state.checksum(), clock, Device::Keyboard).unwrap()).unwrap();
    }
    let mut result = state.result().clone();
    result.attempts.drain(..place);
    (result, Level::all_of(&session.run.counts()))
}

fn main() {
    let games: Vec<Game> = built_in_infos().iter().filter_map(|info| built_in(&info.id)).collect();
    let pinned = games.iter().map(|game| admit(game, 0).unwrap()).collect();
    let study =
        Rc::new(Study { title: "Benchmark".into(), consent: "None needed.".into(), games: pinned, ..Study::default() });
    let seeds = (0..games.len()).flat_map(|place| (0..PLAYS).map(move |seed| (place, seed)));
    let plays: Vec<_> = seeds.map(|(place, seed)| play(&study, &games[place], place, seed)).collect();
    let mailbox: String = (plays.iter().cycle().take(RESULTS).zip(0..))
        .map(|((result, _), sitting)| {
            let participant = Participant { id: format!("p{sitting}"), ..Participant::default() };
            format!("Here it is:\n{}\n\n", StudyResult { participant, sitting, ..result.clone() }.to_code().unwrap())
        })
        .collect();

    if let Some(file) = std::env::var_os("ARCSCOPE_STUDY_FILE") {
        return std::fs::write(file, format!("{}\n{mailbox}", study.to_text().unwrap())).unwrap();
    }

    let start = Instant::now();
    let mut verifier = Verifier::new(games);
    let results = StudyResult::find_all(&mailbox).into_iter().map(Result::unwrap);
    let received: Vec<_> = results.map(|result| Received { checks: verifier.check(&result), result }).collect();
    let collection = Collection::of(&[&study], &received, &Decisions::new());
    let seconds = start.elapsed().as_secs_f64();

    assert_eq!(collection.entries.len(), RESULTS);
    for (entry, (_, levels)) in collection.entries.iter().zip(plays.iter().cycle()) {
        assert_eq!((&entry.standing, entry.levels), (&Standing::Counts, &levels[..]));
    }
    println!(
        "| Verify 1,000 study results of 500 actions, over the built-in games, on one core | {seconds:.1} s | \
         the minute allowed | {ALLOWED_SECONDS:.0} s | {:.1}× |",
        ALLOWED_SECONDS / seconds
    );
}
