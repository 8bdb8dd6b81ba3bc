//! Reading from a source whose bytes are still on their way.
//!
//! A browser hands over files and downloads a piece at a time, and cannot block for the next. Such a source answers
//! [`WouldBlock`](io::ErrorKind::WouldBlock) and wakes its task when it has more. That answer passes through gzip and
//! the text decoder like any other, so the same readers serve a browser and a file on disk.

use std::io::{self, Read};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

/// Waits for the source that has just answered `WouldBlock`.
pub(super) async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
}

/// Does some reading whose source blocks, or is in memory.
pub fn at_once<T>(reading: impl Future<Output = T>) -> T {
    let mut reading = pin!(reading);
    loop {
        if let Poll::Ready(result) = reading.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

/// The next `limit` bytes, or as many as there are.
pub async fn read_up_to(reader: &mut dyn Read, limit: u64) -> io::Result<Vec<u8>> {
    let (mut reader, mut bytes, mut piece) = (reader.take(limit), Vec::new(), vec![0; limit.min(64 << 10) as usize]);
    loop {
        match reader.read(&mut piece) {
            Ok(0) => return Ok(bytes),
            Ok(count) => bytes.extend_from_slice(&piece[..count]),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => pause().await,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
