"""A clock that is the same on every run: it starts from the run's seed, and moves a millisecond each time it is read."""

from _support import run_seed

_START = (1_700_000_000 + run_seed() % 100_000_000) * 10**9
_elapsed = 0


def monotonic_ns() -> int:
    global _elapsed
    _elapsed += 10**6
    return _elapsed


def monotonic() -> float:
    return monotonic_ns() / 10**9


perf_counter, perf_counter_ns, process_time = monotonic, monotonic_ns, monotonic


def time_ns() -> int:
    return _START + monotonic_ns()


def time() -> float:
    return time_ns() / 10**9


def sleep(seconds: float, /) -> None:
    global _elapsed
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    _elapsed += int(seconds * 10**9)
