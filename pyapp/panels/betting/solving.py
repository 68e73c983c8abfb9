"""From the fields to a solution, and the later stages that only the view needs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pyapp.core import limits
from pyapp.core.errors import InputError
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Progress, Work, stage
from pyapp.forms.accuracy import gap_text, note_shortfall
from pyapp.forms.betting import LOCK, MAX_RAISES, RAISES
from pyapp.forms.stakes import read_stakes
from pyapp.games.postflop.game import Game, Locks, make_game
from pyapp.games.postflop.hands import Matchup
from pyapp.games.postflop.mistakes import borrowed_evs
from pyapp.games.postflop.play import Play
from pyapp.games.postflop.solver import MOST_WORK, Attempt, Solver
from pyapp.games.postflop.tree import Rules, Size, TooManyDecisionsError, Tree, grow
from pyapp.games.stakes import CHIPS, Stakes
from pyapp.panels.action_words import COMPARING
from pyapp.panels.betting.locking import read_locks
from pyapp.panels.betting.solution import ForChips, SizeCurve, Solution, Variant
from pyapp.steps import Steps, finish, within
from pyapp.words import Message, say

CURVE_POINTS = 12
CURVE_ACCURACY = 2e-4
CURVE_WORK = 2e5
CURVE_DECISIONS = 200

_lockless: dict[frozenset[tuple[str, str]], tuple[Play, Sequence[SizeCurve]]] = {}
"""The latest scenario's work that no lock changes, so that dragging a lock does not repeat it."""


def solve(variant: Variant, inputs: Inputs) -> Work[Solution, Solution]:
    fields = variant.fields
    matchup, pot, accuracy = (
        variant.read_matchup(inputs),
        inputs[fields.pot],
        inputs[fields.accuracy],
    )
    chosen = yield from read_stakes(inputs, fields.stack, pot)
    bets = inputs[fields.bets[0]], inputs[fields.bets[1]]
    raises = inputs[RAISES[0]], inputs[RAISES[1]]
    rules = Rules(pot, chosen.stack, bets, raises, inputs[MAX_RAISES])
    tree = yield from stage(say("Reading"), _grown(rules, matchup))
    locks = yield from stage(say("Reading"), read_locks(inputs, variant, tree, matchup))
    game = yield from stage(
        say("Valuing each ending"), make_game(tree, matchup, chosen.stakes, locks)
    )

    scenario = frozenset(item for item in inputs.texts.items() if item[0] != LOCK.name)
    unlocked, curves = _lockless[scenario] if locks and scenario in _lockless else (None, ())

    def solution_of(attempt: Attempt) -> Solution:
        play = Play(game, attempt.verdict)
        return Solution(
            variant, scenario, chosen, accuracy, attempt, play, unlocked, size_curves=curves
        )

    solver = Solver(game)
    for fraction in solver.solve(accuracy, MOST_WORK):
        best = solver.best
        so_far = partial(solution_of, best) if best else None
        reached = (
            {fields.accuracy.name: gap_text(best.verdict.gap)} if best and best.may_stop else None
        )
        yield Progress(say("Solving"), fraction, so_far, on_stop=reached)
    assert solver.best
    note_shortfall(inputs, solver.best.verdict.gap, accuracy)
    return solution_of(solver.best)


def explore(solution: Solution) -> Work[Solution, Solution]:
    game = solution.play.game
    if game.locks and not solution.unlocked:
        steps = _solved(solution, game.tree, game.stakes, {}, MOST_WORK)
        unlocked = yield from stage(say("Solving without the locks"), steps)
        solution = replace(solution, unlocked=unlocked)
        yield _finished(solution)
    _remember(solution)
    if not solution.chosen.stakes.is_linear:
        for_chips = yield from stage(COMPARING, _for_chips(solution))
        solution = replace(solution, for_chips=for_chips)
        yield _finished(solution)
    if not (solution.variant.has_grid or solution.size_curves):
        curves = yield from stage(say("Trying other bet sizes"), _size_curves(solution))
        solution = replace(solution, size_curves=curves)
        _remember(solution)
    return solution


