"""Prizes as programs write them: tournament summaries and HoldemResources structure files."""

import json
from typing import Any

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.lists.entries import CHUNK, Entries, check_count, has_digit, split_lines
from pyapp.reading.numbers.amounts import LARGEST
from pyapp.reading.numbers.spelling import form_of
from pyapp.reading.text import narrow, pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say

_FINISHER = r"[ \t]*+([0-9]{1,7}): (.{0,300}\),|[^,\n]{1,300},)(.{0,200})"


def is_summary(head: str) -> bool:
    """Finishers with their countries, under a tournament's number or with a share of the pool."""
    if _is_personal(head):
        return True
    finisher = pattern(r"(?m)^[ \t]*+[0-9]{1,7}: .{1,200}\),").search(head)
    return bool(finisher and pattern(r"Tournament #|%\)|still playing").search(head))


def _is_personal(head: str) -> bool:
    """GGPoker's summary has just one finisher."""
    return "Tournament #" in head and bool(pattern(r"(?m)^[0-9]++[a-z]{2} : Hero,").search(head))


def read_summary(text: str, notes: Notes) -> Steps[Entries]:
    if _is_personal(text[:1000]):
        raise InputError(
            say("This summary gives only your own prize. Paste the prizes from the lobby.")
        )
    lines = yield from split_lines(text, "prizes")
    entries = Entries(grouping=True)
    unpaid: int | None = None
    last = 0
    for done, (line, number) in enumerate(zip(lines.texts, lines.numbers, strict=True)):
        if done % (CHUNK // 4) == 0:
            yield 1
        finisher = pattern(_FINISHER).match(narrow(line[:600]))
        if not finisher:
            if pattern(r"[ \t]*+[0-9]{1,7}: ").match(line) and pattern(r"[$€£¥][0-9]").search(line):
                raise refusal(
                    say("“{text}” shows no prize that can be read.", text=quoted(line)), number
                )
            entries.totals += pattern(r"(?i)total prize pool: *(\S+)").findall(line[:200])
            continue
        if int(finisher[1]) < last:
            raise refusal(
                say("A second tournament starts here. Use one summary at a time."), number
            )
        last, prize = int(finisher[1]), _prize(finisher[3], line, number)
        if not prize:
            unpaid = unpaid or number
            continue
        if unpaid or last > len(entries.amounts) + 1:
            reason = say(
                "The summary shows no prize for {place:place}. "
                "Use one from after the tournament's end, or type the prizes.",
                place=len(entries.amounts) + 1,
            )
            raise refusal(reason, unpaid or number)
        entries.amounts.append(prize)
        entries.lines.append(number)
    if not entries.amounts:
        raise InputError(
            say(
                "This summary shows no prize yet. "
                "Use one from after the tournament's end, or type the prizes."
            )
        )
    if pattern(r"(?i)bount|knockout").search(text, 0, 1000):
        notes.append(say("Bounties are not valued."))
    return entries


def _prize(result: str, line: str, number: int | None) -> str:
    """The amount in `$6,514.80 (2.063%)`, or nothing for a player who shows none."""
    amount = result.partition("(")[0].partition(" + ")[0].strip()
    if form_of(amount):
        return amount
    if has_digit(amount):
        raise refusal(say("“{text}” shows no prize that can be read.", text=quoted(line)), number)
    return ""


def read_structure(text: str, notes: Notes) -> tuple[Entries, float | None]:
    """The prizes, and all the chips in play. Each key is the first place of a tier, and the last
    key is also the last place paid."""
    check_count(text.count('":') - CHUNK, "prizes")
    try:
        structures = _structures(json.loads(text))
    except (ValueError, RecursionError) as error:
        reason = say("This structure file is cut short or damaged. Copy all of it.")
        raise refusal(reason, getattr(error, "lineno", None)) from None
    if not structures:
        raise InputError(
            say("This JSON file holds no prizes. Use a HoldemResources structure file.")
        )
    structure = structures[0]
    if len(structures) > 1:
        name = quoted(str(structure.get("name", "")))
        notes.append(
            say(
                "Of the {n:count} structures, the first was used: “{name}”.",
                n=len(structures),
                name=name,
            )
        )
    if structure.get("bountyType") not in (None, "", "None", "NONE"):
        notes.append(say("Bounties are not valued."))
    chips = structure.get("chips")
    known = type(chips) in (int, float) and 0 < chips <= LARGEST
    return _tiers(structure["prizes"]), float(chips) if known else None


def _structures(folder: Any) -> list[Any]:
    if isinstance(folder, list):
        return [structure for item in folder for structure in _structures(item)]
    if not isinstance(folder, dict):
        return []
    if isinstance(folder.get("prizes"), dict):
        return [folder]
    return _structures(
        [folder.get(key) for key in ("structures", "folders", "eqmodel", "structure")]
    )


def _tiers(prizes: dict[str, Any]) -> Entries:
    for key in prizes:
        if not key.isdecimal() or len(key) > 9:
            raise InputError(
                say("“{text}” is not a place. Write it like 3rd or 4-6.", text=quoted(key))
            )
    keys = sorted(prizes, key=int)
    firsts = [*map(int, keys)]
    lasts = [later - 1 for later in firsts[1:]] + firsts[-1:]
    return Entries(
        amounts=[_amount_text(prizes[key]) for key in keys],
        lines=[None] * len(keys),
        places=[
            f"{first}-{last}" if last > first else str(first)
            for first, last in zip(firsts, lasts, strict=True)
        ],
    )


def _amount_text(value: Any) -> str:
    """JSON's point is always decimal, which a fourth digit makes plain."""
    text = str(value)
    return text + "0" if text[-4:-3] == "." and not isinstance(value, str) else text
