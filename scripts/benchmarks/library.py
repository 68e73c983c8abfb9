"""Adding a folder of 100,000 nine-seat hands to the library, and opening that library again.

Set LIBRARY_HANDS for a smaller folder. The targets for time shrink with it.
"""

import os
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from scripts.benchmarks.harness import Bench, Row, at_most, duration
from scripts.browsing import wait_for_charts, wait_for_result

HANDS = int(os.environ.get("LIBRARY_HANDS", 100_000))
HANDS_A_FILE = 100

SHOWN = """(text) => document.querySelector("#results").textContent.includes(text)"""
OPEN = """() => new Promise((resolve) => {
    const start = performance.now();
    new MutationObserver(() => {
        if (document.querySelector("[data-block=leaks]"))
            resolve((performance.now() - start) / 1000);
    }).observe(document, { subtree: true, childList: true });
    location.hash = "#/review?library=yes";
})"""

AS_IF_JUDGED = """
import gc, numpy
from dataclasses import replace
from pyapp.tools.review.habits import DECISION
from pyapp.tools.review.library.entries import Packed
from pyapp.tools.review.library.holdings import DIGEST, Library
library = next(it for it in gc.get_objects() if type(it) is Library and it.digests)
stamps = []
for digest in library.digests.values():
    rows = numpy.zeros(digest.hands * 3 // 2, DECISION)
    at = numpy.arange(len(rows)) + len(stamps)
    rows["hand"], rows["spot"], rows["seat"] = numpy.arange(len(rows)) * 2 // 3, at % 9, at % 10
    rows["habit"] = rows["blinds"] = (at % 13 == 0) * (1 + at % 11)
    columns = {"decisions": rows.tobytes(), "winnings": bytes(8 * digest.hands)}
    whole = replace(digest, seen=digest.hands, **columns)
    stamps.append((DIGEST + digest.key, Packed(whole, b"").stamp))
json.dumps([(key, len(stamp)) for key, stamp in stamps])
"""
"""Judging would take hours, so each digest is filled to the size that it would have then."""
WRITE = """async (entries) => {
    const { serve } = await import(new URL("library.js", location.href));
    const data = pyodide.runPython("b''.join(stamp for _, stamp in stamps)").toJs();
    await serve({ type: "write", expected: [], entries: JSON.parse(entries) }, data);
}"""


def write_folder(folder: Path, hands: int) -> None:
    """Three sites' tournaments, from 100 big blinds down to 10, twenty a night."""
    writers = import_module("tests.reading.histories.writers")
    simulation = import_module("tests.tools.review.simulation")
    played = [[*simulation.deep_to_short(Random(seed), HANDS_A_FILE)] for seed in range(10)]
    sites = writers.pokerstars, writers.ggpoker, writers.winamax
    for index in range(hands // HANDS_A_FILE):
        start = datetime(2026, 1, 1, 18) + timedelta(days=index // 20, minutes=index % 20)
        own = [
            replace(
                hand,
                id=str(250_000_000_000 + index * HANDS_A_FILE + at),
                time=str(start + timedelta(minutes=at)),
                tournament=str(3_400_000 + index),
            )
            for at, hand in enumerate(played[index % len(played)])
        ]
        text = writers.written(sites[index % len(sites)], own)
        (folder / f"{index}.txt").write_text(text, encoding="utf-8")


def measure(bench: Bench) -> Iterator[Row]:
    page, share = bench.page, HANDS / 100_000
    with TemporaryDirectory() as folder:
        write_folder(Path(folder), HANDS)
        page.evaluate("location.hash = '#/review?library=yes'")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Add a folder").click()
        start = perf_counter()
        chooser.value.set_files(folder)
        page.wait_for_function(SHOWN, arg=f"Added {HANDS:,} hands", timeout=900_000, polling=100)
        seconds, workers, memory = perf_counter() - start, len(page.workers), bench.memory()
    page.get_by_role("button", name="Stop", exact=True).click()
    wait_for_result(page)
    yield at_most(f"Adding {HANDS:,} hands to the library", seconds, 180 * share, "s")
    yield at_most(f"… the memory of its {workers} workers", memory, 400, "MB")
    page.workers[0].evaluate(WRITE, bench.python(AS_IF_JUDGED))
    page.goto(f"{bench.address}#/icm")
    page.reload()
    wait_for_result(page)
    wait_for_charts(page)
    again = page.evaluate(OPEN)
    yield Row("… opened again after a reload, all judged", duration(again), "", "≤ 2 s", again <= 2)
