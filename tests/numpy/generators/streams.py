"""Sequences of draws from each random generator."""

import sys

sys.path.insert(0, "tests/numpy")
from cases import INTEGERS, emit, pick, rng


def size():
    return pick([None, None, 1, 5, (2, 3), 0])


def draw(is_new):
    integers, high = "integers" if is_new else "randint", pick([1, 2, 7, 100, 256, 2**32, 2**40])
    population = pick([7, [3, 1, 4, 1, 5, 9, 2], [*"abcdefg"], "np.arange(7) / 2"])
    shared = [
        f"g.{integers}({high})",
        f"g.{integers}(-3, {high}, {size()})",
        f"g.{integers}(1, {pick([2, 7, 100, 256])}, {size()}, np.{pick(INTEGERS)})",
        f"g.{integers}(0, 2, {size()}, bool)",
        f"g.{integers}([0, 1], [5, 90])",
        f"g.random({size()})",
        f"g.uniform(-2, 5, {size()})",
        f"g.choice({population}, {size()}, {pick([True, False])})",
        f"g.choice({population}, {size()}, {pick([True, False])}, [0.1, 0.1, 0.2, 0.05, 0.3, 0.2, 0.05])",
        f"g.permutation({population})",
        f"after({pick(['list(range(9))', 'np.arange(6)', 'np.arange(8).reshape(4, 2)', '[]'])}, g.shuffle)",
        f"g.bytes({rng.randint(1, 9)})",
        f"near(g.normal(1, 2, {size()}))",
    ]
    new = [
        f"g.integers(1, 6, {size()}, endpoint=True)",
        f"g.random({size()}, np.float32)",
        "g.choice([(1, 2), (3, 4), (5, 6)])",
        "g.choice(11000, 300, False)[:9]",
        "g.spawn(2)[1].random()",
    ]
    return pick(shared + (new if is_new else ["g.rand(2)", "g.rand()", "near(g.randn(3))"]))


def cases():
    for _ in range(150):
        seed = pick([0, rng.randrange(2**32), [1, rng.randrange(99)], "np.int64(5)"])
        for maker in [
            f"np.random.RandomState({seed})",
            f"np.random.seed({seed}) or np.random",
            f"np.random.default_rng({pick([seed, 2**150 + 5])})",
        ]:
            yield f"(lambda g: [{', '.join(draw('rng' in maker) for _ in range(4))}])({maker})"
    yield "near(np.random.default_rng(3).standard_normal(9000)[[*range(0, 9000, 999)]])"
    for bits in ["MT19937", "PCG64"]:
        yield f"np.random.Generator(np.random.{bits}(7)).integers(0, 99, 5), np.random.RandomState(np.random.{bits}(7)).rand(2)"
    for seed in ["-1", "2**32", "1.5", "'a'", "[]", "[7]", "True"]:
        yield f"np.random.RandomState({seed}).rand()"
        yield f"np.random.default_rng({seed}).random()"


emit(cases())
