//! Studies and their results, from their text to their baselines.

use std::rc::Rc;

use arcscope::link::Envelope;
use arcscope::study::{
    Collection, Decisions, Found, Participation, RESULT, Received, STUDY, Study, StudyResult, Verifier, export,
};

use crate::input::{join, split};
use crate::mutate::{self, Edit};
use crate::search::{Target, search};
use crate::writers::Dice;

const STUDY_1: &str = include_str!("../study/samples/study-1.txt");
const RESULT_1: &str = include_str!("../study/samples/result-1.txt");

struct Studies;

fn contents(envelope: Envelope, text: &str) -> Vec<u8> {
    envelope.inflate(&envelope.open(text).unwrap().bytes).unwrap()
}

impl Target for Studies {
    const NAME: &str = "studies";
    const QUICK: u64 = 150;

    fn samples(&self) -> Vec<Vec<u8>> {
        let (mut study, mut result) =
            (Study::from_text(STUDY_1).unwrap(), StudyResult::find_all(RESULT_1).remove(0).unwrap());
        // Nearly all of the sample is the source of its second game.
        study.games.truncate(1);
        result.attempts.retain(|attempt| attempt.is_of(&study.games[0].hash));
        result.study = study.fingerprint();
        let [study, result] =
            [contents(STUDY, &study.to_text().unwrap()), contents(RESULT, &result.to_code().unwrap())];
        vec![
            join(&[("study", &study), ("result", &result)]),
            join(&[("result", &result), ("result", &result), ("study", &study)]),
            join(&[("result", &contents(RESULT, RESULT_1))]),
            join(&[("study", &contents(STUDY, STUDY_1))]),
            join(&[("text", format!("Hi,\n> {RESULT_1}\n2,\"{RESULT_1}\"").as_bytes())]),
        ]
    }

    fn vary(&self, dice: &mut Dice, input: &[u8], other: &[u8]) -> Edit {
        mutate::bytes(dice, input, other)
    }

    fn run(&self, input: &[u8]) -> (String, bool) {
        let (mut found, mut said) = (Found::default(), String::new());
        for (name, bytes) in split(input) {
            let text = match [STUDY, RESULT].into_iter().find(|envelope| envelope.tag == name) {
                Some(envelope) => envelope.deflate(bytes).and_then(|packed| envelope.seal(&packed)).unwrap_or_default(),
                None => String::from_utf8_lossy(bytes).into(),
            };
            found.add(&text, |fault| said += &fault);
        }
        let studies: Vec<&Study> = found.studies.iter().collect();
        let games = || studies.iter().flat_map(|study| &study.games);
        let built_in = arcscope::games::built_in("tl26");
        let mut verifier = Verifier::new(games().filter_map(|game| game.game().ok()).chain(built_in));
        let received = found.results.iter().map(|result| {
            assert_eq!(StudyResult::find_all(&result.to_code().unwrap()), [Ok(result.clone())]);
            Received { checks: verifier.check(result), result: result.clone() }
        });
        let received: Vec<Received> = received.collect();
        let collection = Collection::of(&studies, &received, &Decisions::new());
        said.extend(collection.entries.iter().filter_map(|entry| entry.standing.reason()));
        export::csv(&collection, studies.first().map_or(&[], |study| &study.questions));
        for &study in &studies {
            assert_eq!(study.order_for("p").len(), study.games.len());
            Participation::new(Rc::new(study.clone())).run_so_far();
        }
        for game in games() {
            let _ = export::metadata_json(game, &collection.baselines(&game.id, game.levels));
            if input.len().is_multiple_of(8) {
                let _ = export::recordings(game, &found.results, |_| {});
            }
        }
        (said, !found.is_empty())
    }
}

#[test]
fn no_study_or_result_panics() {
    search(Studies);
}
