"""The worked examples of `equity`. It opens on the first."""

from pyapp.core.tool import Example
from pyapp.words import say

EXAMPLES = (
    Example(
        say("Aces against a draw"),
        say("A straight-flush draw is the favourite against aces on this flop."),
        {"hands": "AhAd\n8c7c", "board": "9c6c2d"},
    ),
    Example(
        say("Three before the flop"),
        say("Every one of the 1,370,754 boards is counted."),
        {"hands": "AsKs\nQhQd\nJcTc"},
    ),
    Example(
        say("Range against range"),
        say("A raiser's range meets a caller's on a low, connected flop."),
        {
            "hands": "77+, ATs+, KJs+, AQo+\nJJ-22, AQs-A2s, KTs+, QTs+, JTs-54s, AJo, KQo",
            "board": "9c6c2d",
        },
    ),
    Example(
        say("Omaha: get it in?"),
        say("A big draw faces some hand with two aces, at a stack-to-pot ratio of 4."),
        {"hands": "JcTc8d4h\nAAxx", "board": "9c6c2d", "pot": "100", "stack": "400"},
    ),
    Example(
        say("The same on the bubble"),
        say("For prize money, the same all-in needs much more equity."),
        {
            "hands": "JcTc8d4h\nAAxx",
            "board": "9c6c2d",
            "pot": "100",
            "stakes": "icm",
            "stacks": "400 900 300 250",
            "payouts": "500 300 200",
        },
    ),
    Example(
        say("Five-card Omaha"),
        say("Two of the five cards must play, with three from the board."),
        {"hands": "AcAdKhKs2h\nJc8c7d5h4s", "board": "9c6c2d"},
    ),
)
