"""The part of `math` that is in Python."""

from typing import Any

from _support import load

_math = load("math")


def _natural(value: Any) -> int:
    number = int(hex(value), 16)
    if number < 0:
        raise ValueError("not defined for negative values")
    return number


def prod(iterable: Any, /, *, start: Any = 1) -> Any:
    for item in iterable:
        start = start * item
    return start


def factorial(n: int, /) -> Any:
    return prod(range(2, _natural(n) + 1))


def perm(n: int, k: int | None = None, /) -> Any:
    n, k = _natural(n), _natural(n if k is None else k)
    return prod(range(n - k + 1, n + 1)) if k <= n else 0


def comb(n: int, k: int, /) -> Any:
    n, k = _natural(n), _natural(k)
    return perm(n, min(k, n - k)) // factorial(min(k, n - k)) if k <= n else 0


def isclose(a: float, b: float, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> Any:
    a, b = _math.ldexp(a, 0), _math.ldexp(b, 0)
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError("tolerances must be non-negative")
    are_finite = _math.isfinite(a) and _math.isfinite(b)
    return a == b or are_finite and abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol)


def fsum(seq: Any, /) -> Any:
    """Adds exactly, in whole units of the smallest float, and rounds once."""
    values = [_math.ldexp(value, 0) for value in seq]
    if special := [value for value in values if not _math.isfinite(value)]:
        if _math.inf in special and -_math.inf in special:
            raise ValueError("-inf + inf in fsum")
        return sum(special)
    unit = 1 << 1074
    return sum(top * (unit // bottom) for top, bottom in map(float.as_integer_ratio, values)) / unit
