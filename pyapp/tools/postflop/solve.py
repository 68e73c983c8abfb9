"""From the fields to a solution, and the later work that only the view needs."""

from dataclasses import replace
from functools import partial
from typing import Any

from pyapp.core.inputs import Inputs
from pyapp.core.progress import Cost, Progress, Work, stage
from pyapp.core.tool import Focus
from pyapp.forms.accuracy import gap_text, note_shortfall
from pyapp.forms.betting.fields import LOCK
from pyapp.forms.betting.locks import read_locks
from pyapp.forms.betting.setup import Setup, read_setup
from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.cfr.solver import MOST_WORK, Convergence, PostflopSolver
from pyapp.games.postflop.game import PostflopGame, make_game
from pyapp.games.postflop.showdown.runouts import deal
from pyapp.games.postflop.studies.mistakes import borrowed_evs
from pyapp.games.postflop.studies.next_card import study_next_cards
from pyapp.games.stakes import CHIPS
from pyapp.panels.action_words import COMPARING
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.solution import BettingSolution, ForChips
from pyapp.steps import Steps, within
from pyapp.tools.postflop import fields
from pyapp.tools.postflop.results import read_listing
from pyapp.words import say

Solving = Work[BettingSolution, BettingSolution]


def solve(inputs: Inputs) -> Solving:
    matchup = fields.read_matchup(inputs)
    rounds = fields.round_fields(inputs, matchup.board)
    accuracy = fields.read_accuracy(inputs, matchup.board)
    setup = yield from read_setup(inputs, fields.BETTING, rounds, matchup)
    return (yield from solve_setup(inputs, setup, accuracy, read_listing(inputs, setup)))


def solve_setup(
    inputs: Inputs, setup: Setup, accuracy: float, listing: tuple[tuple[str, ...], int] = ((), 1)
) -> Solving:
    """Where only the locks have changed, the last solution without them is kept, so that dragging
    a lock does not repeat it."""
    scenario = frozenset(item for item in inputs.texts.items() if item[0] != LOCK.name)
    kept: dict[str, Any] = {}
    if inputs.given(LOCK) and inputs.previous and inputs.previous.scenario == scenario:
        kept = inputs.previous.without_locks
        setup = inputs.previous.setup if kept else setup
    locks = yield from stage(say("Reading"), read_locks(inputs, setup))
    if setup.tree.later:
        seconds, megabytes = setup.size.expected(accuracy)
        solves = 1 + (bool(locks) and not kept) + 1.3 * (not setup.playing_for.stakes.is_linear)
        yield Progress(say("Solving"), 0, cost=Cost(seconds * solves, megabytes))
    if kept:
        game = kept["unlocked"].game
    else:
        runouts = yield from stage(say("Dealing every runout"), deal(setup.matchup))
        steps = make_game(setup.rules, setup.tree, runouts, setup.playing_for.stakes)
        game = yield from stage(say("Valuing each ending"), steps)
    game = replace(game, locks=locks)
    kept = kept if locks else {}

    def solution_of(convergence: Convergence) -> BettingSolution:
        analysis = Analysis(game, convergence.evaluation)
        return BettingSolution(scenario, setup, accuracy, convergence, analysis, listing, **kept)

    solver, shown = PostflopSolver(game), None
    for fraction in solver.solve(accuracy, MOST_WORK):
        if (best := solver.best) is None or best is shown:
            yield Progress(say("Solving"), fraction)
            continue
        shown = best
        reached = {"accuracy": gap_text(best.evaluation.exploitability)} if best.may_stop else None
        yield Progress(say("Solving"), fraction, partial(solution_of, best), on_stop=reached)
    assert solver.best
    note_shortfall(inputs, solver.best.evaluation.exploitability, accuracy)
    return solution_of(solver.best)


def explore(solution: BettingSolution) -> Solving:
    """The same game without its locks, and for chips."""
    game = solution.analysis.game
    if game.locks and not solution.unlocked:
        steps = solved(replace(game, locks={}), solution.accuracy)
        unlocked = yield from stage(say("Solving without the locks"), steps)
        solution = replace(solution, unlocked=unlocked)
        yield finished(solution)
    if not game.stakes.is_linear:
        for_chips = yield from stage(COMPARING, _for_chips(solution))
        solution = replace(solution, for_chips=for_chips)
        yield finished(solution)
    return solution


def refine(solution: BettingSolution, focus: Focus) -> Solving | None:
    """At a card, study every card that can come. On a river whose hands were in groups, solve
    again with every hand apart."""
    if not solution.setup.tree.later:
        return None
    place = Place(solution, focus)
    if place.reached.after_card:
        return None if place.next_cards else _with_next_cards(place)
    return _with_exact_river(place) if place.is_grouped and place.analysis.chances[0] else None


def solved(game: PostflopGame, accuracy: float, most_work: float = 0) -> Steps[Analysis]:
    convergence = yield from PostflopSolver(game).solve(accuracy, most_work or MOST_WORK)
    return Analysis(game, convergence.evaluation)


def finished(solution: BettingSolution) -> Progress[BettingSolution]:
    return Progress(say("Finishing"), 1, lambda: solution)


def _for_chips(solution: BettingSolution) -> Steps[ForChips]:
    game, evs = solution.analysis.game, []
    for_chips = yield from within(0, 0, make_game(game.rules, game.tree, game.runouts, CHIPS))
    analysis = yield from within(
        0, 0.8, solved(replace(for_chips, locks=game.locks), solution.accuracy)
    )
    for player in (0, 1):
        steps = borrowed_evs(solution.analysis, analysis.evaluation.strategy, player)
        evs.append((yield from within(0.8 + player / 10, 0.8 + player / 10, steps)))
    return ForChips(analysis, evs)


def _with_next_cards(place: Place) -> Solving:
    steps = study_next_cards(place.analysis, place.reached)
    next_cards = yield from stage(say("Trying every card"), steps)
    return replace(place.solution, next_cards=next_cards)


def _with_exact_river(place: Place) -> Solving:
    steps = solved(place.analysis.game, min(place.solution.accuracy, fields.ACCURACIES[5]))
    exact = yield from stage(say("Solving this river exactly"), steps)
    return replace(place.solution, exact_river=replace(exact, line=place.analysis.line))
