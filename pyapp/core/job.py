"""One scenario on its way to a result. The page, the command and `run` all go through here."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from pyapp.core.fields import Texts
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Progress, Work
from pyapp.core.tool import load_tool
from pyapp.steps import finish
from pyapp.words import Message, render, say


class Job:
    def __init__(self, name: str, texts: Texts) -> None:
        self.tool = load_tool(name)
        self.inputs = Inputs(self.tool.fields, texts)

    def work(self, explore: bool) -> Work[Any, Any]:
        """Solve, and with `explore` go on to the stages that only the view needs."""
        solution = yield from self.tool.solve(self.inputs)
        if not (explore and self.tool.explore):
            return solution
        yield Progress(say("Finishing"), 0, lambda: solution, urgent=True)
        return (yield from self.tool.explore(solution))

    def result(self, solution: Any = None) -> dict[str, Any]:
        if solution is None:
            solution = finish(self.work(explore=False))
        result: dict[str, Any] = plain({**self.tool.result(solution), "notes": self.inputs.notes})
        return result


def plain(value: Any, language: str = "en") -> Any:
    """JSON values: lists for arrays, None for NaN, and strings for messages."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Message):
        return render(value, language)
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind == "f" and not np.isfinite(value).all():
            return np.where(
                np.isfinite(value), np.asarray(value, dtype=object), np.array(None)
            ).tolist()
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: plain(item, language) for key, item in value.items()}
    return [plain(item, language) for item in value]
