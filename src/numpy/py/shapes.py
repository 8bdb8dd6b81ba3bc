"""Joining, splitting, padding and repeating arrays."""

from __future__ import annotations

import numpy as np
from _vm import refuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _axis(axis: int, ndim: int) -> int:
    if not -ndim <= axis < ndim:
        raise np.exceptions.AxisError(f"axis {axis} is out of bounds for array of dimension {ndim}")
    return int(axis) % ndim


def _on(axis: int, key: Any) -> Any:
    """An index that applies to one axis only."""
    return (slice(None),) * axis + (key,)


def _each(arrays: tuple[Any, ...], keys: list[Any]) -> Any:
    """Each array, indexed by the key for its number of axes, if there is one."""
    results = [array[keys[array.ndim]] if array.ndim < len(keys) else array for array in map(np.asarray, arrays)]
    return results[0] if len(results) == 1 else tuple(results)


def atleast_1d(*arys: Any) -> Any:
    return _each(arys, [None])


def atleast_2d(*arys: Any) -> Any:
    return _each(arys, [(None, None), None])


def atleast_3d(*arys: Any) -> Any:
    return _each(arys, [(None, None, None), (None, ..., None), (..., None)])


def moveaxis(a: Any, source: Any, destination: Any) -> Any:
    sources, places = ([_axis(axis, a.ndim) for axis in np.ravel(axes).tolist()] for axes in (source, destination))
    if len(set(places)) < len(places):
        raise ValueError("repeated axis in `destination` argument")
    order = [axis for axis in range(a.ndim) if axis not in sources]
    for place, axis in sorted(zip(places, sources, strict=True)):
        order.insert(place, axis)
    return a.transpose(order)


def broadcast_shapes(*args: Any) -> Any:
    common: Any = np.False_
    for shape in args:
        common = common | np.zeros(shape, bool)
    return common.shape


def broadcast_arrays(*args: Any, subok: bool = False) -> Any:
    arrays = [np.asarray(array) for array in args]
    shape = broadcast_shapes(*[array.shape for array in arrays])
    return tuple([array if array.shape == shape else np.broadcast_to(array, shape) for array in arrays])


def dstack(tup: Any) -> Any:
    return np.concatenate([atleast_3d(part) for part in tup], 2)


def column_stack(tup: Any) -> Any:
    return np.concatenate([part if np.ndim(part) > 1 else atleast_2d(part).T for part in tup], 1)


def block(arrays: Any) -> Any:
    def depth(part: Any) -> int:
        if isinstance(part, tuple):
            raise TypeError("Only lists can be used to arrange blocks")
        if not isinstance(part, list):
            return 0
        depths = {depth(item) for item in part}
        if len(depths) != 1:
            raise ValueError("List depths are mismatched, or a list is empty")
        return depths.pop() + 1

    def most_axes(part: Any) -> int:
        return max(map(most_axes, part)) if isinstance(part, list) else np.ndim(part)

    def join(part: Any, levels: int) -> Any:
        return (
            np.concatenate([join(item, levels - 1) for item in part], -levels) if levels else np.array(part, ndmin=ndim)
        )

    ndim = max(depth(arrays), most_axes(arrays))
    return join(arrays, depth(arrays))


class _Joiner:
    def __init__(self, join: Callable[[Any], Any]) -> None:
        self.join = join

    def __getitem__(self, key: Any) -> Any:
        parts = key if isinstance(key, tuple) else (key,)
        if any(isinstance(part, str) for part in parts):
            refuse("a directive in numpy.r_ or numpy.c_")
        parts = tuple([np.mgrid[part] if isinstance(part, slice) else part for part in parts])
        dtype = np.result_type(*[part if type(part) in (int, float) else np.asarray(part) for part in parts])
        return self.join([np.array(part, dtype, ndmin=1) for part in parts])


r_ = _Joiner(np.concatenate)
c_ = _Joiner(column_stack)


