"""What every benchmark measures with, and the rows that it reports."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import Any

from playwright.sync_api import Browser, Page

from scripts.benchmarks import timing
from scripts.browsing import wait_for_charts, wait_for_result

ROOT = Path(__file__).parents[2]
MEGABYTE = 1e6

INSTALL_THE_REST = """async () => {
    const { install } = await import(new URL("python.js", location.href));
    const { onDemand } = await (await fetch("runtime.json")).json();
    for (const [name, { path }] of Object.entries(onDemand))
        await install(pyodide, name, await fetch(`../../../${path}`));
}"""
"""Code that is run straight in the worker cannot wait for what loads on demand."""


@dataclass(frozen=True)
class Row:
    what: str
    ours: str
    peer: str = ""
    target: str = ""
    met: bool | None = None


@dataclass(frozen=True)
class Timing:
    """Seconds in the browser, from the fields' texts."""

    answer: float
    """To the solution that the result is made from."""
    whole: float
    """To the finished view, with every later stage and the partial views on the way."""
    longest_step: float
    native_answer: float
    native_whole: float


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def within(what: str, seconds: float, limit: float, native: float) -> Row:
    """A time limit in the browser. The peer is the same code run natively."""
    peer = f"native {duration(native)}; {seconds / native:.1f} × that"
    return Row(what, duration(seconds), peer, f"≤ {duration(limit)}", seconds <= limit)


def faster(what: str, seconds: float, peer: str, peer_seconds: float, times: float) -> Row:
    ratio = peer_seconds / seconds
    beside = f"{peer} {duration(peer_seconds)}; {ratio:,.1f} × as fast"
    return Row(what, duration(seconds), beside, f"≥ {times:,g} ×", ratio >= times)


def at_most(what: str, value: float, limit: float, unit: str) -> Row:
    return Row(what, f"{value:,.4g} {unit}", "", f"≤ {limit:,g} {unit}", value <= limit)


def best_time(work: Callable[[], object], repeats: int = 3) -> float:
    def once() -> float:
        start = perf_counter()
        work()
        return perf_counter() - start

    return min(once() for _ in range(repeats))


class Bench:
    def __init__(self, browser: Browser, site: Path, address: str) -> None:
        self.browser = browser
        self.site = site
        """The built site's folder, for `scripts/shipped.mjs`."""
        self.address = address
        self.page: Page = self._open()

    def restart(self) -> None:
        """A new page and worker, so that `memory` starts again."""
        self.page.context.close()
        self.page = self._open()

    def python(self, code: str) -> Any:
        """Runs code in the page's worker. Its last expression must be a number or a string."""
        return self.page.workers[0].evaluate("code => pyodide.runPython(code)", code)

    def memory(self) -> float:
        """Megabytes of WebAssembly memory, which never shrinks: the sum of each worker's peak."""
        size = "globalThis.pyodide?._module.HEAPU8.length ?? 0"
        return float(sum(worker.evaluate(size) for worker in self.page.workers) / MEGABYTE)

    def scenario(self, tool: str, fields: dict[str, str], repeats: int = 3) -> Timing:
        self.page.workers[0].evaluate(
            "text => pyodide.globals.set('arguments', text)", json.dumps([tool, fields, repeats])
        )
        browser = json.loads(self.python("json.dumps(time_scenario(*json.loads(arguments)))"))
        native = timing.time_scenario(tool, fields, min(repeats, 2))
        return Timing(**browser, native_answer=native["answer"], native_whole=native["whole"])

    def _open(self) -> Page:
        self.page = self.browser.new_context(service_workers="block").new_page()
        # The page's watchdog would replace a worker that a long timing keeps silent.
        self.page.add_init_script("window.setInterval = () => 0")
        self.page.goto(f"{self.address}#/icm")
        wait_for_result(self.page)
        wait_for_charts(self.page)
        self.page.workers[0].evaluate(INSTALL_THE_REST)
        self.python(Path(timing.__file__).read_text(encoding="utf-8"))
        return self.page
