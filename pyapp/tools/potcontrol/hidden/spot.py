"""A spot with ranges, and the same as Postflop's fields."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyapp.cards.deck import Cards, names_of
from pyapp.core.errors import InputError
from pyapp.core.fields import Texts
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work
from pyapp.forms.cards import check_different
from pyapp.forms.heads_up_pot import ANY_HANDS, HeadsUpPot, to_ranges_form
from pyapp.forms.stakes import HeadsUpStakes
from pyapp.games.potcontrol.runouts import counted_runouts
from pyapp.games.potcontrol.spot import MADE, Spot
from pyapp.panels.typed_range import is_omaha_range
from pyapp.reading.lists.writing import number_text
from pyapp.tools.postflop import fields as postflop
from pyapp.tools.potcontrol import fields
from pyapp.tools.potcontrol.face_down import BETS
from pyapp.words import say

MOST_RAISES = 2
"""Three pot-sized bets and raises put in 13 pots."""


@dataclass(frozen=True)
class RangeSpot:
    spot: Spot
    """Its runouts say only how many cards are to come."""
    chosen: HeadsUpStakes
    board: Cards
    ranges: tuple[str, str]
    """The made hand's and the draw's."""
    is_omaha: bool
    typed: Texts

    def postflop_texts(self, ratio: float | None = None) -> dict[str, str]:
        """At another stack-to-pot ratio the players keep their chips, as they do face up."""
        spot, chosen = self.spot, self.chosen
        size = spot.pot if ratio is None else (spot.stack + spot.pot / 2) / (ratio + 0.5)
        moved, listed = (spot.pot - size) / 2, chosen.listed
        if listed:
            is_playing = np.arange(len(listed.values)) < 2
            listed = replace(listed, values=listed.values + moved * is_playing)
        behind = chosen.behind[0] + moved, chosen.behind[1] + moved
        pot = HeadsUpPot(ANY_HANDS, size, behind, self.board, typed=self.ranges)
        pot = pot.played_for(chosen.stakes, listed, self.typed)
        pot = pot if spot.first == MADE else pot.reversed()
        texts = dict(to_ranges_form(pot).fields)
        for own in fields.SAMPLING if self.is_omaha else ():
            texts[own.name] = self.typed.get(own.name, own.default)
        texts |= self._sizes(size / spot.pot)
        return {field.name: texts.get(field.name, "") for field in postflop.FIELDS}

    def _sizes(self, scale: float) -> dict[str, str]:
        """For the players' first round, and then for each later one."""
        spot, later = self.spot, ("turn", "river")[len(self.board) - 3 :]
        if spot.betting == "limit":
            first, last = (number_text(scale * bet) for bet in (spot.bets[0], spot.bets[-1]))
            own, then = (f"{first} chips", f"{first}c"), (f"{last} chips", f"{last}c")
        else:
            raises = "allin" if spot.betting == "nolimit" else "100%"
            own, then = (BETS[spot.betting], raises), ("100%", raises)
        texts = {"max_raises": str(spot.cap - 1 if spot.betting == "limit" else MOST_RAISES)}
        for name in ("oop", "ip", *later):
            texts[f"{name}_bets"], texts[f"{name}_raises"] = then if name in later else own
        return texts


def read_range_spot(inputs: Inputs) -> Work[Any, RangeSpot]:
    chosen = yield from fields.read_chosen(inputs)
    board, typed = inputs[fields.BOARD], [inputs[field] for field in fields.HANDS]
    for field, own in zip(fields.HANDS, typed, strict=True):
        if not isinstance(own, str):
            check_different(board=board, **{field.name: own})
            note = say("One hand is known to the other player. To hide it, give a range.")
            inputs.note(say("{label}: {note}", label=field.label, note=note))
    for counted in (fields.CARDS, fields.UNSEEN):
        inputs.ignore(counted)
    made, draw = (own if isinstance(own, str) else names_of(own) for own in typed)
    spot = fields.spot_of(inputs, chosen, counted_runouts(1, 45, 5 - len(board)))
    is_omaha = any(is_omaha_range(text) for text in (made, draw))
    if is_omaha and spot.betting == "nolimit":
        inputs.note(say("With ranges, Omaha is played pot-limit."))
        spot = replace(spot, betting="potlimit")
    for sampling in () if is_omaha else fields.SAMPLING:
        inputs.ignore(sampling)
    return RangeSpot(spot, chosen, board, (made, draw), is_omaha, inputs.texts)


def own_error(error: InputError, first: int) -> InputError:
    """Postflop's refusal, for the field here that it came from."""
    names = {"oop": fields.HANDS[first].name, "ip": fields.HANDS[1 - first].name}
    names |= {field.name: field.name for field in fields.FIELDS}
    if error.field in names:
        return InputError(error.reason, names[error.field])
    reason = say("With ranges, this betting makes too large a tree. Lower the cap or the stack.")
    return InputError(reason, fields.BETTING.name)
