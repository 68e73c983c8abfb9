"""Solving a scenario, solving it again for chips, and the result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pyapp.cards.ranges import CLASSES
from pyapp.core.inputs import Inputs
from pyapp.core.jobs import kept
from pyapp.core.progress import Progress, Work, stage
from pyapp.forms.accuracy import gap_text, note_shortfall
from pyapp.forms.table import Holding, read_hero, read_holding
from pyapp.games.charts.chart import valued
from pyapp.games.preflop import (
    Decision,
    Game,
    Node,
    PreflopPolicy,
    Solution,
    Solver,
    Tree,
    solve_decisions,
    value_game,
)
from pyapp.games.preflop.cfr import usual_accuracy
from pyapp.games.stakes import CHIPS, Stakes
from pyapp.panels.action_words import COMPARING
from pyapp.steps import Steps, relayed
from pyapp.tools.preflop.fields import ACCURACY, Scenario, read_scenario
from pyapp.tools.preflop.played import Played
from pyapp.tools.preflop.tree_fields import chosen_texts
from pyapp.view.plain import AlreadyPlain, plain
from pyapp.words import say

COMMON_FLOP = 1e-3


@dataclass(frozen=True)
class Analysis:
    scenario: Scenario
    solution: Solution
    is_final: bool = True
    for_chips: Solution | None = None
    """The same table and locks played for chips, once that is solved too."""
    for_plain_icm: Solution | None = None
    """Likewise with no future hands, if any count."""
    hero: int | None = None
    holding: Holding | None = None
    decisions: Sequence[Decision] = ()
    """The user's own in the hand played, solved just as a review solves them."""


def solve(inputs: Inputs) -> Work[Analysis, Analysis]:
    return (yield from solve_scenario(inputs, (yield from read_scenario(inputs))))


def solve_scenario(inputs: Inputs, scenario: Scenario) -> Work[Analysis, Analysis]:
    decisions = yield from _own_decisions(inputs, scenario)
    if decisions:
        yield Progress(say("Solving"), 0, partial(_early, scenario, decisions), urgent=True)
    solution = yield from _kept(scenario, scenario.stakes, _solved(scenario, decisions))
    note_shortfall(inputs, solution.gap, scenario.accuracy)
    return Analysis(scenario, solution, decisions=decisions)


def _own_decisions(inputs: Inputs, scenario: Scenario) -> Work[Analysis, list[Decision]]:
    """A review has no locks, and someone who asks for more accuracy wants the whole tree's."""
    tree = scenario.tree
    if not tree.played or scenario.locks or scenario.accuracy < usual_accuracy(tree):
        return []
    hero, holding = read_hero(inputs, scenario.seating), read_holding(inputs, scenario.seating)
    if hero is None or holding is None or all(node.seat != hero for node, _ in tree.played):
        return []
    solving = solve_decisions(tree.table, scenario.stakes, tree.rules, hero, holding.hand)
    return (yield from stage(say("Solving your decision"), solving))


def _early(scenario: Scenario, decisions: Sequence[Decision]) -> Analysis:
    """The part of the tree that the user's decisions needed, to show until the rest is solved."""
    solution = decisions[0].solution
    tree = solution.game.tree
    steps = tree.played[: tree.played.index((decisions[-1].node, decisions[-1].taken)) + 1]
    played = Played(steps, len(steps), scenario.played.departure)
    part = replace(scenario, tree=tree, played=played)
    return Analysis(part, solution, False, decisions=decisions)


def explore(analysis: Analysis) -> Work[Analysis, Analysis]:
    if analysis.scenario.stakes.is_linear:
        return analysis
    analysis = yield from compare_with_icm(analysis)
    solving = stage(COMPARING, _for_stakes(analysis.scenario, CHIPS))
    for_chips = yield from _kept(analysis.scenario, CHIPS, solving)
    return replace(analysis, for_chips=for_chips)


def compare_with_icm(analysis: Analysis) -> Work[Analysis, Analysis]:
    scenario = analysis.scenario
    if scenario.stakes.horizon is None:
        return analysis
    icm = scenario.stakes.without_future()
    solving = stage(say("Comparing with plain ICM"), _for_stakes(scenario, icm))
    return replace(analysis, for_plain_icm=(yield from _kept(scenario, icm, solving)))


def adjust(analysis: Analysis, inputs: Inputs) -> Analysis:
    seating = analysis.scenario.seating
    return replace(analysis, hero=read_hero(inputs, seating), holding=read_holding(inputs, seating))


