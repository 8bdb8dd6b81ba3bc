"""What the harness needs of Python itself, to pass boards to a world model and to read its answers."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any


def widen(cells: Any) -> Any:
    return cells.astype("int16")


def narrow(array: Any) -> Any:
    """A board's cells as a new int8 array, or None if it is no board. No real cell is -128, so none fits by overflow."""
    if array.shape != (64, 64):
        return None
    cells = array.astype("int8").ravel()
    cells[cells != array.ravel()] = -128
    return cells


def rendered_cells(grid: Any) -> Any:
    import numpy as np

    return narrow(np.asarray(grid, dtype=np.int16))


def predicted_cells(grid: Any) -> Any:
    import numpy as np

    array = np.asarray(grid)
    if array.ndim != 2 or array.dtype.kind not in "iu":
        raise TypeError("the predicted grid must be rows of integers")
    return narrow(array)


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
