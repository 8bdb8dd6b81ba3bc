"""Small array operations of the kinds that games are made of. Each program returns a number that depends on them."""

from typing import Any

import numpy as np

SPRITE: Any = (np.arange(25).reshape(5, 5) % 7 - 1).astype(np.int8)
BOARD: Any = np.tile(SPRITE, (13, 13))[:64, :64].copy()


def cells() -> int:
    board, count = BOARD.copy(), 0
    for _ in range(40):
        for y in range(64):
            for x in range(64):
                if board[y, x] == 3:
                    count += 1
                board[y, x] = x & 7
    return count


def rows() -> int:
    total = 0
    for _ in range(4000):
        for y in range(SPRITE.shape[0]):
            for x in range(SPRITE.shape[1]):
                total += int(SPRITE[y][x] + 1)
    return total


def slices() -> int:
    board = BOARD.copy()
    for i in range(50_000):
        y, x = i % 59, i % 53
        board[y : y + 3, x : x + 4] = i & 7
        board[x : x + 5, y : y + 5] = SPRITE
    return int(board.sum())


def masks() -> int:
    count = 0
    for i in range(15_000):
        sprite = SPRITE.copy()
        sprite[sprite == i % 6] = 8
        if np.any((sprite == 8) | (sprite < 0)):
            count += int(np.where(sprite >= 0, 4, sprite)[1, 2])
    return count


def sprites() -> int:
    return sum(int(np.rot90(SPRITE, i).copy()[0, 1] + np.full((3, 3), 2, dtype=np.int8)[0, 0]) for i in range(15_000))


def boards() -> int:
    total = 0
    for i in range(1500):
        total += int((BOARD == i % 6).sum()) + len(np.argwhere(BOARD[:16] == 2)) + len(np.unique(BOARD))
        total += int(np.where(BOARD > 2, BOARD, 0).max()) + np.array_equal(BOARD, BOARD[::-1])
    return total


def geometry() -> int:
    ys, xs = np.mgrid[0:64, 0:64]
    total = 0
    for i in range(400):
        total += int((np.sqrt((xs - i % 64) ** 2 + (ys - 20) ** 2) < 9.5).sum())
        total += int(BOARD[np.clip(np.round(ys * 0.7 + xs * 0.2).astype(np.int32), 0, 63), xs][5, 5])
    return total
