"""A list on one line, split into its entries.

Each token becomes a letter, and patterns over those letters find the entries:

    n  a number       w  a word             r  a word that recurs, as `Player` does
    s  a separator    c  a word and colon   t  `Total`
"""

from collections import Counter
from re import Match

from pyapp.core.errors import InputError
from pyapp.reading.lists.classify import unreadable
from pyapp.reading.lists.grammar import REPEAT, TICKET, amount_pattern, read_line
from pyapp.reading.lists.habits import note_spaces
from pyapp.reading.lists.places import is_marked, span_of
from pyapp.reading.lists.rows import CHUNK, Reading, Row, check_count, mapped
from pyapp.reading.lists.vocabulary import NO_NUMBER, Kind, role_of
from pyapp.reading.numbers.amounts import not_a_number
from pyapp.reading.numbers.spelling import CURRENCY, SIGNS, UNIT, form_of, with_grouping_commas
from pyapp.reading.text import narrow, pattern, quoted
from pyapp.steps import Steps
from pyapp.words import say
from pyapp.words.cells import TOTALS

HEAD = 2000
"""Characters from which a long line is judged."""

_WHOLE_PIECE = r"(?<![^s])[^s]{1,8}(?![^s])"
_NAMES_FIRST = r"tn$|[wrt]*rnn|(?:[wrct]|n(?=:)|:)++n?|n"
_NUMBERS_FIRST = r"tn$|n(?:[wr]*rn(?=[ns]|$)|(?:[wr]|t(?!n$))*)|[wrt]+n?"
_JOINED = r"[\u3040-\u9fff]{1,20}+[0-9][0-9,.万千]*+[点円]?"
"""A Japanese name needs no space before its number."""
_LINKS = (
    r"(?<=[0-9kK%]) (?:and|vs\.?) (?!\d++(?:st|nd|rd|th))|(?<=[0-9%万千円点])・(?![0-9]++位)"
    rf"|(?<=[0-9]),(?=[0-9]{{1,2}}(?:st|nd|rd|th|位|(?!{UNIT}|(?i:mi))[A-Za-z]{{4}}))"
)
"""What separates in `5000, 3000 and 2000`, in `50・30・20` and in `1st 50,2nd 30`."""
_IN_A_NUMBER = r"、0\d\d|(?:[^\W\d万千億円点位][ :]*|\d )\d{1,3}、\d{3}(?![\d、])"


def split_inline(text: str, reading: Reading) -> Steps[list[str]]:
    text = text.strip().rstrip(",;、，。")
    label = pattern(r"([^:：]{1,20})[:：]\s*+(?=\S++[\s,;/、]|.*[,;/、])").match(text, 0, 100)
    if label and role_of(label[1]) == reading.kind and narrow(text).count(":") == 1:
        text = text[label.end() :]  # `Stacks: 5000 3000`
    if text[:1] + text[-1:] in ("[]", "()", "{}") and not pattern(r"[][(){}]").search(text[1:-1]):
        text = text[1:-1].strip()
    if pattern(_IN_A_NUMBER).search(narrow(text[:HEAD])):
        text = with_grouping_commas(text, reading.notes)
    plain = _with_separators(narrow(text), reading)
    letters, spans = yield from _tokens(plain, reading.kind)
    named = pattern(r"[wr]*[c:]nn+").fullmatch(letters) and form_of(plain.split(":")[-1].strip())
    if named or (pattern(r"\w+ - \w+ \S+").fullmatch(text) and span_of(text.rpartition(" ")[0])):
        return [text]  # `Bo: 1 500`, `1 - 3 $100`

    def entries_of(found: Match[str]) -> list[str]:
        tokens = spans[found.start() : found.end()]
        entry = text[tokens[0][0] : tokens[-1][1]]
        if found[0].endswith("sn"):
            return [f"{text[tokens[0][0] : tokens[-3][1]]}: {text[slice(*tokens[-1])]}"]
        whole = len(tokens) == 1 or found[0].strip("n") or _is_one_number(entry, reading)
        return [entry] if whole else [text[start:stop] for start, stop in tokens]

    form = _NUMBERS_FIRST if pattern(r"n[nwrts]*").fullmatch(letters) else _NAMES_FIRST
    if pattern(r"(?:[wrt]++sn(?:s|$))++").fullmatch(letters):
        form = r"[wrt]+sn"  # `Alice;1500;Bob;800`
    elif "s" in letters:
        form = f"{_WHOLE_PIECE}|{form}"
    pieces = [*pattern(form).finditer(letters)]
    groups = yield from mapped(entries_of, pieces)
    pairs = zip(groups, pieces[:CHUNK], strict=False)
    head = {group[0]: "n" if len(group) > 1 else piece[0] for group, piece in pairs}
    _check_strays(head, "s" in letters, reading)
    entries = [entry for group in groups for entry in group]
    if zeros := pattern(r"[0-9]\n0[0-9]{2}(?![0-9])").search(joined := narrow("\n".join(entries))):
        reason = say(
            "“{text}” looks like one number, but on one line a space separates entries. "
            "Leave the space out, or give each entry its own line.",
            text=" ".join(joined[max(0, zeros.start() - 40) : zeros.end()].split("\n")[-2:]),
        )
        raise InputError(reason)
    return entries


