"""Fetching pinned packages with npm and pip, so that the user's own registry settings apply."""

import importlib.util
import shutil
import sys
import tarfile
from pathlib import Path

from pyapp.bundle.cache import cached_folder, digest
from pyapp.bundle.pins import PLATFORM, PYTHON_VERSION, Pin
from pyapp.bundle.programs import BuildError, output_of, program


def package(pin: Pin) -> Path:
    """The package's archive. Its hash is checked at every use."""
    folder = cached_folder(f"download-{pin.sha256[:16]}", lambda draft: _download(pin, draft))
    archive = next(folder.iterdir(), None)
    if archive is None or digest(archive.read_bytes()) != pin.sha256:
        shutil.rmtree(folder)
        raise BuildError(f"{pin.name} {pin.version} does not match its pinned hash. Try again.")
    return archive


def npm_files(pin: Pin, *names: str) -> dict[str, bytes]:
    with tarfile.open(package(pin)) as archive:
        return {
            name: file.read()
            for member in archive
            if (name := member.name.removeprefix("package/")) in names
            and (file := archive.extractfile(member))
        }


def _download(pin: Pin, folder: Path) -> None:
    print(f"Downloading {pin.name} {pin.version}", file=sys.stderr)
    if pin.registry == "npm":
        output_of([program("npm"), "pack", f"{pin.name}@{pin.version}"], folder)
        return
    target = ["--platform", PLATFORM, "--python-version", PYTHON_VERSION]
    options = ["--no-deps", "--only-binary=:all:", *target]
    output_of([*_pip(), "download", *options, f"{pin.name}=={pin.version}"], folder)


def _pip() -> list[str]:
    """Environments made by pipx and uv have no pip of their own."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if other := shutil.which("pip3") or shutil.which("pip"):
        return [other]
    raise BuildError("pip was not found. Install it with: python -m ensurepip")
