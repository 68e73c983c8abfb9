"""Judging the library's hands while it is on show, the newest tournaments first."""

import warnings
from collections.abc import Mapping, Sequence
from time import monotonic
from typing import Any

from pyapp.core.errors import InputError
from pyapp.core.progress import Progress, Work
from pyapp.tools.review.digests import Digest
from pyapp.tools.review.judging import Judged, Postponed, Reviewer
from pyapp.tools.review.library.entries import Opened
from pyapp.tools.review.library.holdings import Library, NotWritten
from pyapp.tools.review.ordering import pot_played_for, risk_of
from pyapp.tools.review.solve import PATIENCE, judge_before, judge_later
from pyapp.tools.review.wording import under_way
from pyapp.words import say

BATCH = {False: 150, True: 10}
"""Hands, and flops: enough to keep the pool busy."""
HEAD_START = 2_000
HANDS_A_FLOP = 30
"""A flop takes about as long as so many hands before it. After a head start, each gets half."""
SAVE_SECONDS = 3

Item = tuple[Opened, int]


def judge(library: Library) -> Work[Any, None]:
    try:
        yield from _Judge(library).work()
    except NotWritten:
        reason = say(
            "The browser's storage is full or blocked, so judging has stopped. Free some space, "
            "and reload the page."
        )
        library.trouble(reason)


class _Judge:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._tried: set[tuple[str, bool]] = set()
        self._due = monotonic() + SAVE_SECONDS / 3
        """When the verdicts are next saved, and so shown."""

    def work(self) -> Work[Any, None]:
        library = self._library
        if chosen := library.chosen:
            for is_later in (False, True)[: 1 + (library.streets != "preflop")]:
                yield from self._judge([chosen], is_later)
            return
        while True:
            is_later, keys = self._next_batch()
            if not keys:
                return
            batch = []
            for key in keys:
                self._tried.add((key, is_later))
                if tournament := (yield from library.open(key)):
                    # Its digest says that work is left, so that is out of date if none is.
                    tournament.is_unsaved = not tournament.waiting(is_later)
                    batch.append(tournament)
            yield from self._judge(batch, is_later)

    def _next_batch(self) -> tuple[bool, list[str]]:
        digests = sorted(self._library.digests.values(), key=lambda it: it.time, reverse=True)
        before, after = (
            [it for it in digests if _left(it, is_later) and (it.key, is_later) not in self._tried]
            for is_later in (False, True)
        )
        after = [it for it in after if it.seen == it.hands or (it.key, False) in self._tried]
        lead = sum(it.seen - HANDS_A_FLOP * it.flops for it in digests) - HEAD_START
        is_later = bool(after) and self._library.streets != "preflop" and (lead > 0 or not before)
        keys, room = [], BATCH[is_later]
        for digest in after if is_later else before:
            keys.append(digest.key)
            if (room := room - _left(digest, is_later)) <= 0:
                break
        return is_later, keys

    def _judge(self, batch: Sequence[Opened], is_later: bool) -> Work[Any, None]:
        for patience in (None,) if is_later else (PATIENCE, None):
            items = [(it, place) for it in batch for place in _in_order(it, is_later)]
            try:
                yield from self._map(items, is_later, patience)
            except (NotWritten, InputError):
                raise
            except Exception:  # One hand must not shut the user out of their library.
                yield from self._one_by_one(items, is_later)
                break
        yield from self._save(batch)

    def _one_by_one(self, items: Sequence[Item], is_later: bool) -> Work[Any, None]:
        for tournament, place in items:
            try:
                if place in tournament.waiting(is_later):
                    yield from self._map([(tournament, place)], is_later, None)
            except NotWritten:
                raise
            except Exception as error:
                id = tournament.entry.records[place].id
                warnings.warn(f"Hand {id} was not judged: {error!r}", stacklevel=1)
                fault = say("Some hands could not be judged, through a fault in Stackwise.")
                self._library.trouble(fault)

    def _map(self, items: Sequence[Item], is_later: bool, patience: int | None) -> Work[Any, None]:
        library, added = self._library, set[int]()
        batch = [*{id(it): it for it, _ in items}.values()]
        left, whole = self._counts(is_later)

        def report(found: Mapping[int, Judged | Postponed]) -> Progress[Any]:
            nonlocal left
            for index in found.keys() - added:
                added.add(index)
                if isinstance(judged := found[index], Judged):
                    items[index][0].add(items[index][1], judged)
                    library.is_changed |= bool(library.chosen)
                    left -= 1
            library.label = under_way(whole - left, whole, is_later)
            library.fraction = 1 - left / (whole or 1)
            return Progress(library.label, library.fraction)

        hands = [(it.entry.records[place], it.tournament.setting) for it, place in items]
        if not hands:
            return
        reviewer = Reviewer(patience=patience)
        for step in (
            judge_later(hands, report) if is_later else judge_before(reviewer, hands, report)
        ):
            yield step
            if monotonic() > self._due:
                yield from self._save(batch)

    def _counts(self, is_later: bool) -> tuple[int, int]:
        """How many are left, and of how many."""
        if chosen := self._library.chosen:
            left = len(chosen.waiting(is_later))
            return left, left if is_later else len(chosen.entry.records)
        digests = self._library.digests.values()
        left = sum(_left(digest, is_later) for digest in digests)
        return left, left + sum(it.flops if is_later else it.seen for it in digests)

    def _save(self, batch: Sequence[Opened]) -> Work[Any, None]:
        for tournament in batch:
            if tournament.is_unsaved and not self._library.is_trial:
                yield from self._library.save(tournament)
                self._due = monotonic() + SAVE_SECONDS


def _left(digest: Digest, is_later: bool) -> int:
    return digest.flops_left if is_later else digest.hands - digest.seen


def _in_order(tournament: Opened, is_later: bool) -> list[int]:
    """The largest pots and the likeliest mistakes first."""
    if is_later:
        return sorted(tournament.waiting(True), key=lambda at: -pot_played_for(tournament.hand(at)))
    return sorted(tournament.waiting(False), key=lambda at: -risk_of(tournament.entry.records[at]))
