"""Questions about arrays and dtypes, and settings."""

from __future__ import annotations

import numpy as np
from _vm import refuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class iinfo:
    def __init__(self, int_type: Any) -> None:
        self.dtype = np.dtype(int_type)
        self.kind = self.dtype.kind
        if self.kind not in "iu":
            raise ValueError(f"Invalid integer data type {self.kind!r}.")
        self.bits = 8 * self.dtype.itemsize
        self.min = -(1 << self.bits - 1) if self.kind == "i" else 0
        self.max = self.min + (1 << self.bits) - 1


class finfo:
    def __init__(self, dtype: Any) -> None:
        self.dtype = np.dtype(dtype)
        if self.dtype.kind != "f":
            raise ValueError(f"data type {self.dtype.type} not inexact")
        self.bits = 8 * self.dtype.itemsize
        self.nmant, highest = {16: (10, 15), 32: (23, 127), 64: (52, 1023)}[self.bits]
        self.eps = self.dtype.type(2.0**-self.nmant)
        self.max = self.dtype.type((2 - 2.0**-self.nmant) * 2.0**highest)
        self.min = -self.max
        self.tiny = self.smallest_normal = self.dtype.type(2.0 ** (1 - highest))

    def __getattr__(self, name: str) -> Any:
        refuse(f"numpy.finfo.{name}")


def isscalar(element: Any) -> bool:
    from numbers import Number

    return isinstance(element, np.generic) or type(element) in (int, float, str, bytes) or isinstance(element, Number)


def iterable(y: Any) -> bool:
    try:
        iter(y)
    except TypeError:
        return False
    return True


class errstate:
    """Floating-point faults pass in silence here, so only settings that let them pass are taken."""

    def __init__(self, **kwargs: Any) -> None:
        seterr(**kwargs)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *raised: object) -> None:
        pass


def seterr(*args: Any, **kwargs: Any) -> dict[str, str]:
    if {*args, *kwargs.values()} - {"ignore", "warn", None}:
        refuse("making floating-point faults raise, call or log")
    return {"divide": "warn", "over": "warn", "under": "ignore", "invalid": "warn"}


class _Flags:
    _array: Any
    _NAMES = {
        "C": 0,
        "C_CONTIGUOUS": 0,
        "CONTIGUOUS": 0,
        "F": 1,
        "F_CONTIGUOUS": 1,
        "FORTRAN": 1,
        "W": 2,
        "WRITEABLE": 2,
    }

    def __init__(self, array: Any, read: Any) -> None:
        object.__setattr__(self, "_array", array)
        object.__setattr__(self, "_read", read)

    def __getitem__(self, name: str) -> Any:
        if name == "OWNDATA":
            return self._array.base is None
        if name not in self._NAMES:
            refuse(f"the flag {name} of an array")
        return self._read(self._array)[self._NAMES[name]]

    def __getattr__(self, name: str) -> Any:
        return self[name.upper()]

    def __setitem__(self, name: str, value: bool) -> None:
        if self._NAMES.get(name) != 2:
            refuse(f"setting the flag {name} of an array")
        self._array.setflags(write=value)

    def __setattr__(self, name: str, value: bool) -> None:
        self[name.upper()] = value
