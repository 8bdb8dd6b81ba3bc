"""Picking elements, storing them in places, and treating arrays as sets."""

from __future__ import annotations

import numpy as np
from _vm import refuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _bounded(indices: Any, length: int, mode: str) -> Any:
    places = indices.astype(int, casting="same_kind") if isinstance(indices, np.ndarray) else np.array(indices, int)
    if mode not in ("raise", "wrap", "clip"):
        raise ValueError(f"clipmode must be one of 'clip', 'raise', or 'wrap' (got {mode!r})")
    return (
        places if mode == "raise" or not length else places % length if mode == "wrap" else places.clip(0, length - 1)
    )


def take(a: Any, indices: Any, axis: int | None = None, out: Any = None, mode: str = "raise") -> Any:
    if out is not None:
        refuse("numpy.take with out=")
    array, axis = (np.ravel(a), 0) if axis is None else (np.array(a, copy=None, ndmin=1), axis)
    places = _bounded(indices, np.size(array, axis), mode)
    return array[(slice(None),) * (axis % array.ndim) + (places,)].copy() if array.ndim > 1 else array[places]


def put(a: Any, ind: Any, v: Any, mode: str = "raise") -> None:
    _set_flat(a, _bounded(ind, a.size, mode), v)


def _set_flat(array: Any, key: Any, values: Any) -> None:
    """`array.flat[key] = values`, which repeats the values as often as needed."""
    places, values = np.arange(array.size)[key].ravel(), np.asarray(values, array.dtype)
    if values.size and places.size:
        target = np.atleast_1d(array)
        target[np.unravel_index(places, target.shape)] = np.resize(values, places.size)


def _mask_for(array: Any, mask: Any) -> Any:
    if np.size(mask) != array.size:
        raise ValueError("mask and data must be the same size")
    return np.ravel(mask).astype(bool)


def putmask(a: Any, /, mask: Any, values: Any) -> None:
    mask = _mask_for(a, mask)
    values = values.astype(a.dtype, casting="safe") if isinstance(values, np.ndarray) else np.array(values, a.dtype)
    if values.size:
        _set_flat(a, mask, np.resize(values, a.size)[mask])


def place(arr: Any, mask: Any, vals: Any) -> None:
    if not np.size(vals) and np.any(mask):
        raise ValueError("Cannot insert from an empty array!")
    _set_flat(arr, _mask_for(arr, mask), vals)


def compress(condition: Any, a: Any, axis: int | None = None, out: Any = None) -> Any:
    if np.ndim(condition) != 1:
        raise ValueError("condition must be a 1-d array")
    return take(a, np.flatnonzero(condition), axis, out)


def extract(condition: Any, arr: Any) -> Any:
    return take(arr, np.flatnonzero(condition))


def _along_axis(array: Any, indices: Any, axis: int) -> Any:
    if indices.dtype.kind not in "iu":
        raise IndexError("`indices` must be an integer array")
    if array.ndim != indices.ndim:
        raise ValueError("`indices` and `arr` must have the same number of dimensions")
    np.size(array, axis)
    key = list(np.indices(array.shape, sparse=True))
    key[axis] = indices
    return tuple(key)


def take_along_axis(arr: Any, indices: Any, axis: int | None = -1) -> Any:
    return take_along_axis(arr.ravel(), indices, 0) if axis is None else arr[_along_axis(arr, indices, axis)]


def put_along_axis(arr: Any, indices: Any, values: Any, axis: int | None) -> None:
    if axis is None:
        refuse("numpy.put_along_axis with axis=None")
    arr[_along_axis(arr, indices, axis)] = values


def _common_dtype(choices: Any) -> Any:
    return np.result_type(*[choice if type(choice) in (int, float) else np.asarray(choice) for choice in choices])


def choose(a: Any, choices: Any, out: Any = None, mode: str = "raise") -> Any:
    if out is not None:
        refuse("numpy.choose with out=")
    picks = _bounded(np.asarray(a), len(choices), mode)
    if np.any((picks < 0) | (picks >= len(choices))):
        raise ValueError("invalid entry in choice array")
    return select([picks == number for number in range(len(choices))], choices, choices[0])[()]


