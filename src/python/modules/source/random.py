"""Random numbers, in the same streams as CPython's. The generator and its commonest methods are in Rust."""

import math
from typing import Any

from _support import Twister, load, own, run_seed
from _vm import refuse


class Random(Twister):
    def __init__(self, x: object = None) -> None:
        self.seed(x)

    def __init_subclass__(cls) -> None:
        if own(cls).keys() & {"random", "getrandbits", "_randbelow"}:
            refuse("a subclass of random.Random with its own generator")

    def __getattr__(self, name: str) -> Any:
        if name.endswith("variate"):
            refuse(f"random.{name}")
        raise AttributeError(f"'Random' object has no attribute {name!r}")

    def seed(self, a: object = None, version: int = 2) -> None:
        self._seed(a, version)
        self.gauss_next: float | None = None

    def getstate(self) -> Any:
        return 3, self._get_words(), self.gauss_next

    def setstate(self, state: Any) -> None:
        _, words, self.gauss_next = state
        self._set_words(words)

    def randbytes(self, n: int) -> bytes:
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        if not isinstance(population, (list, tuple, range, str)):
            if not isinstance(population, load("collections.abc").Sequence):
                raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        size = len(population)
        if counts is not None:
            ends = _running_totals(counts, size)
            if ends[-1] <= 0:
                raise ValueError("Total of counts must be greater than zero")
            return [population[load("bisect").bisect(ends, place)] for place in self.sample(range(ends[-1]), k)]
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        # The stream depends on the method, which CPython picks by whether a list or a set would be smaller.
        if size > 21 + (4 ** math.ceil(math.log(3 * k, 4)) if k > 5 else 0):
            places: dict[int, None] = {}
            for wanted in range(k):
                while len(places) == wanted:
                    places[self.randrange(size)] = None
            return [population[place] for place in places]
        pool, chosen = list(population), []
        for left in range(size, size - k, -1):
            place = self.randrange(left)
            chosen.append(pool[place])
            pool[place] = pool[left - 1]
        return chosen

    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> list[Any]:
        size = len(population)
        if weights is None and cum_weights is None:
            return [population[int(self.random() * size)] for _ in range(k)]
        if weights is not None and cum_weights is not None:
            raise TypeError("Cannot specify both weights and cumulative weights")
        ends = cum_weights if weights is None else _running_totals(weights, size)
        total = ends[-1] + 0.0
        if len(ends) != size or not 0 < total < math.inf:
            raise ValueError("There must be a weight for each item, and their total must be finite and above zero")
        search = load("bisect").bisect
        return [population[search(ends, self.random() * total, 0, size - 1)] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        draw = self.random()
        if mode is not None and high == low:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if draw > peak:
            return high + (low - high) * math.sqrt((1.0 - draw) * (1.0 - peak))
        return low + (high - low) * math.sqrt(draw * peak)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """The Box-Muller method, which makes two numbers at a time."""
        normal, self.gauss_next = self.gauss_next, None
        if normal is None:
            angle = self.random() * math.tau
            radius = math.sqrt(-2.0 * math.log(1.0 - self.random()))
            normal, self.gauss_next = math.cos(angle) * radius, math.sin(angle) * radius
        return mu + normal * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Kinderman and Monahan's ratio of uniforms."""
        while True:
            across, up = self.random(), 1.0 - self.random()
            normal = 1.7155277699214135 * (across - 0.5) / up
            if normal * normal / 4.0 <= -math.log(up):
                return mu + normal * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return math.exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        return -math.log(1.0 - self.random()) / lambd

    def paretovariate(self, alpha: float) -> float:
        return math.pow(1.0 - self.random(), -1.0 / alpha)

    def weibullvariate(self, alpha: float, beta: float) -> float:
        return alpha * math.pow(self.expovariate(), 1.0 / beta)


def _running_totals(weights: Any, size: int) -> list[Any]:
    totals = list(load("itertools").accumulate(weights))
    if len(totals) != size:
        raise ValueError("The number of weights does not match the population")
    return totals


class SystemRandom(Random):
    """Like any generator that the program does not seed, this one follows from the run's seed."""

    def __init__(self, x: object = None) -> None:
        super().__init__()


_inst = Random(run_seed())
for _name in [*own(Twister), *own(Random)]:
    if not _name.startswith("_"):
        setattr(load("random"), _name, getattr(_inst, _name))
