"""Two known hands in a pot, as one tool hands them to another."""

from dataclasses import dataclass

from pyapp.cards.deck import Cards
from pyapp.forms.heads_up_pot import HeadsUpPot


@dataclass(frozen=True)
class OpenHands:
    hands: tuple[Cards, Cards]
    """In hold'em or Omaha, in the order of the pot's stacks."""
    pot: HeadsUpPot
    """The board, the chips and the stakes."""
