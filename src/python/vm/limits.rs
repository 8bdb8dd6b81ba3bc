//! Fuel, memory and depth: what keeps a stranger's program from taking over the machine it runs on.
//!
//! All three are counted, never timed, so a program stops at the same point everywhere.

use super::Vm;
use crate::python::{Error, PyResult, VALUE_BYTES, Value, trace_all};

/// What a program may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Work between two calls of [`Vm::refuel`]. A unit is about one simple instruction.
    pub fuel: u64,
    /// Bytes of live objects.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { fuel: 300_000_000, memory: 256 << 20 }
    }
}

/// Python calls in progress, as in CPython, and the most that `sys.setrecursionlimit` can allow.
const USUAL_FRAMES: usize = 1000;
const MAX_FRAMES: usize = 100_000;
/// Rust calls that have gone back into Python or into a nested value. These use the host's stack, which a browser
/// keeps small.
const MAX_NESTING: u32 = 400;
/// Fuel between two looks at the heap.
const SLICE: i64 = 2_000;
/// The least that is allocated between two collections, and that survives between two full ones, in bytes.
const MIN_NURSERY: usize = 64 << 10;
const MIN_GROWTH: usize = 2 << 20;
/// Bytes allocated or collected for a unit of fuel.
const BYTES_PER_FUEL: usize = 8;
/// Bytes of memory that has never been used before for a unit of fuel. The system is slow to provide it.
const FRESH_BYTES_PER_FUEL: usize = 2;

#[derive(Clone)]
pub(super) struct Budget {
    limits: Limits,
    pub fuel: i64,
    /// When `fuel` falls below this, the running code stops at a safe point.
    pub checkpoint: i64,
    /// When `fuel` falls below this, memory is checked, since Rust code can run long without reaching a safe point.
    next_audit: i64,
    /// The most bytes that have been in use.
    peak: usize,
    /// Bytes alive after the last collection.
    live: usize,
    /// The bytes alive at which a full collection is due.
    next_full: usize,
    /// The bytes allocated at which the young objects are collected.
    nursery: usize,
    /// How many pinned values and names there were at the last collection.
    roots_seen: (usize, usize),
    nesting: u32,
    pub frames: usize,
}

impl Default for Budget {
    fn default() -> Self {
        let limits = Limits::default();
        Self {
            limits,
            fuel: limits.fuel as i64,
            checkpoint: i64::MAX,
            next_audit: i64::MAX,
            peak: 0,
            live: 0,
            next_full: MIN_GROWTH,
            nursery: MIN_NURSERY,
            roots_seen: (0, 0),
            nesting: 0,
            frames: USUAL_FRAMES,
        }
    }
}

impl Vm {
    pub fn set_limits(&mut self, limits: Limits) {
        self.budget.limits = limits;
        self.refuel();
    }

    pub fn set_recursion_limit(&mut self, frames: usize) {
        self.budget.frames = frames.min(MAX_FRAMES);
    }

    pub fn refuel(&mut self) {
        self.budget.fuel = self.budget.limits.fuel.min(i64::MAX as u64) as i64;
        self.budget.checkpoint = self.budget.fuel - SLICE;
        self.budget.next_audit = self.budget.checkpoint.max(0);
    }

    /// Pays for work, a unit for every two nanoseconds or so. A browser's `usize` is 32 bits wide, so a cost that can be
    /// large must saturate, and must not be divided afterwards.
    #[inline(always)]
    pub fn burn(&mut self, units: usize) -> PyResult<()> {
        self.budget.fuel = self.budget.fuel.saturating_sub_unsigned(units as u64);
        if self.budget.fuel < self.budget.next_audit { self.audit() } else { Ok(()) }
    }

    /// Pays for a little work, and leaves it to the next payment to notice if the fuel has run out.
    #[inline(always)]
    pub fn spend(&mut self, units: u16) {
        self.budget.fuel -= i64::from(units);
    }

    #[cold]
    #[inline(never)]
    fn audit(&mut self) -> PyResult<()> {
        let used = self.budget.live + self.heap.debt;
        let fresh = used.saturating_sub(self.budget.peak);
        self.budget.peak += fresh;
        self.budget.fuel = self.budget.fuel.saturating_sub_unsigned((fresh / FRESH_BYTES_PER_FUEL) as u64);
        if self.budget.fuel < 0 {
            return Err(self.out_of_fuel());
        }
        self.budget.next_audit = (self.budget.fuel - SLICE).max(0);
        self.check_room(0)
    }

    #[inline]
    fn check_room(&self, wanted: usize) -> PyResult<()> {
        let memory = self.budget.limits.memory;
        // Garbage that is yet to be collected may take half as much again.
        if wanted > memory || self.budget.live + self.heap.debt + wanted > memory + memory / 2 + MIN_GROWTH {
            return Err(self.out_of_memory());
        }
        Ok(())
    }

    #[cold]
    fn out_of_fuel(&self) -> Error {
        let millions = self.budget.limits.fuel / 1_000_000;
        Error::limit(format!(
            "the code ran for over {millions} million steps without finishing; is there an endless loop?"
        ))
    }

    #[cold]
    fn out_of_memory(&self) -> Error {
        Error::limit(format!("the code needs more than {} MB of memory", self.budget.limits.memory >> 20))
    }

