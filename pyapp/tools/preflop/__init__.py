"""Before the flop: which hands should raise, push, call or fold."""

from pyapp.core.tool import Tool
from pyapp.panels.live_table import LIVE_TABLE
from pyapp.tools.preflop.edits import EDITS, absorb, receive
from pyapp.tools.preflop.examples import EXAMPLES
from pyapp.tools.preflop.fields import FIELDS
from pyapp.tools.preflop.solve import adjust, explore, result, solve
from pyapp.tools.preflop.view import summary, view
from pyapp.words import say

TOOL = Tool(
    title=say("Preflop"),
    question=say("Should I raise, push, call or fold?"),
    order=0,
    group="play",
    fields=FIELDS,
    examples=EXAMPLES,
    solve=solve,
    result=result,
    view=view,
    explore=explore,
    adjust=adjust,
    summary=summary,
    absorb=absorb,
    edits=EDITS,
    entry=LIVE_TABLE,
    receive=receive,
)
