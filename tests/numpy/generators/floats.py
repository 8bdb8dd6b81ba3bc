"""Long sums, whose order shows in the last bit, and floats as text."""

import sys

sys.path.insert(0, "tests/numpy")
from cases import FLOATS, axis, emit, pick, rng


def noise(dims):
    return f"np.random.RandomState({rng.randrange(99)}).rand{dims}.astype({pick(FLOATS[1:])!r})"


def number(scale):
    return pick([f"{rng.uniform(-1, 1) * 10**scale:.{rng.randint(1, 12)}g}"] * 12 + ["0.0", "np.nan", "-np.inf"])


def cases():
    for _ in range(60):
        dims = pick([(rng.randint(1, 700),), (rng.randint(1, 30), rng.randint(1, 30)), (9, 3, 17)])
        yield f"{noise(dims)}{pick(['', '', '.T', '[::-1]', '[..., 1:]'])}.{pick(['sum', 'mean', 'std'])}({axis(dims, True)})"
    for _ in range(200):
        scale, dtype = pick([0, 0, 1, 2, 3, 6, 9, 17, -3, -5]), pick(FLOATS[1:])
        values = ", ".join(number(scale + pick([0, 0, 0, 1, 3])) for _ in range(pick([1, 2, 3, 9])))
        yield f"{pick(['repr', 'str'])}(np.array([{values}], {dtype!r}))"
        yield f"np.{pick(FLOATS)}({number(scale)})"
    for dims in [(30,), (2, 40), (1001,), (40, 40), (11, 10, 10), (0, 3)]:
        yield f"repr(np.arange(np.prod({dims}), dtype='int16').reshape({dims}))"
        yield f"str(np.ones({dims}, bool))"


emit(cases())
