//! What happened between two boards, in terms of objects, and as a sentence.

use std::cmp::Reverse;

use indexmap::{IndexMap, IndexSet};

use super::{Board, Cells, Object, colour_name, count_cells};

/// With more objects than this involved, the picture was redrawn and naming them would tell nothing.
const MOST_OBJECTS: usize = 400;
/// How many clauses a sentence has before it sums up the rest.
const MOST_CLAUSES: usize = 4;

/// What became of some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChangeKind {
    Moved {
        dx: i32,
        dy: i32,
    },
    /// By quarter turns. The shift is its centre's, and is zero if it stayed over its old place.
    Rotated {
        dx: i32,
        dy: i32,
    },
    Recoloured {
        to: u8,
    },
    Appeared,
    Vanished,
    /// Part of an object took another colour.
    Painted {
        to: u8,
    },
    /// Too much changed to tell objects apart.
    Redrawn,
}

/// One thing that happened between two boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub kind: ChangeKind,
    /// Where the thing was; where it is, if it appeared.
    pub cells: Cells,
    /// Its colours. Objects that touch and move together are one thing.
    pub colours: Vec<u8>,
}

impl Change {
    fn of(kind: ChangeKind, object: &Object) -> Self {
        Self { kind, cells: object.cells.clone(), colours: vec![object.colour] }
    }
}

/// Accounts for every cell that differs between two boards, moves first.
pub fn changes(before: &Board, after: &Board) -> Vec<Change> {
    let changed = Cells::changed(before, after);
    let involved = |board| Object::touching(board, changed.clone()).take(MOST_OBJECTS + 1).collect::<Vec<_>>();
    let (old, new) = (involved(before), involved(after));
    if old.len().max(new.len()) > MOST_OBJECTS {
        return vec![Change { kind: ChangeKind::Redrawn, cells: changed, colours: Vec::new() }];
    }

    let mut found = Vec::new();
    let mut rest = changed.clone();
    for (object, target, kind) in moves(before, &old, &new) {
        let path = &object.cells | &target.cells;
        // A floor tile seems to move the other way when something steps onto it.
        if path.meets(&rest) || found.iter().any(|change: &Change| change.kind == kind) {
            rest = &rest - &path;
            add(&mut found, Change::of(kind, object));
        }
    }
    // So does a mark on the floor that is covered in one place and bared in another.
    let moved = found.clone();
    found.retain(|mark| {
        let ChangeKind::Moved { dx, dy } = mark.kind else { return true };
        !moved.iter().any(|thing| {
            thing.kind == ChangeKind::Moved { dx: -dx, dy: -dy }
                && thing.cells.len() > mark.cells.len()
                && mark.cells.shifted(dx, dy).is_within(&thing.cells)
        })
    });
    for object in &old {
        if !object.cells.meets(&rest) {
            continue;
        }
        if let Some(same) = new.iter().find(|other| other.cells == object.cells) {
            rest = &rest - &object.cells;
            add(&mut found, Change::of(ChangeKind::Recoloured { to: same.colour }, object));
        }
    }
    let unexplained = rest.clone();
    for (objects, kind) in [(&old, ChangeKind::Vanished), (&new, ChangeKind::Appeared)] {
        for object in objects.iter().filter(|object| object.cells.is_within(&changed)) {
            if object.cells.meets(&unexplained) {
                rest = &rest - &object.cells;
                add(&mut found, Change::of(kind, object));
            }
        }
    }
    for (from, cells) in rest.by_colour(before) {
        let painted = |(to, cells)| Change { kind: ChangeKind::Painted { to }, cells, colours: vec![from] };
        found.extend(cells.by_colour(after).map(painted));
    }
    found
}

