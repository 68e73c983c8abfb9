"""What new hands do to the other fields, and what goes to and comes from other tools."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pyapp.core.fields import Field, Texts
from pyapp.core.tool import Carry, Change, Event
from pyapp.forms.carried import Prizes, Standings, for_fields
from pyapp.forms.pasting import absorber
from pyapp.forms.played_hand import PlayedHand
from pyapp.reading.histories.formats import is_history
from pyapp.reading.lists.writing import number_text, prizes_text
from pyapp.reading.structures.summaries import is_summary
from pyapp.tools.review.examples import EXAMPLES
from pyapp.tools.review.fields import FIELDS, HANDS, HERO, PRIZES, TOURNAMENT
from pyapp.tools.review.solve import Review
from pyapp.words import say

FRESH_FOCUS = dict.fromkeys(("seat", "spot", "decisions.page", "decisions.search"), "")
_OF_ONE_TOURNAMENT = (PRIZES.total_chips, *PRIZES.knockout)


def absorb(texts: Texts, name: str, text: str) -> Change | None:
    """New hands are from another tournament, though a regular's may well pay the same prizes.
    Pasted beside an example's, they replace them. A summary alone fills the prizes."""
    if name != HANDS.name:
        return absorber(stacks=())(texts, name, text)
    if is_summary(text) and not is_history(text):
        prizes = absorber(stacks=())(texts, PRIZES.payouts.name, text)
        return prizes and replace(prizes, focus=FRESH_FOCUS)
    for example in EXAMPLES:
        if (own := text.replace(example.fields[name].strip(), "")).strip():
            text = own
    return _emptying((TOURNAMENT, HERO, *_OF_ONE_TOURNAMENT), texts, {name: text})


def receive(value: object) -> Change:
    """Takes a structure: the prizes, and the chips in play if they were given."""
    if isinstance(value, Prizes):
        texts = {PRIZES.payouts.name: prizes_text(value.amounts[value.amounts > 0].tolist())}
        return Change({PRIZES.pool.name: "", **texts})
    assert isinstance(value, Standings)
    texts = value.tournament_texts()
    if value.tournament.unlisted:
        texts[PRIZES.total_chips.name] = number_text(value.tournament.chips(value.players.stacks))
    return for_fields(FIELDS, Change(texts | {field.name: "" for field in PRIZES.knockout}))


def choose(_review: Review, texts: Texts, event: Event) -> Change:
    return _emptying(_OF_ONE_TOURNAMENT, texts, {TOURNAMENT.name: event["tournament"]})


def _emptying(fields: Sequence[Field[Any]], texts: Texts, new: Texts) -> Change:
    stale = [field for field in fields if texts.get(field.name)]
    notice = say(
        "Emptied, as they belonged to other hands: {parts}.", parts=[it.label for it in stale]
    )
    emptied = {field.name: "" for field in stale}
    return Change({**emptied, **new}, FRESH_FOCUS, [notice] if stale else [])


def to_preflop(review: Review, _texts: Texts, event: Event) -> Carry | Change:
    hand = next((hand for hand in review.hands if hand.number == event["hand"]), None)
    if hand is None or hand.rules is None or hand.stakes is None:
        return Change({})
    return Carry("preflop", PlayedHand(hand.record, hand.stakes, hand.rules, event["node"]))


EDITS = {"choose": choose, "preflop": to_preflop}
