"""Limit and pot betting, for any stakes, by backward induction.

Each bet or raise has one size, so a round is a ladder of totals `t[0] < t[1] < …` that each player
may have put in. At step `k` a player faces `t[k]`, and folds (having put in `t[k - 1]`), calls, or
raises to `t[k + 1]`. At step 0 they check or bet. Among equally good actions, a player takes the
one that is worst for the other.

Many ladders are climbed at once. The first round's arrays are indexed `[stack]`, for a batch of
stack sizes, and the second round's `[kind of next card, step of the first round, stack]`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.games.potcontrol.endings import ROUNDING, Endings, value_totals
from pyapp.games.potcontrol.lines import CALL, CHECK, Line, Option, Round, bet_or_raise
from pyapp.games.potcontrol.spot import DRAW, MADE, Spot
from pyapp.games.stakes import Stakes
from pyapp.poker.actions import FOLD
from pyapp.poker.table import CRUMB
from pyapp.steps import Steps, within

ByPlayer = Sequence[Floats] | Floats
Node = tuple[int, int]
"""A step of the ladder, and the player to act."""
Allowed = Mapping[Node, Sequence[Flags]]
"""For each action at each node, where it may be taken."""


@dataclass(frozen=True)
class Decision:
    actions: Sequence[ByPlayer]
    best: Sequence[Flags]
    worth: ByPlayer


@dataclass(frozen=True)
class Ladder:
    """A solved round. Each sequence is by step."""

    first: int
    totals: Floats
    won: Floats
    called: Sequence[ByPlayer]
    noise: Floats
    decisions: Mapping[Node, Decision]

    @property
    def worth(self) -> ByPlayer:
        return self.decisions[0, self.first].worth


def value_endings(spot: Spot, stakes: Stakes, stacks: Floats) -> Steps[Endings]:
    totals = _totals(spot, np.zeros_like(stacks), stacks, 0)
    second = spot.runouts.cards_to_come == 2
    totals = _totals(spot, totals, stacks, 1) if second else totals[None]
    return value_totals(spot, stakes, stacks, totals)


def climb_rounds(
    spot: Spot, endings: Endings, allowed: Sequence[Allowed | None] = (None, None)
) -> Steps[list[Ladder]]:
    """Solve each round. `allowed` restricts the actions in each."""
    runouts = spot.runouts
    odds = np.array([kind.tally.odds for kind in runouts.kinds]).T[..., None, None]
    wins, ties, losses = odds
    split = ties * endings.split[:, None, None]
    showdowns = []
    for won in endings.won[:, :, :, None]:
        showdowns.append(wins * won[MADE] + losses * won[DRAW] + split)
        yield 0.0

    ladders = []
    after_card: ByPlayer = showdowns[0]
    if runouts.cards_to_come == 2:
        second = _climb(
            spot.first,
            endings.totals,
            endings.won,
            showdowns,
            endings.noise,
            allowed[1],
        )
        ladders.append((yield from within(0, 0.9, second)))
        after_card = ladders[0].worth

    called = (np.array(after_card) * runouts.chances[:, None, None]).sum(axis=1).swapaxes(0, 1)
    won = endings.won[0].transpose(2, 0, 1, 3)
    first = _climb(spot.first, endings.totals[0], won, [*called], endings.noise, allowed[0])
    return [(yield from within(0.9, 1, first)), *ladders]


def mixed(player: int, own: Sequence[Ladder], other: Sequence[Ladder]) -> list[Allowed]:
    """The player keeps to the best actions of one solution, and the opponent to another's."""
    return [
        {
            node: (mine if node[1] == player else theirs).decisions[node].best
            for node in mine.decisions
        }
        for mine, theirs in zip(own, other, strict=True)
    ]


