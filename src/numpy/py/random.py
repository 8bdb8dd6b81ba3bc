"""Random numbers, in the same streams as numpy's. The bit generators are in Rust."""

from __future__ import annotations

import numpy as np
from _numpy_bits import Bits, fresh_entropy, run_seed
from _vm import refuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_WORD = 0xFFFFFFFF


def _words(entropy: Any) -> list[int]:
    if isinstance(entropy, (float, np.floating, str)):
        raise TypeError(f"SeedSequence expects int or sequence of ints for entropy not {entropy}")
    if not isinstance(entropy, (int, np.integer)):
        return [word for part in entropy for word in _words(part)]
    if entropy < 0:
        raise ValueError("expected non-negative integer")
    return [int(entropy) >> shift & _WORD for shift in range(0, int(entropy).bit_length() or 1, 32)]


class _Hasher:
    def __init__(self, key: int, factor: int) -> None:
        self.key, self.factor = key, factor

    def __call__(self, word: int) -> int:
        word ^= self.key
        self.key = self.key * self.factor & _WORD
        word = word * self.key & _WORD
        return word ^ word >> 16


class _Partial:
    """A class of which numpy's own has more."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        refuse(f"numpy.random.{type(self).__name__}.{name}")


class SeedSequence(_Partial):
    def __init__(
        self, entropy: Any = None, *, spawn_key: Any = (), pool_size: int = 4, n_children_spawned: int = 0
    ) -> None:
        self.entropy = fresh_entropy() if entropy is None else entropy
        self.spawn_key, self.pool_size, self.n_children_spawned = tuple(spawn_key), pool_size, n_children_spawned
        words = _words(self.entropy)
        words += [0] * (pool_size - len(words)) + _words(self.spawn_key)
        hashed = _Hasher(0x43B0D7E5, 0x931E8875)
        pool = self._pool = [hashed(word) for word in words[:pool_size]]
        for source in range(len(words)):
            for target in range(pool_size):
                if source != target:
                    word = hashed(pool[source] if source < pool_size else words[source])
                    mixed = 0xCA01F9DD * pool[target] - 0x4973F715 * word & _WORD
                    pool[target] = mixed ^ mixed >> 16

    def generate_state(self, n_words: int, dtype: Any = np.uint32) -> Any:
        if np.dtype(dtype) not in (np.uint32, np.uint64):
            raise ValueError("only support uint32 or uint64")
        hashed, count = _Hasher(0x8B51F9DD, 0x58F38DED), n_words * np.dtype(dtype).itemsize // 4
        words = np.array([hashed(self._pool[at % self.pool_size]) for at in range(count)], np.uint32)
        return np.frombuffer(words.tobytes(), dtype).copy()

    def spawn(self, n_children: int) -> list[SeedSequence]:
        first, self.n_children_spawned = self.n_children_spawned, self.n_children_spawned + n_children
        keys = [(*self.spawn_key, number) for number in range(first, self.n_children_spawned)]
        return [SeedSequence(self.entropy, spawn_key=key, pool_size=self.pool_size) for key in keys]


class BitGenerator(_Partial):
    _bits: Bits

    def __init__(self, seed: Any = None) -> None:
        self.seed_seq = seed if isinstance(seed, SeedSequence) else SeedSequence(seed)

    def spawn(self, n_children: int) -> list[BitGenerator]:
        return [type(self)(seed) for seed in self.seed_seq.spawn(n_children)]


class PCG64(BitGenerator):
    def __init__(self, seed: Any = None) -> None:
        super().__init__(seed)
        self._bits = Bits.pcg64(self.seed_seq.generate_state(4, np.uint64))

    @property
    def state(self) -> dict[str, Any]:
        words = self._bits.save().tolist()
        state = {"state": words[0] << 64 | words[1], "inc": words[2] << 64 | words[3]}
        return {"bit_generator": "PCG64", "state": state, "has_uint32": words[4], "uinteger": words[5]}

    @state.setter
    def state(self, value: dict[str, Any]) -> None:
        if value["bit_generator"] != "PCG64":
            raise ValueError("state must be for a PCG64 RNG")
        halves = [*divmod(value["state"]["state"], 1 << 64), *divmod(value["state"]["inc"], 1 << 64)]
        self._bits.restore([*halves, value["has_uint32"], value["uinteger"]])


class MT19937(BitGenerator):
    def __init__(self, seed: Any = None) -> None:
        super().__init__(seed)
        self._bits = Bits.twister(0)
        self._bits.restore([1 << 31, *self.seed_seq.generate_state(624)[1:].tolist(), 623])


class _Stream(_Partial):
    """What the old and the new generator do alike."""

    _bits: Bits
    # Whether a bounded integer is drawn by masking bits, or by Lemire's multiplication.
    _masked: bool

    def _integers(self, low: Any, high: Any, size: Any, dtype: Any, endpoint: bool) -> Any:
        if high is None:
            low, high = 0, low
        if type(low) is type(high) is int or not (np.ndim(low) or np.ndim(high)):
            return self._bits.integers(int(low), int(high) - (not endpoint), size, dtype, self._masked)
        if np.dtype(dtype).itemsize < 4:
            refuse(f"random {np.dtype(dtype)} between arrays of bounds")
        shape = np.broadcast_shapes(np.shape(low), np.shape(high)) if size is None else size
        bounds = zip(np.broadcast_to(low, shape).flat, np.broadcast_to(high, shape).flat, strict=True)
        return np.array([self._integers(low, high, None, dtype, endpoint) for low, high in bounds], dtype).reshape(
            shape
        )

    def _scaled(self, draw: Any, start: Any, scale: Any, size: Any) -> Any:
        if size is None and not (np.ndim(start) or np.ndim(scale)):
            return float(start) + float(scale) * draw(None)
        shape = np.broadcast_shapes(np.shape(start), np.shape(scale)) if size is None else size
        return np.broadcast_to(np.asarray(start, float), shape) + np.broadcast_to(scale, shape) * draw(shape)

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        span = np.subtract(high, low, dtype=float)
        if not np.isfinite(span).all():
            raise OverflowError("Range exceeds valid bounds")
        if not self._masked and np.any(span < 0):
            raise ValueError("high - low < 0")
        return self._scaled(self._bits.doubles, low, span, size)

    def standard_normal(self, size: Any = None, *args: Any, **kwargs: Any) -> Any:
        if args or kwargs:
            refuse("standard_normal with dtype= or out=")
        if size is None:
            return self._gauss()
        return np.array([self._gauss() for _ in range(np.empty(size, bool).size)]).reshape(size)

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        if np.any(np.less(scale, 0)):
            raise ValueError("scale < 0")
        return self._scaled(self.standard_normal, loc, scale, size)

    def bytes(self, length: int) -> Any:
        return self._integers(0, 1 << 32, max(length + 3, 4) // 4, np.uint32, False).tobytes()[:length]

    def _shuffle(self, x: Any, axis: int) -> None:
        if isinstance(x, np.ndarray) and x.ndim:
            rows = x.swapaxes(0, axis)
            if x.size:
                rows[...] = rows[self._bits.permutation(len(rows), 1, True)]
        elif axis:
            raise NotImplementedError("Axis argument is only supported on ndarray objects")
        elif len(x) > 1:
            items = [x[at] for at in self._bits.permutation(len(x), 1, True).tolist()]
            for at, item in enumerate(items):
                x[at] = item

    def _permutation(self, x: Any, axis: int) -> Any:
        if isinstance(x, (int, np.integer)):
            return self._bits.permutation(max(x, 0), 1, True)
        array = np.asarray(x)
        if not array.ndim:
            raise np.exceptions.AxisError("x must be an integer or at least 1-dimensional")
        order = self._bits.permutation(np.size(array, axis), 1, True)
        return array[(slice(None),) * (axis % array.ndim) + (order,)]

    def _picks(self, population: int, size: Any, replace: bool, p: Any, draw_distinct: Any) -> Any:
        """The places that `choice` takes, as an array."""
        shape = () if size is None else size
        count = int(np.prod(shape, dtype=int))
        if population <= 0 and count:
            raise ValueError("a must be greater than 0, or not empty, unless no samples are taken")
        if p is not None:
            p = _probabilities(p, population)
        if replace:
            if p is None:
                return self._integers(0, population, shape, int, False)
            return np.asarray(_cumulative(p).searchsorted(self._bits.doubles(shape), "right"))
        if not 0 <= count <= population:
            raise ValueError("Cannot take a larger sample than population when 'replace=False'")
        if p is None:
            return draw_distinct(population, count).reshape(shape)
        if np.count_nonzero(p) < count:
            raise ValueError("Fewer non-zero entries in p than size")
        found: list[int] = []
        while len(found) < count:
            p[found] = 0
            found += dict.fromkeys(
                _cumulative(p).searchsorted(self._bits.doubles(count - len(found)), "right").tolist()
            )
        return np.array(found, int).reshape(shape)


def _probabilities(given: Any, count: int) -> Any:
    p, is_coarse = np.array(given, float), isinstance(given, np.ndarray) and given.dtype.kind == "f"
    if p.shape != (count,):
        raise ValueError("'a' and 'p' must have same size")
    if not np.all(p >= 0):
        raise ValueError("probabilities are not non-negative")
    if abs(p.sum() - 1) > np.sqrt(np.finfo(given.dtype if is_coarse else float).eps):
        raise ValueError("probabilities do not sum to 1")
    return p


def _cumulative(p: Any) -> Any:
    totals = p.cumsum()
    return totals / totals[-1]


def _population(array: Any, axis: int) -> int:
    if array.ndim:
        return int(array.shape[axis])
    if array.dtype.kind not in "biu":
        raise ValueError("a must be a sequence or an integer")
    return int(array)


class RandomState(_Stream):
    _masked = True
    _spare: float | None = None

    def __init__(self, seed: Any = None) -> None:
        if isinstance(seed, BitGenerator):
            self._bits = seed._bits
        else:
            self._bits = Bits.twister(0)
            self.seed(seed)

    def seed(self, seed: Any = None) -> None:
        key = np.asarray(_words(fresh_entropy()) if seed is None else seed).squeeze()
        if key.dtype.kind not in "biuO" and key.size:
            raise TypeError(
                f"Cannot cast scalar from dtype('{key.dtype}') to dtype('int64') according to the rule 'safe'"
            )
        if key.ndim > 1 or not key.size or np.any((key < 0) | (key > _WORD)):
            raise ValueError("Seed must be between 0 and 2**32 - 1")
        is_number = not key.ndim and not isinstance(seed, (list, tuple))
        self._bits.restore(Bits.twister(int(key) if is_number else key.ravel().tolist()).save())
        self._spare = None

    def get_state(self, legacy: bool = True) -> Any:
        words = self._bits.save()
        if not legacy or words.size != 625:
            refuse("the state of a RandomState as a dict")
        return "MT19937", words[:-1].astype(np.uint32), int(words[-1]), int(self._spare is not None), self._spare or 0.0

    def set_state(self, state: Any) -> None:
        if isinstance(state, dict):
            refuse("the state of a RandomState as a dict")
        self._bits.restore([*state[1], state[2]])
        self._spare = state[4] if len(state) > 3 and state[3] else None

    def random_sample(self, size: Any = None) -> Any:
        return self._bits.doubles(size)

    random = random_sample

    def rand(self, *shape: int) -> Any:
        return self._bits.doubles(shape or None)

    def randint(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
        drawn = self._integers(low, high, size, dtype, False)
        return dtype(drawn) if (dtype is int or dtype is bool) and isinstance(drawn, np.generic) else drawn

    def _gauss(self) -> Any:
        """Marsaglia's polar method, which gives two at a time."""
        spare, self._spare = self._spare, None
        while spare is None:
            x, y = 2 * self._bits.doubles(None) - 1, 2 * self._bits.doubles(None) - 1
            square = x * x + y * y
            if 0 < square < 1:
                factor = float(np.sqrt(-2 * np.log(square) / square))
                spare, self._spare = factor * y, factor * x
        return spare

    def randn(self, *shape: int) -> Any:
        return self.standard_normal(shape or None)

    def shuffle(self, x: Any) -> None:
        self._shuffle(x, 0)

    def permutation(self, x: Any) -> Any:
        return self._permutation(x, 0)

    def choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        array = np.asarray(a)
        if array.ndim > 1:
            raise ValueError("a must be 1-dimensional")
        picks = self._picks(
            _population(array, 0), size, replace, p, lambda total, count: self.permutation(total)[:count]
        )
        if size is None:
            return array[picks.item()] if array.ndim else picks.item()
        return array[picks, ...] if array.ndim else picks


