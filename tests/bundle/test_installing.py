"""Each way of installing, in a clean environment, used from outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from pyapp.core.tool import all_tools

ROOT = Path(__file__).parents[2]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def output_of(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def source_for(way, folder):
    project = folder / "project"
    for name in ("pyapp", "web", "docs"):
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, project)
    if way == "wheel":
        output_of(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, project)
        return next(folder.glob("*.whl"))
    if way == "git":
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
            output_of("git", *identity, *command, cwd=project)
        return f"git+{project.as_uri()}"
    return project


@pytest.mark.parametrize("way", ["folder", "wheel", "git"])
def test_the_installed_command_runs_every_tool_and_builds_the_site(way, finished_site, tmp_path):
    source, environment = source_for(way, tmp_path), tmp_path / "environment"
    output_of(sys.executable, "-m", "venv", "--without-pip", environment)
    pip = [sys.executable, "-m", "pip", "--python", environment]
    output_of(*pip, "install", "--no-compile", source)
    shutil.rmtree(tmp_path / "project", ignore_errors=True)
    command = shutil.which("stackwise", path=environment / SCRIPTS)

    for name, tool in all_tools().items():
        fields = [f"{field}={text}" for field, text in tool.examples[0].fields.items()]
        assert "notes" in json.loads(output_of(command, name, *fields, "--json", cwd=tmp_path))
    assert "payouts" in output_of(command, "icm", "--help", cwd=tmp_path)

    output_of(command, "build", "out", cwd=tmp_path)
    assert (tmp_path / "out/service-worker.js").read_bytes() == (
        finished_site / "service-worker.js"
    ).read_bytes()

    serve = [command, "serve", "out", "--port", "0"]
    with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            with urlopen(re.search(r"http://\S+", server.stdout.readline())[0]) as page:
                assert b"<title>Stackwise" in page.read()
        finally:
            server.terminate()
