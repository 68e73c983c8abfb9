"""How much a made hand should put in against a draw, with the cards face up."""

from pyapp.core.tool import Change, Tool
from pyapp.forms.carried import for_fields, to_heads_up_form
from pyapp.forms.pasting import absorb
from pyapp.tools.potcontrol.examples import EXAMPLES
from pyapp.tools.potcontrol.fields import FIELDS
from pyapp.tools.potcontrol.solve import explore, result, solve
from pyapp.tools.potcontrol.view import view
from pyapp.words import say


def _receive(value: object) -> Change:
    return for_fields(FIELDS, to_heads_up_form(value), betting="pot", bets="", cap="")


TOOL = Tool(
    title=say("Pot control"),
    question=say("How much should a made hand put in against a draw?"),
    order=5,
    fields=FIELDS,
    examples=EXAMPLES,
    solve=solve,
    result=result,
    view=view,
    explore=explore,
    receive=_receive,
    absorb=absorb,
)
