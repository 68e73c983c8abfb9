"""Taking in what the user has handed to the library: files a batch at a time, and orders."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any

from pyapp.core.errors import InputError
from pyapp.core.jobs import mapped
from pyapp.core.limits import file_bytes
from pyapp.core.progress import Progress, Work, stage
from pyapp.core.requests import Parcel, Read, Take, Write
from pyapp.reading.histories.archives import MOST_BYTES, MOST_NAMED, is_zip, members_of
from pyapp.reading.histories.sites import SITES
from pyapp.reading.text import quoted
from pyapp.tools.review.library.entries import Entry, Packed, entry_of
from pyapp.tools.review.library.holdings import (
    FILE,
    UNFINISHED,
    Library,
    NotWritten,
    forget_files,
    written,
)
from pyapp.tools.review.library.unpacking import Contents, File, contents_of
from pyapp.words import Message, paragraph, say

MOST_HANDS = 250_000
MOST_TOURNAMENTS = 20_000
MOST_FILES = 50_000
MOST_AT_ONCE = 1024 * 2**20
LARGEST = file_bytes(MOST_BYTES)
BATCH_BYTES = 8 * 2**20
BATCH_FILES = 500
READERS = 1
"""Raise it when hands are read better, so that a file which is added again is read again."""
KNOWN_SITES = {site.name for site in SITES}


def take_in(library: Library) -> Work[Any, None]:
    yield (waiting := Take(0, BATCH_BYTES, LARGEST))
    if not waiting.parcels:
        yield (request := Read([UNFINISHED]))
        if request.found:
            library.trouble(say("The last files were not all read. Add them again to go on."))
        return
    importer = _Importer(library)
    try:
        _check_size(waiting.size, waiting.count)
        yield Write({UNFINISHED: b"1"})
        while waiting.parcels:
            yield from importer.take(waiting)
            yield (waiting := Take(waiting.parcels[-1].number, BATCH_BYTES, LARGEST))
    except InputError as error:
        library.trouble(error.reason)
    except NotWritten:
        library.trouble(
            say(
                "The browser's storage is full or blocked, so not everything was kept. Free some "
                "space, and add the files again."
            )
        )
    yield Take(waiting.last, 0, 0)
    yield Write({UNFINISHED: b""})
    importer.report()


def _check_size(size: int, files: int) -> None:
    if size > MOST_AT_ONCE or files > MOST_FILES:
        reason = say(
            "This is more than the limit of {mb:count} MB or {files:count} files at once. Add it "
            "in parts.",
            mb=MOST_AT_ONCE >> 20,
            files=MOST_FILES,
        )
        raise InputError(reason)


class _Importer:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._before = self._hands, len(library.digests)
        self._counts: Counter[str] = Counter()
        """Of `files`, and of the hands `offered` and from `cash` games."""
        self._faults: list[Message] = []
        self._done = self._left = 0.0
        """In bytes."""
        self._numbered = {key.partition("/")[2]: key for key in library.digests}

    @property
    def _hands(self) -> int:
        return sum(digest.hands for digest in self._library.digests.values())

    def take(self, waiting: Take) -> Work[Any, None]:
        self._left, size = waiting.size, 0
        batch: list[tuple[File, float]] = []
        for parcel in waiting.parcels:
            if "prizes" in parcel.about or "remove" in parcel.about:
                yield from self._obey(parcel.about)
                continue
            for file, weight in self._files_in(parcel):
                batch.append((file, weight))
                size += len(file.data)
                if size > BATCH_BYTES or len(batch) == BATCH_FILES:
                    yield from self._add(batch)
                    batch, size = [], 0
                yield self._library.progress()
        yield from self._add(batch)

    def report(self) -> None:
        library, counts = self._library, self._counts
        if not counts["files"]:
            return
        hands, tournaments = self._hands - self._before[0], len(library.digests) - self._before[1]
        told = [
            say(
                "Added {n:count} {n:hand|hands}, and {m:count} new {m:tournament|tournaments}.",
                n=hands,
                m=tournaments,
            )
        ]
        if (known := counts["offered"] - hands) > 0:
            told.append(say("{n:count} {n:hand was|hands were} there already.", n=known))
        if cash := counts["cash"]:
            told.append(say("{n:count} {n:hand|hands} of cash games stayed out.", n=cash))
        library.news.append(paragraph(*told))
        if self._faults:
            left_out = say("{n:count} {n:file was|files were} not read whole.", n=len(self._faults))
            library.trouble(paragraph(left_out, *self._faults[:MOST_NAMED]))
        library.is_changed = True

    def _obey(self, order: Mapping[str, Any]) -> Work[Any, None]:
        for key in order.get("tournaments", ()):
            yield from self._library.change(
                key, lambda it: it and replace(it, typed=order["prizes"])
            )
        if key := order.get("remove"):
            yield from self._library.change(key, lambda _: None)
            yield from forget_files()

    def _fault(self, name: str, reason: Message) -> None:
        fault = say("{name}: {reason}", name=quoted(name), reason=reason) if name else reason
        if fault not in self._faults[-1:]:
            self._faults.append(fault)

    def _files_in(self, parcel: Parcel) -> Iterator[tuple[File, float]]:
        """Each with its part of the parcel's size."""
        self._counts["files"] += 1
        too_large = say(
            "This file is larger than the limit of {megabytes:count} MB. Use a part of it.",
            megabytes=MOST_BYTES >> 20,
        )
        unpacked = 0

        def check(sizes: list[int]) -> None:
            nonlocal unpacked
            _check_size(unpacked := sum(sizes), len(sizes))
            if max(sizes, default=0) > LARGEST:
                raise InputError(too_large)

        try:
            if parcel.size and not parcel.data:
                raise InputError(too_large if parcel.size > LARGEST else say("It cannot be read."))
            if not is_zip(parcel.data):
                yield File(parcel.name, parcel.data, parcel.about), parcel.size
                return
            for name, data in members_of(parcel.name, parcel.data, check):
                yield File(name, data, parcel.about), parcel.size * len(data) / (unpacked or 1)
        except InputError as error:
            self._fault(parcel.name, error.reason)

    def _add(self, batch: Sequence[tuple[File, float]]) -> Work[Any, None]:
        library, files = self._library, {}
        if not batch:
            return
        for file, _ in batch:
            files[_mark_of(file)] = file
            yield library.progress()
        yield (seen := Read([*files]))
        for mark, hands in (seen.found or {}).items():
            self._counts["offered"] += int(hands)
            del files[mark]
        weight, so_far = sum(weight for _, weight in batch), self._hands - self._before[0]

        def report(found: Mapping[int, Contents]) -> Progress[Library]:
            done = self._done + weight * len(found) / (len(files) or 1)
            library.fraction = done / (self._done + self._left or 1)
            hands = so_far + sum(map(_hands_in, found.values()))
            library.label = say("Adding to your library: {n:count} {n:hand|hands}", n=hands)
            return library.progress()

        largest = max((len(file.data) for file in files.values()), default=0)
        found = yield from mapped(contents_of, [*files.values()], report, megabytes=largest / 1e5)
        yield from self._file([*zip(files.values(), found, strict=True)])
        marks = {}
        for (mark, file), contents in zip(files.items(), found, strict=True):
            self._counts.update(offered=_hands_in(contents), cash=contents.cash)
            if contents.fault:
                self._fault(file.name, contents.fault)
            elif file.name and not file.about.get("is_export"):
                marks[mark] = b"%d" % _hands_in(contents)
        yield from written(Write(marks))
        self._done, self._left = self._done + weight, self._left - weight

    def _file(self, found: Sequence[tuple[File, Contents]]) -> Work[Any, None]:
        """New tournaments are written as they came, all at once. The rest join what is there."""
        library, room = self._library, MOST_HANDS - self._hands
        fresh: dict[str, Packed] = {}
        others: list[tuple[str, Packed, bool]] = []
        is_full = False
        for file, contents in found:
            for packed in contents.tournaments:
                key = self._key_for(packed.digest.key)
                old = library.digests.get(key) or (fresh[key].digest if key in fresh else None)
                more = max(packed.digest.hands - (old.hands if old else 0), 0)
                if more > room or not (old or len(library.digests) + len(fresh) < MOST_TOURNAMENTS):
                    is_full = True
                    continue
                room -= more
                if old or key != packed.digest.key:
                    others.append((key, packed, bool(file.about.get("is_export"))))
                else:
                    fresh[key] = packed
        if not (yield from library.write([(packed, b"") for packed in fresh.values()])):
            others[:0] = [(key, packed, False) for key, packed in fresh.items()]
        for key, packed, is_export in others:
            yield from self._join(key, packed, is_export)
        if is_full:
            reason = say(
                "The library is full: it holds {hands:count} hands or {most:count} tournaments. "
                "Export it and clear it to start another.",
                hands=MOST_HANDS,
                most=MOST_TOURNAMENTS,
            )
            raise InputError(reason)

    def _join(self, key: str, packed: Packed, is_export: bool) -> Work[Any, None]:
        new = yield from stage(self._library.label, entry_of(packed.data))

        def update(old: Entry | None) -> Entry:
            # An export may be older than the prizes that were given here.
            keeps_own = is_export and old and old.typed
            return (old or Entry(key)).joined(replace(new, typed={}) if keeps_own else new)

        try:
            yield from self._library.change(key, update)
        except InputError as error:
            self._fault(key, error.reason)

    def _key_for(self, key: str) -> str:
        """A tracker's summary may spell the site its own way, and then the number alone decides."""
        site, _, number = key.partition("/")
        other = self._numbered.setdefault(number, key)
        are_told_apart = {site, other.partition("/")[0]} <= KNOWN_SITES
        return key if are_told_apart or key in self._library.digests else other


def _mark_of(file: File) -> str:
    hashed = sha256(f"{READERS} {file.name}\n".encode(errors="replace"))
    hashed.update(file.data)
    return FILE + hashed.hexdigest()[:24]


def _hands_in(contents: Contents) -> int:
    return contents.repeated + sum(packed.digest.hands for packed in contents.tournaments)
