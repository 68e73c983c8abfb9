"""Reviewing 150 nine-seat hands with prizes in the page, beside one native process."""

from collections.abc import Iterator
from time import perf_counter
from urllib.parse import urlencode

from playwright.sync_api import Page

import pyapp
from scripts.benchmarks.harness import Bench, Row, at_most, duration, within
from scripts.benchmarks.histories import deep_to_short, full_tables
from scripts.browsing import wait_for_charts, wait_for_result

HANDS = 150

OPEN = """(route) => new Promise((resolve) => {
    const start = performance.now();
    let first = 0;
    const watcher = new MutationObserver(() => {
        const seconds = (performance.now() - start) / 1000;
        if (!document.querySelector("[data-block=decisions]")) return;
        first ||= seconds;
        if (!document.querySelector("main[data-state=done]")) return;
        watcher.disconnect();
        resolve([first, seconds]);
    });
    watcher.observe(document, { subtree: true, childList: true, attributeFilter: ["data-state"] });
    location.hash = route;
})"""
"""Seconds to the first verdict on the page, and to the last."""

TIME_STEPS = """
def timed(session, step=Session.step):
    global longest
    start, update = perf_counter(), step(session)
    longest = max(longest, perf_counter() - start)
    return update
Session.step, longest = timed, 0
"""


def measure(bench: Bench) -> Iterator[Row]:
    final_table = {"hands": full_tables(HANDS), "payouts": "500 300 200", "entries": "9"}
    field = {"hands": deep_to_short(HANDS), "entries": "1000"}
    for what, given in {"one table": final_table, "100 to 10 big blinds": field}.items():
        fields = given | {"streets": "preflop"}
        bench.restart()
        bench.python(TIME_STEPS)
        route = f"#/review?{urlencode(fields)}"
        first, whole = bench.page.evaluate(OPEN, route)
        workers, memory, step = len(bench.page.workers), bench.memory(), bench.python("longest")
        again = _opened_again(bench.page, bench.address, route)
        start = perf_counter()
        pyapp.run("review", **fields)
        native = perf_counter() - start
        yield within(f"Review of {HANDS} nine-seat hands, {what}", whole, 60, native)
        yield at_most("… its first verdict", first, 3, "s")
        yield at_most(f"… the memory of its {workers} workers", memory, 300, "MB")
        yield at_most("… its longest step", 1000 * step, 50, "ms")
        beside = f"first time {duration(whole)}; {whole / again:.0f} × as fast"
        yield Row("… opened again after a reload", duration(again), beside, "≤ 2 s", again <= 2)
    yield from _later_streets(bench, field | {"streets": "all"}, native)


def _later_streets(bench: Bench, fields: dict[str, str], natively_before: float) -> Iterator[Row]:
    """The verdicts before the flop have been kept, so the page has only the flops to do."""
    whole = bench.page.evaluate(OPEN, f"#/review?{urlencode(fields)}")[1]
    workers, memory, start = len(bench.page.workers), bench.memory(), perf_counter()
    flops = sum(hand["later"] == "judged" for hand in pyapp.run("review", **fields)["hands"])
    native = perf_counter() - start - natively_before
    yield within(
        f"… its later streets, for each of {flops} flops", whole / flops, 10, native / flops
    )
    yield at_most(f"… the memory of their {workers} workers", memory, 500, "MB")


def _opened_again(page: Page, address: str, route: str) -> float:
    """In a new Python, which has nothing in its memory. Its own start is not counted."""
    page.goto(f"{address}#/icm")
    page.reload()
    wait_for_result(page)
    wait_for_charts(page)
    return float(page.evaluate(OPEN, route)[1])
