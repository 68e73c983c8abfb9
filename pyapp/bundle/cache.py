"""A folder of downloads and compiled archives, so that a second build needs no network."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


def cache_root() -> Path:
    if chosen := os.environ.get("STACKWISE_CACHE"):
        return Path(chosen).resolve()
    usual = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return Path(usual or Path.home() / ".cache") / "stackwise"


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """The folder of this name. It is filled aside first, so it is complete or absent."""
    folder = cache_root() / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch) / "draft"
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # Otherwise a parallel build got there first.
                    raise
    return folder
