"""Libraries and data that only some users need, which the page downloads at their first use.

Use such a library (chardet, numpy.random), or call `read_data`, only inside the function that
needs it. In a browser the first use raises `NotLoaded`. The worker then downloads the archive,
unpacks it, and repeats the request. Anywhere else, everything is already there.
"""

import pkgutil
import site
import sys
from collections.abc import Iterable
from importlib.machinery import FileFinder
from pathlib import Path

_missing: set[str] = set()
"""The names of the libraries, and the paths of the data files, that are not yet downloaded."""
_downloaded: set[str] = set()


class NotLoaded(BaseException):
    """Carries the name of what is missing. It is no `Exception`, so that no reader swallows it."""


def read_data(path: str) -> bytes:
    """A data file of the package, by its path inside `pyapp`, such as `cards/preflop.bin`."""
    if path in _missing:
        raise NotLoaded(path)
    if path in _downloaded:
        return Path(site.getsitepackages()[0], path).read_bytes()
    # `importlib.resources` would list the whole of our zip again at each call.
    data = pkgutil.get_data("pyapp", path)
    assert data is not None
    return data


def expect(names: Iterable[str]) -> None:
    """Declare the libraries and data files that the build has left out."""
    _missing.update(names)
    sys.meta_path.append(_MissingLibraries)


def arrived(name: str) -> None:
    """Its archive has been unpacked into site-packages."""
    _missing.discard(name)
    _downloaded.add(name)
    # Only the folders: `importlib.invalidate_caches` also drops the listing of our own zip, which
    # `pkgutil` reads to find the tools.
    for finder in sys.path_importer_cache.values():
        if isinstance(finder, FileFinder):
            finder.invalidate_caches()


class _MissingLibraries:
    """The last of the import system's finders."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name in _missing:
            raise NotLoaded(name)
