"""How far the user is through a deck: the score, and the misses that are to come back."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from pyapp.core.tool import Focus

KEY = "drill"
"""In the focus."""
GAP = 3
"""Other questions between a miss and its return."""
MOST_MISSES = 12
"""Past this many waiting, the oldest is dropped."""
LARGEST = 10**12


class Miss(NamedTuple):
    number: int
    due: int
    """The turn from which it is asked again."""


@dataclass(frozen=True)
class Drill:
    mark: int
    """The deck's."""
    number: int = 0
    """The question on show."""
    dealt: int = 1
    """How many different questions have been shown."""
    turn: int = 0
    """How many have been answered and left behind."""
    right: int = 0
    lost: int = 0
    """In thousandths of the yardstick."""
    is_repeat: bool = False
    answer: int | None = None
    misses: tuple[Miss, ...] = ()

    @property
    def answered(self) -> int:
        return self.turn + (self.answer is not None)

    def after_answer(self, action: int, is_right: bool, cost: float) -> "Drill":
        missed = () if is_right else (Miss(self.number, self.turn + 1 + GAP),)
        return replace(
            self,
            answer=action,
            right=self.right + is_right,
            lost=self.lost + round(1000 * cost),
            misses=(*self.misses, *missed)[-MOST_MISSES:],
        )

    def following(self, size: int | None) -> "Drill":
        """A miss that is due, but never two running while there are new questions."""
        moved = replace(self, turn=self.turn + 1, answer=None)
        has_new = size is None or self.dealt < size
        is_due = self.misses and self.misses[0].due <= moved.turn and not self.is_repeat
        if is_due or (self.misses and not has_new):
            return replace(
                moved, number=self.misses[0].number, is_repeat=True, misses=self.misses[1:]
            )
        return replace(moved, number=self.dealt, dealt=self.dealt + 1, is_repeat=False)

    def written(self) -> str:
        """
        >>> Drill(7).after_answer(1, False, 0.25).written()
        '7.0.1.0.0.250.0.2.0.4'
        """
        answer = 0 if self.answer is None else self.answer + 1
        counts = [self.mark, self.number, self.dealt, self.turn, self.right, self.lost]
        misses = [part for miss in self.misses for part in miss]
        return ".".join(map(str, [*counts, int(self.is_repeat), answer, *misses]))


def drill_in(focus: Focus, mark: int) -> Drill:
    """A new drill, unless the focus holds a sound one of this deck."""
    try:
        parts = [int(part) for part in focus.get(KEY, "").split(".", 8 + 2 * MOST_MISSES)]
        own, number, dealt, turn, right, lost, is_repeat, answer, *waiting = parts
        misses = tuple(Miss(*pair) for pair in zip(waiting[::2], waiting[1::2], strict=True))
    except ValueError:
        return Drill(mark)
    chosen = answer - 1 if answer else None
    drill = Drill(mark, number, dealt, turn, right, lost, bool(is_repeat), chosen, misses)
    is_sound = (
        all(0 <= part < LARGEST for part in parts)
        and all(each < dealt for each in (number, *waiting[::2]))
        and right <= drill.answered
    )
    return drill if own == mark and is_sound else Drill(mark)
