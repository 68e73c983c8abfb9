"""The stages of `icm`: the equities first, then the details."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pyapp.core.inputs import Inputs, Mark
from pyapp.core.progress import Progress, Work, stage
from pyapp.forms.players import look_ahead, read_players, with_viewpoint
from pyapp.forms.tournament import read_tournament, typed_currency
from pyapp.steps import Steps, finish, within
from pyapp.tools.icm.fields import GAMMA, METHOD, SEED, TOURNAMENT, TRIAL_COUNT
from pyapp.tools.icm.valuation import Convergence, Valuation
from pyapp.tournament import icm
from pyapp.tournament.icm import risk, subsets, utility_curve
from pyapp.tournament.icm.montecarlo import Estimate, Simulation, prize_spreads
from pyapp.words import say

MOST_WATCHED = 100
MOST_FITTED_AT_ONCE = 20_000
BATCHES_BETWEEN_FITS = 50
"""With more players a fit takes several steps, so an estimate is offered only this often."""

FIRST_CHECKPOINT = 10
CHECKPOINT_GROWTH = 1.25


def solve(inputs: Inputs) -> Work[Valuation, Valuation]:
    players = yield from read_players(inputs)
    tournament = yield from read_tournament(
        inputs, TOURNAMENT, players.stacks, shown=players.bounties, names=players.labels.names
    )
    run = (inputs[TRIAL_COUNT], inputs[SEED]) if inputs[METHOD] == "montecarlo" else None
    exact = yield from stage(say("Valuing the stacks"), icm.equities(players.stacks, tournament))
    outlook = yield from look_ahead(inputs, players, tournament)
    currency = None if tournament.in_percent else typed_currency(inputs, *TOURNAMENT.in_money)
    valuation = Valuation(
        players,
        tournament,
        exact,
        currency,
        knows_field=inputs.given(TOURNAMENT.remaining),
        outlook=outlook,
    )

    def fitted(valuation: Valuation) -> Steps[Valuation]:
        valuation = yield from _with_best_curve(valuation)
        inputs.marks.pop(GAMMA.name, None)
        if valuation.best_curve:
            best = valuation.best_curve.gamma
            inputs.marks[GAMMA.name] = Mark(best, say("Best fit, {gamma:.2f}", gamma=best))
        return valuation

    if run:
        # Stop ends the work, so what its link would show beside the estimate is made first.
        valuation = yield from explore(valuation)
        valuation = yield from _simulated(valuation, *run, fitted)
    else:
        valuation = yield from _detailed(valuation)
    return (yield from stage(say("Fitting the curve"), fitted(valuation)))


def adjust(valuation: Valuation, inputs: Inputs) -> Valuation:
    gamma, curve = inputs.optional(GAMMA), valuation.best_curve
    if curve and gamma is not None:
        curve = utility_curve.fit_curve(valuation.players.stacks, valuation.prize_equities, gamma)
    return replace(valuation, players=with_viewpoint(valuation.players, inputs), curve=curve)


def explore(valuation: Valuation) -> Work[Valuation, Valuation]:
    if valuation.future_gammas or not valuation.knows_field:
        return valuation
    work = risk.gamma_by_field_size(valuation.tournament, valuation.field_size)
    return replace(valuation, future_gammas=(yield from stage(say("Looking ahead"), work)))


def result(valuation: Valuation) -> Mapping[str, Any]:
    estimate, all_ins = valuation.estimate, valuation.all_ins
    return {
        "names": valuation.players.labels,
        "stacks": valuation.players.stacks,
        "payouts": valuation.tournament.prizes,
        "equities": valuation.equities,
        "prize_equities": valuation.prize_equities,
        "bounty_equities": valuation.bounty_equities,
        "plain_equities": valuation.outlook and valuation.plain_equities,
        "places": valuation.places,
        "errors": estimate and estimate.errors,
        "crra": valuation.curve and vars(valuation.curve),
        "bubble_factors": all_ins and all_ins.factors,
        "required_equity": all_ins and all_ins.required_equity,
    }


def _detailed(valuation: Valuation) -> Work[Valuation, Valuation]:
    """With the places and bubble factors. One table is so quick that it is drawn only once."""
    stacks, tournament = valuation.players.stacks, valuation.tournament
    places, all_ins = None, None
    if valuation.field_size > subsets.MOST_PLAYERS:
        yield Progress(say("Valuing the stacks"), 1, lambda: valuation, urgent=True)
    if valuation.field_size <= icm.MOST_WITH_PLACES:
        places = yield from stage(say("Working out each place"), icm.places(stacks, tournament))
    if len(stacks) <= risk.MOST_WITH_FACTORS:
        all_ins = yield from stage(say("Valuing each all-in"), risk.all_ins(stacks, tournament))
    return replace(valuation, places=places, all_ins=all_ins)


def _simulated(
    valuation: Valuation, trials: int, seed: int, fitted: Callable[[Valuation], Steps[Valuation]]
) -> Work[Valuation, Valuation]:
    stacks, label = valuation.players.stacks, say("Playing out tournaments")
    work = prize_spreads(stacks, valuation.tournament, valuation.exact)
    spreads = yield from stage(say("Valuing the stacks"), work)
    yield Progress(label, 0)
    simulation = Simulation(stacks, valuation.tournament, spreads, seed)
    watched = tuple({*range(min(len(stacks), MOST_WATCHED)), valuation.player_in({})})
    history: list[Estimate] = []

    def so_far() -> Valuation:
        estimate = simulation.estimate()
        convergence = Convergence(watched, (*history, estimate.of(watched)))
        return replace(
            valuation, places=estimate.places, estimate=estimate, convergence=convergence
        )

    checkpoint, batches = FIRST_CHECKPOINT, 0
    while simulation.trials < trials:
        if simulation.trials == checkpoint:
            history.append(simulation.estimate().of(watched))
            checkpoint = math.ceil(checkpoint * CHECKPOINT_GROWTH)
        simulation.play(min(simulation.batch, min(checkpoint, trials) - simulation.trials))
        batches += 1
        fraction, on_stop = simulation.trials / trials, {TRIAL_COUNT.name: str(simulation.trials)}
        if len(stacks) <= MOST_FITTED_AT_ONCE:
            yield Progress(label, fraction, lambda: finish(fitted(so_far())), on_stop=on_stop)
        elif batches == 1 or batches % BATCHES_BETWEEN_FITS == 0:
            yield Progress(label, fraction)
            latest = yield from stage(label, within(fraction, fraction, fitted(so_far())))
            yield Progress(label, fraction, partial(replace, latest), on_stop=on_stop)
        else:
            yield Progress(label, fraction)
    return so_far()


def _with_best_curve(valuation: Valuation) -> Steps[Valuation]:
    stacks, equities = valuation.players.stacks, valuation.prize_equities
    if not utility_curve.can_fit(stacks, equities, valuation.tournament.noise):
        return valuation
    best = utility_curve.fit_curve(
        stacks, equities, (yield from utility_curve.best_gamma(stacks, equities))
    )
    yield 1
    return replace(valuation, curve=best, best_curve=best)
