//! A log in a few words. They rule out nearly every pair of logs as copies at once, and there may be 200 million pairs.

use crate::board::Action;
use crate::checksum::crc32;
use crate::games::{folder_of, name_of};
use crate::run::{Format, Move, Run};

/// How far apart two writers' clocks may put the same move, in milliseconds.
pub const CLOCK_SLACK: u64 = 5000;

pub fn first_time(run: &Run) -> Option<i64> {
    run.moves.first().map_or(run.started, |first| first.time)
}

/// A byte for each of the first moves, and which of those bytes are known.
#[derive(Default)]
struct Opening {
    bytes: u128,
    known: u128,
}

impl Opening {
    fn of(run: &Run, byte: fn(&Move) -> Option<u8>) -> Self {
        let mut opening = Self::default();
        for (byte, shift) in run.moves.iter().map(byte).zip((0..u128::BITS).step_by(8)) {
            opening.bytes |= u128::from(byte.unwrap_or(0)) << shift;
            opening.known |= byte.map_or(0, |_| 0xFF << shift);
        }
        opening
    }

    fn agrees(&self, other: &Self) -> bool {
        (self.bytes ^ other.bytes) & self.known & other.known == 0
    }
}

pub struct Glance {
    format: Format,
    time: Option<i64>,
    actions: Opening,
    /// `None` if no move has reasoning.
    reasons: Option<Opening>,
    /// This and the rest are checksums.
    session: Option<u32>,
    name: u32,
    folder: u32,
    outer_folder: u32,
}

fn sum(text: &str) -> u32 {
    crc32(0, text.as_bytes())
}

impl Glance {
    pub fn of(run: &Run) -> Self {
        let action = |played: &Move| match played.action? {
            Action::Click { x, y } => Some((x as u8).wrapping_mul(37) ^ y as u8),
            action => Some(action.id()),
        };
        let reason = |played: &Move| played.reasoning.as_deref().map(|text| sum(text) as u8);
        let (file, folder) = (&run.source.file, folder_of(&run.source.file));
        Self {
            format: run.source.format,
            time: first_time(run),
            actions: Opening::of(run, action),
            reasons: run.moves.iter().any(|played| played.reasoning.is_some()).then(|| Opening::of(run, reason)),
            session: run.source.guid.as_deref().map(sum),
            name: sum(name_of(file)),
            folder: sum(folder),
            outer_folder: sum(folder_of(folder)),
        }
    }

    /// False only for logs that are no copies. A scorecard's line has no moves, so it is allowed with anything.
    pub fn allows(&self, other: &Self) -> bool {
        let is_nested = self.outer_folder == other.folder || other.outer_folder == self.folder;
        self.actions.agrees(&other.actions)
            && match self.time.zip(other.time) {
                _ if self.format == Format::Scorecard || other.format == Format::Scorecard => true,
                Some((own, other)) => own.abs_diff(other) <= CLOCK_SLACK,
                None if self.session.is_some() && self.session == other.session => true,
                None if self.format != other.format => is_nested || self.folder == other.folder,
                None => match (&self.reasons, &other.reasons) {
                    (Some(own), Some(other)) => own.agrees(other),
                    _ => is_nested && self.name == other.name,
                },
            }
    }
}
