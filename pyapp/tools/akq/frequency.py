"""The chart under the sliders: what the other player earns wherever a slider may be dragged.

Each point is solved with its lock, as the slider's own value is, so the chart and the text agree.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pyapp.core.progress import stage
from pyapp.core.tool import Focus
from pyapp.games.policy import Lock
from pyapp.games.postflop.game import Locks, plain_locks
from pyapp.games.postflop.studies.mistakes import unnoticed_ev, with_share
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.solution import BettingSolution, FrequencyCurve
from pyapp.panels.betting.what_if import subject
from pyapp.panels.betting.wording import PLAYERS
from pyapp.steps import Steps, within
from pyapp.tools.akq.solve import CURVE_ACCURACY, CURVE_DECISIONS, CURVE_WORK
from pyapp.tools.postflop.solve import Solving, solved
from pyapp.view import charts, colours
from pyapp.view.blocks import Block, Chart
from pyapp.words import say

SHARES = np.linspace(0, 1, 11).tolist()


def refine(solution: BettingSolution, focus: Focus) -> Solving | None:
    place = Place(solution, focus)
    has_chart = len(place.node.actions) > 1 and len(place.tree.decisions) <= CURVE_DECISIONS
    return stage(say("Working…"), _with_curve(place)) if has_chart and not _curve(place) else None


def is_ready(solution: BettingSolution, focus: Focus) -> bool:
    """The chart is in the first tab, which is another for stakes other than chips."""
    return focus.get("tab", "what-if" if solution.analysis.stakes.is_linear else "") != "what-if"


def frequency_chart(place: Place) -> Iterator[Block]:
    if len(place.node.actions) < 2 or not (curve := _curve(place)):
        return
    (hand, action), other = _charted(place), 1 - place.node.player
    now, countered = float(place.policy.strategy(place.node)[action, hand]), {**curve.countered}
    if place.policy.gap <= CURVE_ACCURACY:
        countered[now] = place.analysis.evs[other]
    shares, evs = np.array(sorted(countered.items())).reshape(-1, 2).T
    ends, unnoticed = [*curve.unnoticed], [*curve.unnoticed.values()]
    traces = [
        charts.line(say("With the best counter"), shares, evs, colours.PLAYERS[other]),
        charts.line(say("If unnoticed"), ends, unnoticed, colours.GREY, dash="dash"),
    ]
    x = charts.axis(subject(place, place.node.actions[action]), ".0%")
    y = charts.axis(say("{player}'s EV", player=PLAYERS[other]), ",.4~r")
    yield Chart(
        "frequency-chart",
        say("EV against that frequency"),
        charts.figure(traces, x, y, shapes=[charts.upright(now)]),
        say(
            "The solid line is solved again with each lock, and where it is lowest, the lock is "
            "hardest to beat. On the dashed line, all else is played as without locks."
        ),
    )


def _charted(place: Place) -> tuple[int, int]:
    """The hand, and the action that was last dragged, or else its usual way of playing on."""
    hand, asked, names = int(place.chosen.argmax()), place.focus.get("action", ""), place.node.names
    usual = 1 + int(place.baseline.strategy(place.node)[1:, hand].argmax())
    return hand, names.index(asked) if asked in names else usual


def _locks_at(place: Place, share: float) -> Locks:
    """As if the slider were dragged to this share."""
    node, (hand, action) = place.node, _charted(place)
    held = place.policy.locked(node).copy()
    shares = place.policy.strategy(node) * held
    held[hand] = True
    shares[:, hand] = with_share(place.policy.strategy(node)[:, hand], action, share)
    return {**place.analysis.game.locks, ((), node): Lock(held, shares)}


def _subject_of(place: Place) -> tuple[object, ...]:
    return place.node.number, _charted(place), plain_locks(_locks_at(place, 0))


def _curve(place: Place) -> FrequencyCurve | None:
    curve = place.solution.frequency_curve
    return curve if curve and curve.subject == _subject_of(place) else None


def _with_curve(place: Place) -> Steps[BettingSolution]:
    node, (hand, action), countered, unnoticed = place.node, _charted(place), {}, {}
    shares = [*SHARES, float(place.baseline.strategy(node)[action, hand])]
    for done, share in enumerate(shares):
        game = replace(place.analysis.game, locks=_locks_at(place, share))
        steps = solved(game, CURVE_ACCURACY, CURVE_WORK)
        analysis = yield from within(done / len(shares), (done + 1) / len(shares), steps)
        if analysis.gap <= 10 * CURVE_ACCURACY:
            countered[share] = analysis.evs[1 - node.player]
    for share in SHARES:
        mix = with_share(place.policy.strategy(node)[:, hand], action, share)
        unnoticed[share] = yield from within(1, 1, unnoticed_ev(place.baseline, node, hand, mix))
    curve = FrequencyCurve(_subject_of(place), countered, unnoticed)
    return replace(place.solution, frequency_curve=curve)
