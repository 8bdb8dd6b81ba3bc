//! Bytes as text that survives being sent: links, study links and result codes all travel in this form.
//!
//! The text is `TAG VERSION - COUNT - DIGITS` without the spaces, such as `run1-11-K3fQ0aZp9Xc`. `DIGITS` are `COUNT`
//! letters and digits that hold a CRC-32 (of tag, version and payload) and then the payload. Base 62 is 0.8% longer than
//! base 64, whose `_` and `-` chat apps read as emphasis or leave off the end of a link.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use num_bigint::BigUint;

const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// Each block of bytes is one little-endian number: 62^43 is just over 256^32.
const BLOCK_BYTES: usize = 32;
const BLOCK_DIGITS: usize = 43;

/// One kind of text, declared as a constant by the format that uses it.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// Lower-case letters that begin the text. No kind's tag may end with another's.
    pub tag: &'static str,
    /// What messages call it, such as `link` or `result code`.
    pub noun: &'static str,
    /// The version that is written. Every version up to it is opened.
    pub version: u32,
    /// The largest payload, and the most that [`Envelope::inflate`] gives.
    pub max_bytes: usize,
}

/// A payload that has passed its checksum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opened {
    pub version: u32,
    pub bytes: Vec<u8>,
}

/// Why a text could not be made or opened. It reads as a whole sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("This {noun} {fault}.")]
pub struct EnvelopeError {
    pub noun: &'static str,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("was cut off or altered: its data is missing")]
    Missing,
    #[error("was cut off or altered: only {found} of its {expected} characters of data arrived. Ask for it again")]
    CutOff { found: usize, expected: usize },
    #[error("was altered or cut off on the way: it fails its checksum. Ask for it again")]
    Altered,
    #[error("is in format {0}, which needs a newer arcscope")]
    Newer(u32),
    #[error("holds more than the limit of {limit} {unit}")]
    TooLarge { limit: usize, unit: &'static str },
    /// The checksum is right, but no release wrote such a payload.
    #[error("is damaged: its contents make no sense")]
    Malformed,
    #[error("claims a far larger run than it could hold")]
    Overblown,
    #[error("would take too long to open: so many cells change in its run. Share fewer moves, or leave animations out")]
    TooMuchChange,
    #[error("is a run of the built-in game {0}, which needs a newer arcscope")]
    UnknownGame(String),
    #[error("cannot be shown: its built-in game does not play here as it did for the sender")]
    PlaysOtherwise,
}

impl Envelope {
    pub fn error(&self, fault: Fault) -> EnvelopeError {
        EnvelopeError { noun: self.noun, fault }
    }

    /// The text for a payload: ASCII letters, digits and two hyphens, safe anywhere in a URL or a spreadsheet.
    pub fn seal(&self, payload: &[u8]) -> Result<String, EnvelopeError> {
        self.check_size(payload.len())?;
        let bytes = [&self.checksum(self.version, payload).to_le_bytes(), payload].concat();
        let digits: String = bytes.chunks(BLOCK_BYTES).flat_map(block_to_digits).collect();
        Ok(format!("{}{}-{}-{digits}", self.tag, self.version, digits.len()))
    }

    /// Opens the first text of this kind in `text`, which may be a whole address or message.
    pub fn open(&self, text: &str) -> Result<Opened, EnvelopeError> {
        let text = unwrap_lines(text);
        self.headers(&text).next().map_or(Err(self.error(Fault::Missing)), |header| self.read(header))
    }

    /// Opens every text of this kind in `text`, such as a mailbox or a spreadsheet, in order.
    pub fn open_all(&self, text: &str) -> Vec<Result<Opened, EnvelopeError>> {
        self.headers(&unwrap_lines(text)).map(|header| self.read(header)).collect()
    }

    /// Whether `text` holds the start of a text of this kind, sound or not.
    pub fn is_in(&self, text: &str) -> bool {
        self.headers(&unwrap_lines(text)).next().is_some()
    }

