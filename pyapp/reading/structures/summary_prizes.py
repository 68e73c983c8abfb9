"""The prizes in a tournament summary."""

from math import isclose
from typing import NamedTuple

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.core.notes import coded
from pyapp.reading.lists.rows import CHUNK, Entries, Row, check_count, has_digit, split_lines
from pyapp.reading.numbers.amounts import read_amount
from pyapp.reading.numbers.spelling import form_of
from pyapp.reading.structures.summaries import Summary, find_summaries
from pyapp.reading.structures.summary_signs import (
    OPEN_SUMMARY,
    OWN_RESULT_ONLY,
    TRACKER,
    finisher_in,
    plain,
)
from pyapp.reading.text import pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say

HEAD = 1500

_DOUBLE_OR_NOTHING = r"(?i)quitte ou double|double[- ]or[- ]nothing|double ?up"


class _Finisher(NamedTuple):
    place: int
    cash: str
    has_ticket: bool
    line: int | None


def read_summary(text: str, notes: Notes) -> Steps[Entries]:
    text = text if OPEN_SUMMARY in text else plain(text)
    summaries = yield from find_summaries(text)
    if len(summaries) > 1:
        reason = say("A second tournament starts here. Use one summary at a time.")
        raise refusal(reason, text.count("\n", 0, text.find(summaries[1].text)) + 1)
    if not summaries:
        if OPEN_SUMMARY in text:
            raise InputError(say("This summary is cut short or damaged. Copy all of it."))
        if len((yield from _finishers(text))) == 1:
            raise _only_own_prize()
        return (yield from _listed_prizes(text, notes))
    [summary] = summaries
    if summary.knockout == "mystery":
        notes.append(coded("mystery", say("This tournament has mystery bounties.")))
    if summary.text.startswith("{"):
        listed = [_Finisher(it.place, _cents(it.prize), False, None) for it in summary.finishes]
        amounts = [finisher.cash for finisher in _paid(listed)]
    elif summary.site in OWN_RESULT_ONLY and TRACKER not in summary.text:
        amounts = [*map(_cents, _implied_prizes(summary))]
    else:
        # Blank lines keep the numbers that a refusal points at.
        before = "\n" * text.count("\n", 0, text.find(summary.text))
        return (yield from _listed_prizes(before + summary.text, notes))
    return Entries([Row((), None, amount=amount) for amount in amounts], grouping=True)


def _cents(amount: float | None) -> str:
    return f"{amount:.2f}" if amount else ""


def _implied_prizes(summary: Summary) -> list[float]:
    """The user's own result settles them if the winner takes all, or half the field doubles up."""
    pool, paid = summary.pool, summary.entrants // 2
    if pool and paid and pattern(_DOUBLE_OR_NOTHING).search(summary.title):
        check_count(paid, "prizes")
        return [pool / paid] * paid
    if pool and not summary.knockout and not summary.is_satellite:
        took_all = summary.place == 1 and isclose(summary.prize or 0, pool)
        if took_all or (summary.place == 2 and not summary.prize and summary.entrants <= 3):
            return [pool]
    raise _only_own_prize()


def _only_own_prize() -> InputError:
    return InputError(
        say("This summary gives only your own prize. Paste the prizes from the lobby.")
    )


def _listed_prizes(text: str, notes: Notes) -> Steps[Entries]:
    head = text.lstrip()[:HEAD]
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


def _finishers(text: str) -> Steps[list[_Finisher]]:
    """In order of place. PokerTracker's are in any order, with 0 for a place that it never saw."""
    is_tracker = TRACKER in text.lstrip()[:HEAD]
    lines = yield from split_lines(text, "prizes")
    finishers: list[_Finisher] = []
    for done, row in enumerate(lines):
        line, number = row.cells[0], row.line
        if done % (CHUNK // 4) == 0:
            yield 1
        found = finisher_in(line)
        goes_back = found and finishers and int(found["place"]) < finishers[-1].place
        if goes_back and not is_tracker:
            reason = say("A second tournament starts here. Use one summary at a time.")
            raise refusal(reason, number)
        if found and (place := int(found["place"])):
            cash = _cash(found["result"], line, number)
            finishers.append(_Finisher(place, cash, "qualified" in found["result"], number))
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
