"""What one line leaves in doubt, settled by how the other lines are written.

unit      RON 1500, 1500 K    a unit, or a name?
spaced    Player 7 500        7500, or 500?
parted    Al 12, 500          500, or 12,500 with the space that a phone adds?
numbered  Quill 88 1500       a name, or two columns?
ends      1500 Quill 88       88, or 1500?
crowded   Alice 1,500 2,000   more than one number
"""

from collections import Counter

from pyapp.reading.lists.grammar import DASHED_RANK, RANK, is_amount, read_line
from pyapp.reading.lists.places import are_first_places, are_ranks, counts_up, is_marked, span_of
from pyapp.reading.lists.rows import CHUNK, SAMPLE, Reading, Row, has_digit, mapped
from pyapp.reading.lists.vocabulary import Kind, has_topic
from pyapp.reading.text import pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say
from pyapp.words.cells import ASIDES

_FUSED = r"\d{1,3}[ \xa0,]\d{3}(?!\d)|\d+,\d\d?(?!\d)"
"""In `1 480 000` and `1,25M` the rank may as well be the number's first digits."""
_PARTED = r"(.*?):? *(?<![^ :])([0-9]{1,3}(?:, ?[0-9]{3})*)[.,]?"


def rank_pattern(lines: list[Row], reading: Reading) -> str:
    """How the lines start with ranks or places, or nothing if they do not."""
    kind = reading.kind
    rows = [read_line(line.text, kind, RANK) for line in lines[:SAMPLE] if has_digit(line.plain)]
    rows = [row for row in rows if not _is_aside(row)]
    dashed = [read_line(row.text, kind, DASHED_RANK) for row in rows if row.amount]
    marked = dashed and all(row.layout == "bare" and is_marked(row.place) for row in dashed)
    if kind == "prizes" and (marked or are_first_places([row.place for row in dashed])):
        return DASHED_RANK
    ranked = [row for row in rows if row.amount and span_of(row.place)]
    most = ranked and 2 * len(ranked) >= len(rows)
    return RANK if most and _are_ranked(ranked, [it for it in rows if it.amount], reading) else ""


def _are_ranked(ranked: list[Row], entries: list[Row], reading: Reading) -> bool:
    places, text = [row.place for row in ranked], ranked[0].shown
    fused = [row.plain for row in ranked if pattern(_FUSED).match(row.plain)]
    whole = [line for line in fused if read_line(line, reading.kind).layout == "bare"]
    if reading.kind == "prizes":
        # Prizes fall, as `1,5M` and `2,5k` do. So `1 500` and `2 300` can only have places.
        falls = pattern(r"1,\d+ ?M.*\n2,\d+ ?[kK]").match("\n".join(whole[:2]))
        placed = are_first_places([row.place for row in entries[:2]]) and not falls
        from_first = "1" in places and len(set(places)) > 1
        likely = from_first or counts_up(places[:2]) or not all(map(is_amount, places))
        return any(map(is_marked, places)) or (placed if whole else likely)
    if len(fused) < len(ranked):
        marked = len(places) > 1 and all(is_marked(it) and has_digit(it) for it in places)
        return marked or counts_up(places) or (are_ranks(places) and not fused)
    if not (ranked == entries and counts_up(places) and all(map(pattern(r"\d+ ").match, fused))):
        return False
    if whole != fused:
        reading.note("rank", say("The first digits of “{text}” were read as a rank.", text=text))
    elif places[:3] == ["1", "2", "3"]:
        hint = say(
            "“{text}” was read as one number. If it starts with a rank, add a colon.", text=text
        )
        reading.note("rank", hint)
    return whole != fused


def _is_aside(row: Row) -> bool:
    """A title may start with a year, but not with a rank."""
    ranked = pattern(r"(?!20\d\d).").match(row.place)
    return not ranked and (has_topic(row.text) or row.name.lower() in ASIDES)


def settle_doubts(rows: list[Row], reading: Reading) -> Steps[None]:
    """Give each doubtful row its name and amount, or refuse it."""
    for row in rows[:SAMPLE]:
        parted = pattern(r"[0-9]{3}").fullmatch(row.amount) and pattern(_PARTED).fullmatch(row.name)
        if parted and pattern(rf"{parted[2]}[.,]? \s*{row.amount}").search(row.text):
            row.doubt = "parted"
    habits = _Habits(rows[:CHUNK], reading)
    yield from mapped(habits.settle, [row for row in rows if row.doubt])
    # `500 300` may be two entries, unless a number such as `12 000` shows the habit.
    amounts = "\n".join(it.amount for it in rows[:SAMPLE] if not it.place and it.layout != "cells")
    doubtful = pattern(r"(?m)^[0-9]{3}(?: [1-9][0-9]{2})+$").search(amounts)
    if doubtful and not pattern(r"(?m) 0|^[0-9]{1,2} [0-9]").search(amounts):
        note_spaces(reading)


