"""The view of a solution: the workspace, and tabs for the ranges and the reasons."""

from collections.abc import Iterator
from functools import partial

from pyapp.cards.deck import symbols_of
from pyapp.core.tool import Focus
from pyapp.forms import model_figures
from pyapp.panels.betting.against_model import against_model, class_evs
from pyapp.panels.betting.hand_tables import every_hand
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.presets import preset_buttons
from pyapp.panels.betting.ranges import equity_distribution, kinds_table
from pyapp.panels.betting.solution import BettingSolution
from pyapp.panels.betting.view import betting_view
from pyapp.tools.postflop.fields import ACCURACIES
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Explanation,
    Group,
    Notice,
    Tab,
    edit,
    set_fields,
)
from pyapp.words import Message, paragraph, say


def view(solution: BettingSolution, focus: Focus) -> list[Block]:
    place, model = Place(solution, focus), focus.get(model_figures.KEY, "")
    ranges = Tab("ranges", say("Ranges"), partial(_ranges, place))
    hands = Tab("hands", say("Every hand"), partial(every_hand, place))
    flops = Tab("flops", say("Many flops"), partial(_many_flops, model))
    offers: list[Block] = [*_beside_model(solution, model), *_kind_of_game(solution)]
    sentence = None
    if solution.setup.matchup.is_omaha:
        from pyapp.panels.betting.omaha.strategy import verdict

        sentence = verdict(place)
    else:
        offers.append(preset_buttons())
    return betting_view(place, [ranges, flops], [hands], under_workspace=offers, verdict=sentence)


def _beside_model(solution: BettingSolution, model: str) -> Iterator[Block]:
    analysis, figures = solution.analysis, model_figures.read_figures(model, solution.setup.mark)
    if figures is None or len(analysis.game.board) != 3:
        return
    caveat = say("One flop may be far from the mean of all, so many flops are the fair test.")
    solved, unit = symbols_of(analysis.game.board), analysis.game.stakes.unit
    table = against_model(figures, solved, analysis.evs, class_evs(analysis)[1], unit, caveat)
    compare = Button(say("Compare on many flops"), edit("flops", flops="25", model=model))
    yield Group("beside-model", "", [table, Buttons("compare-model", "", [compare])])


def _kind_of_game(solution: BettingSolution) -> Iterator[Notice]:
    if not solution.setup.is_quick:
        return
    text = say(
        "This is the quick game: the flop is played hand by hand and the later rounds coarsely. A "
        "turn that you walk into is solved in full."
    )
    if not solution.setup.size.fits:
        yield Notice(paragraph(text, say("The full game does not fit in memory.")))
        return
    seconds, megabytes = solution.setup.size.expected(ACCURACIES[3])
    cost = say(
        "The full game takes about {seconds:count} s and {megabytes:count} MB.",
        seconds=max(round(seconds), 1),
        megabytes=round(megabytes, -1),
    )
    full = Button(say("Solve the full game"), set_fields(detail="full", accuracy=""))
    yield Notice(paragraph(text, cost), offers=[full])


def _many_flops(model: str) -> Iterator[Block]:
    about = say(
        "Solve these ranges and sizes on a set of flops that stands for all 1,755, and see how "
        "the betting changes with the texture."
    )
    yield Explanation("", [about])
    buttons = [
        Button(
            say("{n:count} {n:flop|flops}", n=count), edit("flops", flops=str(count), model=model)
        )
        for count in (10, 25, 100)
    ]
    yield Buttons("many-flops", "", buttons)


def _ranges(place: Place) -> list[Block]:
    """At a card, nobody is to act. Omaha has its kinds in the workspace."""
    kinds = [] if place.reached.after_card or place.hands.is_omaha else [kinds_table(place)]
    return [*kinds, *equity_distribution(place)]


def summary(solution: BettingSolution) -> Message:
    rules = solution.setup.rules
    board = symbols_of(solution.setup.matchup.board)
    return say("{hands}, pot {pot}, stack {stack}", hands=board, pot=rules.pot, stack=rules.stack)
