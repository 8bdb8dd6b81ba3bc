import contextlib
import functools
import importlib
import io
import json
import logging
import math
import numbers
import sys
import time
import uuid
import warnings
from fractions import Fraction


@functools.lru_cache(maxsize=2)
def double(x):
    """Twice."""
    print("computing", x)
    return 2 * x


print([double(x) for x in (1, 2, 1, 3, 2, 1.0)], double.cache_info(), double.__name__, double.__doc__)


@functools.total_ordering
class Rank:
    def __init__(self, value):
        self.value = value

    def __eq__(self, other):
        return self.value == other.value

    def __ge__(self, other):
        return self.value >= other.value

    @functools.cached_property
    def square(self):
        print("squaring")
        return self.value**2

    def add(self, more):
        return self.value + more

    next = functools.partialmethod(add, 1)


print([(Rank(a) < Rank(1), Rank(a) <= Rank(1), Rank(a) > Rank(1)) for a in range(3)])
rank = Rank(3)
print(rank.square, rank.square, rank.next(), functools.partial(int, base=2)("11"), json.dumps(rank, default=vars))


@contextlib.contextmanager
def announced(name):
    print("enter", name)
    try:
        yield name.upper()
    except KeyError:
        print("swallowed")
    finally:
        print("leave", name)


with announced("a") as first, contextlib.ExitStack() as stack:
    stack.callback(print, "callback")
    print(first, stack.enter_context(announced("b")))
    raise KeyError
with contextlib.suppress(ValueError), announced("c"):
    int("x")
with contextlib.redirect_stdout(io.StringIO()) as captured:
    print("hidden", 1, sep="-")
sys.stdout.write(captured.getvalue())

stream = io.BytesIO(b"one\ntwo\n")
print(stream.readline(), stream.tell(), stream.write(b"T"), stream.seek(10), stream.write(b"!"), stream.getvalue())
print(list(io.StringIO("a\nb")), json.load(io.StringIO('{"a": [1, 2.0]}')))
try:
    open("no such file")
except FileNotFoundError as error:
    print(error)
try:
    json.loads('{"a": 1,\n "b" 2}')
except json.JSONDecodeError as error:
    print(error)

for value in (True, 1.5, Fraction(1, 2), "1"):
    print([isinstance(value, cls) for cls in (numbers.Number, numbers.Real, numbers.Rational, numbers.Integral)])
print(importlib.import_module("math") is math, __import__("os.path").__name__, sys.modules[__name__].rank is rank)
print(sys.version_info >= (3, 12), sys.maxsize, time.time() > 0, len(str(uuid.uuid4())), uuid.uuid4() != uuid.uuid4())
logging.getLogger("game").debug("not shown %d", 1)
print(logging.getLogger("game.level").getEffectiveLevel())
with warnings.catch_warnings():
    globals()["made"] = 1
print(globals()["made"], "rank" in globals(), __package__)


def depth(n):
    return n and 1 + depth(n - 1)


sys.setrecursionlimit(5000)
print(depth(4096))

try:
    raise ExceptionGroup("many", [ValueError(1), TypeError(2), ExceptionGroup("inner", [ValueError(3)])])
except* ValueError as group:
    print(repr(group), group)
except* TypeError as group:
    print(group.exceptions)
print(math.isclose(1e308, -1e308, rel_tol=3), math.isclose(math.inf, 1e308, rel_tol=3))


def tagged():
    pass


class Folder:
    fold = functools.reduce


tagged.tag = 1
print([hasattr(functools.wraps(tagged, updated=parts)(lambda: 0), "tag") for parts in [(), ("__dict__",)]])
print(Folder().fold(max, [1, 3, 2]), io.StringIO(initial_value="a").read())
print(importlib.import_module("hashlib").sha256(string=b"a").hexdigest())
