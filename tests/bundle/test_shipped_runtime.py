import ast
import json
import subprocess
from pathlib import Path

import pytest

from pyapp.core.tool import tool_names

ROOT = Path(__file__).parents[2]


@pytest.fixture
def on_runtime(site, tmp_path):
    def run(code):
        (tmp_path / "script.py").write_text(code, encoding="utf-8")
        command = ["node", ROOT / "scripts" / "shipped.mjs", site, tmp_path / "script.py"]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.mark.parametrize("tool", tool_names())
def test_every_case_and_example_holds(on_runtime, tool):
    code = f"from tests.bundle.on_shipped_runtime import failures_in\nfailures_in({tool!r})"
    assert on_runtime(code) == {}


def test_no_import_was_pruned_even_inside_a_function(on_runtime):
    sources = {*ROOT.glob("pyapp/**/*.py")} - {
        *ROOT.glob("pyapp/bundle/*"),
        ROOT / "pyapp/__main__.py",
    }
    imports = {
        ast.unparse(node)
        for path in sources
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom) and "__future__" not in ast.unparse(node)
    }
    # numpy loads these on first use, so no import statement names them.
    code = "\n".join([*sorted(imports), "import numpy.fft, numpy.linalg, numpy.random", "'true'"])
    assert on_runtime(code) is True


def test_only_the_tool_that_is_asked_for_is_imported(on_runtime):
    modules = on_runtime(
        "import json, sys, pyapp\n"
        "pyapp.run('icm', stacks='5 3 2', payouts='7 3')\n"
        "json.dumps([*sys.modules])"
    )
    assert [name for name in tool_names() if f"pyapp.tools.{name}" in modules] == ["icm"]
