"""A text cut into its hands, which are not yet read.

The text is first cut wherever a known site starts a hand. In text, a hand is a header, a block of
seat lines and the play, so the blocks also find the hands of other sites, and those that have lost
their first line. A summary has seat lines too: a block starts a hand only if no summary began since
the last header.
"""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import inf

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.histories.actions import transcribe_play
from pyapp.reading.histories.endings import awards_in
from pyapp.reading.histories.file_names import named_lines
from pyapp.reading.histories.headers import first_group, transcribe_header
from pyapp.reading.histories.knockouts import shown_by
from pyapp.reading.histories.language import Language
from pyapp.reading.histories.seats import LONGEST_LINE, SEAT, read_seats, seat_line
from pyapp.reading.histories.site import UNKNOWN, Site
from pyapp.reading.histories.sites import SITES
from pyapp.reading.histories.sites.forum import forum_hand
from pyapp.reading.histories.timestamps import timestamp_of
from pyapp.reading.histories.transcript import Award, Excerpt, Piece, Transcript
from pyapp.reading.structures.summaries import find_summaries
from pyapp.reading.text import narrow, pattern, refusal
from pyapp.steps import Steps, within
from pyapp.words import say

HEADER_LINES = 8
LONGEST_HEADER = 1500
LONGEST_PLAY = 12_000
WINDOW = 100_000

_SEAT_LINE = rf"(?m)^[ \t>]*+{SEAT}.*+"
_SEAT_LINES = rf"{_SEAT_LINE}(?:\nSeat [0-9]{{1,4}}:.*+)*+"
_SUMMARY = (
    r"(?im)^[-* ]{2,12}(?:summary|sumário|resumen|résumé|synthèse|riassunto|итог|zusammenfassung)\b"
)
_HEADER = (
    r"(?i)\b(?:hand|game) ?(?:#|no\b|id\b|history)|is the button|[0-9]:[0-5]?[0-9]:[0-5]?[0-9]"
)


@dataclass
class _Block:
    """Where a hand's seat lines stand."""

    start: int
    stop: int
    header: str
    site: Site


def split(text: str, most: float = inf) -> Steps[list[Excerpt]]:
    """The hands as they stand in the text. More than `most` are refused."""
    starts = yield from within(0, 0.3, _starts(text, most))
    excerpts: list[Excerpt] = []
    line = 1
    for done, ((start, site), (stop, _)) in enumerate(
        pairwise([(0, UNKNOWN), *starts, (len(text), UNKNOWN)])
    ):
        piece = Piece(text[start:stop], line)
        cutting = site.cut(piece) if site.cut else _cut_text(piece, site)
        ends = [0.3 + 0.7 * at / (len(text) or 1) for at in (start, stop)]
        excerpts += yield from within(ends[0], ends[1], cutting)
        _check_count(len(excerpts), most)
        line += piece.text.count("\n")
        if done % 100 == 99:
            yield ends[1]
    if not excerpts and (posted := forum_hand(text)):
        return [posted]
    return (yield from within(1, 1, _with_what_is_said_elsewhere(excerpts, text)))


def _with_what_is_said_elsewhere(excerpts: list[Excerpt], text: str) -> Steps[list[Excerpt]]:
    """Each hand with its file's name, a mystery that its summary names, and the bounties won."""
    files = [(0, ""), *named_lines(text)]
    yield 0
    summaries = (yield from find_summaries(text)) if "yster" in text or "YSTER" in text else []
    mysteries = {it.tournament: it.title for it in summaries if it.knockout == "mystery"}
    awards: dict[tuple[str, str], list[Award]] = defaultdict(list)
    for excerpt in {it.key or it.line: it for it in excerpts if it.awards}.values():
        awards[excerpt.site, excerpt.tournament] += excerpt.awards
    telling = {key: (award,) for key, won in awards.items() if key[1] and (award := shown_by(won))}
    for at, excerpt in enumerate(excerpts):
        file = files[bisect_right(files, excerpt.line, key=lambda file: file[0]) - 1][1]
        name = file + mysteries.get(excerpt.tournament, "")
        won = telling.get((excerpt.site, excerpt.tournament), excerpt.awards)
        if name or won:
            excerpts[at] = excerpt._replace(other_names=f"{excerpt.other_names} {name}", awards=won)
        if at % 1000 == 999:
            yield 0
    return excerpts


def _check_count(hands: int, most: float) -> None:
    if hands > most:
        raise InputError(
            say("There are more than the limit of {most:count} hands. Use fewer files.", most=most)
        )


def _starts(text: str, most: float) -> Steps[list[tuple[int, Site]]]:
    starts: list[tuple[int, Site]] = []
    for window in range(0, len(text), WINDOW):
        part = text[max(0, window - LONGEST_PLAY) : window + WINDOW + LONGEST_PLAY]
        found = [
            (start.start(), site)
            for site in SITES
            if site.sign in part
            for start in pattern(site.start).finditer(text, window, window + WINDOW + LONGEST_LINE)
            if start.start() < window + WINDOW
        ]
        for position, site in sorted(found, key=lambda start: start[0]):
            if not (site.cut and starts and starts[-1][1] is site):
                starts.append((position, site))
        _check_count(len(starts), most)
        yield window / len(text)
    return starts


