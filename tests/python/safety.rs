//! Programs that would never end, or would reach outside, are stopped with a reason.

use arcscope::python::{Limits, Vm};

/// Far below the real limits, which `time_limits.py` times, so that the tests are quick.
const SMALL: Limits = Limits { fuel: 500_000, memory: 8 << 20 };

/// What a program prints, and then the last line of its traceback.
fn outcome(source: &str) -> String {
    let files = [("game/main.py", source), ("game/levels/1.json", "[1,\r\n2]"), ("game/helper.py", "SIZE = 3")];
    let mut vm = Vm::new(files.map(|(path, text)| (path.to_owned(), text.into())).into(), 7);
    vm.set_limits(SMALL);
    let error = vm.run_file("game/main.py", "main").err().map(|error| vm.describe(&error));
    vm.take_output() + &error.unwrap_or_default()
}

#[test]
fn runaway_programs_meet_a_limit() {
    let programs = include_str!("runaway.txt").lines().filter(|line| !line.starts_with('#'));
    let escaped: Vec<_> = programs
        .map(|program| (program, outcome(&program.replace("\\n", "\n")).lines().last().unwrap_or_default().to_owned()))
        .filter(|(_, end)| !end.contains("LimitExceeded") && !end.starts_with("RecursionError"))
        .collect();
    assert!(escaped.is_empty(), "{escaped:#?}");
}

#[test]
fn deeply_nested_source_is_an_error() {
    for (open, close) in [("(", ")"), ("[", "]"), ("-", ""), ("lambda: ", ""), ("1 + ", ""), ("", ".real"), ("f(", ")")]
    {
        let end = outcome(&format!("x = {}1{}", open.repeat(50_000), close.repeat(50_000)));
        assert!(["SyntaxError", "LimitExceeded"].iter().any(|kind| end.starts_with(kind)), "{open}: {end}");
    }
}

#[test]
fn an_escape_that_names_a_character_is_refused() {
    for text in [r"'\N{BULLET}'", r"f'{1}\N{BULLET}'", r"'\\\N{BULLET}'", r"f'{1:\N{BULLET}>3}'"] {
        let end = outcome(&format!("print({text})"));
        assert!(end.starts_with(r"SyntaxError: the escape \N{...} is not supported"), "{text}: {end}");
    }
    let others = r"print(r'\N{A}', '\\N{A}', rf'\N{1}', b'\N{A}')  # \N{A}";
    assert_eq!(outcome(others).trim_end(), r"\N{A} \N{A} \N1 b'\\N{A}'");
}

#[test]
fn a_name_that_python_might_normalise_is_refused() {
    assert_eq!(outcome("größe = λ = ключ = 盤面 = 점수 = 1; print(größe + 盤面, 'ﬁ')").trim_end(), "2 ﬁ");
    for (name, code) in [("\u{fb01}n", "U+FB01"), ("\u{b5}", "U+00B5"), ("e\u{301}", "U+0301")] {
        let end = outcome(&format!("{name} = 1"));
        assert!(end.starts_with("SyntaxError") && end.contains(code), "{end}");
    }
}

#[test]
fn a_program_reads_its_own_files() {
    let source = "
import json, os, helper
from pathlib import Path
with open(os.path.join(os.path.dirname(__file__), 'levels', '1.json')) as file:
    print(json.load(file), helper.SIZE, os.listdir('/game'), list(Path(__file__).parent.rglob('*.json')))
print(repr(Path('/game/levels/1.json').read_text()), os.path.exists('/etc'), os.environ)
open('../../../etc/hostname')";
    assert_eq!(
        outcome(source),
        "[1, 2] 3 ['helper.py', 'levels', 'main.py'] [PosixPath('/game/levels/1.json')]\n'[1,\\n2]' False {}\n\
         FileNotFoundError: [Errno 2] No such file or directory: '../../../etc/hostname'"
    );
}

#[test]
fn what_is_lacking_is_refused_by_name_and_cannot_be_caught() {
    for (statement, name) in [
        ("open('game/helper.py', 'w')", "writing to a file"),
        ("import copy, itertools; copy.deepcopy(itertools.count())", "copying an iterator"),
        (
            "[d.update({k + 5: d.pop(k)}) for d in [{1: 1, 2: 2}] for k in d]",
            "replacing a key of a dict while iterating over it",
        ),
        ("import _intrinsics; _intrinsics.extend = None", "_intrinsics"),
        ("import _vm; _vm.namespace", "_vm.namespace"),
        ("import io; io.StringIO(newline='')", "StringIO's newline"),
        ("eval('1')", "eval()"),
        ("import socket; socket.socket()", "socket.socket"),
        ("import os; os.system", "os.system"),
        ("from math import gamma; gamma(2)", "math.gamma"),
        ("import pickle; hasattr(pickle, 'loads')", "pickle"),
        ("from scipy import ndimage; bool(ndimage)", "scipy.ndimage"),
        ("import torch; 1 + torch.pi", "torch.pi"),
    ] {
        let end = outcome(&format!("try:\n {statement}\nexcept BaseException:\n print('caught')"));
        assert_eq!(end, format!("Unsupported: {name} is not supported"));
    }
}

#[test]
fn a_wrapper_around_a_missing_library_loads_until_it_is_used() {
    let source = "
import abc, dataclasses, typing
import gymnasium as gym
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env
Space = typing.Optional[spaces.Box] | spaces.Discrete | None
@dataclasses.dataclass
class Wrapper(gym.Env[int, int], abc.ABC):
    space: Space = None
    kind = spaces.Box
print('loaded')
Wrapper()";
    assert_eq!(outcome(source), "loaded\nUnsupported: gymnasium.Env is not supported");
}

#[test]
fn unseeded_randomness_follows_from_the_seed() {
    let source =
        "import random, time, uuid\nprint(random.random(), random.Random().random(), uuid.uuid4(), time.time())";
    assert_eq!(outcome(source), outcome(source));
    assert!(outcome(source).starts_with("0.32383276483316237 "), "the global generator is `random.seed(7)`");
}

#[test]
fn a_star_import_brings_none_of_our_helpers() {
    let source =
        "load = Any = 1\nfrom math import *\nfrom heapq import *\nprint(load, Any, floor(pi), nsmallest(1, [2]))";
    assert_eq!(outcome(source), "1 1 3 [2]\n");
}
