"""Names for annotations."""

from typing import Any

import numpy as np

ArrayLike = Any
DTypeLike = Any
NDArray = np.ndarray