def _tokens(plain: str, kind: Kind) -> Steps[tuple[str, list[tuple[int, int]]]]:
    """The tokens' letters and spans. A number keeps its unit, its `x` and its share."""
    gaps = plain.count(" ") - 2 * plain.count("  ")
    check_count(max(plain.count(", "), plain.count(";"), gaps // 8), kind)
    coded = rf"{CURRENCY} [0-9][0-9.,']{{0,40}}+(?= {CURRENCY} )"  # `USD 900 USD 540`
    amount = amount_pattern(kind, spaced=False)
    number = rf"(?:{coded}|{amount}|(?<=\S )\({amount}\)(?! [-:=]? ?\W?[0-9]++\b))"
    token = pattern(
        r"(?! )(?:(?P<s>[\t;/、|]|,(?![0-9])|(?<![0-9]),)"
        rf"|(?P<n>(?:[0-9]{{1,6}} ?[xX*] ?(?=[{SIGNS}]|{TICKET}))?{number}"
        rf"(?:{REPEAT}| ?\([0-9.,]+ ?(?:%|(?i:bb))\)| \({amount}\)|[*†]+)?)"
        r"(?![^\s;/、|,]|(?<=[0-9]),[0-9])"
        r'|"(?:[^"]|""){0,400}+":?|(?:[^\s;/、|,:=]|(?<=[0-9])[,\xa0](?=[0-9])){1,400}+[:=]?|[:=])'
    )
    words = Counter(found[0] for found in token.finditer(plain, 0, HEAD) if not found.lastgroup)
    if kind == "stacks" and words.total() > (len(plain) > HEAD):
        # Among names, `K`, `BB` and a currency's code that stands alone are names too.
        codes = Counter(pattern(r"\b[A-Z]{3}\b").findall(plain))
        code = "|(?!USD|EUR|GBP|JPY)[A-Z]{3}" * plain[-1].isdigit()
        unit = rf"(?<!\S)(?:[KM]|BB{code})(?= (?:- )?\W?\d)"
        if pattern(r"\W?\d").match(plain):
            unit = rf"(?<!\S)(?:[KM]|BB)(?![^\s,;]| {CURRENCY})"
        plain = pattern(unit).sub(lambda u: u[0] if codes[u[0]] > 1 else u[0][:-1] + "_", plain)
    letters, spans = ["s"], []
    for done, found in enumerate(token.finditer(plain), 1):
        letters.append(found.lastgroup or _letter_of(found[0], words))
        spans.append(found.span())
        if letters[-1] == "s" == letters[-2]:
            raise not_a_number("")
        if done % (CHUNK // 4) == 0:
            if "n" not in letters[-CHUNK // 8 :]:
                raise unreadable(Row((plain[spans[-CHUNK // 8][0] : found.end()],), None))
            check_count(letters.count("n") // 2 if done % (50 * CHUNK) == 0 else 0, kind)
            yield 0
    return "".join(letters[1:]), spans


def _letter_of(word: str, words: Counter[str]) -> str:
    if word[-1] in ":=":
        return "c" if len(word) > 1 else ":"
    return "t" if word.lower() in TOTALS else "r" if words.get(word, 0) > 1 else "w"


def _is_one_number(text: str, reading: Reading) -> bool:
    """Between other separators `1 500` and `500 300 €` are, but `500 300` may well be two."""
    form = form_of(plain := narrow(text))
    if not form or " 0" in plain:
        return bool(form)
    if form.unit or not pattern(r"[0-9]{3}(?: [0-9]{3})+").fullmatch(plain):
        note_spaces(reading)
        return True
    hint = say(
        "On one line a space separates, so “{spaced}” was not read as one number.",
        spaced=quoted(text),
    )
    reading.note("space separates", hint)
    return False


def _check_strays(entries: dict[str, str], separated: bool, reading: Reading) -> None:
    """Among bare numbers, a word is more likely a slip than a name. Entries have their letters."""
    named = [text for text, letters in entries.items() if letters[1:] and letters.strip("nt")]
    bare = next((text for text, letters in entries.items() if letters == "n"), None)
    if not (named and bare):
        return
    for word in narrow(" ".join(named)).split():
        mistyped = pattern(r"\W?[0-9].*[^:]").fullmatch(word) and not is_marked(word)
        if word.lower() in NO_NUMBER - {"-"} or (mistyped and not read_line(word, "stacks").amount):
            raise not_a_number(word)
    colons, run_on = all(":" in text for text in named), len(named) > 1 and not separated
    # In `Al: 3 804 Bo: 2 356` the bare numbers are the rest of the named ones.
    if run_on and (not colons or pattern(r"[0-9]{3}\b").match(bare)):
        reason = say(
            "“{text}” has no name, though others have. If it is part of a name, put a "
            "colon after each name. Otherwise separate the entries with semicolons.",
            text=quoted(bare),
        )
        raise InputError(reason)
    if not colons:
        hint = say("“{text}” was read as a name and its number.", text=quoted(named[0]))
        reading.note("stray word", hint)


def _with_separators(line: str, reading: Reading) -> str:
    """The narrowed line, with a semicolon for each comma, other mark or word that separates."""
    if len(line) <= HEAD:
        line = pattern(_LINKS).sub(lambda found: ";".ljust(len(found[0])), line)
        if pattern(rf"{_JOINED}(?: {_JOINED})++").fullmatch(line):
            return line.replace(" ", ";")
        shares = pattern(r"[\d.]++%?(?:(?:(?:-| - )[\d.]++%?)++|(?::[\d.]++%?){2,}+)")
        if shares.fullmatch(line) and (reading.kind == "prizes" or line.count("-") > 1):
            return pattern("[-:]").sub(";", line)  # `50-30-20`
        if pattern(r"[0-9]{1,2}、[0-9]{3}(?:、[0-9]+)*").fullmatch(line):
            line = line.replace("、", ",")
    return line.replace(",", ";") if "," in line and _commas_separate(line, reading) else line


def _commas_separate(line: str, reading: Reading) -> bool:
    """Those between digits do if nothing else does, unless the line has to be one number."""
    head, zeros = line[:HEAD], pattern(r",0[0-9]").search(line)
    single = pattern(rf"{REPEAT}$").sub("", head) if len(head) < 100 else head
    form = form_of(single)
    thousands = pattern(r"(?<![0-9.])[0-9]{1,3},[0-9]{3}(?![0-9])").search(head)
    # Prizes never rise, so `1,500` cannot be two of them.
    rises = reading.kind == "prizes" and pattern(r"\d\d?,\d{3}(?:\.\d+)?").fullmatch(line)
    glue = rf" ?[xX*] ?(?=[0-9])|(?<![^,]){CURRENCY} | {UNIT}(?=,|$| [xX*])| ?\+ ?"
    others = pattern(r"[\s;/、|:=]").search(pattern(glue).sub("", head))
    money = form and (form.parts or form.unit not in ("", "%"))
    # In `12,000円,8,000円` the signs show where each number ends.
    if others or pattern(r"[\t;/]|, " + r"|\D,|,\D" * bool(zeros)).search(line):
        doubts = pattern(r"(?<![\d.,])\d+,\d\d?(?![\d.])").findall(head) * (", " in head)
    elif form and (zeros or money or (thousands and (single != head or rises))):
        sure = zeros or (money and not pattern(r"\D*\d{3}(?:,\d{3}){2,}\D*").fullmatch(single))
        doubts = [] if sure else [single]
    elif zeros:
        reason = say(
            "In “{text}” some commas seem to group thousands and some to separate. "
            "Separate the entries with spaces.",
            text=quoted(line[max(0, zeros.start() - 20) :]),
        )
        raise InputError(reason)
    else:
        hint = say(
            "The commas in “{commas}” were read as separating entries. "
            "If they belong to the numbers, separate the entries with spaces.",
            commas=quoted(line),
        )
        if thousands or (form and "." in single):
            reading.note("commas separate", hint)
        return True
    for text in map(quoted, doubts):
        hint = say(
            "“{text}” was read as one number. If it is two, put a space after the comma.", text=text
        )
        reading.note("one number", hint)
    return False
