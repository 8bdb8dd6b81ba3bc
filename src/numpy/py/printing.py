"""Arrays as text, with numpy's default options."""

from __future__ import annotations

import numpy as np
from _vm import refuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


_WIDTH = 75
# An array with more elements than this shows only a few at each end of each axis.
_THRESHOLD = 1000
_EDGE = 3
_PRECISION = 8


def _digits(number: Any, scientific: bool) -> tuple[str, str, str]:
    """The whole part, decimals and exponent of the shortest text that tells a float from its neighbours."""
    short = float(str(number))
    form = "e" if scientific else "f"
    texts = (f"{short:.{decimals}{form}}" for decimals in range(_PRECISION + 1))
    text = next((text for text in texts if float(text) == short), f"{float(number):.{_PRECISION}{form}}")
    digits, _, exponent = text.partition("e")
    whole, _, decimals = digits.partition(".")
    return whole, decimals.rstrip("0"), exponent


def _float_writer(shown: Any) -> Callable[[Any], str]:
    finite = shown[np.isfinite(shown)]
    sizes = abs(finite[finite != 0])
    limit = {2: 1e3, 4: 1e6, 8: 1e8}[shown.itemsize]
    scientific = bool(sizes.size and (sizes.max() >= limit or sizes.min() < 0.0001 or sizes.max() / sizes.min() > 1000))
    parts = [_digits(number, scientific) for number in finite] or [("", "", "")]
    left, right, tail = (max(len(part[place]) for part in parts) for place in range(3))
    after_left = 1 + right + (tail + 1 if scientific else 0)
    if finite.size < shown.size:
        left = max(left, 3 + bool(np.any(shown == -np.inf)) - after_left)

    def write(number: Any) -> str:
        if not np.isfinite(number):
            return str(number).rjust(left + after_left)
        whole, decimals, exponent = _digits(number, scientific)
        if not scientific:
            return f"{whole.rjust(left)}.{decimals.ljust(right)}"
        if len(decimals) < right:
            digits, _, exponent = f"{float(number):.{right}e}".partition("e")
            whole, _, decimals = digits.partition(".")
        return f"{whole.rjust(left)}.{decimals}e{exponent[0]}{exponent[1:].zfill(tail - 1)}"

    return write


def _writer(shown: Any) -> Callable[[Any], str]:
    kind = shown.dtype.kind
    if kind == "f":
        return _float_writer(shown.ravel())
    if kind == "O":
        return lambda item: f"list({item!r})" if type(item) is list else repr(item)
    if kind == "U":
        return lambda item: repr(str(item))
    width = 5 * bool(shown.ndim) if kind == "b" else max(len(str(shown.max())), len(str(shown.min())))
    return lambda item: str(item).rjust(width)


def _text(array: Any, separator: str, indent: int, width: int) -> Any:
    if not array.size:
        return "[]"
    is_long = array.size > _THRESHOLD

    def places(length: int) -> list[int | None]:
        return [*range(_EDGE), None, *range(-_EDGE, 0)] if is_long and length > 2 * _EDGE else [*range(length)]

    shown = (
        array[np.ix_(*[[at for at in places(length) if at is not None] for length in array.shape])]
        if is_long
        else array
    )
    write = _writer(shown)

    def nest(part: Any, indent: int, width: int) -> Any:
        if part.ndim > 1:
            rows = ["..." if at is None else nest(part[at], indent + 1, width - 1) for at in places(len(part))]
            return "[" + (separator.rstrip() + "\n" * (part.ndim - 1) + " " * indent).join(rows) + "]"
        lines, line = [], " " * indent
        for at in places(len(part)):
            word = "..." if at is None else write(part[at])
            if "\n" in word:
                refuse("printing an array of objects that take several lines")
            if len(line) + len(word) >= width and len(line) > indent:
                lines.append(line.rstrip())
                line = " " * indent
            line += word + separator
        return "[" + "\n".join([*lines, line[: -len(separator)]])[indent:] + "]"

    return nest(array, indent, width) if array.ndim else write(array[()])


def _str(a: Any) -> Any:
    return _text(a, " ", 1, _WIDTH) if a.ndim else str(a[()])


def _repr(arr: Any) -> Any:
    text, extras = "array(" + _text(arr, ", ", 7, _WIDTH - 1), []
    if arr.size > _THRESHOLD or not arr.size and arr.shape != (0,):
        extras.append(f"shape={arr.shape}")
    if arr.dtype not in (int, float, bool) or not arr.size:
        extras.append(f"dtype='{arr.dtype}'" if arr.dtype.kind == "U" else f"dtype={arr.dtype}")
    if not extras:
        return text + ")"
    ending = ", ".join(extras) + ")"
    fits = len(text.rpartition("\n")[2]) + len(ending) + 2 <= _WIDTH
    return text + (", " if fits else ",\n      ") + ending
