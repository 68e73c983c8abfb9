"""Each way of installing, in a clean environment, used from outside the checkout.

All three must put the very same files in place, so it is enough to use one of them.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

from pyapp.core.tool import all_tools

ROOT = Path(__file__).parents[2]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def output_of(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def sources_in(folder):
    """The project as a folder, as a wheel and as a Git repository."""
    project = folder / "project"
    for name in ("pyapp", "web", "docs"):
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, project)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        output_of("git", *identity, *command, cwd=project)
    output_of(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, project)
    return project, next(folder.glob("*.whl")), f"git+{project.as_uri()}"


def installed(environment):
    """The package's files, and what says how it is run and what it needs."""
    patterns = ("pyapp/**/*", "stackwise-*/METADATA", "stackwise-*/entry_points.txt")
    folder = next(environment.rglob("site-packages"))
    paths = [path for pattern in patterns for path in folder.glob(pattern) if path.is_file()]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def test_the_installed_command_runs_every_tool_and_builds_the_site(finished_site, tmp_path):
    environment = tmp_path / "environment"
    output_of(sys.executable, "-m", "venv", "--without-pip", environment)
    install = [sys.executable, "-m", "pip", "--python", environment, "install", "--no-compile"]
    first, *others = sources_in(tmp_path)
    output_of(*install, first)
    expected = installed(environment)
    for source in others:
        output_of(*install, "--no-deps", "--force-reinstall", source)
        assert installed(environment) == expected, source
    shutil.rmtree(tmp_path / "project", ignore_errors=True)
    command = shutil.which("stackwise", path=environment / SCRIPTS)

    for name, tool in all_tools().items():
        fields = [f"{field}={text}" for field, text in tool.examples[0].fields.items()]
        assert "notes" in json.loads(output_of(command, name, *fields, "--json", cwd=tmp_path))
    assert "payouts" in output_of(command, "icm", "--help", cwd=tmp_path)

    output_of(command, "build", "out", cwd=tmp_path)
    release = "service-worker.js"
    assert (tmp_path / "out" / release).read_bytes() == (finished_site / release).read_bytes()

    serve = [command, "serve", "out", "--port", "0"]
    with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            with urlopen(re.search(r"http://\S+", server.stdout.readline())[0]) as page:
                assert b"<title>Stackwise" in page.read()
        finally:
            server.terminate()
