"""The numeric tower, for `isinstance`."""

from abc import ABCMeta
from typing import Any

from _support import get_own, loaded


class Number(metaclass=ABCMeta):  # noqa: B024
    __slots__ = ()

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        built_in, in_numpy = get_own(cls, "_members", ((), ""))
        numpy = in_numpy and loaded("numpy")
        return issubclass(other, (built_in, getattr(numpy, in_numpy) if numpy else ())) or NotImplemented


class Complex(Number):
    __slots__ = ()


class Real(Complex):
    __slots__ = ()
    _members: Any = float, "floating"


class Rational(Real):
    __slots__ = ()


class Integral(Rational):
    __slots__ = ()
    _members: Any = int, "integer"