    /// Checks that there is room for `count` things of `bytes` each, and pays for filling them. A new object is
    /// counted when it is allocated; for one that grows in place, use [`Self::grow`].
    #[inline]
    pub fn reserve(&mut self, count: usize, bytes: usize) -> PyResult<()> {
        let wanted = count.saturating_mul(bytes);
        self.check_room(wanted)?;
        self.burn(wanted / (2 * BYTES_PER_FUEL))
    }

    /// Reserves and counts room for an object that grows in place.
    #[inline]
    pub fn grow(&mut self, count: usize, bytes: usize) -> PyResult<()> {
        self.reserve(count, bytes)?;
        self.heap.debt += count * bytes;
        Ok(())
    }

    /// Runs something that may recurse on the host's stack.
    #[inline]
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> PyResult<T>) -> PyResult<T> {
        self.budget.nesting += 1;
        let result = if self.budget.nesting.is_multiple_of(8) { self.nested_deeply(work) } else { work(self) };
        self.budget.nesting -= 1;
        result
    }

    #[cold]
    fn nested_deeply<T>(&mut self, work: impl FnOnce(&mut Self) -> PyResult<T>) -> PyResult<T> {
        if self.budget.nesting > MAX_NESTING {
            return Err(Error::limit(format!(
                "calls or values are nested over {MAX_NESTING} deep through built-in functions"
            )));
        }
        // Unoptimised code has far larger frames.
        let room = if cfg!(debug_assertions) { 768 << 10 } else { 64 << 10 };
        stacker::maybe_grow(room, 8 * room, || work(self))
    }

    /// Called by running code, whose values are all in registers. The Rust code that called it may hold others, but
    /// only ones that existed when it did: those numbered up to `spared`.
    #[cold]
    pub(super) fn safe_point(&mut self, spared: u64, is_outermost: bool) -> PyResult<()> {
        // What is spared grows old, garbage too, so an inner call leaves collecting to the outermost if it can.
        if self.heap.debt > self.budget.nursery * if is_outermost { 1 } else { 4 } {
            let Budget { next_full, limits, .. } = self.budget;
            let mut work = self.collect_sparing(spared, false);
            if self.budget.live > next_full + (next_full / 2).min(limits.memory / 4) {
                work += self.collect_sparing(spared, true);
                if self.budget.live > limits.memory {
                    return Err(self.out_of_memory());
                }
            }
            self.burn(work / BYTES_PER_FUEL)?;
        }
        self.budget.checkpoint = (self.budget.fuel - SLICE).max(0);
        self.burn(0)
    }

    /// Has the running code stop at its next safe point, if there is enough to collect.
    #[inline]
    pub(super) fn ask_for_safe_point(&mut self) {
        if self.heap.debt > self.budget.nursery {
            self.budget.checkpoint = i64::MAX;
        }
    }

    /// Frees what the program can no longer reach. For the host, between calls.
    pub fn collect(&mut self) {
        debug_assert!(self.frames.is_empty());
        self.collect_sparing(0, true);
    }

    /// Collects as much as is worth it. A collection in the middle of a call spares all that is older than the call, so
    /// one is due sooner here.
    pub fn collect_if_due(&mut self) {
        if self.heap.debt > self.budget.nursery / 2 {
            self.collect_sparing(0, false);
        }
        if self.budget.live > self.budget.next_full {
            self.collect();
        }
    }

    /// Returns the bytes that it went over.
    fn collect_sparing(&mut self, spared: u64, full: bool) -> usize {
        // Pinned values and names are only ever added to, and those seen before are old.
        let seen = std::mem::replace(&mut self.budget.roots_seen, (self.pinned.len(), self.symbols.len()));
        let (pinned, symbols) = if full { (0, 0) } else { seen };
        let mut roots = self.stack[..self.top].to_vec();
        roots.extend(self.frames.iter().map(|frame| frame.constructing).chain([self.caught.0]));
        if std::mem::take(&mut self.globals_changed) || full {
            trace_all(&self.globals, &mut roots);
        }
        roots.extend(&self.pinned[pinned..]);
        roots.extend(self.symbols.as_slice()[symbols..].values().map(|&name| Value::Str(name)));
        self.states.iter().for_each(|(_, state)| state.trace(&mut roots));
        let (root_work, debt) = (roots.len() * VALUE_BYTES, std::mem::take(&mut self.heap.debt));
        let done = self.heap.collect(roots, spared, full);
        let budget = &mut self.budget;
        if full {
            budget.live = done.kept;
            budget.next_full = done.kept + (done.kept * 3 / 2).min(budget.limits.memory / 4).max(MIN_GROWTH);
        } else {
            // Old objects that grew are in the debt, and in nothing else.
            budget.live += done.kept.max(debt.saturating_sub(done.freed));
            budget.nursery =
                (4 * root_work + 8 * done.retraced).clamp(MIN_NURSERY, MIN_NURSERY.max(budget.limits.memory / 16));
        }
        done.kept + done.freed + done.retraced + root_work
    }

    /// Bytes alive after the last collection.
    pub fn live_bytes(&self) -> usize {
        self.budget.live
    }
}
