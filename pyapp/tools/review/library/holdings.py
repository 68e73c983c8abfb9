"""The library as one run knows it, and reading and writing its entries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from pyapp.core.errors import InputError
from pyapp.core.progress import Progress, Work, stage
from pyapp.core.requests import Read, Write
from pyapp.tools.review.digests import Digest
from pyapp.tools.review.fields import LIBRARY
from pyapp.tools.review.library.entries import (
    FAULTS,
    Entry,
    NewerFormat,
    Opened,
    Packed,
    digest_in,
    entry_of,
    opened,
)
from pyapp.words import Message, say

TOURNAMENT, DIGEST, FILE, UNFINISHED = "tournament/", "digest/", "file/", "unfinished"
"""The library's keys start so. Only the tournaments are exported: the rest follows from them."""
DIGESTS_A_STEP = 500
READING = say("Reading")
NEWER = say("This library was written by a newer Stackwise. Reload the page to update it.")


class NotWritten(Exception):
    """The disk is full, or the browser's storage is blocked."""


@dataclass
class Library:
    """Work goes on filling it in while it is shown."""

    streets: str
    digests: dict[str, Digest] = field(default_factory=dict)
    chosen: Opened | None = None
    """The one tournament that is being reviewed, if it is not the whole library."""
    is_trial: bool = False
    """The form has other prizes for it than those kept, so its verdicts are not kept either."""
    fetched: dict[str, Opened | None] = field(default_factory=dict)
    """By tag: those whose hands the view has needed."""
    news: list[Message] = field(default_factory=list)
    troubles: list[Message] = field(default_factory=list)
    is_changed: bool = False
    """Since it was last shown."""
    label: Message = READING
    fraction: float = 0

    def trouble(self, message: Message) -> None:
        if message not in self.troubles:
            self.troubles.append(message)
        self.is_changed = True

    def progress(self) -> Progress["Library"]:
        is_changed, self.is_changed = self.is_changed, False
        return Progress(self.label, self.fraction, (lambda: self) if is_changed else None)

    def read_digests(self) -> Work[Any, None]:
        yield (request := Read(prefix=DIGEST))
        if request.found is None:
            reason = say(
                "The library cannot be opened. Only the page has one, and it needs the browser's "
                "storage."
            )
            raise InputError(reason, LIBRARY.name)
        outdated = []
        for done, (name, stamp) in enumerate(request.found.items(), 1):
            try:
                digest = digest_in(stamp)
            except NewerFormat:
                raise InputError(NEWER, LIBRARY.name) from None
            if digest:
                self.digests[digest.key] = digest
            else:
                outdated.append(name.removeprefix(DIGEST))
            if done % DIGESTS_A_STEP == 0:
                yield Progress(READING, done / len(request.found))
        for done, key in enumerate(outdated):
            self.fraction = done / len(outdated)
            yield from self.change(key, lambda entry: entry)

    def read(self, key: str) -> Work[Any, tuple[Entry | None, bytes]]:
        """The entry, if there is a sound one, and its stamp."""
        yield (request := Read([TOURNAMENT + key, DIGEST + key]))
        if request.found is None:
            raise NotWritten
        data, stamp = (request.found.get(name, b"") for name in request.keys)
        try:
            return (yield from stage(READING, entry_of(data))) if data else None, stamp
        except NewerFormat:
            raise InputError(NEWER, LIBRARY.name) from None
        except FAULTS:
            self.trouble(say("A tournament in the library is damaged. Add its files again."))
            yield from forget_files()
            return None, stamp

    def open(self, key: str) -> Work[Any, Opened | None]:
        entry, stamp = yield from self.read(key)
        if entry is None:
            return None
        tournament = yield from opened(entry)
        tournament.stamp = stamp
        return tournament

    def change(self, key: str, update: Callable[[Entry | None], Entry | None]) -> Work[Any, None]:
        """None deletes it. If another tab writes meanwhile, the update is made again on that."""
        while True:
            old, stamp = yield from self.read(key)
            if (entry := update(old)) is None:
                gone = dict.fromkeys((TOURNAMENT + key, DIGEST + key), b"")
                if (yield from written(Write(gone, {DIGEST + key: stamp}))):
                    self.digests.pop(key, None)
                    return
            else:
                packed = yield from stage(READING, (yield from opened(entry)).packed())
                if (yield from self.write([(packed, stamp)])):
                    return

    def save(self, tournament: Opened) -> Work[Any, None]:
        """Its new verdicts, unless the tournament has been removed meanwhile."""
        key, tournament.is_unsaved = tournament.entry.key, False
        packed = yield from stage(READING, tournament.packed())
        if (yield from self.write([(packed, tournament.stamp)])):
            tournament.stamp = packed.stamp
        else:
            verdicts = tournament.whole.verdicts
            yield from self.change(key, lambda it: it and it.joined(Entry(key, verdicts=verdicts)))

    def write(self, tournaments: Sequence[tuple[Packed, bytes]]) -> Work[Any, bool]:
        """Each with the stamp that it must still have. Returns whether they all had."""
        entries: dict[str, bytes] = {}
        expected = {}
        for packed, stamp in tournaments:
            key = packed.digest.key
            entries |= {TOURNAMENT + key: packed.data, DIGEST + key: packed.stamp}
            expected[DIGEST + key] = stamp
        if not (yield from written(Write(entries, expected))):
            return False
        for packed, _ in tournaments:
            self.digests[packed.digest.key] = packed.digest
            self.fetched.pop(packed.digest.tag, None)
        self.is_changed = True
        return True


def forget_files() -> Work[Any, None]:
    """For when a tournament is lost. Its files would be passed over if they were added again."""
    yield (seen := Read(prefix=FILE))
    yield Write(dict.fromkeys(seen.found or (), b""))


def written(request: Write) -> Work[Any, bool]:
    yield request
    if request.outcome == "failed":
        raise NotWritten
    return request.outcome == "written"
