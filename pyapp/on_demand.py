"""Libraries and data that only some users need, which the page downloads at their first use.

Import such a library, or call `read_data`, inside the function that needs it. In a browser the
first use raises `NotLoaded`. The worker then downloads the archive, calls `install`, and repeats
the request. Anywhere else, everything is already there.
"""

import sys
from collections.abc import Iterable
from zipimport import zipimporter

_archives: dict[str, str | None] = {}
"""The path of each library's or data file's zip archive, or None until it has been downloaded."""


class NotLoaded(BaseException):
    """Carries the name of what is missing. It is no `Exception`, so that no reader swallows it."""


def read_data(path: str) -> bytes:
    """A data file of the package, by its path inside `pyapp`, such as `cards/preflop.bin`."""
    if path not in _archives:
        from importlib import resources

        return resources.files("pyapp").joinpath(path).read_bytes()
    if archive := _archives[path]:
        return zipimporter(archive).get_data(path)
    raise NotLoaded(path)


def expect(names: Iterable[str]) -> None:
    """Declare the libraries and data files that the build has left out."""
    _archives.update(dict.fromkeys(names))
    sys.meta_path.append(_MissingLibraries)


def install(name: str, archive: str) -> None:
    _archives[name] = archive
    if name.isidentifier():
        sys.path.append(archive)


class _MissingLibraries:
    """The last of the import system's finders."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name in _archives:
            raise NotLoaded(name)
