"""The worked examples of the push/fold tool."""

from pyapp.core.tool import Example
from pyapp.words import say

BUBBLE = {"stacks": "25 15 8 12", "payouts": "500 300 200"}

EXAMPLES = (
    Example(
        say("Four on the bubble"),
        say("Four are left and three are paid. The big stack pushes, and few hands can call."),
        BUBBLE,
    ),
    Example(
        say("Heads-up, 10 big blinds"),
        say("The classic chart. With two players left, prizes change nothing, so chips count."),
        {"stacks": "10 10"},
    ),
    Example(
        say("Nine at a final table"),
        say("Nine seats with antes, playing for the prizes of the 2016 WSOP Main Event."),
        {
            "stacks": "22 9 14 31 6 17 11 25 13",
            "ante": "0.125",
            "payouts": "8000000 4658452 3451175 2574808 1934579 1463906 1250000 1100000 1000000",
        },
        {"spot": "BTN"},
    ),
    Example(
        say("Folding aces in a satellite"),
        say("Five of six win the same ticket. With a short stack about to go, even aces fold."),
        {"stacks": "2 14 16 15 30 18", "bb_ante": "1", "payouts": "1000 x 5"},
        {"spot": "BB v HJ", "hand": "AA"},
    ),
    Example(
        say("Against a tight pusher"),
        say("The small blind is locked to strong hands only, so the big blind folds even jacks."),
        BUBBLE | {"lock": "SB:TT+,AQs+,AKo"},
        {"spot": "BB v SB", "hand": "JJ"},
    ),
    Example(
        say("Near the money in a large field"),
        say("One table of a tournament with 160 players left and 150 paid, in real chips."),
        {
            "stacks": "42000 18000 28000 62000 12000 34000 22000 50000 26000",
            "sb": "1000",
            "bb": "2000",
            "bb_ante": "2000",
            "payouts": "15000\n10500\n7500\n5500\n4000\n3000\n2300\n1800\n1400\n"
            "1000 x 9\n700 x 9\n500 x 18\n380 x 27\n280 x 36\n200 x 42",
            "remaining": "160",
            "average": "62500",
        },
        {"spot": "BB v SB"},
    ),
)
