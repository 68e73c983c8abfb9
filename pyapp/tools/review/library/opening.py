"""The library as the page runs it: opened, added to, judged, and read for the hands on show."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pyapp.core.errors import InputError, Repair
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Progress, Work
from pyapp.core.tool import Focus
from pyapp.panels.quiz import is_quizzing
from pyapp.reading.text import quoted
from pyapp.steps import relayed
from pyapp.tools.review.choosing import ALL
from pyapp.tools.review.fields import LIBRARY, STREETS, TOURNAMENT, typed_for_one
from pyapp.tools.review.given import read_given
from pyapp.tools.review.leak_view import AMONG, MOST_QUESTIONS, OF
from pyapp.tools.review.library.background import judge
from pyapp.tools.review.library.entries import opened
from pyapp.tools.review.library.holdings import Library, NotWritten
from pyapp.tools.review.library.importing import take_in
from pyapp.tools.review.wording import hands_from
from pyapp.words import say
from pyapp.words.keywords import fold


def solve(inputs: Inputs) -> Work[Library, Library]:
    library, wanted = Library(inputs[STREETS]), inputs.optional(TOURNAMENT) or ""
    is_whole = fold(wanted) in ("", ALL)
    try:
        for work in (library.read_digests(), take_in(library)):
            yield from _told(library, work, is_shown=is_whole)
        if not is_whole:
            yield from _choose(library, wanted, inputs)
    except NotWritten:
        reason = say("The library cannot be opened: the browser's storage is full or blocked.")
        raise InputError(reason, LIBRARY.name) from None
    hands = sum(digest.hands for digest in library.digests.values())
    inputs.summaries[LIBRARY.name] = hands_from(hands, len(library.digests))
    return library


def explore(library: Library) -> Work[Library, Library]:
    yield from _told(library, judge(library))
    return library


def fetch(library: Library, focus: Focus) -> Work[Library, None] | None:
    tags = [] if library.chosen else [*filter(None, tags_in(focus))]
    return _fetched(library, tags) if set(tags) - library.fetched.keys() else None


def tags_in(focus: Focus) -> list[str]:
    """Of the tournaments whose hands are on show."""
    if is_quizzing(focus):
        return [name.partition(".")[0] for name in focus.get(AMONG, "").split("-")[:MOST_QUESTIONS]]
    return [focus.get(OF, "")] if focus.get("hand") else []


def _fetched(library: Library, tags: Sequence[str]) -> Work[Library, None]:
    keys = {digest.tag: digest.key for digest in library.digests.values()}
    library.fetched = {tag: it for tag, it in library.fetched.items() if tag in tags}
    for tag in set(tags) - library.fetched.keys():
        tournament = None
        with suppress(NotWritten, InputError):
            tournament = (yield from library.open(keys[tag])) if tag in keys else None
        library.fetched[tag] = tournament


def _told(library: Library, work: Work[Any, None], is_shown: bool = True) -> Work[Library, None]:
    """Whatever its parts report, the page hears how the library stands."""

    def progress() -> Progress[Library]:
        return library.progress() if is_shown else Progress(library.label, library.fraction)

    return relayed(work, lambda it: progress() if isinstance(it, Progress) else it)


def _choose(library: Library, wanted: str, inputs: Inputs) -> Work[Any, None]:
    latest = sorted(library.digests.values(), key=lambda it: it.time, reverse=True)
    latest, folded = [it for it in latest if it.hands], fold(wanted.removeprefix("#"))
    matches = (
        *(it for it in latest if it.key == wanted or it.number == wanted.removeprefix("#")),
        *(
            it
            for it in latest
            if folded and wanted not in library.digests and folded in fold(it.title)
        ),
    )
    chosen = (yield from library.open(matches[0].key)) if matches else None
    if chosen is None:
        reason = say("Your library has no tournament “{text}”.", text=quoted(wanted))
        raise InputError(reason, TOURNAMENT.name, repairs=[Repair(say("The whole library"), "")])
    entry = chosen.entry
    typed = typed_for_one(inputs.texts)
    if typed:  # Also if they are those kept, since the form shows what it read of them.
        given = yield from read_given(inputs, entry.records, entry.summary)
        if typed != entry.typed:
            chosen, library.is_trial = (yield from opened(replace(entry, typed=typed), given)), True
    library.chosen = chosen
