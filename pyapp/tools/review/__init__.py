"""A file of hands: which of the user's decisions were mistakes, and their cost."""

from pyapp.core.tool import Tool
from pyapp.tools.review.edits import EDITS, absorb, receive
from pyapp.tools.review.examples import EXAMPLES
from pyapp.tools.review.fields import FIELDS
from pyapp.tools.review.results import result
from pyapp.tools.review.solve import explore, solve
from pyapp.tools.review.view import summary, view
from pyapp.words import say

TOOL = Tool(
    title=say("Review"),
    question=say("Where did I go wrong last night?"),
    order=3,
    group="review",
    fields=FIELDS,
    examples=EXAMPLES,
    solve=solve,
    explore=explore,
    explores_at_length=True,
    result=result,
    view=view,
    summary=summary,
    absorb=absorb,
    edits=EDITS,
    receive=receive,
)
