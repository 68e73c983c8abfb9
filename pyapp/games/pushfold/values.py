"""What each decision gains, in the part of the hand that follows one seat's push.

Given the pusher's hand h, each caller's hand is drawn from the other 50 cards on its own. With
`called[j, r, h]` the chance that caller j would call and the result would be r, the worth of
being at caller j's turn is

    V[j, h] = sum_r called[j, r, h] * worth[j, r] + (1 - sum_r called[j, r, h]) * V[j + 1, h]

and after the last caller it is the worth of an uncalled push. A caller weighs each h by how often
it is pushed and gets past the earlier callers, and compares the showdown with V[j + 1, h].

Products go through `einsum` along contiguous rows: without BLAS it is twice as quick as `@`.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.preflop import HANDS, matchups
from pyapp.cards.ranges import CLASS_OF, CLASS_SIZES
from pyapp.games.pushfold.game import Push

DEALT = CLASS_SIZES / len(CLASS_OF)
"""The chance of each starting hand."""


@dataclass(frozen=True)
class Answers:
    """How a push fares against fixed calling ranges, for each of the pusher's hands."""

    called: Floats
    """`[turn, result, hand]`, if it gets as far as that caller."""
    worths: Floats
    """`[turn, seat, hand]`: at each caller's turn, and then once all have folded."""
    reach: Floats
    """`[turn, hand]`: the chance that every earlier caller folds."""


def results_against(ranges: Floats) -> Floats:
    """`[range, result, hand]`: the chance that the other hand is in the range, and that this one
    wins, ties or loses."""
    results: Floats = np.einsum("jg,xg->jx", ranges, _chances().reshape(-1, HANDS))
    return results.reshape(-1, HANDS, 3).transpose(0, 2, 1).copy()


def answer(push: Push, calls: Floats) -> Answers:
    """`calls[turn, hand]` is the chance of calling."""
    called = results_against(calls)
    folds = np.maximum(1 - called.sum(axis=1), 0)
    folds[calls.min(axis=1) == 1] = 0
    worths = np.empty((len(calls) + 1, len(push.uncalled), HANDS))
    worths[:-1] = np.einsum("jrs,jrh->jsh", push.called, called)
    worths[-1] = push.uncalled[:, None]
    for turn in reversed(range(len(calls))):
        worths[turn] += folds[turn] * worths[turn + 1]
    reach = np.ones((len(calls) + 1, HANDS))
    np.cumprod(folds, axis=0, out=reach[1:])
    return Answers(called, worths, reach)


def call_gains(push: Push, answers: Answers, pushed: Floats) -> Floats:
    """`[turn, hand]`: what calling gains over folding, times the chance of facing the push.

    `pushed[turn, hand]` is the chance that the pusher's hand gets as far as that caller.
    """
    folding = answers.worths[np.arange(1, len(pushed) + 1), push.callers]
    gains = (push.showdowns[:, :, None] - folding[:, None]) * pushed[:, None]
    total: Floats = np.einsum(
        "jx,gx->jg", gains.reshape(len(pushed), -1), _chances().reshape(HANDS, -1)
    )
    return total


def chance_of_facing(pushed: Floats) -> Floats:
    """`[turn, hand]`: the chance of facing the push when holding that hand."""
    chance: Floats = np.einsum("jh,gh->jg", pushed, _meets())
    return chance


@cache
def _meets() -> Floats:
    """`[hand, other hand]`: the chance of the other hand, given this one."""
    deals = matchups().deals
    meets: Floats = deals / deals.sum(axis=1, keepdims=True)
    return meets


@cache
def _chances() -> Floats:
    """`[hand, result, other hand]`: the chance of meeting it and winning, tying or losing."""
    table = matchups()
    chances: Floats = np.stack([table.win, table.tie, table.win.T], axis=1) * _meets()[:, None]
    return chances
