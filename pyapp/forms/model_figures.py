"""What the flop model said of a pot, as one text in the focus of the tools that solve it."""

import math
from typing import NamedTuple
from zlib import crc32

from pyapp.cards.ranges import CLASSES
from pyapp.core.fields import Texts

KEY = "model"
POT_FIELDS = ("oop", "ip", "pot", "stack", "stacks", "gamma", "payouts", "bounties", "remaining")
OTHER_FIELDS = ("rake", "rake_cap", "lock")


class ModelFigures(NamedTuple):
    """Means over all flops, in the stakes' unit, from giving up the pot. Player 0 acts first."""

    ranges: tuple[float, float]
    player: int
    hand: int
    hand_ev: float

    def written(self, texts: Texts) -> str:
        """For the pot that these texts describe."""
        evs = ";".join(f"{ev:.6g}" for ev in (*self.ranges, self.hand_ev))
        return f"{pot_mark(texts)};{self.player};{CLASSES[self.hand]};{evs}"


def pot_mark(texts: Texts) -> str:
    """A checksum of the ranges, the pot and the stakes. The board and the sizes may change."""
    joined = ";".join(texts.get(name, "").strip() for name in (*POT_FIELDS, *OTHER_FIELDS))
    return f"{crc32(joined.encode(errors='replace')):x}"


def read_figures(text: str, mark: str) -> ModelFigures | None:
    """None if they were for another pot. A link may have any text at all there."""
    try:
        own_mark, player, hand, *amounts = text.split(";")
        oop, ip, hand_ev = map(float, amounts)
        figures = ModelFigures((oop, ip), ("0", "1").index(player), CLASSES.index(hand), hand_ev)
    except ValueError:
        return None
    return figures if own_mark == mark and math.isfinite(oop + ip + hand_ev) else None
