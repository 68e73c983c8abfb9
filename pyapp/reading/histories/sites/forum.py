"""A hand as a converter writes it for a forum. Its actions name no players, and are not read.

300/600 blinds, 3 Players
BTN: 5,400
Hero (SB): 3,100
BB: 5,000
"""

from pyapp.reading.histories.chips import NUMBER, chips_of, stack_of
from pyapp.reading.histories.headers import levels_in
from pyapp.reading.histories.spelled_cards import cards_in
from pyapp.reading.histories.transcript import BEFORE_THE_DEAL, Action, Excerpt, Seat, Transcript
from pyapp.reading.text import narrow, pattern

LONGEST = 5_000

_POSITIONS = ("UTG", "EP", "MP", "LJ", "HJ", "CO", "BTN", "SB", "BB")
_POSITION = rf"({'|'.join(_POSITIONS)})(?:\+?([1-4]))?"
_SEAT = (
    rf"(?m)^ *+({_POSITION}|[^:\n]{{1,40}} \({_POSITION}\)): *+[t$€£]?({NUMBER})"
    r"(?: \(.*\))? *+$"
)


def forum_hand(text: str) -> Excerpt | None:
    """It states its blinds and how many players it has, and labels them all by position."""
    text = narrow(text[:LONGEST])
    count = pattern(r"(?i)\b([2-9]|10) players").search(text)
    lines = [*pattern(_SEAT).finditer(text)] if count else []
    if not count or len(lines) != int(count[1]):
        return None
    levels = levels_in(text[: lines[0].start()].split("\n"))
    places = [(_POSITIONS.index(it[2] or it[4]), int(it[3] or it[5] or 0)) for it in lines]
    if not levels or len(set(places)) < len(lines) or _POSITIONS[max(places)[0]] != "BB":
        return None
    seats = [Seat(number, it[1], stack_of(it[6])) for number, it in enumerate(lines, 1)]
    hand = Transcript([seat for _, seat in sorted(zip(places, seats, strict=True))], True)
    hand.levels, level = levels, levels[0]
    posted = pattern(rf"(?i)posts? (?:the )?ante (?:of )?({NUMBER})").search(text)
    ante = chips_of(posted[1]) if posted else level.ante
    hand.actions = [
        *(Action(BEFORE_THE_DEAL, seat, "ante", ante) for seat in range(len(seats))),
        Action(BEFORE_THE_DEAL, len(seats) - 2, "small", level.small),
        Action(BEFORE_THE_DEAL, len(seats) - 1, "big", level.big),
    ]
    hand.hero = next((at for at, seat in enumerate(hand.seats) if "Hero" in seat.name), None)
    if held := pattern(r"Hero (?:has|is \S+ with) (.*)").search(text):
        hand.own_cards = cards_in(held[1])
    return Excerpt("", "", "", 1, lambda _: hand)
