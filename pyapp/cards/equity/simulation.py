"""Equities from random deals.

Dealing each player a hand that fits the earlier ones would favour the earlier ranges. So a player's
hand is drawn from their whole range, and the deal is dropped if it clashes. Where most draws would
clash, several are made: the first that fits is kept, and the deal is weighted by the share that
fit. That weight's mean is the chance of fitting, so the deals are weighted correctly.
"""

import math

import numpy as np

from pyapp.arrays import Floats, Indexes
from pyapp.cards.equity.matchup import Hands, Matchup
from pyapp.cards.equity.tally import Deals, Tally
from pyapp.cards.strength import Masks, mask_of

HANDS_A_STEP = 16_000
MOST_DRAWS = 32
PILOT = 500


class Simulation:
    """The same seed gives the same deals in the same order, however many are asked for."""

    def __init__(self, matchup: Matchup, seed: int) -> None:
        self.tally = Tally(matchup)
        self._matchup = matchup
        self._random = np.random.Generator(np.random.SFC64(seed))
        self._deck = mask_of(np.arange(52)[:, None])
        listed = [(player, own) for player, own in enumerate(matchup.ranges) if own is not None]
        self._listed = sorted(listed, key=lambda pair: len(pair[1]))
        # Known hands are in every deal, so the ranges can do without their cards from the start.
        known = np.bitwise_or.reduce(
            [np.uint64(0), *(own.masks[0] for _, own in listed if len(own) == 1)]
        )
        self._listed = [(p, own.without(known) if len(own) > 1 else own) for p, own in self._listed]
        self._running = {player: _running_share(own) for player, own in self._listed}
        self._draws: dict[int, int] = {}
        self._deal(PILOT)

    def step(self, most: int) -> None:
        """Add a batch of deals, but no more than this many."""
        work = self._matchup.players + sum(self._draws.values()) // 4
        hands, boards, weights = self._deal(HANDS_A_STEP // work)
        self.tally.add(Deals(hands[:, :most], boards[:most], weights[:most]))

    def _deal(self, attempts: int) -> Deals:
        matchup = self._matchup
        hands, weights = np.zeros((matchup.players, attempts), dtype=np.uint64), np.ones(attempts)
        taken = np.full(attempts, matchup.known_mask)
        for player, own in self._listed:
            drawn = own.masks.take(self._places(player, own, len(taken)))
            fits = drawn & taken == 0
            self._draws.setdefault(player, _draws_for(fits.mean() if fits.size else 0))
            if len(fits) == 1:
                hands[player] = drawn[0]
            else:
                hands[player] = drawn[fits.argmax(axis=0), np.arange(len(taken))]
                weights = weights * fits.mean(axis=0)
            if not (is_kept := fits.any(axis=0)).all():
                hands, weights, taken = hands[:, is_kept], weights[is_kept], taken[is_kept]
            taken |= hands[player]
        for player, given in enumerate(matchup.ranges):
            if given is None:
                hands[player] = self._from_deck(taken, matchup.hand_size)
        return Deals(hands, self._from_deck(taken, matchup.to_come) | matchup.board_mask, weights)

    def _places(self, player: int, own: Hands, deals: int) -> Indexes:
        """`[draw, deal]`: random places in a range. The pilot makes the most draws."""
        if len(own) == 1:
            return np.zeros((1, deals), dtype=np.intp)
        chances = self._random.random((self._draws.get(player, MOST_DRAWS), deals))
        if (running := self._running[player]) is None:
            return (chances * len(own)).astype(np.intp)
        return np.searchsorted(running, chances, side="right")

    def _from_deck(self, taken: Masks, count: int) -> Masks:
        """This many cards for each deal, which are added to `taken`."""
        before = taken.copy()
        for _ in range(count):
            cards = self._cards(len(taken))
            again = np.flatnonzero(cards & taken)
            while len(again):
                cards[again] = redrawn = self._cards(len(again))
                again = again[redrawn & taken[again] != 0]
            taken |= cards
        return taken ^ before

    def _cards(self, count: int) -> Masks:
        return self._deck.take((self._random.random(count) * 52).astype(np.intp))


def _running_share(own: Hands) -> Floats | None:
    """None if the hands are equally likely."""
    if own.weights.min() == own.weights.max():
        return None
    running = own.weights.cumsum()
    shares: Floats = running / running[-1]
    return shares


def _draws_for(fitting: float) -> int:
    return 1 if fitting > 0.6 else math.ceil(min(3 / max(fitting, 1e-9), MOST_DRAWS))
