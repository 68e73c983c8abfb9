"""The board and the betting after the flop of a pasted hand, as one text.

Preflop has no field for these, so they wait in its focus until "Solve the flop" takes them on.
"""

import math
from dataclasses import replace

from pyapp.cards.deck import NAMES, names_of
from pyapp.forms.heads_up_pot import HeadsUpPot
from pyapp.poker.actions import Action, Kind
from pyapp.poker.hand import Hand
from pyapp.poker.state import PREFLOP

MOST_ACTIONS = 60


def later_text(hand: Hand | None, played: str) -> str:
    """`played` is the text of the actions before the flop, to which the rest belongs."""
    if hand is None or len(hand.board) < 3:
        return ""
    actions = "/".join(move.action.name for move in hand.moves if move.round > PREFLOP)
    return f"{played};{names_of(hand.board)};{actions}"


def with_later(pot: HeadsUpPot, text: str, played: str) -> HeadsUpPot:
    """A link may have any text at all there, so what does not fit is left out."""
    try:
        before, cards, actions = text.split(";")
        board = tuple(NAMES.index(cards[at : at + 2]) for at in range(0, len(cards), 2))
        steps = [name.partition(" ") for name in actions.split("/")[:MOST_ACTIONS] if name]
        moves = tuple(Action(Kind(kind), float(total or 0)) for kind, _, total in steps)
    except ValueError:
        return pot
    fits = before == played and len(set(board)) == len(board) and len(board) in (3, 4, 5)
    is_finite = all(math.isfinite(move.total) for move in moves)
    return replace(pot, board=board, played=moves) if fits and is_finite else pot
