//! A small neural network, in integers, that turns what is known about a guess into the chance that it is right.
//!
//! Each feature has a few values, and each value a row of weights. The rows in use are summed, cut off at zero and
//! weighed into log-odds. The network starts from `weights.bin` and goes on learning from the run that it codes.
//!
//! The weights are a constant of the format. They were fitted by gradient descent on the guesses made in winning runs
//! of the public games that `docs/links.md` lists, flipped and turned in all eight ways.

use std::sync::LazyLock;

use super::coder::{CERTAIN, Coder};

const WIDTH: usize = 16;
/// Weights are fractions of `1 << ONE`, and fractions of `1 << STORED_ONE` in the file, where each is a signed byte.
const ONE: u32 = 11;
const STORED_ONE: u32 = 6;
/// Log-odds are in steps of 1/64, up to 16 either way.
const ODDS_STEP: u32 = 6;
const MAX_ODDS: i32 = 16 << ODDS_STEP;
/// The least error that moves a weight.
const LESSON: u32 = CERTAIN / 16;

/// Sixteen small signed numbers, four to a word, so that rows add quickly even without vector instructions.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Row([u64; WIDTH / 4]);

impl Row {
    fn pack(lanes: [i32; WIDTH]) -> Self {
        let pack = |lanes: &[i32]| {
            lanes.iter().rev().fold(0, |word: u64, &lane| (word << 16).wrapping_add_signed(lane.into()))
        };
        Self(std::array::from_fn(|word| pack(&lanes[4 * word..][..4])))
    }

    fn unpack(self) -> [i32; WIDTH] {
        // Lifting every lane above zero pays back what negative lanes borrowed from their neighbours.
        let lifted = self.0.map(|word| word.wrapping_add(0x8000_8000_8000_8000));
        std::array::from_fn(|lane| i32::from((lifted[lane / 4] >> (lane % 4 * 16)) as u16) - 0x8000)
    }

    fn add(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word = word.wrapping_add(other);
        }
    }
}

/// The chance for each step of log-odds from zero up.
static LOGISTIC: LazyLock<Vec<u32>> = LazyLock::new(|| {
    /// e^(-1/64) as a fraction of 2^32.
    const FALL: u64 = 4_228_380_000;
    let falling = std::iter::successors(Some(1 << 32), |odds: &u64| Some((odds * FALL) >> 32));
    falling.take(MAX_ODDS as usize + 1).map(|odds| ((u64::from(CERTAIN) << 32) / ((1 << 32) + odds)) as u32).collect()
});

pub struct Network {
    rows: Vec<Row>,
    /// Errors too small to move a weight, saved up until they are worth one lesson.
    saved: u32,
}

impl Network {
    pub fn new() -> Self {
        let (rows, _) = include_bytes!("weights.bin").as_chunks::<WIDTH>();
        let rows = rows.iter().map(|row| Row::pack(row.map(|weight| i32::from(weight as i8) << (ONE - STORED_ONE))));
        Self { rows: rows.collect(), saved: 0 }
    }

    /// Codes whether a guess is right, and gives that with the chance that it had. `features` are rows to sum, and
    /// `output` is the row that weighs the sums.
    pub fn code(&mut self, coder: &mut impl Coder, yes: bool, features: &[u16], output: u16) -> (bool, u32) {
        let mut sums = Row::default();
        features.iter().for_each(|&feature| sums.add(&self.rows[usize::from(feature)]));
        let hidden = sums.unpack().map(|sum| sum.max(0));
        let weights = self.rows[usize::from(output)].unpack();
        let odds: i32 = (0..WIDTH).map(|i| (hidden[i] * weights[i]) >> 4).sum();
        let odds = (odds >> (2 * ONE - 5 - ODDS_STEP)).clamp(-MAX_ODDS, MAX_ODDS);
        let likelier = LOGISTIC[odds.unsigned_abs() as usize];
        let chance = if odds < 0 { CERTAIN - likelier } else { likelier };

        let yes = coder.answer(yes, chance);
        let missed_by = if yes { CERTAIN - chance } else { chance };
        self.saved += missed_by;
        if self.saved >= LESSON {
            self.saved = 0;
            let error = (missed_by.max(LESSON) >> 9) as i32 * if yes { 1 } else { -1 };
            let step = |input: i32, slowness: u32| (((error * input) >> (14 + slowness)) + 1) >> 1;
            let steps = Row::pack(std::array::from_fn(|i| if hidden[i] > 0 { step(weights[i], 6) } else { 0 }));
            features.iter().for_each(|&feature| self.rows[usize::from(feature)].add(&steps));
            self.rows[usize::from(output)].add(&Row::pack(hidden.map(|hidden| step(hidden, 7))));
        }
        (yes, chance)
    }
}
