"""Solutions as bytes, and the keys that they are kept under.

The format is pickle, cut down to data. Reading it can make only built-in values, arrays of numbers,
and `pyapp`'s own dataclasses, named tuples and enums. No class is handed to the unpickler and no
constructor runs, so bytes from anywhere cannot run code.
"""

import io
import pickle
import warnings
import zlib
from dataclasses import is_dataclass
from enum import Enum
from functools import cache, cached_property
from hashlib import sha256
from importlib import import_module
from typing import Any

import numpy as np

CHECKSUM_BYTES = 4


def key_of(inputs: object) -> str | None:
    """The same for equal inputs, however their parts are shared or their properties cached."""
    return ((data := _written(inputs, is_key=True)) and sha256(data).hexdigest()) or None


def packed(solution: object) -> bytes | None:
    data = _written(solution, is_key=False)
    return data and _checksum(data) + data


def unpacked(data: bytes) -> Any:
    """The solution, or None if the bytes are damaged or hold anything but data."""
    checksum, rest = data[:CHECKSUM_BYTES], data[CHECKSUM_BYTES:]
    try:
        return _Reader(io.BytesIO(rest)).load() if checksum == _checksum(rest) else None
    except Exception:  # Unpickling bad bytes may raise almost anything.
        return None


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(CHECKSUM_BYTES)


def _written(value: object, is_key: bool) -> bytes | None:
    """What cannot be written is a tool's fault, but no reason to lose the user's answer."""
    writer = _Writer(output := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    writer.fast = is_key
    try:
        writer.dump(value)
    except (pickle.PicklingError, AttributeError, TypeError, ValueError, RecursionError) as error:
        warnings.warn(f"A solution cannot be kept: {error}", RuntimeWarning, stacklevel=1)
        return None
    return output.getvalue()


class _Writer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        kind: type = type(value)
        if isinstance(value, np.ndarray | np.generic) and not value.dtype.hasobject:
            order: Any = "F" if np.isfortran(np.asarray(value)) else "C"
            shape = value.shape if isinstance(value, np.ndarray) else None
            return _array, (value.dtype.str, shape, order, value.tobytes(order))
        if not _is_data(kind):
            # A key is never read back, so it may name functions too.
            if self.fast or value is _array or value is _instance:
                return NotImplemented
            raise pickle.PicklingError(f"{value!r:.80} is not plain data")
        name = (kind.__module__, kind.__name__)
        if isinstance(value, Enum):
            return _instance, (*name, value.name)
        if isinstance(value, tuple):
            return _instance, (*name, tuple(value))
        state = value.__getstate__()
        if isinstance(state, dict):
            state = {key: part for key, part in state.items() if key not in _cached_in(kind)}
        return _instance, name, state or None


class _Reader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        return {(__name__, "_array"): _array, (__name__, "_instance"): _instance}[module, name]


def _array(dtype: str, shape: tuple[int, ...] | None, order: Any, data: bytes) -> Any:
    """`frombuffer` refuses arrays of objects. No shape means a scalar."""
    flat = np.frombuffer(data, dtype).copy()
    return flat[0] if shape is None else flat.reshape(shape, order=order)


def _instance(module: str, name: str, contents: Any = None) -> Any:
    """A dataclass comes blank, and the unpickler then fills in its fields."""
    kind = _class_named(module, name)
    if issubclass(kind, Enum):
        return kind[contents]
    return tuple.__new__(kind, contents) if issubclass(kind, tuple) else object.__new__(kind)


@cache
def _class_named(module: str, name: str) -> type:
    kind: type = getattr(import_module(module), name) if module.startswith("pyapp.") else object
    if not _is_data(kind):
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data")
    return kind


@cache
def _is_data(kind: type) -> bool:
    is_record = is_dataclass(kind) or issubclass(kind, Enum | tuple)
    return is_record and kind.__module__.startswith("pyapp.")


@cache
def _cached_in(kind: type) -> set[str]:
    return {name for name in dir(kind) if isinstance(getattr(kind, name, None), cached_property)}