def _remember(solution: Solution) -> None:
    _lockless.clear()
    _lockless[solution.scenario] = solution.baseline, solution.size_curves


def _finished(solution: Solution) -> Progress[Solution]:
    return Progress(say("Finishing"), 1, lambda: solution)


def _grown(rules: Rules, matchup: Matchup) -> Steps[Tree]:
    try:
        tree = yield from grow(rules, limits.DECISION_NODES)
    except TooManyDecisionsError:
        reason = say(
            "The tree passes the limit of {most:count} decisions. Use fewer sizes or raises.",
            most=limits.DECISION_NODES,
        )
        raise _too_large(reason, rules) from None
    if (size := tree.size(matchup.counts)) > limits.HAND_ACTIONS:
        reason = say(
            "Hands times actions come to {size:count} over the tree, and the limit is "
            "{most:count}. Use fewer sizes or raises, or narrower ranges.",
            size=size,
            most=limits.HAND_ACTIONS,
        )
        raise _too_large(reason, rules)
    return tree


def _too_large(reason: Message, rules: Rules) -> InputError:
    """Blames the depth if raises can go back and forth, or else the longest list of sizes."""
    if rules.max_raises > 1 and all(rules.raises):
        return InputError(reason, MAX_RAISES.name)
    lengths = [*map(len, (*rules.bets, *(rules.raises if rules.max_raises else ())))]
    names = ("oop_bets", "ip_bets", "oop_raises", "ip_raises")
    return InputError(reason, names[lengths.index(max(lengths))])


def _solved(
    solution: Solution, tree: Tree, stakes: Stakes, locks: Locks, work: float
) -> Steps[Play]:
    """The same hands in a changed game."""
    game: Game = yield from within(0, 0, make_game(tree, solution.play.game.matchup, stakes, locks))
    attempt = yield from Solver(game).solve(solution.accuracy, work)
    return Play(game, attempt.verdict)


def _for_chips(solution: Solution) -> Steps[ForChips]:
    game, evs = solution.play.game, []
    play = yield from _solved(solution, game.tree, CHIPS, game.locks, MOST_WORK)
    for player in (0, 1):
        steps = borrowed_evs(solution.play, play.verdict.strategy, player)
        evs.append((yield from within(1, 1, steps)))
    return ForChips(play, evs)


def _size_curves(solution: Solution) -> Steps[list[SizeCurve]]:
    """Each player's EV with a single bet size. Locks name sizes, so they are left out."""
    game, rough = solution.play.game, replace(solution, accuracy=CURVE_ACCURACY)
    trials = [*_size_trials(game.tree.rules)]
    points: tuple[dict[float, float], dict[float, float]] = {}, {}
    for done, (player, size, rules) in enumerate(trials):
        try:
            tree = finish(grow(rules, CURVE_DECISIONS))
        except TooManyDecisionsError:
            continue
        steps = _solved(rough, tree, game.stakes, {}, CURVE_WORK)
        play = yield from within(done / len(trials), (done + 1) / len(trials), steps)
        if play.verdict.gap <= 10 * CURVE_ACCURACY:
            points[player][size] = play.evs[player]
    curves = enumerate(points)
    return [SizeCurve(player, [*evs], [*evs.values()]) for player, evs in curves if len(evs) > 1]


def _size_trials(rules: Rules) -> Iterator[tuple[int, float, Rules]]:
    """Sizes that space the pot odds evenly, which crowds them where the EV bends."""
    odds = np.linspace(0, rules.stack / (rules.pot + rules.stack), CURVE_POINTS + 1)[1:-1]
    sizes = [*(rules.pot * odds / (1 - odds)).tolist(), rules.stack]
    for player in (0, 1):
        for size in sizes if rules.bets[player] else ():
            bets = (rules.bets[0], (Size(size),)) if player else ((Size(size),), rules.bets[1])
            yield player, size, replace(rules, bets=bets)
