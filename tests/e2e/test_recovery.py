"""Failed downloads, and a worker that dies."""

import shutil

import pytest
from playwright.sync_api import expect

from pyapp.bundle import site as bundler
from scripts.browsing import serving
from tests.e2e.native import STAND_IN
from tests.matching import SAMPLES

THREE = {"stacks": "50,30,20", "payouts": "70,30"}

FAULTS = {
    "missing": lambda body: {"status": 404},
    "cut": lambda body: {"body": body[:-1000]},
    "changed": lambda body: {"body": body[:-1] + b"?"},
}


@pytest.mark.parametrize(
    ("pattern", "fault"),
    [
        pytest.param("*.wasm", "cut", marks=pytest.mark.cold),
        pytest.param("libraries*", "missing", marks=pytest.mark.cold),
        pytest.param("stackwise*.whl*", "changed", marks=pytest.mark.cold),
        ("worker.js", "missing"),
        ("form.js", "missing"),
    ],
)
def test_a_failed_download_offers_retry(app, site, pattern, fault):
    answer = FAULTS[fault](next(site.rglob(pattern)).read_bytes())
    app.page.context.route(f"**/{pattern}", lambda route: route.fulfill(**answer))
    assert app.open("icm", **THREE) == "error"
    app.page.context.unroute(f"**/{pattern}")
    app.problems.clear()
    app.page.get_by_role("button", name="Retry").click()
    expect(app.results).to_contain_text("32.25")


def test_retry_recovers_when_a_new_build_lands_during_a_first_load(
    visit, site, tmp_path, monkeypatch
):
    folder = shutil.copytree(site, tmp_path / "site")
    web = shutil.copytree(bundler.WEB, tmp_path / "web")
    with (web / "main.js").open("a") as script:
        script.write("document.body.dataset.version = 'new';\n")
    monkeypatch.setattr(bundler, "WEB", web)
    with serving(folder) as server:
        app, held = visit(server.address), []
        # The build may take longer than the watchdog would wait.
        app.before_each_load("window.setInterval = () => 0")
        app.page.context.route("**/runtime.json", lambda route: held.append(route), times=1)
        app.go("#/icm?stacks=1,2&payouts=70,30")
        app.type(stacks="50 30 20")
        while not held:
            app.page.wait_for_timeout(20)
        bundler.build_site(folder, is_draft=True)
        held[0].continue_()
        app.button("Retry").click()
        expect(app.page.locator("body")).to_have_attribute("data-version", "new")
        expect(app.results).to_contain_text("32.25")
        app.problems[:] = [problem for problem in app.problems if "404" not in problem]


def test_charts_are_drawn_however_slow_the_browser_is_to_grant_a_lock(visit, spare_tabs):
    app = visit(spare_tabs.address)
    slow = "export const holdLock = () => new Promise((grant) => setTimeout(grant, 1000, ''));"
    script = {"body": STAND_IN.read_text() + slow, "content_type": "text/javascript"}
    app.page.context.route("**/interpreter.js", lambda route: route.fulfill(**script))
    app.open("icm", **THREE, _tab="curve")
    expect(app.page.locator(".canvas svg").first).to_be_visible()


def test_the_page_is_never_blank_when_its_scripts_fail(app):
    for script in ("support.js", "main.js"):
        app.page.context.route(f"**/{script}", lambda route: route.fulfill(status=404))
    app.go("#/icm")
    expect(app.page.get_by_text("If nothing appears, reload the page.")).to_be_visible()
    app.page.context.unroute("**/main.js")
    app.page.reload()
    assert app.wait() == "done"
    expect(app.page.locator("#unstarted")).to_be_hidden()
    app.problems[:] = [problem for problem in app.problems if "404" not in problem]


@pytest.mark.cold
def test_what_loads_on_demand_waits_until_needed_and_a_failure_leaves_python_running(app):
    asked = []
    app.page.context.on("request", lambda request: asked.append(request.url))
    app.open("icm", **THREE)
    assert [url for url in asked if url.endswith(".zip")] == []

    # Work that meets a missing library starts again once that has come.
    app.page.context.route("**/numpy.random.zip", lambda route: route.fulfill(status=404))
    assert app.open("icm", **THREE, method="montecarlo", trials="1000") == "error"
    expect(app.page.locator("#status")).to_contain_text("numpy.random.zip")
    assert app.open("icm", **THREE) == "done"
    app.open("icm", **THREE, method="montecarlo", trials="2000")
    app.page.context.unroute("**/numpy.random.zip")
    app.button("Retry").click()
    expect(app.page.locator("main")).to_have_attribute("data-state", "done")
    expect(app.results).to_contain_text("2,000")

    # So does a request.
    app.box("stacks").locator("[type=file]").set_input_files(SAMPLES / "shift-jis.csv")
    expect(app.field("stacks")).not_to_have_value(THREE["stacks"])
    assert app.wait() == "done"
    assert len([url for url in asked if url.endswith("chardet.zip")]) == 1
    assert len([url for url in asked if url.endswith(".wasm")]) == 1
    app.problems[:] = [problem for problem in app.problems if "404" not in problem]


@pytest.mark.cold
def test_a_download_that_hangs_ends_in_retry(app):
    app.page.clock.install()
    app.page.context.route("**/*.wasm", lambda route: None)
    app.go("#/icm")
    expect(app.field("stacks")).to_be_visible()
    app.page.clock.run_for(35_000)
    expect(app.button("Retry")).to_be_visible()
    assert app.problems == ["timeout"]
    app.problems.clear()


@pytest.mark.cold
def test_a_worker_that_dies_or_runs_out_of_memory_restarts_with_the_input(app):
    app.open("icm", **THREE)
    with app.page.expect_worker():
        app.page.workers[-1].evaluate("setTimeout(close)")
    assert app.fill(stacks="50 50") == "done"
    expect(app.results).to_contain_text("50.00")

    exhaust = "import pyapp.app.run as run; run.Run.advance = lambda _: bytearray(2**31 - 1) * 2"
    app.page.workers[-1].evaluate("code => pyodide.runPython(code)", exhaust)
    with app.page.expect_worker():
        app.type(stacks="50 30 20")
    assert app.wait() == "done"
    expect(app.field("stacks")).to_have_value("50 30 20")
    expect(app.results).to_contain_text("32.25")
