"""Lists with one entry on each line."""

from collections import Counter
from dataclasses import dataclass, field

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.lists.cuts import LONGEST_LINE, NOTHING, Cut, cut
from pyapp.reading.lists.entries import (
    CHUNK,
    SAMPLE,
    Entries,
    Line,
    Lines,
    Skips,
    unquoted,
    unused_remark,
)
from pyapp.reading.lists.places import is_marked, span_of
from pyapp.reading.lists.ranks import is_ranked, without_ranks
from pyapp.reading.lists.titles import ends, note_labels, pass_over, without_titles
from pyapp.reading.lists.usual import usual_entries
from pyapp.reading.lists.vocabulary import ASIDES, TOTALS, Kind, role_of
from pyapp.reading.numbers.spelling import shapes_of
from pyapp.reading.text import narrow, pattern, quoted, refusal
from pyapp.steps import Steps, within
from pyapp.words import say

STEP = CHUNK // 2


def read_lines(lines: Lines, kind: Kind, notes: Notes, *, titled: bool = True) -> Steps[Entries]:
    skips = Skips(notes)
    headed = kind
    if titled:
        other: Kind = "prizes" if kind == "stacks" else "stacks"
        if role_of(lines.texts[0]) == other:
            headed = other
            notes.append(
                say(
                    "This list is headed “{text}”. Is it in the right field?",
                    text=quoted(lines.texts[0]),
                )
            )
        lines = without_titles(lines, skips, notes)
    places: list[str] = []
    if is_ranked(lines.texts, kind, notes):
        places, lines = yield from within(0, 0.3, without_ranks(lines))
    reader = _Reader(lines, places, skips, headed)
    for start in range(0, len(lines.texts), STEP):
        reader.add(start)
        yield 0.3 + 0.6 * start / len(lines.texts)
    if kind == "prizes":
        _settle_prize_names(reader.entries, notes)
    elif not places:
        quotes = {unquoted(text.rpartition(":")[0]) for text in ends(lines.texts) if text[0] == '"'}
        note_labels([name for name in ends(reader.entries.names) if name not in quotes], notes)
    if not places:
        _note_spaces(reader.entries, notes)
    yield from within(0.9, 1, reader.settle(notes))
    return reader.entries


