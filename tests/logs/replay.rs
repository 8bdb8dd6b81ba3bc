//! Playing a log again in its game: rebuilding, verifying and taking over.

use arcscope::board::{Action, Board};
use arcscope::games::{Game, Session, check, check_within};
use arcscope::run::{Effect, Move, Run, Verification};
use serde_json::json;

use crate::writers::lines;
use crate::{assert_same_play, open, read, recording};

/// Two steps right finish each of two levels, and a step left loses.
pub const WALK: &str = "
from arcengine import ARCBaseGame, GameAction, Level, Sprite
STEP = 1
class Wk01(ARCBaseGame):
    def __init__(self):
        super().__init__('wk01', [Level(sprites=[Sprite([[colour]], name='dot')]) for colour in (8, 9)])
    def step(self):
        dot = self.current_level.get_sprites()[0]
        if self.action.id == GameAction.ACTION3:
            self.lose()
        elif self.action.id == GameAction.ACTION4:
            dot.move(STEP, 0)
            if dot.x == 2:
                self.next_level()
        self.complete_action()
";

pub fn list(ids: &[u8]) -> String {
    lines(ids.iter().map(|id| json!({"data": {"action_input": {"id": id, "data": {}}}})))
}

fn rebuilt(ids: &[u8]) -> (Vec<Run>, Game) {
    let mut opened = open(&[("wk01.py", WALK.as_bytes()), ("list", list(ids).as_bytes())]);
    (opened.runs, opened.games.remove(0))
}

#[test]
fn a_list_is_rebuilt_by_the_counting_rules() {
    let (runs, _) = rebuilt(&[3, 4, 0, 4, 4, 0, 4]);
    let counts: Vec<_> = runs.iter().map(|run| (run.counts().finished, run.counts().unfinished)).collect();
    assert_eq!(counts, [(vec![4], 0), (vec![], 1)], "a refused action is dropped, and a reset on a new level is full");
    assert!(runs.iter().all(|run| run.has_boards() && run.verification == Some(Verification::Rebuilt)));
}

#[test]
fn a_log_is_reproduced_or_differs_at_a_move() {
    let (runs, game) = rebuilt(&[4, 4, 1, 4]);
    let mut logged = read(recording(&runs[0]));
    assert_eq!(check(logged.clone(), &game)[0].verification, Some(Verification::Reproduced));
    logged.moves[2].boards = logged.boards.extend([&Board::filled(1)]);
    let checked = check(logged.clone(), &game).remove(0);
    assert!(matches!(checked.verification, Some(Verification::Differs { number: 3, .. })));
    assert_same_play(&checked, &logged, "a log that differs is left as it is");
}

#[test]
fn taking_over_goes_on_as_practice() {
    let (runs, game) = rebuilt(&[4, 4, 1, 4]);
    let mut session = Session::take_over(&game, &runs[0], 1).unwrap();
    assert_eq!(session.act(Action::Right, None).unwrap().effect, Effect::Counts);
    assert_eq!((session.run.counts().finished, session.run.setup.practice), (vec![2], true));
}

#[test]
fn rebuilding_keeps_within_the_memory_that_is_left() {
    let (whole, game) = rebuilt(&[1; 100]);
    let bare = Run { opening: 0..0, boards: Default::default(), ..whole[0].clone() };
    let bare = Run { moves: bare.moves.iter().map(|played| Move { boards: 0..0, ..played.clone() }).collect(), ..bare };
    for logged in [read(list(&[1; 100])), bare] {
        let mut room = whole[0].weight();
        assert_eq!(check_within(logged.clone(), &game, &mut room)[0].verification, Some(Verification::Rebuilt));
        let second = check_within(logged, &game, &mut room).remove(0);
        assert!(second.verification.unwrap().to_string().contains("past the limit") && second.moves.len() == 100);
    }
}
