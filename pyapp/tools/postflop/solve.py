"""From the fields to a solution, and the later work that only the view needs."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pyapp.core.inputs import Inputs
from pyapp.core.jobs import kept
from pyapp.core.progress import Cost, Progress, Work, stage
from pyapp.core.tool import Focus
from pyapp.forms.accuracy import gap_text, note_shortfall
from pyapp.forms.betting.fields import LOCK
from pyapp.forms.betting.locks import read_locks
from pyapp.forms.betting.setup import Setup, read_setup
from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.cfr.record import Record, record_of
from pyapp.games.postflop.cfr.solver import MOST_WORK, Convergence, PostflopSolver
from pyapp.games.postflop.game import Locks, PostflopGame, make_game, plain_locks
from pyapp.games.postflop.hands import Matchup
from pyapp.games.postflop.showdown.runouts import deal
from pyapp.games.postflop.studies.mistakes import borrowed_evs
from pyapp.games.postflop.studies.next_card import study_next_cards
from pyapp.games.postflop.tree import Rules
from pyapp.games.stakes import CHIPS, Stakes
from pyapp.panels.action_words import COMPARING
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.solution import BettingSolution, ForChips
from pyapp.steps import Steps, within
from pyapp.tools.postflop import fields
from pyapp.tools.postflop.results import read_listing
from pyapp.words import Message, say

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
    """A solve that the page has just shown, or that has been kept, is not repeated."""
    others = (LOCK.name, fields.BETTING.accuracy.name, fields.LINE.name, fields.DEPTH.name)
    scenario = frozenset(item for item in inputs.texts.items() if item[0] not in others)
    previous: BettingSolution | None = inputs.previous
    previous = previous if previous and previous.scenario == scenario else None
    setup = previous.setup if previous else setup
    locks = yield from stage(say("Reading"), read_locks(inputs, setup))
    solution = previous and previous.reused(accuracy, listing, locks)
    if not solution or solution.is_behind or not solution.convergence.answers(accuracy):
        solve = _Solve(scenario, setup, accuracy, listing, locks, solution)
        del previous, solution  # a flop's strategy is too large to hold for nothing
        solution = yield from solve.solution()
    note_shortfall(inputs, solution.analysis.gap, accuracy)
    return solution


@dataclass
class _Solve:
    scenario: frozenset[tuple[str, str]]
    setup: Setup
    accuracy: float
    listing: tuple[tuple[str, ...], int]
    locks: Locks
    latest: BettingSolution | None
    """What stands on the page meanwhile, so that a lock's slider can be moved again."""
    game: PostflopGame | None = None

    def solution(self) -> Solving:
        rules, stakes = self.setup.rules, self.setup.playing_for.stakes
        key = _key(rules, self.setup.matchup, stakes, self.locks, self.accuracy)
        record = yield from kept(key, self._solve())
        return self._solution_of((yield from self._game()), record.on(self.setup.tree))

    def _solve(self) -> Work[BettingSolution, Record]:
        if self.setup.tree.later:
            seconds, megabytes = self.setup.size.expected(self.accuracy)
            needs_unlocked = bool(self.locks) and not (self.latest and self.latest.unlocked)
            seconds *= 1 + needs_unlocked + 1.3 * (not self.setup.playing_for.stakes.is_linear)
            meanwhile = partial(replace, self.latest) if self.latest else None
            yield Progress(say("Solving"), 0, meanwhile, cost=Cost(seconds, megabytes))
            del meanwhile
        game = yield from self._game()
        solver, shown = PostflopSolver(game), None
        for fraction in solver.solve(self.accuracy, MOST_WORK):
            if (best := solver.best) is None or best is shown:
                yield Progress(say("Solving"), fraction)
                continue
            shown = best
            reached = {"accuracy": gap_text(min(best.gaps))} if best.may_stop else None
            so_far = partial(self._solution_of, game, best)
            yield Progress(say("Solving"), fraction, so_far, on_stop=reached)
        assert solver.best
        return record_of(solver.best)

    def _game(self) -> Work[Any, PostflopGame]:
        setup, game = self.setup, self.game or (self.latest and self.latest.analysis.game)
        if not game:
            runouts = yield from stage(say("Dealing every runout"), deal(setup.matchup))
            steps = make_game(setup.rules, setup.tree, runouts, setup.playing_for.stakes)
            game = yield from stage(say("Valuing each ending"), steps)
        self.game = replace(game, locks=self.locks)
        return self.game

    def _solution_of(self, game: PostflopGame, convergence: Convergence) -> BettingSolution:
        asked = self.scenario, self.setup, self.accuracy, self.listing, self.locks
        solution = BettingSolution(*asked, convergence, Analysis(game, convergence.evaluation))
        self.latest = solution.with_studies_of(self.latest) if self.latest else solution
        return self.latest


