"""Every form of index, read and written."""

import sys

sys.path.insert(0, "tests/numpy")
from cases import EVERYDAY, array, emit, pick, rng, shape


def bound(size):
    return pick(["None", "None", rng.randint(-size - 1, size + 1), f"np.int8({rng.randint(0, size)})"])


def part(sizes, picks_shape):
    """One part of a key for the axes that are left, and how many of them it uses."""
    size = sizes[0] if sizes else 1
    index = rng.randint(-size, size - 1) if size and rng.random() < 0.97 else size
    count = picks_shape[0]
    picks = [rng.randint(-size, max(size - 1, 0)) for _ in range(count)]
    return pick(
        [(f"slice({bound(size)}, {bound(size)}, {pick([None, None, 1, 2, -1, -2, 9])})", 1)] * 4
        + [("slice(None)", 1), (str(index), 1)] * 3
        + [(f"np.{pick(['int8', 'int64'])}({index})", 1), (f"np.array({index})", 1), ("None", 0), ("...", 0)]
        + [
            (str(picks), 1),
            (f"np.array({picks}, 'int8').reshape({picks_shape})", 1),
            (f"np.array({picks})[:, None]", 1),
        ]
        + [(array("bool", sizes[:1]), 1), (array("bool", sizes[:2]), len(sizes[:2]))]
        + [(pick(["True", "np.False_", "[]", "1.0", "'a'", "range(1)", "np.uint8(0)", "np.zeros(1)"]), 1)]
    )


def key(dims):
    parts, used, picks_shape = [], 0, (rng.randint(1, 3),)
    while not parts or used < len(dims) and rng.random() < 0.8 and len(parts) < 4:
        text, count = part(dims[used:], picks_shape)
        parts.append(text)
        used += count
    return parts[0] if len(parts) == 1 and rng.random() < 0.7 else f"({', '.join(parts)},)"


def cases():
    for _ in range(1200):
        dims, dtype = shape(pick([0, 1, 1, 2, 2, 2, 2, 3, 3, 3])), pick([*EVERYDAY, "object", "str", "int16"])
        yield f"{array(dtype, dims)}[{key(dims)}]"
        dtype = pick([*EVERYDAY, "object"])
        value = pick(
            [
                "1",
                "5",
                "2.5",
                "np.int8(2)",
                "[1, 0]",
                array(pick(["int8", "int64", "bool"]), pick([(), (1,), dims[-1:], (1, 1)])),
            ]
        )
        yield f"store({array(dtype, dims)}, {key(dims)}, {value})"
    for _ in range(200):
        dims = shape(pick([1, 2, 2, 3]), 1)
        yield f"(lambda a, k: store(a, k, np.arange(np.size(a[k])).reshape(np.shape(a[k]))))({array('int8', dims)}, {key(dims)})"
        written = ", ".join(
            pick(["0", "-1", "np.int8(1)", "4", ":", "1:", ":-1", "np.uint8(1):9", "::2"]) for _ in range(2)
        )
        yield f"{array(None, dims)}[{written}]"
        value = pick(["1", "300", "np.int64(-2)", "0.5", array("int8", pick([(), (1,), dims[-1:]]))])
        yield f"(lambda a: [a for a[{written}] in [{value}]])({array(pick(['int8', None]), dims)})"
        yield f"(lambda a, m: store(a, m, {array('int8', dims)}[m]))({array('int8', dims)}, {array('bool', dims)})"
        yield f"(lambda a: store(a, slice(None, None, -1), a))({array(None, dims)})"
        yield f"(lambda a: store(a, a > 1, {pick(['0', '1', 'a[a > 1][::-1]'])}))({array(None, dims)})"


emit(cases())
