use std::collections::HashMap;

use arcscope::study::{Ending, Order, OutOfTurn, Practice};

use super::*;

#[test]
fn a_participant_goes_through_every_stage_once() {
    let mut script = Script::join(&study_of(&[game(TILT), game(PRISM)]), "p", 1);
    assert_eq!(script.state.stage(), Stage::Ready(0));
    script.play(&solution(TILT));
    assert_eq!(script.state.stage(), Stage::Ready(1));
    script.play(&solution(PRISM)[..3]).apply(Event::GaveUp { clock: 9000 });
    assert_eq!(script.state.stage(), Stage::Questions);
    assert!(!script.state.result().finished);
    assert_eq!(script.state.apply(&Event::Answered(Vec::new())), Err(OutOfTurn));
    script.apply(Event::Answered(vec!["Fine".into()]));

    let result = script.state.result().clone();
    assert!(result.finished);
    let endings: Vec<_> = result.attempts.iter().map(|attempt| (attempt.ending, attempt.checksums.len())).collect();
    assert_eq!(endings, [(Some(Ending::Won), 7), (Some(Ending::GaveUp), 2)]);
    for event in &script.events {
        assert_eq!(script.state.apply(event), Err(OutOfTurn), "there is no second attempt");
    }
    assert_eq!(script.state.result(), &result);
}

#[test]
fn resuming_midway_gives_the_same_result_as_playing_through() {
    let (study, actions) = (study_of(&[game(TILT)]), slow_solution(TILT, 2));
    let (mut whole, mut first) = (Script::join(&study, "p", 1), Script::join(&study, "p", 1));
    whole.play(&actions);
    first.play(&actions[..10]);

    let mut resumed = Script { state: Participation::new(Rc::new(study)), events: Vec::new(), time: first.time };
    first.events.into_iter().for_each(|event| resumed.apply(event));
    assert_eq!(resumed.play(&actions[10..]).state.result(), whole.state.result());
}

#[test]
fn the_hard_limit_ends_a_game_and_the_soft_one_does_not() {
    let mut script = Script::join(&study_of(&[game(TILT)]), "p", 1);
    script.play(&[Action::Up]).apply(Event::Waited { clock: 30 * 60_000 - 1 });
    assert_eq!(script.state.stage(), Stage::Playing(0));
    script.apply(Event::Waited { clock: 30 * 60_000 });
    assert_eq!(script.state.result().attempts[0].ending, Some(Ending::TimeUp));
}

#[test]
fn counterbalancing_evens_out_places_and_neighbours() {
    let pinned = study_of(&[game(TILT)]).games.remove(0);
    for count in 2..=7 {
        let study = Study { games: vec![pinned.clone(); count], order: Order::Counterbalanced, ..Study::default() };
        let (mut places, mut neighbours) = (HashMap::new(), HashMap::new());
        for participant in 1..=2 * count {
            let order = study.order_for(&participant.to_string());
            order.iter().enumerate().for_each(|(place, &game)| *places.entry((place, game)).or_insert(0) += 1);
            order.windows(2).for_each(|pair| *neighbours.entry((pair[0], pair[1])).or_insert(0) += 1);
        }
        assert_eq!((places.len(), neighbours.len()), (count * count, count * (count - 1)));
        assert!(places.values().chain(neighbours.values()).all(|&times| times == 2), "{count} games");
    }
}

#[test]
fn practice_offers_only_the_studys_controls() {
    let mut practice = Practice::new(&study_of(&[game(PRISM)]));
    let opening = practice.frame();
    assert_eq!(opening.available, [6]);
    practice.act(Action::Click { x: 63, y: 0 });
    assert_ne!(practice.frame().boards[0].get(63, 0), opening.boards[0].get(63, 0));
    assert_eq!(practice.checklist().iter().map(|&(_, tried)| tried).collect::<Vec<_>>(), [true, false]);
    practice.act(Action::Reset);
    assert_eq!(practice.frame(), opening);
}