def explore(solution: BettingSolution) -> Solving:
    """The same game without its locks, and for chips."""
    game = solution.analysis.game
    if game.locks and not solution.unlocked:
        game = replace(game, locks={})
        convergence = yield from _kept(say("Solving without the locks"), game, solution.accuracy)
        analysis = Analysis(game, convergence.evaluation)
        asked = solution.scenario, solution.setup, solution.accuracy, solution.listing, game.locks
        solution = replace(solution, unlocked=BettingSolution(*asked, convergence, analysis))
        yield finished(solution)
    if not game.stakes.is_linear and not solution.for_chips:
        solution = replace(solution, for_chips=(yield from _for_chips(solution)))
        yield finished(solution)
    return solution


def refine(solution: BettingSolution, focus: Focus) -> Solving | None:
    """At a card, study every card that can come. Solve a rough river again, by itself."""
    if not solution.setup.tree.later:
        return None
    place = Place(solution, focus)
    if place.reached.after_card:
        return None if place.next_cards else _with_next_cards(place)
    return _with_exact_river(place) if place.is_rough_river else None


def solved(game: PostflopGame, accuracy: float, most_work: float = 0) -> Steps[Analysis]:
    convergence = yield from PostflopSolver(game).solve(accuracy, most_work or MOST_WORK)
    return Analysis(game, convergence.evaluation)


def finished(solution: BettingSolution) -> Progress[BettingSolution]:
    return Progress(say("Finishing"), 1, lambda: solution)


def _key(rules: Rules, matchup: Matchup, stakes: Stakes, locks: Locks, accuracy: float) -> object:
    return "postflop", rules, matchup, stakes, plain_locks(locks), accuracy


def _kept(label: Message, game: PostflopGame, accuracy: float) -> Work[Any, Convergence]:
    def solving() -> Steps[Record]:
        return record_of((yield from PostflopSolver(game).solve(accuracy, MOST_WORK)))

    key = _key(game.rules, game.matchup, game.stakes, game.locks, accuracy)
    return (yield from kept(key, stage(label, solving()))).on(game.tree)


def _for_chips(solution: BettingSolution) -> Work[Any, ForChips]:
    game, evs = solution.analysis.game, []
    steps = within(0, 0, make_game(game.rules, game.tree, game.runouts, CHIPS))
    game = replace((yield from stage(COMPARING, steps)), locks=game.locks)
    evaluation = (yield from _kept(COMPARING, game, solution.accuracy)).evaluation
    for player in (0, 1):
        borrowing = within(1, 1, borrowed_evs(solution.analysis, evaluation.strategy, player))
        evs.append((yield from stage(COMPARING, borrowing)))
    return ForChips(Analysis(game, evaluation), evs)


def _with_next_cards(place: Place) -> Solving:
    steps = study_next_cards(place.analysis, place.reached)
    next_cards = yield from stage(say("Trying every card"), steps)
    return replace(place.solution, next_cards=next_cards)


def _with_exact_river(place: Place) -> Solving:
    steps = solved(place.analysis.game, min(place.solution.accuracy, fields.ACCURACIES[5]))
    exact = yield from stage(say("Solving this river exactly"), steps)
    return replace(place.solution, exact_river=replace(exact, line=place.analysis.line))
