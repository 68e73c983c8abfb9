"""Who wins how often, in hold'em and Omaha, and whether to get all-in."""

from pyapp.core.tool import Tool
from pyapp.forms.pasting import absorb
from pyapp.tools.equity.examples import EXAMPLES
from pyapp.tools.equity.fields import FIELDS
from pyapp.tools.equity.next_tools import carry, deal_card
from pyapp.tools.equity.picker import paint_range, set_game, set_player
from pyapp.tools.equity.solve import explore, result, solve
from pyapp.tools.equity.view import summary, view
from pyapp.words import say

TOOL = Tool(
    title=say("Equity"),
    question=say("Who wins how often?"),
    order=4,
    group="play",
    fields=FIELDS,
    examples=EXAMPLES,
    solve=solve,
    result=result,
    view=view,
    explore=explore,
    summary=summary,
    absorb=absorb,
    edits={
        "player": set_player,
        "paint": paint_range,
        "game": set_game,
        "deal": deal_card,
        "carry": carry,
    },
)
