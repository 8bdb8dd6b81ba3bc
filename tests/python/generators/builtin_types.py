"""Every operator on every pair of types, and every method and built-in function with varied arguments."""

import itertools
import random
import sys

source = random.Random(sys.argv[1])
print("""
from collections import deque, Counter, OrderedDict, defaultdict
from enum import IntEnum
from fractions import Fraction
class Int(int): pass
class Float(float): pass
class Text(str): pass
class Items(list): pass
class Pair(tuple): pass
class Table(dict): pass
class Level(IntEnum): TWO = 2
class Index:
    def __index__(self): return 2
    def __repr__(self): return "Index()"
    def __hash__(self): return 5
inf, nan = float("inf"), float("nan")
def is_ordered(value):
    if isinstance(value, (tuple, frozenset)): return all(map(is_ordered, value))
    return not isinstance(value, (str, bytes, range)) and not callable(value) and value == value
def show(value):
    if isinstance(value, (set, frozenset)) and not all(map(is_ordered, value)): return sorted(map(repr, value))
    if type(value) in (list, tuple): return type(value)(map(show, value))
    if hasattr(value, "__next__"): return [show(item) for _, item in zip(range(40), value)]
    return "callable" if callable(value) else repr(value)
def after(value, work): return work(value), value
import operator
# cases""")

SMALL = {
    "none": ["None"],
    "bool": ["True", "False"],
    "int": ["0", "1", "-1", "2", "3", "-7", "10", "65", "255", "Int(3)", "Level.TWO"],
    "float": ["0.0", "-0.0", "1.0", "2.5", "-3.5", "0.1", "1e-7", "inf", "-inf", "nan", "Float(1.5)"],
    "str": ["''", "'a'", "'b'", "' '", "','", "'abcab'", "' a b\\tc\\n'", "'A,b,,C'", "'é→ß😀'", "'12'", "'-1.5'"],
    "text": ["Text('ab')", "'Hello wORLD'", "'it\\'s'", "'a\\r\\nb\\x0b\\x1c'", "'%s'", "'{}'", "'utf-8'", "'little'"],
    "bytes": ["b''", "b'a'", "b'ab a\\xff'", "b' 12 '", "b'A\\x1c,\\x0b\\n'"],
    "bytearray": ["bytearray()", "bytearray(b'ab')", "bytearray(b'a\\x00 cab')"],
    "tuple": ["()", "(1,)", "(1, 2)", "(2, 1, 2)", "('a', 'b')", "((1, 2), (3, 4))", "(1, [2])", "Pair((1, 2))"],
    "list": ["[]", "[1]", "[1, 2]", "[3, 1, 2, 1]", "['b', 'a']", "[(1, 2)]", "[0.1, 0.2, 0.3, 1]", "Items([1, 2])"],
    "dict": ["{}", "{1: 2}", "{'a': 1, 'b': 2}", "{2: 0, 1: 3}", "Table({1: 2})"],
    "set": ["set()", "{1}", "set([1, 2])", "set([9, 1, 17, 2])", "set([(1, 2), (0, 5), (3, 3)])"],
    "frozenset": ["frozenset()", "frozenset([1, 2])", "frozenset([16, 8, 0, 1])"],
    "view": ["{1: 2}.keys()", "{1: 2, 2: 1}.items()", "{1: 2}.values()"],
    "range": ["range(0)", "range(3)", "range(10, 0, -3)", "range(1, 3)"],
    "slice": ["slice(None)", "slice(1, None)", "slice(None, None, -1)", "slice(-9, 3, 2)", "slice(3, 1)"],
    "deque": ["deque()", "deque([1, 2])", "deque([1, 2, 3], 3)"],
    "fraction": ["Fraction(1, 2)", "Fraction(-7, 3)", "Fraction(2)"],
    "other": ["Index()", "iter([2, 1])", "len"],
}
LARGE = {
    "wide": ["2**31", "2**53 + 1", "2**63 - 1", "-2**63", "2**63", "-2**64 - 1", "3**50", "10**400"],
    "huge": ["1e16", "2.0**63", "-1.5e300", "123456.789"],
}
ALL = SMALL | LARGE
PLAIN = [kind for kind in SMALL if kind != "other"]
NUMBERS = {"bool", "int", "float", "fraction", *LARGE}


