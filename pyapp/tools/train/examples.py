"""Courses to start from. `train` opens on the first."""

from pyapp.core.tool import Example
from pyapp.words import say

EXAMPLES = (
    Example(
        say("Spins"),
        say("Three seats, and the winner takes all."),
        {"format": "spin", "shortest": "5", "deepest": "15", "seed": "1"},
    ),
    Example(
        say("Whole hands"),
        say("Six seats, played against the solution from the deal to the showdown."),
        {"play": "hands", "format": "six", "shortest": "100", "deepest": "100", "seed": "1"},
    ),
    Example(
        say("9-max"),
        say("A tournament's early and middle levels, for chips."),
        {"format": "nine", "shortest": "30", "deepest": "40", "seed": "1"},
    ),
    Example(
        say("Short heads-up"),
        say("Two short stacks, playing for chips."),
        {"format": "headsup", "shortest": "3", "deepest": "12", "seed": "1"},
    ),
    Example(
        say("The bubble"),
        say("Four are left and three are paid."),
        {"format": "bubble", "shortest": "4", "deepest": "20", "seed": "1"},
    ),
    Example(
        say("A final table"),
        say("Five to nine are left, and every place pays more."),
        {"format": "final", "shortest": "4", "deepest": "20", "seed": "1"},
    ),
    Example(
        say("A progressive knockout"),
        say("Four to six are left, each with a bounty."),
        {"format": "knockout", "shortest": "4", "deepest": "20", "seed": "1"},
    ),
)
