"""Statistics, differences and closeness."""

from __future__ import annotations

import numpy as np
from _vm import refuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _no(name: str, *given: Any) -> None:
    if any(value is not None for value in given):
        refuse(f"numpy.{name} with one of these keywords")


def var(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, ddof: Any = 0, keepdims: Any = False, **others: Any
) -> Any:
    _no("var", out, *others)
    array = np.asarray(a)
    if dtype is None and array.dtype.kind in "biu":
        dtype = float
    count = np.int64(np.size(array, axis))
    total = array.sum(axis, dtype, keepdims=True)
    squares = np.square(array - (total / count).astype(total.dtype)).sum(axis, dtype, keepdims=keepdims)
    return (squares / np.maximum(count - ddof, 0)).astype(squares.dtype)


def std(
    a: Any, axis: Any = None, dtype: Any = None, out: Any = None, ddof: Any = 0, keepdims: Any = False, **others: Any
) -> Any:
    variance = var(a, axis, dtype, out, ddof, keepdims, **others)
    return np.sqrt(variance).astype(variance.dtype)


def ptp(a: Any, axis: Any = None, out: Any = None, keepdims: Any = False) -> Any:
    return np.subtract(np.max(a, axis, keepdims=keepdims), np.min(a, axis, keepdims=keepdims), out)


def average(a: Any, axis: Any = None, weights: Any = None, returned: bool = False, *, keepdims: Any = False) -> Any:
    array = np.asarray(a)
    if weights is None:
        mean = array.mean(axis, keepdims=keepdims)
        total = mean.dtype.type(array.size / mean.size)
    else:
        weights = np.asarray(weights)
        np.size(array, axis)
        if weights.shape != array.shape:
            if axis is None:
                raise TypeError("Axis must be specified when shapes of a and weights differ.")
            if isinstance(axis, tuple):
                refuse("numpy.average with weights for several axes")
            if weights.shape != (np.size(array, axis),):
                raise ValueError("Shape of weights must be consistent with shape of a along specified axis.")
            weights = weights.reshape((-1,) + (1,) * (array.ndim - 1 - axis % array.ndim))
        dtype = np.result_type(array, weights, float if array.dtype.kind in "biu" else bool)
        total = weights.sum(axis, dtype, keepdims=keepdims)
        if np.any(total == 0):
            raise ZeroDivisionError("Weights sum to zero, can't be normalized")
        mean = np.multiply(array, weights, dtype=dtype).sum(axis, keepdims=keepdims) / total
    return (mean, np.broadcast_to(total, mean.shape).copy()[()]) if returned else mean


def _ranked(a: Any, axis: Any, keepdims: Any) -> Any:
    """The array with the given axes made into one, the first, and sorted along it."""
    array = np.asarray(a)
    axes = list(range(array.ndim)) if axis is None else np.ravel(axis).tolist()
    shape = np.zeros(array.shape, bool).any(tuple(axes), keepdims=keepdims).shape
    return np.sort(np.moveaxis(array, axes, range(len(axes))).reshape((np.size(array, tuple(axes)), *shape)), 0)


def _or_nan(result: Any, ranked: Any) -> Any:
    return np.where(np.isnan(ranked[-1]), np.nan, result)[()] if ranked.dtype.kind == "f" and len(ranked) else result


