"""How far future hands move each stack's worth from plain ICM.

Call that the shift. With no hands to come it is 0. Otherwise the next hand is solved with each
outcome worth its ICM plus its own shift, and the shift is the mean worth less the ICM before it.

A shift is small beside ICM, and changes slowly with the stacks. So each hand solves only its
likeliest tables. Any other keeps its own exact ICM, and borrows the shift of the nearest.

Shifts and worths are `[part, table, seat]`, where the parts are prizes and bounties.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pyapp.arrays import Flags, Floats, Indexes
from pyapp.cards.preflop import HANDS
from pyapp.games.future.hand_groups import hand_groups
from pyapp.games.future.horizon import Horizon, outcome_count, table_seconds
from pyapp.games.future.merging import merged
from pyapp.games.future.outcomes import settle_all, usual_chances
from pyapp.games.future.solver import Tables
from pyapp.poker.table import Blinds
from pyapp.steps import Steps, within
from pyapp.tournament.icm import NOBODY, Tournament, outcome_equities, rank_knocked_out

GROUPS, ITERATIONS = 40, 40
FINE_ITERATIONS = 120
FINE_COST = 30
"""A table solved finely, with all 169 hands, takes as long as this many others."""
FINE_SECONDS = 0.12
"""Spent in that way on each hand's likeliest tables."""
OUTCOMES_IN_A_BATCH = 8192


@dataclass(frozen=True)
class Seats:
    """Many tables, each in order of action. A seat with no chips is out."""

    stacks: Floats
    heads: Floats
    """`[table, seat]`: the bounties."""
    pools: Floats
    """`[table]`: the bounties still to be won."""
    chances: Floats
    """`[table]`: roughly how likely each is."""

    def __getitem__(self, tables: Indexes | slice) -> "Seats":
        return Seats(*(array[tables] for array in vars(self).values()))


@dataclass(frozen=True)
class Borrowing:
    """Where some tables' shifts come from, among those solved with the same number of seats."""

    tables: Indexes
    seats: Indexes
    """`[table, k]`: the seat that acts `k`th in the next hand."""
    lenders: Indexes


@dataclass(frozen=True)
class Hand:
    """One of the hands to come. The keys are how many seats are dealt in."""

    blinds: Blinds
    solved: dict[int, Seats]
    borrowings: list[dict[int, Borrowing]]
    """For each batch of the tables that lead to it."""


