"""Times one scenario. The same source runs natively and in the page's worker."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from itertools import pairwise
from time import perf_counter
from typing import Any

from pyapp.app.session import Session
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work
from pyapp.core.tool import load_tool

LONG_SECONDS = 2


def time_scenario(tool: str, fields: dict[str, str], repeats: int) -> dict[str, float]:
    """The least of each figure over the repeats, after one run that imports and warms up.

    A long run is not repeated, since warming up is a small part of it.
    """
    runs = [_once(tool, fields)]
    if runs[0]["answer"] < LONG_SECONDS:
        runs = [_once(tool, fields) for _ in range(repeats)]
    return {name: min(run[name] for run in runs) for name in runs[0]}


def _once(tool: str, fields: dict[str, str]) -> dict[str, float]:
    """One run as the page makes it. The answer's time is the part of it spent in `solve`."""
    session = Session()
    show = {"type": "show", "id": 1, "tool": tool, "fields": fields, "focus": {}, "language": "en"}
    request = json.dumps(show)
    with _timing_solve(tool) as solving:
        marks = [perf_counter()]
        session.answer(request)
        while session.is_working():
            marks.append(perf_counter())
            update = session.step()
            if '"state": "waiting"' in update:
                session.answer(json.dumps(show | {"type": "resume"}))
            assert '"state": "error"' not in update, update
        marks.append(perf_counter())
    steps = [after - before for before, after in pairwise(marks)]
    return {"answer": sum(solving), "whole": marks[-1] - marks[0], "longest_step": max(steps)}


@contextmanager
def _timing_solve(name: str) -> Iterator[list[float]]:
    """The seconds of each stretch of the tool's `solve` that runs meanwhile."""
    tool, seconds = load_tool(name), []

    def solve(inputs: Inputs) -> Work[Any, Any]:
        start, work = perf_counter(), tool.solve(inputs)
        while True:
            try:
                report = next(work)
            except StopIteration as end:
                return end.value
            finally:
                seconds.append(perf_counter() - start)
            yield report
            start = perf_counter()

    module = vars(import_module(f"pyapp.tools.{name}"))
    module["TOOL"] = replace(tool, solve=solve)
    try:
        yield seconds
    finally:
        module["TOOL"] = tool
