"""The hands to come, and how much work they are given."""

from dataclasses import dataclass, replace
from math import comb

from pyapp.poker.table import Blinds

MOST_SECONDS = 600
MOST_OUTCOMES = 400_000
"""Of one hand's tables together, which bounds the memory."""
ENOUGH_TABLES = {2: 60, 3: 300, 4: 1500}
"""By the seats: so many tables cover every way to share the chips."""
SECONDS_A_HAND = (4, 1.6, 20)
"""When looking one, two, or more hands ahead."""


@dataclass(frozen=True)
class Level:
    blinds: Blinds
    after: int
    """How many hands are played before it starts."""


@dataclass(frozen=True)
class Horizon:
    hands: int
    blinds: Blinds
    next_level: Level | None = None

    def blinds_at(self, hand: int) -> Blinds:
        """Hands count from 0."""
        level = self.next_level
        return level.blinds if level and hand >= level.after else self.blinds

    def after_this_hand(self) -> "Horizon":
        """As many hands, with the next level one hand nearer."""
        level = self.next_level
        return replace(self, next_level=level and replace(level, after=level.after - 1))

    def most_tables(self, seats: int) -> int:
        """How many tables are solved for each hand. The rest borrow from the nearest."""
        affordable = int(SECONDS_A_HAND[min(self.hands, 3) - 1] / table_seconds(seats))
        most = min(affordable, MOST_OUTCOMES // outcome_count(seats))
        return min(most, ENOUGH_TABLES.get(seats, most))

    def seconds(self, seats: int, tables: int, has_field: bool) -> float:
        """In a browser, starting from so many tables. A field makes each outcome dearer."""
        each = table_seconds(seats) + has_field * 2e-5 * seats * outcome_count(seats)
        seconds, most = 0.0, self.most_tables(seats)
        for _ in range(self.hands):
            tables = min(tables, most)
            seconds += 0.3 + tables * each
            tables *= outcome_count(seats)
        return seconds

    def deepest(self, seats: int, tables: int, has_field: bool) -> int:
        """The most hands, up to its own, that fit in `MOST_SECONDS`."""
        low, high = 0, min(self.hands, 4 * MOST_SECONDS)
        while low < high:
            middle = (low + high + 1) // 2
            fits = replace(self, hands=middle).seconds(seats, tables, has_field) <= MOST_SECONDS
            low, high = (middle, high) if fits else (low, middle - 1)
        return low


def outcome_count(seats: int) -> int:
    """A lone seat wins; two win, lose or tie; three finish in one of six orders."""
    return seats + 3 * comb(seats, 2) + 6 * comb(seats, 3)


def table_seconds(seats: int) -> float:
    return outcome_count(seats) * (5e-5 + 2e-8 * 2.0**seats)
