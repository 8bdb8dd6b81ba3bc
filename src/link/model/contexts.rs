//! What has happened before in surroundings like a cell's.

use super::history::{BOARD, History, ROW};
use super::numbers::key;
use super::sight::{Scene, Sight, Spot};

pub const CONTEXTS: usize = 20;
/// How many values [`Recall::values`] gives for one context.
pub const VALUES: u16 = 76;
const SLOTS: usize = 1 << 17;
/// The outcome of a cell that took its context's default colour, and of one outside the palette.
const DEFAULT: u32 = 16;
const FOREIGN: u8 = 17;

/// A slot for each context seen lately. From its low bits: the last outcome (5 bits), the outcome before the present
/// run (5), the length of that run (5), how often the outcome has switched (2), and a check of the context's key (15).
pub struct Memory(Box<[u32; SLOTS]>);

/// The slots for one cell, field by field, so that all contexts are worked on at once.
pub struct Recall {
    indices: [u32; CONTEXTS],
    slots: [u32; CONTEXTS],
    defaults: [u32; CONTEXTS],
}

impl Memory {
    pub fn new() -> Self {
        Self(vec![0; SLOTS].try_into().expect("the length is the array's"))
    }

    pub fn recall(&self, history: &History, scene: &Scene, spot: &Spot, sight: &Sight) -> Recall {
        let keys = keys(history, scene, spot, sight);
        let mut recall =
            Recall { indices: [0; CONTEXTS], slots: [0; CONTEXTS], defaults: [sight.old.into(); CONTEXTS] };
        recall.defaults[..7].fill(sight.west.into());
        recall.defaults[7] = sight.north.into();
        for (i, key) in keys.into_iter().enumerate() {
            let (index, check) = ((key >> 47) as usize, (key >> 32) as u32 & 0x7FFF);
            let slot = self.0[index];
            recall.indices[i] = index as u32;
            recall.slots[i] = if slot >> 17 == check { slot } else { check << 17 };
        }
        recall
    }

    pub fn learn(&mut self, recall: &Recall, colour: u8) {
        let colour = u32::from(if colour < 16 { colour } else { FOREIGN });
        let mut slots = recall.slots;
        for (slot, default) in slots.iter_mut().zip(recall.defaults) {
            let outcome = if colour == default { DEFAULT } else { colour };
            let (last, run, switches) = (*slot & 31, *slot >> 10 & 31, *slot >> 15 & 3);
            let same = *slot & !31 | outcome;
            let switched =
                *slot >> 17 << 17 | (switches + u32::from(switches < 3)) << 15 | 1 << 10 | last << 5 | outcome;
            *slot = if run == 0 || outcome == last { same + (u32::from(run < 31) << 10) } else { switched };
        }
        for (index, slot) in recall.indices.into_iter().zip(slots) {
            self.0[index as usize % SLOTS] = slot;
        }
    }
}

impl Recall {
    /// What each context says of `guess`, given a bit for each colour already ruled out.
    pub fn values(&self, guess: u8, ruled_out: u32) -> [u16; CONTEXTS] {
        let mut values = [0; CONTEXTS];
        let mut lasts = [0; CONTEXTS];
        for i in 0..CONTEXTS {
            let slot = self.slots[i];
            let colour = |outcome| if outcome == DEFAULT { self.defaults[i] } else { outcome };
            let (last, other, run, switches) =
                (colour(slot & 31), colour(slot >> 5 & 31), slot >> 10 & 31, slot >> 15 & 3);
            let steady = u32::from(run > 1) + u32::from(run > 2) + u32::from(run > 5) + u32::from(run > 23);
            let before =
                if switches == 0 { 0 } else { 1 + 2 * u32::from(switches == 3) + u32::from(other == u32::from(guess)) };
            let value = 1 + 25 * (1 + u32::from(last == u32::from(guess))) + 5 * steady + before;
            values[i] = if run == 0 { 0 } else { value as u16 };
            lasts[i] = last;
        }
        if ruled_out != 0 {
            for (value, last) in values.iter_mut().zip(lasts) {
                *value -= 25 * u16::from((*value != 0) & (ruled_out >> last.min(31) & 1 == 1));
            }
        }
        values
    }
}

/// The first eight look at this board alone, and the rest at how it is changing.
fn keys(history: &History, scene: &Scene, spot: &Spot, sight: &Sight) -> [u64; CONTEXTS] {
    let place = sight.place;
    let now = |dx: i32, dy: i32, count| history.span(place, dy * ROW + dx, count);
    let was = |dx: i32, dy: i32, count| history.span(place, dy * ROW + dx - BOARD, count);
    let (x, y, cause) = (spot.x as u64, spot.y as u64, scene.cause);
    let (old, changed) = (u64::from(sight.old), u64::from(sight.changed));
    let [across, down] = sight.runs.map(u64::from);
    let pair = u64::from(sight.west) << 8 | u64::from(sight.north);

    let near = now(-1, -1, 3) << 8 | u64::from(sight.west);
    let wide = key([now(-2, 0, 2) << 40 | now(-2, -1, 5), now(-1, -2, 3)]);
    let wider = key([now(-5, 0, 5) << 24 | now(-1, -4, 3), now(-4, -1, 8), now(-3, -2, 7), now(-2, -3, 5)]);
    let was_near = key([was(-1, -1, 3) << 24 | was(-1, 0, 3), was(-1, 1, 3)]);
    let was_wide = key([was(-3, -2, 7), was(-3, -1, 7), was(-3, 0, 7), was(-3, 1, 7), was(-3, 2, 7), was(-3, 3, 7)]);
    let column = [-7, -5, -4, -3, 4, 5, 6, 8].into_iter().fold(0, |column, dy| column << 8 | was(0, dy, 1));
    let was_far = key([was(-8, 0, 8), was(1, 0, 8), column]);
    let older = key([was(-3, -ROW, 7), was(-1, -ROW - 1, 3) << 24 | was(-1, -ROW + 1, 3)]);
    let source = history.span(place, scene.motion - 1, 3) << 8 | history.span(place, scene.motion + ROW, 1);
    let target = history.span(place, -2 * BOARD - scene.motion, 1);
    let from_click = scene.click.map_or(cause, |(cx, cy)| key([(cx - x as i32) as u64, (cy - y as i32) as u64]));
    let clicked = scene.click.map_or(cause, |(cx, cy)| key([(cx / 4) as u64, (cy / 4) as u64]));
    let guides = u64::from(u32::from_le_bytes([sight.old, sight.under, sight.matched[0][0], sight.matched[0][1]]));
    let (cell, edge) = (x << 8 | y, changed & 3);

    let mut keys = [
        near,
        wide,
        wider,
        pair << 8 | across,
        pair << 8 | x,
        pair << 16 | y << 8 | across,
        near << 16 | cell,
        pair << 8 | down,
        pair << 16 | old << 8 | changed & 15,
        was_near ^ near ^ cause,
        was_wide ^ wide,
        was_wide ^ was_far ^ cause ^ edge,
        clicked ^ (cell << 16 | old << 8 | edge),
        spot.band ^ cause ^ (x << 8 | edge),
        u64::from(sight.moved) << 24 | target << 16 | old << 8 | edge,
        was_near ^ (source << 8 | edge),
        from_click ^ edge,
        older ^ was_near ^ changed & 15,
        was_near ^ (changed << 1 | u64::from(spot.changes > 0)),
        guides << 8 | edge,
    ];
    for (context, number) in keys.iter_mut().zip(0..) {
        *context = key([number, *context]);
    }
    keys
}
