"""Offline use and updates, under a sub-path. Offline means that the server has really stopped."""

import re
import shutil
from collections import Counter

import pytest
from playwright.sync_api import expect

from pyapp.bundle import site as bundler
from pyapp.core.tool import tool_names
from scripts.browsing import Closing, serving, with_profile
from tests.e2e.visitor import STALLED_WORKER
from tests.matching import SAMPLES


@pytest.fixture
def host(finished_site, tmp_path):
    class Counting(Closing):
        def do_GET(self):
            server.requests[self.path] += 1
            super().do_GET()

    folder = shutil.copytree(finished_site, tmp_path / "host" / "poker")
    with serving(folder.parent, Counting) as server:
        server.requests, server.folder = Counter(), folder
        yield server


def first_visit(visit, host):
    app = visit(host.address + "poker/", service_workers="allow")
    app.open("icm")
    expect(app.page.locator("#offline")).to_have_text("Ready for offline use.")
    return app


def runtime_requests(host):
    return {path: count for path, count in host.requests.items() if "poker/runtime/" in path}


def test_the_page_can_be_installed(browser, host, tmp_path):
    with with_profile(browser, tmp_path / "profile") as context:
        context.add_init_script(STALLED_WORKER)
        page = context.new_page()
        devtools = context.new_cdp_session(page)

        def hindrances_at(path):
            page.goto(host.address + path)
            return devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]

        assert hindrances_at("poker/credits.txt") != []
        assert hindrances_at("poker/") == []


def test_after_one_visit_everything_works_with_the_server_stopped(visit, host):
    app = first_visit(visit, host)
    assert set(runtime_requests(host).values()) == {1}
    devtools = app.page.context.new_cdp_session(app.page)
    devtools.send("Network.clearBrowserCache")
    host.shutdown()
    host.server_close()

    app.page.reload()
    assert app.wait() == "done"
    app.page = app.page.context.new_page()
    app.go("index.html?from=chat#/icm?stacks=50,30,20&payouts=70,30")
    expect(app.results).to_contain_text("32.25")
    assert {app.open(tool) for tool in tool_names()} == {"done"}
    app.open("charts", format="six", depth="100")
    expect(app.headline).to_contain_text("LJ, first in")
    app.open("train", play="hands", format="spin", stacks="equal", deepest="8")
    expect(app.block("quiz")).to_contain_text("Hand 1")
    app.open("potcontrol")
    expect(app.page.locator(".canvas svg").first).to_be_visible()

    # Also what loads on demand, the home page and the manual.
    app.go("#/")
    app.page.locator("#inbox [type=file]").set_input_files(SAMPLES / "shift-jis.csv")
    expect(app.page).to_have_title(re.compile("^ICM"))
    assert app.wait() == "done"
    app.page.click("#manual")
    expect(app.page.locator("h1")).to_contain_text("ICM")
    app.go("manual/")
    expect(app.page.locator("h1")).to_have_text("Manual")


def test_the_site_still_works_online_when_its_cache_cannot_be_read(visit, host):
    app = first_visit(visit, host)
    for call in ("Cache.prototype.match", "CacheStorage.prototype.open"):
        app.page.context.service_workers[0].evaluate(
            f"{call} = () => Promise.reject(new DOMException('Damaged', 'UnknownError')); null"
        )
        app.page.reload()
        assert app.wait() == "done"


def test_a_new_version_waits_is_offered_and_reuses_unchanged_files(
    visit, host, tmp_path, monkeypatch
):
    app = first_visit(visit, host)
    app.page.evaluate("caches.open('another site')")
    app.fill(stacks="4 3 2 1")
    web = shutil.copytree(bundler.WEB, tmp_path / "web")
    with (web / "main.js").open("a") as script:
        script.write("document.body.dataset.version = 'new';\n")
    monkeypatch.setattr(bundler, "WEB", web)
    bundler.build_site(host.folder)

    # While a file of the new version is damaged, none of that version is kept.
    script = next(host.folder.glob("app/*/main.js"))
    whole, before = script.read_bytes(), app.page.evaluate("caches.keys()")
    script.write_bytes(whole[:-9])
    assert (
        app.page.evaluate(
            """async () => {
            const { installing } = await (await navigator.serviceWorker.ready).update();
            while (installing?.state === "installing") await new Promise(setTimeout);
            return caches.keys();
        }"""
        )
        == before
    )
    app.problems.clear()
    script.write_bytes(whole)

    host.requests.clear()
    app.page.reload()
    expect(app.page.get_by_text("A new version is ready.")).to_be_visible()
    expect(app.page.locator("body")).not_to_have_attribute("data-version", "new")
    app.button("Reload").click()
    expect(app.page.locator("body")).to_have_attribute("data-version", "new")
    assert app.wait() == "done"
    expect(app.field("stacks")).to_have_value("4 3 2 1")
    fetched = {path.rpartition("/")[2] for path in host.requests}
    assert fetched == {"service-worker.js", "index.html", "main.js"}
    names = app.page.evaluate("caches.keys()")
    assert len(names) == 2
    assert set(names) & set(before) == {"another site"}