class FixedRound(Round):
    """One of the rounds in a ladder's arrays."""

    def __init__(self, ladder: Ladder, stack: float, *index: int) -> None:
        self._ladder, self._stack, self._index = ladder, stack, index
        self._totals = [self._at(totals) for totals in ladder.totals]
        self.first = ladder.first
        self.worth = self._at(ladder.worth[MADE]), self._at(ladder.worth[DRAW])

    def options(self, line: Line) -> list[Option]:
        step = _step(line)
        actions = [FOLD, CALL] if step else [CHECK]
        for total in self._totals[step + 1 : step + 2]:
            if total > self._totals[step]:
                actions.append(bet_or_raise(line, total - self._totals[0], total == self._stack))
        decision = self._ladder.decisions[step, self.player(line)]
        return [
            Option(action, (self._at(made), self._at(draw)), bool(self._at(best)))
            for action, (made, draw), best in zip(
                actions, decision.actions, decision.best, strict=False
            )
        ]

    def needed(self, line: Line) -> float | None:
        step, player, won = _step(line), self.player(line), self._ladder.won
        folded = self._at(won[step - 1, 1 - player, player])
        win, loss = (self._at(won[step, winner, player]) for winner in (player, 1 - player))
        at_stake = win - loss
        return (
            (folded - loss) / at_stake if at_stake > self._at(self._ladder.noise[player]) else None
        )

    def _at(self, values: Floats | Flags) -> float:
        """What does not depend on the next card has no axis for it."""
        return float(values[self._index[-values.ndim :]])


def _step(line: Line) -> int:
    return sum(action.total > 0 for action in line)


def _totals(spot: Spot, start: Floats, stacks: Floats, which_round: int) -> Floats:
    totals = [start]
    limit = spot.betting == "limit"
    while (totals[-1] < stacks).any() and not (limit and len(totals) > spot.cap):
        total = totals[-1] + spot.bets[which_round] if limit else spot.pot + 3 * totals[-1]
        totals.append(np.where(total < stacks * (1 - CRUMB), total, stacks))
    return np.array(totals)


def _climb(
    first: int,
    totals: Floats,
    won: Floats,
    called: Sequence[ByPlayer],
    noise: Floats,
    allowed: Allowed | None,
) -> Steps[Ladder]:
    decisions: dict[Node, Decision] = {}
    for step in reversed(range(len(totals))):
        made_wins, draw_wins = won[min(step + 1, len(totals) - 1)]
        rounding = ROUNDING * np.abs(made_wins - draw_wins)
        margins = [noise[player] + rounding[player] for player in (MADE, DRAW)]
        for player in (1 - first, first):
            if step:
                actions = [won[step - 1, 1 - player], called[step]]
            else:
                actions = [decisions[0, 1 - player].worth if player == first else called[0]]
            legal: list[Flags | None] = [None] * len(actions)
            if step + 1 < len(totals):
                actions.append(decisions[step + 1, 1 - player].worth)
                legal.append(totals[step + 1] > totals[step])
            chosen = allowed[step, player] if allowed else legal
            decisions[step, player] = _decide(player, actions, chosen, margins)
        yield 1 - step / len(totals)
    return Ladder(first, totals, won, called, noise, decisions)


def _decide(
    player: int, actions: Sequence[ByPlayer], legal: Sequence[Flags | None], margins: ByPlayer
) -> Decision:
    own = [
        worth[player] if where is None else np.where(where, worth[player], -np.inf)
        for worth, where in zip(actions, legal, strict=True)
    ]
    enough = reduce(np.maximum, own) - margins[player]
    other = [
        np.where(mine >= enough, worth[1 - player], np.inf)
        for mine, worth in zip(own, actions, strict=True)
    ]
    tied = reduce(np.minimum, other) + margins[1 - player]
    best = [theirs <= tied for theirs in other]
    # The most passive best action has the least rounding in it, so its worth is handed down.
    worth = actions[-1]
    for action, taken in zip(actions[-2::-1], best[-2::-1], strict=True):
        worth = [np.where(taken, action[each], worth[each]) for each in (MADE, DRAW)]
    return Decision(actions, best, worth)
