//! What a game's author meets: errors, helper files, imports that we lack, and `check`.

use std::process::Command;

use arcscope::board::Action;
use arcscope::engine::{GameSource, check};

use crate::{game, load};

fn with_file(mut source: GameSource, path: &str, text: &str) -> GameSource {
    source.files.insert(path.into(), text.into());
    source
}

#[test]
fn an_error_names_its_file_and_line_and_has_a_traceback() {
    let source =
        with_file(game("import rules", "rules.check(sprite)"), "rules.py", "def check(s):\n    s.set_scale(0)\n");
    let error = load(&source).unwrap().act(Action::Up).unwrap_err();
    assert_eq!(error.to_string(), "rules.py, line 2: ValueError: Scale cannot be zero");
    assert!(
        error.traceback.contains("\"games/tiny.py\", line 10, in step\n    rules.check(sprite)\n"),
        "{}",
        error.traceback
    );
}

#[test]
fn a_file_that_is_no_game_says_why() {
    let refusal = |text| load(&with_file(game("", ""), "games/tiny.py", text)).err().unwrap().to_string();
    assert!(refusal("x = 1\ny = (\n").starts_with("games/tiny.py, line 3: SyntaxError"));
    assert!(refusal("x = 1").contains("no subclass of ARCBaseGame"));
    assert!(
        refusal("from arcengine import *\nclass A(ARCBaseGame): pass\nclass B(ARCBaseGame): pass").contains("(A, B)")
    );
}

#[test]
fn a_game_saved_on_windows_is_the_same_game() {
    let clean = game("MAP = '''ab\nc'''", "sprite.move(len(MAP), 0)");
    let saved = format!("\u{feff}{}", String::from_utf8_lossy(&clean.files["games/tiny.py"]).replace('\n', "\r\n"));
    let boards =
        [clean.clone(), with_file(clean, "games/tiny.py", &saved)].map(|source| load(&source).unwrap().act(Action::Up));
    assert_eq!(boards[0], boards[1]);
    assert_eq!(boards[0].as_ref().unwrap().boards[0].get(5, 1), Some(8));
}

#[test]
fn a_game_reads_its_own_data_files_and_no_others() {
    let top = "import json, os\nhere = os.path.dirname(__file__)";
    let step = "print(json.load(open(os.path.join(here, 'levels.json'))), os.path.exists('/etc/passwd'))";
    let mut simulator = load(&with_file(game(top, step), "games/levels.json", "[1, 2]")).unwrap();
    simulator.act(Action::Up).unwrap();
    assert_eq!(simulator.take_output(), "[1, 2] False\n");
}

#[test]
fn a_board_of_another_dtype_is_read_exactly_or_refused() {
    let corner = |colour: &str| {
        let step = format!("self.camera.render = lambda sprites: np.full((64, 64), {colour})");
        load(&game("import numpy as np", &step)).unwrap().act(Action::Up).map(|frame| frame.boards[0].get(0, 0))
    };
    assert_eq!([corner("3"), corner("3.0")], [Ok(Some(3)), Ok(Some(3))]);
    for colour in ["259", "3.5"] {
        assert!(corner(colour).unwrap_err().message.starts_with("Unsupported: a pixel"), "{colour}");
    }
}

const WRAPPER: &str = "import gymnasium as gym
from gymnasium import spaces
class Wrapper(gym.Env):
    metadata = {'render_modes': []}
    def __init__(self): self.action_space = spaces.Discrete(5)";

#[test]
fn a_missing_import_stops_only_the_play_that_uses_it() {
    let step = "if self.action.id == GameAction.ACTION2:\n    try: Wrapper()\n    except Exception: pass";
    let mut simulator = load(&game(WRAPPER, step)).unwrap();
    simulator.act(Action::Up).unwrap();
    let error = simulator.act(Action::Down).unwrap_err();
    assert!(error.message.starts_with("Unsupported") && error.message.contains("gymnasium"), "{error}");
}

#[test]
fn check_lists_unsupported_names_and_finds_failing_play() {
    let source = game("import numpy as np, socket, rules", "if self.action.id == GameAction.ACTION3: np.fft.fft([1])");
    let found = check(&with_file(source, "games/rules.py", "import math\ndef f(x): return eval(x) + math.pi"));
    let names: Vec<_> =
        found.unsupported.iter().map(|found| format!("{} {} {}", found.file, found.line, found.name)).collect();
    assert_eq!(names, ["games/tiny.py 2 socket", "games/tiny.py 10 numpy.fft", "games/rules.py 2 eval"]);
    assert_eq!((found.failures[0].level, found.failures[0].actions.last()), (1, Some(&Action::Left)));
}

#[test]
fn the_command_passes_a_recording_and_finds_the_board_that_was_changed() {
    let arcscope = |words: &[&str]| Command::new(env!("CARGO_BIN_EXE_arcscope")).args(words).output().unwrap();
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let [file, actions, log] =
        ["tiny.py", "tiny-actions.jsonl", "tiny-log.jsonl"].map(|name| folder.join(name).display().to_string());
    let save = |step| std::fs::write(&file, &game("", step).files["games/tiny.py"]).unwrap();
    save("sprite.move(1, 0)");
    std::fs::write(&actions, "{\"data\":{\"action_input\":{\"id\":1}}}\n".repeat(5)).unwrap();
    std::fs::write(&log, arcscope(&["run", &file, &actions]).stdout).unwrap();
    assert!(arcscope(&["check", &file, "--against", &log]).status.success());
    save("sprite.move(int(sprite.x < 3), 0)");
    let output = arcscope(&["check", &file, "--against", &log, "--json"]);
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.success(), &report["recordings"][0]["first_difference"]), (false, &3.into()));
}
