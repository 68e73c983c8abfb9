"""Splitting the remaining prizes among the players who are left."""

from pyapp.core.tool import Example, Tool
from pyapp.forms.carried import for_fields, to_players_form
from pyapp.forms.pasting import absorb
from pyapp.tools.deal.solve import FIELDS, result, solve
from pyapp.tools.deal.view import carry, view
from pyapp.words import say

EXAMPLES = (
    Example(
        say("Four left"),
        say("They split the money in fives, and leave 200 and the trophy to play for."),
        {
            "stacks": "Aiko 412,000\nBen 268,000\nCarla 195,000\nDev 125,000",
            "payouts": "2500 1800 1300 1000",
            "reserve": "200",
            "unit": "5",
        },
    ),
    Example(
        say("A runaway leader"),
        say("A chip chop would pay the leader more than winning the tournament does."),
        {"stacks": "90000 5000 5000", "payouts": "500 300 200", "unit": "1"},
    ),
    Example(
        say("On the bubble"),
        say("Four are left and three are paid, so nothing is locked up yet."),
        {"stacks": "6000 4000 2500 1000", "payouts": "500 300 200", "unit": "5"},
    ),
    Example(
        say("Heads-up"),
        say("With two players, ICM and a chip chop agree."),
        {"stacks": "700000 300000", "payouts": "65% 35%", "pool": "5000", "unit": "10"},
    ),
)

TOOL = Tool(
    title=say("Deal"),
    question=say("How should we split the prizes?"),
    order=2,
    fields=FIELDS,
    examples=EXAMPLES,
    solve=solve,
    result=result,
    view=view,
    absorb=absorb,
    receive=lambda value: for_fields(FIELDS, to_players_form(value)),
    edits={"carry": carry},
)
