# ruff: noqa
import numpy as np

chance = np.random.RandomState(4)
for height, width in [(1, 1), (3, 1), (2, 7), (4, 8), (5, 19), (3, 40)]:
    for share in (0, 0.1, 0.9, 1):
        for dtype in (np.int8, np.int64):
            board = chance.randint(0, 16, (height + 2, 2 * width)).astype(dtype)
            mask = chance.random_sample((height, width)) < share
            for target in (board[1:-1, :width], board[2:, ::2], board[:height, :width][::-1, ::-1]):
                kept = target[mask]
                target[mask] = 3
                print(kept.tolist(), board.tolist())
                target[mask] = kept[::-1]
                print(board.tolist())

truths = chance.random_sample((4, 12)) < 0.5
truths[truths] = False
row = np.arange(20, dtype=np.int8)
row[row % 2 == 0] = row[1::2]
cube = np.arange(24).reshape(2, 3, 4)
print(truths.any(), row.tolist(), cube[1, 2].tolist(), cube[:, 1].tolist(), cube[1:, -2:].tolist(), cube[0, 5:].shape)
