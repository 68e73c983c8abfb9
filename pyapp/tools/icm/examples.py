"""The scenarios that `icm` offers. It opens on the first."""

from pyapp.core.tool import Example
from pyapp.words import say

EXAMPLES = (
    Example(
        say("Final table"),
        say(
            "Ten players share 9,000, and each prize is 1.35 times the next. Gamma is set to 0.25,"
            " near the rule of thumb 1 − 1/1.35."
        ),
        {
            "stacks": "18 16 14 12 11 9 8 6 4 2",
            "payouts": "2455 1819 1347 998 739 548 406 300 223 165",
            "gamma": "0.25",
        },
    ),
    Example(
        say("Monte Carlo"),
        say("Four players play it out a million times, and the average closes in on the answer."),
        {
            "stacks": "1000 1500 2000 500",
            "payouts": "70 30",
            "method": "montecarlo",
            "trials": "1000000",
        },
    ),
    Example(
        say("Sit-and-go bubble"),
        say("Four are left and three are paid. The middle stacks have the most to lose."),
        {"stacks": "6000 4000 2500 1000", "payouts": "50% 30% 20%", "pool": "900"},
        {"player": "2"},
    ),
    Example(
        say("Progressive knockout"),
        say("Ben covers everyone, and Aiko's large bounty makes her all-in cheap for him to call."),
        {
            "stacks": "Aiko 8,000\nBen 30,000\nCarla 14,000\nDev 22,000",
            "payouts": "400 300 200 100",
            "bounties": "360 120 80 200",
            "bounty_paid": "50%",
            "bb": "1000",
        },
        {"rival": "1"},
    ),
    Example(
        say("Satellite"),
        say("Three of five win the same ticket, so a big stack gains little from more chips."),
        {"stacks": "9000 7000 5000 2000 1000", "payouts": "1000 x 3"},
    ),
    Example(
        say("2016 WSOP final table"),
        say("The last nine of the 2016 World Series of Poker Main Event. Prizes are in dollars."),
        {
            "stacks": "74600000 67925000 49375000 43325000 31600000 27300000 26175000 10175000"
            " 6150000",
            "payouts": "8000000 4658452 3451175 2574808 1934579 1463906 1250000 1100000 1000000",
        },
    ),
    Example(
        say("One table of a big field"),
        say("You know only your table and the lobby: 300 players are left, and 150 are paid."),
        {
            "stacks": "96000 71000 52000 44000 31000 18000",
            "payouts": "18000 12000 8500 6000 4400 3200 2400 1800 1400 1000x6 "
            "700x12 450x27 300x36 200x60",
            "remaining": "300",
            "average": "55000",
        },
        {"player": "3"},
    ),
    Example(
        say("Future hands"),
        say("Dev posts the big blind now, and Aiko next. Plain ICM sees neither."),
        {
            "stacks": "Aiko 1,200\nBen 6,500\nCarla 4,300\nDev 1,500",
            "payouts": "450 270 180",
            "future": "2",
            "bb": "400",
        },
    ),
    Example(
        say("Mystery bounty"),
        say("The bounties start with the next player out, so a knockout pays nothing yet."),
        {"stacks": "50 30 12 8", "payouts": "500 300", "bounty_pool": "600", "bounty_from": "3"},
    ),
)
