"""What each stack is worth in prize money."""

from pyapp.core.tool import Change, Tool
from pyapp.forms.carried import for_fields, to_players_form
from pyapp.forms.pasting import absorber
from pyapp.forms.players import fill_from_hand
from pyapp.tools.icm.examples import EXAMPLES
from pyapp.tools.icm.fields import FIELDS
from pyapp.tools.icm.next_tools import carry
from pyapp.tools.icm.solve import adjust, explore, result, solve
from pyapp.tools.icm.view import summary, view
from pyapp.words import say


def _receive(value: object) -> Change:
    """Another tournament is valued exactly, with its own best fit."""
    return for_fields(FIELDS, to_players_form(value), method="", trials="", seed="", gamma="")


TOOL = Tool(
    title=say("ICM"),
    question=say("What is each stack worth?"),
    order=1,
    fields=FIELDS,
    examples=EXAMPLES,
    solve=solve,
    result=result,
    view=view,
    explore=explore,
    adjust=adjust,
    summary=summary,
    group="run",
    absorb=absorber(on_hand=fill_from_hand),
    receive=_receive,
    edits={"carry": carry},
)
