"""The river: two hold'em ranges on a board of five cards, and one round of betting."""

import numpy as np

from pyapp.arrays import Flags
from pyapp.cards.deck import Cards
from pyapp.cards.ranges import CLASS_OF, CLASSES, Range, blocked_by
from pyapp.core.errors import InputError
from pyapp.core.fields import Field
from pyapp.core.inputs import Inputs
from pyapp.forms.betting import betting_fields
from pyapp.forms.cards import card_field
from pyapp.games.postflop.hands import Hands, Matchup, holdem_hands
from pyapp.panels.betting.solution import Variant
from pyapp.panels.betting.tool import betting_tool
from pyapp.panels.range_grid import RANGE_PAD
from pyapp.reading.notation.ranges import read_range, write_range
from pyapp.tools.river.examples import EXAMPLES, PRESETS
from pyapp.words import Message, say


def _range_field(name: str, label: Message, help: Message) -> Field[Range]:
    return Field(name, label, help, read_range, control="line", presets=PRESETS, pad=RANGE_PAD)


BOARD = card_field("board", say("Board"), say("Five cards, such as Ks9h5d2c7s."), (5,))
OOP = _range_field(
    "oop", say("OOP's range"), say("The first player's hands, such as TT+,A9s-A6s,KQo,76s:0.5.")
)
IP = _range_field(
    "ip", say("IP's range"), say("The second player's hands, such as TT+,A9s-A6s,KQo,76s:0.5.")
)
BETTING = betting_fields(chips="", bets="75%", accuracy="0.1%")


def _read_matchup(inputs: Inputs) -> Matchup:
    board = inputs[BOARD]
    matchup = Matchup((_read_hands(inputs, OOP, board), _read_hands(inputs, IP, board)))
    if not matchup.can_meet:
        reason = say("Every hand here shares a card with every hand of OOP's. Widen one range.")
        raise InputError(reason, IP.name)
    return matchup


def _read_hands(inputs: Inputs, field: Field[Range], board: Cards) -> Hands:
    typed = inputs[field]
    live = typed * ~blocked_by(board)
    if not typed.any():
        reason = say("This range is empty. Give at least one hand a weight above 0.")
        raise InputError(reason, field.name)
    if not live.any():
        reason = say("The board blocks every hand in this range. Add a hand without its cards.")
        raise InputError(reason, field.name)
    inputs.summaries[field.name] = say(
        "{live:count} {live:combination|combinations} on this board, {blocked:count} blocked",
        live=int(np.count_nonzero(live)),
        blocked=np.count_nonzero(typed - live),
    )
    return holdem_hands(live, board)


def _write_hands(hands: Hands, chosen: Flags) -> str:
    """A class goes by its own name if all of it that is in the range is chosen."""
    kinds = CLASS_OF[hands.keys]
    taken, left = (np.bincount(kinds[part], minlength=len(CLASSES)) for part in (chosen, ~chosen))
    weights = 1.0 * ((taken > 0) & (left == 0))[CLASS_OF]
    weights[hands.keys[chosen]] = 1
    return write_range(weights)


TOOL = betting_tool(
    Variant(
        BETTING,
        _read_matchup,
        read_range,
        _write_hands,
        has_grid=True,
    ),
    title=say("River solver"),
    question=say("How should these ranges play the river?"),
    order=7,
    first_fields=(BOARD, OOP, IP, *BETTING.first),
    examples=EXAMPLES,
)