@dataclass(frozen=True)
class Lookahead:
    horizon: Horizon
    tournament: Tournament
    others: Floats
    """Listed stacks that are not at the table. Like the unlisted ones, they stay as they are."""

    def shifts(self, start: Seats, moves_button: bool) -> Steps[Floats]:
        """With `moves_button`, `start` is how a hand has just ended."""
        hands: list[Hand] = []
        count, most = self.horizon.hands, self.horizon.most_tables(start.stacks.shape[1])
        sources = [start]
        for number in range(count):
            if hands:
                sources = []
                for tables in _batches(hands[-1].solved):
                    sources.append(self._played(tables, hands[-1].blinds)[0])
                    yield 0.1 * number / count
            choosing = self._chosen(sources, number, moves_button or number > 0, most)
            hands.append((yield from within(0.1 * number / count, 0.1 * number / count, choosing)))
        work = [sum(map(_seconds, _batches(hand.solved))) for hand in hands]
        done, scale = 0.1, 0.9 / (sum(work) or 1)
        later: dict[int, Floats] = {}
        for number in reversed(range(count)):
            found: dict[int, list[Floats]] = {}
            for index, tables in enumerate(_batches(hands[number].solved)):
                borrowing = hands[number + 1].borrowings[index] if number + 1 < count else {}
                seats = tables.stacks.shape[1]
                is_fine = seats not in found and _fine_count(hands[number].solved, seats) > 0
                solving = self._solved(tables, hands[number].blinds, borrowing, later, is_fine)
                before, done = done, done + scale * _seconds(tables)
                found.setdefault(seats, []).append((yield from within(before, done, solving)))
            later = {seats: np.concatenate(parts, axis=1) for seats, parts in found.items()}
        return _borrowed(start, hands[0].borrowings[0], later)

    def _chosen(self, sources: list[Seats], number: int, moves: bool, most: int) -> Steps[Hand]:
        blinds = self.horizon.blinds_at(number)
        arriving: dict[int, list[tuple[int, Indexes, Indexes, Seats]]] = {}
        for index, source in enumerate(sources):
            yield 0
            for rows, order in _next_orders(source.stacks > 0, moves):
                dealt_in = Seats(
                    source.stacks[rows[:, None], order],
                    source.heads[rows[:, None], order],
                    source.pools[rows],
                    source.chances[rows],
                )
                arriving.setdefault(order.shape[1], []).append((index, rows, order, dealt_in))
        hand = Hand(blinds, {}, [{} for _ in sources])
        joined = {seats: _joined([part[3] for part in parts]) for seats, parts in arriving.items()}
        claims = {seats: float(tables.chances.sum()) ** 0.5 for seats, tables in joined.items()}
        for seats, tables in joined.items():
            cheaper = table_seconds(max(joined)) / table_seconds(seats)
            allowed = most * claims[seats] / sum(claims.values()) * cheaper
            allowed = min(max(int(allowed), 8), self.horizon.most_tables(seats))
            chosen, lenders = yield from merged(_points(tables, blinds), tables.chances, allowed)
            kept, chances = tables[chosen], np.bincount(lenders, tables.chances, len(chosen))
            heads = self._heads(kept, seats)
            hand.solved[seats] = Seats(kept.stacks, heads, kept.pools, chances.astype(np.float64))
            for index, rows, order, _ in arriving[seats]:
                hand.borrowings[index][seats] = Borrowing(rows, order, lenders[: len(order)])
                lenders = lenders[len(order) :]
        return hand

    def _heads(self, tables: Seats, seats: int) -> Floats:
        """Mystery bounties are shared out afresh for each hand."""
        bounties = self.tournament.bounties
        if not (bounties and bounties.mystery_from):
            return tables.heads
        left = seats + np.count_nonzero(self.others) + self.tournament.unlisted
        return np.outer(tables.pools, np.full(seats, (left <= bounties.mystery_from) / left))

    def _played(self, tables: Seats, blinds: Blinds) -> tuple[Seats, Floats, Flags]:
        """A table for each outcome of each, the bounty cash won there, and who had no choice."""
        seats = tables.stacks.shape[1]
        settled, outcomes = settle_all(tables.stacks, blinds), outcome_count(seats)
        left = settled.left.reshape(-1, seats)
        heads, cash = tables.heads.repeat(outcomes, axis=0), np.zeros(left.shape)
        if bounties := self.tournament.bounties:
            rows, losers = np.nonzero(left == 0)
            winners = settled.beaten_by.reshape(-1, seats)[rows, losers]
            np.add.at(cash, (rows, winners), heads[rows, losers])
            heads += (1 - bounties.paid) * cash
            cash *= bounties.paid
        pools = tables.pools.repeat(outcomes) - cash.sum(axis=1)
        chances = np.outer(tables.chances, usual_chances(seats)).ravel()
        return Seats(left, heads, pools, chances), cash, settled.forced

    def _solved(
        self,
        tables: Seats,
        blinds: Blinds,
        borrowing: dict[int, Borrowing],
        later: dict[int, Floats],
        is_fine: bool,
    ) -> Steps[Floats]:
        count, seats = tables.stacks.shape
        after, cash, forced = self._played(tables, blinds)
        worths = yield from within(0, 0.2, self._plain(after))
        before = tables.stacks.repeat(outcome_count(seats), axis=0)
        rank_knocked_out(before, after.stacks, worths[0], self.tournament, self.others)
        worths[1] += cash
        worths = (worths + _borrowed(after, borrowing, later)).reshape(2, count, -1, seats)
        solver = Tables(worths[0] + worths[1], forced, hand_groups(HANDS if is_fine else GROUPS))
        iterations = FINE_ITERATIONS if is_fine else ITERATIONS
        chances = yield from within(0.2, 1, solver.solve(iterations))
        means: Floats = np.einsum("to,ptos->pts", chances, worths)
        return means - (yield from within(1, 1, self._plain(tables)))

    def _plain(self, tables: Seats) -> Steps[Floats]:
        prizes = yield from outcome_equities(tables.stacks, self.tournament, self.others)
        chips = float(tables.stacks[0].sum()) + self.tournament.chips(self.others)
        return np.stack([prizes, tables.stacks * (tables.pools / chips)[:, None]])


