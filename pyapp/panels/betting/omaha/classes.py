"""Omaha hands in the classes that a player thinks in: by made hand, draw and blocker."""

import numpy as np

from pyapp.cards.deck import Cards
from pyapp.cards.omaha.kinds import Blocker, Draw, Made, kinds_of
from pyapp.games.postflop.hands import Hands
from pyapp.panels.betting.place import Classes
from pyapp.words import Message, say

Kind = Made | Draw | Blocker

LABELS: dict[Kind, Message] = {
    Made.FULL_HOUSE: say("Full house or better"),
    Made.NUT_FLUSH: say("Nut flush"),
    Made.FLUSH: say("Lower flush"),
    Made.NUT_STRAIGHT: say("Nut straight"),
    Made.STRAIGHT: say("Lower straight"),
    Made.SET: say("Set"),
    Made.TRIPS: say("Trips"),
    Made.TWO_PAIR: say("Two pair"),
    Made.OVERPAIR: say("Overpair"),
    Made.TOP_PAIR: say("Top pair"),
    Made.WEAKER_PAIR: say("Weaker pair"),
    Made.NO_PAIR: say("No pair"),
    Draw.COMBO_DRAW: say("Combo draw"),
    Draw.NUT_FLUSH_DRAW: say("Nut flush draw"),
    Draw.FLUSH_DRAW: say("Lower flush draw"),
    Draw.WRAP: say("Wrap"),
    Draw.STRAIGHT_DRAW: say("Straight draw"),
    Draw.GUTSHOT: say("Gutshot"),
    Draw.BACKDOOR: say("Backdoor flush"),
    Draw.NO_DRAW: say("No draw"),
    Blocker.NUT_FLUSH: say("Nut flush blocker"),
    Blocker.STRAIGHT: say("Straight blockers"),
    Blocker.SET: say("Set blocker"),
    Blocker.NO_BLOCKER: say("No blocker"),
}
WAYS = {"": say("Both"), "made": say("Made hand"), "draw": say("Draws"), "blocker": say("Blockers")}
WHOLE = [*Made].index(Made.TWO_PAIR)
"""Hands this strong are few, and are not split further."""


def ways_on(board: Cards) -> dict[str, Message]:
    """Nothing draws on the river, so there blockers split the made hands."""
    return {way: label for way, label in WAYS.items() if way != "draw" or len(board) < 5}


def omaha_classes(hands: Hands, board: Cards, way: str) -> Classes:
    """From the strongest. A class's name is how a lock names its hands."""
    made, draws, blockers = (
        [members[place] for place in places.tolist()]
        for members, places in zip(
            ([*Made], [*Draw], [*Blocker]), kinds_of(hands.cards, board), strict=True
        )
    )
    parts: list[tuple[Kind, ...]]
    if way and way in ways_on(board):
        parts = [(kind,) for kind in {"made": made, "draw": draws, "blocker": blockers}[way]]
    else:
        whole, seconds = [*Made][: WHOLE + 1], draws if len(board) < 5 else blockers
        parts = [both[: 1 if both[0] in whole else 2] for both in zip(made, seconds, strict=True)]
    order = [*LABELS]
    found = sorted(set(parts), key=lambda kinds: [*map(order.index, kinds)])
    places = {kinds: place for place, kinds in enumerate(found)}
    return Classes(
        tuple(map("+".join, found)),
        np.array([places[kinds] for kinds in parts], dtype=np.intp),
        tuple(map(_label, found)),
    )


def _label(kinds: tuple[Kind, ...]) -> Message:
    first, *rest = (LABELS[kind] for kind in kinds)
    return say("{first} · {second}", first=first, second=rest[0]) if rest else first