def pick(kinds):
    return f"({source.choice(ALL[source.choice(list(kinds))])})"


for left, right in itertools.product(ALL, repeat=2):
    for sign in "+ - * / // % ** << >> & | ^ @ == != < <= > >= in".split():
        both_numbers = {left, right} <= NUMBERS
        if sign in ("**", "<<") and right in LARGE or sign == "*" and {left, right} & set(LARGE) and not both_numbers:
            continue
        for _ in range(6 if both_numbers else 3 if left == right else 1):
            a, b = pick([left]), pick([right])
            # CPython's pow() may differ from ours in the last bit.
            print(
                f"after({a} ** {b}, lambda x: f'{{x:.12g}}' if type(x) is float else x)[0]"
                if sign == "**"
                else f"{a} {sign} {b}"
            )
        # CPython's `a *= sequence` fails by accident where `a` is an instance of a class written in Python.
        if sign in "+ - * | & ^".split() and not both_numbers and not (sign == "*" and left in ("int", "other")):
            name = {"+": "add", "-": "sub", "*": "mul", "|": "or", "&": "and", "^": "xor"}[sign]
            print(f"after({pick([left])}, lambda x: operator.i{name}(x, {pick([right])}))")
    print(f"divmod({pick([left])}, {pick([right])})")
for kind in ALL:
    for value in ALL[kind]:
        for (
            function
        ) in "- + ~ not abs bool int float str repr ascii len round list set sorted reversed sum hex".split():
            if "iter" not in value and value != "len":
                print(f"{function}({value})")
        if kind in NUMBERS and value != "nan" or kind in ("none", "frozenset"):
            print(f"hash({value})")
        for _ in range(12):
            key = pick(["int", "int", "slice", "slice", source.choice(PLAIN)])
            print(f"({value})[{source.choice([key, key, key, pick(['wide'])])}]")
            print(f"after({value}, lambda x: operator.setitem(x, {key}, {pick(['int', 'list', 'bytes'])}))")
            print(f"after({value}, lambda x: operator.delitem(x, {pick(['int', 'slice', 'str'])}))")

LIKELY = {
    str: ["str", "text"],
    bytes: ["bytes"],
    bytearray: ["bytearray"],
    int: ["int", "bool", "wide"],
    float: ["float", "huge"],
    list: ["list"],
    tuple: ["tuple"],
    dict: ["dict"],
    set: ["set"],
    frozenset: ["frozenset"],
    range: ["range"],
    slice: ["slice"],
    __import__("collections").deque: ["deque"],
}
for cls, kinds in LIKELY.items():
    similar = [kind for kind in kinds if kind in SMALL]
    for name in dir(cls):
        if name.startswith("_"):
            continue
        if not callable(getattr(cls, name)):
            print(f"{pick(kinds)}.{name}")
            continue
        for _ in range(70 if cls is str else 30):
            choices = [similar, similar, ["int"], ["int"], ["list", "tuple", "none"], PLAIN]
            args = ", ".join(pick(source.choice(choices)) for _ in range(source.choice([0, 0, 1, 1, 1, 1, 2, 2, 3])))
            print(f"after({pick(kinds)}, lambda x: x.{name}({args}))")

FUNCTIONS = """all any bin bytearray bytes callable chr complex dict enumerate filter float format frozenset int iter map
    max min next oct ord pow range round slice sorted str sum tuple zip Counter OrderedDict deque"""
for function in FUNCTIONS.split():
    for _ in range(5 if function == "complex" else 150):
        kinds = source.choice([PLAIN, ["int"], ["int", "float"], ["list", "tuple", "str", "range"], ["str", "int"]])
        print(f"{function}({', '.join(pick(kinds) for _ in range(source.choice([0, 1, 1, 1, 2, 2, 3])))})")
for _ in range(200):
    items = pick(["list", "tuple", "set", "range", "str"])
    key = source.choice(["None", "abs", "repr", "lambda x: 0"])
    print(f"sorted({items}, key={key}, reverse={pick(['bool'])}), max({items}, key={key}, default=0)")
    print(f"zip({items}, {pick(['list', 'range'])}, strict=True), enumerate({items}, start={pick(['int', 'wide'])})")
