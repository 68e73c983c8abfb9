"""How far the user is, as the focus holds it. A link may have any text at all there."""

from typing import NamedTuple

from pyapp.core.tool import Focus
from pyapp.panels.quiz import drill

PLACE, LOOK = "place", "look"
"""In the focus. `LOOK` is the decision on show once the hand is over."""
MOST_PARTS, MOST_DIGITS = 24, 12


class Place(NamedTuple):
    number: int = 0
    """The hand's."""
    choices: tuple[int, ...] = ()

    def after(self, choice: int) -> "Place":
        return Place(self.number, (*self.choices, choice))

    def written(self, mark: int) -> str:
        return ".".join(map(str, (mark, self.number, *self.choices)))


class Score(NamedTuple):
    """It has the key of a drill, which a copied link leaves out."""

    answers: int = 0
    right: int = 0
    lost: int = 0
    """In thousandths of a big blind."""

    def after(self, is_right: bool, lost: float) -> "Score":
        return Score(self.answers + 1, self.right + is_right, self.lost + round(1000 * lost))

    def written(self, mark: int) -> str:
        return ".".join(map(str, (mark, *self)))


def place_in(text: str, mark: int) -> Place:
    """
    >>> place_in("7.2.1.0", 7), place_in("8.2.1.0", 7)
    (Place(number=2, choices=(1, 0)), Place(number=0, choices=()))
    """
    number, *choices = _numbers(text, mark) or [0]
    return Place(number, tuple(choices))


def score_in(focus: Focus, mark: int) -> Score:
    parts = _numbers(focus.get(drill.KEY, ""), mark)
    return Score(*parts) if len(parts) == 3 and parts[1] <= parts[0] else Score()


def _numbers(text: str, mark: int) -> list[int]:
    own, *parts = text.split(".", MOST_PARTS)
    is_sound = all(part.isdecimal() and len(part) <= MOST_DIGITS for part in parts)
    return [*map(int, parts)] if own == str(mark) and is_sound else []
