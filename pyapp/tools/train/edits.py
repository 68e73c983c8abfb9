"""What the buttons of `train` do."""

from dataclasses import replace
from random import randrange

from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Change, Event
from pyapp.forms.played_hand import PlayedHand
from pyapp.games.preflop import AUTOMATIC
from pyapp.panels.quiz.drill import KEY
from pyapp.tools.train.dealing import QUESTIONS_A_TABLE
from pyapp.tools.train.fields import SEED
from pyapp.tools.train.solve import Training


def _reseed(_training: Training, _texts: Texts, _event: Event) -> Change:
    return Change({SEED.name: str(randrange(100_000, 1_000_000))}, {KEY: ""})


def _to_preflop(training: Training, _texts: Texts, event: Event) -> Carry | Change:
    """The table of a question, at its decision and with its cards."""
    index, place = divmod(event["number"], QUESTIONS_A_TABLE)
    if (solved := training.tables.get(index)) is None:
        return Change({})
    asked = solved.asked[place]
    rules = replace(AUTOMATIC, played=asked.path)
    hand = PlayedHand(solved.table, solved.stakes, rules, asked.node, asked.seat, asked.cards)
    return Carry("preflop", hand)


EDITS = {"reseed": _reseed, "preflop": _to_preflop}
