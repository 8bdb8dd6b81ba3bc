"""Arrays of coordinates and evenly spaced numbers, and helpers for writing indexes."""

from __future__ import annotations

import numpy as np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


def _along(values: Any, axis: int, ndim: int) -> Any:
    return values.reshape([-1 if place == axis else 1 for place in range(ndim)])


def meshgrid(*xi: Any, copy: bool = True, sparse: bool = False, indexing: str = "xy") -> Any:
    if indexing not in ("xy", "ij"):
        raise ValueError("Valid values for `indexing` are 'xy' and 'ij'.")
    axes = list(range(len(xi)))
    if indexing == "xy" and len(xi) > 1:
        axes[:2] = 1, 0
    grids = [_along(np.asarray(values), axis, len(xi)) for values, axis in zip(xi, axes, strict=True)]
    if not sparse:
        shape = [grids[axis].size for axis in axes]
        grids = [np.broadcast_to(grid, shape) for grid in grids]
    return tuple([grid.copy() for grid in grids] if copy else grids)


def indices(dimensions: Any, dtype: Any = int, sparse: bool = False) -> Any:
    shape = tuple(dimensions)
    lines = [_along(np.arange(size, dtype=dtype), axis, len(shape)) for axis, size in enumerate(shape)]
    return tuple(lines) if sparse else _dense(lines, dtype)


def _dense(lines: list[Any], dtype: Any) -> Any:
    grid = np.empty([len(lines)] + [line.size for line in lines], dtype)
    for axis, line in enumerate(lines):
        grid[axis] = line
    return grid


class _Grid:
    def __init__(self, sparse: bool) -> None:
        self.sparse = sparse

    def __getitem__(self, key: Any) -> Any:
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

    def __getitem__(self, key: Any) -> Any:
        return (key,) if self.as_tuple and not isinstance(key, tuple) else key


s_ = _Key(as_tuple=False)
index_exp = _Key(as_tuple=True)


def ix_(*args: Any) -> Any:
    lines = []
    for axis, given in enumerate(args):
        line = np.asarray(given)
        if line.ndim != 1:
            raise ValueError("Cross index must be 1 dimensional")
        if line.size == 0 and line is not given:
            line = line.astype(int)
        lines.append(_along(line.nonzero()[0] if line.dtype == bool else line, axis, len(args)))
    return tuple(lines)


def ndindex(*shape: Any) -> Iterator[tuple[int, ...]]:
    if len(shape) == 1 and isinstance(shape[0], tuple):
        shape = shape[0]
    return map(tuple, np.argwhere(np.ones(shape, bool)).tolist())


def ndenumerate(arr: Any) -> Iterator[tuple[tuple[int, ...], Any]]:
    array = np.asarray(arr)
    return zip(ndindex(array.shape), array.flat, strict=True)


def fromfunction(function: Callable[..., Any], shape: Any, *, dtype: Any = float, **kwargs: Any) -> Any:
    return function(*indices(shape, dtype), **kwargs)


def fromiter(iter: Any, dtype: Any, count: int = -1, **others: Any) -> Any:
    items = list(iter) if count < 0 else [item for _, item in zip(range(count), iter, strict=False)]
    if len(items) < count:
        raise ValueError(f"iterator too short: Expected {count} but iterator had only {len(items)} items.")
    array = np.empty(len(items), dtype, **others)
    array[:] = items
    return array


def linspace(
    start: Any,
    stop: Any,
    num: int = 50,
    endpoint: bool = True,
    retstep: bool = False,
    dtype: Any = None,
    axis: int = 0,
    *,
    device: Any = None,
) -> Any:
    if num < 0:
        raise ValueError(f"Number of samples, {num}, must be non-negative.")
    start, stop = (end if type(end) in (int, float) else np.asarray(end) for end in (start, stop))
    exact = np.result_type(start, stop, 1.0)
    span = np.subtract(stop, start, dtype=exact)
    gaps = range(num).stop - bool(endpoint)
    counts = np.arange(num, dtype=exact, device=device).reshape((num,) + (1,) * span.ndim)
    step = span / gaps if gaps > 0 else np.nan
    if gaps <= 0:
        line = counts * span + start
    else:
        line = (counts / gaps * span if np.any(step == 0) else counts * step) + start
    if endpoint and num > 1:
        line[-1] = stop
    if axis != 0:
        line = np.moveaxis(line, 0, axis)
    if dtype is not None:
        line = (np.floor(line) if np.issubdtype(dtype, np.integer) else line).astype(dtype)
    return (line, step) if retstep else line


