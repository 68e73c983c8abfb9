"""Splitting the remaining prizes among the players who are left."""

from pyapp.core.tool import Tool
from pyapp.forms.carried import for_fields, to_players_form
from pyapp.forms.pasting import absorber
from pyapp.forms.players import fill_from_hand
from pyapp.tools.deal.examples import EXAMPLES
from pyapp.tools.deal.fields import FIELDS
from pyapp.tools.deal.solve import adjust, result, solve
from pyapp.tools.deal.view import carry, summary, view
from pyapp.words import say

TOOL = Tool(
    title=say("Deal"),
    question=say("How should we split the prizes?"),
    order=2,
    fields=FIELDS,
    examples=EXAMPLES,
    solve=solve,
    result=result,
    view=view,
    adjust=adjust,
    summary=summary,
    group="run",
    absorb=absorber(on_hand=fill_from_hand),
    receive=lambda value: for_fields(FIELDS, to_players_form(value)),
    edits={"carry": carry},
)
