"""The play of a hand, line by line: who posts, acts or shows what, by a site's patterns."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple, get_args

from pyapp.poker.state import PREFLOP
from pyapp.reading.histories.chips import NUMBER, chips_of
from pyapp.reading.histories.endings import RESULTS, add_result, add_summary_line
from pyapp.reading.histories.language import Language
from pyapp.reading.histories.seats import LONGEST_LINE
from pyapp.reading.histories.site import Site
from pyapp.reading.histories.spelled_cards import cards_in
from pyapp.reading.histories.transcript import BEFORE_THE_DEAL, POSTS, Action, Transcript, Verb
from pyapp.reading.text import narrow, pattern

_ROUNDS = {"hole": 0, "down": 0, "pre": 0, "flop": 1, "turn": 2, "river": 3}
_ACTION_VERBS = frozenset(get_args(Verb))
_NEXT_HAND = r"(?i).{0,30}\b(?:hand|game) ?(?:#|no :)"

Names = dict[str, list[tuple[str, int]]]
"""Each name and its seat, by the name's first word."""


class _Words(NamedTuple):
    """What follows a player's name."""

    verb: Any
    amount: float | None
    is_total: bool
    all_in: bool
    text: str
    """In English."""


def transcribe_play(
    hand: Transcript, site: Site, play: str, language: Language | None = None
) -> None:
    names = _by_first_word(seat.name for seat in hand.seats)
    street = pattern(site.street).match
    round, is_over, dealt = BEFORE_THE_DEAL, False, set()
    play = pattern(site.line_start).sub("\n", _spaced(play)) if site.line_start else _spaced(play)
    for line in play.split("\n"):
        if is_over and line.startswith("Seat "):
            add_summary_line(hand, line, language)
            continue
        seat, rest = _seat_named(names, line.removeprefix(site.before_name))
        if seat is None and site.before_name:
            seat, rest = _seat_named(names, line)
        if seat is not None and (words := _words(site, rest, language)):
            if words.verb in _ACTION_VERBS:
                if round == BEFORE_THE_DEAL and _follows_the_deal(hand, words.verb):
                    round = PREFLOP
                if not is_over:
                    hand.actions.append(Action(round, seat, *words[:4]))
            elif _add_remark(hand, seat, words):
                dealt.add(seat)
            continue
        line = language.english_start(line) if language else line
        if line.startswith(site.dealt_to):
            seat, rest = _seat_named(names, line[len(site.dealt_to) :])
            if seat is not None and rest and (cards := cards_in(rest)):
                hand.cards[seat] = hand.cards.get(seat, []) + cards
                dealt.add(seat)
        elif marked := street(line):
            name = marked[1].lower()
            is_over = is_over or name not in _ROUNDS
            round = _ROUNDS.get(name, round)
            # Unibet deals the rest of the board after it has marked the showdown.
            if _ROUNDS.get(name) and (not is_over or len(hand.board) == (0, 3, 4)[round - 1]):
                hand.board += cards_in(line[marked.end() :])[-3 if name == "flop" else -1 :]
        elif line.startswith("Board"):
            hand.board = max(hand.board, cards_in(line), key=len)
        elif not site.name and pattern(_NEXT_HAND).match(line) and hand.actions:
            break
        elif is_over:
            add_summary_line(hand, line, language)
    tagged = next((at for at, seat in enumerate(hand.seats) if seat.is_hero), None)
    named = (at for at, seat in enumerate(hand.seats) if pattern(site.hero).match(seat.name))
    hand.hero = dealt.pop() if len(dealt) == 1 else next(named, None)
    hand.hero = hand.hero if tagged is None else tagged


def _follows_the_deal(hand: Transcript, verb: str) -> bool:
    """Not every site marks the deal. An all-in before the big blind is a post."""
    if verb == "allin":
        return any(action.verb == "big" for action in hand.actions)
    return verb not in POSTS


def _add_remark(hand: Transcript, seat: int, words: _Words) -> bool:
    """Whether it deals cards that can be seen."""
    text = words.text
    if words.verb == "dealt" and (cards := cards_in(text)):
        hand.cards[seat] = hand.cards.get(seat, []) + cards
        return True
    if "Collects: " in text:
        add_result(hand, seat, "wins", text.partition("Collects: ")[2])
    if words.verb == "shows" and len(cards := cards_in(text.partition("]")[0])) == 2:
        hand.cards.setdefault(seat, cards)
    elif words.verb in RESULTS:
        add_result(hand, seat, words.verb, text)
    elif words.verb == "button":
        hand.button = hand.seats[seat].number
    elif words.verb == "out":
        hand.seats[seat] = hand.seats[seat]._replace(is_out=True)
    elif words.verb == "both" and words.amount:
        big = next((action.amount for action in hand.actions if action.verb == "big"), None)
        live = min(big or words.amount, words.amount)
        hand.actions.append(Action(BEFORE_THE_DEAL, seat, "post", live))
        hand.actions.append(Action(BEFORE_THE_DEAL, seat, "dead", words.amount - live))
    return False


def _spaced(text: str) -> str:
    """With single spaces, and no line indented or quoted."""
    text = narrow(text)
    if any(mark in text for mark in ("  ", "\n ", ">", "\t")):
        return "\n".join(" ".join(line.lstrip(" \t>").split()) for line in text.split("\n"))
    return text


def _by_first_word(names: Iterable[str]) -> Names:
    found: Names = {}
    for seat, name in enumerate(_spaced("\n".join(names)).split("\n")):
        namesakes = found.setdefault(name.partition(" ")[0].rstrip(":"), [])
        namesakes.append((name, seat))
        if len(namesakes) > 1:
            # The longest name first, since `Ann` also starts the lines of `Ann Lee`.
            namesakes.sort(key=lambda pair: -len(pair[0]))
    return found


def _seat_named(names: Names, line: str) -> tuple[int | None, str]:
    """The seat whose name starts the line, and the rest of the line."""
    for name, seat in names.get(line.partition(" ")[0].rstrip(":"), ()):
        if line.startswith(name) and line[len(name) : len(name) + 1] in " :":
            return seat, line[len(name) :]
    return None, ""


@cache
def _verbs(site: Site) -> re.Pattern[str]:
    either = "|".join(f"(?P<{verb}>{words})" for verb, words in site.verbs.items())
    return re.compile(f"{site.after_name}(?:{either})")


@lru_cache(maxsize=512)
def _words(site: Site, text: str, language: Language | None) -> _Words | None:
    text = language.english(text[:LONGEST_LINE]) if language else text[:LONGEST_LINE]
    lowered = text.lower()
    found = _verbs(site).match(lowered)
    if not found:
        return None
    amounts = pattern(NUMBER).findall(text)
    says_total = " to " in lowered
    amount = chips_of(amounts[-1 if says_total else 0]) if amounts else None
    is_total = says_total or found.lastgroup in site.totals
    all_in = bool(pattern(r"all[- ]?in").search(lowered))
    return _Words(found.lastgroup, amount, is_total, all_in, text)