class Generator(_Stream):
    _masked = False

    def __init__(self, bit_generator: BitGenerator) -> None:
        self.bit_generator, self._bits = bit_generator, bit_generator._bits

    def spawn(self, n_children: int) -> list[Generator]:
        return [Generator(child) for child in self.bit_generator.spawn(n_children)]

    def random(self, size: Any = None, dtype: Any = float, out: Any = None) -> Any:
        if out is not None or dtype is not float and np.dtype(dtype) not in (np.float32, np.float64):
            refuse("Generator.random with out= or this dtype")
        if dtype is float or np.dtype(dtype) == float:
            return self._bits.doubles(size)
        singles = (self._integers(0, 1 << 32, size, np.uint32, False) >> 8).astype(np.float32) / (1 << 24)
        return float(singles) if size is None else singles

    def integers(
        self, low: Any, high: Any = None, size: Any = None, dtype: Any = np.int64, endpoint: bool = False
    ) -> Any:
        drawn = self._integers(low, high, size, dtype, endpoint)
        return dtype(drawn) if (dtype is int or dtype is bool) and isinstance(drawn, np.generic) else drawn

    def _gauss(self) -> float:
        from _numpy_ziggurat import draw

        return draw(self._bits)

    def shuffle(self, x: Any, axis: int = 0) -> None:
        self._shuffle(x, axis)

    def permutation(self, x: Any, axis: int = 0) -> Any:
        return self._permutation(x, axis)

    def _distinct(self, total: int, count: int, shuffle: bool) -> Any:
        """The end of a partial shuffle for a large share of many, and otherwise Floyd's sample."""
        if total > 10000 and count > total // (50 if shuffle else 20):
            return self._bits.permutation(total, max(total - count, 1), False)[total - count :].copy()
        found: dict[int, None] = {}
        for highest in range(total - count, total):
            drawn = int(self._bits.integers(0, highest, None, int, False))
            found[highest if drawn in found else drawn] = None
        picks = np.array(list(found), int)
        return picks[self._bits.permutation(count, 1, False)] if shuffle else picks

    def choice(
        self, a: Any, size: Any = None, replace: bool = True, p: Any = None, axis: int = 0, shuffle: bool = True
    ) -> Any:
        array = np.asarray(a)
        picks = self._picks(
            _population(array, axis), size, replace, p, lambda total, count: self._distinct(total, count, shuffle)
        )
        if not array.ndim:
            return picks.item() if size is None else picks
        return array[picks, ...] if size is not None and array.ndim == 1 else array.take(picks, axis)


def default_rng(seed: Any = None) -> Generator:
    if isinstance(seed, RandomState):
        refuse("default_rng of a RandomState")
    return seed if isinstance(seed, Generator) else Generator(seed if isinstance(seed, BitGenerator) else PCG64(seed))


_global = RandomState(run_seed if run_seed <= _WORD else _words(run_seed))
seed, get_state, set_state, bytes = _global.seed, _global.get_state, _global.set_state, _global.bytes
rand, randn, randint, choice = _global.rand, _global.randn, _global.randint, _global.choice
shuffle, permutation = _global.shuffle, _global.permutation
uniform, normal, standard_normal = _global.uniform, _global.normal, _global.standard_normal
random = random_sample = ranf = sample = _global.random_sample
