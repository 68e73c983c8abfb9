"""Long work is a generator that pauses at least every 50 ms and returns its answer."""

from collections.abc import Callable, Generator
from typing import TypeVar

R = TypeVar("R")
S = TypeVar("S")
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


def relayed(work: Generator[R, None, T], retell: Callable[[R], S]) -> Generator[S, None, T]:
    """The same work and answer, with each of its reports passed through `retell`."""
    while True:
        try:
            report = next(work)
        except StopIteration as end:
            answer: T = end.value
            return answer
        yield retell(report)


def within(start: float, stop: float, work: Steps[T]) -> Steps[T]:
    """Work that is the part from `start` to `stop` of a larger whole."""
    return relayed(work, lambda done: start + (stop - start) * done)
