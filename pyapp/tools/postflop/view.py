"""The view of a hold'em solution: the workspace, and tabs for the ranges and the reasons."""

from functools import partial

from pyapp.cards.deck import symbols_of
from pyapp.core.tool import Focus
from pyapp.panels.betting.hand_tables import every_hand
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.ranges import equity_distribution, kinds_table
from pyapp.panels.betting.solution import BettingSolution
from pyapp.panels.betting.view import betting_view
from pyapp.view.blocks import Block, Tab
from pyapp.words import Message, say


def view(solution: BettingSolution, focus: Focus) -> list[Block]:
    place = Place(solution, focus)
    ranges = Tab("ranges", say("Ranges"), partial(_ranges, place))
    hands = Tab("hands", say("Every hand"), partial(every_hand, place))
    return betting_view(place, first_tabs=[ranges], last_tabs=[hands])


def _ranges(place: Place) -> list[Block]:
    """At a card, nobody is to act."""
    kinds = [] if place.reached.after_card else [kinds_table(place)]
    return [*kinds, *equity_distribution(place)]


def summary(solution: BettingSolution) -> Message:
    rules = solution.setup.rules
    board = symbols_of(solution.setup.matchup.board)
    return say("{hands}, pot {pot}, stack {stack}", hands=board, pot=rules.pot, stack=rules.stack)
