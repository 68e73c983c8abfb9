"""The kinds of game to train for."""

from dataclasses import dataclass

from pyapp.words import Message, say

FINAL_PRIZES = (300, 200, 140, 100, 80, 62, 48, 38, 32)


@dataclass(frozen=True)
class Format:
    name: Message
    seats: tuple[int, ...]
    """Each table has one of these."""
    prizes: tuple[float, ...] = ()
    """Without any, chips count. Everyone left is at the table."""
    big_blind_ante: float = 0
    bounties: tuple[float, ...] = ()
    """Each head carries one of these."""


FORMATS = {
    "headsup": Format(say("Heads-up"), (2,)),
    "spin": Format(say("Spin"), (3,)),
    "six": Format(say("6-max"), (6,)),
    "eight": Format(say("8-max"), (8,), big_blind_ante=1),
    "nine": Format(say("9-max"), (9,), big_blind_ante=1),
    "bubble": Format(say("Bubble"), (4,), (500, 300, 200), 1),
    "final": Format(say("Final table"), (5, 6, 7, 8, 9), FINAL_PRIZES, 1),
    "knockout": Format(say("Knockout"), (4, 5, 6), FINAL_PRIZES, 1, (40, 60, 80, 120, 200)),
}
ALWAYS_CHARTED = ("six", "eight", "nine")
MAY_BE_CHARTED = ("headsup", "spin")
"""These are so quick to solve that their stacks may be uneven instead."""
