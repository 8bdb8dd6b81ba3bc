//! The simulator, beside the official engine and on games that misbehave.

mod authors;
#[allow(dead_code)]
#[path = "../python/harness.rs"]
mod harness;
mod names;
mod official;
mod safety;

use arcscope::engine::{GameError, GameSource, Simulator};
use arcscope::run::Setup;

/// A game with one sprite, at 1,1 on a board of its own size. `top` comes before its class, on line 2, and `step` is
/// the body of `step()`.
fn game(top: &str, step: &str) -> GameSource {
    let step = step.replace('\n', "\n        ");
    let text = format!(
        "from arcengine import *
{top}
class Tiny(ARCBaseGame):
    def __init__(self):
        super().__init__('tiny', [Level([Sprite([[8]], x=1, y=1)])])
    def step(self):
        self.complete_action()
        if self.action.id == GameAction.RESET: return
        sprite = self.current_level.get_sprites()[0]
        {step}
"
    );
    GameSource { main: "games/tiny.py".into(), class_name: None, files: [("games/tiny.py".into(), text.into())].into() }
}

fn load(source: &GameSource) -> Result<Simulator, GameError> {
    Simulator::load(source, &Setup::default()).map(|(simulator, _)| simulator)
}
