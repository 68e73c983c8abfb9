"""The Python that the browser runs: Pyodide, and pruned bytecode of everything that it imports."""

import inspect
import json
import zlib
from importlib.metadata import version
from pathlib import Path

from pyapp.bundle import archives, bytecode, pins, pruning
from pyapp.bundle.archives import Files, files_in, stored, unzipped, wheel_of, zipped
from pyapp.bundle.bytecode import INTERPRETER, LOCK, NO_DOCSTRINGS, STANDARD_LIBRARY, stock_pyodide
from pyapp.bundle.cache import cached_product, digest
from pyapp.bundle.downloads import package
from pyapp.games.charts.file import SUFFIX as CHART

PYAPP = Path(__file__).parents[1]
CUSTOMISER = Path(__file__).with_name("sitecustomize.py")

LARGEST_IN_WHEEL = 150_000
"""A data file of more bytes than this is downloaded on demand, and so is Omaha's."""
MOST_SOURCES_IN_DRAFT = 12
"""The browser compiles this many changed modules sooner than the build could start Pyodide."""
ON_DEMAND = ("chardet", "numpy.random")
LOADER = "pyodide.mjs"
OWN_FETCH = b"\nlet fetch; export function useFetch(given) { fetch = given; }\n"
"""Pyodide's loader has no option to take files that are already downloaded and checked."""


def package_files() -> Files:
    """`pyapp`, less what only a terminal uses, by path inside it."""
    return {
        path: content
        for path, content in files_in(PYAPP, but=("bundle", "__pycache__")).items()
        if path not in ("__main__.py", "app/executors.py")
    }


def starting_files(own: Files, is_draft: bool) -> Files:
    """What Python needs to start, by file name. `own` is from `package_files`."""
    stock = stock_pyodide()
    lock = {"info": json.loads((stock / LOCK).read_bytes())["info"], "packages": {}}
    at_start = (path for path in own if not (_is_on_demand(path, own) or path.endswith(CHART)))
    small = {f"pyapp/{path}": own[path] for path in at_start}
    shipped = bytecode.recompiled(small, MOST_SOURCES_IN_DRAFT if is_draft else 0)
    # It stays zipped inside its wheel, as one file installs quicker.
    contents = {"pyapp.zip": stored(shipped), "pyapp.pth": b"pyapp.zip\n"}
    wheel_name, wheel = wheel_of("stackwise", version("stackwise"), contents)
    return {
        **{name: (stock / name).read_bytes() for name in INTERPRETER},
        LOADER: (stock / LOADER).read_bytes() + OWN_FETCH,
        LOCK: json.dumps(lock).encode(),
        **{name: data for name, data in _third_party().items() if name not in ON_DEMAND},
        f"{wheel_name}.deflate": zlib.compress(wheel),
    }


def on_demand_archives(own: Files) -> Files:
    """Zip archives, by the names that `pyapp.on_demand` knows them by."""
    data = {
        path: zipped({path: content}) for path, content in own.items() if _is_on_demand(path, own)
    }
    return {name: archive for name, archive in _third_party().items() if name in ON_DEMAND} | data


def chart_files(own: Files) -> Files:
    """They load on demand too, but in no archive, since the page reads them as well."""
    return {path: content for path, content in own.items() if path.endswith(CHART)}


def _is_on_demand(path: str, own: Files) -> bool:
    is_wanted = len(own[path]) <= LARGEST_IN_WHEEL and not path.startswith("cards/omaha/")
    return not (is_wanted or path.endswith((".py", ".json", CHART)))


def _third_party() -> Files:
    """Archives that change only with the pins, or with the code that makes them."""
    parts = (_compiled_libraries, archives, bytecode, pins, pruning)
    code = [inspect.getsource(part).encode() for part in parts]
    key = digest(bytecode.COMPILER.read_bytes(), CUSTOMISER.read_bytes(), *code)
    return unzipped(cached_product(key, lambda: stored(_compiled_libraries())))


def _compiled_libraries() -> Files:
    standard = unzipped((stock_pyodide() / STANDARD_LIBRARY).read_bytes())
    numpy, micropip, chardet = (
        unzipped(package(pin).read_bytes()) for pin in (pins.NUMPY, pins.MICROPIP, pins.CHARDET)
    )
    numpy = pruning.pruned_numpy(numpy)
    random = {path: numpy.pop(path) for path in [*numpy] if path.startswith("numpy/random/")}
    standard = pruning.pruned_standard_library(standard)
    standard[CUSTOMISER.name] = CUSTOMISER.read_bytes()
    standard, libraries, random, chardet = bytecode.compiled(
        [standard, numpy | micropip, random, chardet], NO_DOCSTRINGS
    )
    return {
        f"{STANDARD_LIBRARY}.deflate": zlib.compress(stored(standard), zlib.Z_BEST_COMPRESSION),
        "libraries.zip.deflate": zlib.compress(stored(libraries), zlib.Z_BEST_COMPRESSION),
        "chardet": zipped(chardet),
        "numpy.random": zipped(random),
    }
