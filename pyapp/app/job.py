"""One scenario on its way to a result. The page, the command and `run` all go through here."""

from typing import Any

from pyapp.core.fields import Texts
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Progress, Work
from pyapp.core.tool import load_tool
from pyapp.steps import finish
from pyapp.view.plain import plain
from pyapp.words import say


class Job:
    def __init__(self, name: str, texts: Texts) -> None:
        self.tool = load_tool(name)
        self.inputs = Inputs(self.tool.fields, texts)

    def work(self, explore: bool) -> Work[Any, Any]:
        """Solve, and with `explore` go on to the stages that only the view needs."""
        self.tool.texts_to_solve(self.inputs.texts)
        solution = yield from self.tool.solve(self.inputs)
        if not (explore and self.tool.explore):
            return solution
        yield Progress(say("Finishing"), 0, lambda: solution, urgent=True)
        return (yield from self.tool.explore(solution))

    def adjusted(self, solution: Any) -> Any:
        return self.tool.adjust(solution, self.inputs) if self.tool.adjust else solution

    def result(self, solution: Any = None) -> dict[str, Any]:
        if solution is None:
            solution = finish(self.work(explore=False))
        solution = self.adjusted(solution)
        result: dict[str, Any] = plain({**self.tool.result(solution), "notes": self.inputs.notes})
        return result