def array_split(ary: Any, indices_or_sections: Any, axis: int = 0) -> Any:
    ary = np.asarray(ary)
    length = np.size(ary, axis)
    if np.ndim(indices_or_sections):
        cuts = [0, *indices_or_sections, length]
    else:
        count = int(indices_or_sections)
        if count <= 0:
            raise ValueError("number sections must be larger than 0.")
        cuts = [part * (length // count) + min(part, length % count) for part in range(count + 1)]
    return [ary[_on(axis % ary.ndim, slice(start, stop))] for start, stop in zip(cuts, cuts[1:], strict=False)]


def split(ary: Any, indices_or_sections: Any, axis: int = 0) -> Any:
    if not np.ndim(indices_or_sections) and ary.shape[axis] % indices_or_sections:
        raise ValueError("array split does not result in an equal division")
    return array_split(ary, indices_or_sections, axis)


def _split_on(ary: Any, parts: Any, axis: int) -> Any:
    if np.ndim(ary) <= axis:
        raise ValueError(f"this split only works on arrays of {axis + 1} or more dimensions")
    return split(ary, parts, axis)


def hsplit(ary: Any, indices_or_sections: Any) -> Any:
    return _split_on(ary, indices_or_sections, int(np.ndim(ary) > 1))


def vsplit(ary: Any, indices_or_sections: Any) -> Any:
    if np.ndim(ary) < 2:
        raise ValueError("vsplit only works on arrays of 2 or more dimensions")
    return split(ary, indices_or_sections, 0)


def dsplit(ary: Any, indices_or_sections: Any) -> Any:
    return _split_on(ary, indices_or_sections, 2)


def append(arr: Any, values: Any, axis: int | None = None) -> Any:
    return np.concatenate((arr, values), axis)


def _with_axis(arr: Any, axis: int | None) -> tuple[Any, int]:
    array = np.asarray(arr)
    return (array.ravel(), 0) if axis is None else (array, _axis(axis, array.ndim))


def _new_like(array: Any, axis: int, length: int) -> Any:
    return np.empty(array.shape[:axis] + (length,) + array.shape[axis + 1 :], array.dtype, _order(array))


def _order(array: Any) -> Any:
    return "F" if array.flags.f_contiguous and not array.flags.c_contiguous else "C"


def delete(arr: Any, obj: Any, axis: int | None = None) -> Any:
    array, axis = _with_axis(arr, axis)
    kept = np.ones(array.shape[axis], bool)
    if not isinstance(obj, slice) and np.asarray(obj).dtype == bool and np.shape(obj) != kept.shape:
        raise ValueError("boolean array argument obj to delete must be one dimensional and match the axis length")
    kept[list(obj) if isinstance(obj, tuple) else obj] = False
    return np.asarray(array[_on(axis, kept)], order=_order(array))


def insert(arr: Any, obj: Any, values: Any, axis: int | None = None) -> Any:
    array, axis = _with_axis(arr, axis)
    length = array.shape[axis]
    places = np.arange(length)[obj] if isinstance(obj, slice) else np.array(obj)
    if places.dtype == bool:
        places = np.flatnonzero(places)
    if places.ndim > 1:
        raise ValueError("index array argument obj to insert must be one dimensional or scalar")
    if np.any((places < -length) | (places > length)):
        raise IndexError(f"an index is out of bounds for axis {axis} with size {length}")
    if places.size == 1:
        values = np.array(values, array.dtype, ndmin=array.ndim)
        if places.ndim == 0:
            values = moveaxis(values, 0, axis)
        places = places.repeat(values.shape[axis])
    places = np.where(places < 0, places + length, places).astype(int)
    places[places.argsort(kind="stable")] += np.arange(places.size)
    result, is_old = _new_like(array, axis, length + places.size), np.ones(length + places.size, bool)
    is_old[places] = False
    result[_on(axis, places)] = values
    result[_on(axis, is_old)] = array
    return result


def resize(a: Any, new_shape: Any) -> Any:
    flat = np.ravel(a)
    result = np.zeros(new_shape, flat.dtype)
    return flat[np.arange(result.size) % flat.size].reshape(result.shape) if flat.size else result


def trim_zeros(filt: Any, trim: str = "fb", axis: Any = None) -> Any:
    if np.ndim(filt) != 1 or axis is not None:
        refuse("numpy.trim_zeros on more than one axis")
    kept = np.flatnonzero(filt)
    if not kept.size:
        return filt[:0]
    return filt[kept[0] if "f" in trim.lower() else None : kept[-1] + 1 if "b" in trim.lower() else None]


def roll(a: Any, shift: Any, axis: Any = None) -> Any:
    array = np.asarray(a)
    if axis is None:
        return roll(array.ravel(), shift, 0).reshape(array.shape)
    steps = (
        [(shift, axis)]
        if type(shift) is type(axis) is int
        else zip(*broadcast_arrays(np.ravel(shift), axis), strict=True)
    )
    result = array
    for step, along in steps:
        along = _axis(along, array.ndim)
        length, source, result = array.shape[along], result, np.empty_like(array)
        step = int(step) % (length or 1)
        result[_on(along, slice(step, None))] = source[_on(along, slice(length - step))]
        result[_on(along, slice(step))] = source[_on(along, slice(length - step, None))]
    return np.copy(array) if result is array else result


def _interleaved(first: Any, second: Any) -> list[int]:
    return [length for pair in zip(first, second, strict=True) for length in pair]


def tile(A: Any, reps: Any) -> Any:
    counts = np.ravel(reps).tolist()
    array = np.array(A, ndmin=len(counts))
    for axis, count in enumerate(counts, array.ndim - len(counts)):
        if count != 1:
            shape = array.shape
            array = (
                np.expand_dims(array, axis)
                .repeat(count, axis)
                .reshape(shape[:axis] + (shape[axis] * count,) + shape[axis + 1 :])
            )
    return array


def kron(a: Any, b: Any) -> Any:
    ndim = max(np.ndim(a), np.ndim(b))
    if not np.ndim(a) or not np.ndim(b):
        return np.multiply(np.asarray(a), np.asarray(b))
    a, b, ones = np.array(a, ndmin=ndim), np.array(b, ndmin=ndim), [1] * ndim
    product = a.reshape(_interleaved(a.shape, ones)) * b.reshape(_interleaved(ones, b.shape))
    return product.reshape([outer * inner for outer, inner in zip(a.shape, b.shape, strict=True)])


def _pairs(given: Any, ndim: int) -> Any:
    """A value for before and after each axis."""
    return np.broadcast_to(given, (ndim, 2))


def _sources(places: Any, length: int, mode: str) -> Any:
    """Which element each place, on or off an axis, takes its value from."""
    if mode == "edge" or length == 1:
        return places.clip(0, length - 1)
    if mode == "wrap":
        return places % length
    period = 2 * length - 2 * (mode == "reflect")
    return np.minimum(places % period, period - (mode == "symmetric") - places % period)


def pad(array: Any, pad_width: Any, mode: Any = "constant", **kwargs: Any) -> Any:
    if mode not in ("constant", "edge", "wrap", "reflect", "symmetric") or isinstance(pad_width, dict):
        refuse(f"numpy.pad in this form, with mode={mode!r},")
    fills = kwargs.pop("constant_values", 0) if mode == "constant" else 0
    if kwargs:
        refuse(f"numpy.pad with {', '.join(kwargs)}")
    array, widths = np.asarray(array), np.asarray(pad_width)
    if widths.dtype.kind != "i":
        raise TypeError("`pad_width` must be of integral type.")
    if widths.min() < 0:
        raise ValueError("index can't contain negative values")
    spans = [
        (before, length, after)
        for (before, after), length in zip(_pairs(widths, array.ndim).tolist(), array.shape, strict=True)
    ]
    result = np.empty([sum(span) for span in spans], array.dtype, _order(array))
    result[tuple([slice(before, before + length) for before, length, _ in spans])] = array
    for axis, (before, length, after) in enumerate(spans):
        if mode == "constant":
            result[_on(axis, slice(before))], result[_on(axis, slice(before + length, None))] = _pairs(
                fills, array.ndim
            )[axis]
        elif length:
            result[...] = result[_on(axis, before + _sources(np.arange(-before, length + after), length, mode))]
        elif before or after:
            raise ValueError(f"can't extend empty axis {axis} using modes other than 'constant' or 'empty'")
    return result


def apply_along_axis(func1d: Callable[..., Any], axis: int, arr: Any, *args: Any, **kwargs: Any) -> Any:
    axis = _axis(axis, np.ndim(arr))
    rows = moveaxis(np.asarray(arr), axis, -1)
    results = [np.asarray(func1d(rows[place], *args, **kwargs)) for place in np.ndindex(rows.shape[:-1])]
    if not results:
        raise ValueError("Cannot apply_along_axis when any iteration dimensions are 0")
    joined = np.array(results, results[0].dtype).reshape(rows.shape[:-1] + results[0].shape)
    return moveaxis(joined, range(rows.ndim - 1, joined.ndim), range(axis, axis + results[0].ndim))


def vectorize(pyfunc: Callable[..., Any], otypes: Any = None, **others: Any) -> Any:
    if others:
        refuse(f"numpy.vectorize with {', '.join(others)}")

    def apply(*args: Any, **kwargs: Any) -> Any:
        if kwargs or not args:
            refuse("calling a vectorized function with keywords or with nothing")
        arrays = broadcast_arrays(*args)
        if otypes is None and not arrays[0].size:
            raise ValueError("cannot call `vectorize` on size 0 inputs unless `otypes` is set")
        dtype = np.asarray(pyfunc(*[array.flat[0] for array in arrays])).dtype if otypes is None else otypes[0]
        results = [pyfunc(*items) for items in zip(*[array.ravel().tolist() for array in arrays], strict=True)]
        if any(isinstance(result, (tuple, list, np.ndarray)) for result in results):
            refuse("a vectorized function that returns sequences")
        return np.array(results, str if np.dtype(dtype).kind == "U" else dtype).reshape(arrays[0].shape)

    return apply
