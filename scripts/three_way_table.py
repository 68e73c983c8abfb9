"""Count how three starting hands finish, and fit the factors that pyapp/cards/three_way.py reads.

    python -m scripts.three_way_table    writes pyapp/cards/three_way.bin, in about two minutes

One deck holds a board and 23 hands, which is 1,771 three-way showdowns for 23 evaluations. The
counts are then fitted by least squares, with more weight on the strong hands that three-way pots
are made of: first the basic vectors, as the leading eigenvectors of the tables, and then each
table's terms by alternating least squares. The fit also averages away most of the sampling noise.
"""

from itertools import permutations
from pathlib import Path

import numpy as np

import pyapp
from pyapp.arrays import Floats, Indexes
from pyapp.cards.preflop import HANDS, matchups
from pyapp.cards.ranges import CLASS_OF, COMBINATIONS
from pyapp.cards.removal import DEALT
from pyapp.cards.strength import mask_of, mask_strength
from pyapp.cards.three_way import BASICS, TABLE, TABLE_TYPE, TERMS

SEATS = 23
DECKS = 1_500_000
DECKS_AT_ONCE = 100_000
SWEEPS = 600
RIDGES = (1e-4, 1e-7)
"""The penalty on large factors in the first sweep and in the last."""
TIE_WEIGHT = 0.3
"""In choosing the basic vectors. A tie is worth nearly the mean of a win and a loss."""


def deal(decks: int, random: np.random.Generator) -> tuple[Indexes, Indexes]:
    """`[deck, seat]`: the strengths and the starting hands, best first, with ties in any order."""
    hand_of = np.zeros((52, 52), np.intp)
    hand_of[tuple(COMBINATIONS.T)] = hand_of[tuple(COMBINATIONS.T[::-1])] = CLASS_OF
    cards = random.permuted(np.tile(np.arange(52, dtype=np.int8), (decks, 1)), axis=1)
    holes = cards[:, : 2 * SEATS].reshape(decks, SEATS, 2)
    strengths = mask_strength(mask_of(holes) | mask_of(cards[:, -5:])[:, None]).astype(np.intp)
    order = np.argsort(-strengths, axis=1, kind="stable")
    hands = hand_of[holes[..., 0], holes[..., 1]]
    return np.take_along_axis(strengths, order, 1), np.take_along_axis(hands, order, 1)


def count(strengths: Indexes, hands: Indexes) -> Floats:
    """`[a ties b, b ties c, a, b, c]`, where a is at least b and b at least c.

    Going by the middle hand keeps the counts that are being added to in the processor's cache.
    """
    counts = np.zeros((HANDS, 4 * HANDS * HANDS))
    for middle in range(1, SEATS - 1):
        middles = hands[:, middle].astype(np.uint8)
        for hand in range(HANDS):
            decks = np.flatnonzero(middles == hand)
            tied = strengths[decks] == strengths[decks, middle, None]
            keys = np.ascontiguousarray((hands[decks] + HANDS * tied).T)
            cells = keys[:middle, None] * (2 * HANDS) + keys[middle + 1 :]
            counts[hand] += np.bincount(cells.ravel(), minlength=counts.shape[1])
    return counts.reshape(HANDS, 2, HANDS, 2, HANDS).transpose(1, 3, 2, 0, 4)


def tables_of(counts: Floats) -> list[Floats]:
    """Six times the four tables, each over the chance that independent deals give those hands."""
    chances = counts / counts.sum() / _cubed(DEALT)
    ahead, top, bottom = chances.sum(axis=(0, 1)), chances[1, 0], chances[0, 1]
    return [
        ahead - _summed_over_arrangements(ahead) / 6,
        top + top.transpose(1, 0, 2),
        bottom + bottom.transpose(0, 2, 1),
        _summed_over_arrangements(chances[1, 1]),
    ]


def emphasis() -> Floats:
    """The weight of each hand's errors, which falls with the share of hands that are better."""
    weights = DEALT
    for _ in range(2):
        order = np.argsort(-(matchups().equity @ weights))
        top = DEALT[order].cumsum()[order.argsort()]
        weights = DEALT**0.6 / (top + 0.01)
    scaled: Floats = np.sqrt(weights / weights.sum())
    return scaled


def fit(tables: list[Floats], random: np.random.Generator) -> Floats:
    """The basic vectors as `[hand, basic]`, above the terms as `[place and term, basic]`."""
    weights = emphasis()
    tables = [table * _cubed(weights) for table in tables]
    gram = np.zeros((HANDS, HANDS))
    for table, weight in zip(tables, (1, TIE_WEIGHT, TIE_WEIGHT, 0), strict=True):
        for place in range(3):
            rows = np.moveaxis(table, place, 0).reshape(HANDS, -1)
            gram += weight**2 * (rows @ rows.T)
    basics = np.linalg.eigh(gram)[1][:, -BASICS:]
    cores = (np.einsum("abc,ai,bj,ck->ijk", t, *[basics] * 3, optimize=True) for t in tables)
    terms = [_terms(core, size, random) for core, size in zip(cores, TERMS, strict=True)]
    unweighted = basics / weights[:, None] / np.cbrt(6)
    return np.vstack([unweighted, np.hstack(terms).reshape(-1, BASICS)])


def _terms(core: Floats, size: int, random: np.random.Generator) -> Floats:
    """`[place, term, basic]`, whose products add up to nearly `core`."""
    terms = random.normal(scale=0.03, size=(3, size, BASICS))
    unfolded = [np.moveaxis(core, place, -1).reshape(-1, BASICS) for place in range(3)]
    for ridge in np.geomspace(*RIDGES, SWEEPS):
        for place in range(3):
            first, second = np.delete(terms, place, axis=0)
            pairs = (first[:, :, None] * second[:, None]).reshape(size, -1)
            gram = (first @ first.T) * (second @ second.T) + ridge * np.eye(size)
            terms[place] = np.linalg.solve(gram, pairs @ unfolded[place])
        lengths = np.linalg.norm(terms, axis=2, keepdims=True) + 1e-30
        terms *= np.cbrt(lengths.prod(axis=0)) / lengths
    return terms


def _cubed(vector: Floats) -> Floats:
    return vector[:, None, None] * vector[:, None] * vector


def _summed_over_arrangements(table: Floats) -> Floats:
    total: Floats = np.sum([table.transpose(places) for places in permutations(range(3))], axis=0)
    return total


def main() -> None:
    random = np.random.default_rng(0)
    deals = [deal(DECKS_AT_ONCE, random) for _ in range(DECKS // DECKS_AT_ONCE)]
    strengths, hands = (np.concatenate(part) for part in zip(*deals, strict=True))
    factors = fit(tables_of(count(strengths, hands)), random)
    (Path(pyapp.__file__).parent / TABLE).write_bytes(factors.astype(TABLE_TYPE).tobytes())


if __name__ == "__main__":
    main()
