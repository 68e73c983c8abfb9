"""Reading every hand of a text, or only the latest."""

from collections.abc import Sequence

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.core.notes import coded
from pyapp.reading.histories.formats import is_history
from pyapp.reading.histories.record import Record
from pyapp.reading.histories.replay import replay
from pyapp.reading.histories.split import split
from pyapp.reading.histories.transcript import Excerpt
from pyapp.reading.text import tidy
from pyapp.steps import Steps, within
from pyapp.words import say

MOST_HANDS = 10_000
HANDS_A_STEP = 10
TIDIED_A_STEP = 500_000
DAMAGED_TRIES = 3


def read_hands(text: str, notes: Notes) -> Steps[list[Record]]:
    """Every hand, once and in order of time. One that is damaged has a `fault`."""
    excerpts = yield from within(0, 0.2, find_hands(text))
    return (yield from within(0.2, 1, read_excerpts(excerpts, notes)))


def find_hands(text: str, most: float = MOST_HANDS) -> Steps[list[Excerpt]]:
    """In order of time. Finding them is much quicker than reading them."""
    text = yield from _tidied(text)
    is_history(text)  # Refuses a format that is not read.
    yield 0
    excerpts = yield from split(text, most)
    if not excerpts:
        raise InputError(say("No hand was found. Give hand histories as a poker site saves them."))
    return _in_time_order(excerpts)


def read_excerpts(excerpts: Sequence[Excerpt], notes: Notes) -> Steps[list[Record]]:
    records: dict[object, Record] = {}
    for done, excerpt in enumerate(excerpts):
        record = read_record(excerpt)
        key = record.key or done
        if key not in records or not records[key].is_finished:
            records[key] = record
        if done % HANDS_A_STEP == 0:
            yield done / len(excerpts)
    if twice := len(excerpts) - len(records):
        notes.append(say("{n:count} repeated {n:hand was|hands were} left out.", n=twice))
    return [*records.values()]


def read_latest(text: str, notes: Notes) -> Steps[Record]:
    """The latest hand whose seats can be read."""
    text = yield from _tidied(text)
    excerpts = _in_time_order((yield from split(text)))
    if not excerpts:
        raise InputError(say("This is only the end of a hand. Copy it from its first line."))
    errors = []
    for excerpt in excerpts[: -DAMAGED_TRIES - 1 : -1]:
        found: Notes = []
        try:
            transcript = excerpt.transcribe(found)
        except InputError as error:
            errors.append(error)
            continue
        if len(excerpts) > 1:
            notes.append(
                say("Of the {n:count} hands, the latest was used.", n=len(excerpts))
                if sum(bool(excerpt.time) for excerpt in excerpts) > 1
                else say("Of the {n:count} hands, the last was used.", n=len(excerpts))
            )
        for later in errors:
            passed = say("A later hand was passed over. {reason}", reason=later.reason)
            notes.append(coded("damaged", passed))
        notes += found
        return replay(excerpt, transcript)
    raise errors[0]


def _tidied(text: str) -> Steps[str]:
    """partypoker ends each hand with a NUL, and a web page makes spaces unbreakable."""
    parts, start = [], 0
    while start < len(text):
        stop = text.find("\n", start + TIDIED_A_STEP) + 1 or len(text)
        parts.append(tidy(text[start:stop]).replace("\0", "").replace("\xa0", " "))
        start = stop
        yield 0
    return "".join(parts)


def read_record(excerpt: Excerpt) -> Record:
    """One that is damaged has a `fault`."""
    try:
        return replay(excerpt, excerpt.transcribe([]))
    except InputError as error:
        return Record(
            excerpt.site,
            excerpt.id,
            excerpt.time,
            excerpt.tournament,
            excerpt.title,
            fault=error.reason,
            key=excerpt.key,
        )


def _in_time_order(excerpts: Sequence[Excerpt]) -> list[Excerpt]:
    """Sites number their hands upward, which settles equal times. A hand with no time stays beside
    the one before it."""
    times = [excerpt.time for excerpt in excerpts if excerpt.time]
    if times and times[0] > times[-1]:
        excerpts = excerpts[::-1]
    keys, key = [], ("", 0)
    for excerpt in excerpts:
        if excerpt.time:
            digits = excerpt.id.removeprefix("TM")
            key = (excerpt.time, int(digits) if digits.isdecimal() else 0)
        keys.append(key)
    return [excerpts[index] for index in sorted(range(len(keys)), key=keys.__getitem__)]
