# ruff: noqa
"""Each of the machine's short ways must be invisible."""

import builtins
import math


def attempt(work):
    try:
        print(repr(work()))
    except Exception as error:
        print(type(error).__name__)


numbers = [0, -0.0, 0.0, 1, 1.0, True, -3, 2.5, 2**53 + 1, float(2**53), -(2**63), math.inf, math.nan, "a", None]
for a in numbers:
    for work in (lambda: abs(a), lambda: int(a), lambda: float(a), lambda: -a, lambda: type(a), lambda: len(a)):
        attempt(work)
    for b in numbers:
        attempt(lambda: (max(a, b), min(a, b), 1 if a < b else 0))
        attempt(lambda: (1 if a == b else 0, 1 if a != b else 0, range(a, b)))


def longest():
    return max(len("abc"), len([1]))


print(longest())
globals()["max"] = lambda a, b: ("mine", a, b)
print(longest())
del globals()["max"]
real, builtins.len = builtins.len, lambda value: 7
print(longest())
builtins.len = real
print(longest())


class Piece:
    made = 0

    def __init__(self, early):
        Piece.made += 1
        if early:
            self.b = 1
        self._x, self.a, self.b = 5, 2, 3

    @property
    def x(self):
        return self._x


class Shifted(Piece):
    @property
    def _x(self):
        return 9

    @_x.setter
    def _x(self, value):
        pass


pieces = [Piece(False), Piece(True), Shifted(False), Piece(False)]
del pieces[3]._x, pieces[0].a
pieces[0].a = 4
for piece in pieces * 2:
    attempt(lambda: (piece.x, list(vars(piece))))
Piece._x = 8
print([piece.x for piece in pieces], Piece.made)
Piece.x = 6
print([piece.x for piece in pieces])


class Talkative:
    def __init__(self):
        return 1

    def __ne__(self, other):
        return False


attempt(Talkative)
first, second = object.__new__(Talkative), object.__new__(Talkative)
print("differ" if first != second else "same", first in [second], first in [second, first])


def swap(a, b):
    a, b = b, a + b
    a, a = a, b
    try:
        a, b = 0, 1 // 0
    except ZeroDivisionError:
        pass
    return a, b


print(swap(1, 2), "ta" + "g".lower() in ["gat", "tag"], "tag" in ["gat", "ta" + "g".lower()], "tag" in ["gat"])
print(int(math.log(243, 3)), [math.sin(math.radians(degrees)) for degrees in range(0, 360, 15)], math.dist((3, 9), (-4, 2)))
