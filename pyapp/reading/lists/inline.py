"""A list on one line, split into its entries."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.lists.commas import split_plain, with_commas_settled
from pyapp.reading.lists.entries import BLOCK, CHUNK, check_count
from pyapp.reading.lists.places import is_marked, span_of
from pyapp.reading.lists.titles import unreadable
from pyapp.reading.lists.usual import split_named
from pyapp.reading.lists.vocabulary import NO_NUMBER, TOTALS, Kind, role_of
from pyapp.reading.numbers.amounts import not_a_number
from pyapp.reading.numbers.spelling import CURRENCY, UNIT, form_of
from pyapp.reading.text import narrow, pattern, quoted
from pyapp.steps import Steps, within
from pyapp.words import say

STEP = CHUNK // 4
MOST_WORDS = 8
MOST_NUMBERS = 2
"""In an entry, as in `Player 7 500`."""

_TOKEN = (
    r'(?P<separator>[\t;/、|]|,(?![0-9])|(?<![0-9]),)|"(?:[^"]|""){0,400}+":?'
    r"|(?:[^\s;/、|,:=]|(?<=[0-9])[,\xa0](?=[0-9])){1,400}+[:=]?|[:=]"
    r"|(?P<space> {100})"
)


@dataclass
class _Token:
    start: int
    stop: int
    is_number: bool
    piece: int
    """How many separators other than spaces come before it."""


def split_inline(text: str, kind: Kind, notes: Notes) -> Steps[list[str]]:
    """
    >>> from pyapp.steps import finish
    >>> finish(split_inline("Alice 1,500 Bob 450 EUR x 2", "stacks", []))
    ['Alice 1,500', 'Bob 450 EUR x 2']
    """
    text = text.strip().rstrip(",;、，。")
    label = pattern(r"([^:：]{1,20})[:：]\s*+(?=\S++[\s,;/、]|.*[,;/、])").match(text, 0, 100)
    if label and role_of(label[1]) == kind and narrow(text).count(":") == 1:
        text = text[label.end() :]  # `Stacks: 5000 3000`
    if text[:1] + text[-1:] in ("[]", "()", "{}") and not pattern(r"[][(){}]").search(text[1:-1]):
        text = text[1:-1].strip()
    plain = with_commas_settled(narrow(text), kind, notes)
    if (numbers := (yield from split_plain(plain, kind))) is not None:
        return numbers
    if len(text) > BLOCK and plain == text and (named := (yield from split_named(text, kind))):
        return named
    tokens = yield from within(0, 0.6, _tokens(plain, kind))
    tokens = yield from within(0.6, 0.8, _glued(plain, tokens))
    pieces = [[*piece] for _, piece in groupby(tokens, lambda token: token.piece)]
    if _alternate(pieces):
        return [
            f"{_between(text, name)}: {_between(text, number)}"
            for name, number in zip(pieces[::2], pieces[1::2], strict=True)
        ]
    entries: list[list[_Token]] = []
    for done, piece in enumerate(pieces):
        if len(pieces) > 1 and _is_one_entry(plain, piece, notes):
            entries.append(piece)
        else:
            entries += yield from within(0.8, 0.8, _segments(plain, piece))
        if done % STEP == STEP - 1:
            yield 0.8
    yield from within(0.8, 1, _check_strays(text, entries, notes))
    return [text[entry[0].start : entry[-1].stop] for entry in entries]


def _between(text: str, tokens: list[_Token]) -> str:
    return text[tokens[0].start : tokens[-1].stop]


def _is_number(word: str) -> bool:
    return bool(form_of(word) or form_of(pattern(r"[xX*][0-9,]+$").sub("", word[:80])))


def _tokens(plain: str, kind: Kind) -> Steps[list[_Token]]:
    check_count(max(plain.count(", "), plain.count(";")), kind)
    tokens: list[_Token] = []
    piece = numbers = 0
    for done, found in enumerate(pattern(_TOKEN).finditer(plain)):
        if found["separator"]:
            if not tokens or tokens[-1].piece < piece:
                raise not_a_number("")
            piece += 1
        elif not found["space"]:
            tokens.append(_Token(found.start(), found.end(), _is_number(found[0]), piece))
            numbers += tokens[-1].is_number
        if done % STEP == STEP - 1:
            check_count(max(piece, numbers // MOST_NUMBERS), kind)
            if len(tokens) > STEP // 2 and not any(
                token.is_number for token in tokens[-STEP // 2 :]
            ):
                raise unreadable(_between(plain, tokens[-STEP // 2 :]), None)
            yield found.end() / len(plain)
    return tokens


def _glued(plain: str, tokens: list[_Token]) -> Steps[list[_Token]]:
    """Join each number to its own currency, unit, `x` or bracket."""
    words = {plain[token.start : token.stop] for token in tokens[:CHUNK] if not token.is_number}
    named = any(not pattern(rf"{UNIT}|[kKmMxX*].?[0-9,]*").fullmatch(word) for word in words)
    glued: list[_Token] = []
    for index, token in enumerate(tokens):
        last = glued[-1] if glued and glued[-1].piece == token.piece else None
        word, before = plain[token.start : token.stop], _between(plain, [last]) if last else ""
        ahead = tokens[index + 1 : index + 2]
        starts_entry = bool(ahead) and ahead[0].is_number and ahead[0].piece == token.piece
        # `K`, `M` and `BB` are also names.
        is_name = named and word in ("K", "M", "BB") and (starts_entry or tokens[0].is_number)
        if last and not is_name and _belong_together(before, word, last, token):
            last.stop, last.is_number = token.stop, True
        else:
            glued.append(token)
        if index % STEP == STEP - 1:
            yield index / len(tokens)
    return glued


def _belong_together(before: str, word: str, last: _Token, token: _Token) -> bool:
    if len(before) > 80:
        return False
    if token.is_number:
        if last.is_number:
            return before[-1] in "xX*"
        return bool(pattern(CURRENCY).fullmatch(before))
    if not last.is_number:
        return False
    if pattern(r"[xX*][0-9,]*|\([0-9.,]+(?:%|(?i:bb))\)").fullmatch(word):
        return True
    if pattern(CURRENCY).fullmatch(word) and pattern(rf"{CURRENCY} ").match(before):
        return False
    return bool(form_of(f"{before} {word}"))


def _alternate(pieces: list[list[_Token]]) -> bool:
    """`Alice;1500;Bob;800`"""
    kinds = [{token.is_number for token in piece} for piece in pieces]
    return (
        len(pieces) > 1
        and kinds == [{False}, {True}] * (len(pieces) // 2)
        and all(len(piece) == 1 for piece in pieces[1::2])
    )


def _is_one_entry(plain: str, piece: list[_Token], notes: Notes) -> bool:
    """Between other separators, a named entry needs no splitting, and nor does `12 000`."""
    text = _between(plain, piece)
    if not all(token.is_number for token in piece):
        return len(piece) <= MOST_WORDS
    if len(piece) == 1 or not form_of(text):
        return False
    if " 0" in text:
        return True
    if not any(note.values.get("spaced") for note in notes):
        notes.append(
            say(
                "On one line a space separates, so “{spaced}” was not read as one number.",
                spaced=quoted(text),
            )
        )
    return False


def _segments(plain: str, tokens: list[_Token]) -> Steps[list[list[_Token]]]:
    """Entries that only spaces separate. Names stand all before their numbers, or all after."""
    words = [plain[token.start : token.stop] for token in tokens]
    ranged = words[1:2] == ["-"] and len(words) == 4 and span_of(" ".join(words[:3]))
    after = tokens[0].is_number and not ranged and not any(word[-1] in ":=" for word in words)
    stems = Counter(word for word, token in zip(words, tokens, strict=True) if not token.is_number)
    entries = [[tokens[0]]]
    for index, (last, token) in enumerate(pairwise(tokens), 1):
        entry = entries[-1]
        # In `Player 1 500 Player 2 800`, a number straight after the repeated word is in the name.
        if after:
            joins = not token.is_number or (
                stems[words[index - 1]] > 1 and _starts_next(tokens, index)
            )
        else:
            numbered = (
                index > 1 and stems[words[index - 2]] > 1 and words[index - 2][-1] not in ":="
            )
            joins = not last.is_number or (token.is_number and numbered) or words[index] in ":="
        total = words[index].lower() in TOTALS and index + 2 == len(words)
        if (
            ranged
            or (joins and not total)
            or (words[index - 1].lower() in TOTALS and len(entry) == 1)
        ):
            entry.append(token)
        else:
            entries.append([token])
        if index % CHUNK == 0:
            yield index / len(tokens)
    return entries


def _starts_next(tokens: list[_Token], index: int) -> bool:
    return index + 1 == len(tokens) or tokens[index + 1].is_number


def _has_name(text: str, entry: list[_Token]) -> bool:
    total = _between(text, entry[:1]).lower() in TOTALS
    return not total and not all(token.is_number for token in entry)


def _check_strays(text: str, entries: list[list[_Token]], notes: Notes) -> Steps[None]:
    """Among bare numbers, a word is more likely a slip than a name."""
    named = [entry for entry in entries if len(entry) > 1 and _has_name(text, entry)]
    if not named:
        return
    bare = next((entry for entry in entries if len(entry) == 1 and entry[0].is_number), None)
    for done, entry in enumerate(named):
        words = [narrow(_between(text, [token])) for token in entry if not token.is_number]
        for word in words:
            mistyped = (
                bare
                and pattern(r"\W?[0-9]").match(word)
                and not (span_of(word) and is_marked(word))
            )
            if (word.lower() in NO_NUMBER and word != "-" and bare) or (
                mistyped and word[-1] != ":"
            ):
                raise not_a_number(word)
        if done % STEP == STEP - 1:
            yield done / len(named)
    if bare and any(_between(text, entry).count(":") == 0 for entry in named):
        if len(named) > 1 and bare[0].piece == named[-1][0].piece:
            raise InputError(
                say(
                    "“{text}” has no name, though others have. If it is part of a name, put a "
                    "colon after each name. Otherwise separate the entries with semicolons.",
                    text=quoted(_between(text, bare)),
                )
            )
        notes.append(
            say(
                "“{text}” was read as a name and its number.", text=quoted(_between(text, named[0]))
            )
        )
