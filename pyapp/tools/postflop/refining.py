"""The work that the place on show needs, once the game is solved."""

from dataclasses import replace

from pyapp.core.progress import stage
from pyapp.core.requests import Put
from pyapp.core.tool import Focus
from pyapp.forms.accuracy import FINEST, gap_text
from pyapp.games.postflop.cfr.record import record_of
from pyapp.games.postflop.studies.next_card import study_next_cards
from pyapp.panels.action_words import COMPARING
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.solution import BettingSolution
from pyapp.tools.postflop.fields import BETTING
from pyapp.tools.postflop.solve import Solving, finished, key_of
from pyapp.words import say


def refine(solution: BettingSolution, focus: Focus) -> Solving | None:
    """Solve the decision on show as if it were reached. At a card, study every card too."""
    place = Place(solution, focus)
    games = [other.lines for other in (solution, solution.unlocked, solution.for_chips) if other]
    is_solved = all(place.line in lines.solved for lines in games)
    if is_solved and solution.is_kept and not _needs_cards(place):
        return None
    return _refined(place)


def _needs_cards(place: Place) -> bool:
    return bool(place.reached.after_card) and not place.next_cards


def _refined(place: Place) -> Solving:
    solution, line = place.solution, place.line
    if not solution.is_kept:
        yield _stopped(solution)
    lines = yield from stage(say("Solving this decision"), solution.lines.solved_to(line))
    solution = replace(solution, solved=lines.solved, stand_ins={}, is_kept=True)
    if _needs_cards(place := Place(solution, place.focus)):
        yield finished(solution)
        steps = study_next_cards(place.analysis, place.reached)
        solution = replace(solution, next_cards=(yield from stage(say("Trying every card"), steps)))
    if unlocked := solution.unlocked:
        yield finished(solution)
        lines = yield from stage(say("Solving without the locks"), unlocked.lines.solved_to(line))
        solution = replace(solution, unlocked=replace(unlocked, solved=lines.solved))
    if for_chips := solution.for_chips:
        yield finished(solution)
        lines = yield from stage(COMPARING, for_chips.lines.solved_to(line))
        solution = replace(solution, for_chips=replace(for_chips, lines=lines))
    return solution


def _stopped(solution: BettingSolution) -> Put:
    """Stop has written the gap reached into `accuracy`, so that is what a reload will ask for."""
    game, setup, convergence = solution.analysis.game, solution.setup, solution.convergence
    reached = BETTING.accuracy.read(gap_text(max(min(convergence.gaps), FINEST)), [])
    return Put(
        key_of(setup, game.stakes, game.locks, reached), record_of(convergence, setup.is_quick)
    )
