"""Omaha ranges as text: `AhAdKhKs, AAxx, KKxx ds, T987+, 30% !paired`.

Commas separate entries. A hand is in an entry if it meets every term, and `!` turns a term round.
An entry with nothing but such exclusions takes hands out of the whole range.

>>> read_omaha("A♠K♠xx, kkxx ds").sizes, is_omaha("30% !AAxx"), is_omaha("30%"), is_omaha("AA KK")
(frozenset({4}), True, False, False)
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pyapp.cards.deck import RANKS, SUITS, Cards, card_of
from pyapp.cards.omaha.ranges import AllOf, Best, Condition, Entry, OmahaRange, Pattern, Span, Trait
from pyapp.core.errors import InputError
from pyapp.reading.notation.cards import plain_cards, used_twice
from pyapp.reading.text import pattern, quoted
from pyapp.words import say

MOST_PATTERNS = 100
MOST_HANDS = 5_000
TRAITS = {
    Trait.RAINBOW: "r rb rainbow",
    Trait.SINGLE_SUITED: "ss singlesuited",
    Trait.DOUBLE_SUITED: "ds doublesuited",
    Trait.SUITED: "suited",
    Trait.SUITED_ACE: "suitedace",
    Trait.UNPAIRED: "unpaired nopair",
    Trait.PAIRED: "paired pair",
    Trait.DOUBLE_PAIRED: "doublepaired twopair",
    Trait.TRIPS: "trips",
    Trait.RUNDOWN: "rundown",
    Trait.ONE_GAP: "1gap onegap",
    Trait.TWO_GAPS: "2gap twogap",
    Trait.BROADWAY: "broadway",
}
GAMES = {"plo": 4, "plo4": 4, "omaha": 4, "plo5": 5}
_WORDS = {word: trait for trait, words in TRAITS.items() for word in words.split()}
_ANY = ("any", "random")
_CARD = r"(?:[2-9tjqka][cdhs]?|[x*])"
_WHOLE = r"[2-9tjqka][cdhs]"
_SPACED = rf"(?<![^ !])(?<!{_WHOLE} )(?:{_WHOLE} ){{3,4}}{_WHOLE}(?![^ ])(?! {_WHOLE}\b)"
_CARDS = rf"({_CARD}{{1,5}})(ds|ss|rb?|rainbow)?(?:([+-])|-({_CARD}{{1,5}})(ds|ss|rb?)?)?"
_SHARE = r"(?:([0-9.t]{1,9})%?-)?([0-9.t]{1,9})%"
"""`plain_cards` has written 10 as `t`."""


class _Term(NamedTuple):
    conditions: tuple[Condition, ...]
    size: int = 0
    """0 if it suits any."""


def is_omaha(text: str) -> bool:
    """Whether it has a term that no hold'em range has. `30%` and `any` suit both."""
    for terms in _entries(text):
        for term in terms:
            cards = pattern(_CARDS).fullmatch(term)
            if term[0] == "!" or _trait(term) or term in GAMES:
                return True
            if cards and len(pattern(_CARD).findall(cards[1])) > 3:
                return True
    return False


def suits_omaha(text: str) -> bool:
    """Whether it is to be read as Omaha, beside a range that is."""
    terms = (term for terms in _entries(text) for term in terms)
    return is_omaha(text) or all(term in _ANY or pattern(_SHARE).fullmatch(term) for term in terms)


def read_omaha(text: str) -> OmahaRange:
    known: list[Cards] = []
    entries: list[Entry] = []
    excluded: list[Condition] = []
    sizes, count = set(), 0
    for typed in _entries(text):
        wanted = [_term(term, False) for term in typed if term[0] != "!"]
        unwanted = [_term(term[1:], True) for term in typed if term[0] == "!"]
        sizes |= {term.size for term in (*wanted, *unwanted) if term.size}
        entry = Entry(_joined(wanted), _joined(unwanted))
        _check_one_pattern(entry, typed)
        match entry:
            case Entry((Pattern(cards),), ()) if (
                0 < len(cards) == max(term.size for term in wanted)
            ):
                known.append(cards)
                count -= 1
            case _ if wanted:
                entries.append(entry)
            case _:
                excluded += entry.unwanted
        count += len(typed)
        if count > MOST_PATTERNS:
            raise InputError(say("Use at most {most:count} Omaha patterns.", most=MOST_PATTERNS))
        if len(known) > MOST_HANDS:
            raise InputError(say("The limit is {most:count} entries. Use fewer.", most=MOST_HANDS))
    if excluded and not (known or entries):
        entries.append(Entry((), ()))
    return OmahaRange(tuple(known), tuple(entries), tuple(excluded), frozenset(sizes))


