//! Boards written as text. They are nearly all of a log's bytes, so they have their own scanner.
//!
//! A move changes few rows. The scanner keeps the text of each row of the last board, and where the new text is the
//! same, which takes a few vector comparisons to see, it reuses the cells without reading any digits.

use wide::u8x16;

use crate::board::{Board, Row, SIDE};

/// The value of each character, or 255 for none.
pub type Alphabet = [u8; 256];

/// The alphabet in which `characters` stand for 0, 1 and so on.
pub const fn alphabet(characters: &[u8; 16]) -> Alphabet {
    let (mut values, mut value) = ([u8::MAX; 256], 0);
    while value < characters.len() {
        values[characters[value] as usize] = value as u8;
        value += 1;
    }
    values
}

pub static HEX: Alphabet = alphabet(b"0123456789abcdef");

/// The row that `text` spells, a character a cell.
pub fn spelled_row(text: &[u8], alphabet: &Alphabet) -> Option<Row> {
    let row = <&Row>::try_from(text).ok()?.map(|character| alphabet[usize::from(character)]);
    (row.iter().fold(0, |all, cell| all | cell) < 16).then_some(row)
}

/// The row in a line of 64 integers with spaces between them.
pub fn spaced_row(line: &[u8]) -> Option<Row> {
    let (mut row, mut at) = ([0; SIDE], 0);
    for cell in &mut row {
        (*cell, at) = integer(line, skip_space(line, at))?;
        line.get(at).is_none_or(u8::is_ascii_whitespace).then_some(())?;
    }
    (skip_space(line, at) == line.len()).then_some(row)
}

/// As [`spelled_row`] in [`HEX`], by arithmetic that is done for many cells at once.
fn hex_row(text: &[u8]) -> Option<Row> {
    let (text, mut row, mut is_hex) = (<&Row>::try_from(text).ok()?, [0; SIDE], true);
    for (cell, character) in row.iter_mut().zip(text) {
        let (digit, letter) = (character.wrapping_sub(b'0'), character.wrapping_sub(b'a'));
        *cell = if digit < 10 { digit } else { letter.wrapping_add(10) };
        is_hex &= (digit < 10) | (letter < 6);
    }
    is_hex.then_some(row)
}

/// Why text gave no board.
#[derive(Debug, PartialEq, Eq)]
pub enum Miss {
    NotABoard,
    /// The text ended while it still might have been one.
    Short,
}

/// Reads boards, remembering the last.
pub struct Grids {
    texts: [Vec<u8>; SIDE],
    last: Board,
    /// Line feeds in each of `texts`.
    feeds: [u32; SIDE],
}

impl Default for Grids {
    fn default() -> Self {
        Self { texts: [const { Vec::new() }; SIDE], last: Board::filled(0), feeds: [0; SIDE] }
    }
}

impl Grids {
    /// The board at the start of `text`, a JSON array of 64 arrays of integers or of 64 strings of hex digits, with
    /// the bytes and the line feeds that it takes up.
    pub fn json_board(&mut self, text: &[u8]) -> Result<(&Board, usize, u32), Miss> {
        let (mut at, mut feeds) = (0, 0);
        for y in 0..SIDE {
            // A row's text begins with the bracket or comma before it.
            if self.texts[y].is_empty() || !begins_with(&text[at..], &self.texts[y]) {
                let (row, length) = json_row(&text[at..], if y == 0 { b'[' } else { b',' })?;
                self.remember(y, &text[at..at + length], row);
                let is_bare = length == SIDE + 3;
                self.feeds[y] = if is_bare { 0 } else { memchr::memchr_iter(b'\n', &self.texts[y]).count() as u32 };
            }
            at += self.texts[y].len();
            feeds += self.feeds[y];
        }
        let end = after(text, at, b']')?;
        Ok((&self.last, end, feeds + text[at..end].iter().filter(|&&byte| byte == b'\n').count() as u32))
    }

    /// Row `y` of a board, from a line that `read` can make a row of.
    pub fn row(&mut self, y: usize, line: &[u8], read: impl FnOnce(&[u8]) -> Option<Row>) -> Option<Row> {
        if line.is_empty() || line.len() != self.texts[y].len() || !begins_with(line, &self.texts[y]) {
            self.remember(y, line, read(line)?);
        }
        Some(self.last.rows()[y])
    }

    fn remember(&mut self, y: usize, text: &[u8], row: Row) {
        text.clone_into(&mut self.texts[y]);
        self.last.rows_mut()[y] = row;
    }
}

