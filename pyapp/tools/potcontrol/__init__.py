"""How much a made hand should put in against a draw, with the cards face up or hidden."""

from pyapp.core.tool import Tool
from pyapp.forms.pasting import absorb
from pyapp.tools.potcontrol import either
from pyapp.tools.potcontrol.examples import EXAMPLES
from pyapp.tools.potcontrol.fields import FIELDS, receive
from pyapp.words import say

TOOL = Tool(
    title=say("Pot control"),
    question=say("How much should a made hand put in against a draw?"),
    order=5,
    fields=FIELDS,
    examples=EXAMPLES,
    solve=either.solve,
    result=either.result,
    view=either.view,
    explore=either.explore,
    receive=receive,
    edits={"ranges": either.with_ranges},
    summary=either.summary,
    absorb=absorb,
)
