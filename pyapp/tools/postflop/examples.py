"""Worked examples."""

from pyapp.core.tool import Example
from pyapp.words import say

_DEFENDER = "QQ-22, AQs-A2s, K6s+, Q9s+, J9s+, T9s-54s, AJo-A9o, KTo+, QJo"
_RAISER = "55+, A2s+, K9s+, QTs+, JTs-65s, ATo+, KJo+, QJo"
_SINGLE_RAISED = {"oop": _DEFENDER, "ip": _RAISER, "pot": "100", "stack": "300"}
_HALF_POT = {"oop_bets": "50%", "ip_bets": "50%", "oop_raises": "allin", "ip_raises": "allin"}
_THREE_BET = {
    "oop": "TT+, AQs+, A5s-A4s, KQs, AKo",
    "ip": "JJ-77, AQs-ATs, KJs+, QJs, JTs, T9s, AQo",
}

RIVER = Example(
    say("A river"),
    say("The equities are about even, but IP acts last, and only IP can hold AA, KK or AK."),
    {
        "board": "Ks9h5d2c7s",
        **_SINGLE_RAISED,
        "oop_bets": "33%, 75%",
        "ip_bets": "50%, 100%",
        "oop_raises": "3x",
        "ip_raises": "3x",
    },
)

POT_CONTROL = Example(
    say("Pot control, with ranges"),
    say(
        "The flop of the pot-control example, with the cards face down: overpairs and ace-king "
        "against draws and sets, with pot-sized bets. Now a draw can bluff, and aces cannot tell a "
        "safe card from a dangerous one."
    ),
    {
        "board": "9c6c2d",
        "oop": "QQ+, AKs",
        "ip": "99, 66, A9s, 87s, T8s, AcJc, AcTc, Ac5c, KcQc, QcJc, JcTc",
        "pot": "100",
        "stack": "400",
        "oop_bets": "100%",
        "ip_bets": "100%",
        "oop_raises": "allin",
        "ip_raises": "allin",
    },
)

EXAMPLES = (
    Example(
        say("A turn"),
        say(
            "The equities are even, but IP acts last on two streets and has the best kings. Tap "
            "Check twice to see what each river does."
        ),
        {"board": "Ks9h5d2c", **_SINGLE_RAISED, **_HALF_POT, "river_bets": "75%"},
    ),
    Example(
        say("A single-raised flop"),
        say("IP raised before the flop and OOP called. The king suits the raiser."),
        {"board": "Ks9h5d", **_SINGLE_RAISED, **_HALF_POT, "turn_bets": "75%", "river_bets": "75%"},
    ),
    Example(
        say("A three-bet pot"),
        say("OOP three-bet and has all the big pairs, with only two pots behind."),
        {"board": "9c6c2d", **_THREE_BET, "pot": "100", "stack": "200", **_HALF_POT}
        | {"turn_bets": "75%", "river_bets": "75%"},
    ),
    Example(
        say("A flop on the bubble"),
        say(
            "Four are left and three are paid. IP covers OOP, who goes out by losing an all-in. "
            "The solution for chips follows, to compare."
        ),
        {
            "board": "Td7c4h",
            **_THREE_BET,
            "pot": "2000",
            "oop_bets": "33%",
            "ip_bets": "33%",
            "oop_raises": "allin",
            "ip_raises": "allin",
            "turn_bets": "allin",
            "river_bets": "allin",
            "stakes": "icm",
            "stacks": "2500 6000 2000 500",
            "payouts": "500 300 200",
        },
    ),
    POT_CONTROL,
    Example(
        say("Omaha"),
        say(
            "OOP has aces, and IP any of the best 30% of hands. See which aces bet, or type a hand "
            "of your own."
        ),
        {"board": "Td9d6c", "oop": "AAxx", "ip": "30% !AAxx", "pot": "100", "stack": "350"}
        | {"oop_bets": "100%", "ip_bets": "100%", "oop_raises": "100%", "ip_raises": "100%"}
        | {"samples": "300"},
    ),
    RIVER,
    Example(
        say("A river on the bubble"),
        say("Four are left and three are paid. IP covers OOP, who goes out by calling and losing."),
        {
            "board": "Ks9h5d2c7s",
            "oop": _DEFENDER,
            "ip": _RAISER,
            "pot": "2000",
            "oop_bets": "allin",
            "ip_bets": "allin",
            "stakes": "icm",
            "stacks": "2000 6000 2000 500",
            "payouts": "500 300 200",
        },
        {"node": "check"},
    ),
)
