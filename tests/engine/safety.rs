//! Limits, repeatability and clones.

use arcscope::board::Action;
use arcscope::engine::Simulator;
use arcscope::run::Setup;

use crate::{game, load};

#[test]
fn runaway_engine_calls_are_stopped_and_cannot_be_caught() {
    for step in [
        "sprite.set_scale(10**6).render()",
        "sprite.merge(Sprite([[1]], x=10**8, y=10**8))",
        "Sprite([[]], y=-2**30).merge(Sprite([[]], y=2**30 - 1))",
        "sprite.set_scale(2000)\nwhile True: self.kept = [getattr(self, 'kept', 0), sprite.render()]",
    ] {
        let guarded = format!("try:\n    {}\nexcept BaseException: pass", step.replace('\n', "\n    "));
        let error = load(&game("", &guarded)).unwrap().act(Action::Up).unwrap_err();
        assert!(error.message.starts_with("LimitExceeded"), "{step}: {error}");
    }
}

#[test]
fn an_animation_that_never_ends_is_an_error() {
    let error = load(&game("", "self._action_complete = False")).unwrap().act(Action::Up).unwrap_err();
    assert_eq!(error.message, "ValueError: Action took too many frames");
}

#[test]
fn memory_stays_flat_though_each_action_leaves_cycles() {
    let step = "ring = [sprite.clone(), type('Made', (), {})()]\nring.append(ring)\nsprite.color_remap(None, 3)";
    let mut simulator = load(&game("", step)).unwrap();
    let mut after = |actions| {
        (0..actions).for_each(|_| drop(simulator.act(Action::Up).unwrap()));
        simulator.memory()
    };
    assert_eq!(after(100), after(if cfg!(debug_assertions) { 3000 } else { 100_000 }));
}

#[test]
fn a_clone_goes_its_own_way_with_its_views_and_generators() {
    let top = "import random\nchance = (random.randrange(16) for _ in range(99))";
    let step = "self.view = getattr(self, 'view', sprite.pixels[0])\nself.view[0] = next(chance)\nsprite.move(1, 0)";
    let mut original = load(&game(top, step)).unwrap();
    original.act(Action::Up).unwrap();
    let mut clone = original.clone();
    let play = |simulator: &mut Simulator| [(); 5].map(|()| simulator.act(Action::Up).unwrap());
    let frames = play(&mut original);
    assert_eq!(frames, play(&mut clone));
    assert_ne!(frames[0], frames[1]);
}

#[test]
fn clones_that_share_a_long_history_each_change_their_own() {
    let top = "history = [{'at': n, 'seen': {n}, 'cells': Sprite([[n % 16]]).pixels} for n in range(200)]";
    let step = "for past in history[self._action_count::7]:\n    past['at'] += 1\n    past['seen'].add(past['at'])\n    \
                past['cells'][0, 0] ^= 1\nhistory.append(dict(history.pop(3)))\n\
                print(sum(past['at'] * len(past['seen']) * int(past['cells'][0, 0]) for past in history))";
    let play = |simulator: &mut Simulator, actions| {
        (0..actions).for_each(|_| drop(simulator.act(Action::Up).unwrap()));
        simulator.memory();
        simulator.take_output()
    };
    let alone = play(&mut load(&game(top, step)).unwrap(), 12);
    let (mut original, mut printed) = (load(&game(top, step)).unwrap(), String::new());
    for done in 0..12 {
        assert_eq!(printed.clone() + &play(&mut original.clone(), 12 - done), alone);
        printed += &play(&mut original, 1);
    }
}

#[test]
fn a_decorated_constructor_is_given_the_seed() {
    let top = "import functools
def passing(function): return functools.wraps(function)(lambda *args, **named: function(*args, **named))";
    let mut source = game(top, "");
    let text = String::from_utf8_lossy(&source.files[&source.main])
        .replace("def __init__(self):", "@passing\n    def __init__(self, seed=0):\n        print(seed)");
    source.files.insert(source.main.clone(), text.into());
    let (mut simulator, _) = Simulator::load(&source, &Setup { seed: 5, ..Setup::default() }).unwrap();
    assert_eq!(simulator.take_output(), "5\n");
}

#[test]
fn the_seed_alone_decides_what_a_game_leaves_to_chance() {
    let top = "import random, numpy as np\nmine, theirs = random.Random(), np.random.default_rng()";
    let step =
        "print(random.random(), mine.random(), np.random.rand(), theirs.random(), id(sprite), list({'a', 'b', 'c'}))";
    let printed = |seed| {
        let (mut simulator, _) = Simulator::load(&game(top, step), &Setup { seed, ..Setup::default() }).unwrap();
        simulator.act(Action::Up).unwrap();
        simulator.take_output()
    };
    assert_eq!(printed(5), printed(5));
    assert!(printed(5).split(' ').zip(printed(6).split(' ')).take(4).all(|(a, b)| a != b));
}
