"""Walks through a solved round of betting, whatever its sizes."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from pyapp.arrays import Floats
from pyapp.poker.actions import FOLD, Action, Kind

MOST_LINES = 20
_MOST_OPEN_LINES = 200

Pair = tuple[float, float]
"""A number for the made hand, and one for the draw."""


CHECK, CALL = Action(Kind.CHECK), Action(Kind.CALL)
"""Only bets and raises carry a total here."""

Line = tuple[Action, ...]


@dataclass(frozen=True)
class Option:
    action: Action
    worth: Pair
    """With best play afterwards, over giving up the pot at the start of the first round."""
    best: bool


class Round(ABC):
    """A solved round. Actions come in the order check, fold, call, then the largest size first."""

    first: int
    worth: Pair

    @abstractmethod
    def options(self, line: Line) -> list[Option]:
        """The actions after `line`. Where any size is allowed, the sizes worth showing."""

    def best(self, line: Line) -> list[Action]:
        """The best actions after a line in which both have played best."""
        return [option.action for option in self.options(line) if option.best]

    @abstractmethod
    def needed(self, line: Line) -> float | None:
        """The equity at which calling the last bet breaks even, if no more betting follows."""

    def player(self, line: Line) -> int:
        """Who acts after `line`."""
        return (self.first + len(line)) % 2


class SizedRound(Round):
    """A round in which the players choose their sizes."""

    amounts: Floats
    called: Floats
    """The made hand's worth if both put in each of `amounts`."""

    @abstractmethod
    def reach(self, amount: float) -> float:
        """The largest raise over `amount`, or the largest bet over 0."""

    @abstractmethod
    def worth_called(self, amount: float) -> float:
        """The made hand's worth if both put in `amount`."""

    def nearest(self, amount: float) -> float:
        """The size closest to `amount` that was solved."""
        return amount


def played_on(played: Round, line: Line) -> tuple[Line, Pair]:
    """The line, played to the end of the round with the best actions, and its worth."""
    worth = played.worth
    if is_over(line):
        options = played.options(line[:-1])
        worth = next(each.worth for each in options if each.action.kind == line[-1].kind)
    while not is_over(line):
        option = next(option for option in played.options(line) if option.best)
        line, worth = (*line, option.action), option.worth
    return line, worth


def is_over(line: Line) -> bool:
    return line == (CHECK, CHECK) or line[-1:] in ((CALL,), (FOLD,))


def last_amounts(line: Line) -> Pair:
    """The total before the last bet or raise, and the total after it."""
    *_, before, after = [0.0, 0.0, *bets_in(line)]
    return before, after


def bet_or_raise(line: Line, amount: float, all_in: bool) -> Action:
    return Action(Kind.RAISE if line and line[-1].total else Kind.BET, amount, all_in)


def best_lines(played: Round, most: int = MOST_LINES) -> list[Line]:
    """The lines in which both play best, shortest first."""
    finished: list[Line] = []
    unfinished: list[Line] = [()]
    while unfinished:
        longer: list[Line] = []
        for line in unfinished[:_MOST_OPEN_LINES]:
            for action in played.best(line):
                (finished if is_over((*line, action)) else longer).append((*line, action))
            if len(finished) >= most:
                return finished[:most]
        unfinished = longer
    return finished


def explore_tree(played: Round, main: Line, rows: int) -> dict[Line, Sequence[Option]]:
    """The options along `main`, then at the decisions reached by the fewest mistakes.

    It stops at about `rows` options in all.
    """
    tree: dict[Line, Sequence[Option]] = {}
    waiting: list[tuple[int, int, Line]] = [(-1, 0, ())]
    while waiting and (rows > 0 or waiting[0][0] < 0):
        mistakes, length, line = heapq.heappop(waiting)
        tree[line] = played.options(line)
        rows -= len(tree[line])
        for option in tree[line]:
            longer = (*line, option.action)
            if not is_over(longer):
                count = -1 if longer == main[: length + 1] else max(mistakes, 0) + (not option.best)
                heapq.heappush(waiting, (count, length + 1, longer))
    return tree


def bets_in(line: Line) -> list[float]:
    return [action.total for action in line if action.total]
