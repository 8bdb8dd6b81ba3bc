//! The model of one cell: guess its colour, most likely first, until a guess is right.

use super::coder::{CERTAIN, Coder};
use super::contexts::{self, CONTEXTS, Memory};
use super::history::{BOARD, History, Matcher, ROW};
use super::network::Network;
use super::numbers::Tally;
use super::sight::{Kind, Scene, Sight, Spot};
use crate::board::{CELLS, SIDE};

/// How many values each feature has, in the order of [`CellModel::features`].
const VALUES: [u16; 19] = [60, 60, 60, 60, 36, 36, 36, 128, 64, 128, 128, 128, 128, 16, 48, 48, 40, 98, 36];
const FEATURES: usize = CONTEXTS + VALUES.len();
/// The network's first row for each context, then for each feature, and lastly for its outputs.
const FIRST_ROWS: [u16; FEATURES + 1] = {
    let mut rows = [0; FEATURES + 1];
    let mut i = 0;
    while i < FEATURES {
        rows[i + 1] = rows[i] + if i < CONTEXTS { contexts::VALUES } else { VALUES[i - CONTEXTS] };
        i += 1;
    }
    rows
};

pub struct CellModel {
    network: Network,
    memory: Memory,
    /// One follows looks, and the other changes.
    matchers: [Matcher; 2],
    /// Each cell's colour before its last change.
    under: Vec<u8>,
    /// Colours by how lately a cell changed to them.
    recent: [u8; 16],
    /// For cells on which every guide agrees, by kind of place: whether they were all wrong.
    plain: [Tally; 8],
    /// The last sixteen guesses at changed cells by the motion, the twin and the colour underneath; 1 for right.
    records: [u16; 3],
    /// Whether the first guess was wrong, for the last cells coded and for the last in each column.
    misses: u32,
    column_misses: [u8; SIDE],
    /// Whether the network was all but certain of the last cell, and right.
    pub sure: bool,
    /// A measure of the time taken so far: 1 for each cell and 3 for each guess put to the network.
    pub work: u64,
}

/// Everything about the cell being coded.
struct Cell<'a> {
    history: &'a History,
    scene: &'a Scene,
    spot: &'a Spot,
    sight: &'a Sight,
}

impl CellModel {
    pub fn new() -> Self {
        Self {
            network: Network::new(),
            memory: Memory::new(),
            matchers: [Matcher::new(false), Matcher::new(true)],
            under: vec![0; CELLS],
            recent: std::array::from_fn(|colour| colour as u8),
            plain: [Tally::after_noes(64); 8],
            records: [0; 3],
            misses: 0,
            column_misses: [0; SIDE],
            sure: false,
            work: 0,
        }
    }

    /// Codes a cell, and writes it to the history.
    pub fn code(
        &mut self,
        coder: &mut impl Coder,
        colour: u8,
        history: &mut History,
        scene: &Scene,
        spot: &Spot,
    ) -> u8 {
        let index = spot.y * SIDE + spot.x;
        let sight = Sight::new(history, scene, spot, self.under[index], &self.matchers);
        let Sight { place, old, west, north, moved, twin, under, matched, .. } = sight;

        // Most cells of a large change lie inside a flat area or along a straight edge, and need no network.
        let smooth = sight.smooth();
        let agreed = matched[0] == [smooth; 2] && matched[1][0] == smooth && moved == smooth && smooth < 16;
        let plain = agreed && spot.changes > 400 && self.misses & 3 == 0 && scene.kind != Kind::NewLevel;
        let tally = &mut self.plain[usize::from(bits([west == north, old == smooth, twin == smooth]))];
        self.sure = false;
        self.work += 1;
        let colour = if plain && !tally.code(coder, colour != smooth) {
            smooth
        } else {
            self.guess(
                coder,
                colour,
                &Cell { history, scene, spot, sight: &sight },
                if plain { 1 << smooth } else { 0 },
            )
        };

        history.set(place, colour);
        let changed = colour != old;
        let notable = if changed { colour != west || colour != north } else { colour != west && colour != north };
        for (matcher, [left, above]) in self.matchers.iter_mut().zip(matched) {
            matcher.follow(history, place, spot.x, [left == colour, above == colour], notable);
        }
        if changed {
            if notable {
                for (record, guess) in self.records.iter_mut().zip([moved, twin, under]) {
                    *record = *record << 1 | u16::from(guess == colour);
                }
            }
            self.under[index] = old;
            if let Some(rank @ 1..) = self.recent.iter().position(|&recent| recent == colour) {
                self.recent[..=rank].rotate_right(1);
            }
        }
        colour
    }

