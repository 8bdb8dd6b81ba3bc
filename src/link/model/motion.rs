//! The writer's search for the way things moved. Only its answer is in a link, so it can be improved at any time.

use foldhash::HashMap;

use super::numbers::key;
use crate::board::{Board, SIDE};

/// Cells to the right and cells down.
pub type Shift = (i32, i32);

/// The shift of `before` that best explains what changed in `after`, or (0, 0). `usual` ones are cheaper to name.
pub fn find(before: &Board, after: &Board, usual: &[Shift]) -> Shift {
    let rows = (0..SIDE).filter(|&y| before.rows()[y] != after.rows()[y]);
    let cells = rows.flat_map(|y| (0..SIDE).map(move |x| (x as i32, y as i32)));
    let changed: Vec<(i32, i32)> = cells.filter(|&(x, y)| before.get(x, y) != after.get(x, y)).collect();
    let edges = |board| changed.iter().filter_map(move |&(x, y)| Some((edge(board, x, y)?, (x, y))));

    // Each edge that appeared votes for the places where the same edge vanished.
    let mut vanished: HashMap<u64, Vec<(i32, i32)>> = HashMap::default();
    edges(before).for_each(|(edge, cell)| vanished.entry(edge).or_default().push(cell));
    let appeared: Vec<_> = edges(after).collect();
    let stride = appeared.len().div_ceil(128).max(1);
    let sample = || appeared.iter().step_by(stride);
    let mut votes: HashMap<Shift, usize> = HashMap::default();
    for (edge, (x, y)) in sample() {
        if let Some(sources) = vanished.get(edge).filter(|sources| sources.len() <= 16) {
            sources.iter().for_each(|from| *votes.entry((x - from.0, y - from.1)).or_default() += 16 / sources.len());
        }
    }
    let voted: Vec<_> = votes.into_iter().map(|(shift, votes)| (votes, shift)).collect();
    let ranked = std::iter::successors(voted.iter().max(), |&above| voted.iter().filter(|&next| next < above).max());

    let straight = (1..=8).flat_map(|step| [(step, 0), (-step, 0), (0, step), (0, -step)]);
    let others = straight.chain(ranked.take(8).map(|voted| voted.1));
    let priced = usual.iter().zip(0..).map(|(&shift, rank)| (shift, rank * 4)).chain(others.map(|shift| (shift, 20)));
    let gain = |(dx, dy): Shift| {
        let explained = |&&(_, (x, y)): &&(u64, (i32, i32))| before.get(x - dx, y - dy) == after.get(x, y);
        let exact = |&&(pattern, (x, y)): &&(u64, (i32, i32))| edge(before, x - dx, y - dy) == Some(pattern);
        stride * sample().filter(explained).map(|cell| 1 + usize::from(exact(&cell))).sum::<usize>()
    };
    priced.min_by_key(|&(shift, price)| price as isize - gain(shift) as isize).map_or((0, 0), |best| best.0)
}

/// A key for a cell and its four neighbours, unless they are all one colour.
fn edge(board: &Board, x: i32, y: i32) -> Option<u64> {
    let centre = board.get(x, y)?;
    let around = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dy)| board.get(x + dx, y + dy).unwrap_or(centre));
    (around != [centre; 4]).then(|| key([centre.into(), u32::from_le_bytes(around).into()]))
}
