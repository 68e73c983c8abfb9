"""The page itself: start-up, size, staying responsive, and memory over a long sitting."""

import shutil
import statistics
import tempfile
import threading
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser

from pyapp.bundle import pins
from pyapp.bundle.bytecode import stock_pyodide
from pyapp.bundle.downloads import package
from pyapp.bundle.server import Handler
from pyapp.core.tool import tool_names
from scripts.benchmarks.harness import MEGABYTE, Bench, Row, at_most, faster
from scripts.browsing import serving, wait_for_charts, wait_for_result, with_profile
from scripts.site_size import BUDGET_AFTER, BUDGET_BEFORE, download_sizes

LINK = "#/icm?stacks=18+16+14+12+11+9+8+6+4+2&payouts=2455+1819+1347+998+739+548+406+300+223+165"
ROUNDS = 5
VISITS = ("first visit", "second visit, from the cache", "third visit, from the cache")
"""By the third, the browser also has the compiled WebAssembly."""
REST_MS = 2000
"""Lets the browser finish starting, or finish filling its caches."""
RECOMPUTATIONS = 1000
LINE_BYTES_PER_SECOND = 10e6 / 8
ROUND_TRIP_SECONDS = 0.02

PLAIN_PAGE = """<!doctype html><main></main><script type="module">
import { loadPyodide } from "./runtime/pyodide.mjs";
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL("runtime/NUMPY", location).href);
pyodide.runPython("import numpy");
document.querySelector("main").dataset.state = "done";
</script>"""

NOTE_WHEN_DONE = """new MutationObserver(() => {
    if (document.querySelector("main[data-state=done]")) window.doneAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] })"""

NOTE_WHEN_SHOWN = """new MutationObserver((_, watcher) => {
    if (!document.querySelector("#results .sentence")) return;
    watcher.disconnect();
    requestAnimationFrame(() => { window.shownAt = performance.now(); });
}).observe(document, { subtree: true, childList: true })"""

LONG_RUN = """async () => {
    const tasks = [0];
    const note = (list) => tasks.push(...list.getEntries().map((task) => task.duration));
    new PerformanceObserver(note).observe({ type: "longtask" });
    await new Promise((go) => setTimeout(go, 5000));
    const start = performance.now();
    document.querySelector("#status button").click();
    await settled();
    return [Math.max(...tasks), performance.now() - start];
}"""

SETTLED = """window.settled = () => new Promise((go) => {
    const main = document.querySelector("main");
    const watcher = new MutationObserver(() => {
        if (main.dataset.state === "done") go(watcher.disconnect());
    });
    watcher.observe(main, { attributes: true });
}); null"""

RECOMPUTE = """async ([from, to]) => {
    const box = document.querySelector("[name=stacks]");
    for (let count = from; count < to; count++) {
        box.value = `${1000 + count} 900 800 700 600 500`;
        box.dispatchEvent(new Event("input"));
        const shown = (1000 + count).toLocaleString("en");
        while (!document.querySelector("[data-block=equities]").textContent.includes(shown))
            await new Promise(requestAnimationFrame);
    }
}"""
"""Waits for the results alone, since the address follows quick changes at a slower pace."""


def measure(bench: Bench) -> Iterator[Row]:
    before, after = (size / MEGABYTE for size in download_sizes(bench.site))
    yield at_most("Downloaded before the first result", before, BUDGET_BEFORE / MEGABYTE, "MB")
    yield at_most("Downloaded on demand or afterwards", after, BUDGET_AFTER / MEGABYTE, "MB")
    yield from opening_examples(bench.browser, bench.site)
    yield from _start_up(bench)
    yield from _long_run(bench)
    yield from _long_sitting(bench)


def opening_examples(browser: Browser, site: Path, rounds: int = 3) -> Iterator[Row]:
    """A first visit to each tool, until its solved example is painted."""
    seconds = {}
    with serving(site, slow_host(site)) as server:
        for tool in tool_names():
            visits = [first_sight(browser, f"{server.address}#/{tool}") for _ in range(rounds)]
            seconds[tool] = statistics.median(visits)
    slowest = max(seconds, key=seconds.__getitem__)
    what = "First visit at 10 Mbit/s to a solved example"
    yield at_most(f"{what}, median tool", statistics.median(seconds.values()), 1.5, "s")
    yield at_most(f"{what}, slowest tool ({slowest})", seconds[slowest], 1.5, "s")