/// As `starts_with`, which WebAssembly would do a byte at a time.
#[inline]
fn begins_with(text: &[u8], start: &[u8]) -> bool {
    let Some(text) = text.get(..start.len()) else { return false };
    let (Some(text_end), Some(start_end)) = (text.last_chunk::<16>(), start.last_chunk::<16>()) else {
        return text == start;
    };
    let pairs = text.as_chunks::<16>().0.iter().zip(start.as_chunks::<16>().0);
    let differing = |a: &[u8; 16], b: &[u8; 16]| u8x16::from_array(*a) ^ u8x16::from_array(*b);
    let all = pairs.fold(differing(text_end, start_end), |all, (a, b)| all | differing(a, b));
    u128::from_ne_bytes(all.to_array()) == 0
}

/// The first place from `at` that is not white space.
fn skip_space(text: &[u8], mut at: usize) -> usize {
    while text.get(at).is_some_and(u8::is_ascii_whitespace) {
        at += 1;
    }
    at
}

/// The place after `mark`, which must be the next thing from `at`.
fn after(text: &[u8], at: usize, mark: u8) -> Result<usize, Miss> {
    let at = skip_space(text, at);
    if *text.get(at).ok_or(Miss::Short)? == mark { Ok(at + 1) } else { Err(Miss::NotABoard) }
}

/// The cell written at `at`, from -128 to 255, and the place after it.
fn integer(text: &[u8], at: usize) -> Option<(u8, usize)> {
    let negative = text.get(at) == Some(&b'-');
    let start = at + usize::from(negative);
    let (mut value, mut end) = (0u32, start);
    while let Some(digit @ 0..10) = text.get(end).map(|byte| byte.wrapping_sub(b'0')).filter(|_| end < start + 3) {
        value = value * 10 + u32::from(digit);
        end += 1;
    }
    let cell = if negative { i8::try_from(-(value as i32)).ok()? as u8 } else { u8::try_from(value).ok()? };
    (end > start).then_some((cell, end))
}

fn json_row(text: &[u8], lead: u8) -> Result<(Row, usize), Miss> {
    let mut at = skip_space(text, after(text, 0, lead)?);
    if text.get(at) == Some(&b'"') {
        let (digits, quote) = text.get(at + 1..at + SIDE + 2).ok_or(Miss::Short)?.split_at(SIDE);
        let row = hex_row(digits).filter(|_| quote == b"\"").ok_or(Miss::NotABoard)?;
        return Ok((row, at + SIDE + 2));
    }
    let mut row = [0; SIDE];
    at = after(text, at, b'[')?;
    for (x, cell) in row.iter_mut().enumerate() {
        // The usual case, a small number and a comma with at most a space before them, takes no branch on the digits.
        if let Some(word) = text.get(at..).and_then(<[u8]>::first_chunk::<4>).filter(|_| x < SIDE - 1) {
            let spaced = u32::from(word[0] == b' ');
            let [first, second, third, _] = (u32::from_le_bytes(*word) >> (8 * spaced)).to_le_bytes();
            let (tens, units, short) = (first.wrapping_sub(b'0'), second.wrapping_sub(b'0'), second == b',');
            if (tens < 10) & (short | ((units < 10) & (third == b','))) {
                *cell = if short { tens } else { tens * 10 + units };
                at += spaced as usize + 3 - usize::from(short);
                continue;
            }
        }
        at = skip_space(text, at);
        (*cell, at) = integer(text, at).ok_or(if at + 1 >= text.len() { Miss::Short } else { Miss::NotABoard })?;
        at = after(text, at, if x < SIDE - 1 { b',' } else { b']' })?;
    }
    Ok((row, at))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_of_json_gives_the_same_board() {
        let cells: Vec<Vec<i16>> = (0..64).map(|y| (0..64).map(|x| (x * y) % 140 - 3).collect()).collect();
        let expected = Board::from_cells(&cells.concat().iter().map(|&cell| cell as u8).collect::<Vec<_>>()).unwrap();
        let compact = serde_json::to_string(&cells).unwrap();
        let mut grids = Grids::default();
        for text in [compact.replace(',', ", "), serde_json::to_string_pretty(&cells).unwrap(), compact] {
            let whole = Ok((&expected, text.len(), text.matches('\n').count() as u32));
            assert_eq!(grids.json_board(text.as_bytes()), whole);
            assert_eq!(grids.json_board(text.as_bytes()), whole, "from memory");
            for cut in (0..text.len()).step_by(97) {
                assert_eq!(grids.json_board(&text.as_bytes()[..cut]), Err(Miss::Short));
            }
        }
    }

    #[test]
    fn other_arrays_are_not_boards() {
        for text in ["[[1,2],[3,4]]", "[[[1]]]", "[1, 2, 3]", "[[1000,1]]", "[[1.5,1]]"] {
            assert_eq!(Grids::default().json_board(text.as_bytes()), Err(Miss::NotABoard), "{text}");
        }
    }
}
