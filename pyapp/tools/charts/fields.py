"""The fields of `charts`."""

from pyapp.core.fields import choice_field
from pyapp.games.charts import DEPTHS
from pyapp.words import say

FORMAT = choice_field(
    "format",
    say("Format"),
    say("Eight and nine seats have a big-blind ante. The others have no ante."),
    {
        "headsup": say("Heads-up"),
        "spin": say("Spin"),
        "six": say("6-max"),
        "eight": say("8-max"),
        "nine": say("9-max"),
    },
    default="nine",
)
DEPTH = choice_field(
    "depth",
    say("Stacks"),
    say("Everyone's stack before posting, in big blinds."),
    {str(depth): say("{depth:count} BB", depth=depth) for depth in DEPTHS},
    default="30",
)
FIELDS = (FORMAT, DEPTH)