def select(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    if len(condlist) != len(choicelist) or not len(condlist):
        raise ValueError("list of cases must be same length as list of conditions, and not empty")
    dtype = _common_dtype([*choicelist, default])
    result = np.asarray(default, dtype)
    for condition, choice in list(zip(condlist, choicelist, strict=True))[::-1]:
        if np.asarray(condition).dtype != bool:
            raise TypeError("invalid entry in condlist: should be boolean ndarray")
        result = np.where(condition, np.asarray(choice, dtype), result)
    return result.copy()


def _ufunc_at(ufunc: Any, array: Any, key: Any, values: Any) -> None:
    """Applies a ufunc in place, once for each time that an element is named."""
    places = np.arange(array.size).reshape(array.shape)[key]
    others = [] if values is None else [np.broadcast_to(values, places.shape).ravel()]
    for number, at in enumerate(places.ravel().tolist()):
        cell = np.unravel_index(at, array.shape)
        array[cell] = np.asarray(ufunc(array[cell], *[other[number] for other in others]))


def _object_order(items: list[Any], length: int) -> list[int]:
    """The items' numbers, in the order that sorts each row of a length."""
    rows = [range(start, start + length) for start in range(0, len(items), length)]
    return [number for row in rows for number in sorted(row, key=items.__getitem__)]


def lexsort(keys: Any, axis: int = -1) -> Any:
    if not len(keys):
        raise TypeError("need sequence of keys with len > 0 in lexsort")
    if any(np.shape(key) != np.shape(keys[0]) for key in keys):
        raise ValueError("all keys need to be the same shape")
    order = np.argsort(keys[0], axis, kind="stable")
    for key in keys[1:]:
        order = take_along_axis(order, take_along_axis(np.asarray(key), order, axis).argsort(axis, kind="stable"), axis)
    return order


def _unique(array: Any, with_index: bool, with_inverse: bool, with_counts: bool, axis: int | None) -> Any:
    if axis is not None and array.dtype == object:
        raise TypeError("The axis argument to unique is not supported for dtype object")
    items = array.ravel() if axis is None else np.moveaxis(array, axis, 0)
    rows = items.reshape(len(items), items[:1].size if len(items) else 1)
    order = lexsort(rows.T[::-1]) if rows.size else np.arange(len(rows))
    rows = rows[order]
    differs = rows[1:] != rows[:-1]
    if array.dtype.kind == "f" and items.ndim == 1:
        differs &= ~np.isnan(rows[:-1])
    is_first = np.ones(len(rows), bool)
    is_first[1:] = differs.any(1)
    found = items[order[is_first]]
    results = [found if axis is None else np.moveaxis(found, 0, axis)]
    if with_index:
        results.append(order[is_first])
    if with_inverse:
        inverse = np.empty(len(rows), int)
        inverse[order] = is_first.cumsum() - 1
        results.append(inverse.reshape(array.shape) if axis is None else inverse)
    if with_counts:
        results.append(np.diff(np.append(np.flatnonzero(is_first), len(rows))))
    return tuple(results) if len(results) > 1 else results[0]


def isin(
    element: Any, test_elements: Any, assume_unique: bool = False, invert: bool = False, *, kind: Any = None
) -> Any:
    array, wanted = np.asarray(element), np.ravel(test_elements)
    if wanted.size > 24 and np.result_type(array, wanted).kind in "biu":
        wanted = np.unique(wanted)
        found = np.asarray(wanted[wanted.searchsorted(array) % wanted.size] == array)
    else:
        found = np.zeros(array.shape, bool)
        # A number that fits is compared in the array's own dtype, which is quicker and comes to the same.
        for item in wanted.tolist() if wanted.dtype.kind == array.dtype.kind == "i" else wanted[:, None]:
            found |= (array == item).reshape(array.shape)
    return np.asarray(~found) if invert else found


def union1d(ar1: Any, ar2: Any) -> Any:
    return np.unique(np.concatenate((ar1, ar2), None))


def _merged(ar1: Any, ar2: Any, assume_unique: bool) -> Any:
    return np.sort(np.concatenate((ar1, ar2) if assume_unique else (np.unique(ar1), np.unique(ar2)), None))


def intersect1d(ar1: Any, ar2: Any, assume_unique: bool = False, return_indices: bool = False) -> Any:
    merged = _merged(ar1, ar2, assume_unique)
    if merged.dtype.kind == "f" and {np.asarray(ar1).dtype.kind, np.asarray(ar2).dtype.kind} == {"i", "u"}:
        refuse("numpy.intersect1d of uint64 and signed integers")
    common = merged[:-1][merged[1:] == merged[:-1]]
    if not return_indices:
        return common
    firsts = [np.unique(np.ravel(array), return_index=True) for array in (ar1, ar2)]
    return (common, *[places[values.searchsorted(common)] for values, places in firsts])


def setxor1d(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
    merged = _merged(ar1, ar2, assume_unique)
    is_edge = np.ones(merged.size + 1, bool)
    is_edge[1:-1] = merged[1:] != merged[:-1]
    return merged[is_edge[1:] & is_edge[:-1]]


def setdiff1d(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
    kept = np.ravel(ar1) if assume_unique else np.unique(ar1)
    return kept[isin(kept, ar2, invert=True)]


def digitize(x: Any, bins: Any, right: bool = False) -> Any:
    bins = np.asarray(bins)
    side: Any = "left" if right else "right"
    if np.all(bins[1:] >= bins[:-1]):
        return bins.searchsorted(x, side)
    if np.all(bins[1:] <= bins[:-1]):
        return len(bins) - bins[::-1].searchsorted(x, side)
    raise ValueError("bins must be monotonically increasing or decreasing")


def bincount(x: Any, /, weights: Any = None, minlength: int = 0) -> Any:
    values = np.asarray(x)
    if values.ndim != 1:
        raise ValueError(
            "object too deep for desired array" if values.ndim else "object of too small depth for desired array"
        )
    values = values.astype(int, casting="same_kind" if isinstance(x, np.ndarray) else "unsafe")
    if values.min(initial=0) < 0 or minlength < 0:
        raise ValueError("'list' argument must have no negative elements")
    length = max(int(values.max(initial=-1)) + 1, minlength)
    if weights is None or not values.size:
        ends = np.sort(values).searchsorted(np.arange(length + 1))
        return ends[1:] - ends[:-1]
    totals = [0.0] * length
    for value, weight in zip(values.tolist(), np.asarray(weights, float).tolist(), strict=True):
        totals[value] += weight
    return np.array(totals)


def packbits(a: Any, /, axis: int | None = None, bitorder: str = "big") -> Any:
    if np.asarray(a).dtype.kind not in "biu":
        raise TypeError("Expected an input array of integer or boolean data type")
    bits = (np.ravel(a) if axis is None else np.moveaxis(np.atleast_1d(a), axis, -1)) != 0
    bits = np.concatenate((bits, np.zeros(bits.shape[:-1] + (-bits.shape[-1] % 8,), bool)), -1)
    packed = (bits.reshape(bits.shape[:-1] + (bits.shape[-1] // 8, 8)) << _shifts(bitorder)).sum(-1, np.uint8)
    return np.moveaxis(packed, -1, axis or 0).copy()


def unpackbits(a: Any, /, axis: int | None = None, count: int | None = None, bitorder: str = "big") -> Any:
    if np.asarray(a).dtype != np.uint8:
        raise TypeError("Expected an input array of unsigned byte data type")
    packed = np.ravel(a) if axis is None else np.moveaxis(a, axis, -1)
    bits = (packed[..., None] >> _shifts(bitorder) & 1).reshape(packed.shape[:-1] + (packed.shape[-1] * 8,))
    if count is not None and abs(count) > bits.shape[-1]:
        refuse("numpy.unpackbits with a count beyond the bits")
    return np.moveaxis(bits[..., :count], -1, axis or 0).copy()


def _shifts(bitorder: str) -> Any:
    return np.arange(8, dtype=np.uint8)[:: 1 if bitorder == "little" else -1]
