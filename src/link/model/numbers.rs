//! Flags and numbers that get cheaper as they repeat.

use super::coder::{CERTAIN, Coder};

/// The share of answers that were yes, with old answers fading.
#[derive(Clone, Copy)]
pub struct Tally {
    chance: u32,
    seen: u32,
}

impl Default for Tally {
    fn default() -> Self {
        Self { chance: CERTAIN / 2, seen: 0 }
    }
}

impl Tally {
    /// Roughly how many answers are remembered.
    const MEMORY: u32 = 4096;

    /// Starts as if `noes` answers had all been no.
    pub fn after_noes(noes: u32) -> Self {
        Self { chance: CERTAIN / (2 * noes + 2), seen: noes }
    }

    pub fn code(&mut self, coder: &mut impl Coder, yes: bool) -> bool {
        let yes = coder.answer(yes, self.chance);
        self.count(yes);
        yes
    }

    fn count(&mut self, yes: bool) {
        self.seen = Self::MEMORY.min(self.seen + 1);
        if yes {
            self.chance += (CERTAIN - self.chance) / (self.seen + 1);
        } else {
            self.chance -= self.chance / (self.seen + 1);
        }
    }
}

/// Mixes numbers into one key. It is part of the format, so it cannot be a library's hash, which may change.
pub fn key<const N: usize>(parts: [u64; N]) -> u64 {
    parts.into_iter().fold(N as u64, |key, part| (key.rotate_left(29) ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

/// Learns a stream of flags or numbers, each in contexts that the caller gives from the widest to the narrowest.
pub struct Numbers(Vec<(u32, Tally)>);

impl Numbers {
    /// How many answers a wider context's opinion is worth in the next narrower one.
    const TRUST: u64 = 3;

    /// Remembers up to `1 << bits` contexts.
    pub fn new(bits: u32) -> Self {
        Self(vec![Default::default(); 1 << bits])
    }

    pub fn flag(&mut self, coder: &mut impl Coder, yes: bool, contexts: &[u64]) -> bool {
        self.node(coder, yes, contexts, 0)
    }

    /// A number below `1 << bits`.
    pub fn fixed(&mut self, coder: &mut impl Coder, value: u32, bits: u32, contexts: &[u64]) -> u32 {
        self.low_bits(coder, value.into(), bits, contexts) as u32
    }

    /// Any number; small ones are cheaper at first.
    pub fn number(&mut self, coder: &mut impl Coder, value: u64, contexts: &[u64]) -> u64 {
        let length = u64::BITS - value.leading_zeros();
        let longer = |bits: &u32| self.node(coder, length > *bits, contexts, key([u64::from(*bits)]));
        match (0..u64::BITS).take_while(longer).count() as u32 {
            0 => 0,
            length => 1 << (length - 1) | self.low_bits(coder, value, length - 1, contexts),
        }
    }

    pub fn signed(&mut self, coder: &mut impl Coder, value: i64, contexts: &[u64]) -> i64 {
        let folded = self.number(coder, ((value << 1) ^ (value >> 63)) as u64, contexts);
        (folded >> 1) as i64 ^ -((folded & 1) as i64)
    }

    fn low_bits(&mut self, coder: &mut impl Coder, value: u64, bits: u32, contexts: &[u64]) -> u64 {
        (0..bits).rev().fold(0, |high, bit| {
            let node = key([bits.into(), bit.into(), high]);
            high << 1 | u64::from(self.node(coder, value >> bit & 1 == 1, contexts, node))
        })
    }

    fn node(&mut self, coder: &mut impl Coder, yes: bool, contexts: &[u64], node: u64) -> bool {
        let keys = (0..).zip(contexts).map(|(order, &context)| key([order, context, node]));
        let size = self.0.len();
        let slots = keys.map(|key| ((key >> 40) as usize & (size - 1), (key >> 8) as u32));
        let known = slots.clone().filter(|&(index, check)| self.0[index].0 == check).map(|(index, _)| self.0[index].1);
        let chance = known.fold(None, |wider, tally| {
            let (own, seen) = (u64::from(tally.chance), u64::from(tally.seen));
            // A tally starts from even odds; this takes that start out and puts the wider context's opinion in.
            let yeses = (own * (seen + 1)).saturating_sub(u64::from(CERTAIN / 2));
            Some(wider.map_or(own, |wider: u64| (yeses + wider * Self::TRUST) / (seen + Self::TRUST)))
        });
        let chance = chance.map_or(CERTAIN / 2, |chance| chance as u32);
        let yes = coder.answer(yes, chance.clamp(CERTAIN >> 12, CERTAIN - (CERTAIN >> 12)));
        for (index, check) in slots {
            if self.0[index].0 != check {
                self.0[index] = (check, Tally::default());
            }
            self.0[index].1.count(yes);
        }
        yes
    }
}
