"""What new hands do to the other fields, and what goes to and comes from other tools."""

import json
from dataclasses import replace
from zlib import crc32

from pyapp.core.errors import InputError
from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Change, Event
from pyapp.forms.carried import Prizes, Standings, for_fields
from pyapp.forms.pasting import absorber
from pyapp.forms.played_hand import PlayedHand
from pyapp.poker.state import PREFLOP
from pyapp.reading.histories.formats import HEAD, is_history
from pyapp.reading.histories.reader import find_hands
from pyapp.reading.lists.writing import number_text, prizes_text
from pyapp.reading.structures.summary_signs import is_summary
from pyapp.steps import finish
from pyapp.tools.review.choosing import ALL, TournamentHands, find_tournament, tournaments_of
from pyapp.tools.review.examples import EXAMPLES
from pyapp.tools.review.fields import (
    FIELDS,
    FOR_ONE_TOURNAMENT,
    HANDS,
    LIBRARY,
    PRIZES,
    SETTINGS,
    TOURNAMENT,
    typed_for_one,
)
from pyapp.tools.review.reviewed import Review
from pyapp.words import say

LONGEST_SEARCHED = 1_000_000
"""Characters that can be cut into hands in one step. A longer text waits for the review itself."""
FRESH_FOCUS = dict.fromkeys(
    (
        *("seat", "spot", "street", "decisions.page", "decisions.search"),
        *("quiz", "among", "hand", "step", "of", "leak"),
    ),
    "",
)


def absorb(texts: Texts, name: str, text: str) -> Change | None:
    """Hands pasted beside an example's replace them. A summary alone fills the prizes."""
    is_library = texts.get(LIBRARY.name) == "yes"
    if name == LIBRARY.name:
        hands = "" if is_library else texts.get(HANDS.name, "")
        return Change({TOURNAMENT.name: ""}, FRESH_FOCUS, subject=hands and _subject_of(hands))
    if name == TOURNAMENT.name and is_library:
        return Change({}, FRESH_FOCUS, subject=text.strip())
    if name == TOURNAMENT.name:
        tournaments = tournaments_of(finish(find_hands(texts.get(HANDS.name, ""))))
        named = find_tournament(tournaments, text.strip())
        return Change({}, FRESH_FOCUS, subject=named.subject) if named else None
    if name != HANDS.name:
        return absorber(stacks=())(texts, name, text)
    if is_summary(text[:HEAD]) and not is_history(text):
        prizes = absorber(stacks=())(texts, PRIZES.payouts.name, text)
        return prizes and replace(prizes, focus=FRESH_FOCUS)
    for example in EXAMPLES:
        if (own := text.replace(example.fields[name].strip(), "")).strip():
            text = own
    return Change({name: text, TOURNAMENT.name: ""}, FRESH_FOCUS, subject=_subject_of(text))


def _subject_of(hands: str) -> str:
    if len(hands) > LONGEST_SEARCHED:
        # A subject of its own, so that no other tournament's prizes stay.
        return f"{crc32(hands.encode(errors='replace')):x}"
    return tournaments_of(finish(find_hands(hands)))[0].subject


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


def choose(review: Review, texts: Texts, event: Event) -> Change:
    """What was typed goes to `settings`, and what that has for the new tournament comes back."""
    key = event["tournament"]
    chosen = next((it for it in review.listed if it.key == key), review.listed[0])
    fields = _exchanged(texts, review.tournaments[0].hands, chosen)
    named = {TOURNAMENT.name: ALL if key == ALL else chosen.key}
    return Change(fields | named, FRESH_FOCUS, subject=chosen.subject)


def _exchanged(texts: Texts, old: TournamentHands, new: TournamentHands) -> dict[str, str]:
    try:
        kept = SETTINGS.read(texts.get(SETTINGS.name) or "{}", [])
    except InputError:
        return {}
    if typed := typed_for_one(texts):
        kept[old.subject] = typed
    own = kept.pop(new.subject, {})
    fields = {field.name: own.get(field.name, "") for field in FOR_ONE_TOURNAMENT}
    return fields | {SETTINGS.name: json.dumps(kept, ensure_ascii=False) if kept else ""}


def to_solver(review: Review, _texts: Texts, event: Event) -> Carry | Change:
    """Opens a decision in the very game that it was judged in."""
    reviewed = review.numbered.get(event["hand"])
    verdict = reviewed.verdict_at(event["move"]) if reviewed else None
    if reviewed is None or verdict is None:
        return Change({})
    record, setting = reviewed.record, reviewed.setting
    assert record.hand
    assert record.hero is not None
    guess = say("This verdict depends on the prizes or the players left, which are a guess.")
    notices = [guess] if verdict.doubt == "depends" else []
    if verdict.round > PREFLOP:
        from pyapp.tools.review.later_rounds import opened

        return replace(opened(record, reviewed.judged, verdict), notices=notices)
    rules = review.reviewer.rules_for(record.hand, record.hero)
    played = PlayedHand(record, setting.stakes_for(record), rules, verdict.node)
    return Carry("preflop", played, notices)
