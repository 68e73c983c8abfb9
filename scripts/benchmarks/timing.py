"""Times one scenario. The same source runs natively and in the page's worker."""

import json
from itertools import pairwise
from time import perf_counter

from pyapp.app.job import Job
from pyapp.app.session import Session
from pyapp.steps import finish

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
    start = perf_counter()
    finish(Job(tool, fields).work(explore=False))
    answer = perf_counter() - start

    session = Session()
    show = {"type": "show", "id": 1, "tool": tool, "fields": fields, "focus": {}, "language": "en"}
    request = json.dumps(show)
    marks = [perf_counter()]
    session.answer(request)
    while session.is_working():
        marks.append(perf_counter())
        session.step()
    marks.append(perf_counter())
    steps = [after - before for before, after in pairwise(marks)]
    return {"answer": answer, "whole": marks[-1] - marks[0], "longest_step": max(steps)}