@dataclass
class _Reader:
    lines: Lines
    places: list[str]
    skips: Skips
    headed: Kind
    entries: Entries = field(default_factory=Entries)
    cuts: dict[bytes, Cut | None] = field(default_factory=dict)
    styles: Counter[str] = field(default_factory=Counter)
    doubts: list[tuple[int, str, Cut]] = field(default_factory=list)
    """An entry's index, its text, and how it was first read."""
    stems: Counter[str] = field(default_factory=Counter)
    """How often each name comes with a number after it, as `Player` does in `Player 7`."""
    remark: str = ""

    def add(self, start: int) -> None:
        """Runs of usual lines are added whole, and the lines between them one by one."""
        texts = [text.strip() for text in self.lines.texts[start : start + STEP]]
        style, names, amounts = usual_entries(texts)
        joined = "\n".join(names)
        odd = []
        if not all(amounts) or not ASIDES.isdisjoint(joined.lower().split("\n")):
            odd = [at for at, name in enumerate(names) if not amounts[at] or name.lower() in ASIDES]
        if '"' in joined:
            names = [*map(unquoted, names)]
        plain = narrow("\n".join(texts[at][: LONGEST_LINE + 1] for at in odd)).split("\n")
        done = 0
        for at, line, shape in zip(odd, plain, shapes_of(plain), strict=False):
            if at > done:
                self._extend(style, names[done:at], amounts[done:at], start + done)
            if shape not in self.cuts:
                self.cuts[shape] = cut(line)
            if found := self.cuts[shape]:
                self._add(texts[at], found, start + at)
            else:
                self._pass_over(texts[at], self.lines.numbers[start + at])
            done = at + 1
        self._extend(style, names[done:], amounts[done:], start + done)

    def _pass_over(self, text: str, line: Line) -> None:
        if self.entries.names and role_of(text) in {"stacks", "prizes"} - {self.headed}:
            reason = say(
                "“{text}” starts another list. Put stacks and prizes in their own fields.",
                text=quoted(text),
            )
            raise refusal(reason, line)
        pass_over(text, line, self.skips)

    def _extend(self, style: str, names: list[str], amounts: list[str], start: int) -> None:
        self.styles[style] += len(names)
        self.entries.names += names
        self.entries.amounts += amounts
        self.entries.lines += self.lines.numbers[start : start + len(names)]
        self.entries.places += self.places[start : start + len(names)]

    def _add(self, text: str, found: Cut, index: int) -> None:
        entries, name, line = self.entries, text[found.name], self.lines.numbers[index]
        place = self.places[index] if self.places else ""
        if name.lower() in ASIDES and not place:
            entries.totals += [text[found.amount]] * (name.lower() in TOTALS)
            self.skips.add(text, line)
            return
        if found.style == "crowded":
            raise _crowded(text, line)
        if found.other or found.style == "numbered":
            self.doubts.append((len(entries.names), text, found))
            self.stems[_stem(text, found)] += 1
        if found.repeat is not NOTHING:
            entries.repeats[len(entries.names)] = text[found.repeat]
        if found.remark is not NOTHING:
            self.remark = self.remark or text[found.remark]
        self.styles[found.style] += 1
        entries.names.append(unquoted(name))
        entries.amounts.append(text[found.amount])
        entries.lines.append(line)
        if self.places:
            entries.places.append(place)

    def settle(self, notes: Notes) -> Steps[None]:
        """Let the other lines decide how each doubtful one is read."""
        if self.remark:
            notes.append(unused_remark(self.remark))
        grouped = self.styles["spaced"] > 0 and self._spaces_group()
        for done, (index, text, found) in enumerate(self.doubts):
            chosen = self._choose(text, found, grouped)
            if chosen is None:
                raise _ambiguous(text, found, self.entries.lines[index])
            if chosen is not found:
                self.entries.names[index] = text[chosen.name]
                self.entries.amounts[index] = text[chosen.amount]
            elif found.style == "spaced" and grouped:
                note = say("Spaces between digits were read as grouping thousands.")
                notes += [note] * (note not in notes[-1:])
            elif found.style == "numbered" and self.stems[_stem(text, found)] == 1:
                self._check_numbered(text, found, self.entries.lines[index], notes)
            if done % CHUNK == CHUNK - 1:
                yield done / len(self.doubts)

    def _check_numbered(self, text: str, found: Cut, line: Line, notes: Notes) -> None:
        """`Quill 88 1500` has a name, but `Alice 5000 2` and `Bob 3000 1` may be two columns."""
        large = len(text[found.name].split()[-1]) > 2
        if large and 2 * self.styles["numbered"] > len(self.entries.names):
            raise _ambiguous(text, found, line)
        if (large or self.styles["numbered"] > 1) and not any(
            "name" in note.values for note in notes
        ):
            notes.append(
                say("“{name}” was read as a name, digits included.", name=quoted(text[found.name]))
            )

    def _choose(self, text: str, found: Cut, grouped: bool) -> Cut | None:
        styles, total = self.styles, len(self.entries.names)
        series = self.stems[_stem(text, found)] > 1
        if found.style == "bare":
            return found.other if styles["after"] else found
        if found.style == "numbered":
            return found if series or styles["numbered"] + styles["spaced"] < total else None
        if found.style == "ends":
            before = styles["before"] + styles["numbered"] + styles["spaced"]
            if styles["after"] or before:
                return None if styles["after"] and before else found if before else found.other
            return found.other if series else None
        assert found.other
        if narrow(text[found.other.amount]).startswith("0"):
            return found
        if series or self._others_are_numbered(text[found.name]):
            return found.other
        return found if grouped else None

    def _others_are_numbered(self, stem: str) -> bool:
        """Lines such as `Player 2: 450` show that `Player 7 500` numbers its player too."""
        names = self.entries.names[:50]
        return any(
            name.startswith(stem) and name[len(stem) :].strip().isdecimal() for name in names
        )

    def _spaces_group(self) -> bool:
        """Whether some number can only be grouped by spaces, and none is written otherwise."""
        amounts = narrow("\n".join(self.entries.amounts[:CHUNK]))
        proof = pattern(r"[0-9] (?:0[0-9]{2}|[0-9]{3} [0-9]{3})").search(amounts)
        return bool(proof) and not pattern(r"[0-9][,.']?[0-9]{3}").search(amounts)


def _note_spaces(entries: Entries, notes: Notes) -> None:
    """`500 300` may be two entries, unless a number such as `12 000` shows the habit."""
    amounts = "\n".join(entries.amounts[:SAMPLE])
    doubtful = pattern(r"(?m)^[0-9]{3}(?: [1-9][0-9]{2})+$").search(amounts)
    if doubtful and not pattern(r"(?m) 0|^[0-9]{1,2} [0-9]").search(amounts):
        notes.append(say("Spaces between digits were read as grouping thousands."))


def _settle_prize_names(entries: Entries, notes: Notes) -> None:
    """Words beside a prize are its places, as in `$100 for 3rd-4th`, or else are not used."""
    names = entries.names[:CHUNK]
    if entries.places:
        # A winner's name is expected, but a number or a `+` may change what is paid.
        names = [
            name
            for name in names
            if pattern(r"(?:^|[\s(])\W?\d|^(?:[+＋]|以[下降]|and |onward)").search(name)
        ]
    elif names and all(names) and len(names) == len(entries.names):
        places = [name.strip("()（）").removeprefix("for ") for name in names]
        if all(span_of(place) and is_marked(place) for place in places):
            entries.places = places
            return
    if name := next(filter(None, names), ""):
        notes.append(
            say(
                "“{text}” was read as a name beside the prize of {amount}.",
                text=quoted(name),
                amount=quoted(entries.amounts[entries.names.index(name)]),
            )
        )


def _stem(text: str, found: Cut) -> str:
    name = text[found.other.name if found.other and found.style != "bare" else found.name]
    return name.rpartition(" ")[0]


def _crowded(text: str, line: Line) -> InputError:
    reason = say(
        "“{text}” holds more than one number. Give each entry its own line, "
        "and put a colon after a name that has a number in it.",
        text=quoted(text),
    )
    return refusal(reason, line)


def _ambiguous(text: str, found: Cut, line: Line) -> InputError:
    other = text[found.other.amount] if found.other else text[found.name].split()[-1]
    reason = say(
        "In “{text}” the number could be {one} or {other}. Put a colon after the name.",
        text=quoted(text),
        one=quoted(text[found.amount]),
        other=quoted(other),
    )
    return refusal(reason, line)
