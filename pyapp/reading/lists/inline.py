"""A list on one line, split into its entries.

Each token becomes a letter, and patterns over those letters find the entries:

    n  a number       w  a word             r  a word that recurs, as `Player` does
    ;  a separator    c  a word and colon   t  `Total`
"""

from collections import Counter

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.lists.classify import unreadable
from pyapp.reading.lists.grammar import REPEAT, TICKET, amount_pattern, read_line
from pyapp.reading.lists.places import is_marked, span_of
from pyapp.reading.lists.rows import CHUNK, Row, check_count, note_once
from pyapp.reading.lists.vocabulary import NO_NUMBER, Kind, role_of
from pyapp.reading.numbers.amounts import not_a_number
from pyapp.reading.numbers.spelling import CURRENCY, SIGNS, UNIT, form_of, with_grouping_commas
from pyapp.reading.text import narrow, pattern, quoted
from pyapp.steps import Steps, within
from pyapp.words import say
from pyapp.words.cells import TOTALS

HEAD = 2000
"""Characters from which a long line is judged."""
MOST_WORDS = 8

_NAMES_FIRST = r"tn$|[wrt]*rnn|(?:[wrct]|n(?=:)|:)*+n?"
_NUMBERS_FIRST = r"tn$|n(?:[wr]*rn(?=n|$)|(?:[wr]|t(?!n$))*)"
_JOINED = r"[\u3040-\u9fff]{1,20}+[0-9][0-9,.万千]*+[点円]?"
"""A Japanese name needs no space before its number."""
_LINKS = (
    r"(?<=[0-9kK%]) (?:and|vs\.?) (?!\d++(?:st|nd|rd|th))|(?<=[0-9%万千円点])・(?![0-9]++位)"
    rf"|(?<=[0-9]),(?=[0-9]{{1,2}}(?:st|nd|rd|th|位|(?!{UNIT}|(?i:mi))[A-Za-z]{{4}}))"
)
"""What separates in `5000, 3000 and 2000`, in `50・30・20` and in `1st 50,2nd 30`."""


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
    sure = r"、0\d\d|(?:[^\W\d万千億円点位][ :]*|\d )\d{1,3}、\d{3}(?![\d、])"
    if pattern(sure).search(narrow(text[:HEAD])):
        text = with_grouping_commas(text, notes)
    if pattern(r"\w+ - \w+ \S+").fullmatch(text[:HEAD]) and span_of(text.rpartition(" ")[0]):
        return [text]  # `1 - 3 $100`
    plain = _with_separators(narrow(text), kind, notes)
    letters, starts, stops = yield from within(0, 0.7, _tokens(plain, kind))

    def between(first: int, stop: int) -> str:
        return text[starts[first] : stops[stop - 1]]

    if pattern(r"(?:[wrt]++;n(?:;|$))++").fullmatch(letters):  # `Alice;1500;Bob;800`
        pairs = pattern(r"([wrt]+);(n)").finditer(letters)
        return [f"{between(*pair.span(1))}: {between(*pair.span(2))}" for pair in pairs]
    if pattern(r"[wr]*[c:]nn+").fullmatch(letters) and form_of(plain.partition(":")[2].strip()):
        return [text]  # `Bo: 1 500`
    spans: list[tuple[int, int]] = []
    separated = ";" in letters
    for piece in pattern(r"[^;]+").finditer(letters):
        if separated and _is_one_entry(piece[0], between(*piece.span()), notes):
            spans.append(piece.span())
        else:
            numbers_first = pattern(r"n[nwrt]*").fullmatch(piece[0])
            form = pattern(_NUMBERS_FIRST if numbers_first else _NAMES_FIRST)
            spans += (entry.span() for entry in form.finditer(letters, *piece.span()) if entry[0])
        if len(spans) % CHUNK == 0:
            yield 0.7
    entries = [between(*span) for span in spans]
    _check_strays(
        entries[:CHUNK], [letters[slice(*span)] for span in spans[:CHUNK]], separated, notes
    )
    if zeros := pattern(r"[0-9]\n0[0-9]{2}(?![0-9])").search(joined := narrow("\n".join(entries))):
        reason = say(
            "“{text}” looks like one number, but on one line a space separates entries. "
            "Leave the space out, or give each entry its own line.",
            text=" ".join(joined[max(0, zeros.start() - 40) : zeros.end()].split("\n")[-2:]),
        )
        raise InputError(reason)
    return entries


