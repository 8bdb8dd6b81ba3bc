//! Splits JSON into records, however it is laid out: a record a line, pretty-printed, or as one array.
//!
//! Boards are taken out on the way, each leaving `{"$board":N}` behind, so that the JSON parser sees only the little
//! that is left. A damaged record ends where the next one begins, and costs nothing else.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Deserialize;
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
        serde_json::from_str(&self.text).map_err(|error| {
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
        let list = text.strip_prefix('[').and_then(|inner| inner.strip_suffix(']')).unwrap_or(text).trim();
        let mut indices = list
            .split_terminator(',')
            .map(|item| item.trim().strip_prefix(PLACEHOLDER)?.strip_suffix('}')?.parse::<usize>().ok());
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

/// The records of a stream.
pub struct Records<'a> {
    window: Window<'a>,
    grids: Grids,
    text: Vec<u8>,
    boards: Vec<Board>,
    /// The white space that begins the current line.
    indent: usize,
}

impl<'a> Records<'a> {
    pub fn new(window: Window<'a>) -> Self {
        Self { window, grids: Grids::default(), text: Vec::new(), boards: Vec::new(), indent: 0 }
    }

    pub fn next_record(&mut self) -> io::Result<Option<Record<'_>>> {
        self.text.clear();
        self.boards.clear();
        let first = loop {
            match self.window.peek(1)?.first().copied() {
                None => return Ok(None),
                Some(b'\n') => self.next_line_start().map(drop)?,
                Some(b' ' | b'\t' | b'\r' | b',' | b'[' | b']') => self.window.consume(1),
                // Files that were joined end to end each bring their byte-order mark.
                Some(0xEF) if self.window.peek(3)?.starts_with("\u{feff}".as_bytes()) => self.window.consume(3),
                // A pasted log may come in a Markdown fence, or under a comment.
                Some(b'`' | b'#' | b'/') if self.is_remark() => (_, self.indent) = (self.window.next_line()?, 0),
                Some(first) => break first,
            }
        };
        let line = self.window.line;
        if first == b'{' {
            self.object()?;
        } else {
            self.window.next_line()?;
            self.indent = 0;
        }
        let text = str::from_utf8(&self.text).map_or_else(|_| String::from_utf8_lossy(&self.text), Cow::Borrowed);
        Ok(Some(Record { line, text, boards: &self.boards }))
    }

    fn is_remark(&mut self) -> bool {
        let head = self.window.head(3);
        head == b"```" || head.starts_with(b"#") || head.starts_with(b"//")
    }

    /// From a line feed, moves to the next thing that is not white space, and gives its first byte.
    fn next_line_start(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.window.peek(1)?.first().copied() {
                Some(b'\n') => (self.window.line, self.indent) = (self.window.line.saturating_add(1), 0),
                Some(b' ' | b'\t' | b'\r') => self.indent = self.indent.saturating_add(1),
                other => return Ok(other),
            }
            self.window.consume(1);
        }
    }

    /// Copies bytes into the record up to the place that `find` gives, and gives the byte there.
    fn copy_until(&mut self, find: impl Fn(&[u8]) -> Option<usize>) -> io::Result<Option<u8>> {
        loop {
            let rest = self.window.rest();
            let found = find(rest);
            let (copied, after) = rest.split_at(found.unwrap_or(rest.len()));
            let (length, stop) = (copied.len(), after.first().copied());
            self.text.extend_from_slice(copied);
            self.window.consume(length);
            if self.text.len() > limits::RECORD_BYTES {
                return Err(limits::exceeded("128 MB for a record, not counting its boards"));
            }
            if stop.is_some() || !self.window.more()? {
                return Ok(stop);
            }
        }
    }

    fn copy_byte(&mut self, byte: u8) {
        self.text.push(byte);
        self.window.consume(1);
    }

    fn object(&mut self) -> io::Result<()> {
        let (own_indent, mut depth, mut indented) = (self.indent, 0usize, true);
        while let Some(mark) = self.copy_until(next_mark)? {
            match mark {
                b'"' => self.string()?,
                b'[' if self.board()? => {}
                b'{' | b'[' => {
                    self.copy_byte(mark);
                    depth += 1;
                }
                b'}' | b']' => {
                    if let Some(kept) = self.text.trim_ascii_end().strip_suffix(b",") {
                        self.text.truncate(kept.len());
                    }
                    self.copy_byte(mark);
                    depth -= 1;
                    if depth == 0 {
                        break;
                    }
                }
                b'\n' => {
                    let next = self.next_line_start()?;
                    // In a record whose fields are not indented, where a brace stands says nothing.
                    indented &=
                        !(self.text.trim_ascii_end() == b"{" && next == Some(b'"') && self.indent <= own_indent);
                    if indented && next == Some(b'{') && self.indent <= own_indent {
                        break;
                    }
                    if self.text.last() != Some(&b' ') {
                        self.text.push(b' ');
                    }
                }
                _ => self.constant(mark)?,
            }
        }
        Ok(())
    }

    /// Copies a string, or as much of it as is on this line.
    fn string(&mut self) -> io::Result<()> {
        self.copy_byte(b'"');
        while self.copy_until(|rest| memchr::memchr2(b'"', b'\n', rest))? == Some(b'"') {
            let backslashes = self.text.iter().rev().take_while(|&&byte| byte == b'\\').count();
            self.copy_byte(b'"');
            if backslashes % 2 == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Takes the board that starts here, if one does.
    fn board(&mut self) -> io::Result<bool> {
        loop {
            match self.grids.json_board(self.window.rest()) {
                Ok(_) if self.boards.len() == limits::BOARDS_PER_MOVE => {
                    return Err(limits::exceeded("10,000 boards for one action"));
                }
                Ok((board, length, feeds)) => {
                    write!(self.text, "{PLACEHOLDER}{}}}", self.boards.len())?;
                    self.boards.push(board);
                    self.window.consume(length);
                    self.window.line = self.window.line.saturating_add(feeds);
                    return Ok(true);
                }
                Err(Miss::Short) if self.window.rest().len() < BOARD_TEXT && self.window.more()? => {}
                Err(_) => return Ok(false),
            }
        }
    }

    /// Python writes `NaN` and `Infinity`, which JSON lacks. They become null.
    fn constant(&mut self, first: u8) -> io::Result<()> {
        let word: &[u8] = if first == b'N' { b"NaN" } else { b"Infinity" };
        if self.window.peek(word.len())?.starts_with(word) {
            self.text.pop_if(|sign| *sign == b'-');
            self.text.extend_from_slice(b"null");
            self.window.consume(word.len());
        } else {
            self.copy_byte(first);
        }
        Ok(())
    }
}

/// The place of the next byte that shapes a record. Short, plain strings, which are most of one, are passed over.
fn next_mark(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        match text.get(at)? {
            b'"' => match text[at + 1..].iter().take(48).position(|byte| matches!(byte, b'"' | b'\\' | b'\n')) {
                Some(length) if text[at + 1 + length] == b'"' => at += length + 2,
                _ => return Some(at),
            },
            b'{' | b'}' | b'[' | b']' | b'\n' | b'N' | b'I' => return Some(at),
            _ => at += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    /// The line of each record, and its field `n` if it parses.
    fn split(text: &str) -> Vec<(u32, Option<u64>)> {
        let mut reader = text.as_bytes();
        let mut records = Records::new(Window::new(&mut reader));
        let mut found = Vec::new();
        while let Some(record) = records.next_record().unwrap() {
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
