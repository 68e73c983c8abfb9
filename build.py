"""Set up .venv and run one of the project's commands. Needs only Python and Node.js.

python3 build.py          write the site to dist/
python3 build.py serve    build the site and serve it on this computer
python3 build.py test     lint, check types and run every test
python3 build.py bench    run the benchmarks
"""

import hashlib
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
OLDEST_PYTHON = (3, 11)
OLDEST_NODE = 20


def run(*command: str) -> None:
    if code := subprocess.call(command, cwd=ROOT):
        sys.exit(code)


def run_together(*commands: list[str]) -> None:
    with ThreadPoolExecutor() as threads:
        for command in [threads.submit(run, *command) for command in commands]:
            command.result()


def check_versions() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Python {sys.version.split()[0]} is too old. Install 3.11 or newer.")
    node = shutil.which("node")
    if node is None or shutil.which("npm") is None:
        sys.exit(f"Node.js and npm were not found. Install Node.js {OLDEST_NODE} or newer.")
    version = subprocess.check_output([node, "--version"], text=True).strip()
    if int(version.lstrip("v").partition(".")[0]) < OLDEST_NODE:
        sys.exit(f"Node.js {version} is too old. Install {OLDEST_NODE} or newer.")


def install_once(stamp: Path, manifest: str, *command: str) -> None:
    """Run an installer, unless it has already run for this manifest in this checkout."""
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / manifest).read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing from {manifest}", flush=True)
        run(*command)
        stamp.write_text(wanted)


def install(*extras: str) -> None:
    if not Path(PYTHON).exists() and subprocess.call([sys.executable, "-m", "venv", ENVIRONMENT]):
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        sys.exit("Python could not make .venv. On Debian and Ubuntu, install python3-venv.")
    project = f".[{','.join(extras)}]" if extras else "."
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", project]
    install_once(ENVIRONMENT / "-".join(["installed", *extras]), "pyproject.toml", *pip)
    if extras:
        npm = [shutil.which("npm") or "npm", "install", "--no-audit", "--no-fund"]
        install_once(ROOT / "node_modules" / ".installed", "package.json", *npm)


def test(arguments: list[str]) -> None:
    install("test")
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run_together(
        [PYTHON, "-m", "mypy"],
        [str(Path(PYTHON).with_name("lint-imports")), "--no-cache"],
        [shutil.which("npm") or "npm", "run", "--silent", "check"],
        # It fills the build's cache, which the tests would otherwise wait for.
        [PYTHON, "-m", "pyapp", "build", str(ROOT / ".cache" / "site")],
    )
    parallel = ["--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal"]
    run(PYTHON, "-m", "pytest", *parallel, *arguments)


def main(arguments: list[str]) -> None:
    command, *rest = arguments or ["build"]
    if command not in ("build", "serve", "test", "bench"):
        print(__doc__)
        sys.exit(0 if command in ("-h", "--help") else 2)
    check_versions()
    if command == "test":
        test(rest)
    elif command == "bench":
        install("test", "bench")
        run(PYTHON, "-m", "scripts.benchmarks", *rest)
    else:
        install()
        run(PYTHON, "-m", "pyapp", command, "dist", *rest)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
