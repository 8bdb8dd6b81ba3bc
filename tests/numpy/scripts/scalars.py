"""numpy's scalars among Python's own types."""

import copy
import enum
import math
import random
from collections import deque

import numpy as np

small, single, double = np.int8(100), np.float32(0.1), np.float64(2.5)
print(repr(small + small), repr(small * 1.5), repr(single + 1), repr(double // 2), repr(-small // 7), repr(small / 8))
for value in (small, single, double, np.True_, np.uint64(2**64 - 1)):
    kinds = int, float, bool, np.integer, np.floating, np.number, np.generic
    print(
        [isinstance(value, kind) for kind in kinds], type(value).__name__, value.dtype, value.shape, np.isscalar(value)
    )
    print(f"{value} {value!r} {value!s} {value:8.2f}", hash(value) == hash(value.item()), repr(copy.deepcopy(value)))
    print(math.floor(value), math.sqrt(value), repr(max(value, 1)), repr(sum([value, value])), repr(abs(value)))
print({np.int8(3), 3, np.int64(40), 8.0, np.int8(-1)}, sorted([np.int8(3), 1.5, np.False_]), np.True_ is np.any([1]))
print(
    repr(sum([0.1, np.float64(0.2), 0.3])), repr(round(double)), repr(round(np.float64(2.675), 2)), repr(pow(small, 2))
)
print(bytes([small]), chr(small), hex(small), divmod(7, np.int8(2)), "%d %s" % (small, single))  # noqa: UP031
print(random.Random(1).randrange(small), random.Random(1).choice(np.arange(5).tolist()), list(range(np.int8(3))))
match np.int8(2):
    case 2:
        print("two")
print(np.dtype("u1") == np.uint8, np.dtype(int).name, np.issubdtype(np.int8, np.integer), np.result_type(small, 1.0))
print(np.iinfo(np.int8).min, np.iinfo("uint16").max, repr(np.finfo(np.float32).eps), {np.dtype("i1"): 1}[small.dtype])
with np.errstate(divide="ignore"):
    print(np.int8(1) // 0, np.float64(1) / 0, np.array([1, 0]) % 0)
print(hasattr(small, "__iter__"), np.isscalar(enum.IntEnum("Colour", "RED").RED), np.int64(2) * deque([1]))
for work in (lambda: list(small), lambda: np.sum(item for item in [1])):
    try:
        print(work())
    except TypeError:
        print("TypeError")
match np.array([3, 4]):
    case [x, y]:
        print(x, y)