def result(analysis: Analysis) -> Mapping[str, Any]:
    solution = analysis.solution
    nodes = nodes_result(solution, solution.decisions)
    return {**table_result(analysis), **nodes, "flop_ev": _flop_ev(solution)}


def nodes_result(policy: PreflopPolicy, nodes: Sequence[Node]) -> dict[str, Any]:
    strategy, action_ev, frequencies = {}, {}, {}
    for node in nodes:
        names = node.names
        strategy[node.name] = _by_hand(names, plain(policy.strategy(node).T))
        action_ev[node.name] = _by_hand(names, plain(policy.action_ev(node).T))
        frequencies[node.name] = dict(zip(names, policy.frequencies(node).tolist(), strict=True))
    return {
        "strategy": AlreadyPlain(strategy),
        "action_ev": AlreadyPlain(action_ev),
        "frequencies": frequencies,
        "actor": {node.name: node.position for node in nodes},
        "reach": {node.name: policy.reach(node) for node in nodes},
        "tree": chosen_texts(policy.tree),
    }


def table_result(analysis: Analysis) -> dict[str, Any]:
    """The table as it was read, and what each seat can expect."""
    seating = analysis.scenario.seating
    blinds = seating.table.blinds
    return {
        "seats": seating.table.positions,
        "names": seating.names,
        "stacks": seating.table.stacks,
        "sb": blinds.small,
        "bb": blinds.big,
        "ante": blinds.ante,
        "bb_ante": blinds.big_blind_ante,
        "ev": analysis.solution.ev,
        "gap": analysis.solution.gap,
    }


def _flop_ev(solution: Solution) -> dict[str, dict[str, dict[str, float]]]:
    tree = solution.game.tree
    flops = [
        node
        for node in tree.endings
        if len(node.contenders) == 2 and node.sees_flop and solution.reach(node) >= COMMON_FLOP
    ]
    return {
        node.name: {
            tree.table.positions[seat]: dict(zip(CLASSES, chips, strict=True))
            for seat, chips in zip(node.contenders, taken.tolist(), strict=True)
        }
        for node, taken in solution.chips_taken(flops)
    }


def _kept(
    scenario: Scenario, stakes: Stakes, solving: Work[Analysis, Solution]
) -> Work[Analysis, Solution]:
    """A solution is kept without its nodes, since those that count are the scenario's own."""
    tree = scenario.tree
    bare = replace(tree, nodes=[], played=[], shown=[])

    def without_nodes() -> Work[Analysis, Solution]:
        return _on_tree((yield from solving), bare)

    inputs = ("preflop", bare, stakes, scenario.locks, scenario.accuracy, bool(scenario.chart))
    return _on_tree((yield from kept(inputs, without_nodes())), tree)


def _on_tree(solution: Solution, tree: Tree) -> Solution:
    return replace(solution, game=replace(solution.game, tree=tree))


def _solved(scenario: Scenario, decisions: Sequence[Decision]) -> Work[Analysis, Solution]:
    valuing = value_game(scenario.tree, scenario.stakes)
    label = say("Playing future hands") if scenario.stakes.horizon else say("Valuing every all-in")
    game = yield from stage(label, valuing)
    chart = scenario.chart
    if chart and chart.fits(game.tree) and not (scenario.locks or game.tree.played):
        # More iterations would only move the answer away from the chart that the user came from.
        charted = yield from stage(say("Solving"), valued(game, chart.strategies))
        if charted.gap <= scenario.accuracy:
            return charted
    solver = _solver(scenario, game)
    return (yield from relayed(solver.solve(), partial(_progress, scenario, decisions, solver)))


def _progress(
    scenario: Scenario, decisions: Sequence[Decision], solver: Solver, done: float
) -> Progress[Analysis]:
    if (best := solver.best) is None:
        return Progress(say("Solving"), done)
    on_stop = {ACCURACY.name: gap_text(best.gap)} if best.gap < 1 else None
    so_far = partial(Analysis, scenario, best, False, decisions=decisions)
    return Progress(say("Solving"), done, so_far, on_stop=on_stop)


def _for_stakes(scenario: Scenario, stakes: Stakes) -> Steps[Solution]:
    game = yield from value_game(scenario.tree, stakes)
    return (yield from _solver(scenario, game).solve())


def _solver(scenario: Scenario, game: Game) -> Solver:
    start = scenario.chart.start if scenario.chart else None
    return Solver(game, scenario.locks, scenario.accuracy, start)


def _by_hand(actions: list[str], rows: list[list[float]]) -> dict[str, dict[str, float]]:
    return {
        hand: dict(zip(actions, row, strict=True)) for hand, row in zip(CLASSES, rows, strict=True)
    }
