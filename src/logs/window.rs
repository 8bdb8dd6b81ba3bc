//! A stretch of a stream, which can be looked ahead in.

use std::io::{self, Read};

use super::limits;

const CHUNK: usize = 256 << 10;

/// A buffered reader that can keep unread bytes while it reads more.
pub struct Window<'a> {
    reader: &'a mut dyn Read,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// An error that is held back until what came before it has been used.
    failure: Option<io::Error>,
    /// The line that the next byte is on, from 1. Whoever consumes a line feed adds to it.
    pub line: u32,
}

impl<'a> Window<'a> {
    pub fn new(reader: &'a mut dyn Read) -> Self {
        Self { reader, buffer: vec![0; 16 << 10], start: 0, end: 0, failure: None, line: 1 }
    }

    /// The bytes that have been read and not yet consumed.
    pub fn rest(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn consume(&mut self, count: usize) {
        self.start += count;
    }

    /// Makes [`rest`](Self::rest) longer. False at the end of the stream.
    pub fn more(&mut self) -> io::Result<bool> {
        let (kept, was_full) = (self.end - self.start, self.end == self.buffer.len());
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, kept);
        // Small files never pay for a large buffer.
        if was_full && (self.buffer.len() < CHUNK || kept > self.buffer.len() / 2) {
            self.buffer.resize(CHUNK.max(self.buffer.len() * 2), 0);
        }
        while self.end < self.buffer.len() && self.failure.is_none() {
            match self.reader.read(&mut self.buffer[self.end..]) {
                Ok(0) => break,
                Ok(count) => self.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.failure = Some(error),
            }
        }
        self.failure.take_if(|_| self.end == kept).map_or(Ok(self.end > kept), Err)
    }

    /// At least `count` bytes, unless the stream ends first.
    pub fn peek(&mut self, count: usize) -> io::Result<&[u8]> {
        while self.rest().len() < count && self.more()? {}
        Ok(self.rest())
    }

    /// Up to `count` bytes to look at, leaving any error for whoever reads on.
    pub fn head(&mut self, count: usize) -> &[u8] {
        if let Err(error) = self.peek(count) {
            self.failure = Some(error);
        }
        &self.rest()[..count.min(self.end - self.start)]
    }

    /// The next line and its number, without the white space at its end.
    pub fn next_line(&mut self) -> io::Result<Option<(u32, &[u8])>> {
        let length = loop {
            match memchr::memchr(b'\n', self.rest()) {
                Some(feed) => break feed + 1,
                None if self.rest().len() > limits::RECORD_BYTES => return Err(limits::exceeded("128 MB for a line")),
                None if self.more()? => {}
                None if self.rest().is_empty() => return Ok(None),
                None => break self.rest().len(),
            }
        };
        let number = self.line;
        self.start += length;
        self.line = number.saturating_add(1);
        Ok(Some((number, self.buffer[self.start - length..self.start].trim_ascii_end())))
    }
}

impl Read for Window<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.peek(1)?.read(into)?;
        self.consume(count);
        Ok(count)
    }
}
