"""Failed downloads, and a worker that dies."""

import pytest
from playwright.sync_api import expect

THREE = {"stacks": "50,30,20", "payouts": "70,30"}

FAULTS = {
    "missing": lambda body: {"status": 404},
    "cut": lambda body: {"body": body[:-1000]},
    "changed": lambda body: {"body": body[:-1] + b"?"},
}


@pytest.mark.parametrize(
    ("pattern", "fault"),
    [
        ("*.wasm", "cut"),
        ("libraries.pack", "missing"),
        ("stackwise*.whl", "changed"),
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


def test_a_download_that_hangs_ends_in_retry(app):
    app.page.clock.install()
    app.page.context.route("**/runtime/**", lambda route: None)
    app.go("#/icm")
    expect(app.field("stacks")).to_be_visible()
    app.page.clock.run_for(35_000)
    expect(app.button("Retry")).to_be_visible()
    assert app.problems == ["timeout"]
    app.problems.clear()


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
