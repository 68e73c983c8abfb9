"""The pots that the flop model learns from: two ranges, a depth and stakes."""

from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.preflop import matchups
from pyapp.cards.removal import DEALT
from pyapp.games.stakes import CHIPS, Crra, Icm, Stakes
from pyapp.tournament.bounties import Bounties
from pyapp.tournament.icm import Tournament

POT = 100.0
_ROW, _COLUMN = np.divmod(np.arange(169), 13)


@dataclass(frozen=True)
class Spot:
    ranges: Floats
    """`[player, hand]`, out of position first."""
    depth: float
    """The effective stack behind, in pots."""
    stakes: Stakes


def invented_spot(chance: np.random.Generator) -> Spot:
    """Far more varied than real play, since a solver tries odd ranges on its way."""
    width = _spread(chance, 0.03, 0.9) if chance.random() < 0.6 else chance.uniform(0.1, 0.7)
    raiser = _range(chance, width, capped=chance.random() < 0.25)
    caller = _range(chance, min(width * _spread(chance, 0.4, 2.8), 1), chance.random() < 0.75)
    depth = _spread(chance, 0.25, 60) if chance.random() < 0.5 else _spread(chance, 1.5, 25)
    ranges = np.array([raiser, caller] if chance.random() < 0.5 else [caller, raiser])
    return Spot(ranges, depth, CHIPS if chance.random() < 0.45 else invented_stakes(chance, depth))


def invented_stakes(chance: np.random.Generator, depth: float) -> Stakes:
    stacks = POT * depth * chance.permutation([1, _spread(chance, 1, 5)])
    if chance.random() < 0.05:
        return Crra(stacks, chance.uniform(0.1, 0.7))
    others = POT * (depth + 0.5) * np.exp(chance.normal(-0.1, 0.8, chance.integers(1, 6)))
    players = 2 + len(others)
    paid = max(players - int(chance.integers(0, 3)), 2)
    prizes = np.arange(1.0, paid + 1) ** -chance.choice([0, 0.2, 0.5, 0.7, 1, 1.5])
    prizes *= 1 - 0.01 * np.arange(paid)
    bounties = None
    if chance.random() < 0.3:
        heads = prizes.sum() / players * _spread(chance, 0.2, 3) * chance.uniform(0.5, 1.5, players)
        bounties = Bounties(heads, float(chance.choice([0.5, 1])), float(heads.sum()))
    return Icm(stacks, Tournament(prizes, bounties=bounties), others)


def _range(chance: np.random.Generator, width: float, capped: bool) -> Floats:
    """A stretch of the hands in one player's order of liking, with soft edges."""
    equity = matchups().equity
    against_any = equity @ DEALT
    strong = DEALT * (against_any > 0.58)
    blend = chance.random()
    liking = blend * against_any + (1 - blend) * (equity @ strong / strong.sum())
    liking += (_ROW < _COLUMN) * chance.uniform(0, 0.08) + (_ROW == _COLUMN) * chance.normal(
        0, 0.03
    )
    liking += chance.uniform(0, 0.06) * (_ROW != _COLUMN) * 0.6 ** (abs(_ROW - _COLUMN) - 1)
    liking += chance.normal(0, chance.uniform(0, 0.025), 169)
    order = np.argsort(-liking)
    places = np.empty(169)
    places[order] = DEALT[order].cumsum() - DEALT[order] / 2

    def best(share: float) -> Floats:
        weights: Floats = 1 / (1 + (places / share) ** chance.uniform(4, 20))
        return weights

    weights = best(width * 1.05)
    if capped:
        trapping = chance.choice([0, 0.1, 0.4]) * chance.random()
        weights *= 1 - (1 - trapping) * best(width * chance.uniform(0.05, 0.45))
    elif chance.random() < 0.35:
        bluffs = best(min(width * 4, 1)) * (1 - best(min(width * 1.5, 0.8)))
        weights = np.maximum(best(width * 0.6), bluffs * chance.uniform(0.05, 0.4))
    return weights / float(weights.max())


def _spread(chance: np.random.Generator, least: float, most: float) -> float:
    """Evenly in the logarithm."""
    return float(least * (most / least) ** chance.random())
