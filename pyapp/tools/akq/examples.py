"""Worked examples."""

from pyapp.core.tool import Example
from pyapp.words import say

EXAMPLES = (
    Example(
        say("K against AQ"),
        say(
            "The king checks. The ace always bets and the queen half the time, 75% in all, and the "
            "king calls half the time. Equity is 50% each, but the EVs are 0.5 and 1.5."
        ),
        {"oop": "K", "ip": "AQ"},
        {"node": "check"},
    ),
    Example(
        say("AQ against K"),
        say("Swapping the positions changes nothing: the player who knows who is ahead bets."),
        {"oop": "AQ", "ip": "K"},
    ),
    Example(
        say("AKQ against AKQ"),
        say("With equal ranges of pocket pairs, acting last is the only edge, and it is small."),
        {"oop": "AKQ", "ip": "AKQ", "deck": "pairs"},
    ),
    Example(
        say("AKQ against KQJ"),
        say("The stronger range bets often, and wins even more of the pot than its equity."),
        {"oop": "AKQ", "ip": "KQJ", "deck": "pairs"},
    ),
    Example(
        say("Kuhn poker"),
        say("Three cards and bets of half the pot. Acting first costs 1/18 of a chip."),
        {"oop": "AKQ", "ip": "AKQ", "oop_bets": "1", "ip_bets": "1"},
    ),
    Example(
        say("Three streets"),
        say(
            "IP has the ace only one time in five. With three pot-sized bets to come, that is "
            "enough to bet two hands in three at first, and to win two thirds of the pot."
        ),
        {"oop": "K", "ip": "A:0.2,Q:0.8", "stack": "26", "streets": "3"}
        | {"oop_bets": "none", "ip_bets": "geo"},
        {"node": "check", "tab": "streets"},
    ),
    Example(
        say("A king that calls too little"),
        say("The king is locked to calling 25%, so the queen always bluffs, and gains 0.25."),
        {"oop": "K", "ip": "AQ", "lock": "check/bet allin:K:call=0.25"},
        {"node": "check/bet 2"},
    ),
    Example(
        say("Bluffing on the bubble"),
        say(
            "Four are left and three are paid. With equal ranges, the short stack stops betting "
            "and the big stack bluffs far more than it would for chips."
        ),
        {
            "oop": "AKQJT9",
            "ip": "AKQJT9",
            "pot": "10",
            "stakes": "icm",
            "stacks": "20 45 15 10",
            "payouts": "50 30 20",
        },
        {"node": "check"},
    ),
)
