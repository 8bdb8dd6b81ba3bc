//! Splits JSON into records, however it is laid out: a record a line, pretty-printed, or as one array.
//!
//! Boards are taken out on the way, each leaving `{"$board":N}` behind, so that the JSON parser sees only the little
//! that is left. A damaged record ends where the next one begins, and costs nothing else.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::de::{Deserialize, Deserializer, Visitor};
use serde_json::value::RawValue;

use super::grids::{Grids, Miss};
use super::limits;
use super::window::Window;
use crate::board::Board;

const PLACEHOLDER: &str = "{\"$board\":";
/// The most text that one board takes, even indented by PowerShell.
const BOARD_TEXT: usize = 2 << 20;

/// One JSON object, or a stretch of text that should have been one.
pub struct Record<'a> {
    /// The line that it starts on.
    pub line: u32,
    text: Cow<'a, str>,
    boards: &'a [Board],
}

impl Record<'_> {
    /// The record as a `T`, or what is wrong with it.
    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, String> {
        let mut json = serde_json::Deserializer::from_str(&self.text);
        T::deserialize(ByName(&mut json)).and_then(|parsed| json.end().map(|()| parsed)).map_err(|error| {
            let text = error.to_string();
            // The position is one in what is left of the record, which would mislead.
            let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
            match error.classify() {
                _ if !self.text.starts_with('{') => "this line is not a JSON record".into(),
                serde_json::error::Category::Eof => "this record is cut off".into(),
                serde_json::error::Category::Data => {
                    format!("this record does not fit the format ({})", super::text::clip(cause, 120))
                }
                _ => format!("this record is not valid JSON ({cause})"),
            }
        })
    }

    /// The boards in a field that holds one or a list of them. `None` if it holds something else.
    pub fn boards(&self, field: Option<&RawValue>) -> Option<&[Board]> {
        let Some(text) = field.map(RawValue::get) else { return Some(&[]) };
        let list = text.strip_circumfix('[', ']').unwrap_or(text).trim();
        let mut indices =
            list.split_terminator(',').map(|item| item.trim().strip_circumfix(PLACEHOLDER, '}')?.parse::<usize>().ok());
        let Some(first) = indices.next() else { return Some(&[]) };
        let end = indices
            .try_fold(first?.checked_add(1)?, |next, index| next.checked_add(1).filter(|_| index == Some(next)))?;
        self.boards.get(first?..end)
    }

    /// The board that a parsed value stands for.
    pub fn board_at(&self, value: &serde_json::Value) -> Option<&Board> {
        self.boards.get(usize::try_from(value.get("$board")?.as_u64()?).ok()?)
    }
}

/// Reads only an object. That spares the download the code by which each kind of record could be read from a list.
struct ByName<D>(D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for ByName<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_map(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// The records of a stream.
pub struct Records<'a> {
    window: Window<'a>,
    object: Object,
}

/// The record being read.
#[derive(Default)]
struct Object {
    grids: Grids,
    text: Vec<u8>,
    /// The first `board_count` are this record's. The rest are room from earlier ones.
    boards: Vec<Board>,
    board_count: usize,
    depth: usize,
    /// The white space that begins the current line.
    indent: usize,
    /// The same for the record's first line. `None` where its fields are not indented, and so where a brace stands says
    /// nothing.
    own_indent: Option<usize>,
}

impl<'a> Records<'a> {
    pub fn new(window: Window<'a>) -> Self {
        Self { window, object: Object::default() }
    }

    pub async fn next_record(&mut self) -> io::Result<Option<Record<'_>>> {
        let Self { window, object } = self;
        object.text.clear();
        object.board_count = 0;
        let first = loop {
            if window.rest().len() < 3 {
                window.head(3).await;
            }
            match *window.rest() {
                [] => match window.more().await? {
                    true => continue,
                    false => return Ok(None),
                },
                [b'\n', ..] => (window.line, object.indent) = (window.line.saturating_add(1), 0),
                [b' ' | b'\t' | b'\r', ..] => object.indent = object.indent.saturating_add(1),
                [b',' | b'[' | b']', ..] => {}
                // Files that were joined end to end each bring their byte-order mark.
                [0xEF, 0xBB, 0xBF, ..] => window.consume(2),
                // A pasted log may come in a Markdown fence, or under a comment.
                [b'`', b'`', b'`', ..] | [b'#', ..] | [b'/', b'/', ..] => {
                    (_, object.indent) = (window.next_line().await?, 0);
                    continue;
                }
                [first, ..] => break first,
            }
            window.consume(1);
        };
        let line = window.line;
        if first == b'{' {
            (object.depth, object.own_indent) = (0, Some(object.indent));
            let mut is_last = false;
            while !object.take(window, is_last)? {
                is_last = !window.more().await?;
            }
        } else {
            (_, object.indent) = (window.next_line().await?, 0);
        }
        let text = str::from_utf8(&object.text).map_or_else(|_| String::from_utf8_lossy(&object.text), Cow::Borrowed);
        Ok(Some(Record { line, text, boards: &object.boards[..object.board_count] }))
    }
}