def _tokens(plain: str, kind: Kind) -> Steps[tuple[str, list[int], list[int]]]:
    """The tokens' letters, starts and stops. A number keeps its unit, its `x` and its share."""
    gaps = plain.count(" ") - 2 * plain.count("  ")
    check_count(max(plain.count(", "), plain.count(";"), gaps // MOST_WORDS), kind)
    coded = rf"{CURRENCY} [0-9][0-9.,']{{0,40}}+(?= {CURRENCY} )"  # `USD 900 USD 540`
    amount = amount_pattern(kind, spaced=False)
    number = rf"(?:{coded}|{amount}|(?<=\S )\({amount}\)(?! [-:=]? ?\W?[0-9]++\b))"
    token = pattern(
        r"(?! )(?:(?P<separator>[\t;/、|]|,(?![0-9])|(?<![0-9]),)"
        rf"|(?P<number>(?:[0-9]{{1,6}} ?[xX*] ?(?=[{SIGNS}]|{TICKET}))?{number}"
        rf"(?:{REPEAT}| ?\([0-9.,]+ ?(?:%|(?i:bb))\)| \({amount}\)|[*†]+)?)"
        r"(?![^\s;/、|,]|(?<=[0-9]),[0-9])"
        r'|"(?:[^"]|""){0,400}+":?|(?:[^\s;/、|,:=]|(?<=[0-9])[,\xa0](?=[0-9])){1,400}+[:=]?|[:=])'
    )
    words = [found[0] for found in token.finditer(plain, 0, HEAD) if not found.lastgroup]
    if kind == "stacks" and len(words) > (len(plain) > HEAD):
        # Among names, `K`, `BB` and a currency's code that stands alone are names too.
        codes = Counter(pattern(r"\b[A-Z]{3}\b").findall(plain))
        code = "|(?!USD|EUR|GBP|JPY)[A-Z]{3}" * plain[-1].isdigit()
        unit = rf"(?<!\S)(?:[KM]|BB{code})(?= (?:- )?\W?\d)"
        if pattern(r"\W?\d").match(plain):
            unit = rf"(?<!\S)(?:[KM]|BB)(?![^\s,;]| {CURRENCY})"
        plain = pattern(unit).sub(lambda u: u[0] if codes[u[0]] > 1 else u[0][:-1] + "_", plain)
    recurring = {word for word, times in Counter(words).items() if times > 1}
    letters, starts, stops = [";"], [], []
    for done, found in enumerate(token.finditer(plain), 1):
        if found.lastgroup:
            letter = "n" if found.lastgroup == "number" else ";"
        elif (word := found[0])[-1] in ":=":
            letter = "c" if len(word) > 1 else ":"
        else:
            letter = "t" if word.lower() in TOTALS else "r" if word in recurring else "w"
        if letter == ";" == letters[-1]:
            raise not_a_number("")
        letters.append(letter)
        starts.append(found.start())
        stops.append(found.end())
        if done % (CHUNK // 4) == 0:
            if "n" not in letters[-CHUNK // 8 :]:
                raise unreadable(Row([plain[starts[-CHUNK // 8] : stops[-1]]], None, "words"))
            if done % (50 * CHUNK) == 0:
                check_count(letters.count("n") // 2, kind)
            yield found.end() / len(plain)
    return "".join(letters[1:]), starts, stops


def _is_one_entry(letters: str, text: str, notes: Notes) -> bool:
    """Between other separators, a named entry needs no splitting, and nor does `12 000`."""
    if letters.strip("n") or len(letters) == 1:
        return len(letters) <= MOST_WORDS
    form = form_of(plain := narrow(text))
    if not form or " 0" in plain:
        return bool(form)
    # `500 300` may well be two entries, but hardly `1 500` or `500 300 €`.
    if form.unit or not pattern(r"[0-9]{3}(?: [0-9]{3})+").fullmatch(plain):
        note_once(notes, "spaces", say("Spaces between digits were read as grouping thousands."))
        return True
    hint = say(
        "On one line a space separates, so “{spaced}” was not read as one number.",
        spaced=quoted(text),
    )
    note_once(notes, "space separates", hint)
    return False


def _check_strays(entries: list[str], letters: list[str], separated: bool, notes: Notes) -> None:
    """Among bare numbers, a word is more likely a slip than a name."""
    pairs = [*zip(entries, letters, strict=True)]
    named = [text for text, kinds in pairs if len(kinds) > 1 and kinds.strip("nt")]
    bare = next((text for text, kinds in pairs if kinds == "n"), None)
    if not (named and bare):
        return
    for word in pattern(r"\s+").split(narrow(" ".join(named))):
        placed = span_of(word) and is_marked(word)
        mistyped = pattern(r"\W?[0-9].*[^:]").fullmatch(word) and not placed
        if word.lower() in NO_NUMBER - {"-"} or (mistyped and not read_line(word, "stacks").amount):
            raise not_a_number(word)
    # In `Al: 3 804 Bo: 2 356` the bare numbers are the rest of the named ones.
    parted = not separated and len(named) > 1 and pattern(r"[0-9]{3}\b").match(bare)
    if all(":" in text for text in named) and not parted:
        return
    if len(named) > 1 and not separated:
        reason = say(
            "“{text}” has no name, though others have. If it is part of a name, put a "
            "colon after each name. Otherwise separate the entries with semicolons.",
            text=quoted(bare),
        )
        raise InputError(reason)
    hint = say("“{text}” was read as a name and its number.", text=quoted(named[0]))
    note_once(notes, "stray word", hint)


def _with_separators(line: str, kind: Kind, notes: Notes) -> str:
    """The narrowed line, with a semicolon for each comma, other mark or word that separates."""
    if len(line) <= HEAD:
        line = pattern(_LINKS).sub(lambda found: ";".ljust(len(found[0])), line)
        if pattern(rf"{_JOINED}(?: {_JOINED})++").fullmatch(line):
            return line.replace(" ", ";")
        if kind == "prizes" and pattern(r"[0-9.]++%?(?::[0-9.]++%?){2,}+").fullmatch(line):
            return line.replace(":", ";")
        dashed = pattern(r"[0-9.]++%?(?:(?:-| - )[0-9.]++%?)++").fullmatch(line)
        if dashed and (kind == "prizes" or line.count("-") > 1):
            return line.replace("-", ";")
    head = line[:HEAD]
    if pattern(r"[0-9]{1,2}、[0-9]{3}(?:、[0-9]+)*").fullmatch(line, 0, HEAD + 1):
        line = head = line.replace("、", ",")
    if "," not in line:
        return line
    glue = rf" ?[xX*] ?(?=[0-9])|(?<![^,]){CURRENCY} | {UNIT}(?=,|$| [xX*])| ?\+ ?"
    others = pattern(r"[\s;/、|:=]").search(pattern(glue).sub("", head))
    if others or any(mark in line for mark in ("\t", ";", "/", ", ")):
        decimal = pattern(r"(?<![0-9.,])[0-9]+,[0-9]{1,2}(?![0-9.])").search(head)
        if decimal and ", " in head:
            _note_one_number(decimal[0], notes)
        return line
    return line if _commas_are_in_numbers(line, kind, notes) else line.replace(",", ";")


def _commas_are_in_numbers(line: str, kind: Kind, notes: Notes) -> bool:
    """For a line in which nothing but commas could separate."""
    head = line[:HEAD]
    single = pattern(rf"{REPEAT}$").sub("", head) if len(head) < 100 else head
    form, zeros = form_of(single), pattern(r",0[0-9]").search(line)
    if form and (zeros or form.parts or form.unit not in ("", "%")):
        if not zeros and pattern(r"\D*[0-9]{3}(?:,[0-9]{3}){2,}\D*").fullmatch(single):
            _note_one_number(single, notes)  # `500,300,200 EUR`
        return True
    if zeros:
        # In `12,000円,8,000円` the signs show where each number ends.
        pieces = pattern(r",(?![0-9])|(?<![0-9]),").split(head)
        if all(read_line(piece, kind).layout == "bare" for piece in pieces) and len(pieces) > 1:
            return True
        reason = say(
            "In “{text}” some commas seem to group thousands and some to separate. "
            "Separate the entries with spaces.",
            text=quoted(line[max(0, zeros.start() - 20) :]),
        )
        raise InputError(reason)
    thousands = pattern(r"(?<![0-9.])[0-9]{1,3},[0-9]{3}(?![0-9])").search(head)
    # Prizes never rise, so `1,500` cannot be two of them.
    rises = kind == "prizes" and pattern(r"[0-9]{1,2},[0-9]{3}(?:\.[0-9]+)?").fullmatch(line)
    if form and thousands and (single != head or rises):
        _note_one_number(single, notes)
        return True
    if thousands or (form and "." in single):
        hint = say(
            "The commas in “{commas}” were read as separating entries. "
            "If they belong to the numbers, separate the entries with spaces.",
            commas=quoted(line),
        )
        note_once(notes, "commas separate", hint)
    return False


def _note_one_number(text: str, notes: Notes) -> None:
    hint = say(
        "“{text}” was read as one number. If it is two, put a space after the comma.",
        text=quoted(text),
    )
    note_once(notes, "one number", hint)
