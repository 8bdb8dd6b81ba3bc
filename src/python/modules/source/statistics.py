"""Averages and spreads, computed exactly and rounded once."""

import math
from collections import Counter
from fractions import Fraction
from typing import Any

from _vm import refuse


class StatisticsError(ValueError):
    pass


def _points(data: Any, least: int = 1) -> list[Any]:
    points = list(data)
    if len(points) < least:
        raise StatisticsError(f"at least {least} data points are required")
    return points


def _exact(points: list[Any]) -> list[Fraction]:
    if any(type(point) not in (int, bool, float, Fraction) or point - point != 0 for point in points):
        refuse("statistics of anything but finite ints, floats and Fractions")
    return list(map(Fraction, points))


def _like(points: list[Any], result: Fraction) -> Any:
    kinds = set(map(type, points))
    if float not in kinds and Fraction in kinds:
        return result
    return int(result) if float not in kinds and result.is_integer() else float(result)


def mean(data: Any) -> Any:
    points = _points(data)
    return _like(points, Fraction(sum(_exact(points)), len(points)))


def fmean(data: Any) -> float:
    points = _points(data)
    return math.fsum(points) / len(points)


def median_low(data: Any) -> Any:
    points = sorted(_points(data))
    return points[(len(points) - 1) // 2]


def median_high(data: Any) -> Any:
    points = sorted(_points(data))
    return points[len(points) // 2]


def median(data: Any) -> Any:
    points = _points(data)
    return median_low(points) if len(points) % 2 else (median_low(points) + median_high(points)) / 2


def multimode(data: Any) -> list[Any]:
    counts = Counter(iter(data))
    most = max(counts.values(), default=0)
    return [point for point, count in counts.items() if count == most]


def mode(data: Any) -> Any:
    return multimode(_points(data))[0]


def _spread(data: Any, spent: int, rooted: bool) -> Any:
    """The variance, or its root, with `spent` degrees of freedom taken off."""
    points = _points(data, spent + 1)
    exact = _exact(points)
    centre = Fraction(sum(exact), len(exact))
    spread = Fraction(sum((point - centre) ** 2 for point in exact), len(exact) - spent)
    if not rooted:
        return _like(points, spread)
    unit = spread.denominator << 80
    square = spread.numerator * spread.denominator << 160
    root = math.isqrt(square)
    # A last bit that marks an inexact root keeps it from being taken for a tie.
    return (root | (root * root != square)) / unit


def variance(data: Any) -> Any:
    return _spread(data, 1, False)


def pvariance(data: Any) -> Any:
    return _spread(data, 0, False)


def stdev(data: Any) -> Any:
    return _spread(data, 1, True)


def pstdev(data: Any) -> Any:
    return _spread(data, 0, True)