def first_sight(browser: Browser, link: str) -> float:
    with browser.new_context() as context:
        context.add_init_script(NOTE_WHEN_SHOWN)
        page = context.new_page()
        page.goto(link, wait_until="commit")
        shown = page.wait_for_function("() => window.shownAt", polling=200, timeout=120_000)
        return float(shown.json_value() / 1000)


def slow_host(site: Path) -> type[Handler]:
    """A host that compresses, behind one line that all connections share, the worker's too."""
    bodies = {str(path): zlib.compress(path.read_bytes()) for path in site.rglob("*.*")}
    turn, free_at = threading.Lock(), [0.0]

    class Slow(Handler):
        def do_GET(self) -> None:
            path = self.translate_path(self.path)
            path += "index.html" if path.endswith("/") else ""
            body = bodies[str(Path(path))]
            time.sleep(ROUND_TRIP_SECONDS)
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(path))
            self.send_header("Content-Encoding", "deflate")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            for start in range(0, len(body), 8192):
                part = body[start : start + 8192]
                with turn:
                    begins = max(free_at[0], time.monotonic())
                    free_at[0] = ends = begins + len(part) / LINE_BYTES_PER_SECOND
                time.sleep(max(0, ends - time.monotonic()))
                self.wfile.write(part)

    return Slow


def _start_up(bench: Bench) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, numpy = Path(scratch), package(pins.NUMPY)
        shutil.copy(numpy, shutil.copytree(stock_pyodide(), folder / "runtime"))
        (folder / "index.html").write_text(PLAIN_PAGE.replace("NUMPY", numpy.name))
        with serving(folder) as server:
            rounds = [
                (*_visits(bench, bench.address + LINK), *_visits(bench, server.address))
                for _ in range(ROUNDS)
            ]
    medians = [*map(statistics.median, zip(*rounds, strict=True))]
    for visit, ours, plain in zip(VISITS, medians, medians[len(VISITS) :], strict=False):
        yield faster(f"Link to first result, {visit}", ours, "stock Pyodide and numpy", plain, 2)


def _visits(bench: Bench, link: str) -> list[float]:
    """Seconds to the result in a new profile on disk, and then in new tabs of that profile."""
    seconds = []
    with tempfile.TemporaryDirectory() as profile, with_profile(bench.browser, profile) as context:
        context.add_init_script(NOTE_WHEN_DONE)
        for _ in VISITS:
            with context.new_page() as page:
                page.wait_for_timeout(REST_MS)
                page.goto(link)
                done = page.wait_for_function("() => window.doneAt", polling=500)
                seconds.append(done.json_value() / 1000)
                if page.query_selector("#offline"):
                    page.wait_for_selector("[data-readiness=ready]")
                page.wait_for_timeout(REST_MS)
    return seconds


def _long_run(bench: Bench) -> Iterator[Row]:
    page = bench.page
    page.evaluate(SETTLED)
    page.goto(f"{bench.address}{LINK}&method=montecarlo&trials=1000000000")
    page.locator(".canvas").first.scroll_into_view_if_needed()
    longest, stop = page.evaluate(LONG_RUN)
    # The browser reports only tasks of 50 ms or more.
    shown = f"{longest:.0f} ms" if longest else "under 50 ms"
    yield Row("Longest main-thread task in a long run", shown, "", "≤ 100 ms", longest <= 100)
    yield at_most("Stop, to the settled page", stop, 200, "ms")


def _long_sitting(bench: Bench) -> Iterator[Row]:
    bench.restart()
    page = bench.page
    devtools = page.context.new_cdp_session(page)

    def usage_after(start: int, stop: int) -> list[float]:
        page.evaluate(RECOMPUTE, [start, stop])
        wait_for_result(page)
        wait_for_charts(page)
        devtools.send("HeapProfiler.collectGarbage")
        return [
            bench.memory(),
            bench.python("import gc; gc.collect(); len(gc.get_objects())"),
            devtools.send("Runtime.getHeapUsage")["usedSize"] / MEGABYTE,
            devtools.send("Memory.getDOMCounters")["nodes"],
        ]

    before, after = usage_after(0, 200), usage_after(200, 200 + RECOMPUTATIONS)
    names = ["WebAssembly memory (MB)", "Python objects", "JavaScript heap (MB)", "DOM nodes"]
    for name, early, late in zip(names, before, after, strict=True):
        what = f"{name} after {RECOMPUTATIONS:,} more recomputations"
        yield Row(
            what,
            f"{round(late, 1):,}",
            f"before: {round(early, 1):,}",
            "within 5%",
            late <= 1.05 * early,
        )
