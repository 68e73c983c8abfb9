"""What each stack is worth in prize money."""

from pyapp.core.tool import Tool
from pyapp.forms.pasting import absorb
from pyapp.tools.icm.examples import EXAMPLES
from pyapp.tools.icm.next_tools import carry
from pyapp.tools.icm.solve import FIELDS, explore, result, solve
from pyapp.tools.icm.view import view
from pyapp.words import say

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
    absorb=absorb,
    edits={"carry": carry},
)
