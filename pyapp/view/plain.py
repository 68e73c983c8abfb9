"""Results as plain JSON values."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from pyapp.words import Message, render


class AlreadyPlain(NamedTuple):
    """A value to pass on unchecked. Visiting a solver's numbers one by one is slow."""

    value: Any


def plain(value: Any, language: str = "en") -> Any:
    """JSON values: lists for arrays, None for NaN, and strings for messages."""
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
    if isinstance(value, AlreadyPlain):
        return value.value
    if isinstance(value, Mapping):
        return {key: plain(item, language) for key, item in value.items()}
    return [plain(item, language) for item in value]
