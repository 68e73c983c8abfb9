"""Names for array types. WebAssembly's default integer has 32 bits, so dtypes are explicit."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]
