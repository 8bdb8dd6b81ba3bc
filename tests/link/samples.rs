//! Links that earlier releases made. Add to `samples.json`, and never change what is there: if a sample stops opening,
//! so have users' links. The checksums were taken from the recordings that the links were made of.

use arcscope::board::Action;
use arcscope::link;
use arcscope::predict::HitRates;
use serde_json::{Value, json};

#[test]
fn every_sample_opens_as_it_was_sent() {
    let samples: Vec<Value> = serde_json::from_str(include_str!("samples.json")).unwrap();
    assert!(samples.len() >= 5);
    for sample in samples {
        let link::Shared { run, landing } = link::open(sample["link"].as_str().unwrap()).unwrap();
        let mut boards = crc32fast::Hasher::new();
        (0..=run.moves.len())
            .flat_map(|number| run.frames(number))
            .for_each(|id| boards.update(run.boards.get(id).cells()));
        let actions = run.moves.iter().map(|played| match played.action.unwrap() {
            Action::Click { x, y } => format!("ACTION6 {x},{y}"),
            action => action.name().into(),
        });
        let opened = json!({
            "about": sample["about"],
            "game": run.setup.game_id,
            "first": run.number_in_whole(0),
            "last": run.number_in_whole(run.moves.len()),
            "move": run.number_in_whole(landing.at),
            "note": landing.note,
            "boards_crc32": boards.finalize(),
            "actions_crc32": crc32fast::hash(actions.collect::<Vec<_>>().join("\n").as_bytes()),
            "levels": run.counts().levels_done(),
            "actions": run.counts().actions(),
            "hits": HitRates::of(&run).moves.hit,
            "misses": HitRates::of(&run).moves.miss,
            "has_reasoning": link::has_reasoning(&run),
            "link": sample["link"],
        });
        assert_eq!(opened, sample);
    }
}