def median(a: Any, axis: Any = None, out: Any = None, overwrite_input: bool = False, keepdims: Any = False) -> Any:
    _no("median", out)
    ranked = _ranked(a, axis, keepdims)
    return _or_nan(ranked[(len(ranked) - 1) // 2 : len(ranked) // 2 + 1].mean(0), ranked)


def quantile(a: Any, q: Any, axis: Any = None, *, keepdims: Any = False, **others: Any) -> Any:
    _no("quantile", *others)
    ranked, fractions = _ranked(a, axis, keepdims), np.asarray(q, float)
    if ranked.dtype.kind not in "iu" and ranked.dtype != float or not len(ranked):
        refuse(f"numpy.quantile of {len(ranked)} {ranked.dtype}")
    if not np.all((fractions >= 0) & (fractions <= 1)):
        raise ValueError("Quantiles must be in the range [0, 1]")
    places = fractions * (len(ranked) - 1)
    if np.asarray(q).dtype.kind != "f":
        return _or_nan(ranked[places.astype(int)], ranked)
    below = np.floor(places).astype(int)
    low, high = ranked[below], ranked[np.minimum(below + 1, len(ranked) - 1)]
    part = np.reshape(places - below, fractions.shape + (1,) * (ranked.ndim - 1))
    return _or_nan(np.where(part < 0.5, low + (high - low) * part, high - (high - low) * (1 - part))[()], ranked)


def percentile(a: Any, q: Any, axis: Any = None, **others: Any) -> Any:
    return quantile(a, np.divide(q, 100), axis, **others)


def _without_nan(a: Any, filling: float) -> Any:
    array = np.asarray(a)
    return np.where(np.isnan(array), filling, array) if array.dtype.kind == "f" else array


def nansum(a: Any, *args: Any, **kwargs: Any) -> Any:
    return _without_nan(a, 0).sum(*args, **kwargs)


def nanmax(a: Any, axis: Any = None, out: Any = None, keepdims: Any = False, **others: Any) -> Any:
    return np.fmax.reduce(a, axis, out=out, keepdims=keepdims, **others)


def nanmin(a: Any, axis: Any = None, out: Any = None, keepdims: Any = False, **others: Any) -> Any:
    return np.fmin.reduce(a, axis, out=out, keepdims=keepdims, **others)


def nanmean(a: Any, axis: Any = None, *, keepdims: Any = False, **others: Any) -> Any:
    _no("nanmean", *others)
    if np.asarray(a).dtype.kind != "f":
        return np.mean(a, axis, keepdims=keepdims)
    total = nansum(a, axis, keepdims=keepdims)
    return (total / np.sum(~np.isnan(a), axis, keepdims=keepdims)).astype(total.dtype)


def nan_to_num(x: Any, copy: bool = True, nan: float = 0.0, posinf: Any = None, neginf: Any = None) -> Any:
    array = np.array(x, copy=copy)
    if array.dtype.kind == "f":
        most = np.finfo(array.dtype).max
        places = np.isnan(array), array == np.inf, array == -np.inf
        fillings = nan, most if posinf is None else posinf, -most if neginf is None else neginf
        for mask, filling in zip(places, fillings, strict=True):
            array[mask] = filling
    return array if array.ndim else array[()]


def diff(a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Any:
    if n == 0:
        return a
    array = np.asarray(a)
    if n < 0 or not array.ndim:
        raise ValueError("diff needs an order that is not negative and input that is at least one dimensional")
    np.size(array, axis)
    before = (slice(None),) * (axis % array.ndim)
    if prepend is not None or append is not None:
        edge = array.shape[: len(before)] + (1,) + array.shape[len(before) + 1 :]
        parts = [part for part in (prepend, array, append) if part is not None]
        array = np.concatenate([part if np.ndim(part) else np.broadcast_to(part, edge) for part in parts], axis)
    for _ in range(n):
        later, earlier = array[(*before, slice(1, None))], array[(*before, slice(-1))]
        array = later != earlier if array.dtype == bool else later - earlier
    return array


def interp(x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None, period: Any = None) -> Any:
    _no("interp", period)
    x, xp, fp = np.asarray(x, float), np.asarray(xp, float), np.asarray(fp, float)
    if xp.ndim != 1 or xp.shape != fp.shape or not xp.size:
        raise ValueError("fp and xp must be one-dimensional, of the same length and not empty")
    if not (np.all(xp[1:] >= xp[:-1]) and np.isfinite(xp).all() and np.isfinite(fp).all()):
        refuse("numpy.interp between points that are out of order or not finite")
    low = (xp.searchsorted(x, "right") - 1).clip(0)
    high = np.minimum(low + 1, xp.size - 1)
    inside = np.where(x == xp[low], fp[low], (fp[high] - fp[low]) / (xp[high] - xp[low]) * (x - xp[low]) + fp[low])
    inside = np.where(x > xp[-1], fp[-1] if right is None else right, inside)
    return np.where(x < xp[0], fp[0] if left is None else left, inside)[()]


def isclose(a: Any, b: Any, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False) -> Any:
    a = a if type(a) in (int, float) else np.asarray(a)
    b = float(b) if type(b) in (int, float) else np.asarray(b).astype(np.result_type(np.asarray(b), 1.0))
    close = (abs(a - b) <= atol + rtol * abs(b)) & np.isfinite(b) | (a == b)
    return close | np.isnan(a) & np.isnan(b) if equal_nan else close


def allclose(a: Any, b: Any, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False) -> bool:
    return bool(np.all(isclose(a, b, rtol, atol, equal_nan)))


def array_equiv(a1: Any, a2: Any) -> bool:
    try:
        return bool(np.all(np.asarray(a1) == np.asarray(a2)))
    except ValueError:
        return False


def _equal_with_nan(a: Any, b: Any) -> bool:
    return np.shape(a) == np.shape(b) and bool(np.all(np.equal(a, b) | np.isnan(a) & np.isnan(b)))


def fix(x: Any, out: Any = None) -> Any:
    return np.trunc(x, out)


def modf(x: Any, /, *out: Any, **others: Any) -> Any:
    _no("modf", *out, *others)
    value = np.copysign(x, x)
    return np.copysign(np.where(np.isinf(value), 0, value - np.trunc(value)), value), np.trunc(value)


def float_power(x1: Any, x2: Any, /, *out: Any, **others: Any) -> Any:
    return np.power(x1, x2, *out, **{"dtype": float, **others})
