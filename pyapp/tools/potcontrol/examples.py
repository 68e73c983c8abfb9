"""The numbered examples are those of The Mathematics of Poker, chapter 7."""

from pyapp.core.tool import Example
from pyapp.words import say

_FIFTEEN_OUTS = {"pot": "100", "stack": "400", "outs": "15"}
_FLOP = {"pot": "100", "stack": "400", "board": "9c6c2d"}

EXAMPLES = (
    Example(
        say("Wait for a safe card (7.2)"),
        say(
            "Example 7.2 of The Mathematics of Poker: 15 outs twice, with pot-sized bets. A bet "
            "would let the draw raise all-in, so the made hand waits for a safe card. The EV is "
            "exactly 2150/33, or 65.15; you may have seen 65.16 in print."
        ),
        _FIFTEEN_OUTS,
    ),
    Example(
        say("Short stacks (7.2)"),
        say(
            "With half a pot behind, the made hand cannot keep the pot small. The draw is the "
            "favourite with two cards to come, and moves in if the made hand does not."
        ),
        _FIFTEEN_OUTS | {"stack": "50"},
    ),
    Example(
        say("Deep stacks (7.2)"),
        say(
            "Deep stacks let the made hand bet. A raise would still leave a full pot-sized bet "
            "for after the draw has missed, so the draw only calls."
        ),
        _FIFTEEN_OUTS | {"stack": "1300"},
    ),
    Example(
        say("Limit stud (7.1)"),
        say(
            "Example 7.1 of The Mathematics of Poker. The draw raises all-in although it is the "
            "underdog: the last bet then goes in when it hits too, not only when it misses."
        ),
        {"pot": "400", "stack": "120", "betting": "limit", "bets": "60"}
        | {"outs": "8", "unseen": "42"},
    ),
    Example(
        say("Pot-limit (7.3)"),
        say(
            "Example 7.3 of The Mathematics of Poker. Free to choose its size, the made hand bets "
            "so little that the draw cannot raise all-in. Move the slider to try other bets."
        ),
        _FIFTEEN_OUTS | {"betting": "potlimit"},
    ),
    Example(
        say("Risk-averse sizing"),
        say(
            "Example 7.3 between two risk-averse players. The draw is less keen to raise, so the "
            "made hand can bet about twice as much as it would for chips."
        ),
        _FIFTEEN_OUTS | {"betting": "potlimit", "stakes": "crra", "gamma": "0.25"},
    ),
    Example(
        say("Real cards"),
        say(
            "Example 7.2 with its real cards: aces against a straight and flush draw. Each hand "
            "can still improve after the turn, which counting outs leaves out."
        ),
        _FLOP | {"made": "AhAd", "draw": "8c7c"},
    ),
    Example(
        say("Omaha"),
        say("Aces and kings against a big draw in Omaha. Here it is the draw that bets."),
        _FLOP | {"made": "AcAdKhKs", "draw": "Jc8c7d4h"},
    ),
    Example(
        say("Bubble pressure"),
        say(
            "Four players are left and three are paid. The chip leader has the made hand, and the "
            "draw cannot risk going out before the short stack does."
        ),
        {"pot": "100", "outs": "15", "stakes": "icm"}
        | {"stacks": "1500 400 100 1000", "payouts": "50 30 20"},
    ),
)
