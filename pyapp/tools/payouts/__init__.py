"""payouts: designing a prize table, or fitting the models to an existing one."""

from typing import Any

from pyapp.core.fields import Texts
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work
from pyapp.core.tool import Carry, Event, Focus, Tool
from pyapp.forms.carried import Prizes
from pyapp.forms.pasting import absorber
from pyapp.tools.payouts.design import Design, design_result, design_table
from pyapp.tools.payouts.examples import EXAMPLES
from pyapp.tools.payouts.fields import FIELDS, FIT
from pyapp.tools.payouts.fit import Fitted, fit_result, fit_table, fit_view
from pyapp.tools.payouts.view import design_view
from pyapp.view.blocks import Block
from pyapp.words import say

Solution = Design | Fitted


def _solve(inputs: Inputs) -> Work[Solution, Solution]:
    if inputs.given(FIT):
        return (yield from fit_table(inputs))
    return (yield from design_table(inputs))


def _result(solution: Solution) -> dict[str, Any]:
    return fit_result(solution) if isinstance(solution, Fitted) else design_result(solution)


def _view(solution: Solution, focus: Focus) -> list[Block]:
    return fit_view(solution, focus) if isinstance(solution, Fitted) else design_view(solution)


def _carry(solution: Solution, _texts: Texts, event: Event) -> Carry:
    return Carry(event["to"], Prizes(solution.prizes))


TOOL = Tool[Solution](
    title=say("Prize table"),
    question=say("How should the prize pool be paid out?"),
    order=3,
    fields=FIELDS,
    examples=EXAMPLES,
    solve=_solve,
    result=_result,
    view=_view,
    absorb=absorber(stacks=(), prizes=("fit",), total_chips=None),
    edits={"carry": _carry},
)
