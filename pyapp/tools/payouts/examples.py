"""Prize tables, each one tap away."""

from pyapp.core.tool import Example
from pyapp.words import say

EXAMPLES = (
    Example(
        say("Club night"),
        say("Enter tonight's entries and buy-in. The standard table suits any size of field."),
        {
            "entrants": "47",
            "buyin": "$100+10",
            "extras": "22 x 50",
            "guarantee": "5000",
            "model": "standard",
            "rounding": "auto",
        },
    ),
    Example(
        say("Home game"),
        say("Eighteen friends, four prizes, and nothing smaller than a 5 to pay them with."),
        {"entrants": "18", "buyin": "20", "model": "standard", "rounding": "5"},
    ),
    Example(
        say("House shares"),
        say("The house has its own percentages, and the players have agreed to save the bubble."),
        {
            "entrants": "32",
            "buyin": "€50+5",
            "model": "shares",
            "shares": "40% 25% 16% 11% 8%",
            "rounding": "5",
            "save": "55",
        },
    ),
    Example(
        say("Satellite"),
        say("The pool buys as many 550 tickets as it can, and the next place gets the rest."),
        {"entrants": "47", "buyin": "100+10", "model": "satellite", "ticket": "550"},
    ),
    Example(
        say("Geometric"),
        say("Ten places are paid, each 1.35 times the one below. Drag beta to reshape the table."),
        {"entrants": "100", "buyin": "100", "rake": "10%", "paid": "10", "beta": "1.35"},
    ),
    Example(
        say("Three promises"),
        say(
            "The club guaranteed 15,000, and promised 4,000 to the winner and a minimum cash of"
            " 200. The anchored curve keeps all three promises."
        ),
        {
            "entrants": "137",
            "buyin": "100",
            "rake": "10%",
            "guarantee": "15000",
            "paid": "20",
            "model": "anchored",
            "first": "4000",
            "min_cash": "200",
            "rounding": "nice",
        },
    ),
    Example(
        say("Online major"),
        say("A million is shared among 1,200 places, in at most 25 tiers of round amounts."),
        {
            "entrants": "10000",
            "buyin": "100",
            "paid": "12%",
            "model": "power",
            "first": "15%",
            "min_cash": "200",
            "rounding": "nice",
            "tiers": "25",
        },
    ),
    Example(
        say("Fit the 2016 WSOP"),
        say("Which curve describes the prizes of the 2016 Main Event's final table?"),
        {"fit": "8000000 4658452 3451175 2574808 1934579 1463906 1250000 1100000 1000000"},
    ),
)
