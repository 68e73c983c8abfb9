"""One tournament of the library: what is kept of it, as bytes, and what follows from that."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

from pyapp.core.errors import InputError
from pyapp.core.fields import Texts
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work, stage
from pyapp.reading.histories.reader import MOST_HANDS
from pyapp.reading.histories.record import Record
from pyapp.reading.structures.summaries import Summary, find_summaries
from pyapp.steps import Steps
from pyapp.tools.review.choosing import NO_TOURNAMENT, TournamentHands
from pyapp.tools.review.digests import LAYOUT, Digest, digest_of, digest_of_summary
from pyapp.tools.review.fields import FIELDS
from pyapp.tools.review.given import read_given
from pyapp.tools.review.inferring import Given, infer_setting
from pyapp.tools.review.judging import JUDGING, Judged, Reviewer
from pyapp.tools.review.library.lessons import lesson_of, question_of
from pyapp.tools.review.library.rows import Kept, kept_of, kept_row, play_row, record_of, record_row
from pyapp.tools.review.reviewed import Review, ReviewedHand, ReviewedTournament
from pyapp.tools.review.setting import Setting, moment_of
from pyapp.tools.review.winnings import Outcome, outcome_of
from pyapp.words import say

FORMAT = 1
MOST_BYTES = 100 * 2**20
"""Of one tournament, unpacked."""
HANDS_A_STEP = 50
FAULTS = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, zlib.error)
"""What bytes that are no entry may raise."""

_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class NewerFormat(Exception):
    pass


@dataclass(frozen=True)
class Entry:
    key: str
    """`site/number`, or `site//day` for hands that name no tournament."""
    records: Sequence[Record] = ()
    """In order of time."""
    summary: Summary | None = None
    typed: Texts = field(default_factory=dict)
    """The user's texts for its prizes and its field."""
    verdicts: Mapping[str, Sequence[Kept]] = field(default_factory=dict)
    """By `hand_key`. Only one whose mark still holds is used."""

    def joined(self, other: "Entry") -> "Entry":
        """With the other's hands and verdicts too. A longer file knows more of each hand."""
        records = {hand_key(record): record for record in self.records}
        is_fuller = len(other.records) >= len(self.records)
        for record in other.records:
            old = records.setdefault(hand_key(record), record)
            is_better = _wholeness(record) > _wholeness(old)
            if is_better or (is_fuller and _wholeness(record) == _wholeness(old)):
                records[hand_key(record)] = record if old.hero in (None, record.hero) else old
        summaries = filter(None, (self.summary, other.summary))
        return Entry(
            self.key,
            sorted(records.values(), key=moment_of)
            if self.records and len(records) > len(self.records)
            else [*records.values()],
            max(summaries, key=lambda it: it.completeness, default=None),
            other.typed or self.typed,
            {key: [*self.verdicts.get(key, ()), *other.verdicts.get(key, ())] for key in records},
        )


def hand_key(record: Record) -> str:
    return record.key or f"{record.id}/{record.time}"


def _wholeness(record: Record) -> tuple[bool, bool, int]:
    return record.is_finished, bool(record.seats), len(record.results.collected)


