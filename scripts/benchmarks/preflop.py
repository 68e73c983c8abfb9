"""Preflop: all-ins alone, and the trees that suit the stacks, from three seats to nine."""

import json
from collections.abc import Iterator

from scripts.benchmarks.harness import Bench, Row, at_most, duration, within

PRIZES = {"payouts": "30 20 14 10 8 6 5 4 3"}
PUSHES = (
    ("four seats on the bubble", {"stacks": "25 15 8 12", "payouts": "500 300 200"}, 0.5),
    ("nine seats", PRIZES | {"stacks": "12 5 20 8 15 3 10 18 7", "bb_ante": "1"}, 3),
)
FIVE_WAY = PUSHES[1][1] | {"played": "allin/fold/allin/allin/fold/allin/fold/fold/allin"}
"""As a pasted hand fills the fields, with the tree that suits the stacks."""
NINE = {"stacks": "40 x 9", "bb_ante": "1"}
SUITED = (
    ("three seats at 25 big blinds", {"stacks": "25 25 25"}, 0.5, 1.5, 100),
    ("six seats at 100", {"stacks": "100 x 6", "opens": "2.25x"}, 2, 10, 250),
    ("nine seats at 40", NINE, 3, 20, 350),
    ("nine seats at 40, with prizes", NINE | PRIZES, 3, 20, 350),
)
"""With the limits of the first answer and the last, in seconds, and of memory."""

FIRST_ANSWER = """
from pyapp.app.job import Job
def first_answer(fields):
    start = perf_counter()
    for progress in Job("preflop", fields).work(explore=False):
        if getattr(progress, "partial", None):
            return [perf_counter() - start, progress.partial().solution.gap]
"""
"""For the worker: the seconds to the first partial solution, and its gap."""


def measure(bench: Bench) -> Iterator[Row]:
    longest = 0.0
    for what, fields, limit in PUSHES:
        timing = bench.scenario("preflop", fields | {"opens": "none"}, repeats=2)
        yield within(f"Preflop, all-ins, {what}", timing.answer, limit, timing.native_answer)
    timing = bench.scenario("preflop", FIVE_WAY, repeats=2)
    yield within("Preflop, a five-way all-in at nine seats", timing.answer, 5, timing.native_answer)
    own = FIVE_WAY | {"hero": "BB", "cards": "AJo"}
    seconds, _ = _first_answer(bench, own)
    yield at_most("… the verdict on the user's own call", seconds, 5, "s")
    for what, table, first_limit, limit, megabytes in SUITED:
        bench.restart()
        fields = table | {"accuracy": "0.5%"}
        timing = bench.scenario("preflop", fields, repeats=1)
        longest = max(longest, timing.longest_step)
        seconds, gap = _first_answer(bench, fields)
        yield Row(
            f"Preflop, {what}: first answer",
            duration(seconds),
            f"its gap is {gap:.0%}",
            f"≤ {duration(first_limit)}",
            seconds <= first_limit,
        )
        yield within(f"Preflop, {what}", timing.answer, limit, timing.native_answer)
        yield at_most(f"Preflop, {what}: memory", bench.memory(), megabytes, "MB")
    yield at_most("Preflop, longest step", 1000 * longest, 50, "ms")


def _first_answer(bench: Bench, fields: dict[str, str]) -> tuple[float, float]:
    seconds, gap = json.loads(bench.python(f"{FIRST_ANSWER}\njson.dumps(first_answer({fields!r}))"))
    return seconds, gap
