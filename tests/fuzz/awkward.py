"""What generated calls work on, with objects that empty, grow or reshape the others whenever they are consulted."""

import absent
import collections
import itertools
import random

import numpy as np
from arcengine import ARCBaseGame, Camera, Level, Sprite

items, table, members = [3, 1, 2], {1: 2, 3: 4}, {1, 2}
buffer, queue = bytearray(b"abc"), collections.deque([1, 2, 3])
held = np.ones((2, 2), bool)
knot = np.empty(1, object)
knot[0] = knot
loop = []
loop.append(loop)
rng, old = np.random.default_rng(0), np.random.RandomState(0)
sprite = Sprite([[1, -1], [2, 3]], tags=["a"])
level = Level([sprite, sprite.clone()], grid_size=(8, 8))
camera = Camera(0, 0, 8, 8)
game = ARCBaseGame("tiny", [level], camera)
a = b = c = None


class Meddler:
    grows = False


class Plain:
    pass


class Number(int):
    pass


class Items(list):
    pass


def meddle(answer):
    def method(self, *args):
        for container in (items, table, members, buffer, queue):
            container.clear()
        held.shape = (4,) if held.ndim == 2 else (2, 2)
        if self.grows:
            items.extend(range(9))
            table.update(enumerate(range(20)))
        return iter([1, 2]) if answer is iter else answer

    return method


answers = dict(index=1, hash=1, eq=False, lt=True, gt=True, bool=True, len=2, repr="", float=1.0, call=1, iter=iter)
for name, answer in answers.items():
    setattr(Meddler, f"__{name}__", meddle(answer))
meddler, grower = Meddler(), Meddler()
grower.grows = True
items.append(meddler)
queue.append(grower)
others = [absent, random.Random(1), itertools.permutations("ab")]
