"""Pieces of expressions for the generators, which run from the crate's root with a seed as their argument."""

import math
import random
import sys
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
pick = rng.choice

INTEGERS = ["int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"]
FLOATS = ["float16", "float32", "float64"]
NUMBERS = ["bool", *INTEGERS, *FLOATS]
EVERYDAY = ["int8", "int8", "int64", "int64", "uint8", "bool", "float64", "float32", "int32"]
PLAIN = [
    "0",
    "1",
    "2",
    "-1",
    "3",
    "-7",
    "127",
    "200",
    "-129",
    "70000",
    "2**40",
    "2**63",
    "2**70",
    "True",
    "False",
    "0.5",
    "-2.5",
    "3.0",
]


def element(dtype, extreme):
    if dtype == "bool":
        return pick(["True", "False"])
    if dtype in FLOATS:
        if extreme and rng.random() < 0.15:
            return pick(["np.nan", "np.inf", "-np.inf", "60000.0", "1e-5"])
        return repr(pick([rng.randint(-4, 6) / 2, round(rng.uniform(-9, 9), 3)]))
    if dtype == "str":
        return repr(pick(["a", "b", "up", "left", ""]))
    low = 0 if dtype[0] == "u" else -3
    if extreme and dtype != "object" and rng.random() < 0.25:
        bits = int(dtype.lstrip("uint"))
        lowest = -(1 << bits - 1) if low else 0
        return str(pick([lowest, lowest + (1 << bits) - 1, rng.randrange(lowest, lowest + (1 << bits))]))
    return str(rng.randint(low, 6))


def shape(ndim=None, least=None):
    least = pick([1] * 9 + [0]) if least is None else least
    return tuple(rng.randint(least, 4) for _ in range(pick([0, 1, 1, 1, 2, 2, 2, 2, 3, 3]) if ndim is None else ndim))


def array(dtype=None, dims=None, extreme=False):
    dtype, dims = dtype or pick(EVERYDAY), shape() if dims is None else dims
    values = ", ".join(element(dtype, extreme) for _ in range(math.prod(dims)))
    return f"arr([{values}], {dtype!r}, {dims}, {pick(['C', 'C', 'F', 'reversed', 'spaced', 'rolled'])!r})"


def scalar(dtype, extreme=False):
    return f"np.{dtype}({element(dtype, extreme)})"


def partner(dims):
    """A shape that nearly always broadcasts with another."""
    return pick([dims] * 5 + [dims[1:], (), tuple(pick([1, size]) for size in dims), (2, *dims), shape()])


def axis(dims, several=False):
    choices = [rng.randint(-len(dims), max(len(dims) - 1, 0))] * 8 + [None] * 3 + [len(dims)]
    return pick(choices + [tuple(rng.sample(range(len(dims)), rng.randint(0, len(dims))))] * 3 * several)


def emit(cases):
    print(Path("tests/numpy/setup.py").read_text())
    print("# cases")
    for case in cases:
        print(f"case(lambda: ({case}))")
