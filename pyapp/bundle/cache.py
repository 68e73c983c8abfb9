"""A folder of downloads and build products, so that a second build is quick and works offline."""

import contextlib
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

PRODUCTS = "products"
MOST_PRODUCT_BYTES = 100_000_000
LONGEST_UNUSED_SECONDS = 90 * 24 * 3600
FOLDER_KINDS = ("download-", "pyodide-", "compiled-")
"""The folders that builds make, or once made. Nothing else in the cache's folder is removed."""


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


def cache_root() -> Path:
    if chosen := os.environ.get("STACKWISE_CACHE"):
        return Path(chosen).resolve()
    return user_cache_path("stackwise", appauthor=False)


def cached_folder(name: str, fill: Callable[[Path], None]) -> Path:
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
    os.utime(folder)
    return folder


def cached_product(key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` returns. `key` is a digest of everything that it depends on."""
    content = recall(key)
    if content is None:
        remember(key, content := make())
    return content


def recall(key: str) -> bytes | None:
    path = cache_root() / PRODUCTS / key
    try:
        os.utime(path)
        return path.read_bytes()
    except FileNotFoundError:
        return None


def remember(key: str, content: bytes) -> None:
    folder = cache_root() / PRODUCTS
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(folder / key)


def trim() -> None:
    """Remove long-unused downloads, and the least recently used products beyond the size limit."""
    with contextlib.suppress(FileNotFoundError):  # A parallel build is trimming too.
        for folder in cache_root().iterdir():
            is_old = time.time() - folder.stat().st_mtime > LONGEST_UNUSED_SECONDS
            if is_old and folder.name.startswith(FOLDER_KINDS):
                shutil.rmtree(folder)
        products = {path: path.stat() for path in (cache_root() / PRODUCTS).iterdir()}
        kept = 0
        for path in sorted(products, key=lambda path: -products[path].st_mtime):
            kept += products[path].st_size
            if kept > MOST_PRODUCT_BYTES:
                path.unlink()
