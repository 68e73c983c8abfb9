"""The actions of a hand before the flop, as text: `fold/raise 2.2/allin/call`.

>>> from pyapp.poker.table import Table
>>> line = replay_line(Table((20, 20, 20)), read_line("Raise to 2,5 / push", []))
>>> write_line(line.actions), line.unplayed
('raise 2.5/allin', '')
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pyapp.core.errors import InputError, Repair
from pyapp.core.fields import Notes
from pyapp.poker.actions import FOLD, Action
from pyapp.poker.state import State, opening_state
from pyapp.poker.table import Table
from pyapp.reading.lists.writing import number_text
from pyapp.reading.scalars import number
from pyapp.reading.text import pattern, quoted
from pyapp.words import say
from pyapp.words.keywords import fold

MOST_STEPS = 60
EXTRA_POST = "post"
"""A straddle, which a table's fields cannot hold."""
NO_EXTRA_POSTS = say(
    "This hand has a straddle. That changes the order of play and its price, so the solver cannot "
    "judge the hand."
)
WORDS = {
    "fold": "fold フォールド",
    "call": "call check limp コール チェック リンプ",
    "allin": "allin push shove jam オールイン プッシュ",
    "raise": "raise raiseto レイズ",
    EXTRA_POST: "post straddle",
}


class Step(NamedTuple):
    word: str
    total: float
    typed: str


class Line(NamedTuple):
    actions: tuple[Action, ...]
    """As far as they are legal."""
    unplayed: str
    """The first step that is not, as it was typed."""


def read_line(text: str, notes: Notes) -> list[Step]:
    typed = [part.strip() for part in pattern(r"[/／;\n]|,(?!\d)").split(text) if part.strip()]
    if len(typed) > MOST_STEPS:
        raise InputError(say("Give at most {most:count} actions.", most=MOST_STEPS))
    return [_step(part, notes) for part in typed]


def replay_line(table: Table, steps: Sequence[Step]) -> Line:
    state = opening_state(table)
    actions: list[Action] = []
    for step in steps:
        action = _action(state, step) if state.waiting else None
        if action is None or not state.is_legal(action):
            return Line(tuple(actions), step.typed)
        actions.append(action)
        state = state.after(action)
    return Line(tuple(actions), "")


def write_line(actions: Iterable[Action]) -> str:
    """Unlike a node's name, it keeps every digit of a size."""
    return "/".join(
        f"raise {number_text(action.total)}"
        if action.is_aggressive and not action.all_in
        else action.preflop_name
        for action in actions
    )


def _step(typed: str, notes: Notes) -> Step:
    verb, amount = pattern(r"(?s)(\D*)(.*)").findall(typed)[0]
    word = next(
        (word for word, known in WORDS.items() if fold(verb).rstrip("s") in known.split()), ""
    )
    if word == EXTRA_POST:
        raise InputError(NO_EXTRA_POSTS, repairs=[Repair(say("Solve the table without it"), "")])
    if not word or (word == "raise" and not amount):
        reason = say(
            "“{text}” is not an action. Use fold, call, allin, or a raise with its total, as in "
            "fold/raise 2.2/allin.",
            text=quoted(typed),
        )
        raise InputError(reason)
    return Step(word, number(above=0)(amount, notes) if word == "raise" else 0, typed)


def _action(state: State, step: Step) -> Action:
    match step.word:
        case "fold":
            return FOLD
        case "raise":
            return state.raise_to(step.total)
        case "allin" if state.raise_bounds():
            return state.all_in()
    return state.call()
