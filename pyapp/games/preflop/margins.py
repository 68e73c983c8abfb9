"""How much an action may lose before it is a mistake: the solver's error, and the flop model's."""

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.preflop import HANDS
from pyapp.games.preflop import flop_model
from pyapp.games.preflop.policy import PreflopPolicy
from pyapp.games.preflop.tree import Node
from pyapp.poker.actions import FOLD, Action

LEAST_ERROR, OPEN_ERROR, RERAISE_ERROR = 0.05, 0.1, 0.2
"""The solver's, in big blinds. Where there is more than one way into a pot, many mixes of hands
serve almost equally well, and what an answer is worth depends on which the solver found."""
CHECK_DOWN_ERROR = 0.15
"""Stands for the flop model's error where a `realisation` takes the model's place."""
RARE = 1e-4


def margins(solution: PreflopPolicy, node: Node) -> Floats:
    """`[action, hand]`, in the unit of `action_ev`. An action loses more than its margin just when
    some other action beats it by more than the errors of those two."""
    gap = solution.gap_at(node)
    solver = np.array([max(_solver_error(node, action), 2 * gap) for action in node.actions])
    flops = np.array([_flop_error(solution, node.seat, child) for child in node.children])
    pairs = np.maximum.outer(solver, solver)[..., None] + np.hypot(flops[:, None], flops)
    evs = solution.action_ev(node)
    least: Floats = (pairs * solution.yardstick(node) + evs.max(axis=0) - evs).min(axis=1)
    return least


def _solver_error(node: Node, action: Action) -> float:
    opening = node
    while opening.parent and any(earlier != FOLD for earlier in opening.path):
        opening = opening.parent
    if action == FOLD or not opening.sees_flop:
        return LEAST_ERROR
    raises = sum(earlier.is_aggressive for earlier in node.path)
    if action.is_aggressive or action.all_in:
        return OPEN_ERROR if opening is node else RERAISE_ERROR
    return RERAISE_ERROR if raises > 1 else LEAST_ERROR


def _flop_error(solution: PreflopPolicy, seat: int, node: Node, chance: float = 1) -> Floats:
    """`[hand]`, in big blinds: the error on each flop that the seat may play, times its chance."""
    state = node.state
    if chance < RARE or not (node.sees_flop and seat in state.in_hand and state.behind[seat]):
        return np.zeros(HANDS)
    if not node.children:
        error = flop_model.ERROR if len(node.contenders) == 2 else flop_model.THREE_SEAT_ERROR
        if solution.tree.rules.realisation is not None:
            error = CHECK_DOWN_ERROR
        return np.full(HANDS, error * state.pot / state.table.blinds.big)
    shares = solution.strategy(node) if node.seat == seat else solution.frequencies(node)
    errors = [
        share * _flop_error(solution, seat, child, chance * float(share.max()))
        for share, child in zip(shares, node.children, strict=True)
    ]
    total: Floats = np.sum(errors, axis=0)
    return total
