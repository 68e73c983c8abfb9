"""The pool of workers and kept solutions, in the real page."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import pyapp
from pyapp.core.tool import load_tool
from scripts.browsing import Closing, serving

FIELDS = {"hands": load_tool("review").examples[-1].fields["hands"], "payouts": "65 40"}
HANDS = FIELDS["hands"].count("PokerStars Hand")

LEAVE_IT_TO_THE_POOL = """
import pyapp.tools.review.judging as judging
review, is_held, judged_here = judging.Reviewer.review, True, []
def held(judge, record, setting):
    judged_here.append(record.id)
    while is_held:
        yield 0
    return (yield from review(judge, record, setting))
judging.Reviewer.review = held
"""
"""The first worker dwells on its first hand, so the others must go to the pool."""

TWO_CORES = "Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 }); null"

COUNT_KEPT = """async () => {
    const { openDB } = await import(new URL("../idb.js", location.href));
    const connection = await openDB("stackwise-solutions:/");
    return connection.count("solutions").finally(() => connection.close());
}"""

FILL_THE_DISK = """IDBObjectStore.prototype.put = () => {
    throw new DOMException("The disk is full", "QuotaExceededError");
}; null"""

KEEP_TOO_MANY = """async () => {
    const { keep, lookUp } = await import(new URL("solutions.js", location.href));
    navigator.storage.estimate = async () => ({ quota: 10_000 });
    let time = 0;
    Date.now = () => ++time;
    const keys = [..."abcdefg"];
    for (const key of keys) {
        await keep(key, new Uint8Array(200));
        await lookUp(["a"]);
    }
    const found = await lookUp(keys);
    return keys.filter((_, at) => found[at].length).join("");
}"""
"""There is room for four, and the first stays in use."""


@pytest.fixture(scope="module")
def verdict():
    result = pyapp.run("review", **FIELDS)
    cost = sum(it["loss"] for hand in result["hands"] for it in hand["decisions"] if it["mistake"])
    assert cost > 0
    return f"which cost {cost:,.2f} in prize money"


def python(worker, code):
    return worker.evaluate("code => pyodide.runPython(code)", code)


def start_held_review(app):
    """Returns the first worker, and that of the pool."""
    app.open("icm")
    first = app.page.workers[0]
    first.evaluate(TWO_CORES)
    python(first, LEAVE_IT_TO_THE_POOL)
    with app.page.expect_worker(lambda worker: "pool-worker" in worker.url) as second:
        app.go(f"#/review?{urlencode(FIELDS)}")
    return first, second.value


def until_kept(app, is_enough):
    while not is_enough(app.page.workers[0].evaluate(COUNT_KEPT)):
        app.page.wait_for_timeout(50)


def test_the_pool_works_offline_and_its_results_are_kept(visit, site, verdict):
    with serving(site, Closing) as server:
        app = visit(server.address, service_workers="allow")
        app.open("icm")
        expect(app.page.locator("#offline")).to_have_text("Ready for offline use.")
    app.page.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    first, _ = start_held_review(app)
    expect(app.headline).to_contain_text(f"So far, after {HANDS - 1} of {HANDS} hands")
    python(first, "is_held = False")
    expect(app.headline).not_to_contain_text("So far")
    expect(app.headline).to_contain_text(verdict)
    assert python(first, "len(judged_here)") == 1

    app.open("icm")
    app.page.reload()
    app.wait()
    python(app.page.workers[0], LEAVE_IT_TO_THE_POOL)
    app.back()
    expect(app.headline).to_contain_text(verdict)
    assert python(app.page.workers[0], "str(judged_here)") == "[]"

    app.button("Remove from this device").click()
    until_kept(app, lambda count: count == 0)


def until_ended(app, worker):
    while worker in app.page.workers:
        app.page.wait_for_timeout(50)


@pytest.mark.cold
def test_stop_is_heard_in_the_pool_and_a_worker_that_has_grown_is_ended(app, verdict):
    first, second = start_held_review(app)
    second.evaluate(
        "code => new Promise((go) => addEventListener('message', () => go(pyodide.runPython(code)),"
        " { once: true }))",
        f"{LEAVE_IT_TO_THE_POOL}ballast = bytearray(160_000_000)",
    )
    assert app.press("Stop") == "done"
    until_ended(app, second)
    python(first, "is_held = False")
    app.button("Continue").click()
    expect(app.headline).to_contain_text(verdict)


@pytest.mark.cold
def test_a_worker_that_dies_and_a_full_disk_cost_only_time(app, verdict):
    first, second = start_held_review(app)
    second.evaluate("addEventListener('message', () => close())")
    first.evaluate(FILL_THE_DISK)
    until_ended(app, second)
    python(first, "is_held = False")
    assert app.wait() == "done"
    expect(app.headline).to_contain_text(verdict)
    assert python(first, "len(set(judged_here))") == HANDS
    until_kept(app, lambda count: count == 0)
    assert app.open("icm", stacks="50 30 20", payouts="70 30") == "done"


def test_the_longest_unused_solutions_make_room(app):
    app.open("icm")
    assert app.page.workers[0].evaluate(KEEP_TOO_MANY) == "aefg"


def test_the_pool_fits_the_device(app):
    app.stall_python()
    app.go("#/")
    sizes = app.page.evaluate(
        """async (devices) => {
        const { workersFor } = await import(new URL("runtime/pool.js", document.scripts[0].src));
        return devices.map(([userAgent, hardwareConcurrency, deviceMemory]) => [0, 200].map(
            (needed) => workersFor({ userAgent, hardwareConcurrency, deviceMemory }, needed)));
    }""",
        [["Linux", 2, 8], ["Linux", 32, 8], ["Mac", 8], ["iPhone Mobile", 6], ["Android", 8, 1]],
    )
    assert sizes == [[2, 2], [8, 6], [8, 3], [3, 1], [2, 1]]
