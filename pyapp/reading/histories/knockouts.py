"""Which kind of knockout a hand is from: by its seats, its names, and the bounties that are won."""

from collections.abc import Sequence
from functools import lru_cache
from math import isclose

from pyapp.reading.histories.results import Knockout
from pyapp.reading.histories.transcript import Award, Transcript
from pyapp.reading.text import pattern

PROGRESSIVE_SHARE = 0.5

_SATELLITE = (
    r"sat[eé]l|сателлит|qualif|\b(?:sat|mega|step(?: [0-9])?) (?:to|for)\b"
    r"|\b(?:seats?|tickets?) (?:gtd|to|added)\b"
)
_NAMED: dict[Knockout, str] = {
    "mystery": r"myst[eè]r[ye]|misterios",
    "progressive": r"progressive|\bp(?:s?ko)\b",
    "unstated": r"bount|knock ?out|\bko\b",
}


@lru_cache(maxsize=64)
def is_satellite(name: str) -> bool:
    return bool(pattern(_SATELLITE).search(name.lower().replace("_", " ")))


@lru_cache(maxsize=64)
def named_knockout(name: str) -> Knockout:
    """A satellite's name holds that of its target, which says nothing of the satellite itself.

    >>> named_knockout("Night_PKO"), named_knockout("Satellite to Night PKO")
    ('progressive', '')
    """
    words = name.lower().replace("_", " ")
    kind = next((kind for kind, sign in _NAMED.items() if pattern(sign).search(words)), None)
    return kind if kind and not is_satellite(name) else ""


def shown_by(awards: Sequence[Award]) -> Award | None:
    """The one of a tournament's awards that tells most. Its `added` is 0 if the heads are fixed."""
    if not awards:
        return None
    if stated := [award for award in awards if award.added is not None]:
        return max(stated, key=lambda award: (bool(award.added), award.cash))
    most = max(awards, key=lambda award: award.cash)
    shares = [most.cash / award.cash for award in awards]
    # Two or three winners may share one head.
    is_fixed = all(any(isclose(it, ways, rel_tol=0.02) for ways in (1, 2, 3)) for it in shares)
    return Award(most.cash, 0) if is_fixed and awards.count(most) > 1 else most


def add_bounties(hand: Transcript, name: str, award: Award | None) -> None:
    """Sites write a bounty on each seat only where the heads grow."""
    kind = named_knockout(name)
    on_seats = any(seat.bounty is not None for seat in hand.seats)
    head = hand.flat_bounty or (award.cash if award and award.added == 0 else 0)
    if kind == "mystery":
        hand.seats = [seat._replace(bounty=None) for seat in hand.seats]
    elif head and kind != "progressive" and not on_seats and not (award and award.added):
        hand.seats = [seat._replace(bounty=head) for seat in hand.seats]
        kind, hand.bounty_paid = "flat", 1.0
    elif award and award.added is not None and (award.added or on_seats):
        # Cents are rounded, and the sites' shares are multiples of 5%.
        hand.bounty_paid = round(20 * award.cash / (award.cash + award.added)) / 20
        kind = "progressive" if award.added else "flat"
    elif on_seats or kind or award:
        kind, hand.bounty_paid = (
            "progressive" if on_seats else kind or "unstated",
            PROGRESSIVE_SHARE,
        )
    if on_seats and kind != "mystery":
        hand.seats = [seat._replace(bounty=seat.bounty or 0.0) for seat in hand.seats]
    hand.knockout = kind
