"""Names for array types. WebAssembly's default integer has 32 bits, so dtypes are explicit."""

import sys

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]


def dots(rows: Floats, others: Floats) -> Floats:
    """`rows @ others.T`. WebAssembly has no BLAS, and there `einsum` is twice as quick."""
    if sys.platform == "emscripten":
        return np.einsum("ik,jk->ij", rows, others)
    return rows @ others.T
