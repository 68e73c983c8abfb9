"""Reading long lists in the browser, beside the same code run natively."""

import json
from collections.abc import Iterator
from inspect import getsource
from itertools import pairwise
from random import Random
from string import ascii_lowercase
from time import perf_counter

from pyapp.reading.lists.readers import read_prizes, read_stacks
from scripts.benchmarks.harness import ROOT, Bench, Row, at_most, within

LINES = 100_000

_IN_WORKER = """
from pyapp.reading.lists.readers import read_prizes, read_stacks
json.dumps(time_reading(*json.loads(arguments)))
"""


def time_reading(text: str, prizes: bool) -> tuple[float, float]:
    """The least of three runs' seconds, and of their longest steps. This runs in the worker too."""
    read = read_prizes if prizes else read_stacks
    totals, steps = [], []
    for _ in range(3):
        marks = [perf_counter(), *(perf_counter() for _ in read(text, [])), perf_counter()]
        totals.append(marks[-1] - marks[0])
        steps.append(max(after - before for before, after in pairwise(marks)))
    return min(totals), min(steps)


def measure(bench: Bench) -> Iterator[Row]:
    bench.python(getsource(time_reading))
    longest_step = 0.0
    for what, text, limit in _texts():
        arguments = (text, "prizes" in what)
        bench.page.workers[-1].evaluate(
            "text => pyodide.globals.set('arguments', text)", json.dumps(arguments)
        )
        seconds, step = json.loads(bench.python(_IN_WORKER))
        yield within(f"Reading {what}", seconds, limit, time_reading(*arguments)[0])
        longest_step = max(longest_step, step)
    yield at_most("Reading: the longest step", 1000 * longest_step, 50, "ms")


def _texts() -> Iterator[tuple[str, str, float]]:
    random = Random(0)
    stacks = sorted((random.randrange(1000, 10**6) for _ in range(LINES)), reverse=True)
    names = ["".join(random.choices(ascii_lowercase, k=7)).title() for _ in stacks]
    layouts = {
        "plain numbers": ("", "{stack}"),
        "named stacks": ("", "{name} {stack:,}"),
        "numbered players": ("", "Player {rank} {stack}"),
        "rows from a lobby": ("Rank\tPlayer\tChips\n", "{rank}\t{name}\t{stack:,}"),
        "rows of quoted CSV": ("Name,Chips\n", '{name},"{stack:,}"'),
        "prizes with their places": ("", "{rank}: ${stack:,}"),
    }
    for what, (header, layout) in layouts.items():
        lines = [
            layout.format(rank=rank, name=name, stack=stack)
            for rank, (name, stack) in enumerate(zip(names, stacks, strict=True), 1)
        ]
        yield f"{LINES:,} {what}", header + "\n".join(lines), 1.0
    hand = (ROOT / "tests" / "samples" / "ggpoker.txt").read_text(encoding="utf-8")
    yield f"{LINES:,} lines of hand histories", hand * (LINES // hand.count("\n")), 0.5
    ten = zip(names[:10], stacks, strict=False)
    yield "10 named stacks", "\n".join(f"{name}: {stack}" for name, stack in ten), 0.002
