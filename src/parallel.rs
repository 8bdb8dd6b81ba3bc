//! Work shared among the processor's cores. In a browser there are no threads, and it is done in turn.

use std::num::NonZero;
use std::thread;

/// As much as a main thread has, since the work may run a game.
const STACK_BYTES: usize = 8 << 20;

/// Gives `work` a stretch of the items on each core, and joins its results in order.
pub fn in_shares<T: Sync, R: Send>(items: &[T], work: impl Fn(&[T]) -> Vec<R> + Sync) -> Vec<R> {
    if cfg!(target_family = "wasm") {
        return work(items);
    }
    let (length, work) = (items.len().div_ceil(thread::available_parallelism().map_or(1, NonZero::get)).max(1), &work);
    thread::scope(|scope| {
        let spawn = |share| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(share));
        let threads: Vec<_> = items.chunks(length).map(|share| (share, spawn(share))).collect();
        let join = |(share, thread): (_, std::io::Result<thread::ScopedJoinHandle<'_, _>>)| match thread {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work(share),
        };
        threads.into_iter().flat_map(join).collect()
    })
}