    /// Compresses a payload, or a part of one. Refuses what [`Envelope::inflate`] would refuse.
    pub fn deflate(&self, bytes: &[u8]) -> Result<Vec<u8>, EnvelopeError> {
        self.check_size(bytes.len())?;
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
        Ok(encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail"))
    }

    /// Undoes [`Envelope::deflate`], stopping as soon as the result passes the limit.
    pub fn inflate(&self, packed: &[u8]) -> Result<Vec<u8>, EnvelopeError> {
        let mut bytes = Vec::new();
        let mut decoder = DeflateDecoder::new(packed).take(self.max_bytes as u64 + 1);
        decoder.read_to_end(&mut bytes).map_err(|_| self.error(Fault::Malformed))?;
        self.check_size(bytes.len())?;
        Ok(bytes)
    }

    fn check_size(&self, bytes: usize) -> Result<(), EnvelopeError> {
        if bytes > self.max_bytes {
            return Err(self.error(Fault::TooLarge { limit: self.max_bytes, unit: "bytes" }));
        }
        Ok(())
    }

    fn checksum(&self, version: u32, payload: &[u8]) -> u32 {
        [self.tag.as_bytes(), &version.to_le_bytes(), payload].into_iter().fold(0, crate::checksum::crc32)
    }

    fn headers<'a>(&self, text: &'a str) -> impl Iterator<Item = Header<'a>> {
        text.match_indices(self.tag).filter_map(|(start, tag)| {
            let (version, rest) = leading_number(&text[start + tag.len()..])?;
            let (count, rest) = leading_number(rest)?;
            Some(Header { version, count: count as usize, rest })
        })
    }

    fn read(&self, Header { version, count, rest }: Header<'_>) -> Result<Opened, EnvelopeError> {
        let digits: Vec<u8> = rest.bytes().take(count).map_while(digit_value).collect();
        if digits.len() < count {
            return Err(self.error(Fault::CutOff { found: digits.len(), expected: count }));
        }
        let blocks: Option<Vec<_>> = digits.chunks(BLOCK_DIGITS).map(block_from_digits).collect();
        let bytes = blocks.unwrap_or_default().concat();
        match bytes.split_first_chunk() {
            Some((&sum, payload)) if u32::from_le_bytes(sum) == self.checksum(version, payload) => {
                if version > self.version {
                    return Err(self.error(Fault::Newer(version)));
                }
                self.check_size(payload.len())?;
                Ok(Opened { version, bytes: payload.to_vec() })
            }
            _ => Err(self.error(Fault::Altered)),
        }
    }
}

struct Header<'a> {
    version: u32,
    count: usize,
    /// The digits, and whatever text follows them.
    rest: &'a str,
}

