"""What generated cases run with, in both interpreters."""

import numpy as np

made = []


def arr(values, dtype, shape, layout="C"):
    """An array that lies in memory in one of several ways."""
    array = np.array(values, dtype).reshape(shape)
    if layout == "F":
        array = array.T.copy().T
    elif layout == "reversed" and array.ndim:
        array = array[..., ::-1].copy()[..., ::-1]
    elif layout == "spaced" and array.ndim:
        array = array.repeat(2, 0)[::2]
    elif layout == "rolled" and array.ndim > 2:
        array = array.swapaxes(0, 1).copy().swapaxes(0, 1)
    made.append(array)
    return array


def describe(value):
    if isinstance(value, np.ndarray):
        axes = [axis for axis in range(value.ndim) if value.shape[axis] > 1 and value.size]
        order = sorted(axes, key=lambda axis: -abs(value.strides[axis]))
        is_view = [np.shares_memory(value, array) for array in made]
        return str(value.dtype), value.shape, value.tolist(), order, is_view
    if type(value) in (tuple, list):
        return type(value)(map(describe, value))
    return value


def show(value):
    return repr(describe(value))


def case(work):
    """The outcome, in which numpy's own kinds of exception count as the built-in ones that they derive from."""
    made.clear()
    try:
        return work()
    except (TypeError, ValueError) as error:
        return "TypeError" if isinstance(error, TypeError) else "ValueError"


def near(value):
    """Without the last digits, which depend on the processor."""
    digits = {2: 1, 4: 3}.get(value.itemsize, 9) if hasattr(value, "itemsize") else 9
    items = [f"{item + 0:.{digits}e}" if isinstance(item, float) else item for item in np.ravel(value).tolist()]
    return type(value).__name__, str(np.asarray(value).dtype), np.shape(value), items


def loose(value):
    """Without its order in memory."""
    return (
        tuple(map(loose, value)) if type(value) is tuple else value.copy() if isinstance(value, np.ndarray) else value
    )


def after(array, change):
    change(array)
    return array


def store(array, key, value):
    try:
        array[key] = value
    except IndexError as error:
        # Where both the key and the value are wrong, either may be found first.
        raise ValueError from error
    return array


def in_place(name, a, b):
    return getattr(a, f"__i{name}__")(b)
