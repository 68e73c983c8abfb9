"""The lines that end a hand: who won what, who finished where, and the cards that were seen."""

from pyapp.reading.histories.chips import NUMBER, chips_of
from pyapp.reading.histories.headers import amount_after
from pyapp.reading.histories.language import Language
from pyapp.reading.histories.results import Finish, Payment
from pyapp.reading.histories.seats import LONGEST_LINE
from pyapp.reading.histories.spelled_cards import cards_in
from pyapp.reading.histories.transcript import Award, Transcript
from pyapp.reading.text import pattern

RESULTS = frozenset({"bounty", "champion", "finish", "prize", "rebuy", "wins", "balance"})

_MONEY = rf"[^\w\n]{{0,3}}({NUMBER})"
_AWARD = (
    rf"wins (?:the )?{_MONEY}[^\w\n]{{0,2}} "
    rf"(?:(bounty) for|for [^\n]{{1,99}}? increases by {_MONEY})"
    rf"|BOUNTY PRIZE {_MONEY}"
)


def awards_in(play: str) -> tuple[Award, ...]:
    """
    >>> awards_in("Al wins $7 for eliminating Bo and their own bounty increases by $3 to $13")
    (Award(cash=7.0, added=3.0),)
    """
    if "bounty" not in play and "BOUNTY" not in play:
        return ()
    awards = [
        Award(chips_of(cash or prize), chips_of(added) if added else 0 if is_whole else None)
        for cash, is_whole, added, prize in pattern(_AWARD).findall(play)
    ]
    return tuple(award for award in awards if award.cash)


def add_result(hand: Transcript, seat: int, verb: str, text: str) -> None:
    """`text` is what follows the player's name."""
    name = hand.seats[seat].name
    if verb == "balance":
        text = text.partition("collected")[2]
    elif numbered := pattern(r"pot(?: [0-9])? of ").search(text):
        text = text[numbered.end() :]  # As in `wins 1st side pot of 300`.
    first, second, *_ = [*map(chips_of, pattern(NUMBER).findall(text)), None, None]
    if verb == "champion":
        hand.finishes[seat] = Finish(name, 1, first)
    elif first is None:
        return
    elif verb == "finish":
        hand.finishes[seat] = Finish(name, int(first), second)
    elif verb == "prize" and seat in hand.finishes:
        hand.finishes[seat] = hand.finishes[seat]._replace(prize=first)
    elif verb == "bounty":
        hand.bounties.append(Payment(name, first))
    elif verb == "rebuy":
        hand.rebuys.append(Payment(name, first))
    elif verb == "wins" or (verb == "balance" and seat not in hand.collected):
        hand.collect(seat, first)


def add_summary_line(hand: Transcript, line: str, language: Language | None) -> None:
    """The summary has the rake and the mucked cards, and on WPN only it names the winners."""
    if not line.startswith("Seat "):
        line = language.english(line[:LONGEST_LINE]) if language else line[:LONGEST_LINE]
        if "No rake" in line:
            hand.rake = 0
        elif "Rake" in line:
            hand.rake = amount_after(r"Rake:? \(?", line)
    elif "[" in line or " won " in line:
        label, _, rest = line[:LONGEST_LINE].partition(": ")
        for at, seat in enumerate(hand.seats):
            if label == f"Seat {seat.number}" and rest.startswith(seat.name):
                rest = rest.removeprefix(seat.name)
                _add_seat_summary(hand, at, language.english(rest) if language else rest)


def _add_seat_summary(hand: Transcript, seat: int, text: str) -> None:
    shown = pattern(r"(?:show(?:ed|s)|mucked) (\[[^]]*)").search(text)
    if shown and len(cards := cards_in(shown[1])) == 2:
        hand.cards.setdefault(seat, cards)
    if seat not in hand.collected:
        hand.collect(seat, amount_after(r"and won \(?", text) or 0)
