"""A file or a library of hands: which of the user's decisions were mistakes, and their cost."""

from pyapp.core.tool import Tool
from pyapp.tools.review import either
from pyapp.tools.review.edits import absorb, receive
from pyapp.tools.review.examples import EXAMPLES
from pyapp.tools.review.fields import FIELDS
from pyapp.tools.review.results import result
from pyapp.words import say

TOOL = Tool(
    title=say("Review"),
    question=say("Where did I go wrong last night?"),
    order=3,
    group="review",
    fields=FIELDS,
    examples=EXAMPLES,
    solve=either.solved,
    explore=either.explored,
    explores_at_length=True,
    result=result,
    view=either.blocks_of,
    summary=either.summary_of,
    absorb=absorb,
    edits=either.EDITS,
    fetch=either.fetched,
    receive=receive,
)
