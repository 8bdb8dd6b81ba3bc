//! Predictions, from their text to their grades.

use arcscope::predict::{FORMS, Transition, grade_move, parse_action_token, parse_claims};
use arcscope::run::{Format, Prediction, Run};

use crate::mutate::{self, Edit, pick};
use crate::search::{Target, search};
use crate::writers::{Dice, made_up};

const SAMPLES: [&str; 8] = [
    "noop; change",
    "cell 3,4=c; level + 1",
    "move 12,5 -1,+0",
    "vanish 63, 0;win",
    "region 0:64,10:20",
    "the door opens; MOVE ３,４ 1,0",
    "ch keys = 1; verify: f(x); change @within 2",
    "ACTION6:12,5",
];
const SIGNS: [&str; 18] =
    [";", ",", ":", "=", "+", "-", " ", "\t", "\n", "\x1c", "\u{a0}", "\u{3000}", "é", "İ", "０", "٣", "😀", "_"];

struct Claims(Run);

impl Target for Claims {
    const NAME: &str = "claims";
    const QUICK: u64 = 3_000;

    fn samples(&self) -> Vec<Vec<u8>> {
        SAMPLES.map(Vec::from).into()
    }

    fn vary(&self, dice: &mut Dice, input: &[u8], other: &[u8]) -> Edit {
        let at = dice.below(input.len() + 1);
        match dice.below(8) {
            0 => mutate::bytes(dice, input, other),
            1 => (0..0, [other, b";"].concat()),
            2 | 3 => (at..input.len().min(at + dice.below(2)), pick(dice, &SIGNS).as_bytes().into()),
            _ => mutate::code(dice, input, other, &FORMS.map(|(word, ..)| word)),
        }
    }

    fn run(&self, input: &[u8]) -> (String, bool) {
        let text = String::from_utf8_lossy(input);
        parse_action_token(&text);
        let (mut run, number) = (self.0.clone(), 1 + input.len() % 2);
        run.source.format = [Format::ArcSkill, Format::Assay, Format::Schema][input.len() % 3];
        let prediction = Prediction { claims: Some(text.to_string()), ..Prediction::default() };
        run.moves[number - 1].prediction = Some(Box::new(prediction));
        let miss = grade_move(&run, number).and_then(|grade| grade.first_miss());
        let parts = match parse_claims(&text) {
            Ok(parts) => parts,
            Err(error) => return (error.to_string(), false),
        };
        for claim in parts.iter().filter_map(|part| part.claim).take(4) {
            assert_eq!(parse_claims(&claim.to_string()).unwrap()[0].claim, Some(claim));
            Transition::of(&run, number).fate_of(claim);
        }
        (miss.unwrap_or_default().rsplit(": ").take(1).collect(), true)
    }
}

#[test]
fn no_claim_panics() {
    search(Claims(made_up(1, 2)));
}
