"""Push or fold, valued the slow way. It shares only the table of matchups with the solver."""

from itertools import pairwise, permutations

import numpy as np

from pyapp.cards.preflop import matchups


def icm(stacks, prizes):
    """By listing every order of finishing. Players without chips share the last places."""
    prizes = [*prizes, *[0] * len(stacks)][: len(stacks)]
    alive = [player for player, stack in enumerate(stacks) if stack > 1e-9]
    equities = np.zeros(len(stacks))
    for order in permutations(alive):
        chance = 1.0
        for place, player in enumerate(order):
            chance *= stacks[player] / sum(stacks[other] for other in order[place:])
        equities[[*order]] += chance * np.array(prizes[: len(alive)])
    for player in set(range(len(stacks))) - set(alive):
        equities[player] = np.mean(prizes[len(alive) :])
    return equities


class SlowGame:
    def __init__(self, stacks, sb=0.5, bb=1, ante=0, bb_ante=0, prizes=(), others=()):
        self.stacks, self.bb, self.prizes, self.others = stacks, bb, prizes, others
        self.seats = range(len(stacks))
        blinds = [0] * (len(stacks) - 2) + [sb, bb]
        self.live = [min(stack, ante + blind) for stack, blind in zip(stacks, blinds, strict=True)]
        self.dead = min(bb_ante, stacks[-1] - self.live[-1])
        self.reserve = [*stacks[:-1], stacks[-1] - self.dead]
        self.short = [seat for seat in self.seats if self.reserve[seat] - self.live[seat] < 1e-9]
        self.known = {}

    def worth(self, stacks):
        if not self.prizes:
            return np.array(stacks)
        return icm([*stacks, *self.others], self.prizes)[: len(stacks)]

    def ending(self, playing, winners):
        """Each layer of the pot goes to a winner in it, or else to whoever plays for it."""
        if (playing, winners) not in self.known:
            bets = [(self.reserve if seat in playing else self.live)[seat] for seat in self.seats]
            after = np.subtract(self.reserve, bets, dtype=float)
            after[[*winners]] += self.dead / len(winners)
            for low, high in pairwise(sorted({0, *bets})):
                payers = {seat for seat in self.seats if bets[seat] >= high}
                takers = payers & set(winners) or payers & set(playing) or payers
                after[[*takers]] += (high - low) * len(payers) / len(takers)
            self.known[playing, winners] = self.worth(after)
        return self.known[playing, winners]

    def showdown(self, first, second, win, tie, lose):
        both = (first, second)
        results = zip((win, tie, lose), ((first,), both, (second,)), strict=True)
        return sum(np.multiply.outer(chance, self.ending(both, won)) for chance, won in results)

    def values(self, ranges):
        """Each seat's mean worth. `ranges[seat, pusher]` is the chance of playing each hand."""
        deals = matchups().deals
        dealt, meets = deals.sum(1) / deals.sum(), deals / deals.sum(1, keepdims=True)
        results = [meets * part for part in (matchups().win, matchups().tie, matchups().win.T)]
        total, unopened = 0, 1.0
        for pusher in [seat for seat in self.seats if (seat, seat) in ranges]:
            going = unopened * dealt * ranges[pusher, pusher]
            for caller in self.short or self.seats[pusher + 1 :]:
                calls = np.ones(169) if self.short else ranges[caller, pusher]
                chances = [result @ calls for result in results]
                total += going @ self.showdown(pusher, caller, *chances)
                going = going * (1 - sum(chances))
            total += going.sum() * self.ending((pusher,), (pusher,))
            unopened *= 1 - dealt @ ranges[pusher, pusher]
        left = tuple(seat for seat in self.seats if (seat, seat) not in ranges)
        if len(left) == 1:
            return total + unopened * self.ending(left, left)
        return total + unopened * self.showdown(*left, *(dealt @ part.sum(1) for part in results))

    def best_gains(self, ranges, locked=()):
        """What each seat gains by trying both actions with each hand in turn."""
        before, gains = self.values(ranges), []
        for seat in self.seats:
            best = {spot: shares.copy() for spot, shares in ranges.items()}
            for spot in [spot for spot in ranges if spot[0] == seat and spot not in locked]:
                for hand in range(169):
                    best[spot][hand] = 0
                    folding = self.values(best)[seat]
                    best[spot][hand] = 1
                    best[spot][hand] = self.values(best)[seat] > folding
            gains.append(self.values(best)[seat] - before[seat])
        return gains

    def gap(self, ranges, locked=()):
        shares = []
        for seat, gain in enumerate(self.best_gains(ranges, locked)):
            rest = sum(self.stacks) - self.stacks[seat]
            richer = [stack * (1 - self.bb / rest) for stack in self.stacks]
            richer[seat] = self.stacks[seat] + self.bb
            shares.append(gain / (self.worth(richer) - self.worth(self.stacks))[seat])
        return max(shares)
