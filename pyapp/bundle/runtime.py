"""The Python that the browser runs: Pyodide, and pruned bytecode of everything that it imports."""

import json
from importlib.metadata import version
from pathlib import Path

from pyapp.bundle import pins
from pyapp.bundle.archives import Files, unzipped, zipped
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
    wheel = f"stackwise-{version('stackwise')}-py3-none-any.whl"
    return {
        **{name: (stock / name).read_bytes() for name in INTERPRETER},
        LOCK: json.dumps(lock).encode(),
        **_compiled(_libraries(), NO_DOCSTRINGS),
        **_compiled({wheel: _own_files()}, AS_WRITTEN),
    }


def stock_pyodide() -> Path:
    """A folder with Pyodide as it is published."""

    def unpack(folder: Path) -> None:
        for name, content in npm_files(pins.PYODIDE, *INTERPRETER, STANDARD_LIBRARY, LOCK).items():
            (folder / name).write_bytes(content)

    return cached(f"pyodide-{pins.PYODIDE.sha256[:16]}", unpack)


def _libraries() -> dict[str, Files]:
    numpy, micropip = package(pins.NUMPY), package(pins.MICROPIP)
    standard = unzipped((stock_pyodide() / STANDARD_LIBRARY).read_bytes())
    return {
        STANDARD_LIBRARY: pruned_standard_library(standard),
        numpy.name: pruned_numpy(unzipped(numpy.read_bytes())),
        micropip.name: unzipped(micropip.read_bytes()),
    }


def _own_files() -> Files:
    """The wheel of `pyapp`, less the parts that only a terminal uses."""
    files = {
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
    return files | {
        f"stackwise-{release}.dist-info/{name}": text.encode() for name, text in about.items()
    }


def _compiled(archives: dict[str, Files], optimisation: int) -> Files:
    def compile_into(folder: Path) -> None:
        for name, files in archives.items():
            (folder / name).write_bytes(zipped(files))
        output_of(
            [node(), str(compiler), str(stock_pyodide()), str(optimisation), *archives], folder
        )
        for path in folder.iterdir():
            path.write_bytes(zipped(unzipped(path.read_bytes())))

    compiler = HERE / "compile.mjs"
    contents = (
        part
        for name, files in archives.items()
        for path, content in files.items()
        for part in (f"{name}/{path}".encode(), content)
    )
    recipe = f"{pins.PYODIDE.sha256} {optimisation}".encode()
    folder = cached(
        f"compiled-{digest(recipe, compiler.read_bytes(), *contents)[:16]}", compile_into
    )
    return {name: (folder / name).read_bytes() for name in archives}
