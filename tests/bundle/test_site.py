import json
import os
import re
import shutil
import zlib
from urllib.request import urlopen

import pytest

from pyapp.bundle import cache, downloads, programs, runtime
from pyapp.bundle.archives import unzipped
from pyapp.bundle.command import main
from pyapp.bundle.manual import DOCS
from pyapp.bundle.pins import Pin
from pyapp.bundle.programs import BuildError
from pyapp.bundle.site import build_site
from pyapp.core.tool import tool_names
from scripts.browsing import serving
from scripts.site_size import BUDGET_AFTER, BUDGET_BEFORE, download_sizes


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_the_downloads_are_within_their_budgets(finished_site):
    before, after = download_sizes(finished_site)
    assert 7_000_000 < before <= BUDGET_BEFORE
    assert 1_000_000 < after <= BUDGET_AFTER


def test_every_tool_has_its_opening_example_in_both_languages(finished_site):
    for tool in tool_names():
        english, japanese = (
            json.loads(next(finished_site.rglob(f"{tool}.{language}.json")).read_bytes())
            for language in ("en", "ja")
        )
        assert english["tool"] == japanese["tool"] == tool
        assert english["blocks"] != japanese["blocks"]


def test_every_link_in_the_manual_leads_to_a_page_and_a_heading(site):
    pages = {path.name: path.read_text(encoding="utf-8") for path in site.glob("manual/*.html")}
    assert {f"{path.stem}.html" for path in DOCS.glob("*.md")} < set(pages)
    links = {
        (name, target or name, anchor)
        for name, page in pages.items()
        for target, anchor in re.findall(r'<a href="([\w-]+\.\w+)?(?:#([^"]*))?"', page)
    }
    assert any(anchor for _, _, anchor in links)
    broken = [
        (name, target, anchor)
        for name, target, anchor in links
        if target not in pages or (anchor and f'id="{anchor}"' not in pages[target])
    ]
    assert broken == []


def test_the_cache_keeps_the_latest_used_products_and_nothing_long_unused(tmp_path, monkeypatch):
    monkeypatch.setenv("STACKWISE_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "MOST_PRODUCT_BYTES", 25)
    for age, key in enumerate("abc"):
        cache.remember(key, bytes(10))
        os.utime(tmp_path / cache.PRODUCTS / key, (age, age))
    for name in ("download-old", "download-used", "mine"):
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (0, 0))
    cache.recall("a")
    cache.cached_folder("download-used", pytest.fail)
    cache.trim()
    left = {path.name for path in tmp_path.rglob("*")}
    assert left == {cache.PRODUCTS, "a", "c", "download-used", "mine"}


def test_a_large_data_file_leaves_the_wheel_for_an_archive_of_its_own():
    own = {"cards/small.bin": b"1", "cards/large.bin": bytes(runtime.LARGEST_IN_WHEEL + 1)}
    archives = runtime.on_demand_archives(own)
    assert unzipped(archives["cards/large.bin"]) == {"cards/large.bin": own["cards/large.bin"]}
    wheel = next(data for name, data in runtime.starting_files(own, True).items() if ".whl" in name)
    assert [*unzipped(unzipped(zlib.decompress(wheel))["pyapp.zip"])] == ["pyapp/cards/small.bin"]


def test_python_ships_as_bytecode_without_the_bundler(finished_site):
    wheel, standard, libraries = (
        unzipped(zlib.decompress(next(finished_site.rglob(f"{name}*.deflate")).read_bytes()))
        for name in ("stackwise", "python_stdlib", "libraries")
    )
    names = {*unzipped(wheel["pyapp.zip"]), *standard, *libraries}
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
