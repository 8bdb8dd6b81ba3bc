//! From the bytes of a file to its text.
//!
//! The usual crate for this links the tables of every legacy encoding, which would add 100 KB to the site.

use std::collections::VecDeque;
use std::io::{self, Read};

const CHUNK_BYTES: u64 = 16 << 10;

/// Gives UTF-8 with no byte-order mark, whether the file was saved as that or, with a mark, as UTF-16. Bytes that are
/// not valid UTF-8 pass through, for the reader to report; broken UTF-16 becomes U+FFFD.
pub fn decoded(source: impl Read) -> impl Read {
    Decoded { source, encoding: Encoding::Unknown, raw: Vec::new(), ready: VecDeque::new() }
}

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

struct Decoded<R> {
    source: R,
    encoding: Encoding,
    /// Read, but not yet decoded.
    raw: Vec<u8>,
    ready: VecDeque<u8>,
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() {
            match self.encoding {
                Encoding::Unknown => {
                    self.source.by_ref().take(3).read_to_end(&mut self.raw)?;
                    (self.encoding, self.raw) = match &self.raw[..] {
                        [0xFF, 0xFE, rest @ ..] => (Encoding::Utf16(u16::from_le_bytes), rest.into()),
                        [0xFE, 0xFF, rest @ ..] => (Encoding::Utf16(u16::from_be_bytes), rest.into()),
                        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => (Encoding::Utf8, rest.into()),
                    };
                }
                Encoding::Utf8 if self.raw.is_empty() => return self.source.read(buffer),
                Encoding::Utf8 => self.ready = std::mem::take(&mut self.raw).into(),
                Encoding::Utf16(unit) => {
                    let ended = self.source.by_ref().take(CHUNK_BYTES).read_to_end(&mut self.raw)? == 0;
                    self.ready = take_utf16(&mut self.raw, unit, ended).into_bytes().into();
                    if ended {
                        break;
                    }
                }
            }
        }
        self.ready.read(buffer)
    }
}

/// Decodes `raw`. Unless the file has ended, a character that is cut short stays there.
fn take_utf16(raw: &mut Vec<u8>, unit: fn([u8; 2]) -> u16, ended: bool) -> String {
    let mut units: Vec<u16> = raw.as_chunks().0.iter().copied().map(unit).collect();
    units.pop_if(|last| !ended && (0xD800..0xDC00).contains(last));
    raw.drain(..2 * units.len());
    if ended && raw.pop().is_some() {
        units.push(char::REPLACEMENT_CHARACTER as u16);
    }
    String::from_utf16_lossy(&units)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn read(bytes: &[u8]) -> Vec<u8> {
        let mut text = Vec::new();
        decoded(bytes).read_to_end(&mut text).unwrap();
        text
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        /// The padding puts the end of a chunk at each place in the text.
        #[test]
        fn each_encoding_gives_the_same_text(text in "[a\né漢😀]{0,12}", short in 0..12_usize, long: bool) {
            let text = " ".repeat(if long { CHUNK_BYTES as usize / 2 - short } else { 0 }) + &text;
            let marked = format!("\u{feff}{text}");
            let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
            for file in [text.as_bytes(), marked.as_bytes(), &utf16(u16::to_le_bytes), &utf16(u16::to_be_bytes)] {
                prop_assert_eq!(read(file), text.as_bytes());
            }
        }
    }

    #[test]
    fn damage_is_not_dropped() {
        assert_eq!(read(b"\xEF\xBBa\xFF"), b"\xEF\xBBa\xFF");
        assert_eq!(read(b"\xFF\xFEa\0b"), "a\u{fffd}".as_bytes());
        assert_eq!(read(b"\xFF\xFE\0\xDCa\0\0\xD8"), "\u{fffd}a\u{fffd}".as_bytes());
    }
}
