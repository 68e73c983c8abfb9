"""The seats, what they post, who can decide anything, and where the chips go.

Seats are in order of action, so the blinds are last. Each posts the ante, then the blind, then
the big-blind ante, as far as their stack goes.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.poker.table import CRUMB

MOST_SEATS = 10
LAST_SEATS = ("LJ", "HJ", "CO", "BTN", "SB", "BB")


class Spot(NamedTuple):
    """A decision: whether to push when `seat` is the pusher, and otherwise whether to call."""

    seat: int
    pusher: int

    @property
    def is_push(self) -> bool:
        return self.seat == self.pusher


@dataclass(frozen=True)
class Blinds:
    small: float = 0.5
    big: float = 1
    ante: float = 0
    big_blind_ante: float = 0


def seat_names(seats: int) -> tuple[str, ...]:
    """
    >>> seat_names(2), seat_names(8)[:3]
    (('SB', 'BB'), ('UTG', 'UTG+1', 'LJ'))
    """
    early = (f"UTG+{seat}" if seat else "UTG" for seat in range(seats - len(LAST_SEATS)))
    return (*early, *LAST_SEATS[-seats:])


@dataclass(frozen=True)
class Table:
    """At most one seat may be all-in from posting."""

    stacks: Floats
    blinds: Blinds

    @property
    def seats(self) -> int:
        return len(self.stacks)

    @cached_property
    def antes(self) -> Floats:
        return np.minimum(self.stacks, self.blinds.ante)

    @cached_property
    def posted_blinds(self) -> Floats:
        due = np.zeros(self.seats)
        due[-2:] = self.blinds.small, self.blinds.big
        return np.minimum(self.stacks - self.antes, due)

    @cached_property
    def dead(self) -> Floats:
        """The big-blind ante, which nobody has to match."""
        due = np.zeros(self.seats)
        due[-1] = self.blinds.big_blind_ante
        return np.minimum(self.stacks - self.antes - self.posted_blinds, due)

    @cached_property
    def posted(self) -> Floats:
        return self.antes + self.posted_blinds + self.dead

    @cached_property
    def all_in(self) -> tuple[int, ...]:
        """The seats that posting leaves with nothing."""
        return tuple(np.flatnonzero(self.stacks - self.posted <= CRUMB * self.stacks).tolist())

    @cached_property
    def last_in(self) -> tuple[int, ...]:
        """If nobody pushes: the big blind, or a seat all-in and a blind that covers it."""
        small, big = self.seats - 2, self.seats - 1
        if big not in self.all_in:
            return (*self.all_in, big)
        covered = self.posted_blinds[big] - self.posted_blinds[small] <= CRUMB * self.stacks[big]
        return (small, big) if covered else (big,)

    @cached_property
    def pushers(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.seats) if seat not in self.last_in)

    def callers(self, pusher: int) -> tuple[int, ...]:
        """Who may call, in order. A seat that is all-in is the one caller of every push."""
        return self.all_in or tuple(range(pusher + 1, self.seats))

    @cached_property
    def spots(self) -> dict[str, Spot]:
        """By name: each push, followed by the answers to it."""
        names = seat_names(self.seats)
        spots = {}
        for pusher in self.pushers:
            spots[names[pusher]] = Spot(pusher, pusher)
            for seat in () if self.all_in else self.callers(pusher):
                spots[f"{names[seat]} v {names[pusher]}"] = Spot(seat, pusher)
        return spots

    def settle(self, ranks: Mapping[int, int]) -> Floats:
        """The chips that each seat wins or loses if these seats are all-in and the rest fold.

        The higher rank wins. A seat wins from each other seat no more than it put in itself, and
        what no seat in the hand has matched goes back.
        """
        bets: list[float] = (self.antes + self.posted_blinds).tolist()
        for seat in ranks:
            bets[seat] = float(self.stacks[seat] - self.dead[seat])
        won: list[float] = (-self.dead).tolist()
        pot, level = float(self.dead.sum()), 0.0
        left = sorted(ranks, key=bets.__getitem__)
        while left:
            # No layer is deeper than the second largest bet, which keeps a huge stack exact.
            top = min(bets[left[0]], sorted(bets)[-2])
            for seat, bet in enumerate(bets):
                part = max(min(bet, top) - level, 0)
                won[seat] -= part
                pot += part
            best = max(ranks[seat] for seat in left)
            winners = [seat for seat in left if ranks[seat] == best]
            for seat in winners:
                won[seat] += pot / len(winners)
            pot, level, left = 0.0, top, left[1:]
        return np.array(won)
