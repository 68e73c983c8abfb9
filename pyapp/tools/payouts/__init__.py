"""Designing a prize table, or fitting the models to an existing one."""

from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Event, Tool
from pyapp.forms.carried import Prizes
from pyapp.forms.pasting import absorber
from pyapp.tools.payouts.examples import EXAMPLES
from pyapp.tools.payouts.fields import FIELDS
from pyapp.tools.payouts.solve import Solution, result, solve
from pyapp.tools.payouts.view import summary, view
from pyapp.words import say


def _carry(solution: Solution, _texts: Texts, event: Event) -> Carry:
    return Carry(event["to"], Prizes(solution.prizes))


TOOL = Tool[Solution](
    title=say("Prize table"),
    question=say("How should the prize pool be paid out?"),
    order=3,
    fields=FIELDS,
    examples=EXAMPLES,
    solve=solve,
    result=result,
    view=view,
    summary=summary,
    group="run",
    absorb=absorber(stacks=(), prizes=("fit", "shares"), total_chips=None),
    edits={"carry": _carry},
)