    /// `ruled_out` has a bit for each colour that the cell is known not to be.
    fn guess(&mut self, coder: &mut impl Coder, colour: u8, cell: &Cell, mut ruled_out: u32) -> u8 {
        let &Cell { history, scene, spot, sight } = cell;
        let recall = self.memory.recall(history, scene, spot, sight);
        let first = if sight.spreading() { sight.smooth() } else { sight.old };
        let &Sight { old, west, north, moved, under, matched, .. } = sight;
        let mut guesses =
            [first, old, matched[1][0], matched[0][0], west, north, moved, under].into_iter().chain(self.recent);

        let colour = loop {
            let Some(guess) = guesses.find(|&guess| guess < 16 && ruled_out >> guess & 1 == 0) else {
                // Only a game that draws outside the palette gets this far.
                break coder.uniform(colour.into(), 256) as u8;
            };
            let mut rows = [0; FEATURES];
            rows[..CONTEXTS].copy_from_slice(&recall.values(guess, ruled_out));
            rows[CONTEXTS..].copy_from_slice(&self.features(cell, guess, guess == first, ruled_out));
            rows.iter_mut().zip(FIRST_ROWS).for_each(|(row, first)| *row += first);
            let output = FIRST_ROWS[FEATURES] + ruled_out.count_ones().min(2) as u16 * 2 + u16::from(sight.spreading());
            let (right, chance) = self.network.code(coder, colour == guess, &rows, output);
            self.work += 3;
            if right {
                self.sure = ruled_out == 0 && chance > CERTAIN - (CERTAIN >> 12);
                break guess;
            }
            ruled_out |= 1 << guess;
        };

        self.misses = self.misses << 1 | u32::from(colour != first);
        self.column_misses[spot.x] = self.column_misses[spot.x] << 1 | u8::from(colour != first);
        self.memory.learn(&recall, colour);
        colour
    }

    /// How a guess stands with the cell's neighbours and guides, whatever the colours are.
    fn features(&self, cell: &Cell, guess: u8, first: bool, ruled_out: u32) -> [u16; VALUES.len()] {
        let &Cell { history, scene, spot, sight } = cell;
        let &Sight { place, old, moved, twin, matched, .. } = sight;
        let at = |offset| history.cell(place, offset);
        let is = |offset| at(offset) == guess;
        let was_edge = |offset| at(offset - BOARD) != old;
        let stays = guess == old;
        let and_stays = |value: u16| value * 2 + u16::from(stays);
        let stand = |colour: u8| 1 + u16::from(colour == guess) - (ruled_out >> colour.min(31) & 1) as u16;
        let trail = |matcher: usize, side: usize| {
            let trail = self.matchers[matcher].trails(spot.x)[side];
            (stand(matched[matcher][side]) * 5 + grade(trail.hits, [1, 3, 8, 24])) * 4 + grade(trail.doubt, [8, 16, 32])
        };
        let record = |guide, record: u16| (stand(guide) * 4 + (record & 3)) * 3 + grade(record.count_ones(), [6, 15]);
        let fit = |offset| grade(history.unlike_nearby(place, offset), [1, 2, 5]);
        let source_left = scene.motion < -BOARD && at(scene.motion + BOARD) != moved;
        let went_on = at(-2 * BOARD - scene.motion) == old;
        let from_click = scene.click.map_or(0, |(x, y)| {
            1 + grade(x.abs_diff(spot.x as i32).max(y.abs_diff(spot.y as i32)), [1, 2, 3, 5, 8, 14])
        });
        let missed = grade(self.misses.count_ones(), [1, 2, 4, 8]) * 4 + u16::from(self.column_misses[spot.x] & 3);
        let rank = self.recent.iter().position(|&recent| recent == guess).unwrap_or(0) as u32;
        let [across, down] = sight.runs.map(|run| u16::from(run.min(6)));
        [
            trail(0, 0),
            trail(0, 1),
            trail(1, 0),
            trail(1, 1),
            record(moved, self.records[0]),
            record(twin, self.records[1]),
            record(sight.under, self.records[2]),
            and_stays(bits([is(-1), is(-ROW), is(-ROW - 1), is(-ROW + 1), is(-2), is(-2 * ROW)])),
            and_stays(bits([is(1), is(ROW), is(-BOARD - 1), is(-BOARD - ROW), is(-2 * BOARD)])),
            and_stays(u16::from(sight.changed & 63)),
            and_stays(bits([
                was_edge(-1),
                was_edge(1),
                was_edge(-ROW),
                was_edge(ROW),
                was_edge(-ROW - 1),
                was_edge(-ROW + 1),
            ])),
            fit(scene.motion) * 32 + bits([moved == guess, moved == old, source_left, scene.motion == -BOARD, went_on]),
            (fit(scene.twin) * 4 + u16::from(scene.twin_distance)) * 8
                + bits([twin == guess, twin == old, is(scene.twin)]),
            fit(self.matchers[0].trails(spot.x)[0].offset) * 4 + bits([matched[0][0] == guess, matched[0][0] == old]),
            and_stays(from_click * 3 + u16::from(spot.surprise)),
            and_stays(grade(spot.changes, [1, 4, 16, 64, 400]) * 4 + scene.kind as u16),
            missed * 2 + (self.misses & 1) as u16,
            (across * 7 + down) * 2 + u16::from(first),
            grade(rank, [1, 2, 3, 5, 8]) * 6 + grade(ruled_out.count_ones(), [1, 2, 3, 5, 9]),
        ]
    }
}

fn bits<const N: usize>(flags: [bool; N]) -> u16 {
    flags.into_iter().fold(0, |bits, flag| bits << 1 | u16::from(flag))
}

/// How many of the rising `steps` a value has reached.
fn grade<const N: usize>(value: impl Into<u32>, steps: [u32; N]) -> u16 {
    let value = value.into();
    steps.into_iter().map(|step| u16::from(value >= step)).sum()
}