def _entries(text: str) -> Iterator[list[str]]:
    """The terms of each different entry. ProPokerTools joins them with colons, as in `AAxx:$ds`."""
    plain = plain_cards(text).replace("–", "-").replace("〜", "-")
    plain = pattern(r"(?<![^ ,])([0-9t]{1,2}),([0-9])(?= ?%)").sub(r"\1.\2", plain)
    for entry in dict.fromkeys(pattern(r"[,、;\n]").split(plain)):
        words = pattern(r"[][()$]|:(?![0-9.t]+%?(?![^ ]))|\btop(?= ?[0-9t])|上位").sub(" ", entry)
        words = " ".join(words.replace("!", " !").split())
        words = pattern(r"(?<=!) | (?=[%+])| (?=- )|(?<=-) (?=[0-9tjqka])").sub("", words)
        words = pattern(r"\b(single|double|two|one|no|[12])[ -](?=suited|pair|gap)").sub(
            r"\1", words
        )
        words = pattern(r"\bsuited[ -]ace").sub("suitedace", words)
        if terms := pattern(_SPACED).sub(_run_together, words).split():
            yield terms


def _run_together(cards: re.Match[str]) -> str:
    return cards[0].replace(" ", "")


def _joined(terms: list[_Term]) -> tuple[Condition, ...]:
    return tuple(condition for term in terms for condition in term.conditions)


def _check_one_pattern(entry: Entry, typed: list[str]) -> None:
    """In hold'em a space separates hands, and here it would ask for both at once."""
    if sum(isinstance(condition, Pattern | Span) for condition in entry.wanted) > 1:
        reason = say("Put a comma between the hands in “{text}”.", text=quoted(" ".join(typed)))
        raise InputError(reason)


def _trait(word: str) -> Trait | None:
    return _WORDS.get(word) or _WORDS.get(word.removesuffix("s") if len(word) > 3 else "")


def _term(text: str, is_excluded: bool) -> _Term:
    if text in GAMES or text in _ANY:
        return _Term((Pattern((), ()),) * is_excluded, GAMES.get(text, 0))
    if trait := _trait(text):
        return _Term((trait,))
    if share := pattern(_SHARE).fullmatch(text):
        return _Term((Best(*sorted(_share(own or "0", text) for own in share.groups())),))
    if pattern(r"[^:@]+[:@][0-9.t]+%?").fullmatch(text):
        reason = say(
            "Omaha ranges take no weights. Leave out the one in “{text}”.", text=quoted(text)
        )
        raise InputError(reason)
    cards = pattern(_CARDS).fullmatch(text)
    size = len(pattern(_CARD).findall(cards[1])) if cards else 0
    # Two cards are a hold'em hand, but `!AA` can mean only one thing.
    if not cards or not (size > 3 or is_excluded) or not (shapes := _shapes(cards)):
        reason = say(
            "“{text}” is not an Omaha hand. Write four or five cards, or a pattern such as "
            "AAxx, KKxx ds, T987+, rundown or 30% !AAxx.",
            text=quoted(text),
        )
        raise InputError(reason)
    conditions: list[Condition] = [shapes[0] if len(shapes) == 1 else Span(shapes)]
    if not (shapes[0].ranks or is_excluded):
        conditions = []
    if suited := cards[2] or cards[5]:
        conditions.append(_WORDS[suited])
    if is_excluded and len(conditions) > 1:
        conditions = [AllOf(tuple(conditions))]
    return _Term(tuple(conditions), size * (size > 3))


def _share(typed: str, term: str) -> float:
    number = typed.replace("t", "10")
    if not pattern(r"[0-9]*\.?[0-9]+").fullmatch(number) or float(number) > 100:
        entry = quoted(term.replace("t", "10"))
        raise InputError(say("“{entry}” is not a share of hands. Use 0% to 100%.", entry=entry))
    return float(number) / 100


def _shapes(cards: re.Match[str]) -> tuple[Pattern, ...]:
    """In a span all the ranks climb together. Empty if they cannot."""
    first, way, last = _pattern(cards[1]), cards[3], cards[4] and _pattern(cards[4])
    if not (way or last):
        return (first,)
    if first.cards or not first.ranks:
        return ()
    ranks = sorted(first.ranks)
    climbs = {
        step: Pattern((), tuple(rank + step for rank in ranks))
        for step in range(-ranks[0], len(RANKS) - ranks[-1])
    }
    end = max(climbs) if way == "+" else min(climbs)
    if last:
        end = min(last.ranks, default=0) - ranks[0]
        if climbs.get(end) != last._replace(ranks=tuple(sorted(last.ranks))):
            return ()
    return tuple(climbs[step] for step in range(min(end, 0), max(end, 0) + 1))


def _pattern(text: str) -> Pattern:
    named = [token for token in pattern(_CARD).findall(text) if token not in "x*"]
    ranks = [RANKS.index(token[0].upper()) for token in named]
    cards = [
        card_of(rank, SUITS.index(t[1])) for rank, t in zip(ranks, named, strict=True) if t[1:]
    ]
    for card in cards:
        if cards.count(card) > 1:
            raise used_twice(card)
    return Pattern(tuple(cards), tuple(ranks))
