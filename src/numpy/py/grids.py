"""Arrays of coordinates and evenly spaced numbers, and helpers for writing indexes."""

import numpy as np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


def _along(values: "Any", axis: int, ndim: int) -> "Any":
    return values.reshape([-1 if place == axis else 1 for place in range(ndim)])


def meshgrid(*xi: "Any", copy: bool = True, sparse: bool = False, indexing: str = "xy") -> "Any":
    if indexing not in ("xy", "ij"):
        raise ValueError("Valid values for `indexing` are 'xy' and 'ij'.")
    axes = list(range(len(xi)))
    if indexing == "xy" and len(xi) > 1:
        axes[:2] = 1, 0
    grids = [_along(np.asarray(values), axis, len(xi)) for values, axis in zip(xi, axes)]
    if not sparse:
        shape = [grids[axis].size for axis in axes]
        grids = [np.broadcast_to(grid, shape) for grid in grids]
    return tuple([grid.copy() for grid in grids] if copy else grids)


def indices(dimensions: "Any", dtype: "Any" = int, sparse: bool = False) -> "Any":
    shape = tuple(dimensions)
    lines = [_along(np.arange(size, dtype=dtype), axis, len(shape)) for axis, size in enumerate(shape)]
    return tuple(lines) if sparse else _dense(lines, dtype)


def _dense(lines: "list[Any]", dtype: "Any") -> "Any":
    grid = np.empty([len(lines)] + [line.size for line in lines], dtype)
    for axis, line in enumerate(lines):
        grid[axis] = line
    return grid


class _Grid:
    def __init__(self, sparse: bool) -> None:
        self.sparse = sparse

    def __getitem__(self, key: "Any") -> "Any":
        if isinstance(key, slice):
            return np.arange(key.start or 0, key.stop, key.step)
        spans = [(span.start or 0, span.stop, 1 if span.step is None else span.step) for span in key]
        dtype = np.result_type(0, *[bound for span in spans for bound in span])
        lines = []
        for axis, (start, stop, step) in enumerate(spans):
            count = int(np.ceil((stop - start) / step))
            if count < 0 and not self.sparse:
                raise ValueError("negative dimensions are not allowed")
            lines.append(_along(np.arange(count, dtype=dtype) * step + start, axis, len(spans)))
        return tuple(lines) if self.sparse else _dense(lines, dtype)


mgrid = _Grid(sparse=False)
ogrid = _Grid(sparse=True)


class _Key:
    def __init__(self, as_tuple: bool) -> None:
        self.as_tuple = as_tuple

    def __getitem__(self, key: "Any") -> "Any":
        return (key,) if self.as_tuple and not isinstance(key, tuple) else key


s_ = _Key(as_tuple=False)
index_exp = _Key(as_tuple=True)


def ix_(*args: "Any") -> "Any":
    lines = []
    for axis, given in enumerate(args):
        line = np.asarray(given)
        if line.ndim != 1:
            raise ValueError("Cross index must be 1 dimensional")
        if line.size == 0 and line is not given:
            line = line.astype(int)
        lines.append(_along(line.nonzero()[0] if line.dtype == bool else line, axis, len(args)))
    return tuple(lines)


def ndindex(*shape: "Any") -> "Iterator[tuple[int, ...]]":
    if len(shape) == 1 and isinstance(shape[0], tuple):
        shape = shape[0]
    return map(tuple, np.argwhere(np.ones(shape, bool)).tolist())


def ndenumerate(arr: "Any") -> "Iterator[tuple[tuple[int, ...], Any]]":
    array = np.asarray(arr)
    return zip(ndindex(array.shape), array.flat)


def fromfunction(function: "Callable[..., Any]", shape: "Any", *, dtype: "Any" = float, **kwargs: "Any") -> "Any":
    return function(*indices(shape, dtype), **kwargs)
