"""The prizes in a tournament summary, from PokerStars or PokerTracker."""

from itertools import pairwise
from typing import NamedTuple

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.core.notes import coded
from pyapp.reading.lists.rows import CHUNK, Entries, Row, check_count, has_digit, split_lines
from pyapp.reading.numbers.amounts import read_amount
from pyapp.reading.numbers.spelling import form_of
from pyapp.reading.text import narrow, pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say

HEAD = 1500

_TRACKER = "PokerTracker 4 Tournament Summary"
_START = rf"{_TRACKER}|PokerStars Tournament #"
_FINISHERS = (
    r"[ \t]*+([0-9]{1,7}): (?:.{0,300}\),|[^,\n]{1,300},)(.{0,200})",
    r"[ \t]*+Place: ([0-9]{1,7}), Player: .{0,300}, Won: (.{0,60}?)(?:,? *$|, [A-Za-z])",
)
_OWN_RESULT_ONLY = (
    r"(?ms)Tournament #.*^[0-9]++[a-z]{2} : Hero,",
    r"Winamax Poker - Tournament summary",
    r"\* \w+ Tournament Summary \*",
)
"""GGPoker, Winamax and 888poker."""


class _Finisher(NamedTuple):
    place: int
    cash: str
    has_ticket: bool
    line: int | None


class Summary(NamedTuple):
    text: str
    entrants: int
    """0 if it does not say."""


def is_summary(head: str) -> bool:
    """Finishers with their countries, under a tournament's number or with a share of the pool."""
    if _TRACKER in head or _has_own_result_only(head):
        return True
    finisher = pattern(r"(?m)^[ \t]*+[0-9]{1,7}: .{1,200}\),").search(head)
    return bool(finisher and pattern(r"Tournament #|%\)|still playing").search(head))


def summary_of(tournament: str, text: str) -> Summary | None:
    """That tournament's summary, in a text that may hold others and hand histories too."""
    starts = [found.start() for found in pattern(_START).finditer(text)]
    for start, stop in pairwise([*starts, len(text)]):
        number = pattern(r"Tournament #:? ?([0-9]+)").search(text, start, start + HEAD)
        if number and number[1] == tournament:
            own = pattern(r"(?s)\n[ \t]*+(?:1|Place): .*?(?:\n\s*\n|\Z)").search(text, start, stop)
            entrants = pattern(r"(?m)^([0-9]{1,7}) players|^Players: ([0-9]{1,7})").search(
                text, start, start + HEAD
            )
            count = int(entrants[1] or entrants[2]) if entrants else 0
            return Summary(text[start : own.end() if own else stop], count)
    return None


def read_summary(text: str, notes: Notes) -> Steps[Entries]:
    head = text[:HEAD]
    if _has_own_result_only(head):
        raise InputError(
            say("This summary gives only your own prize. Paste the prizes from the lobby.")
        )
    finishers = yield from _finishers(text)
    totals = pattern(r"(?i)prize pool: *(\S+)").findall(head)[:1]
    if stated := pattern(r"([0-9]{1,7}) tickets? to the target").search(head):
        check_count(int(stated[1]), "prizes")
        # The tickets are known while the players are still in.
        known = {finisher.place: finisher for finisher in finishers}
        for place in range(1, int(stated[1]) + 1):
            finisher = known.get(place, _Finisher(place, "", True, None))
            known[place] = finisher._replace(has_ticket=True)
        finishers = [known[place] for place in sorted(known)]
    paid = _paid(finishers)
    amounts = [finisher.cash for finisher in paid]
    if any(finisher.has_ticket for finisher in paid):
        amounts = _with_tickets(paid, head, totals, notes)
    if pattern(r"(?i)bounty(?!(?:val)?: \W?0(?:[.,]00)?\b)|bounties|knockout").search(head):
        notes.append(coded("bounties", say("The summary's prizes leave out the bounties.")))
    rows = [Row((), one.line, amount=amount) for one, amount in zip(paid, amounts, strict=True)]
    return Entries(rows, totals, grouping=True)


def _has_own_result_only(head: str) -> bool:
    return any(pattern(sign).search(head, 0, HEAD) for sign in _OWN_RESULT_ONLY)


def _finishers(text: str) -> Steps[list[_Finisher]]:
    """In order of place. PokerTracker's are in any order, with 0 for a place that it never saw."""
    is_tracker = _TRACKER in text[:HEAD]
    lines = yield from split_lines(text, "prizes")
    finishers: list[_Finisher] = []
    for done, row in enumerate(lines):
        line, number = row.cells[0], row.line
        if done % (CHUNK // 4) == 0:
            yield 1
        found = pattern(_FINISHERS[is_tracker]).match(narrow(line[:600]))
        goes_back = found and finishers and int(found[1]) < finishers[-1].place
        if finishers and (_TRACKER in line if is_tracker else goes_back):
            reason = say("A second tournament starts here. Use one summary at a time.")
            raise refusal(reason, number)
        if found and int(found[1]):
            cash = _cash(found[2], line, number)
            finishers.append(_Finisher(int(found[1]), cash, "qualified" in found[2], number))
        elif not found and pattern(r"[ \t]*+(?:[0-9]{1,7}|Place): .*[$€£¥][0-9]").match(line):
            raise _unreadable(line, number)
    return sorted(finishers, key=lambda finisher: finisher.place)


def _cash(result: str, line: str, number: int | None) -> str:
    """The amount in `$6,514.80 (2.063%)`, or nothing for a player who shows none."""
    amount = result.partition("(")[0].partition(" + ")[0].strip()
    if form_of(amount):
        return amount if pattern("[1-9]").search(amount) else ""
    if has_digit(amount):
        raise _unreadable(line, number)
    return ""


def _unreadable(line: str, number: int | None) -> InputError:
    return refusal(say("“{text}” shows no prize that can be read.", text=quoted(line)), number)


def _paid(finishers: list[_Finisher]) -> list[_Finisher]:
    paid: list[_Finisher] = []
    unpaid = None
    for finisher in finishers:
        if not finisher.cash and not finisher.has_ticket:
            unpaid = unpaid or finisher
        elif unpaid or finisher.place > len(paid) + 1:
            reason = say(
                "The summary shows no prize for {place:place}. "
                "Use one from after the tournament's end, or type the prizes.",
                place=len(paid) + 1,
            )
            raise refusal(reason, (unpaid or finisher).line)
        else:
            paid.append(finisher)
    if not paid:
        raise InputError(
            say(
                "This summary shows no prize yet. "
                "Use one from after the tournament's end, or type the prizes."
            )
        )
    return paid


def _with_tickets(paid: list[_Finisher], head: str, totals: list[str], notes: Notes) -> list[str]:
    """A ticket is worth the target's buy-in and fee, or else its share of the pool."""

    def value(text: str) -> float:
        return read_amount(text, [], grouping=True)[0] if text else 0

    cash = [value(finisher.cash) for finisher in paid]
    target = pattern(r"Target Tournament.*Buy-In: (\S+)").search(head)
    if target:
        ticket = sum(map(value, target[1].split("/")))
    elif totals:
        ticket = (value(totals[0]) - sum(cash)) / sum(finisher.has_ticket for finisher in paid)
    else:
        ticket = 0 if any(cash) else 1
    if ticket <= 0:
        raise InputError(say("This summary does not say what a ticket is worth. Type the prizes."))
    notes.append(say("A ticket is counted as {ticket:amount}.", ticket=ticket))
    return [f"{own + ticket * it.has_ticket:.2f}" for own, it in zip(cash, paid, strict=True)]
