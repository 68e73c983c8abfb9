"""Archives as dictionaries of files. The same files always give the same bytes."""

import io
import os
import tempfile
import zipfile
from pathlib import Path

from wheel.wheelfile import WheelFile  # type: ignore[import-untyped]

Files = dict[str, bytes]
"""Paths, with forward slashes, and their contents."""


def files_in(root: Path, but: tuple[str, ...] = ()) -> Files:
    """A folder's files, less the hidden ones and those in folders with these names."""
    paths: list[Path] = []
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if name not in but and name[0] != "."]
        paths += [Path(folder, name) for name in names if name[0] != "."]
    return dict(sorted((path.relative_to(root).as_posix(), path.read_bytes()) for path in paths))


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def zipped(files: Files, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Or Windows would build other bytes.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, compression)
    return output.getvalue()


def stored(files: Files) -> bytes:
    """A zip archive with no compression, to be deflated whole.

    That is an eighth smaller than deflating each file, and the browser inflates it, not Python.
    """
    return zipped(files, zipfile.ZIP_STORED)


def wheel_of(name: str, version: str, files: Files) -> tuple[str, bytes]:
    """The file name and contents of an uncompressed pure-Python wheel of these files."""
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / f"{name}-{version}-py3-none-any.whl"
        with WheelFile(path, "w", zipfile.ZIP_STORED) as wheel:
            for member, content in files.items():
                wheel.writestr(member, content)
            for member, text in about.items():
                wheel.writestr(f"{wheel.dist_info_path}/{member}", text)
        # `wheel` stamps each file with the time, and zipping it again takes that out.
        return path.name, stored(unzipped(path.read_bytes()))
