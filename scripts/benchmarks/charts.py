"""The charts: their size, a first visit, and a tap on another spot or depth."""

import statistics
from collections.abc import Iterator

from scripts.benchmarks.harness import MEGABYTE, Bench, Row, at_most
from scripts.benchmarks.page import first_sight, slow_host
from scripts.browsing import serving
from scripts.site_size import BUDGET_OF_CHARTS

VISITS = 5
THINKING_MS = 500

TAP_EACH = """async ([block, places, thinking]) => {
    const waits = [];
    for (const place of places) {
        await new Promise((go) => setTimeout(go, thinking));
        const button = () => document.querySelectorAll(`[data-block=${block}] button`)[place];
        const start = performance.now();
        button().click();
        do await new Promise(requestAnimationFrame);
        while (!button().hasAttribute("aria-current"));
        await new Promise((painted) => setTimeout(painted));
        waits.push(performance.now() - start);
    }
    return waits;
}"""
"""A button is marked in the same drawing as its grid."""


def measure(bench: Bench) -> Iterator[Row]:
    size = sum(path.stat().st_size for path in bench.site.rglob("*.chart"))
    yield at_most("All the charts", size / MEGABYTE, BUDGET_OF_CHARTS / MEGABYTE, "MB")
    with serving(bench.site, slow_host(bench.site)) as server:
        link = f"{server.address}#/charts"
        seconds = statistics.median(first_sight(bench.browser, link) for _ in range(VISITS))
        yield at_most("First visit at 10 Mbit/s to a chart", seconds, 1.5, "s")
        with bench.browser.new_context() as context:
            page = context.new_page()
            page.goto(link)
            page.wait_for_selector("[data-block=range]")
            spots = page.evaluate(TAP_EACH, ["seat", [*range(1, 9)], THINKING_MS])
            depths = page.evaluate(TAP_EACH, ["depth", [7, 8, 9, *range(8, -1, -1)], THINKING_MS])
    for what, waits in (("Another spot", spots), ("The next depth", depths)):
        yield at_most(f"{what} on that first visit, median", statistics.median(waits), 100, "ms")
        yield Row(f"{what} on that first visit, slowest", f"{max(waits):.0f} ms")
