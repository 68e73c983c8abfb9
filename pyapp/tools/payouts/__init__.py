"""Designing a prize table, or fitting the models to an existing one."""

from dataclasses import replace

from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Change, Event, Tool
from pyapp.forms.carried import Prizes
from pyapp.forms.pasting import absorber
from pyapp.reading.numbers.currency import currency_of
from pyapp.tools.payouts.examples import EXAMPLES
from pyapp.tools.payouts.fields import FIELDS
from pyapp.tools.payouts.solve import Design, Solution, result, solve
from pyapp.tools.payouts.view.table import summary, view
from pyapp.words import say


def _absorb(texts: Texts, name: str, text: str) -> Change | None:
    """Shares from the home page arrive in a field that may be hidden."""
    change = absorber(stacks=(), prizes=("fit", "shares"), total_chips=None)(texts, name, text)
    if name != "shares":
        return change
    change = change or Change({})
    return replace(change, fields={**change.fields, "model": "shares", "fit": ""})


def _carry(solution: Solution, texts: Texts, event: Event) -> Carry:
    currency = (
        solution.event.currency if isinstance(solution, Design) else currency_of(texts["fit"])
    )
    notices = []
    if isinstance(solution, Design) and solution.event.bounty:
        notices.append(say("The bounties are not in these prizes. Enter those still to be won."))
    return Carry(event["to"], Prizes(solution.prizes, currency), notices)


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
    absorb=_absorb,
    edits={"carry": _carry},
)
