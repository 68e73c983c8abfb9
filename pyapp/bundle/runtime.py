"""The Python that the browser runs: Pyodide, and pruned bytecode of everything that it imports."""

import json
from importlib.metadata import version
from pathlib import Path

from pyapp.bundle import pins
from pyapp.bundle.archives import Files, packed, unzipped, zipped
from pyapp.bundle.cache import cached, digest
from pyapp.bundle.downloads import npm_files, package
from pyapp.bundle.programs import node, output_of
from pyapp.bundle.pruning import pruned_numpy, pruned_standard_library

HERE = Path(__file__).parent
PYAPP = HERE.parent

STANDARD_LIBRARY = "python_stdlib.zip"
LOCK = "pyodide-lock.json"
INTERPRETER = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")

NO_DOCSTRINGS = 2
# A dataclass with no docstring works one out as it is imported, which is slow.
AS_WRITTEN = 0


def runtime_files() -> Files:
    stock = stock_pyodide()
    lock = {"info": json.loads((stock / LOCK).read_bytes())["info"], "packages": {}}
    standard = pruned_standard_library(unzipped((stock / STANDARD_LIBRARY).read_bytes()))
    numpy, micropip = (unzipped(package(pin).read_bytes()) for pin in (pins.NUMPY, pins.MICROPIP))
    return {
        **{name: (stock / name).read_bytes() for name in INTERPRETER},
        LOCK: json.dumps(lock).encode(),
        STANDARD_LIBRARY: zipped(_compiled(standard, NO_DOCSTRINGS)),
        "libraries.pack": packed(_compiled(pruned_numpy(numpy) | micropip, NO_DOCSTRINGS)),
        f"stackwise-{version('stackwise')}-py3-none-any.whl": zipped(_own_wheel()),
    }


def stock_pyodide() -> Path:
    """A folder with Pyodide as it is published."""

    def unpack(folder: Path) -> None:
        for name, content in npm_files(pins.PYODIDE, *INTERPRETER, STANDARD_LIBRARY, LOCK).items():
            (folder / name).write_bytes(content)

    return cached(f"pyodide-{pins.PYODIDE.sha256[:16]}", unpack)


def _own_wheel() -> Files:
    """`pyapp`, less what only a terminal uses. It stays zipped, as one file installs quicker."""
    sources = {
        path.relative_to(PYAPP.parent).as_posix(): path.read_bytes()
        for path in sorted(PYAPP.rglob("*"))
        if path.is_file()
        and not path.is_relative_to(HERE)
        and path.parent.name != "__pycache__"
        and path.name != "__main__.py"
        and not path.name.startswith(".")
    }
    release = version("stackwise")
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: stackwise\nVersion: {release}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    return {
        "pyapp.zip": zipped(_compiled(sources, AS_WRITTEN)),
        "pyapp.pth": b"pyapp.zip\n",
        **{f"stackwise-{release}.dist-info/{name}": text.encode() for name, text in about.items()},
    }


def _compiled(files: Files, optimisation: int) -> Files:
    def compile_into(folder: Path) -> None:
        (folder / "files.zip").write_bytes(zipped(files))
        command = [node(), str(compiler), str(stock_pyodide()), str(optimisation), "files.zip"]
        output_of(command, folder)

    compiler = HERE / "compile.mjs"
    recipe = f"{pins.PYODIDE.sha256} {optimisation} {[*files]}".encode() + compiler.read_bytes()
    folder = cached(f"compiled-{digest(recipe, *files.values())[:16]}", compile_into)
    return unzipped((folder / "files.zip").read_bytes())