def note_spaces(reading: Reading) -> None:
    reading.note("spaces", say("Spaces between digits were read as grouping thousands."))


def _other_reading(row: Row, kind: Kind) -> tuple[str, str]:
    """The name and the amount, with the border between them moved."""
    if row.doubt == "parted" and (parted := pattern(_PARTED).fullmatch(row.name)):
        return parted[1], f"{parted[2].replace(' ', '')},{row.amount}"
    if row.doubt == "numbered":
        return row.name.rpartition(" ")[::2]
    if row.doubt == "ends":
        other = read_line(row.name, kind)
        return f"{other.name} {row.amount}", other.amount if other.layout == "reversed" else ""
    first, _, rest = row.amount.partition(" ")
    if row.doubt == "spaced" or first.isalpha():
        return f"{row.name} {first}".strip(), rest
    return row.amount.rpartition(" ")[::-2]


class _Habits:
    """How the first lines of a list are written."""

    def __init__(self, rows: list[Row], reading: Reading) -> None:
        self.reading = reading
        self.styles = Counter(row.doubt or row.layout for row in rows)
        self.named = sum(self.styles[it] for it in ("named", "numbered", "spaced", "parted"))
        self.units = Counter(word for row in rows for word in row.amount.split())
        others = [_other_reading(row, reading.kind)[0] for row in rows if row.doubt]
        parts = (name.rpartition(" ") for name in [*(row.name for row in rows), *others])
        self.stems = Counter(stem for stem, _, number in parts if number.isdecimal())
        """How often each name comes with a number after it, as `Player` does in `Player 7`."""
        amounts = "\n".join(row.amount for row in rows)
        proof = pattern(r"[0-9] (?:0[0-9]{2}|[0-9]{3} [0-9]{3})").search(amounts)
        self.spaces_group = proof and not pattern(r"[0-9][,.']?[0-9]{3}").search(amounts)

    def settle(self, row: Row) -> None:
        if row.doubt in ("numbered", "parted") and self.stems[row.name.rpartition(" ")[0]] > 1:
            return
        name, amount = _other_reading(row, self.reading.kind)
        if row.doubt == "crowded" or not amount:
            reason = say(
                "“{text}” holds more than one number. Give each entry its own line, "
                "and put a colon after a name that has a number in it.",
                text=row.shown,
            )
            raise refusal(reason, row.line)
        if (other := self._takes_other(row, name, amount)) is None:
            reason = say(
                "In “{text}” the number could be {one} or {other}. Put a colon after the name.",
                text=row.shown,
                one=quoted(row.amount),
                other=quoted(amount),
            )
            labels = [quoted(f"{row.name}: {row.amount}"), quoted(f"{name}: {amount}")]
            other = bool(self.reading.choose(reason, labels, row.line))
        if other:
            row.name, row.amount = name, amount

    def _takes_other(self, row: Row, name: str, amount: str) -> bool | None:
        """Whether the other reading is the right one, or None if nothing tells."""
        styles, doubt = self.styles, row.doubt
        if doubt == "unit":
            leads = row.amount.startswith(name)
            return self.named > 0 and self.units[name] == 1 if leads else styles["reversed"] > 0
        if doubt == "ends" and (self.named or styles["reversed"]):
            return None if self.named and styles["reversed"] else not self.named
        if doubt in ("spaced", "ends") and self.stems[name.rpartition(" ")[0]] > 1:
            return True
        if doubt == "spaced" and self.spaces_group:
            note_spaces(self.reading)
            return False
        if doubt != "numbered":
            return (doubt == "parted" and (row.amount[0] == "0" or ":" in row.name)) or None
        # `Quill 88 1500` has a name, but `Alice 5000 2` and `Bob 3000 1` may be two columns.
        alike, count, large = styles["numbered"], styles.total(), len(amount) > 2
        if large or alike > 1:
            hint = say("“{name}” was read as a name, digits included.", name=quoted(row.name))
            self.reading.note("digits in a name", hint)
        return None if alike + styles["spaced"] == count or (large and 2 * alike > count) else False
