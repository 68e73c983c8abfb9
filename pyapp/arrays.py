"""Names for array types. WebAssembly's default integer has 32 bits, so dtypes are explicit."""

import sys
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]
Kept = TypeVar("Kept", bound=np.generic)


def rows_of(table: NDArray[Kept], rows: NDArray[np.integer[Any]]) -> NDArray[Kept]:
    """`table[rows]`, without the check of bounds that nearly doubles its time."""
    return table.take(rows, axis=0, mode="clip")


def dots(rows: Floats, others: Floats) -> Floats:
    """`rows @ others.T`. WebAssembly has no BLAS, and there `einsum` is twice as quick."""
    if sys.platform == "emscripten":
        return np.einsum("ik,jk->ij", rows, others)
    return rows @ others.T