/// A decimal number and what follows its hyphen.
fn leading_number(text: &str) -> Option<(u32, &str)> {
    let (number, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((number.parse().ok()?, rest.strip_prefix('-')?))
}

/// Drops what wrapping adds: white space, mail's `>` quotes and `=` line ends, and invisible break points, also where
/// a browser has percent-encoded them.
fn unwrap_lines(text: &str) -> String {
    const ESCAPED: [&str; 8] = ["%0A", "%0D", "%09", "%20", "%3E", "%C2%A0", "%C2%AD", "%E2%80%8B"];
    let mut kept = String::with_capacity(text.len());
    let mut rest = text.chars();
    while let Some(next) = rest.next() {
        let begins =
            |escape: &&str| rest.as_str().get(..escape.len() - 1).is_some_and(|s| s.eq_ignore_ascii_case(&escape[1..]));
        if next == '%'
            && let Some(escape) = ESCAPED.into_iter().find(begins)
        {
            rest.nth(escape.len() - 2);
        } else if !next.is_whitespace() && !matches!(next, '>' | '=' | '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}')
        {
            kept.push(next);
        }
    }
    kept
}

fn digit_value(digit: u8) -> Option<u8> {
    match digit {
        b'0'..=b'9' => Some(digit - b'0'),
        b'A'..=b'Z' => Some(digit - b'A' + 10),
        b'a'..=b'z' => Some(digit - b'a' + 36),
        _ => None,
    }
}

fn digits_for(bytes: usize) -> usize {
    (bytes * BLOCK_DIGITS).div_ceil(BLOCK_BYTES)
}

fn block_to_digits(block: &[u8]) -> impl Iterator<Item = char> {
    let mut values = BigUint::from_bytes_le(block).to_radix_le(62);
    values.resize(digits_for(block.len()), 0);
    values.into_iter().map(|value| char::from(DIGITS[usize::from(value)]))
}

/// `None` unless [`block_to_digits`] could have written these values.
fn block_from_digits(values: &[u8]) -> Option<Vec<u8>> {
    let length = values.len() * BLOCK_BYTES / BLOCK_DIGITS;
    let mut block = BigUint::from_radix_le(values, 62)?.to_bytes_le();
    (digits_for(length) == values.len() && block.len() <= length).then(|| {
        block.resize(length, 0);
        block
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: Envelope = Envelope { tag: "note", noun: "note", version: 1, max_bytes: 1000 };

    fn fault(text: &str) -> Fault {
        NOTE.open(text).unwrap_err().fault
    }

    #[test]
    fn payloads_of_every_length_come_back() {
        for length in 0..100 {
            for byte in [0, 0x5A, 0xFF] {
                let bytes = vec![byte; length];
                assert_eq!(NOTE.open(&NOTE.seal(&bytes).unwrap()), Ok(Opened { version: 1, bytes }));
            }
        }
    }

    #[test]
    fn wrapped_and_punctuated_text_opens() {
        let text = NOTE.seal(b"a payload that takes more than one block").unwrap();
        for at in 0..=text.len() {
            for gap in ["\n", "\r\n> > ", "=\r\n", "%0D%0a", "%20", "\u{200B}", "%E2%80%8B"] {
                let sent = format!("see (<https://example.org/#/x/{}{gap}{}>). Thanks", &text[..at], &text[at..]);
                assert_eq!(NOTE.open(&sent), NOTE.open(&text), "{sent}");
            }
        }
    }

    #[test]
    fn every_cut_and_every_changed_character_is_refused() {
        let text = NOTE.seal(b"a payload that takes more than one block").unwrap();
        for at in 0..text.len() {
            assert!(matches!(fault(&text[..at]), Fault::Missing | Fault::CutOff { .. }));
            for &digit in DIGITS.iter().filter(|&&digit| digit != text.as_bytes()[at]) {
                assert!(NOTE.open(&format!("{}{}{}", &text[..at], char::from(digit), &text[at + 1..])).is_err());
            }
        }
    }

    #[test]
    fn a_mailbox_gives_each_text_in_order() {
        let [first, second] = [b"first", b"other"].map(|bytes| NOTE.seal(bytes).unwrap());
        let found = NOTE.open_all(&format!("my note: {first}\n\n\"{}\",{second} bye", &first[..12]));
        let found: Vec<_> = found.into_iter().map(|opened| opened.ok().map(|opened| opened.bytes)).collect();
        assert_eq!(found, [Some(b"first".to_vec()), None, Some(b"other".to_vec())]);
    }

    #[test]
    fn newer_versions_and_large_payloads_are_refused() {
        let later = Envelope { version: 2, max_bytes: 1 << 20, ..NOTE };
        assert_eq!(fault(&later.seal(b"x").unwrap()), Fault::Newer(2));
        assert_eq!(later.open(&NOTE.seal(b"x").unwrap()).unwrap().version, 1);

        let too_large = Fault::TooLarge { limit: 1000, unit: "bytes" };
        assert_eq!(NOTE.inflate(&later.deflate(&[0; 1001]).unwrap()).unwrap_err().fault, too_large);
        assert_eq!(NOTE.seal(&[0; 1001]).unwrap_err().fault, too_large);
        assert_eq!(NOTE.inflate(&NOTE.deflate(&[7; 1000]).unwrap()).unwrap(), [7; 1000]);
    }
}
