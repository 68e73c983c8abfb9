"""What one line leaves in doubt, settled by how the other lines are written."""

from collections import Counter
from itertools import pairwise

from pyapp.core.fields import Notes
from pyapp.reading.lists.grammar import DASHED_RANK, RANK, find_parts, read_line
from pyapp.reading.lists.places import are_first_places, counts_up, is_marked, span_of
from pyapp.reading.lists.rows import CHUNK, SAMPLE, AmbiguityError, Row, has_digit, note_once
from pyapp.reading.lists.vocabulary import Kind, has_topic
from pyapp.reading.numbers.spelling import form_of
from pyapp.reading.text import narrow, pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say
from pyapp.words.cells import ASIDES

STEP = 200
"""Lines read in one step, few enough for each to have a shape of its own."""


def read_lines(rows: list[Row], kind: Kind, notes: Notes) -> Steps[None]:
    """Fill in the parts of rows that have one cell each."""
    rank = _rank_pattern([row.text for row in rows[:SAMPLE]], kind, notes)
    for index, row in enumerate(rows):
        find_parts(row, kind, rank)
        if index % STEP == 0:
            yield index / len(rows)


def _is_aside(row: Row) -> bool:
    """A title may start with a year, but not with a rank."""
    ranked = row.place and not pattern(r"20\d\d").match(row.place)
    return not ranked and (has_topic(row.text) or row.name.lower() in ASIDES)


def _rank_pattern(texts: list[str], kind: Kind, notes: Notes) -> str:
    """How the lines start with ranks or places, or nothing if they do not."""
    sample = [read_line(text, kind, RANK) for text in texts if has_digit(text)]
    sample = [row for row in sample if not _is_aside(row)]
    dashed = [read_line(row.text, kind, DASHED_RANK) for row in sample if row.amount]
    places = [row.place for row in dashed]
    marked = all(row.layout == "bare" and is_marked(row.place) for row in dashed)
    if kind == "prizes" and dashed and (marked or are_first_places(places)):
        return DASHED_RANK
    return RANK if _are_ranked(sample, kind, notes) else ""


def _are_ranked(sample: list[Row], kind: Kind, notes: Notes) -> bool:
    rows = [row for row in sample if row.amount and span_of(row.place)]
    spans = [span for row in rows if (span := span_of(row.place))]
    if not spans or 2 * len(spans) < len(sample):
        return False
    marked = [row.place for row in rows if is_marked(row.place)]
    from_first = min(spans)[0] == 1 and len(set(spans)) > 1
    # In `1 480 000` and `1,25M` the rank may as well be the number's first digits.
    unranked = [read_line(row.text, kind) for row in rows]
    fused = [
        other
        for row, other in zip(rows, unranked, strict=True)
        if pattern(r"\d{1,3}[ \xa0,]\d{3}(?!\d)|\d+,\d\d?(?!\d)").match(narrow(row.text))
    ]
    whole = [row.amount for row in fused if row.layout == "bare"]
    if kind == "prizes" and whole:
        # Prizes fall, so numbers such as `1 500`, `2 300` that rise can only be places.
        first_two = [row.place for row in sample if row.amount][:2]
        if len(whole) > 1 and fused[:2] == unranked[:2] and _falls(*whole[:2]):
            return bool(marked)
        return are_first_places(first_two) or bool(marked)
    if kind == "prizes":
        ranged = any(first < last for first, last in spans)
        return from_first or counts_up(spans[:2]) or ranged or bool(marked)
    if len(fused) < len(rows):
        rising = all(one <= later for one, later in pairwise(spans)) and from_first and not fused
        return sum(map(has_digit, marked)) == len(rows) > 1 or counts_up(spans) or rising
    spaced = all(pattern(r"\d+ ").match(narrow(row.text)) for row in rows)
    if not (spaced and counts_up(spans)) or len(rows) < sum(bool(row.amount) for row in sample):
        return False
    text = quoted(rows[0].text)
    if len(whole) < len(rows):
        hint = say("The first digits of “{text}” were read as a rank.", text=text)
        note_once(notes, "rank", hint)
    elif len(spans) > 2 and from_first:
        hint = say(
            "“{text}” was read as one number. If it starts with a rank, add a colon.", text=text
        )
        note_once(notes, "rank", hint)
    return len(whole) < len(rows)


def _falls(first: str, second: str) -> bool:
    """Whether a suffix makes the first the larger, as with `1,5M` and `2,5k`."""
    one, other = form_of(first), form_of(second)
    return bool(one and other and "," in first and one.exponent > other.exponent + 1)


