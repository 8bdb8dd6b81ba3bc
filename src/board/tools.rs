//! Ways of looking at recorded boards. They know nothing of a game's rules and spend no action.

use std::cmp::Reverse;
use std::collections::VecDeque;

use indexmap::IndexMap;

use super::{Board, Cells, ChangeKind, Object, Rect, SIDE, changes};

/// Objects of one shape, in any colours, where there are two or more. The groups that cover most cells come first.
pub fn repeated_shapes(board: &Board) -> Vec<Vec<Object>> {
    let mut by_shape: IndexMap<Cells, Vec<Object>> = IndexMap::new();
    for object in Object::all(board) {
        by_shape.entry(object.cells.shape()).or_default().push(object);
    }
    let mut groups: Vec<_> = by_shape.into_values().filter(|group| group.len() > 1).collect();
    crate::sort::by_key(&mut groups, |group| Reverse(group.len() * group[0].cells.len()));
    groups
}

/// Square tiles of `size` cells, one of which has its top left cell at `x`,`y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lattice {
    pub size: usize,
    pub x: usize,
    pub y: usize,
}

/// The tiles that a board is most likely laid out on: those whose borders take the largest share of its changes of
/// colour, beyond the share that chance would give them.
pub fn lattice(board: &Board) -> Option<Lattice> {
    const LARGEST_TILE: usize = 12;
    /// The least share beyond chance that is taken for a pattern.
    const FAINTEST: f64 = 0.13;
    /// Counters and frames lie this near the edge, and keep to no lattice.
    const MARGIN: usize = 4;
    let (rows, inner) = (board.rows(), MARGIN..SIDE - MARGIN);
    let profile = |cell: &dyn Fn(usize, usize) -> u8| -> Vec<usize> {
        let edges = |at: usize| inner.clone().filter(|&along| cell(at, along) != cell(at - 1, along)).count();
        (0..=inner.end).map(|at| if at < inner.start { 0 } else { edges(at) }).collect()
    };
    let profiles = [profile(&|x, y| rows[y][x]), profile(&|y, x| rows[y][x])];
    let all = profiles.iter().flatten().sum::<usize>().max(1);
    let candidates = (2..=LARGEST_TILE).map(|size| {
        let [(across, x), (down, y)] = profiles.each_ref().map(|profile| {
            let taken = |offset: usize| (profile[offset..].iter().step_by(size).sum::<usize>(), offset);
            (0..size).map(taken).max().unwrap_or_default()
        });
        ((across + down) as f64 / all as f64 - 1.0 / size as f64, Lattice { size, x, y })
    });
    candidates.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(share, _)| share > FAINTEST).map(|(_, lattice)| lattice)
}

/// Straight strokes of one colour, at most two cells thick and at least five long, the longest first.
pub fn lines(board: &Board) -> Vec<(u8, Rect)> {
    let mut found = Vec::new();
    for (colour, cells) in Cells::all().by_colour(board) {
        for (dx, dy) in [(0, 1), (1, 0)] {
            let middles = &(&cells & &cells.shifted(dx, dy)) & &cells.shifted(-dx, -dy);
            let thick = &(&middles | &middles.shifted(dx, dy)) | &middles.shifted(-dx, -dy);
            for part in (&cells - &thick).parts() {
                let stroke = part.bounds();
                let length = stroke.width() * dy + stroke.height() * dx;
                if length >= 5 && part == Cells::of_rect(stroke) {
                    found.push((colour, stroke));
                }
            }
        }
    }
    crate::sort::by_key(&mut found, |(_, stroke)| Reverse(stroke.width().max(stroke.height())));
    found
}

/// One thing followed through an animation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    pub colours: Vec<u8>,
    /// Where it came to rest.
    pub cells: Cells,
    /// The middle of its box at the start, and after each frame in which it moved.
    pub path: Vec<(i32, i32)>,
}

/// What moved over a series of boards, such as the board before a move and then its frames.
pub fn motion(boards: &[Board]) -> Vec<Track> {
    let mut tracks: Vec<Track> = Vec::new();
    for (before, after) in boards.iter().zip(boards.iter().skip(1)) {
        let mut resting = std::mem::take(&mut tracks);
        for change in changes(before, after) {
            let (ChangeKind::Moved { dx, dy } | ChangeKind::Rotated { dx, dy }) = change.kind else { continue };
            let (x, y) = change.cells.bounds().middle();
            let followed = resting.iter().position(|track| track.cells.meets(&change.cells));
            let mut path = followed.map_or_else(|| vec![(x, y)], |index| resting.remove(index).path);
            path.push((x + dx, y + dy));
            tracks.push(Track { colours: change.colours, cells: change.cells.shifted(dx, dy), path });
        }
        tracks.append(&mut resting);
    }
    tracks
}