def _offsets(rows: int, cols: int | None) -> Any:
    """Which diagonal each cell is on."""
    return np.arange(rows if cols is None else cols) - np.arange(rows)[:, None]


def eye(N: int, M: int | None = None, k: int = 0, dtype: Any = float, order: Any = "C", **others: Any) -> Any:
    array = np.zeros((N, N if M is None else M), dtype, order, **others)
    array[_offsets(N, M) == k] = 1
    return array


def identity(n: int, dtype: Any = None, **others: Any) -> Any:
    return eye(n, dtype=dtype, **others)


def tri(N: int, M: int | None = None, k: int = 0, dtype: Any = float, **others: Any) -> Any:
    return np.array(_offsets(N, M) <= k, dtype, **others)


def _diagonals(m: Any) -> Any:
    if not np.ndim(m):
        raise TypeError("a triangle needs an array with at least one axis")
    return _offsets(np.shape(m)[-2:][0], np.shape(m)[-1])


def tril(m: Any, k: int = 0) -> Any:
    return np.where(_diagonals(m) <= k, m, np.zeros(1, np.asarray(m).dtype))


def triu(m: Any, k: int = 0) -> Any:
    return np.where(_diagonals(m) >= k, m, np.zeros(1, np.asarray(m).dtype))


def tril_indices(n: int, k: int = 0, m: int | None = None) -> Any:
    return np.nonzero(_offsets(n, m) <= k)


def triu_indices(n: int, k: int = 0, m: int | None = None) -> Any:
    return np.nonzero(_offsets(n, m) >= k)


def diag_indices(n: int, ndim: int = 2) -> Any:
    return (np.arange(n),) * ndim


def diag(v: Any, k: int = 0) -> Any:
    v = np.asarray(v)
    if v.ndim == 2:
        return v.diagonal(k)
    if v.ndim != 1:
        raise ValueError("Input must be 1- or 2-d.")
    size = v.size + abs(k)
    array = np.zeros((size, size), v.dtype)
    array[_offsets(size, size) == k] = v
    return array


def fill_diagonal(a: Any, val: Any, wrap: bool = False) -> None:
    if a.ndim < 2:
        raise ValueError("array must be at least 2-d")
    if a.ndim > 2 and len(set(a.shape)) > 1:
        raise ValueError("All dimensions of input must be of equal length")
    width = a.shape[1]
    a.flat[: None if wrap or a.ndim > 2 else width * width : sum(width**power for power in range(a.ndim))] = val


def unravel_index(indices: Any, shape: Any, order: str = "C") -> Any:
    left, sizes = np.asarray(indices).astype(int, casting="same_kind"), np.ravel(shape).tolist()
    if np.any((left < 0) | (left >= np.prod(sizes))):
        raise ValueError(f"an index is out of bounds for array with size {np.prod(sizes)}")
    places = []
    for size in sizes if order == "F" else sizes[::-1]:
        left, place = divmod(left, size)
        places.append(place)
    return tuple(places if order == "F" else places[::-1])


def ravel_multi_index(multi_index: Any, dims: Any, mode: Any = "raise", order: str = "C") -> Any:
    sizes = np.ravel(dims).tolist()
    if len(multi_index) != len(sizes):
        raise ValueError(f"parameter multi_index must be a sequence of length {len(sizes)}")
    axes = list(zip(multi_index, sizes, [mode] * len(sizes) if isinstance(mode, str) else mode, strict=True))
    flat: Any = 0
    for given, size, rule in axes[::-1] if order == "F" else axes:
        place = np.asarray(given).astype(int, casting="same_kind")
        if rule == "raise" and np.any((place < 0) | (place >= size)):
            raise ValueError("invalid entry in coordinates array")
        flat = flat * size + (place % size if rule == "wrap" else place.clip(0, size - 1))
    return flat