def _cut_text(piece: Piece, site: Site) -> Steps[list[Excerpt]]:
    text = piece.text
    blocks = yield from _seat_blocks(text, site)
    excerpts = []
    if site is not UNKNOWN and not (blocks and blocks[0].site is site):
        excerpts.append(_excerpt(site, text[:LONGEST_LINE], piece.line, None))
    line, position = piece.line, 0
    for done, block in enumerate(blocks, 1):
        line, position = line + text.count("\n", position, block.start), block.start
        end = blocks[done].start if done < len(blocks) else len(text)
        seats = Piece(text[block.start : block.stop], line)
        play = text[block.stop : min(end, block.stop + LONGEST_PLAY)]
        excerpts.append(_excerpt(block.site, block.header, line, (seats, play)))
        if done % 100 == 0:
            yield 1
    return excerpts


def _excerpt(site: Site, header: str, line: int, body: tuple[Piece, str] | None) -> Excerpt:
    language = _language_of(site, header, body[0].text) if body else None
    header = language.english(header) if language else header
    read = partial(_transcribe, site, language, header, *body) if body else partial(_refuse, line)
    id, tournament, title = (
        first_group(it, header) for it in (site.id, site.tournament, site.title)
    )
    awards = awards_in(body[1]) if body else ()
    return Excerpt(
        site.name, id, timestamp_of(header), line, read, tournament, title, header, awards
    )


def _language_of(site: Site, header: str, seats: str) -> Language | None:
    if seats.startswith("Seat") and "Hand #" in header:
        return None
    start = header + "\n" + seats[:20].lstrip(" \t>")
    return next((it for it in site.languages if pattern(it.sign).search(start)), None)


def _refuse(line: int, _notes: Notes) -> Transcript:
    raise refusal(say("This hand is cut short or damaged."), line)


def _transcribe(
    site: Site, language: Language | None, header: str, seats: Piece, play: str, notes: Notes
) -> Transcript:
    if language:
        seats = seats._replace(text=language.english_seats(seats.text))
    hand = Transcript(read_seats(seats, notes), may_give_totals=site is UNKNOWN)
    stated = int(first_group(r"(?i)number of players ?: ?([0-9]{1,3})", header) or 0)
    if stated > len(hand.seats):
        notes.append(
            say(
                "The hand says that it has {stated:count} players, but it lists {listed:count}.",
                stated=stated,
                listed=len(hand.seats),
            )
        )
    transcribe_header(hand, site, header, play)
    transcribe_play(hand, site, play, language)
    return hand


def _seat_blocks(text: str, site: Site) -> Steps[list[_Block]]:
    """If the site is known, the text starts with its header."""
    blocks: list[_Block] = []
    numbers: set[str] = set()
    position, in_hand = 0, False
    for start in range(0, len(text), WINDOW):
        lines = pattern(_SEAT_LINE if site is UNKNOWN else _SEAT_LINES).finditer(
            text, start, start + WINDOW + LONGEST_LINE
        )
        for done, found in enumerate(lines, 1):
            if found.start() < position or found.start() >= start + WINDOW:
                continue
            between = text[max(position, found.start() - LONGEST_PLAY) : found.start()]
            near = position and (len(between) < 3 or _is_aside(between))
            if near and (found[1] not in numbers or site is not UNKNOWN):
                if in_hand:
                    blocks[-1].stop = found.end()
            else:
                own = UNKNOWN if position else site
                header = _header_of_hand(between, found[0].partition("\n")[0], own, bool(blocks))
                in_hand = header is not None
                numbers.clear()
                if header is not None:
                    blocks.append(_Block(found.start(), found.end(), header, own))
            numbers.add(found[1])
            position = found.end()
            if done % 100 == 0:
                yield position / len(text)
        if len(text) > WINDOW:
            yield start / len(text)
    return blocks


def _is_aside(between: str) -> bool:
    """A line or two among the seats, which neither ends a hand nor starts one."""
    if len(between) > LONGEST_LINE or len(between.strip().split("\n")) > 2:
        return False
    return not pattern(rf"{_HEADER}|\*\*|--|posts|\btable\b").search(
        between.replace("is the button", "")
    )


def _header_of_hand(between: str, line: str, site: Site, is_later: bool) -> str | None:
    """The header before this first line of a block, or None if the block starts no hand."""
    summary = pattern(_SUMMARY).search(between)
    if site is not UNKNOWN and not summary:
        return "\n".join(_lines(between[:LONGEST_HEADER]))
    if summary and not pattern(_HEADER).search(between, summary.end()):
        return None
    header = _last_header(between)
    if pattern(_HEADER).search(header):
        return header
    seat = seat_line(line)
    if not seat or not seat.stack or summary:
        return None
    follows_a_hand = len(between.strip().split("\n")) <= 2
    is_result = pattern(r" (?:won|collected)$").search(seat.name)
    return header if not is_later or (follows_a_hand and not is_result) else None


def _lines(text: str) -> list[str]:
    return [kept for line in narrow(text).split("\n") if (kept := line.strip(" \t>"))]


def _last_header(between: str) -> str:
    lines = _lines(between[-LONGEST_HEADER:])[-HEADER_LINES:]
    # What comes before the hand's own first line is the end of the hand before.
    ends = [
        index
        for index, line in enumerate(lines)
        if pattern(r"(?i)game ended|[-* ]+summary").match(line)
    ]
    lines = lines[ends[-1] + 1 :] if ends else lines
    first = next((index for index, line in enumerate(lines) if pattern(_HEADER).search(line)), 0)
    return "\n".join(lines[first:])
