"""Results as plain JSON values."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from pyapp.words import Message, render


def plain(value: Any, language: str = "en") -> Any:
    """JSON values: lists for arrays, None for NaN, and strings for messages."""
    if isinstance(value, dict):
        # A solver lists thousands of numbers, and a call for each would outlast its solve.
        return {
            key: item if type(item) is float and math.isfinite(item) else plain(item, language)
            for key, item in value.items()
        }
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Message):
        return render(value, language)
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind == "f" and not np.isfinite(value).all():
            return np.where(
                np.isfinite(value), np.asarray(value, dtype=object), np.array(None)
            ).tolist()
        return value.tolist()
    if isinstance(value, Mapping):
        return plain(dict(value), language)
    return [plain(item, language) for item in value]
