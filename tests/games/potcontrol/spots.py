"""Seeded random spots, and slow, obvious solvers to judge the real ones."""

import random
from dataclasses import replace
from functools import cache

import numpy as np

from pyapp.games.potcontrol.runouts import Deal, counted_runouts, dealt_runouts
from pyapp.games.potcontrol.spot import Spot
from pyapp.steps import finish


def random_spot(seed, betting):
    rng = random.Random(seed)
    cards = rng.choice([1, 2, 2, 2])
    if seed % 3:
        runouts = counted_runouts(rng.randint(0, 24), rng.randint(40, 47), cards)
    else:
        # A short deck gives close contests, with redraws and splits.
        deck = tuple(rng.sample(range(20, 52), 9 - cards + 1))
        runouts = finish(dealt_runouts(Deal(deck[:2], deck[2:4], deck[4 : 9 - cards])))
    pot = rng.choice([7.5, 60, 100, 350])
    spot = Spot(pot, round(pot * 10 ** rng.uniform(-0.7, 1.1), 1), runouts, betting, seed // 3 % 2)
    bets = tuple(pot * rng.choice([0.1, 0.25, 0.6]) for _ in range(2))
    return replace(spot, bets=bets, cap=rng.randint(1, 4)) if betting == "limit" else spot


def play_out(spot, worth, policy=None):
    """Both players' worth in a fixed-size game, by plain recursion over every history.

    `worth(made's chips won)` is a pair. Returns the pair, and each history's best actions.
    """
    chosen = {}
    pot_worth = abs(worth(spot.pot) - worth(0))

    def after_round(history, kind, total):
        if kind is None:
            return sum(
                chance
                * (act if spot.runouts.cards_to_come == 2 else showdown)(
                    (*history, index), index, total
                )
                for index, chance in enumerate(spot.runouts.chances)
            )
        return showdown(history, kind, total)

    def showdown(_history, kind, total):
        win, tie, loss = spot.runouts.kinds[kind].tally.odds
        return win * worth(spot.pot + total) + tie * worth(spot.pot / 2) + loss * worth(-total)

    def act(history, kind, own, faced=None, turn=0, bets=0):
        player = (spot.first + turn) % 2
        faced = own if faced is None else faced
        values = {}
        if bets:
            values["fold"] = worth(spot.pot + own if player else -own)
            values["call"] = after_round((*history, "call"), kind, faced)
        elif turn:
            values["check"] = after_round((*history, "check"), kind, own)
        else:
            values["check"] = act((*history, "check"), kind, own, turn=1)
        if faced < spot.stack - 1e-9 and (spot.betting == "pot" or bets < spot.cap):
            size = spot.pot + 2 * faced if spot.betting == "pot" else spot.bets[kind is not None]
            name, total = "raise" if bets else "bet", min(faced + size, spot.stack)
            values[name] = act((*history, name), kind, faced, total, turn + 1, bets + 1)
        if policy:
            values = {name: values[name] for name in policy[player][history]}
        for who, sign in ((player, 1), (1 - player, -1)):
            enough = max(sign * value[who] for value in values.values()) - 1e-9 * pot_worth[who]
            values = {name: value for name, value in values.items() if sign * value[who] >= enough}
        chosen[history] = [*values]
        return next(iter(values.values()))

    return act((), None, 0.0), chosen


def by_recursion(spot, utility, sizes):
    """Both players' expected utility, trying every action after every pair of totals."""

    def after_round(kind, total):
        if kind is None:
            following = act if spot.runouts.cards_to_come == 2 else showdown
            kinds = enumerate(spot.runouts.chances)
            return sum(chance * following(each, total) for each, chance in kinds)
        return showdown(kind, total)

    def showdown(kind, total):
        ends = [utility(spot.pot + total), utility(spot.pot / 2), utility(-total)]
        return spot.runouts.kinds[kind].tally.odds @ np.array(ends)

    @cache
    def act(kind, own, faced=None, player=spot.first):
        if faced is not None:
            values = [utility(spot.pot + own if player else -own), after_round(kind, faced)]
        elif player == spot.first:
            values = [act(kind, own, None, 1 - player)]
        else:
            values = [after_round(kind, own)]
        level = own if faced is None else faced
        most = spot.pot + 3 * level if spot.betting == "potlimit" else spot.stack
        values += [act(kind, level, to, 1 - player) for to in sizes if level < to <= most + 1e-9]
        enough = max(value[player] for value in values) - 1e-11
        tied = [value for value in values if value[player] >= enough]
        return min(tied, key=lambda value: value[1 - player])

    return act(None, 0.0)


class GridGame:
    """One round of any-size betting for chips, in which only the totals in `grid` may be put in.

    `called[i]` is the made hand's EV if both put in `grid[i]`. All values are the made hand's.
    """

    def __init__(self, betting, pot, grid, called):
        self.pot, self.grid, self.called = pot, grid, called
        self.reach = pot + 3 * grid + 1e-9 if betting == "potlimit" else np.full(len(grid), np.inf)
        # [player][i]: facing grid[i], the better of calling and raising.
        self.staying = np.array([called, called])
        for i in reversed(range(len(grid))):
            self.staying[0, i] = max([called[i], *self.raises(0, i)])
            self.staying[1, i] = min([called[i], *self.raises(1, i)])

    def raises(self, player, i):
        """The value of each raise over `grid[i]`, which the other may fold to."""
        replies = self.staying[1 - player, i + 1 :][self.grid[i + 1 :] <= self.reach[i]]
        if player:
            return np.maximum(replies, -self.grid[i])
        return np.minimum(replies, self.pot + self.grid[i])

    def value(self, first):
        best = (max, min)
        after_check = best[1 - first]([self.called[0], *self.raises(1 - first, 0)])
        return best[first]([after_check, *self.raises(first, 0)])


def grid_game(spot, points):
    """The first round on a grid of sizes, with the second searched on a coarser one."""

    def sizes(pot, stack, count):
        chain = [min(stack, pot * (3**raises - 1) / 2) for raises in range(5)]
        return np.unique([*np.linspace(0, stack, count), *chain])

    def called(equity, amount):
        pot = spot.pot + 2 * amount
        if spot.runouts.cards_to_come == 1:
            return equity * pot - amount
        grid = sizes(pot, spot.stack - amount, 4)
        last = GridGame(spot.betting, pot, grid, equity * (pot + 2 * grid) - grid)
        return last.value(spot.first) - amount

    grid = sizes(spot.pot, spot.stack, points)
    evs = [[called(equity, amount) for equity in spot.runouts.equities] for amount in grid]
    return GridGame(spot.betting, spot.pot, grid, np.array(evs) @ spot.runouts.chances)
