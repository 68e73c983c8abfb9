"""The Omaha hands that a lock names: as in a range, or by kind, such as `overpair+no-draw`."""

import numpy as np

from pyapp.arrays import Flags, Indexes
from pyapp.cards.deck import Cards
from pyapp.cards.omaha.kinds import Blocker, Draw, Made, kinds_of
from pyapp.cards.strength import mask_of
from pyapp.reading.notation.omaha import read_omaha
from pyapp.steps import finish


def named_hands(text: str, cards: Indexes, board: Cards) -> Flags:
    """Which of these hands, `[hand, card]`, the text names on this board."""
    kinds = {
        kind.value: places == place
        for members, places in zip((Made, Draw, Blocker), kinds_of(cards, board), strict=True)
        for place, kind in enumerate(members)
    }
    named, others = np.zeros(len(cards), dtype=bool), []
    for entry in dict.fromkeys(text.split(",")):
        parts = {part.strip() for part in entry.lower().split("+")}
        if parts <= kinds.keys():
            named |= np.logical_and.reduce([kinds[part] for part in parts])
        else:
            others.append(entry)
    typed, masks, size = read_omaha(",".join(others)), mask_of(cards), cards.shape[1]
    if typed.sizes <= {size}:
        found = {*finish(typed.among(masks, size)).tolist()}
        named |= [mask in found for mask in masks.tolist()]
    return named