/// Pairs objects of one colour and shape. A shift that many share beats a nearer one, so that a scrolled pattern
/// moves as a whole. The pairs come rarest colour first: that is the figure, and the commoner one its ground.
fn moves<'a>(before: &Board, old: &'a [Object], new: &'a [Object]) -> Vec<(&'a Object, &'a Object, ChangeKind)> {
    let mut by_shape: IndexMap<(u8, Cells), Vec<usize>> = IndexMap::new();
    for (index, object) in new.iter().enumerate() {
        by_shape.entry((object.colour, object.cells.shape())).or_default().push(index);
    }
    let mut pairs = Vec::new();
    let mut votes: IndexMap<(i32, i32), usize> = IndexMap::new();
    for (from, object) in old.iter().enumerate() {
        let turns = std::iter::successors(Some(object.cells.shape()), |shape| Some(shape.turned())).take(4);
        for (turn, shape) in turns.collect::<IndexSet<_>>().into_iter().enumerate() {
            for &to in by_shape.get(&(object.colour, shape)).into_iter().flatten() {
                let (a, b) = (object.bounds, new[to].bounds);
                let shift = ((b.x0 + b.x1 - a.x0 - a.x1) / 2, (b.y0 + b.y1 - a.y0 - a.y1) / 2);
                *votes.entry(shift).or_default() += 1;
                pairs.push((from, to, turn > 0, shift));
            }
        }
    }
    crate::sort::by_cached_key(&mut pairs, |&(.., turned, (dx, dy))| {
        (turned, Reverse(votes[&(dx, dy)]), dx.abs() + dy.abs())
    });
    let (mut left, mut reached) = (vec![false; old.len()], vec![false; new.len()]);
    let mut moves = Vec::new();
    for (from, to, turned, (dx, dy)) in pairs {
        if !left[from] && !reached[to] {
            (left[from], reached[to]) = (true, true);
            let kind = match turned {
                false => ChangeKind::Moved { dx, dy },
                true if Cells::of_rect(old[from].bounds).meets(&new[to].cells) => ChangeKind::Rotated { dx: 0, dy: 0 },
                true => ChangeKind::Rotated { dx, dy },
            };
            moves.push((&old[from], &new[to], kind));
        }
    }
    crate::sort::by_cached_key(&mut moves, |(object, ..)| Cells::of_colour(before, object.colour).len());
    moves
}

/// Adds a change, joined to those of its kind that it touches.
fn add(found: &mut Vec<Change>, mut change: Change) {
    let reach = change.cells.grown();
    let kind = change.kind;
    for other in found.extract_if(.., |other| other.kind == kind && other.cells.meets(&reach)) {
        change.cells |= &other.cells;
        change.colours.extend(other.colours);
    }
    crate::sort::by(&mut change.colours, Ord::cmp);
    change.colours.dedup();
    found.push(change);
}

/// A shift in words, such as `5 right and 2 up`.
pub fn shift_in_words(dx: i32, dy: i32) -> String {
    let parts = [(dx, "right", "left"), (dy, "down", "up")].into_iter().filter(|&(by, ..)| by != 0);
    let words: Vec<_> =
        parts.map(|(by, on, back)| format!("{} {}", by.abs(), if by > 0 { on } else { back })).collect();
    if words.is_empty() { "nowhere".into() } else { words.join(" and ") }
}

/// One clause on changes of one kind.
fn clause(alike: &[&Change]) -> String {
    let first = alike[0];
    let colours = match first.colours[..] {
        [only] => colour_name(only).into(),
        [one, other] => format!("{} and {}", colour_name(one), colour_name(other)),
        _ => String::from("multicoloured"),
    };
    let bounds = first.cells.bounds();
    let size = format!("{}×{}", bounds.width(), bounds.height());
    let same = |other: &&Change| other.colours == first.colours && other.cells.shape() == first.cells.shape();
    let subject = match alike.len() {
        1 => {
            let article = if colours.starts_with('o') { "an" } else { "a" };
            format!("{article} {colours} {size} object at {},{}", bounds.x0, bounds.y0)
        }
        count if alike.iter().all(same) => format!("{count} {colours} {size} objects"),
        count => format!("{count} objects"),
    };
    let cells = count_cells(first.cells.len());
    match first.kind {
        ChangeKind::Moved { dx, dy } => format!("{subject} moved {}", shift_in_words(dx, dy)),
        ChangeKind::Rotated { dx: 0, dy: 0 } => format!("{subject} rotated"),
        ChangeKind::Rotated { dx, dy } => format!("{subject} rotated and moved {}", shift_in_words(dx, dy)),
        ChangeKind::Recoloured { to } => format!("{subject} turned {}", colour_name(to)),
        ChangeKind::Appeared => format!("{subject} appeared"),
        ChangeKind::Vanished => format!("{subject} vanished"),
        ChangeKind::Painted { to } => format!("{cells} changed from {colours} to {}", colour_name(to)),
        ChangeKind::Redrawn => format!("{cells} changed, in too many objects to name"),
    }
}

