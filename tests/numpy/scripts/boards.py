"""What games do with boards and sprites."""

import copy
from collections import deque
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from numpy.typing import NDArray

Board = NDArray[np.int8] | None
Pixels = npt.NDArray[np.int8]


class Colour(IntEnum):
    RED = 8


class Point(NamedTuple):
    y: int
    x: int


def attempt(work):
    try:
        print(repr(work()))
    except (IndexError, OverflowError, ValueError) as error:
        print(error)


board = np.full((4, 5), -1, dtype=np.int8)
row, turned = board[1], np.rot90(board)
row[1:3] = Colour.RED
turned[0, 0] = 3
board[Point(2, 2)] += 100
board[2][2] += 100
board[board < -1] = 9
board[3, ::2] = [1, 2, 3]
print(board, row.base is board, board.base, sep="\n")
print(board == Colour.RED, (board + Colour.RED).dtype, np.array([Point(1, 2)]), np.array(deque([1, 2])))
for y, x in zip(*np.where(board > 2), strict=True):
    print(repr(y), x, board[y, x], {(1, 1): "seen"}.get((y, x)), [10, 11, 12, 13][y], "ab" * y, range(x))

deep, shallow = copy.deepcopy([board, board, row]), copy.copy(turned)
board.fill(0)
print(deep[0] is deep[1], deep[0].sum(), deep[2], shallow.flags.f_contiguous, shallow.max())

things = np.full((2, 2), None, dtype=object)
things[0, 1], things[1][0] = [1, 2], Point(0, 0)
twin = copy.deepcopy(things)
things[0, 1].append(3)
print(repr(things), twin.tolist(), np.not_equal(things, None), np.rot90(things)[0, 0])
print(repr(np.array([[1], [2, 3]], dtype=object)), np.zeros(2, object), np.empty(1, object))

names = np.array(["up", "left"])
names[0] = "sideways"
print(repr(names), repr(names[1]), names[1].upper(), names == "left", {"left": 1}[names[1]], np.unique(names))

frozen = np.arange(4)
frozen.flags.writeable = False
attempt(lambda: frozen[1:].fill(0))
attempt(lambda: board[4, 0])
attempt(lambda: board[0, 0, 0])
attempt(lambda: board + 128)
attempt(lambda: board + np.ones(2))
attempt(lambda: bool(board))
attempt(lambda: np.array([[1, 2], [3]]))
attempt(lambda: board.sum(2))
attempt(lambda: board[:0].max())
attempt(lambda: board.reshape(3, 3))
board.flat[::6] = 1, 2
board.shape = (2, 10)
print(board, row)
