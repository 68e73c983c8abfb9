"""The verdict on a played decision that was opened from a review."""

from collections.abc import Iterator

from pyapp.arrays import Floats
from pyapp.cards.deck import NAMES, Cards, names_of, symbols_of
from pyapp.games.grading import Grade
from pyapp.games.postflop.lines import Line
from pyapp.games.postflop.margins import margins
from pyapp.games.postflop.played import RANGE_ERROR, Decision, played_decision
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.wording import action_label
from pyapp.panels.preflop_words import GRADES, UNCLEAR
from pyapp.view.blocks import Notice
from pyapp.words import say

KEY = "played"
"""In the focus."""


def played_text(player: int, cards: Cards, line: Line, is_odd: bool) -> str:
    return f"{player};{names_of(cards)};{'/'.join(line)};{'odd' * is_odd}"


def decision_at(place: Place) -> Decision | None:
    """If the decision on show is one of the user's. A link may have any text at all."""
    player, names, steps, odd, *_ = f"{place.focus.get(KEY, '')};;;".split(";")
    line, count = tuple(steps.split("/")), len(place.line)
    cards = tuple(NAMES.index(name) for name in (names[:2], names[2:]) if name in NAMES)
    is_own = (
        player == str(place.reached.player) and len(set(cards)) == 2 and not place.hands.is_omaha
    )
    if not (is_own and place.is_solved and line[:count] == place.line and line[count:]):
        return None
    return played_decision(place.solution.lines, line[: count + 1], cards, bool(odd))


def margins_at(place: Place) -> Floats:
    """`[action, hand]`. Ranges are as given, unless they were guessed for a played hand."""
    error = RANGE_ERROR if place.focus.get(KEY) else 0.0
    if decision := decision_at(place):
        error = decision.range_error
    return margins(place.analysis, place.node, error)


def played_verdict(place: Place) -> Iterator[Notice]:
    if (decision := decision_at(place)) is None:
        return
    cards = symbols_of(place.hands.cards[decision.hand].tolist())
    action, grade = action_label(decision.node.actions[decision.taken]), decision.grade
    if grade is Grade.BEST:
        yield Notice(
            say("Your “{action}” with {cards} is well played.", action=action, cards=cards), "good"
        )
        return
    text = say(
        "Your “{action}” with {cards} loses {loss:money} in {unit}: {verdict}.",
        action=action,
        cards=cards,
        loss=decision.loss,
        unit=place.policy.stakes.unit,
        verdict=UNCLEAR if decision.is_unclear else GRADES[grade],
    )
    yield Notice(text, "warning" if grade is Grade.MISTAKE and not decision.is_unclear else "info")
