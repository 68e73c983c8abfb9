"""The 1,755 flops that differ in more than their suits, their textures, and subsets of them.

>>> len(distinct_flops()), sum(distinct_flops().values())
(1755, 22100)
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import Literal, NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import RANKS, Cards, card_of
from pyapp.steps import Steps

ACE = len(RANKS) - 1
STRAIGHTS = [{ACE, 0, 1, 2, 3}, *({*range(low, low + 5)} for low in range(ACE - 3))]
SUITINGS = {
    (0, 1, 2): {(3, 2, 1): 24, (3, 3, 2): 12, (3, 2, 3): 12, (3, 2, 2): 12, (3, 3, 3): 4},
    (0, 0, 2): {(3, 2, 1): 12, (3, 2, 3): 12},
    (0, 1, 1): {(3, 2, 1): 12, (3, 3, 2): 12},
    (0, 0, 0): {(3, 2, 1): 4},
}
"""By where each rank first stands: the ways to suit the cards, and how many flops each one is."""
TEXTURE_WEIGHT = 2
MOST_EXCHANGES = 600


class Texture(NamedTuple):
    high: str
    suits: Literal["rainbow", "two-tone", "monotone"]
    pairing: Literal["unpaired", "paired", "trips"]
    connectedness: Literal["disconnected", "semi-connected", "connected"]
    """Connected if a straight is possible, and semi-connected if an open-ended draw is."""


def texture_of(flop: Cards) -> Texture:
    """
    >>> from pyapp.cards.deck import cards_named
    >>> [*texture_of(cards_named("9h8h2c"))]
    ['9', 'two-tone', 'unpaired', 'semi-connected']
    """
    ranks, suits = {card // 4 for card in flop}, len({card % 4 for card in flop})
    is_made = any(len(ranks & straight) == 3 for straight in STRAIGHTS)
    is_open = any(len(ranks & {*range(low, low + 4)}) > 1 for low in range(ACE - 3))
    return Texture(
        RANKS[max(ranks)],
        ("monotone", "two-tone", "rainbow")[suits - 1],
        ("trips", "paired", "unpaired")[len(ranks) - 1],
        "connected" if is_made else "semi-connected" if is_open else "disconnected",
    )


@cache
def distinct_flops() -> dict[Cards, int]:
    """From the highest, each with the number of flops that it stands for."""
    return {
        tuple(map(card_of, ranks, suits)): count
        for ranks in combinations_with_replacement(range(ACE, -1, -1), 3)
        for suits, count in SUITINGS[
            ranks.index(ranks[0]), ranks.index(ranks[1]), ranks.index(ranks[2])
        ].items()
    }


def subset(count: int) -> Steps[dict[Cards, float]]:
    """This many flops with weights that sum to 1, whose ranks and textures come as often as they
    do in all flops, as nearly as a greedy search finds. No range or solution has a say in it.

    Each flop is due to be in the subset in proportion to how often it is dealt, up to certainty.
    Flops are added one by one, each time the one that brings the sum of their features nearest to
    what is due (Welling's herding). Then each in turn is exchanged for a better one, if any.
    """
    flops, sizes = [*distinct_flops()], np.array([*distinct_flops().values()], dtype=np.float64)
    due = sizes * count / sizes.sum()
    while due.max() > 1 + 1e-9:
        due = due.clip(0, 1)
        due[due < 1] *= (count - (due == 1).sum()) / (due[due < 1].sum() or 1)
    is_chosen = due > 1 - 1e-9
    yield 0.0
    features = _features(flops)
    mean = (due * ~is_chosen) @ features / max(count - is_chosen.sum(), 1)
    # Whole numbers, so that every machine breaks ties in the same way.
    offsets = np.rint(1024 * (features - mean))
    squares, total, chosen = np.vecdot(offsets, offsets), np.zeros(len(mean)), list[int]()
    free = count - int(is_chosen.sum())
    steps = free + min(4 * free, MOST_EXCHANGES)
    for step in range(steps):
        if step >= free:
            total -= offsets[dropped := chosen.pop(0)]
            is_chosen[dropped] = False
        best = int(np.where(is_chosen, np.inf, 2 * (offsets @ total) + squares).argmin())
        total += offsets[best]
        is_chosen[best] = True
        chosen.append(best)
        yield step / steps
    weights = sizes / due * is_chosen
    return {flops[at]: float(weights[at] / weights.sum()) for at in np.flatnonzero(is_chosen)}


def _features(flops: list[Cards]) -> Floats:
    """`[flop, feature]`: the ranks that it has, how high each card and pair is, and its texture."""
    ranks, steps = np.array(flops) // 4, np.arange(len(RANKS))
    is_paired = (ranks[:, 0] == ranks[:, 1]) | (ranks[:, 1] == ranks[:, 2])
    parts = [(ranks[..., None] == steps).any(axis=1), (ranks[:, 1:2] >= steps) & is_paired[:, None]]
    parts += [column[:, None] >= steps for column in ranks.T]
    for names in np.array([*map(texture_of, flops)]).T:
        parts.append(TEXTURE_WEIGHT * (names[:, None] == np.array(sorted(set(names.tolist())))))
    return np.hstack(parts, dtype=np.float64)
