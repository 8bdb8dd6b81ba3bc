//! A stretch of a stream, which can be looked ahead in.

use std::io::{self, Read};

use super::limits;
use super::waiting::pause;

const CHUNK: usize = 256 << 10;

/// A buffered reader that can keep unread bytes while it reads more.
pub struct Window<'a> {
    reader: &'a mut dyn Read,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// An error that is held back until what came before it has been used.
    failure: Option<io::Error>,
    /// Whether lines end in a carriage return alone, which is then read as a line feed.
    returns_only: bool,
    /// The line that the next byte is on, from 1. Whoever consumes a line feed adds to it.
    pub line: u32,
}

impl<'a> Window<'a> {
    pub fn new(reader: &'a mut dyn Read) -> Self {
        Self { reader, buffer: vec![0; 16 << 10], start: 0, end: 0, failure: None, returns_only: false, line: 1 }
    }

    /// The bytes that have been read and not yet consumed.
    pub fn rest(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn consume(&mut self, count: usize) {
        self.start += count;
    }

    /// From here on, a carriage return is a line feed.
    pub(super) fn end_lines_at_returns(&mut self) {
        self.returns_only = true;
        self.turn_returns(self.start);
    }

    fn turn_returns(&mut self, from: usize) {
        if self.returns_only {
            self.buffer[from..self.end].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        }
    }

    /// Makes [`rest`](Self::rest) longer. False at the end of the stream.
    pub async fn more(&mut self) -> io::Result<bool> {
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
                // Callers look at the kept bytes again, so those must be the lesser part.
                Err(error) if error.kind() == io::ErrorKind::WouldBlock && self.end > 2 * kept => break,
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => pause().await,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.failure = Some(error),
            }
        }
        self.turn_returns(kept);
        self.failure.take_if(|_| self.end == kept).map_or(Ok(self.end > kept), Err)
    }

    /// Up to `count` bytes to look at, leaving any error for whoever reads on.
    pub async fn head(&mut self, count: usize) -> &[u8] {
        while self.rest().len() < count {
            match self.more().await {
                Ok(true) => continue,
                other => self.failure = other.err(),
            }
            break;
        }
        &self.rest()[..count.min(self.end - self.start)]
    }

    /// The next line and its number, without the white space at its end.
    pub async fn next_line(&mut self) -> io::Result<Option<(u32, &[u8])>> {
        let length = loop {
            match memchr::memchr(b'\n', self.rest()) {
                Some(feed) => break feed + 1,
                None if self.rest().len() > limits::RECORD_BYTES => return Err(limits::exceeded("128 MB for a line")),
                None if self.more().await? => {}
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
        if self.rest().is_empty() {
            return self.failure.take().map_or_else(|| self.reader.read(into), Err);
        }
        let count = self.rest().read(into)?;
        self.consume(count);
        Ok(count)
    }
}
