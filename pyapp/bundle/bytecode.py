"""Compiling Python for the browser. Pyodide itself does it, so that the bytecode matches."""

import tempfile
from pathlib import Path

from pyapp.bundle import pins
from pyapp.bundle.archives import Files, stored, unzipped
from pyapp.bundle.cache import cached_folder, digest, recall, remember
from pyapp.bundle.downloads import npm_files
from pyapp.bundle.programs import node, output_of

COMPILER = Path(__file__).with_name("compile.mjs")

STANDARD_LIBRARY = "python_stdlib.zip"
LOCK = "pyodide-lock.json"
INTERPRETER = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")

NO_DOCSTRINGS = 2
OWN_CODE = 0
"""It keeps its assertions, and loses its functions' annotations and its docstrings' words."""


def stock_pyodide() -> Path:
    """A folder with Pyodide as it is published."""

    def unpack(folder: Path) -> None:
        for name, content in npm_files(pins.PYODIDE, *INTERPRETER, STANDARD_LIBRARY, LOCK).items():
            (folder / name).write_bytes(content)

    return cached_folder(f"pyodide-{pins.PYODIDE.sha256[:16]}", unpack)


def compiled(folders: list[Files], optimisation: int) -> list[Files]:
    """The same files, with a `.pyc` in place of each `.py`. One start of Pyodide does them all."""
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, f"{number}.zip") for number in range(len(folders))]
        for path, files in zip(paths, folders, strict=True):
            path.write_bytes(stored(files))
        output_of([node(), *map(str, (COMPILER, stock_pyodide(), optimisation, *paths))])
        return [unzipped(path.read_bytes()) for path in paths]


def recompiled(files: Files, most_left_as_source: int) -> Files:
    """Like `compiled`, but only the files that no earlier build has compiled cost any time."""
    recipe = pins.PYODIDE.sha256.encode() + COMPILER.read_bytes()
    keys = {
        path: digest(recipe, path.encode(), source)
        for path, source in files.items()
        if path.endswith(".py")
    }
    known = {path: code for path, key in keys.items() if (code := recall(key))}
    changed = {path: files[path] for path in keys if path not in known}
    if len(changed) > most_left_as_source:
        for path, code in compiled([changed], OWN_CODE)[0].items():
            known[path.removesuffix("c")] = code
            remember(keys[path.removesuffix("c")], code)
    rest = {path: content for path, content in files.items() if path not in known}
    return rest | {f"{path}c": code for path, code in known.items()}