/// The fewest straight steps of `stride` cells from one cell to within half a step of another, over the chosen
/// colours and the two objects at its ends. It gives each cell stopped on, `from` first.
pub fn shortest_path(
    board: &Board,
    from: (i32, i32),
    to: (i32, i32),
    colours: &[u8],
    stride: i32,
) -> Option<Vec<(i32, i32)>> {
    let stride = stride.clamp(1, SIDE as i32);
    let mut open = &Object::at(board, from.0, from.1)?.cells | &Object::at(board, to.0, to.1)?.cells;
    colours.iter().for_each(|&colour| open |= &Cells::of_colour(board, colour));
    let mut came_from = IndexMap::from([(from, from)]);
    let mut waiting = VecDeque::from([from]);
    while let Some((x, y)) = waiting.pop_front() {
        if (x - to.0).abs().max((y - to.1).abs()) <= stride / 2 {
            let mut path: Vec<_> =
                std::iter::successors(Some((x, y)), |at| (*at != from).then(|| came_from[at])).collect();
            path.reverse();
            return Some(path);
        }
        for (dx, dy) in [(0, -1), (0, 1), (-1, 0), (1, 0)] {
            let next = (x + dx * stride, y + dy * stride);
            if !came_from.contains_key(&next) && (1..=stride).all(|by| open.contains(x + dx * by, y + dy * by)) {
                came_from.insert(next, (x, y));
                waiting.push_back(next);
            }
        }
    }
    None
}

/// A path as presses, such as `right ×3, down`.
pub fn path_in_words(path: &[(i32, i32)]) -> String {
    let ways: Vec<_> =
        path.iter().zip(path.iter().skip(1)).map(|(a, b)| ((b.0 - a.0).signum(), (b.1 - a.1).signum())).collect();
    let legs = ways.chunk_by(|a, b| a == b).map(|leg| {
        let way = match leg[0] {
            (1, _) => "right",
            (-1, _) => "left",
            (_, 1) => "down",
            _ => "up",
        };
        if leg.len() > 1 { format!("{way} ×{}", leg.len()) } else { way.into() }
    });
    legs.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A black board with tiles of five cells from 3,2: `.` is white and a hex digit is that colour.
    fn tiled(plan: &str) -> Board {
        let mut board = Board::filled(5);
        for (row, marks) in plan.split(' ').enumerate() {
            for (column, mark) in marks.chars().enumerate() {
                for cells in &mut board.rows_mut()[2 + 5 * row..][..5] {
                    cells[3 + 5 * column..][..5].fill(mark.to_digit(16).unwrap_or(0) as u8);
                }
            }
        }
        board
    }

    const MAZE: &str = "8.5...9 5.5.5.. ....5.5 .55..5e";

    #[test]
    fn finds_the_lattice_and_repeated_shapes() {
        assert_eq!(lattice(&tiled(MAZE)), Some(Lattice { size: 5, x: 3, y: 2 }));
        assert_eq!(lattice(&Board::filled(0)), None);
        let colours: Vec<_> =
            repeated_shapes(&tiled("8.9 ... e..")).concat().iter().map(|object| object.colour).collect();
        assert_eq!(colours, [8, 9, 14]);
    }

    #[test]
    fn finds_thin_lines_only() {
        let mut board = tiled("88");
        board.rows_mut()[40][10..30].fill(9);
        assert_eq!(
            lines(&board).iter().filter(|line| line.0 != 5).collect::<Vec<_>>(),
            [&(9, Rect { x0: 10, y0: 40, x1: 30, y1: 41 })]
        );
    }

    #[test]
    fn follows_a_thing_round_a_corner() {
        let tracks = motion(&["8.. ... ...", ".8. ... ...", ".8. ... ...", "... ... .8."].map(tiled));
        assert_eq!(tracks.iter().map(|track| &track.path[..]).collect::<Vec<_>>(), [[(5, 4), (10, 4), (10, 14)]]);
    }

    #[test]
    fn walks_only_on_the_chosen_colours() {
        let path =
            |to, colours: &[u8]| shortest_path(&tiled(MAZE), (5, 4), to, colours, 5).map(|path| path_in_words(&path));
        assert_eq!(path((35, 4), &[0]).unwrap(), "right, down ×2, right ×2, up ×2, right ×3");
        assert_eq!(path((35, 19), &[0]), None);
        assert_eq!(path((35, 4), &[0, 5]).unwrap(), "right ×6");
    }
}