def tag_of(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()[:10]


def entry_of(data: bytes) -> Steps[Entry]:
    """Raises `NewerFormat`, or one of `FAULTS`."""
    kept = json.loads(zlib.decompressobj().decompress(data, MOST_BYTES))
    if kept["format"] > FORMAT:
        raise NewerFormat
    records, verdicts = [], {}
    for done, (row, verdict) in enumerate(kept["hands"], 1):
        records.append(record_of(row))
        if verdict:
            verdicts[hand_key(records[-1])] = [kept_of(verdict)]
        if done % HANDS_A_STEP == 0:
            yield 0
    summaries = yield from find_summaries(kept["summary"])
    typed = {str(name): str(text) for name, text in kept["typed"].items()}
    return Entry(str(kept["key"]), records, next(iter(summaries), None), typed, verdicts)


@dataclass
class Opened:
    """An entry with its setting, and the verdicts that hold in it."""

    entry: Entry
    tournament: ReviewedTournament
    stamp: bytes = b""
    """Its digest as the library had it, which tells whether another tab has written since."""
    kept: dict[int, Kept] = field(default_factory=dict)
    """By the hand's place in the entry."""
    is_unsaved: bool = False
    _hands: dict[int, ReviewedHand] = field(default_factory=dict)
    _taught: dict[int, ReviewedHand] = field(default_factory=dict)

    def waiting(self, is_later: bool) -> list[int]:
        """The places of the hands that are still to be judged before the flop, or after it."""
        if is_later:
            return [at for at, it in self.kept.items() if it.judged.verdict.later == "waiting"]
        return [at for at in range(len(self.entry.records)) if at not in self.kept]

    def add(self, place: int, judged: Judged) -> None:
        """A verdict before the flop, or the later ones of a hand that has that."""
        lessons = {move: lesson_of(question) for move, question in judged.questions.items()}
        if earlier := self.kept.get(place):
            judged, lessons = earlier.judged.with_later(judged), {**earlier.lessons, **lessons}
        mark = _mark(self.entry.records[place], self.tournament.setting)
        # As it will be read back, so that no figure changes at a reload.
        self.kept[place] = kept_of(json.loads(_json(kept_row(Kept(mark, judged, lessons)))))
        self._hands.pop(place, None)
        self._taught.pop(place, None)
        self.is_unsaved = True

    def hand(self, place: int) -> ReviewedHand:
        if place not in self._hands:
            record, judged = self.entry.records[place], self.kept[place].judged
            self._hands[place] = ReviewedHand(place + 1, record, self.tournament, judged)
        return self._hands[place]

    def review(self, streets: str = "preflop") -> Review:
        hands = [*map(self._with_questions, sorted(self.kept))]
        left = len(self.waiting(True)) * (streets != "preflop")
        return Review([self.tournament.hands], [self.tournament], Reviewer(), "all", hands, left)

    def _with_questions(self, place: int) -> ReviewedHand:
        if place not in self._taught:
            hand, lessons = self.hand(place), self.kept[place].lessons
            questions = {
                it.move: question_of(hand, it, lessons[it.move])
                for it in hand.verdict.decisions
                if it.is_mistake
            }
            self._taught[place] = replace(hand, judged=replace(hand.judged, questions=questions))
        return self._taught[place]

    @property
    def whole(self) -> Entry:
        """With the verdicts that have come since it was opened."""
        records = self.entry.records
        verdicts = {hand_key(records[place]): [kept] for place, kept in self.kept.items()}
        return replace(self.entry, verdicts=verdicts)

    def packed(self) -> Steps["Packed"]:
        entry, rows, hands = self.entry, [], []
        for place, record in enumerate(entry.records):
            kept = self.kept.get(place)
            rows.append(_json([record_row(record), kept and kept_row(kept)]))
            if kept:
                hands.append(self.hand(place))
            if place % HANDS_A_STEP == HANDS_A_STEP - 1:
                yield 0
        summary = entry.summary.text if entry.summary else ""
        head = _json({"format": FORMAT, "key": entry.key, "typed": entry.typed, "summary": summary})
        data = zlib.compress(f'{head[:-1]},"hands":[{",".join(rows)}]}}'.encode())
        if entry.records or not entry.summary:
            digest = digest_of(self.tournament, hands)
        else:
            digest = digest_of_summary(entry.summary)
        digest = replace(digest, key=entry.key, tag=tag_of(entry.key), typed=entry.typed)
        return Packed(digest, data)


@dataclass(frozen=True)
class Packed:
    digest: Digest
    data: bytes

    @property
    def stamp(self) -> bytes:
        """The digest as it is kept: a line of JSON, and its columns."""
        *parts, decisions, winnings = vars(self.digest).values()
        head = [FORMAT, LAYOUT, JUDGING, zlib.crc32(self.data), len(decisions), parts]
        return b"".join([_json(head).encode(), b"\n", decisions, winnings])


def digest_in(stamp: bytes) -> Digest | None:
    """None if it has to be made again. Raises `NewerFormat`."""
    head, _, columns = stamp.partition(b"\n")
    try:
        format, *rest = json.loads(head.decode())
        if format > FORMAT:
            raise NewerFormat
        layout, judging, _, length, parts = rest
        if (format, layout, judging) != (FORMAT, LAYOUT, JUDGING):
            return None
        parts[4] = Outcome(*parts[4])
        parts += [columns[:length], columns[length:]]
        return Digest(*parts)
    except FAULTS:
        return None


def opened(entry: Entry, given: Given | None = None) -> Work[Any, Opened]:
    """`given` takes the place of the entry's own texts."""
    records, summary = entry.records, entry.summary
    if len(records) > MOST_HANDS:
        raise InputError(say("One tournament may have {most:count} hands.", most=MOST_HANDS))
    for texts in (entry.typed, {}) if records else ():
        try:
            given = given or (yield from read_given(Inputs(FIELDS, texts), records, summary))
        except InputError:  # Later hands can contradict what was typed, as with too few entries.
            continue
    given = given or Given()
    number = next((record.tournament for record in records if record.tournament), NO_TOURNAMENT)
    tournament = ReviewedTournament(
        TournamentHands(number, records),
        records,
        infer_setting(records, summary, given),
        outcome_of(records, summary),
        False,
    )
    kept = yield from stage(say("Reading"), _still_holding(entry, tournament.setting))
    return Opened(entry, tournament, kept=kept)


def _still_holding(entry: Entry, setting: Setting) -> Steps[dict[int, Kept]]:
    holding = {}
    for place, record in enumerate(entry.records):
        if candidates := entry.verdicts.get(hand_key(record)):
            mark = _mark(record, setting)
            if sound := [kept for kept in candidates if kept.mark == mark]:
                holding[place] = min(sound, key=lambda it: it.judged.verdict.later == "waiting")
            if place % HANDS_A_STEP == HANDS_A_STEP - 1:
                yield 0
    return holding


def _mark(record: Record, setting: Setting) -> int:
    """Of plain figures alone, so that it is the same in every version of the site."""
    return zlib.crc32(_json([JUDGING, play_row(record), *_played_for(record, setting)]).encode())


def _played_for(record: Record, it: Setting) -> Iterator[object]:
    yield it.starting_stack if it.counts_chips else it.buy_in
    if it.tiers and record.seats:
        yield [it.tiers, it.in_percent, it.is_shapeless, it.is_satellite, it.entries]
        yield [it.total_chips, it.left(record), sorted(filter(it.is_guessed, it.sources))]
        yield [it.typed_heads, it.first_head, it.bounty_paid, it.bounty_pool, it.mystery]
