"""Solving two ranges both ways, and then at other stack-to-pot ratios."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.omaha.sample import some_pairs
from pyapp.cards.strength import mask_of
from pyapp.core.errors import InputError
from pyapp.core.inputs import Inputs
from pyapp.core.jobs import mapped
from pyapp.core.progress import Progress, Work, stage
from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.cfr.size import RUNTIME_BYTES
from pyapp.games.potcontrol.ranges import FaceUp, FirstBet, face_up
from pyapp.games.potcontrol.runouts import Deal
from pyapp.games.potcontrol.spot import MADE
from pyapp.panels.betting.solution import BettingSolution
from pyapp.steps import relayed
from pyapp.tools.postflop import fields as postflop
from pyapp.tools.postflop.solve import solve as solve_postflop
from pyapp.tools.potcontrol.fields import HANDS
from pyapp.tools.potcontrol.hidden.spot import RangeSpot, own_error, read_range_spot
from pyapp.words import say

RATIOS = (0.5, 1.0, 2.0, 4.0, 8.0)
NEAR = 1.2
"""A ratio within this factor of the spot's own is not solved as well."""
PAIRS = 20_000
DEALS, SEARCHED_DEALS = 100, 24
"""Fewer where the sizes have to be searched, which is far slower."""


@dataclass(frozen=True)
class Solution:
    asked: RangeSpot
    hidden: BettingSolution
    deals: Sequence[Deal]
    """In order of equity."""
    chances: Floats
    is_every_deal: bool
    face_up: FaceUp
    by_ratio: Mapping[float, tuple[FirstBet, FirstBet | None]] = field(default_factory=dict)
    """Face up, and hidden once that is solved."""

    @property
    def made(self) -> int:
        """The made hand's seat in the hidden game."""
        return self.asked.spot.first

    @property
    def face_up_ev(self) -> float:
        return self._ev(float(self.face_up.shares @ self.chances))

    @property
    def face_up_error(self) -> float:
        """Deals that are next in equity differ by about what others in their place would."""
        steps = np.diff(self.face_up.shares) * (not self.is_every_deal)
        own = self._ev(float(steps @ steps / 2) ** 0.5 / len(self.deals))
        return float(np.hypot(own, self.hidden.ev_error))

    def _ev(self, share: float) -> float:
        pot = float(self.hidden.analysis.game.pot_worths[self.made])
        return float(self.asked.chosen.stakes.ev(MADE, share * pot))


def solve(inputs: Inputs) -> Work[Solution, Solution]:
    asked = yield from read_range_spot(inputs)
    spot, stakes = asked.spot, asked.chosen.stakes
    inner = Inputs(postflop.FIELDS, asked.postflop_texts())
    try:
        hidden = yield from relayed(solve_postflop(inner), _without_partial)
    except InputError as error:
        raise own_error(error, spot.first) from None
    for name, own in (("oop", HANDS[spot.first]), ("ip", HANDS[1 - spot.first])):
        inputs.summaries[own.name] = inner.summaries[name]
    for note in inner.notes:
        inputs.note(note)
    count = SEARCHED_DEALS if spot.any_size and not stakes.is_linear else DEALS
    deals, chances, is_every_deal = _deals(hidden.analysis, spot.first, count)
    steps = face_up(spot, stakes, deals, chances, [spot.ratio])
    [shown] = yield from stage(say("Solving each deal face up"), steps)
    return Solution(asked, hidden, deals, chances, is_every_deal, shown)


def explore(solution: Solution) -> Work[Solution, Solution]:
    asked, label = solution.asked, say("Trying other stacks")
    spot = asked.spot
    ratios = [ratio for ratio in RATIOS if not 1 / NEAR < ratio / spot.ratio < NEAR]
    steps = face_up(spot, asked.chosen.stakes, solution.deals, solution.chances, ratios)
    shown = yield from stage(label, steps)

    def with_hidden(done: Mapping[int, FirstBet | None]) -> Solution:
        bets = {ratio: (shown[at].first_bet, done.get(at)) for at, ratio in enumerate(ratios)}
        bets[spot.ratio] = solution.face_up.first_bet, first_bet(solution.hidden.analysis)
        return replace(solution, by_ratio=dict(sorted(bets.items())))

    def progress(done: Mapping[int, FirstBet | None]) -> Progress[Solution]:
        return Progress(label, len(done) / len(ratios), partial(with_hidden, done))

    spots = [tuple(asked.postflop_texts(ratio).items()) for ratio in ratios]
    megabytes = solution.hidden.setup.expected(solution.hidden.accuracy)[1] - RUNTIME_BYTES / 1e6
    bets = yield from mapped(hidden_bet, spots, progress, megabytes=megabytes, keep=True)
    return with_hidden(dict(enumerate(bets)))


def hidden_bet(texts: tuple[tuple[str, str], ...]) -> Work[Any, FirstBet | None]:
    """None if the tree is too large with these stacks."""
    try:
        solution = yield from solve_postflop(Inputs(postflop.FIELDS, dict(texts)))
    except InputError:
        return None
    return first_bet(solution.analysis)


def first_bet(analysis: Analysis) -> FirstBet:
    root = analysis.tree.root
    sizes = np.array([action.total for action in root.actions]) / root.pot
    return FirstBet.of(sizes, analysis.frequencies(root))


def result(solution: Solution) -> dict[str, Any]:
    analysis, root = solution.hidden.analysis, solution.hidden.analysis.tree.root
    hidden, shown = first_bet(analysis), solution.face_up.first_bet
    return {
        "ev_made": analysis.evs[solution.made],
        "ev_draw": analysis.evs[1 - solution.made],
        "equity_made": analysis.equities[solution.made],
        "ev_error": solution.hidden.ev_error,
        "gap": analysis.gap,
        "frequencies": dict(zip(root.names, analysis.frequencies(root).tolist(), strict=True)),
        "first_bet": hidden.mean * root.pot,
        "face_up": {
            "ev_made": solution.face_up_ev,
            "ev_error": solution.face_up_error,
            "bets": shown.frequency,
            "first_bet": shown.mean * root.pot,
        },
    }


def _without_partial(report: Any) -> Any:
    """Postflop's partial solutions are not this tool's."""
    return replace(report, partial=None, on_stop=None) if isinstance(report, Progress) else report


def _deals(analysis: Analysis, first: int, count: int) -> tuple[list[Deal], Floats, bool]:
    """Every deal, or `count` of them at even steps through all in order of equity, with their
    chances, and whether that is all."""
    game, hands = analysis.game, analysis.game.matchup.hands
    masks = mask_of(hands[0].cards), mask_of(hands[1].cards)
    pairs = some_pairs(masks, (hands[0].weights, hands[1].weights), PAIRS)
    order = game.runouts.counts[0][0][pairs.first, pairs.second].argsort(kind="stable")
    chances = pairs.weights[order] / pairs.weights.sum()
    if len(order) > count:
        order = order[chances.cumsum().searchsorted((np.arange(count) + 0.5) / count)]
    held = [own.cards[rows[order]].tolist() for own, rows in zip(hands, pairs[:2], strict=True)]
    deals = [
        Deal(tuple(made), tuple(draw), game.board)
        for made, draw in zip(held[first], held[1 - first], strict=True)
    ]
    is_all = len(order) == len(chances)
    return deals, chances if is_all else np.full(count, 1 / count), is_all
