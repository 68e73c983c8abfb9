import json
import re
import shutil
import zlib
from urllib.request import urlopen

import pytest

from pyapp.bundle import downloads, programs
from pyapp.bundle.archives import unzipped
from pyapp.bundle.command import main
from pyapp.bundle.pins import Pin
from pyapp.bundle.programs import BuildError
from pyapp.bundle.site import build_site
from scripts.browsing import serving


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_the_site_is_at_most_ten_megabytes_compressed(site):
    assert sum(len(zlib.compress(data)) for data in contents(site).values()) <= 10_000_000


def test_python_ships_as_bytecode_without_the_bundler(finished_site):
    wheel, standard, pack = (
        next(finished_site.rglob(name)).read_bytes() for name in ("*.whl", "*stdlib.zip", "*.pack")
    )
    libraries = json.loads(zlib.decompress(pack).partition(b"\n")[0])
    names = {*unzipped(unzipped(wheel)["pyapp.zip"]), *unzipped(standard), *libraries}
    assert {"pyapp/app/job.pyc", "os.pyc", "numpy/__init__.pyc"} <= names
    assert [name for name in names if name.endswith(".py") or "pyapp/bundle" in name] == []


def test_the_policy_allows_no_inline_script_and_no_outside_origin(site):
    page = (site / "index.html").read_text(encoding="utf-8")
    policy = re.search(r'"Content-Security-Policy"\s+content="([^"]+)"', page)[1]
    assert policy.startswith("default-src 'self'; script-src 'self' 'wasm-unsafe-eval';")
    assert not re.search(r"https?:|\*", policy)
    assert all("src=" in tag for tag in re.findall("<script[^>]*>", page))


def test_a_second_build_is_the_same_runs_no_program_and_clears_only_its_own_files(
    finished_site, tmp_path, monkeypatch
):
    folder = shutil.copytree(finished_site, tmp_path / "site")
    (folder / "app" / "old").mkdir()
    (folder / "app" / "old" / "main.js").write_text("old")
    (folder / "CNAME").write_text("mine")
    (folder / "files.json").write_text(json.dumps(["app/old/main.js"]))
    monkeypatch.delattr(programs, "subprocess")
    build_site(folder)
    assert not (folder / "app" / "old").exists()
    (folder / "CNAME").unlink()
    assert contents(folder) == contents(finished_site)


def test_a_folder_of_other_things_is_left_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["build", str(tmp_path)]) == 1
    assert "Name a new folder" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_download_with_the_wrong_hash_is_refused_and_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("STACKWISE_CACHE", str(tmp_path))
    monkeypatch.setattr(
        downloads, "_download", lambda _, folder: (folder / "a.tgz").write_text("x")
    )
    with pytest.raises(BuildError, match="pinned hash"):
        downloads.package(Pin("npm", "a", "1", "0" * 64))
    assert [*tmp_path.iterdir()] == []


def test_a_missing_node_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(BuildError, match=r"Install Node\.js 20"):
        programs.node()


def test_modules_and_webassembly_are_served_with_their_own_types(site):
    with serving(site) as server:
        for name, kind in [("pyodide.mjs", "text/javascript"), ("*.wasm", "application/wasm")]:
            path = next(site.rglob(name)).relative_to(site).as_posix()
            with urlopen(server.address + path) as response:
                assert response.headers.get_content_type() == kind
