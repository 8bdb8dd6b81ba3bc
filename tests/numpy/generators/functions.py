"""Functions and methods, over shapes, dtypes and layouts in memory.

In a form, A is an array, B one of the same shape, P one that broadcasts with it, V a vector and M a mask; X is an
axis or None, XS may also be several axes, and Y is always an axis; K and N are small integers, N not negative.
"""

import re
import sys

sys.path.insert(0, "tests/numpy")
from cases import EVERYDAY, NUMBERS, array, axis, emit, partner, pick, rng, shape

FORMS = """
A.sum(XS); np.sum(A, axis=XS, keepdims=True); A.prod(XS); A.max(XS); np.min(A, axis=XS); A.any(XS); np.all(A, XS)
A.mean(XS); A.var(XS); A.std(X, ddof=1); A.argmax(X); np.argmin(A, X, keepdims=True); A.cumsum(X); np.cumprod(A, X)
np.count_nonzero(A, XS); np.ptp(A, X); A.max(X, initial=2); A.sum(X, dtype=np.int8); loose(np.median(A, XS))
loose(np.average(A, X)); loose(np.average(A, X, B)); np.add.reduce(A); np.maximum.accumulate(A, Y); np.logical_or.reduce(A, XS)
np.bitwise_xor.reduce(A, X); loose(np.subtract.outer(V, V)); np.nansum(A, X); np.nanmax(A, X); np.nanmean(A, X); np.nan_to_num(A)
loose(np.percentile(A.astype(float), [10, 50, 75], X)); np.quantile(A.astype(int), 0.3)
A.T; A.ravel(); A.ravel('F'); A.flatten(); A.reshape(-1); A.reshape(-1, 2); A.reshape(2, -1, order='F'); A.reshape(1, *B.shape)
np.reshape(A, (N, -1, 1)); A.swapaxes(Y, Y); A.squeeze(); np.squeeze(A, X); np.expand_dims(A, K); np.moveaxis(A, Y, Y)
np.flip(A, XS); np.fliplr(A); np.flipud(A); np.rot90(A, K); np.rot90(A, K, (Y, Y)); A.transpose(1, 0); np.transpose(A, (2, 0, 1))
A.copy(); np.copy(A); np.array(A); np.asarray(A); np.ascontiguousarray(A); np.asfortranarray(A); np.array(A, ndmin=3)
A.astype('int8', copy=False); A.astype(object); np.zeros_like(A); np.ones_like(A, bool); np.full_like(A, 3); np.array([A, B])
np.array([A.tolist(), B]); np.array(A.tolist()); np.array(A.tolist(), 'int8'); A.tobytes(); np.frombuffer(A.tobytes(), 'uint8')
A.item(); A.item(K); list(A); list(A.flat); A.flat[K]; A.flat[::2]; len(A); K in A; (A.size, A.ndim, A.nbytes, A.dtype, A.dtype.kind)
(A.flags.c_contiguous, B.flags['F_CONTIGUOUS']); after(A, lambda a: a.fill(N)); after(A, lambda a: a.sort()); repr(A); str(A)
np.broadcast_to(P, B.shape); np.broadcast_arrays(A, P); np.atleast_1d(A); np.atleast_2d(A); np.atleast_3d(A)
np.concatenate([A, B], X); np.stack([A, B], K); np.vstack([A, B]); np.hstack([A, B]); np.dstack([A, B]); np.column_stack([A, B])
np.block([[A, B], [B, A]]); np.append(A, B, X); np.array_split(A, N, Y); np.split(A, [1, 2], Y); np.hsplit(A, 2); np.vsplit(A, 2)
loose(np.delete(A, K, X)); loose(np.delete(A, [0, K], X)); loose(np.insert(A, K, 1, X)); loose(np.insert(A, [0, K], 1, X)); np.resize(A, (N, 3))
np.roll(A, K, X); np.roll(A, (K, K), (0, 1)); loose(np.tile(A, N)); loose(np.tile(A, (N, 2))); A.repeat(N, X); np.repeat(V, [1, 0, 2])
loose(np.kron(A, B)); np.pad(A, N); np.pad(A, (N, 1), constant_values=1); np.pad(A, N, 'edge'); np.pad(A, (N, 5), 'wrap')
np.pad(A, (5, N), 'reflect'); np.pad(A, (N, 6), 'symmetric'); np.pad(A, ((1, 0), (N, 2)), constant_values=((1, 0), (0, 1))); np.trim_zeros(V)
np.nonzero(A); np.where(A); loose(np.argwhere(A)); np.flatnonzero(A); np.where(M, A, P); np.sort(A, X); A.argsort(X, kind='stable')
np.unique(A); np.unique(A, True, True, True); loose(np.unique(A, return_counts=True, axis=Y)); np.sort(V).searchsorted(A, 'right')
loose(np.isin(A, V)); loose(np.isin(A, range(40), invert=True)); np.union1d(A, V); np.intersect1d(A, V, return_indices=True); np.setdiff1d(A, V); np.setxor1d(A, V)
np.lexsort((V, V)); np.bincount(np.abs(V.astype(int)), minlength=N); np.bincount([0, 2, 0], V); np.digitize(A, [0, 2, 4]); np.diff(A, N, Y); np.diff(V, prepend=0)
A.take([0, K], X); np.take(A, K, mode='wrap'); loose(np.take_along_axis(A, B.argsort(-1, 'stable'), -1)); after(A, lambda a: a.put([0, K], [1, 0]))
after(A, lambda a: np.putmask(a, M, [1, 0])); after(A, lambda a: np.place(a, M, [1, 0])); after(A, lambda a: np.copyto(a, P, where=M)); after(A, lambda a: np.copyto(a, K))
after(A, lambda a: np.fill_diagonal(a, 1)); after(A, lambda a: np.add.at(a, [0, 0], 1)); after(A, lambda a: np.add(a, P, out=a)); after(A, lambda a: a.clip(0, 1, out=a))
np.extract(M, A); np.compress([True, False], A, X); loose(np.select([M, M], [A, B], 1)); loose(np.choose(M, [A, B])); A.clip(P, 3); A.round(1)
np.array_equal(A, B); np.array_equal(V, V); (lambda a: np.array_equal(a, a.copy()))(A); np.array_equiv(A, P); np.allclose(A, P); loose(np.isclose(A, P))
np.diag(A, K); A.diagonal(K); A.trace(); loose(np.tril(A, K)); loose(np.triu(A, K)); np.eye(N, 3, K); np.tri(N, k=K, dtype=int); np.identity(N); np.triu_indices(N, K)
near(np.dot(A, B.T)); near(A @ P); near(np.inner(A, B)); np.outer(A, V); np.cross(V, V); near(np.linalg.norm(A)); near(np.linalg.norm(A, 1, Y)); near(np.convolve(V, A))
near(np.convolve(A, [1, 2], 'same')); np.linalg.matrix_power(A.astype(int), N); np.interp(A, [0, 2, 5], V); np.modf(A)
np.arange(K); np.arange(K, 5, N); np.arange(3, K, -0.7); np.arange(0.1, N, 0.3, np.float32); np.arange(K, 4, dtype=A.dtype); np.linspace(K, 7, N); np.linspace(0, N, 7, False, dtype=int); np.linspace(V, 1, 3)
np.meshgrid(V, A); np.meshgrid(V, V, V, indexing='ij', sparse=True); np.mgrid[K:3, 0:N]; np.ogrid[K:3, 0:1:0.3]; np.mgrid[K:4]; np.indices(A.shape); np.ix_(V > 0, [0, K]); np.r_[V, K, 0:N]; np.c_[V, V]
list(np.ndindex(A.shape)); list(np.ndenumerate(A)); np.unravel_index(N, A.shape); np.ravel_multi_index(([0, N], [1, 1]), (3, 4)); np.fromiter(range(N), A.dtype); np.fromfunction(lambda y, x: y * x, (N, 2))
loose(np.apply_along_axis(np.cumsum, Y, A)); loose(np.vectorize(lambda x: x * 2)(A)); loose(np.packbits(M, X)); np.unpackbits(np.packbits(M))
"""


def fill(form):
    dims = shape()
    makers = {
        "A": lambda: array(pick(EVERYDAY * 3 + NUMBERS), dims),
        "B": lambda: array(None, dims),
        "P": lambda: array(None, partner(dims)),
        "V": lambda: array(None, (3,)),
        "M": lambda: array("bool", dims),
        "X": lambda: axis(dims),
        "XS": lambda: axis(dims, several=True),
        "Y": lambda: rng.randint(-len(dims), max(len(dims) - 1, 0)),
        "K": lambda: rng.randint(-2, 3),
        "N": lambda: rng.randint(0, 3),
    }
    return re.sub(r"(?<![.'])\b(XS|[ABPVMXYKN])\b", lambda found: str(makers[found[0]]()), form)


emit(fill(form) for form in re.split("; |\n", FORMS.strip()) for _ in range(10))