def shifts_now(
    stacks: Floats, seated: Indexes, tournament: Tournament, horizon: Horizon
) -> Steps[Floats]:
    """`[part, player]`. `seated` have chips, and are in order of action for the first hand."""
    shifts = np.zeros((2, len(stacks)))
    heads = tournament.bounties.heads[seated] if tournament.bounties else np.zeros(len(seated))
    start = Seats(stacks[None, seated], heads[None], np.full(1, tournament.bounty_pool), np.ones(1))
    if len(seated) > 1:
        found = yield from Lookahead(horizon, tournament, NOBODY).shifts(start, moves_button=False)
        shifts[:, seated] = found[:, 0]
    return shifts


def _next_orders(alive: Flags, moves_button: bool) -> Iterator[tuple[Indexes, Indexes]]:
    """The tables with each number of players left, and their seats in the next order of action."""
    counts = alive.sum(axis=1)
    for seats in range(2, alive.shape[1] + 1):
        if len(tables := np.flatnonzero(counts == seats)):
            order = np.nonzero(alive[tables])[1].reshape(-1, seats)
            yield tables, np.roll(order, -moves_button, axis=1)


def _points(tables: Seats, blinds: Blinds) -> Floats:
    """Tables are alike if these are near: a chip counts for more in a short stack."""
    points: Floats = np.log(tables.stacks / blinds.big + 1)
    if tables.heads.any():
        return np.hstack([points, 0.3 * tables.heads / tables.heads.mean()])
    return points


def _joined(parts: list[Seats]) -> Seats:
    columns = zip(*(vars(part).values() for part in parts), strict=True)
    return Seats(*map(np.concatenate, columns))


def _fine_count(solved: dict[int, Seats], seats: int) -> int:
    total = sum(float(tables.chances.sum()) for tables in solved.values())
    share = float(solved[seats].chances.sum()) / total
    affordable = int(share * FINE_SECONDS / (FINE_COST * table_seconds(seats)))
    is_likely = solved[seats].chances[0] > total / 2
    return min(max(affordable, int(is_likely)), len(solved[seats].chances))


def _batches(solved: dict[int, Seats]) -> Iterator[Seats]:
    """For each number of seats, any tables to solve finely, and then the rest."""
    for seats, tables in solved.items():
        if fine := _fine_count(solved, seats):
            yield tables[:fine]
        size = OUTCOMES_IN_A_BATCH // outcome_count(seats)
        for start in range(fine, len(tables.chances), size):
            yield tables[start : start + size]


def _seconds(tables: Seats) -> float:
    return len(tables.chances) * table_seconds(tables.stacks.shape[1])


def _borrowed(tables: Seats, borrowings: dict[int, Borrowing], solved: dict[int, Floats]) -> Floats:
    shifts = np.zeros((2, *tables.stacks.shape))
    for seats, borrowing in borrowings.items():
        shifts[:, borrowing.tables[:, None], borrowing.seats] = solved[seats][:, borrowing.lenders]
    return shifts
