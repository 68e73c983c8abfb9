"""Long work is a generator that pauses at least every 50 ms and returns its answer."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Steps = Generator[float, None, T]
"""Work that yields the fraction done."""


def finish(work: Generator[object, None, T]) -> T:
    """Run work to its end."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            answer: T = end.value
            return answer


def within(start: float, stop: float, work: Steps[T]) -> Steps[T]:
    """Work that is the part from `start` to `stop` of a larger whole."""
    while True:
        try:
            yield start + (stop - start) * next(work)
        except StopIteration as end:
            answer: T = end.value
            return answer
