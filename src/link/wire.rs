//! The kinds of value that a link holds, and the limits on them.
//!
//! Each method writes its value or overwrites it with what it reads, so a format is written once for both directions.
//! A value's name picks the statistics that it is coded with, which makes the names part of the format.

use super::Fault;
use super::model::{Coder, Numbers, key};

pub type Coded = Result<(), Fault>;

pub const MAX_MOVES: usize = 100_000;
pub const MAX_BOARDS: usize = 200_000;
pub const MAX_LEVELS: usize = 1_000;
/// For the link itself, and for its reasoning once unpacked.
pub const MAX_BYTES: usize = 32 << 20;

/// Work is a measure of time that is the same on every machine: a cell that the network guesses at once is 4.
pub const MAX_WORK: u64 = 600_000_000;
const FREE_WORK: u64 = 4_000_000;
const WORK_PER_BYTE: u64 = 4_000;

/// The work that a link of this many bytes may ask of its reader.
pub fn work_allowed(bytes: usize) -> u64 {
    MAX_WORK.min(FREE_WORK + WORK_PER_BYTE * bytes as u64)
}

/// The bytes that a link needs to be allowed this much work. Only a very monotonous run must be padded to it.
pub fn bytes_needed(work: u64) -> usize {
    work.saturating_sub(FREE_WORK).div_ceil(WORK_PER_BYTE) as usize
}

pub struct Wire<C> {
    pub coder: C,
    numbers: Numbers,
    letters: Numbers,
    /// Long texts, end to end. They travel deflated, beside the coder's bytes.
    pub prose: Vec<u8>,
    prose_read: usize,
    pub work: u64,
    work_allowed: u64,
}

fn named(name: &str) -> u64 {
    name.bytes().fold(0, |name, byte| key([name, byte.into()]))
}

impl<C: Coder> Wire<C> {
    pub fn new(coder: C, prose: Vec<u8>, work_allowed: u64) -> Self {
        Self {
            coder,
            numbers: Numbers::new(14),
            letters: Numbers::new(17),
            prose,
            prose_read: 0,
            work: 0,
            work_allowed,
        }
    }

    /// Fails unless there is this much work left to do.
    pub fn afford(&self, work: u64) -> Coded {
        if self.coder.failed() {
            Err(Fault::Malformed)
        } else if self.work + work > self.work_allowed {
            Err(if C::WRITES { Fault::TooMuchChange } else { Fault::Overblown })
        } else {
            Ok(())
        }
    }

    pub fn spend(&mut self, work: u64) -> Coded {
        self.afford(work)?;
        self.work += work;
        Ok(())
    }

    /// Codes a fact that both sides go on to use. `given` is what it is likely to depend on.
    pub fn whether(&mut self, name: &str, yes: bool, given: u64) -> bool {
        self.numbers.flag(&mut self.coder, yes, &[named(name), key([named(name), given])])
    }

    pub fn flag(&mut self, name: &str, value: &mut bool) -> Coded {
        *value = self.whether(name, *value, 0);
        Ok(())
    }

    pub fn number<T: Copy + TryInto<u64> + TryFrom<u64>>(&mut self, name: &str, value: &mut T) -> Coded {
        self.number_given(name, value, 0)
    }

    pub fn number_given<T: Copy + TryInto<u64> + TryFrom<u64>>(
        &mut self,
        name: &str,
        value: &mut T,
        given: u64,
    ) -> Coded {
        let number = (*value).try_into().map_err(|_| Fault::Malformed)?;
        let number = self.numbers.number(&mut self.coder, number, &[named(name), key([named(name), given])]);
        *value = number.try_into().map_err(|_| Fault::Malformed)?;
        self.spend(4 + 2 * u64::from(u64::BITS - number.leading_zeros()))
    }

    /// A number of things, of which there may be at most `limit`.
    pub fn count(&mut self, name: &str, mut count: usize, limit: usize, unit: &'static str) -> Result<usize, Fault> {
        self.number(name, &mut count)?;
        if count > limit { Err(Fault::TooLarge { limit, unit }) } else { Ok(count) }
    }

