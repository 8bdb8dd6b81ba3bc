//! Yes-or-no answers through a range coder.
//!
//! Every model is written once for both directions: it passes in the true answer, which a [`Reader`] ignores, and goes
//! on with the answer that comes back.

use std::borrow::Borrow;
use std::num::NonZeroU32;

use constriction::UnwrapInfallible;
use constriction::stream::model::{DecoderModel, EncoderModel, EntropyModel};
use constriction::stream::queue::{DefaultRangeDecoder, DefaultRangeEncoder};
use constriction::stream::{Decode, Encode};

const PRECISION: usize = 24;
/// Probabilities are fractions of this.
pub const CERTAIN: u32 = 1 << PRECISION;

pub trait Coder {
    /// Whether the answers passed in are the true ones.
    const WRITES: bool;

    /// Codes an answer that is yes with probability `chance`.
    fn answer(&mut self, yes: bool, chance: u32) -> bool;

    /// Whether the data has turned out to be something that no [`Writer`] wrote. The answers mean nothing from then on.
    fn failed(&self) -> bool {
        false
    }

    /// Codes a number below `count`, all being equally likely.
    fn uniform(&mut self, value: u32, count: u32) -> u32 {
        let (mut low, mut high) = (0, count);
        while high - low > 1 {
            let half = (high - low) / 2;
            let chance = u64::from(CERTAIN) * u64::from(half) / u64::from(high - low);
            if self.answer(value < low + half, chance as u32) { high = low + half } else { low += half }
        }
        low
    }
}

/// The chance of yes, which is neither none nor certain.
struct Chance(u32);

impl Chance {
    fn new(chance: u32) -> Self {
        Self(chance.clamp(1, CERTAIN - 1))
    }

    fn interval(&self, yes: bool) -> (u32, NonZeroU32) {
        let (start, width) = if yes { (0, self.0) } else { (self.0, CERTAIN - self.0) };
        (start, NonZeroU32::new(width).unwrap_or(NonZeroU32::MIN))
    }
}

impl EntropyModel<PRECISION> for Chance {
    type Symbol = bool;
    type Probability = u32;
}

impl EncoderModel<PRECISION> for Chance {
    fn left_cumulative_and_probability(&self, yes: impl Borrow<bool>) -> Option<(u32, NonZeroU32)> {
        Some(self.interval(*yes.borrow()))
    }
}

impl DecoderModel<PRECISION> for Chance {
    fn quantile_function(&self, quantile: u32) -> (bool, u32, NonZeroU32) {
        let yes = quantile < self.0;
        let (start, width) = self.interval(yes);
        (yes, start, width)
    }
}

#[derive(Default)]
pub struct Writer(DefaultRangeEncoder);

impl Writer {
    /// The answers as bytes. A reader takes what follows them to be zeros.
    pub fn finish(self) -> Vec<u8> {
        let words = self.0.into_compressed().unwrap_infallible();
        let mut bytes: Vec<u8> = words.into_iter().flat_map(u32::to_be_bytes).collect();
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        bytes
    }
}

impl Coder for Writer {
    const WRITES: bool = true;

    fn answer(&mut self, yes: bool, chance: u32) -> bool {
        self.0.encode_symbol(yes, Chance::new(chance)).expect("both answers are possible");
        yes
    }
}

pub struct Reader {
    decoder: DefaultRangeDecoder,
    failed: bool,
}

impl Reader {
    pub fn new(bytes: &[u8]) -> Self {
        let word = |bytes: &[u8]| u32::from_be_bytes(std::array::from_fn(|i| bytes.get(i).copied().unwrap_or(0)));
        let words: Vec<u32> = bytes.chunks(4).map(word).collect();
        Self { decoder: DefaultRangeDecoder::from_compressed(words).unwrap_infallible(), failed: false }
    }
}

impl Coder for Reader {
    const WRITES: bool = false;

    fn answer(&mut self, _: bool, chance: u32) -> bool {
        self.decoder.decode_symbol(Chance::new(chance)).unwrap_or_else(|_| {
            self.failed = true;
            false
        })
    }

    fn failed(&self) -> bool {
        self.failed
    }
}
