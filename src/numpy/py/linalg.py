"""Norms and powers of matrices."""

from __future__ import annotations

import numpy as np
from _vm import refuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class LinAlgError(ValueError):
    pass


def norm(x: Any, ord: Any = None, axis: Any = None, keepdims: Any = False) -> Any:
    array = np.asarray(x)
    if array.dtype.kind != "f":
        array = array.astype(float)
    np.size(array, axis)
    count = array.ndim if axis is None else np.size(axis)
    if ord is None or (ord, count) in ((2, 1), ("fro", 2)):
        return np.sqrt((array * array).sum(axis, keepdims=keepdims))
    if count != 1 or isinstance(ord, str):
        refuse(f"numpy.linalg.norm with ord={ord!r} over {count} axes")
    sizes = abs(array)
    if ord == np.inf:
        return sizes.max(axis, keepdims=keepdims, initial=0)
    if ord == -np.inf:
        return sizes.min(axis, keepdims=keepdims)
    if ord == 0:
        return (sizes != 0).sum(axis, array.dtype, keepdims=keepdims)
    return (sizes**ord).sum(axis, keepdims=keepdims) ** np.reciprocal(array.dtype.type(ord))


def matrix_power(a: Any, n: int) -> Any:
    square = np.asarray(a)
    if square.ndim < 2 or square.shape[-1] != square.shape[-2]:
        raise LinAlgError("Last 2 dimensions of the array must be square")
    if n < 0:
        refuse("numpy.linalg.matrix_power with a negative power")
    result = np.broadcast_to(np.eye(square.shape[-1], dtype=square.dtype), square.shape).copy()
    while n:
        if n & 1:
            result = result @ square
        square, n = square @ square, n >> 1
    return result
