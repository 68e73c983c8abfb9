"""Running the programs that a build needs, and saying plainly when one is missing or fails."""

import shutil
import subprocess
from pathlib import Path

OLDEST_NODE = 20


class BuildError(Exception):
    """A failure that the user can act on, shown without a traceback."""


def program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise BuildError(f"{name} was not found. Install Node.js {OLDEST_NODE} or newer.")
    return path


def node() -> str:
    version = output_of([program("node"), "--version"]).strip()
    if int(version.lstrip("v").partition(".")[0]) < OLDEST_NODE:
        raise BuildError(f"Node.js {version} is too old. Install {OLDEST_NODE} or newer.")
    return program("node")


def output_of(command: list[str], folder: Path | None = None) -> str:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        raise BuildError(f"This failed: {' '.join(command)}\n{done.stderr.strip()[-2000:]}")
    return done.stdout
