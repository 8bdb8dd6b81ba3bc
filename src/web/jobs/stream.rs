//! Reads a browser's stream of bytes, from a file or a download, while the browser fetches what comes next.

use std::io::{self, Read};
use std::task::{Context, Poll, Waker};

use futures::FutureExt;
use js_sys::{Object, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::ReadableStream;

const CHUNK_BYTES: f64 = 512.0 * 1024.0;

#[wasm_bindgen]
extern "C" {
    type Source;
    #[wasm_bindgen(method, catch, js_name = getReader)]
    fn reader(this: &Source, options: &Object) -> Result<Reader, JsValue>;

    /// Either kind of reader. The kind that makes its own buffers ignores the one that it is given.
    type Reader;
    #[wasm_bindgen(method)]
    fn read(this: &Reader, into: &Uint8Array) -> Promise;
    #[wasm_bindgen(method)]
    fn cancel(this: &Reader) -> Promise;

    type Chunk;
    #[wasm_bindgen(method, getter)]
    fn done(this: &Chunk) -> bool;
    #[wasm_bindgen(method, getter)]
    fn value(this: &Chunk) -> Uint8Array;
}

enum State {
    Waiting(JsFuture),
    /// A chunk, and how much of it has been used.
    Holding(Uint8Array, u32),
    Ended,
    Broken,
}

/// Answers `WouldBlock` until the next chunk has come, and then wakes its task.
pub struct Stream {
    reader: Reader,
    state: State,
    task: Waker,
    /// What to say if it fails.
    broken: &'static str,
}

impl Stream {
    /// Asks for the first chunk at once. `size` is the number of bytes, where that is known.
    pub fn new(stream: &ReadableStream, size: Option<f64>, broken: &'static str, task: Waker) -> Result<Self, JsValue> {
        let (source, own_buffer) = (stream.unchecked_ref::<Source>(), Object::new());
        Reflect::set(&own_buffer, &"mode".into(), &"byob".into())?;
        // One buffer serves for the whole stream, where the browser allows that.
        let reader = source.reader(&own_buffer).or_else(|_| source.reader(&Object::new()))?;
        let buffer = Uint8Array::new_with_length(size.unwrap_or(CHUNK_BYTES).clamp(1024.0, CHUNK_BYTES) as u32);
        Ok(Self { state: State::Waiting(reader.read(&buffer).into()), reader, task, broken })
    }
}

impl Read for Stream {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        loop {
            self.state = match &mut self.state {
                State::Waiting(next) => match next.poll_unpin(&mut Context::from_waker(&self.task)) {
                    Poll::Pending => return Err(io::ErrorKind::WouldBlock.into()),
                    Poll::Ready(Ok(chunk)) if chunk.unchecked_ref::<Chunk>().done() => State::Ended,
                    Poll::Ready(Ok(chunk)) => State::Holding(chunk.unchecked_ref::<Chunk>().value(), 0),
                    Poll::Ready(Err(_)) => State::Broken,
                },
                State::Holding(chunk, used) if *used < chunk.length() => {
                    let (start, count) = (*used, into.len().min((chunk.length() - *used) as usize));
                    *used += count as u32;
                    chunk.subarray(start, *used).copy_to(&mut into[..count]);
                    return Ok(count);
                }
                State::Holding(chunk, _) => State::Waiting(self.reader.read(&Uint8Array::new(&chunk.buffer())).into()),
                State::Ended => return Ok(0),
                State::Broken => return Err(io::Error::other(self.broken)),
            }
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // Making a future of the promise keeps its rejection from being reported as unhandled.
        drop(JsFuture::from(self.reader.cancel()));
    }
}
