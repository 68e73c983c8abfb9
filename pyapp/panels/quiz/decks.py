"""Numbered questions. The same deck always gives the same question for a number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from zlib import crc32

import numpy as np

from pyapp.arrays import Floats
from pyapp.panels.quiz.questions import Question, Spot
from pyapp.words import Message

LONGEST_ROUND = 20


@dataclass(frozen=True)
class Deck:
    mark: int
    """A checksum of what the questions come from. A drill of another deck starts afresh."""
    question: Callable[[int], Question]
    size: int | None = None
    """None if it is endless."""
    is_solved: Callable[[int], bool] = lambda _number: True


def deck_of(questions: Sequence[Question]) -> Deck:
    """These questions in order, such as a review's mistakes."""
    hands = [question.spot.evs[:, question.hand] for question in questions]
    return Deck(_mark(hands), questions.__getitem__, len(questions))


def spot_deck(spot: Spot, reasons: Callable[[int], Sequence[Message]]) -> Deck:
    """Endless hands at one decision, in rounds within which none comes twice."""
    mark = _mark([spot.evs])
    length = min(LONGEST_ROUND, int(np.count_nonzero(spot.interest)) // 6 + 1)

    def question(number: int) -> Question:
        order = shuffled(spot.interest, Random(f"{mark} {number // length}"))
        hand = order[number % length]
        return Question(spot, hand, reasons(hand))

    return Deck(mark, question)


def shuffled(weights: Floats, random: Random) -> list[int]:
    """The indexes as if drawn one by one, each in proportion to its weight. Zeros come last."""
    waits = -np.log([1 - random.random() for _ in weights])
    delays = np.divide(waits, weights, out=np.full(len(weights), np.inf), where=weights > 0)
    order: list[int] = delays.argsort(kind="stable").tolist()
    return order


def _mark(arrays: Sequence[Floats]) -> int:
    """Rounded, so that every device agrees."""
    return crc32(b"".join((array.round(3) + 0.0).tobytes() for array in arrays))
