"""What the harness needs of Python itself, to pass boards to a world model and to read its answers."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any


def widen(cells: Any) -> Any:
    return cells.astype("int16")


def pack(array: Any) -> Any:
    """The bytes of an int16 array, row by row, or None if it is no board."""
    return array.tobytes() if array.shape == (64, 64) else None


def rendered_cells(grid: Any) -> Any:
    import numpy as np

    return pack(np.asarray(grid, dtype=np.int16))


def predicted_cells(grid: Any) -> Any:
    import numpy as np

    array = np.asarray(grid)
    if array.ndim != 2 or array.dtype.kind not in "iu":
        raise TypeError("the predicted grid must be rows of integers")
    return pack(array.astype("int64").clip(-128, 128).astype("int16"))


def unwrap(value: Any, by_attributes: bool) -> Any:
    """One level of any object as built-in data, by which two of them can be compared."""
    kind: Any = type(value)
    if kind.__module__.startswith("numpy"):
        return value.tolist()
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence):
        return list(value)
    if by_attributes and kind.__repr__ is object.__repr__ and hasattr(value, "__dict__"):
        return dict(vars(value))
    return repr(value)
