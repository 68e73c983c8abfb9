"""Reviewing 150 nine-seat hands with prizes in the browser, beside the same code run natively."""

import json
from collections.abc import Iterator
from inspect import getsource
from time import perf_counter

from pyapp.app.session import Session
from scripts.benchmarks.harness import Bench, Row, at_most, within
from scripts.benchmarks.histories import full_tables

HANDS = 150


def time_review(fields: dict[str, str]) -> tuple[float, float, float]:
    """Seconds to the first verdict, to the last, and of the longest step, with every view drawn."""
    session, start = Session(), perf_counter()
    show = {"type": "show", "id": 1, "tool": "review", "focus": {}, "language": "en"}
    session.answer(json.dumps(show | {"fields": fields}))
    first, longest = 0.0, 0.0
    while session.is_working():
        before = perf_counter()
        update = session.step()
        longest = max(longest, perf_counter() - before)
        if not first and '"id": "decisions"' in update:
            first = perf_counter() - start
    assert first, "No decision was shown."
    return first, perf_counter() - start, longest


def measure(bench: Bench) -> Iterator[Row]:
    final_table = {"hands": full_tables(HANDS), "payouts": "500 300 200"}
    prizes = "2000 1400 1000 750 560 420 320 240 180\n" + "140 x 9"
    bubble = final_table | {"payouts": prizes.replace(" ", "\n", 8), "total_chips": "600000"}
    for what, fields in {"one table": final_table, "about 27 left": bubble}.items():
        bench.restart()
        bench.python(getsource(time_review))
        bench.page.workers[-1].evaluate(
            "text => pyodide.globals.set('arguments', text)", json.dumps(fields)
        )
        timed = bench.python("json.dumps(time_review(json.loads(arguments)))")
        (first, whole, step), native = json.loads(timed), time_review(fields)
        yield within(f"Review of {HANDS} nine-seat hands, {what}", whole, 60, native[1])
        yield within("… its first verdict", first, 3, native[0])
        yield at_most("… its memory", bench.memory(), 300, "MB")
        yield at_most("… its longest step", 1000 * step, 50, "ms")
