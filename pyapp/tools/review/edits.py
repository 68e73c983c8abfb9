"""What new hands do to the other fields, and what goes to and comes from other tools."""

from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Change, Event
from pyapp.forms.carried import Prizes, Standings, for_fields
from pyapp.forms.pasting import absorber
from pyapp.forms.played_hand import PlayedHand
from pyapp.forms.table import REALISATION
from pyapp.reading.lists.writing import number_text, prizes_text, stacks_text
from pyapp.tools.review.fields import FIELDS, HANDS, HERO, PRIZES, TOURNAMENT
from pyapp.tools.review.judging import ReviewedHand
from pyapp.tools.review.solve import Review

FRESH_FOCUS = dict.fromkeys(("seat", "spot", "decisions.page", "decisions.search"), "")
_OF_ONE_TOURNAMENT = (PRIZES.total_chips, *PRIZES.knockout)


def absorb(texts: Texts, name: str, text: str) -> Change | None:
    """New hands are from another tournament, though a regular's may well pay the same prizes."""
    if name != HANDS.name:
        return absorber(stacks=())(texts, name, text)
    stale = {field.name: "" for field in (TOURNAMENT, HERO, *_OF_ONE_TOURNAMENT)}
    return Change(stale | {name: text}, FRESH_FOCUS)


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


def choose(_review: Review, _texts: Texts, event: Event) -> Change:
    stale = {field.name: "" for field in _OF_ONE_TOURNAMENT}
    return Change(stale | {TOURNAMENT.name: event["tournament"]}, FRESH_FOCUS)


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
