"""One tool in two forms, which share their fields. The second is loaded at its first use."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pyapp.core.inputs import Inputs
from pyapp.core.tool import Tool


def either(
    usual: Tool[Any],
    usual_solution: type,
    other: Callable[[], Tool[Any]],
    is_other: Callable[[Inputs], bool],
) -> Tool[Any]:
    """The inputs choose the form that solves, and a solution goes back to the one that made it."""

    def by_solution(part_of: Callable[[Tool[Any]], Any]) -> Callable[..., Any]:
        def run(solution: Any, *more: Any) -> Any:
            part = part_of(usual if isinstance(solution, usual_solution) else other())
            return part and part(solution, *more)

        return run

    def edit(kind: str) -> Callable[..., Any]:
        return by_solution(lambda tool: tool.edits[kind])

    return replace(
        usual,
        solve=lambda inputs: (other() if is_other(inputs) else usual).solve(inputs),
        explore=by_solution(lambda tool: tool.explore),
        result=by_solution(lambda tool: tool.result),
        view=by_solution(lambda tool: tool.view),
        summary=by_solution(lambda tool: tool.summary),
        fetch=by_solution(lambda tool: tool.fetch),
        edits={kind: edit(kind) for kind in usual.edits},
    )
