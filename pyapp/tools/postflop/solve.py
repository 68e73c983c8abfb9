"""From the fields to a solution, and the later work that only the view needs."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pyapp.core.inputs import Inputs
from pyapp.core.jobs import kept
from pyapp.core.progress import Cost, Progress, Work, stage
from pyapp.forms.accuracy import gap_text, note_shortfall
from pyapp.forms.betting.fields import LOCK
from pyapp.forms.betting.locks import read_locks
from pyapp.forms.betting.setup import Setup
from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.cfr.record import Record, record_of
from pyapp.games.postflop.cfr.solver import Convergence, PostflopSolver
from pyapp.games.postflop.game import Locks, PostflopGame, make_game, plain_locks
from pyapp.games.postflop.lines import Lines
from pyapp.games.postflop.quick.flop import deal_quickly
from pyapp.games.postflop.quick.size import QuickSize
from pyapp.games.postflop.quick.solver import QuickSolver
from pyapp.games.postflop.showdown.runouts import Runouts, deal
from pyapp.games.postflop.studies.mistakes import borrowed_evs
from pyapp.games.stakes import CHIPS, Stakes
from pyapp.panels.action_words import COMPARING
from pyapp.panels.betting.solution import BettingSolution, ForChips
from pyapp.steps import Steps, within
from pyapp.tools.postflop import fields
from pyapp.tools.postflop.results import read_listing
from pyapp.words import Message, say

Solving = Work[BettingSolution, BettingSolution]

QUICK_SECONDS = 25
"""The quick game has a rough answer at once, so up to this long it does not wait to be started."""


def solve(inputs: Inputs) -> Solving:
    matchup = yield from fields.read_matchup(inputs)
    setup, accuracy = yield from fields.read_game(inputs, matchup)
    setup = replace(setup, own_hand=inputs.optional(fields.HAND) or ())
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
    if setup.is_quick and any(len(board) > 3 for board, _ in locks):
        inputs.note(
            say(
                "In the quick game, the flop's play does not adapt to a lock on a later round. "
                "For that, solve the full game."
            )
        )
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
        key = key_of(self.setup, self.setup.playing_for.stakes, self.locks, self.accuracy)
        record = yield from kept(key, self._solve())
        return self._solution_of((yield from self._game()), record.on(self.setup.tree))

    def _solve(self) -> Work[BettingSolution, Record]:
        if self.setup.tree.later:
            seconds, megabytes = self.setup.expected(self.accuracy)
            is_short = self.setup.is_quick and seconds <= QUICK_SECONDS
            needs_unlocked = bool(self.locks) and not (self.latest and self.latest.unlocked)
            seconds *= 1 + needs_unlocked + 1.3 * (not self.setup.playing_for.stakes.is_linear)
            meanwhile = partial(replace, self.latest) if self.latest else None
            yield Progress(
                say("Solving"), 0, meanwhile, cost=None if is_short else Cost(seconds, megabytes)
            )
            del meanwhile
        game = yield from self._game()
        solver, shown = solver_of(game), None
        for fraction in solver.solve(self.accuracy):
            if (best := solver.best) is None or best is shown:
                yield Progress(say("Solving"), fraction)
                continue
            shown = best
            reached = {"accuracy": gap_text(min(best.gaps))} if best.may_stop else None
            so_far = partial(self._solution_of, game, best, False)
            yield Progress(say("Solving"), fraction, so_far, on_stop=reached)
        assert solver.best
        return record_of(solver.best, self.setup.is_quick)

    def _game(self) -> Work[Any, PostflopGame]:
        game = self.game or (self.latest and self.latest.analysis.game)
        self.game = replace(game or (yield from game_of(self.setup)), locks=self.locks)
        return self.game

    def _solution_of(
        self, game: PostflopGame, convergence: Convergence, is_kept: bool = True
    ) -> BettingSolution:
        asked = self.scenario, self.setup, self.accuracy, self.listing, self.locks
        solution = BettingSolution(
            *asked, convergence, Analysis(game, convergence.evaluation), is_kept=is_kept
        )
        self.latest = solution.with_studies_of(self.latest) if self.latest else solution
        return self.latest


def explore(solution: BettingSolution) -> Solving:
    """The same game without its locks, and for chips."""
    game = solution.analysis.game
    if game.locks and not solution.unlocked:
        game = replace(game, locks={})
        convergence = yield from _kept(say("Solving without the locks"), game, solution)
        analysis = Analysis(game, convergence.evaluation)
        asked = solution.scenario, solution.setup, solution.accuracy, solution.listing, game.locks
        solution = replace(solution, unlocked=BettingSolution(*asked, convergence, analysis))
        yield finished(solution)
    if not game.stakes.is_linear and not solution.for_chips:
        solution = replace(solution, for_chips=(yield from _for_chips(solution)))
        yield finished(solution)
    return solution


def solved(game: PostflopGame, accuracy: float, most_work: float = 0) -> Steps[Analysis]:
    convergence = yield from PostflopSolver(game).solve(accuracy, most_work)
    return Analysis(game, convergence.evaluation)


def finished(solution: BettingSolution) -> Progress[BettingSolution]:
    return Progress(say("Finishing"), 1, lambda: solution)


def key_of(setup: Setup, stakes: Stakes, locks: Locks, accuracy: float) -> object:
    """What a kept solution depends on. The quick game holds no lock after the flop."""
    held = [lock for lock in plain_locks(locks) if not setup.is_quick or len(lock[0]) == 3]
    return "postflop", setup.is_quick, setup.rules, setup.matchup, stakes, held, accuracy


def game_of(setup: Setup) -> Work[Any, PostflopGame]:
    dealing: Steps[Runouts] = (
        deal_quickly(setup.matchup, QuickSize(setup.size).resolution)
        if setup.is_quick
        else deal(setup.matchup)
    )
    runouts = yield from stage(say("Dealing every runout"), dealing)
    steps = make_game(setup.rules, setup.tree, runouts, setup.playing_for.stakes)
    return (yield from stage(say("Valuing each ending"), steps))


def solver_of(game: PostflopGame) -> QuickSolver | PostflopSolver:
    return QuickSolver(game) if game.runouts.coarse else PostflopSolver(game)


def _kept(label: Message, game: PostflopGame, like: BettingSolution) -> Work[Any, Convergence]:
    def solving() -> Steps[Record]:
        return record_of((yield from solver_of(game).solve(like.accuracy)), like.setup.is_quick)

    key = key_of(like.setup, game.stakes, game.locks, like.accuracy)
    return (yield from kept(key, stage(label, solving()))).on(game.tree)


def _for_chips(solution: BettingSolution) -> Work[Any, ForChips]:
    game, evs = solution.analysis.game, []
    steps = within(0, 0, make_game(game.rules, game.tree, game.runouts, CHIPS))
    game = replace((yield from stage(COMPARING, steps)), locks=game.locks)
    evaluation = (yield from _kept(COMPARING, game, solution)).evaluation
    for player in (0, 1):
        borrowing = within(1, 1, borrowed_evs(solution.analysis, evaluation.strategy, player))
        evs.append((yield from stage(COMPARING, borrowing)))
    return ForChips(Lines(Analysis(game, evaluation), solution.accuracy), evs)