/// Whether a speck, such as an eye, seems to move only because something larger came or went around it.
fn is_detail(speck: &Change, all: &[Change]) -> bool {
    let ends = |change: &Change| match change.kind {
        ChangeKind::Moved { dx, dy } | ChangeKind::Rotated { dx, dy } => {
            Some([change.cells.clone(), change.cells.shifted(dx, dy)])
        }
        _ => None,
    };
    let Some([_, place]) = ends(speck).filter(|_| speck.cells.len() <= 2) else { return false };
    let mut larger = all.iter().filter(|thing| thing.cells.len() > 2).filter_map(ends).flatten();
    larger.any(|cells| place.is_within(&Cells::of_rect(cells.bounds())))
}

/// A sentence on what moved, appeared, vanished or changed colour between two boards.
pub fn describe_changes(before: &Board, after: &Board) -> String {
    let found = changes(before, after);
    let mut groups: IndexMap<_, Vec<&Change>> = IndexMap::new();
    for change in found.iter().filter(|change| !is_detail(change, &found)) {
        let from = matches!(change.kind, ChangeKind::Painted { .. }).then(|| change.colours[0]);
        groups.entry((change.kind, from)).or_default().push(change);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    crate::sort::by_cached_key(&mut groups, |alike| {
        Reverse(alike.iter().map(|change| change.cells.len()).sum::<usize>())
    });
    let shown = if groups.len() > MOST_CLAUSES { MOST_CLAUSES - 1 } else { groups.len() };
    let mut clauses: Vec<_> = groups[..shown].iter().map(|alike| clause(alike)).collect();
    if shown < groups.len() {
        clauses.push(format!("and {} smaller changes", groups[shown..].iter().map(Vec::len).sum::<usize>()));
    }
    let mut sentence = if clauses.is_empty() { "nothing changed".into() } else { clauses.join("; ") } + ".";
    sentence[..1].make_ascii_uppercase();
    sentence
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A black board with boxes of `(colour, x, y, width, height)`.
    fn board(boxes: &[(u8, usize, usize, usize, usize)]) -> Board {
        let mut board = Board::filled(5);
        for &(colour, x, y, width, height) in boxes {
            board.rows_mut()[y..y + height].iter_mut().for_each(|row| row[x..x + width].fill(colour));
        }
        board
    }

    #[test]
    fn names_each_kind_of_change() {
        let block = [(12, 10, 10, 5, 2)];
        let said = |after: &[_]| describe_changes(&board(&block), &board(after));
        assert_eq!(said(&block), "Nothing changed.");
        assert_eq!(said(&[(12, 15, 10, 5, 2)]), "An orange 5×2 object at 10,10 moved 5 right.");
        assert_eq!(said(&[(12, 9, 9, 5, 2)]), "An orange 5×2 object at 10,10 moved 1 left and 1 up.");
        assert_eq!(said(&[(9, 10, 10, 5, 2)]), "An orange 5×2 object at 10,10 turned blue.");
        assert_eq!(said(&[(12, 10, 10, 2, 5)]), "An orange 5×2 object at 10,10 rotated.");
        assert_eq!(said(&[]), "An orange 5×2 object at 10,10 vanished.");
        assert_eq!(said(&[block[0], (8, 0, 0, 1, 1), (8, 4, 0, 1, 1)]), "2 red 1×1 objects appeared.");
        assert_eq!(said(&[(12, 10, 10, 4, 2)]), "2 cells changed from orange to black.");
    }

    #[test]
    fn a_sprite_of_two_colours_moves_as_one() {
        let sprite = |x| board(&[(12, x, 10, 5, 2), (9, x, 12, 5, 3)]);
        assert_eq!(describe_changes(&sprite(10), &sprite(5)), "A blue and orange 5×5 object at 10,10 moved 5 left.");
    }

    #[test]
    fn a_mark_on_the_floor_is_not_said_to_move() {
        let dotted = |x| board(&[(1, 1, 1, 1, 1), (1, 8, 1, 1, 1), (8, x, 0, 3, 3)]);
        assert_eq!(describe_changes(&dotted(0), &dotted(7)), "A red 3×3 object at 0,0 moved 7 right.");
    }

    #[test]
    fn the_tile_stepped_onto_is_not_said_to_move() {
        let floor = |a, b| board(&[(a, 0, 0, 3, 3), (b, 4, 0, 3, 3), (2, 8, 0, 3, 3)]);
        assert_eq!(describe_changes(&floor(8, 2), &floor(2, 8)), "A red 3×3 object at 0,0 moved 4 right.");
    }
}