impl Object {
    /// Takes as much of the record as the window holds, and says whether that was all. A string, a board or an indent
    /// that runs past the window is left for the next call, unless this `is_last`.
    fn take(&mut self, window: &mut Window, is_last: bool) -> io::Result<bool> {
        let (rest, mut line) = (window.rest(), window.line);
        // What lies from `copied` to `at` has yet to be added to the text.
        let (mut copied, mut at) = (0, 0);
        let is_whole = loop {
            let Some(&byte) = rest.get(at) else { break is_last };
            match byte {
                b'"' => match string_end(rest, at + 1) {
                    Some(end) => at = end,
                    None if is_last => at = rest.len(),
                    None => break false,
                },
                b'{' => (self.depth, at) = (self.depth + 1, at + 1),
                b'[' => match self.grids.json_board(&rest[at..]) {
                    Ok(_) if self.board_count == limits::BOARDS_PER_MOVE => {
                        return Err(limits::exceeded("10,000 boards for one action"));
                    }
                    Ok((board, length, feeds)) => {
                        self.text.extend_from_slice(&rest[copied..at]);
                        write!(self.text, "{PLACEHOLDER}{}}}", self.board_count)?;
                        match self.boards.get_mut(self.board_count) {
                            Some(room) => *room.rows_mut() = *board.rows(),
                            None => self.boards.push(board.clone()),
                        }
                        self.board_count += 1;
                        (copied, at, line) = (at + length, at + length, line.saturating_add(feeds));
                    }
                    Err(Miss::Short) if !is_last && rest.len() - at < BOARD_TEXT => break false,
                    Err(_) => (self.depth, at) = (self.depth + 1, at + 1),
                },
                b'}' | b']' => {
                    let before = rest[copied..at].trim_ascii_end().last().or_else(|| self.text.trim_ascii_end().last());
                    if before == Some(&b',') {
                        self.text.extend_from_slice(&rest[std::mem::replace(&mut copied, at)..at]);
                        self.text.truncate(self.text.trim_ascii_end().len() - 1);
                    }
                    (self.depth, at) = (self.depth - 1, at + 1);
                    if self.depth == 0 {
                        break true;
                    }
                }
                b'\n' => {
                    let (start, indent, feeds) = line_start(rest, at);
                    let Some(&next) = rest.get(start).or(is_last.then_some(&b' ')) else { break false };
                    self.text.extend_from_slice(&rest[copied..at]);
                    // One byte of the white space stays, to keep words apart.
                    (copied, at, line, self.indent) = (start - 1, start, line.saturating_add(feeds), indent);
                    if self.own_indent.is_some_and(|own| indent <= own) {
                        match next {
                            b'"' if self.text.trim_ascii_end() == b"{" => self.own_indent = None,
                            b'{' => {
                                copied = at;
                                break true;
                            }
                            _ => {}
                        }
                    }
                }
                // Python writes `NaN` and `Infinity`, which JSON lacks. They become null.
                b'N' | b'I' => {
                    let word: &[u8] = if byte == b'N' { b"NaN" } else { b"Infinity" };
                    if rest[at..].starts_with(word) {
                        self.text.extend_from_slice(&rest[copied..at]);
                        self.text.pop_if(|sign| *sign == b'-');
                        self.text.extend_from_slice(b"null");
                        (copied, at) = (at + word.len(), at + word.len());
                    } else if is_last || rest.len() - at >= word.len() {
                        at += 1;
                    } else {
                        break false;
                    }
                }
                _ => at += 1,
            }
        };
        self.text.extend_from_slice(&rest[copied..at]);
        if self.text.len() + if is_whole { 0 } else { rest.len() - at } > limits::RECORD_BYTES {
            return Err(limits::exceeded("128 MB for a record, not counting its boards"));
        }
        window.consume(at);
        window.line = line;
        Ok(is_whole)
    }
}

