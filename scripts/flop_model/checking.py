"""The model's errors at pots that it was not fitted on, in pots, with the flops' noise taken out.

Each is a root mean square over the hands that get there. A hand's solved value is a mean over a few
dozen flops, and the variance of that mean is subtracted from the square of its error.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.preflop import flop_model as model
from pyapp.games.preflop.endings.flop import THREE_WAY_HAND, THREE_WAY_MEAN
from scripts.flop_model.fitting import Samples, without_luck
from scripts.flop_model.samples import Sample
from scripts.flop_model.tables import Pot


def two_seat_errors(samples: Sequence[Sample], usual_strengths: Floats) -> list[float]:
    """For flops of one pot: the errors of the model and of checking down."""
    flops = Samples(samples)
    luck, first = flops.luck(usual_strengths), samples[0]
    # Within one pot the depth is fixed, so one of its curves is enough.
    luck = luck[..., : luck.shape[3] // 2]
    gains = [
        _steadied(flops.gains[player], luck[player], flops.importance[player]) for player in (0, 1)
    ]
    expected = model.flop_gains(first.ranges[:, None], flops.depths[:1], flops.worths[:1])[:, 0]
    solved, noise = _means(np.array(gains).swapaxes(0, 1), flops.chances.swapaxes(0, 1))
    guesses = expected / flops.pot_worths[:, 0], 0 * expected
    return [_error(guess, solved, noise, flops.shares[:, 0]) for guess in guesses]


def three_seat_errors(
    pots: Sequence[Pot], flops: Sequence[Sequence[tuple[Floats, Floats]]]
) -> tuple[list[float], list[list[float]]]:
    """The mean and hand parts that fit best; and for each pot, the errors of the model with the
    parts that it has, and of checking down."""
    rows, wanted, errors = [], [], []
    for pot, solved in zip(pots, flops, strict=True):
        shares, parts = model.shares_of_hands(pot.spot.ranges), _pair_gains(pot)
        gains, counts = (np.array(table) for table in zip(*solved, strict=True))
        mean, noise = _means(gains, np.broadcast_to(counts[:, None], gains.shape))
        guess = THREE_WAY_MEAN * parts[0] + THREE_WAY_HAND * parts[1]
        errors.append([_error(one, mean, noise, shares) for one in (guess, 0 * guess)])
        rows.append((parts * np.sqrt(shares)).reshape(2, -1).T)
        wanted.append((mean * np.sqrt(shares)).ravel())
    return np.linalg.lstsq(np.concatenate(rows), np.concatenate(wanted))[0].tolist(), errors


def _pair_gains(pot: Pot) -> Floats:
    """`[part, seat, hand]`: the sums over pairs of the mean gain, and of the difference from it."""
    depths, parts = np.array([pot.spot.depth]), np.zeros((2, *pot.spot.ranges.shape))
    chips = model.outcome_chips(depths)
    for pair in map(list, combinations(range(3), 2)):
        ranges = pot.spot.ranges[pair][:, None]
        own = model.flop_gains(ranges, depths, np.stack([chips, 1 - chips], axis=1))[:, 0]
        means = np.vecdot(own, model.shares_of_hands(ranges[:, 0]))[:, None]
        parts[:, pair] += [means + 0 * own, own - means]
    return parts


def _steadied(gains: Floats, luck: Floats, weights: Floats) -> Floats:
    """Each hand's own mean is set aside, so that the luck cannot stand in for it."""
    means = np.average(gains, axis=0, weights=weights + 1e-12)
    return without_luck((gains - means)[..., None], luck, weights)[..., 0] + means


def _means(values: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Over the first axis: the means, and their variances."""
    shares = weights / weights.sum(axis=0)
    means = (values * shares).sum(axis=0)
    return means, ((shares * (values - means)) ** 2).sum(axis=0)


def _error(guess: Floats, solved: Floats, noise: Floats, shares: Floats) -> float:
    squares = np.vecdot((guess - solved) ** 2 - noise, shares).mean()
    return float(np.sqrt(max(squares, 0)))
