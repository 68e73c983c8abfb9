"""Reading hand histories in the browser, beside the same code run natively."""

import json
from collections.abc import Iterator
from importlib import import_module
from inspect import getsource
from itertools import pairwise
from random import Random
from time import perf_counter
from typing import Any

from pyapp.reading.histories.reader import read_hands
from scripts.benchmarks.harness import Bench, Row, at_most, within

_IN_WORKER = """
from pyapp.reading.histories.reader import read_hands
json.dumps(time_hands(arguments))
"""


def writers_by_name() -> dict[str, Any]:
    """One for each site, layout and language."""
    return {it.__name__: it for it in import_module("tests.reading.histories.writers").WRITERS}


def full_tables(hands: int, site: str = "pokerstars") -> str:
    """Simulated nine-seat hands, as the tests write them."""
    writers = import_module("tests.reading.histories.writers")
    played = import_module("tests.tools.review.simulation").full_tables(Random(0), hands)
    return str(writers.written(writers_by_name()[site], played))


def deep_to_short(hands: int) -> str:
    """The same from 100 big blinds down to 10, with betting after the flop."""
    writers = import_module("tests.reading.histories.writers")
    played = import_module("tests.tools.review.simulation").deep_to_short(Random(0), hands)
    return str(writers.written(writers.pokerstars, played))


def time_hands(text: str) -> tuple[float, float]:
    """The seconds that reading takes, and its longest step. This runs in the worker too."""
    marks = [perf_counter(), *(perf_counter() for _ in read_hands(text, [])), perf_counter()]
    return marks[-1] - marks[0], max(after - before for before, after in pairwise(marks))


def measure(bench: Bench) -> Iterator[Row]:
    for site in sorted(writers_by_name(), key=lambda site: site == "pokerstars"):
        text = full_tables(1000, site)
        seconds, step, megabytes = _in_browser(bench, text)
        yield within(f"Reading 1,000 hands ({site})", seconds, 2, time_hands(text)[0])
    long_seconds, long_step, long_megabytes = _in_browser(bench, full_tables(10_000))
    yield at_most("Reading 10,000 hands: time", long_seconds / seconds, 10, "× that of 1,000")
    yield at_most("Reading 10,000 hands: memory", long_megabytes / megabytes, 10, "× that of 1,000")
    yield at_most("Reading hands: the longest step", 1000 * max(step, long_step), 50, "ms")


def _in_browser(bench: Bench, text: str) -> tuple[float, float, float]:
    """In a new worker, so the time includes compiling the patterns. Memory is the worker's all."""
    bench.restart()
    bench.python(getsource(time_hands))
    bench.page.workers[-1].evaluate("text => pyodide.globals.set('arguments', text)", text)
    seconds, step = json.loads(bench.python(_IN_WORKER))
    return seconds, step, bench.memory()
