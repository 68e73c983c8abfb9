"""What new hands do to the other fields, and what goes to and comes from other tools."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pyapp.core.fields import Field, Texts
from pyapp.core.tool import Carry, Change, Event
from pyapp.forms.carried import Prizes, Standings, for_fields
from pyapp.forms.pasting import absorber
from pyapp.forms.played_hand import PlayedHand
from pyapp.forms.table import REALISATION
from pyapp.reading.histories.formats import is_history
from pyapp.reading.lists.writing import number_text, prizes_text, stacks_text
from pyapp.reading.structures.summaries import is_summary
from pyapp.tools.review.examples import EXAMPLES
from pyapp.tools.review.fields import FIELDS, HANDS, HERO, PRIZES, TOURNAMENT
from pyapp.tools.review.judging import ReviewedHand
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


def to_preflop(review: Review, texts: Texts, event: Event) -> Carry | Change:
    hand = next((hand for hand in review.hands if hand.number == event["hand"]), None)
    if hand is None or hand.rules is None:
        return Change({})
    tree = dict.fromkeys(("threebets", "flats", "limps", "callers"), "")
    tree["opens"] = " ".join(f"{size:g}x" for size in hand.rules.opens)
    tree[REALISATION.name] = texts.get(REALISATION.name, "")
    played = PlayedHand(hand.record, tree | _tournament_texts(hand), event["node"])
    return Carry("preflop", played)


def _tournament_texts(hand: ReviewedHand) -> dict[str, str]:
    """The tournament exactly as the hand was judged in it."""
    tournament = hand.stakes and hand.stakes.played_for
    if not tournament:
        return {}
    texts = {PRIZES.payouts.name: prizes_text(tournament.prizes.tolist(), tournament.in_percent)}
    seats = hand.record.seats
    if tournament.unlisted:
        chips = sum(seat.stack for seat in seats) + tournament.unlisted * tournament.unlisted_stack
        texts[PRIZES.remaining.name] = str(len(seats) + tournament.unlisted)
        texts[PRIZES.total_chips.name] = number_text(round(chips, 6))
    if bounties := tournament.bounties:
        texts[PRIZES.bounties.name] = stacks_text(bounties.heads.tolist())
        texts[PRIZES.bounty_paid.name] = f"{100 * bounties.paid:.12g}%"
        texts[PRIZES.bounty_pool.name] = number_text(round(bounties.pool, 9))
    return texts


EDITS = {"choose": choose, "preflop": to_preflop}
