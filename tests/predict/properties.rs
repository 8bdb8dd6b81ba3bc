use std::collections::BTreeSet;

use arcscope::board::{Board, Cells, ChangeKind, Object, changes, describe_changes};
use arcscope::predict::{Claim, Transition, parse_claims};
use arcscope::run::{Move, Run};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn boards() -> impl Strategy<Value = Board> {
    prop::collection::vec((0..3u8, 0..64usize, 0..64usize, 1..30usize, 1..9usize), 0..40).prop_map(|boxes| {
        let mut board = Board::filled(0);
        for (colour, x, y, width, height) in boxes {
            board
                .rows_mut()
                .iter_mut()
                .skip(y)
                .take(height)
                .for_each(|row| row[x..64.min(x + width)].fill(colour * 127));
        }
        board
    })
}

/// The object at a cell, found the slow and obvious way.
fn flood(board: &Board, x: i32, y: i32) -> BTreeSet<(i32, i32)> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![(x, y)]);
    while let Some((cx, cy)) = waiting.pop() {
        if board.get(cx, cy) == board.get(x, y) && found.insert((cx, cy)) {
            waiting.extend([(cx + 1, cy), (cx - 1, cy), (cx, cy + 1), (cx, cy - 1)]);
        }
    }
    found
}

fn transition(before: &Board, after: &Board) -> Transition {
    let mut run = Run::default();
    run.opening = run.boards.extend([before]);
    run.moves.push(Move { boards: run.boards.extend([after]), ..Default::default() });
    Transition::of(&run, 1)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn objects_are_flood_fills_and_tile_the_board(board in boards(), x in 0..64, y in 0..64) {
        prop_assert_eq!(Cells::area_at(&board, x, y).iter().collect::<BTreeSet<_>>(), flood(&board, x, y));
        prop_assert_eq!(Object::all(&board).map(|object| object.cells.len()).sum::<usize>(), 4096);
    }

    #[test]
    fn every_changed_cell_is_accounted_for(before in boards(), after in boards()) {
        let changed = Cells::changed(&before, &after);
        prop_assert_eq!(changed.len(), before.cells().iter().zip(after.cells()).filter(|(a, b)| a != b).count());
        let mut rest = changed;
        for change in changes(&before, &after) {
            rest = &rest - &change.cells;
            match change.kind {
                ChangeKind::Moved { dx, dy } => rest = &rest - &change.cells.shifted(dx, dy),
                ChangeKind::Rotated { .. } => return Ok(()),
                _ => {}
            }
        }
        prop_assert!(rest.is_empty());
        prop_assert!(describe_changes(&before, &after).ends_with('.'));
    }

    #[test]
    fn a_moved_object_bears_out_its_claim(before in boards(), x in 0..64, y in 0..64, dx in -3..4i32, dy in -3..4i32) {
        let (object, colour) = (flood(&before, x, y), before.get(x, y).unwrap());
        let fits = object.iter().all(|(x, y)| before.get(x + dx, y + dy).is_some());
        let mut after = before.clone();
        object.iter().for_each(|&(x, y)| after.rows_mut()[y as usize][x as usize] = 9);
        let claim = Claim::Move { x: x.into(), y: y.into(), dx: dx.into(), dy: dy.into() };
        prop_assert_eq!(transition(&before, &after).check(Claim::Vanish { x: x.into(), y: y.into() }).verdict.ok(), Some(true));
        object.iter().filter(|_| fits).for_each(|&(x, y)| after.rows_mut()[(y + dy) as usize][(x + dx) as usize] = colour);
        let finding = transition(&before, &after).check(claim);
        prop_assert_eq!((finding.verdict.ok(), finding.refuting.is_empty()), (Some(fits), fits));
    }

    #[test]
    fn claims_with_any_numbers_are_written_read_and_graded(board in boards(), [x, y] in [0..i64::MAX, 0..70i64], dx in -i64::MAX..i64::MAX) {
        for claim in [Claim::Move { x: y, y, dx, dy: x }, Claim::Cell { x, y, colour: 3 }, Claim::Region { x0: x, x1: y, y0: y, y1: x }] {
            let text = claim.to_string();
            prop_assert_eq!(parse_claims(&text).unwrap()[0].claim, Some(claim));
            prop_assert_eq!(transition(&board, &board).check(claim).verdict.ok(), Some(false));
        }
    }

    #[test]
    fn any_text_is_read_or_refused(text in "((cell|move|level|win|region) ?[0-9,:=+é; -]{0,12};?){1,3}") {
        prop_assert!(parse_claims(&text).map_or(true, |parts| parts.iter().any(|part| part.claim.is_some())));
    }
}
