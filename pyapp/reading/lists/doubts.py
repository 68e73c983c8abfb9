"""Lines that the grammar can read in two ways, settled by how the other lines are written."""

from collections import Counter

from pyapp.core.fields import Notes
from pyapp.reading.lists.entries import CHUNK, SAMPLE, AmbiguityError, Row, note_once
from pyapp.reading.lists.grammar import read_reversed
from pyapp.reading.lists.vocabulary import Kind
from pyapp.reading.text import pattern, quoted, refusal
from pyapp.steps import Steps
from pyapp.words import say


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
        other = read_reversed(row, kind)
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