def settle_doubts(rows: list[Row], kind: Kind, notes: Notes, choice: int | None) -> Steps[None]:
    """Give each doubtful row its name and amount, or refuse it."""
    habits = _Habits(rows[:CHUNK], kind)
    for start in range(0, len(rows), CHUNK):
        for row in rows[start : start + CHUNK]:
            if not (doubt := row.doubt):
                continue
            if doubt == "crowded":
                reason = say(
                    "“{text}” holds more than one number. Give each entry its own line, "
                    "and put a colon after a name that has a number in it.",
                    text=quoted(row.text),
                )
                raise refusal(reason, row.line)
            name, amount = _other_reading(row, kind)
            chosen = habits.choose(row, name, amount, notes)
            if chosen is None and choice is None:
                raise _ambiguous(row, name, amount)
            if choice if chosen is None else chosen:
                row.name, row.amount = name, amount
        yield start / len(rows)
    # `500 300` may be two entries, unless a number such as `12 000` shows the habit.
    amounts = "\n".join(row.amount for row in rows[:SAMPLE] if not row.place)
    doubtful = pattern(r"(?m)^[0-9]{3}(?: [1-9][0-9]{2})+$").search(amounts)
    if doubtful and not pattern(r"(?m) 0|^[0-9]{1,2} [0-9]").search(amounts):
        _note_spaces(notes)


def join_parted(rows: list[Row], choice: int | None) -> None:
    """A phone puts a space after a comma, which makes `Al 12, 500` look like `Player 7, 500`."""
    ending = pattern(r"(.*?):? *(?<![^ :])([0-9]{1,3}(?:, ?[0-9]{3})*)[.,]?")
    ends = [(row, ending.fullmatch(row.name)) for row in rows[:SAMPLE]]
    stems = Counter(found[1] for _, found in ends if found)
    for row, found in ends:
        if not (found and stems[found[1]] == 1 and pattern("[0-9]{3}").fullmatch(row.amount)):
            continue
        if not pattern(rf"{found[2]}(?:\. |,? )\s*{row.amount}").search(row.text):
            continue
        whole = f"{found[2].replace(' ', '')},{row.amount}"
        if choice is None and row.amount[0] != "0" and ":" not in row.name:
            raise _ambiguous(row, found[1], whole)
        if choice != 0:
            row.name, row.amount, row.doubt = found[1], whole, ""


def _ambiguous(row: Row, name: str, amount: str) -> AmbiguityError:
    reason = say(
        "In “{text}” the number could be {one} or {other}. Put a colon after the name.",
        text=quoted(row.text),
        one=quoted(row.amount),
        other=quoted(amount),
    )
    readings = [f"{row.name}: {row.amount}", f"{name}: {amount}"]
    return AmbiguityError(reason, [*map(quoted, readings)], row.line)


def _other_reading(row: Row, kind: Kind) -> tuple[str, str]:
    """A name and an amount."""
    if row.doubt == "numbered":
        return row.name.rpartition(" ")[::2]
    if row.doubt == "ends":
        other = read_line(row.text, kind, RANK if row.place else "", skip=1)
        return other.name, other.amount
    first, _, rest = row.amount.partition(" ")
    if row.doubt == "spaced" or first.isalpha():
        return f"{row.name} {first}".strip(), rest
    return row.amount.rpartition(" ")[::-2]


class _Habits:
    """How the first lines of a list are written."""

    def __init__(self, rows: list[Row], kind: Kind) -> None:
        self.count = len(rows)
        self.styles = Counter(row.doubt or row.layout for row in rows)
        self.units = Counter(word for row in rows for word in row.amount.split())
        hidden = ("spaced", "ends")
        names = [row.name for row in rows if row.doubt != "ends"]
        names += [_other_reading(row, kind)[0] for row in rows if row.doubt in hidden]
        parts = (name.rpartition(" ") for name in names)
        self.stems = Counter(stem for stem, _, number in parts if number.isdecimal())
        """How often each name comes with a number after it, as `Player` does in `Player 7`."""
        amounts = "\n".join(row.amount for row in rows)
        proof = pattern(r"[0-9] (?:0[0-9]{2}|[0-9]{3} [0-9]{3})").search(amounts)
        self.spaces_group = proof and not pattern(r"[0-9][,.']?[0-9]{3}").search(amounts)

    def choose(self, row: Row, name: str, amount: str, notes: Notes) -> bool | None:
        """Whether the other reading is the right one, or None if nothing tells."""
        styles, doubt = self.styles, row.doubt
        if doubt == "spaced":
            if amount[0] == "0" or self.stems[row.name] > 1:
                return amount[0] != "0"
            if self.spaces_group:
                _note_spaces(notes)
            return False if self.spaces_group else None
        if doubt == "numbered":
            return False if self.stems[name] > 1 else self._numbered(row, len(amount) > 2, notes)
        named = styles["named"] + styles["numbered"] + styles["spaced"]
        if doubt == "unit":
            if row.amount.startswith(name):
                return named > 0 and self.units[name] == 1
            return styles["reversed"] > 0
        if named or styles["reversed"]:
            return None if named and styles["reversed"] else not named
        return self.stems[name.rpartition(" ")[0]] > 1 or None

    def _numbered(self, row: Row, large: bool, notes: Notes) -> bool | None:
        """`Quill 88 1500` has a name, but `Alice 5000 2` and `Bob 3000 1` may be two columns."""
        alike = self.styles["numbered"]
        if alike + self.styles["spaced"] == self.count or (large and 2 * alike > self.count):
            return None
        if large or alike > 1:
            hint = say("“{name}” was read as a name, digits included.", name=quoted(row.name))
            note_once(notes, "digits in a name", hint)
        return False


def _note_spaces(notes: Notes) -> None:
    note_once(notes, "spaces", say("Spaces between digits were read as grouping thousands."))
