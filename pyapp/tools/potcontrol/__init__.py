"""How much a made hand should put in against a draw, with the cards face up."""

from pyapp.core.tool import Tool
from pyapp.forms.pasting import absorb
from pyapp.tools.potcontrol.examples import EXAMPLES
from pyapp.tools.potcontrol.face_down import with_ranges
from pyapp.tools.potcontrol.fields import FIELDS, receive
from pyapp.tools.potcontrol.solve import explore, result, solve
from pyapp.tools.potcontrol.view import summary, view
from pyapp.words import say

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
    receive=receive,
    edits={"ranges": with_ranges},
    summary=summary,
    absorb=absorb,
)