    pub fn level(&mut self, name: &str, level: &mut u32) -> Coded {
        *level = self.count(name, *level as usize, MAX_LEVELS, "levels")? as u32;
        Ok(())
    }

    /// A number that is likely to be near `near`.
    pub fn signed<T: Copy + Into<i64> + TryFrom<i64>>(&mut self, name: &str, value: &mut T, near: i64) -> Coded {
        let step = self.numbers.signed(&mut self.coder, (*value).into().wrapping_sub(near), &[named(name)]);
        *value = step.wrapping_add(near).try_into().map_err(|_| Fault::Malformed)?;
        self.spend(32)
    }

    /// Kept bit for bit, and never computed with.
    pub fn float(&mut self, name: &str, value: &mut f64) -> Coded {
        let mut bits = value.to_bits();
        self.number(name, &mut bits)?;
        *value = f64::from_bits(bits);
        Ok(())
    }

    /// One of `choices`, by its place among them.
    pub fn choice<T: Copy + PartialEq>(&mut self, name: &str, value: &mut T, choices: &[T]) -> Coded {
        let mut index = choices.iter().position(|choice| choice == value).unwrap_or(0);
        self.number(name, &mut index)?;
        *value = *choices.get(index).ok_or(Fault::Malformed)?;
        Ok(())
    }

    pub fn optional<T: Default>(
        &mut self,
        name: &str,
        value: &mut Option<T>,
        code: impl FnOnce(&mut Self, &str, &mut T) -> Coded,
    ) -> Coded {
        if self.whether(name, value.is_some(), 1) { code(self, name, value.get_or_insert_default()) } else { Ok(()) }
    }

    /// A list, which grows from `blank` as it is read.
    pub fn list<T: Clone>(
        &mut self,
        name: &str,
        items: &mut Vec<T>,
        blank: T,
        mut code: impl FnMut(&mut Self, &mut T) -> Coded,
    ) -> Coded {
        for index in 0..self.count(name, items.len(), MAX_MOVES, "entries in a list")? {
            if !C::WRITES {
                items.push(blank.clone());
            }
            self.spend(100)?;
            code(self, &mut items[index])?;
        }
        Ok(())
    }

    /// Short text, predicted from the short texts before it.
    pub fn text(&mut self, name: &str, text: &mut String) -> Coded {
        /// No UTF-8 holds this byte.
        const END: u8 = 0xFF;
        let (mut bytes, mut last) = (Vec::new(), named(name) << 8 | u64::from(END));
        loop {
            let wanted = text.as_bytes().get(bytes.len()).copied().unwrap_or(END);
            let contexts = [0, last & 0xFF, last & 0xFFFF, last & 0xFFFF_FFFF, last];
            let byte = self.letters.fixed(&mut self.coder, wanted.into(), 8, &contexts) as u8;
            self.spend(16)?;
            if byte == END {
                break;
            }
            bytes.push(byte);
            last = last << 8 | u64::from(byte);
        }
        *text = String::from_utf8(bytes).map_err(|_| Fault::Malformed)?;
        Ok(())
    }

    /// Short text that is likely to end in hex digits.
    pub fn identifier(&mut self, name: &str, text: &mut String) -> Coded {
        let is_hex = |byte: &u8| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        let tail = text.split_off(text.len() - text.bytes().rev().take_while(is_hex).take(64).count());
        self.text(name, text)?;
        let mut digits = tail.chars().filter_map(|digit| digit.to_digit(16));
        for _ in 0..self.coder.uniform(tail.len() as u32, 65) {
            text.extend(char::from_digit(self.coder.uniform(digits.next().unwrap_or(0), 16), 16));
        }
        Ok(())
    }

    /// Text that may be long.
    pub fn prose(&mut self, name: &str, text: &mut String) -> Coded {
        let length = self.count(name, text.len(), MAX_BYTES, "bytes of text")?;
        if C::WRITES {
            self.prose.extend(text.as_bytes());
        } else {
            let bytes = self.prose[self.prose_read..].get(..length).ok_or(Fault::Malformed)?;
            *text = str::from_utf8(bytes).map_err(|_| Fault::Malformed)?.into();
            self.prose_read += length;
        }
        Ok(())
    }
}
