"""Counting or simulating a matchup, valuing its all-in, and the result."""

import math
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from pyapp.arrays import Floats
from pyapp.cards.equity.counting import exact_count
from pyapp.cards.equity.matchup import Matchup
from pyapp.cards.equity.simulation import Simulation
from pyapp.cards.equity.tally import Tally
from pyapp.core.errors import InputError
from pyapp.core.inputs import Inputs
from pyapp.core.limits import TRIALS
from pyapp.core.progress import Progress, Work, stage
from pyapp.forms.simulation import SEED
from pyapp.games.all_in import AllIn, value_all_in
from pyapp.steps import Steps, finish
from pyapp.tools.equity.fields import HANDS, TRIAL_COUNT, Holding, Pot, read_matchup, read_pot
from pyapp.words import say

TARGET_ERROR = 0.0005
FEWEST_TRIALS = 20_000
"""Before which a small error may only mean that the rare result has not come up yet."""
CATEGORY_TRIALS = 100_000
MOST_EMPTY_STEPS = 50


@dataclass(frozen=True)
class Equities:
    holdings: Sequence[Holding]
    tally: Tally
    is_exact: bool
    pot: Pot | None
    all_in: AllIn | None = None
    sampled_categories: Floats | None = None
    """Where the exact count does not give the kinds of hand."""

    @property
    def matchup(self) -> Matchup:
        return self.tally.matchup


def solve(inputs: Inputs) -> Work[Equities, Equities]:
    holdings, matchup = yield from read_matchup(inputs)
    pot = yield from read_pot(inputs, matchup.players)
    trials, seed = inputs.optional(TRIAL_COUNT), inputs[SEED]
    if counting := exact_count(matchup):
        tally = yield from stage(say("Counting every deal"), counting)
    else:
        simulation = Simulation(matchup, seed)
        tally = yield from _simulated(
            simulation, trials, Equities(holdings, simulation.tally, False, pot)
        )
    equities = Equities(holdings, tally, counting is not None, pot)
    return (yield from stage(say("Valuing the all-in"), _with_all_in(equities)))


def explore(equities: Equities) -> Work[Equities, Equities]:
    if equities.tally.by_category.any():
        return equities
    simulation = Simulation(equities.matchup, 0)
    while (done := simulation.tally.deals) < CATEGORY_TRIALS:
        yield Progress(say("Dealing at random"), done / CATEGORY_TRIALS)
        simulation.step(CATEGORY_TRIALS - done)
    return replace(equities, sampled_categories=simulation.tally.by_category)


def result(equities: Equities) -> Mapping[str, Any]:
    tally = equities.tally
    return {
        "hands": [holding.text for holding in equities.holdings],
        "equities": tally.equities,
        "wins": tally.wins,
        "ties": tally.ties,
        "errors": tally.errors * (not equities.is_exact),
        "exact": equities.is_exact,
        "trials": None if equities.is_exact else tally.deals,
        "all_in": equities.all_in and vars(equities.all_in),
    }


def _simulated(
    simulation: Simulation, trials: int | None, so_far: Equities
) -> Work[Equities, Tally]:
    tally, empty_steps = simulation.tally, 0

    def snapshot() -> Equities:
        copied = deepcopy(tally, {id(tally.matchup): tally.matchup})
        return finish(_with_all_in(replace(so_far, tally=copied)))

    while tally.deals < (wanted := trials or _trials_needed(tally)):
        before = tally.deals
        simulation.step(trials - before if trials else TRIALS)
        empty_steps = 0 if tally.deals > before else empty_steps + 1
        if empty_steps > MOST_EMPTY_STEPS:
            reason = say(
                "These ranges so rarely fit together that they cannot be dealt. Widen one."
            )
            raise InputError(reason, HANDS.name)
        on_stop = {TRIAL_COUNT.name: str(tally.deals)}
        partial = snapshot if tally.deals else None
        yield Progress(
            say("Dealing at random"), min(tally.deals / wanted, 1), partial, on_stop=on_stop
        )
    return tally


def _trials_needed(tally: Tally) -> int:
    if tally.deals < FEWEST_TRIALS:
        return math.ceil(0.25 / TARGET_ERROR**2)
    return math.ceil(tally.deals * (float(tally.errors.max()) / TARGET_ERROR) ** 2)


def _with_all_in(equities: Equities) -> Steps[Equities]:
    pot, tally = equities.pot, equities.tally
    if pot is None:
        return equities
    all_in = yield from value_all_in(
        pot.stakes, pot.chips, pot.stacks, tally.pot_shares, tally.chances
    )
    return replace(equities, all_in=all_in)
