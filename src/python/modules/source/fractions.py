"""Rational numbers."""

import math
import numbers
import operator
from typing import Any

from _vm import refuse

_MODULUS = 2**61 - 1


def _parse(text: str) -> tuple[int, int]:
    top, slash, bottom = text.strip().partition("/")
    if slash:
        if not bottom.strip()[:1].isdigit():
            raise ValueError(f"Invalid literal for Fraction: {text!r}")
        return int(top), int(bottom)
    float(text)
    digits, _, exponent = top.lower().replace("_", "").partition("e")
    whole, _, decimals = digits.partition(".")
    shift = int(exponent or 0) - len(decimals)
    return int(whole + decimals) * 10 ** max(shift, 0), 10 ** max(-shift, 0)


def _is_exact(value: object) -> bool:
    return isinstance(value, (int, Fraction)) or isinstance(value, numbers.Integral)


def _ratio(value: Any) -> Any:
    if not _is_exact(value):
        raise TypeError("argument should be a string or a Rational instance")
    return value.as_integer_ratio() if isinstance(value, Fraction) else (int(value), 1)


class Fraction:
    __slots__ = ("numerator", "denominator")

    def __init__(self, numerator: Any = 0, denominator: Any = None) -> None:
        if denominator is None and isinstance(numerator, (str, float)):
            top, bottom = _parse(numerator) if isinstance(numerator, str) else numerator.as_integer_ratio()
        else:
            (a, b), (c, d) = _ratio(numerator), _ratio(1 if denominator is None else denominator)
            top, bottom = a * d, b * c
        if bottom == 0:
            raise ZeroDivisionError(f"Fraction({top}, 0)")
        common = math.gcd(top, bottom) * (1 if bottom > 0 else -1)
        self.numerator: int = top // common
        self.denominator: int = bottom // common

    @classmethod
    def from_float(cls, f: float) -> Any:
        return cls(*f.as_integer_ratio())

    def as_integer_ratio(self) -> tuple[int, int]:
        return self.numerator, self.denominator

    def is_integer(self) -> bool:
        return self.denominator == 1

    def limit_denominator(self: Any, max_denominator: int = 1000000) -> Any:
        """The nearer of the last convergent that is small enough and the semiconvergent after it."""
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        if self.denominator <= max_denominator:
            return self
        before, last, rest = (0, 1), (1, 0), self
        while before[1] + (term := math.floor(rest)) * last[1] <= max_denominator:
            before, last, rest = last, (before[0] + term * last[0], before[1] + term * last[1]), 1 / (rest - term)
        term = (max_denominator - before[1]) // last[1]
        between = Fraction(before[0] + term * last[0], before[1] + term * last[1])
        return min(Fraction(*last), between, key=lambda near: abs(near - self))

    def conjugate(self) -> Any:
        return self

    real, imag = property(conjugate), 0

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.numerator}, {self.denominator})"

    def __str__(self) -> str:
        return f"{self.numerator}" if self.is_integer() else f"{self.numerator}/{self.denominator}"

    def __format__(self, spec: str) -> str:
        return refuse("formatting a Fraction") if spec else str(self)

    def __hash__(self) -> int:
        if self.denominator % _MODULUS == 0:
            return hash(math.inf * self.numerator)
        return hash(self.numerator * pow(self.denominator, -1, _MODULUS))

    def __bool__(self) -> bool:
        return self.numerator != 0

    def __float__(self) -> float:
        return self.numerator / self.denominator

    def __floor__(self) -> int:
        return self.numerator // self.denominator

    def __ceil__(self) -> int:
        return -(-self.numerator // self.denominator)

    def __trunc__(self) -> int:
        return self.__ceil__() if self.numerator < 0 else self.__floor__()

    __int__ = __trunc__

    def __round__(self: Any, ndigits: int | None = None) -> Any:
        if ndigits is not None:
            unit = Fraction(10) ** ndigits
            return round(self * unit) / unit
        whole, rest = divmod(self.numerator, self.denominator)
        return whole + (2 * rest + whole % 2 > self.denominator)

    def __pos__(self) -> Any:
        return self

    def __neg__(self) -> Any:
        return Fraction(-self.numerator, self.denominator)

    def __abs__(self) -> Any:
        return Fraction(abs(self.numerator), self.denominator)

    def __pow__(self, other: Any) -> Any:
        if not (_is_exact(other) and other == int(other)):
            return float(self) ** float(other) if isinstance(other, (float, Fraction)) else NotImplemented
        top, bottom = self.numerator ** abs(int(other)), self.denominator ** abs(int(other))
        return Fraction(top, bottom) if other >= 0 else Fraction(bottom, top)

    def __rpow__(self, other: Any) -> Any:
        if self.is_integer() and self.numerator >= 0:
            return other**self.numerator
        return Fraction(other) ** self if _is_exact(other) else other ** float(self)


def _define_arithmetic(name: str, exact: Any) -> None:
    """`exact` takes both numerators over a common denominator, and that denominator."""

    def apply(left: Any, right: Any) -> Any:
        if _is_exact(left) and _is_exact(right):
            (a, b), (c, d) = _ratio(left), _ratio(right)
            return exact(a * d, c * b, b * d)
        if isinstance(left, numbers.Real) and isinstance(right, numbers.Real):
            return getattr(float, f"__{name}__")(float(left), float(right))
        return NotImplemented

    setattr(Fraction, f"__{name}__", apply)
    setattr(Fraction, f"__r{name}__", lambda self, other: apply(other, self))


def _define_comparison(name: str) -> None:
    holds = getattr(operator, name)

    def compare(self: Fraction, other: Any) -> Any:
        if isinstance(other, float) and not math.isfinite(other):
            return holds(0, other)
        if not (isinstance(other, float) or _is_exact(other)):
            return NotImplemented
        top, bottom = Fraction(other).as_integer_ratio()
        return holds(self.numerator * bottom, top * self.denominator)

    setattr(Fraction, f"__{name}__", compare)


_define_arithmetic("add", lambda a, b, unit: Fraction(a + b, unit))
_define_arithmetic("sub", lambda a, b, unit: Fraction(a - b, unit))
_define_arithmetic("mul", lambda a, b, unit: Fraction(a * b, unit * unit))
_define_arithmetic("truediv", lambda a, b, unit: Fraction(a, b))
_define_arithmetic("floordiv", lambda a, b, unit: a // b)
_define_arithmetic("mod", lambda a, b, unit: Fraction(a % b, unit))
_define_arithmetic("divmod", lambda a, b, unit: (a // b, Fraction(a % b, unit)))
for _name in ("eq", "lt", "le", "gt", "ge"):
    _define_comparison(_name)
numbers.Rational.register(Fraction)
