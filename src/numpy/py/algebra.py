"""Products of vectors and matrices.

numpy leaves sums of float products to BLAS, whose last bit depends on the processor; ours are the same everywhere.
"""

from __future__ import annotations

import numpy as np
from _vm import refuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _summed(products: Any, axis: int) -> Any:
    return products.sum(axis, products.dtype)


def _check_lengths(a: Any, b: Any, length: int) -> None:
    if a.shape[-1] != length:
        raise ValueError(f"shapes {a.shape} and {b.shape} not aligned")


def matmul(x1: Any, x2: Any, /, *out: Any, **others: Any) -> Any:
    if out or others:
        refuse("numpy.matmul with out= or another keyword")
    a, b = np.asarray(x1), np.asarray(x2)
    if not a.ndim or not b.ndim:
        raise ValueError("matmul: an input operand does not have enough dimensions")
    if a.ndim == 1 or b.ndim == 1:
        return dot(a, b)
    _check_lengths(a, b, b.shape[-2])
    return _summed(a[..., None, :] * b.swapaxes(-1, -2)[..., None, :, :], -1).copy()


def dot(a: Any, b: Any, out: Any = None) -> Any:
    if out is not None:
        refuse("numpy.dot with out=")
    b = np.asarray(b)
    return inner(a, b.swapaxes(-1, -2) if b.ndim > 1 and np.ndim(a) else b)


def inner(a: Any, b: Any, /) -> Any:
    a, b = np.asarray(a), np.asarray(b)
    if not a.ndim or not b.ndim:
        return a * b
    _check_lengths(a, b, b.shape[-1])
    result = _summed(a[(..., *[None] * (b.ndim - 1), slice(None))] * b, -1)
    return result.copy() if isinstance(result, np.ndarray) else result


def vdot(a: Any, b: Any, /) -> Any:
    return inner(np.ravel(a), np.ravel(b))


def outer(a: Any, b: Any, out: Any = None) -> Any:
    return np.multiply(np.ravel(a)[:, None], np.ravel(b), out)


def _ufunc_outer(ufunc: Any, a: Any, b: Any) -> Any:
    return ufunc(np.asarray(a)[(..., *[None] * np.ndim(b))], np.asarray(b))


def trace(a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1, dtype: Any = None, out: Any = None) -> Any:
    return np.diagonal(a, offset, axis1, axis2).sum(-1, dtype, out)


def cross(a: Any, b: Any, *axes: Any, **others: Any) -> Any:
    if axes or others:
        refuse("numpy.cross along other axes")
    a, b = np.asarray(a), np.asarray(b)
    if a.shape[-1:] != (3,) or b.shape[-1:] != (3,):
        raise ValueError("Both input arrays must be (arrays of) 3-dimensional vectors")
    return (a[..., [1, 2, 0]] * b[..., [2, 0, 1]] - a[..., [2, 0, 1]] * b[..., [1, 2, 0]]).copy()


def convolve(a: Any, v: Any, mode: str = "full") -> Any:
    long, short = sorted((np.array(a, ndmin=1), np.array(v, ndmin=1)), key=len, reverse=True)
    if long.ndim > 1 or short.ndim > 1 or not short.size:
        raise ValueError("convolve needs two one-dimensional arrays that are not empty")
    full = np.zeros(long.size + short.size - 1, np.result_type(long, short))
    for shift in range(short.size)[::-1]:
        full[shift : shift + long.size] += long * short[shift]
    if mode not in ("full", "same", "valid"):
        raise ValueError(f"mode must be one of 'valid', 'same', or 'full' (got {mode!r})")
    start = {"full": 0, "same": (short.size - 1) // 2, "valid": short.size - 1}[mode]
    return full[start : start + long.size if mode == "same" else full.size - start].copy()
