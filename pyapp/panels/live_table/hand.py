"""The user's cards and the actions so far, as the rules see them."""

from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from pyapp.cards.ranges import CLASSES
from pyapp.core.errors import InputError
from pyapp.core.fields import Texts
from pyapp.forms.table import CARDS, Holding
from pyapp.poker.actions import Action
from pyapp.poker.state import State, opening_state
from pyapp.poker.table import Table
from pyapp.reading.notation.lines import read_line, replay_line

RANKS = "AKQJT98765432"


class Betting(NamedTuple):
    actions: tuple[Action, ...]
    states: list[State]
    """Before each action, and after the last."""
    unplayed: str
    """The first step that does not fit the table."""


def read_betting(table: Table, texts: Texts) -> Betting:
    line = replay_line(table, read_line(texts.get("played", ""), []))
    states = accumulate(line.actions, State.after, initial=opening_state(table))
    return Betting(line.actions, [*states], line.unplayed)


def holding_in(text: str) -> Holding | None:
    with suppress(InputError):
        return CARDS.read(text, [])
    return None


def ranks_in(text: str) -> str:
    """The ranks of a whole hand, or those tapped so far.

    >>> ranks_in("Jh As"), ranks_in("K"), ranks_in("what")
    ('AJ', 'K', '')
    """
    if holding := holding_in(text):
        return CLASSES[holding.hand][:2]
    ranks = text.strip().upper()
    return ranks if len(ranks) <= 2 and all(rank in RANKS for rank in ranks) else ""


def with_rank(text: str, rank: str) -> str:
    """A third rank starts a new hand.

    >>> with_rank("", "9"), with_rank("9", "K"), with_rank("K9s", "2")
    ('9', 'K9', '2')
    """
    ranks = ranks_in(text)
    return "".join(sorted(ranks + rank, key=RANKS.index)) if len(ranks) == 1 else rank
