"""One file as the tournaments that it holds. This needs no library, so any worker can do it."""

import json
from binascii import a2b_base64
from collections import defaultdict
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple, cast

from pyapp.core.errors import InputError
from pyapp.reading.files import decode
from pyapp.reading.histories.archives import MOST_BYTES
from pyapp.reading.histories.file_names import with_name
from pyapp.reading.histories.reader import find_hands, read_excerpts
from pyapp.reading.histories.record import Record
from pyapp.reading.histories.transcript import Excerpt
from pyapp.reading.structures.summaries import find_summaries
from pyapp.tools.review.choosing import NO_TOURNAMENT, for_another, seen_by, tournaments_of
from pyapp.tools.review.library.entries import (
    FAULTS,
    FORMAT,
    Entry,
    NewerFormat,
    Packed,
    entry_of,
    opened,
)
from pyapp.tools.review.library.holdings import NEWER
from pyapp.words import Message, say


class File(NamedTuple):
    name: str
    data: bytes
    about: Mapping[str, Any]
    """`is_export`; or for the form's text its `encoding`, `hero`, and `typed` by tournament."""


@dataclass
class Contents:
    tournaments: list[Packed] = field(default_factory=list)
    repeated: int = 0
    cash: int = 0
    fault: Message | None = None


def contents_of(file: File) -> Generator[object, None, Contents]:
    contents = Contents()
    try:
        yield from (_read_export if file.about.get("is_export") else _read_hands)(file, contents)
    except InputError as error:
        contents.fault = error.reason
    return contents


def _read_hands(file: File, contents: Contents) -> Generator[object, None, None]:
    text = with_name(file.name, decode(file.data, file.about.get("encoding"), MOST_BYTES))
    yield 0
    summaries = {it.key: it for it in (yield from find_summaries(text)) if it.tournament}
    try:
        excerpts = yield from find_hands(text, inf)
    except InputError:
        if not summaries:
            raise
        excerpts = []
    del text
    hero, typed = file.about.get("hero"), file.about.get("typed", {})
    if hero:
        summaries = {key: for_another(summary) for key, summary in summaries.items()}
    by_number = {it.tournament: key for key, it in summaries.items()}
    for hands in tournaments_of(excerpts):
        read = yield from read_excerpts(cast(Sequence[Excerpt], hands.excerpts), [])
        records = [seen_by(hero, it) if hero else it for it in read if not it.is_cash]
        contents.repeated += len(hands.excerpts) - len(read)
        contents.cash += len(read) - len(records)
        for key, own in _by_key(records, hands.key == NO_TOURNAMENT).items():
            summary = summaries.pop(key if key in summaries else by_number.get(hands.key, ""), None)
            yield from _add(Entry(key, own, summary, typed.get(hands.subject, {})), contents)
    for key, summary in summaries.items():
        yield from _add(Entry(key, summary=summary), contents)


def _by_key(records: Sequence[Record], is_nameless: bool) -> Mapping[str, Sequence[Record]]:
    if not is_nameless:
        named = [record for record in records if record.tournament]
        return {max(named, key=lambda it: bool(it.site)).tournament_key: records} if named else {}
    days = defaultdict(list)
    for record in records:
        days[f"{record.site}//{record.time[:10]}"].append(record)
    return days


def _read_export(file: File, contents: Contents) -> Generator[object, None, None]:
    """A damaged line costs only its own tournament."""
    for line in filter(bytes.strip, file.data.splitlines()):
        try:
            told = json.loads(line)
            if told["stackwise_library"] > FORMAT:
                raise NewerFormat
            entry = yield from entry_of(a2b_base64(told["tournament"]))
            yield from _add(entry, contents)
        except NewerFormat:
            raise InputError(NEWER) from None
        except (*FAULTS, RecursionError):
            contents.fault = say("A part of this export is damaged. The rest was added.")


def _add(entry: Entry, contents: Contents) -> Generator[object, None, None]:
    tournament = yield from opened(entry)
    contents.tournaments.append((yield from tournament.packed()))