const EVERY_BYTE: u64 = u64::MAX / 0xFF;

/// The eight bytes from `at`, the first lowest.
fn word_at(text: &[u8], at: usize) -> Option<u64> {
    text.get(at..)?.first_chunk().copied().map(u64::from_le_bytes)
}

/// The place after the string whose contents begin at `start`, or of the line feed that cuts it off.
fn string_end(text: &[u8], start: usize) -> Option<usize> {
    // Most strings are a few words long, which is too short for memchr to pay.
    let mut at = start;
    while let Some(word) = word_at(text, at).filter(|_| at < start + 32) {
        let find = |byte: u8| {
            let others = word ^ (EVERY_BYTE * u64::from(byte));
            others.wrapping_sub(EVERY_BYTE) & !others & (EVERY_BYTE << 7)
        };
        let plain = (find(b'"') | find(b'\n')).trailing_zeros() as usize / 8;
        at += plain;
        if plain < 8 {
            if text[at] == b'"' && text[at - 1] != b'\\' {
                return Some(at + 1);
            }
            break;
        }
    }
    loop {
        at += memchr::memchr2(b'"', b'\n', &text[at..])?;
        if text[at] == b'\n' {
            return Some(at);
        }
        let backslashes = text[start..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
        at += 1;
        if backslashes % 2 == 0 {
            return Some(at);
        }
    }
}

/// From a line feed at `at`: the next place that is not white space, its indent, and the line feeds before it.
fn line_start(text: &[u8], mut at: usize) -> (usize, usize, u32) {
    let (mut start, mut feeds) = (at, 0);
    loop {
        match text.get(at) {
            Some(b'\n') => (start, feeds) = (at + 1, feeds + 1),
            Some(b' ' | b'\t' | b'\r') => {}
            _ => return (at, at - start, feeds),
        }
        at += 1;
        while let Some(word) = word_at(text, at) {
            let spaces = (word ^ (EVERY_BYTE * u64::from(b' '))).trailing_zeros() as usize / 8;
            at += spaces;
            if spaces < 8 {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use serde_json::Value;

    use super::*;

    /// The line of each record, and its field `n` if it parses.
    fn split(text: &str) -> Vec<(u32, Option<u64>)> {
        let whole = split_from(&mut text.as_bytes());
        for cut in 0..text.len() {
            let (first, second) = text.as_bytes().split_at(cut);
            assert_eq!(split_from(&mut first.chain(Pause(true)).chain(second)), whole, "with a pause at {cut}");
        }
        whole
    }

    /// Has nothing yet, and then nothing at all.
    struct Pause(bool);

    impl Read for Pause {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            if std::mem::take(&mut self.0) { Err(io::ErrorKind::WouldBlock.into()) } else { Ok(0) }
        }
    }

    fn split_from(reader: &mut dyn Read) -> Vec<(u32, Option<u64>)> {
        let mut records = Records::new(Window::new(reader));
        let mut found = Vec::new();
        while let Some(record) = crate::logs::at_once(records.next_record()).unwrap() {
            found.push((record.line, record.parse::<Value>().ok().and_then(|value| value["n"].as_u64())));
        }
        found
    }

    #[test]
    fn layout_does_not_matter() {
        assert_eq!(
            split("{\"n\":1,\"s\":\"}\\\\\\\"\\\\\"}\r\n\r\n{\"n\":2,\"x\":-Infinity}"),
            [(1, Some(1)), (3, Some(2))]
        );
        assert_eq!(split("[\n  {\n    \"n\": 1\n  },\n  {\"n\": 2}\n]"), [(2, Some(1)), (5, Some(2))]);
        assert_eq!(split("{\n\"a\": [\n{\n}\n],\n\"n\": 1\n}\n{\"n\":2}"), [(1, Some(1)), (8, Some(2))]);
    }

    #[test]
    fn damage_costs_one_record() {
        let text = "{\"n\":1,\"a\":[[1,\n{\"n\":2}\n{\"n\":3,\"s\":\"cut\n{\"n\":4}\nTraceback\n{\n{\"n\":5}\n{\"n\"";
        let expected =
            [(1, None), (2, Some(2)), (3, None), (4, Some(4)), (5, None), (6, None), (7, Some(5)), (8, None)];
        assert_eq!(split(text), expected);
    }
}
