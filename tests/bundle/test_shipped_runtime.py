"""Each test is a start of Pyodide, so each checks as much as it can."""

import ast
import json
import subprocess
from pathlib import Path

import pytest

from pyapp.bundle.runtime import package_files
from pyapp.core.tool import tool_names

ROOT = Path(__file__).parents[2]
SHARES = 3
"""The tools are shared among this many runtimes, which parallel workers can run side by side."""


@pytest.fixture
def on_runtime(site, tmp_path):
    def run(code, *options):
        (tmp_path / "script.py").write_text(code, encoding="utf-8")
        command = ["node", ROOT / "scripts" / "shipped.mjs", site, tmp_path / "script.py", *options]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.mark.parametrize(
    "tools", [tool_names()[share::SHARES] for share in range(SHARES)], ids="-".join
)
def test_the_cases_hold_and_each_tool_works(on_runtime, tools):
    code = f"from tests.bundle.on_shipped_runtime import failures_in\nfailures_in({tools!r})"
    assert on_runtime(code) == {}


def test_no_import_was_pruned_even_inside_a_function(on_runtime):
    sources = [source for path, source in package_files().items() if path.endswith(".py")]
    imports = {
        ast.unparse(node)
        for source in sources
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Import | ast.ImportFrom) and "__future__" not in ast.unparse(node)
    }
    # `pyapp.run` imports it only when it is given an executor or a folder.
    imports.remove("from pyapp.app.executors import served")
    # numpy loads these on first use, so no import statement names them.
    code = "\n".join([*sorted(imports), "import numpy.fft, numpy.linalg, numpy.random", "'true'"])
    assert on_runtime(code) is True


def test_only_what_is_asked_for_is_imported_and_the_rest_is_named_when_missing(on_runtime):
    found = on_runtime("from tests.bundle.on_shipped_runtime import bare\nbare()", "--bare")
    assert found["tools"] == ["icm"]
    assert found["needed by imports"] == []
    assert found["missing"] == ["chardet", "numpy.random"]
