"""The scenarios that `deal` offers. It opens on the first."""

from pyapp.core.tool import Example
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
    Example(
        say("With bounties"),
        say("The bounties still on their heads are split too, by chips."),
        {"stacks": "50000 30000 20000", "payouts": "900 600 400", "bounties": "250 150 100"},
    ),
)
