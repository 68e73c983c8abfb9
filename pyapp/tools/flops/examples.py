"""A worked example."""

from pyapp.core.tool import Example
from pyapp.words import say

EXAMPLES = (
    Example(
        say("A short three-bet pot"),
        say(
            "OOP three-bet and has the big pairs and the best aces. See which flops suit the "
            "caller."
        ),
        {
            "flops": "6",
            "oop": "TT+, AQs+, A5s-A4s, KQs, AKo",
            "ip": "JJ-77, AQs-ATs, KJs+, QJs, JTs, T9s, AQo",
            "pot": "100",
            "stack": "150",
            "oop_bets": "33%",
            "ip_bets": "33%",
            "oop_raises": "allin",
            "ip_raises": "allin",
            "turn_bets": "allin",
            "river_bets": "allin",
            "detail": "quick",
        },
    ),
)
