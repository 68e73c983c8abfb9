"""Preflop with overcalls: four seats, and nine with all-ins alone and with raises."""

import json
from collections.abc import Iterator

from scripts.benchmarks.harness import Bench, Row, at_most, duration, within

NINE = {"bb_ante": "1", "payouts": "30 20 14 10 8 6 5 4 3"}
WITH_RAISES = NINE | {"stacks": "22 15 31 18 25 12 20 28 17", "opens": "2x"}
SCENARIOS = (
    ("four seats on the bubble", {"stacks": "25 15 8 12", "payouts": "500 300 200"}, 0.5),
    ("nine seats, all-ins alone", NINE | {"stacks": "12 5 20 8 15 3 10 18 7"}, 3),
    ("nine seats with raises", WITH_RAISES, 15),
)

FIRST_ANSWER = """
def first_answer(fields):
    start = perf_counter()
    for progress in Job("preflop", fields).work(explore=False):
        if getattr(progress, "partial", None):
            return [perf_counter() - start, progress.partial().solution.gap]
"""
"""For the worker: the seconds to the first partial solution, and its gap."""


def measure(bench: Bench) -> Iterator[Row]:
    timings = [bench.scenario("preflop", fields, repeats=2) for _, fields, _ in SCENARIOS]
    for (what, _, limit), timing in zip(SCENARIOS, timings, strict=True):
        yield within(f"Preflop, {what}", timing.answer, limit, timing.native_answer)
    yield at_most("Preflop, memory with raises", bench.memory(), 300, "MB")
    first = bench.python(f"{FIRST_ANSWER}\njson.dumps(first_answer({WITH_RAISES!r}))")
    seconds, gap = json.loads(first)
    what = "Preflop, the first answer with raises"
    yield Row(what, duration(seconds), f"its gap is {gap:.0%}", "≤ 2.00 s", seconds <= 2)
    longest = max(timing.longest_step for timing in timings)
    yield at_most("Preflop, longest step", 1000 * longest, 50, "ms")
