//! The allocator. Games make many small objects, which talc is quicker at than the standard one.

use std::alloc::Layout;
use std::arch::wasm32::{memory_grow, memory_size};
use std::ptr::{NonNull, with_exposed_provenance_mut};

use talc::base::Talc;
use talc::base::binning::Binning;
use talc::cell::TalcSyncCell;
use talc::source::Source;
use talc::wasm::WasmBinning;

#[global_allocator]
static ALLOCATOR: TalcSyncCell<Strides, WasmBinning> = TalcSyncCell::new_wasm(Strides { end: None });

const PAGE: usize = 64 << 10;
const LEAST_PAGES: usize = 16;

/// Grows the memory by a sixteenth at least. talc's own source takes only what it needs, and each time that the memory
/// grows the browser may collect all of JavaScript's garbage.
#[derive(Debug)]
struct Strides {
    end: Option<NonNull<u8>>,
}

// SAFETY: it allocates nothing.
unsafe impl Source for Strides {
    fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
        // With a page to spare for talc's own records.
        let needed = (layout.size() + layout.align()).div_ceil(PAGE) + 1;
        let pages = needed.max(memory_size(0) / 16).max(LEAST_PAGES);
        let first = memory_grow(0, pages);
        let (start, bytes) = (first.checked_mul(PAGE).ok_or(())?, pages * PAGE);
        let [base, end] = [start, start.saturating_add(bytes)].map(with_exposed_provenance_mut);
        // SAFETY: the pages are new, and nothing else knows of them.
        talc.source.end = unsafe {
            match talc.source.end {
                Some(old) if old.as_ptr() == base => Some(talc.extend(old, end)),
                _ => talc.claim(base, bytes),
            }
        };
        Ok(())
    }
}
