"""Three seats on a flop, solved, to measure how the two-seat model carries over to them.

The game is coarser than the quick one: a single bet size in each round, no raises, and no card
removal between the players. Its values are therefore taken only as gains over its own check-down.
"""

from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Cards
from pyapp.cards.ranges import CLASS_OF, blocked_by
from pyapp.cards.removal import DEALT
from pyapp.games.postflop.hands import Matchup, holdem_hands
from pyapp.games.postflop.quick.grouping import Resolution, by_hand, group
from pyapp.games.postflop.quick.rivers import rank_rivers
from pyapp.games.regret import DISCOUNTED, Reals, matched
from pyapp.steps import finish

RESOLUTION = Resolution(turns=10, groups=20, rivers=6, bands=12)
BETS = (0.5, 0.75, 1.0)
ITERATIONS = 70
EVERYONE = (0, 1, 2)


@dataclass(frozen=True)
class Card:
    moves: Reals
    """`[runout, slot, kind of card × next slot]`: the chance of each slot, given the kind."""
    chances: Reals
    """`[runout, kind of card × next slot]`: the chance of that kind."""
    slots: int


def gains_of_three(ranges: Floats, depth: float, flop: Cards) -> tuple[Floats, Floats]:
    """`[seat, hand]`: what betting adds, in pots, and how many combinations see this flop."""
    pooled = (ranges / (ranges @ DEALT)[:, None]).sum(axis=0) + 0.01
    hands = holdem_hands(pooled[CLASS_OF] * ~blocked_by(flop), flop)
    cards, classes = _cards(Matchup((hands, hands), flop)), CLASS_OF[hands.keys]
    reach = (ranges + 0.003 * (ranges @ DEALT)[:, None])[:, None, classes]
    reach = (reach / reach.sum(axis=2, keepdims=True)).astype(np.float32)
    game, values = _Game(cards, depth), []
    for game.iteration in range(1, ITERATIONS + 1):
        values.append(game.round((), 0, EVERYONE, (0.0, 0.0, 0.0), reach))
    checked = _Game(cards, 0).round((), 0, EVERYONE, (0.0, 0.0, 0.0), reach)
    gains = (np.mean(values[ITERATIONS // 2 :], axis=0) - checked)[:, 0]
    counts = np.bincount(classes, minlength=169).astype(np.float64)
    return np.array([np.bincount(classes, own, 169) for own in gains]) / counts.clip(1), counts


class _Game:
    """Reach and values are `[seat, runout, slot]`. Everyone learns in the same pass."""

    def __init__(self, cards: list[Card], depth: float) -> None:
        self._cards, self._depth, self.iteration = cards, depth, 1
        self._regrets: dict[tuple[int, ...], Reals] = {}

    def round(
        self,
        line: tuple[int, ...],
        number: int,
        seats: tuple[int, ...],
        paid: tuple[float, ...],
        reach: Reals,
    ) -> Reals:
        bet = min(BETS[number] * (1 + sum(paid)), self._depth - paid[seats[0]])

        def act(
            line: tuple[int, ...], waiting: tuple[int, ...], betting: tuple[int, ...], reach: Reals
        ) -> Reals:
            if not waiting:
                now = tuple(chips + bet * (seat in betting) for seat, chips in enumerate(paid))
                return self._next(line, number, tuple(sorted(betting)) or seats, now, reach)
            seat, rest = waiting[0], waiting[1:]
            shares = matched(self._regrets.setdefault(line, np.zeros_like(reach[:2])))
            passive, active = reach.copy(), reach.copy()
            passive[seat] *= shares[0]
            active[seat] *= shares[1]
            to_answer = rest if betting else rest + tuple(at for at in seats if at < seat)
            first = act((*line, 0), rest, betting, passive)
            second = act((*line, 1), to_answer, (*betting, seat), active)
            values = first + second
            values[seat] = shares[0] * first[seat] + shares[1] * second[seat]
            leads = np.array([first[seat], second[seat]]) - values[seat]
            DISCOUNTED.update(self._regrets[line], leads, self.iteration)
            return values

        return act(line, seats if bet > 1e-9 else (), (), reach)

    def _next(
        self,
        line: tuple[int, ...],
        number: int,
        seats: tuple[int, ...],
        paid: tuple[float, ...],
        reach: Reals,
    ) -> Reals:
        if number == 2 or len(seats) == 1:
            return _ending(seats, paid, reach)
        card = self._cards[number]
        after = (reach.swapaxes(0, 1) @ card.moves).swapaxes(0, 1).reshape(3, -1, card.slots)
        values = self.round((*line, 2), number + 1, seats, paid, after)
        values = values.reshape(3, len(card.moves), -1) * card.chances
        before: Reals = (values.swapaxes(0, 1) @ card.moves.swapaxes(1, 2)).swapaxes(0, 1)
        return before


def _ending(seats: tuple[int, ...], paid: tuple[float, ...], reach: Reals) -> Reals:
    mass, values = reach.sum(axis=2, keepdims=True), np.empty_like(reach)
    below = reach.cumsum(axis=2) - reach / 2 if len(seats) > 1 else mass
    for seat, first, second in ((0, 1, 2), (1, 0, 2), (2, 0, 1)):
        values[seat] = -paid[seat] * mass[first] * mass[second]
        if seat in seats:
            beaten = [(below if other in seats else mass)[other] for other in (first, second)]
            ties = reach[first] * reach[second] / 12 if len(seats) == 3 else 0
            values[seat] += (1 + sum(paid)) * (beaten[0] * beaten[1] + ties)
    return values


def _cards(matchup: Matchup) -> list[Card]:
    rivers = finish(rank_rivers(matchup))
    grouping = finish(group(rivers, RESOLUTION))
    kinds, groups, river_kinds, bands = grouping.resolution
    weights, live = matchup.hands[0].weights, rivers.live_on_turn[0]
    to_turn = np.zeros((1, len(weights), kinds, groups))
    to_river = np.zeros((kinds, groups, river_kinds, bands))
    for turn, (kind, boards) in enumerate(zip(grouping.turn_kinds, rivers.after_turn, strict=True)):
        to_turn[0, np.arange(len(weights)), kind, grouping.groups[0][turn]] += live[turn]
        levels = rivers.levels[0][boards]
        ends = grouping.groups[0][turn], grouping.river_kinds[turn][:, None]
        np.add.at(
            to_river[kind], (*ends, by_hand(grouping.bands[boards], levels)), (levels > 0) * weights
        )
    return [_card(to_turn), _card(to_river)]


def _card(counts: Floats) -> Card:
    """From `[runout, slot, kind of card, next slot]`."""
    chances = counts.sum(axis=(1, 3), keepdims=True) / counts.sum(axis=(1, 2, 3), keepdims=True)
    moves = counts / (counts.sum(axis=(2, 3), keepdims=True) * chances + 1e-30)
    spread = np.broadcast_to(chances[:, 0], counts[:, 0].shape).reshape(len(counts), -1)
    return Card(
        moves.reshape(*counts.shape[:2], -1).astype(np.float32),
        spread.astype(np.float32),
        counts.shape[3],
    )
