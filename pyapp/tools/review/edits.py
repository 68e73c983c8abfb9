"""What new hands do to the other fields, and what goes to and comes from other tools."""

from dataclasses import replace
from zlib import crc32

from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Change, Event
from pyapp.forms.carried import Prizes, Standings, for_fields
from pyapp.forms.pasting import absorber
from pyapp.forms.played_hand import PlayedHand
from pyapp.reading.histories.formats import HEAD, is_history
from pyapp.reading.histories.reader import find_hands
from pyapp.reading.lists.writing import number_text, prizes_text
from pyapp.reading.structures.summary_signs import is_summary
from pyapp.steps import finish
from pyapp.tools.review.choosing import (
    NO_TOURNAMENT,
    TournamentHands,
    find_tournament,
    tournaments_of,
)
from pyapp.tools.review.examples import EXAMPLES
from pyapp.tools.review.fields import FIELDS, HANDS, PRIZES, TOURNAMENT
from pyapp.tools.review.solve import Review

LONGEST_SEARCHED = 1_000_000
"""Characters that can be cut into hands in one step. A longer text waits for the review itself."""
FRESH_FOCUS = dict.fromkeys(("seat", "spot", "quiz", "decisions.page", "decisions.search"), "")


def absorb(texts: Texts, name: str, text: str) -> Change | None:
    """Hands pasted beside an example's replace them. A summary alone fills the prizes."""
    if name == TOURNAMENT.name:
        tournaments = tournaments_of(finish(find_hands(texts.get(HANDS.name, ""))))
        named = find_tournament(tournaments, text.strip())
        return Change({}, FRESH_FOCUS, subject=_subject(named)) if named else None
    if name != HANDS.name:
        return absorber(stacks=())(texts, name, text)
    if is_summary(text[:HEAD]) and not is_history(text):
        prizes = absorber(stacks=())(texts, PRIZES.payouts.name, text)
        return prizes and replace(prizes, focus=FRESH_FOCUS)
    for example in EXAMPLES:
        if (own := text.replace(example.fields[name].strip(), "")).strip():
            text = own
    if len(text) > LONGEST_SEARCHED:
        # A subject of its own, so that no other tournament's prizes stay.
        subject = f"{crc32(text.encode(errors='replace')):x}"
    else:
        subject = _subject(tournaments_of(finish(find_hands(text)))[0])
    return Change({name: text, TOURNAMENT.name: ""}, FRESH_FOCUS, subject=subject)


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


def choose(review: Review, _texts: Texts, event: Event) -> Change:
    chosen = next(
        (it for it in review.tournaments if it.key == event["tournament"]), review.tournament
    )
    return Change({TOURNAMENT.name: chosen.key}, FRESH_FOCUS, subject=_subject(chosen))


def _subject(tournament: TournamentHands) -> str:
    """Hands that name no tournament are told apart by when they began."""
    if tournament.key == NO_TOURNAMENT:
        return f"{tournament.key} {tournament.excerpts[0].time}"
    return tournament.key


def to_preflop(review: Review, _texts: Texts, event: Event) -> Carry | Change:
    hand = next((hand for hand in review.hands if hand.number == event["hand"]), None)
    if hand is None or hand.rules is None or hand.stakes is None:
        return Change({})
    return Carry("preflop", PlayedHand(hand.record, hand.stakes, hand.rules, event["node"]))


EDITS = {"choose": choose, "preflop": to_preflop}
