"""The worked examples of `preflop`. It opens on the first."""

from pyapp.core.tool import Example
from pyapp.words import say

AVERSE = {"stacks": "12 12 12", "bb_ante": "1", "stakes": "crra", "opens": "none"}

EXAMPLES = (
    Example(
        say("Four on the bubble"),
        say("Four are left and three are paid. The big stack pushes, and few hands can call."),
        {
            "stacks": "25 15 8 12",
            "payouts": "500 300 200",
            "hero": "BB",
            "cards": "AsJh",
            "played": "allin/fold/fold",
        },
    ),
    Example(
        say("A three-way all-in"),
        say("A short stack pushes and is called. The big blind could join in, with a side pot."),
        {
            "stacks": "4 12 3 9 15 6",
            "ante": "0.125",
            "hero": "BB",
            "cards": "8d8c",
            "played": "allin/fold/fold/allin/fold",
        },
    ),
    Example(
        say("A progressive knockout"),
        say("The short stack carries a large bounty, so those who cover it call very wide."),
        {
            "stacks": "8 30 14 22",
            "bb_ante": "1",
            "payouts": "400 300 200 100",
            "bounties": "360 120 80 200",
            "bounty_paid": "50%",
            "hero": "BB",
            "cards": "Qh9h",
            "played": "allin/fold/fold",
        },
    ),
    Example(
        say("A 20-big-blind re-shove"),
        say("The button min-raises, and the small blind can push over it."),
        {
            "stacks": "20 20 20",
            "bb_ante": "1",
            "hero": "SB",
            "cards": "KcJc",
            "played": "raise 2",
        },
    ),
    Example(
        say("Defending the big blind"),
        say("Six seats at 100 big blinds. The button opens, and suited hands play a flop well."),
        {
            "stacks": "100 x 6",
            "hero": "BB",
            "cards": "7h4h",
            "played": "fold/fold/fold/raise 2.5/fold",
        },
    ),
    Example(
        say("A Spin"),
        say("Three seats, and the winner takes all, so chips count. The small blind may limp."),
        {"stacks": "15 15 15"},
    ),
    Example(
        say("Risk-averse, gamma 0.25"),
        say("A lost chip hurts more than a won chip helps, so calls are tighter than for chips."),
        AVERSE | {"gamma": "0.25"},
        {"spot": "BB v BTN"},
    ),
    Example(
        say("More so, gamma 0.5"),
        say("The same table with twice the risk aversion. The calling range shrinks again."),
        AVERSE | {"gamma": "0.5"},
        {"spot": "BB v BTN"},
    ),
)
