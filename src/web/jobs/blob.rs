//! Reads a browser's file as Rust reads any other, for code that cannot pause. Only a worker may wait on the disk like
//! this, and a [`Stream`](super::stream::Stream) is several times quicker.

use std::io::{self, Read};

use js_sys::Uint8Array;
use web_sys::{Blob, FileReaderSync};

use crate::web::Failure;

/// Each request to the browser has a fixed cost.
const CHUNK: f64 = 8.0 * 1024.0 * 1024.0;

pub struct BlobReader {
    blob: Blob,
    /// Where the next chunk begins.
    offset: f64,
    chunk: Uint8Array,
    used: u32,
}

impl BlobReader {
    pub fn new(blob: Blob) -> Self {
        Self { blob, offset: 0.0, chunk: Uint8Array::new_with_length(0), used: 0 }
    }
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.used == self.chunk.length() && self.offset < self.blob.size() {
            let end = self.offset + CHUNK;
            let slice = self.blob.slice_with_f64_and_f64(self.offset, end);
            let bytes = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
            let bytes = bytes.map_err(|error| io::Error::other(Failure::from_js(error).message))?;
            (self.chunk, self.used, self.offset) = (Uint8Array::new(&bytes), 0, end);
        }
        let length = buffer.len().min((self.chunk.length() - self.used) as usize);
        self.chunk.subarray(self.used, self.used + length as u32).copy_to(&mut buffer[..length]);
        self.used += length as u32;
        Ok(length)
    }
}
