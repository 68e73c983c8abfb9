"""What playing the flop adds to checking it down, for two seats. Learnt from our own flop solves.

For each hand the model gives five results: the chips that the seat out of position takes, less its
share by equity; and how often that seat loses and wins a large pot, and the stack. `Stakes` value
those outcomes, so one model serves chips, a utility, prizes and bounties.

Each result is bilinear, in features of the pot (the stack behind, the shapes of both ranges, both
risk premiums) and of the hand (its ranks, its suits, its equity against the other range). It is
fitted by scripts/flop_model. Player 0 is out of position, and many pots are done at once.

>>> from pyapp.cards.ranges import CLASSES
>>> depths = np.array([10.0])
>>> chips = np.stack([outcome_chips(depths), 1 - outcome_chips(depths)], axis=1)
>>> gains = flop_gains(np.ones((2, 1, HANDS)), depths, chips)[0, 0]
>>> [bool(gains[CLASSES.index(hand)] > 0) for hand in ("AA", "76s", "K2o")]
[True, True, False]
"""

from functools import cache

import numpy as np

from pyapp.arrays import Floats, dots
from pyapp.cards.preflop import HANDS, matchups
from pyapp.cards.removal import DEALT
from pyapp.on_demand import read_data

DATA = "games/preflop/flop_model.bin"
DATA_TYPE = "<f2"
RESULTS = 5
DEEPEST = 60
"""In pots. The model has seen nothing deeper, and a deeper stack is seldom in play."""
PREMIUMS = (-0.25, 0.4)
"""The least and the most risk premium that it has seen enough of."""
ERROR, THREE_SEAT_ERROR = 0.025, 0.05
"""A hand's root-mean-square error as a share of the pot, on a flop of two seats and of three.
The second is above its measured 3%, since the game that measures it is coarse."""


def flop_gains(ranges: Floats, depths: Floats, worths: Floats) -> Floats:
    """`[player, pot, hand]`: what each hand gains, in the player's worth. For chips they sum to 0.

    `ranges` is `[player, pot, hand]`, and none is empty. `depths` are the effective stacks, in
    pots. `worths` is `[pot, player, outcome]`, for the outcomes of `outcome_chips`."""
    shares = shares_of_hands(ranges)
    equities = equities_of(ranges)
    features = pot_features(shares, equities, depths, risk_premiums(worths))
    terms = (features @ coefficients()).reshape(len(depths), RESULTS, -1)
    # For whom it counts, and then whose hand it is.
    valued = (result_worths(depths, worths) @ terms).reshape(len(depths), 2, 2, -1)
    gains = by_hand(valued.transpose(1, 2, 0, 3), equities)
    means = np.vecdot(gains, shares)[..., None]
    gains -= means
    # Each player's hands give an estimate of the same mean.
    own: Floats = gains[[0, 1], [0, 1]] + means.mean(axis=1)
    return own


def outcome_chips(depths: Floats) -> Floats:
    """`[…, outcome]`: what the seat out of position takes, in pots. It loses and then wins the pot
    as it stands, a pot that has grown half way to all-in, and the stack."""
    middle = (np.sqrt(1 + 2 * depths) - 1) / 2
    stakes = np.stack([0 * depths, middle, depths], axis=-1)
    return np.stack([-stakes, 1 + stakes], axis=-1).reshape(*depths.shape, 6)


def large_pots(won: Floats, depth: float) -> Floats:
    """`[4, …]`: the shares of the last four outcomes in a real one, which keep its mean."""
    chips = outcome_chips(np.array(depth))
    order = chips.argsort()
    return np.array([np.interp(won, chips[order], order == outcome) for outcome in range(2, 6)])


def result_worths(depths: Floats, worths: Floats) -> Floats:
    """`[pot, player, result]`: the worth of one unit of each result.

    Chips count at the rate of the pot as it stands, and a large pot adds what that rate misses. Its
    chance is fitted times its size, so that deep stacks are held to as small an error in chips.
    """
    chips = outcome_chips(depths)[:, None]
    rate = worths[..., 1:2] - worths[..., :1]
    missed = (worths - worths[..., :1] - rate * chips)[..., 2:]
    return np.concatenate([rate, missed / np.abs(chips[..., 2:] - 0.5)], axis=2)


def risk_premiums(worths: Floats) -> Floats:
    """`[pot, player]`: how much more than half a player must win, to gain by getting all-in."""
    swings = (worths[..., 5] - worths[..., 4]) * [1, -1]
    kept = (worths[..., 0] + worths[..., 1]) / 2 - worths[:, [0, 1], [4, 5]]
    premiums = np.divide(kept, swings, out=np.full(kept.shape, 0.5), where=swings > 0) - 0.5
    return np.asarray(premiums.clip(*PREMIUMS))


def shares_of_hands(ranges: Floats) -> Floats:
    held = ranges * DEALT
    shares: Floats = held / held.sum(axis=-1, keepdims=True)
    return shares


def equities_of(ranges: Floats) -> Floats:
    """`[player, pot, hand]`: each hand's equity against the other player's range."""
    sums = dots(ranges[::-1].reshape(-1, HANDS), _equity_sums()).reshape(2, -1, 2 * HANDS)
    equities: Floats = sums[..., :HANDS] / sums[..., HANDS:]
    return equities


def pot_features(shares: Floats, equities: Floats, depths: Floats, premiums: Floats) -> Floats:
    """`[pot, feature]`, each of about unit size. All vanish with the stack behind."""
    means = np.vecdot(shares, equities)
    spreads = np.sqrt(np.vecdot(shares, (equities - means[..., None]) ** 2))
    widths = -np.log(np.vecdot(shares, shares / DEALT))
    lead, (first, second) = 9 * (means[0] - 0.5), 8 * premiums.T
    shapes = [(spreads - 0.08) * 35, (widths + 1.4) * 1.2, *np.moveaxis(shares @ _SHAPES, 2, 0)]
    risks = [first, second, first**2 / 2, second**2 / 2, first * second / 2]
    columns = [np.ones(len(depths)), lead, *risks, lead**2 / 2, lead * first, lead * second]
    described = np.vstack([columns, *shapes]).clip(-5, 5).T
    depths = np.minimum(depths, DEEPEST)
    live, deep = depths / (depths + 0.7), 3 * (depths / (depths + 4) - 0.5)
    curves = live[:, None] * np.column_stack([deep**0, deep, deep**2 - 0.7])
    products = (curves[:, :, None] * described[:, None]).reshape(len(depths), -1)
    return np.column_stack([products, live * (deep**3 - 1.2 * deep)])


def hand_features(equities: Floats) -> Floats:
    """`[…, hand, feature]`. `by_hand` is the quick form of a product with these."""
    lead = 5 * (equities[..., None] - 0.45)
    fixed = np.broadcast_to(_TRAITS, (*equities.shape, _TRAITS.shape[1]))
    return np.concatenate([fixed, lead * fixed[..., :_MAIN], lead**2 / 2, lead**3 / 4], axis=-1)


def by_hand(terms: Floats, equities: Floats) -> Floats:
    """`[…, player, pot, hand]`, from the coefficients of the hand's features."""
    lead, count = 5 * (equities - 0.45), _TRAITS.shape[1]
    values = terms[..., -1:] / 4 * lead + terms[..., -2:-1] / 2
    values *= lead
    values += terms[..., count:-2] @ _TRAITS[:, :_MAIN].T
    values *= lead
    values += terms[..., :count] @ _TRAITS.T
    result: Floats = values
    return result


@cache
def coefficients() -> Floats:
    """`[pot feature, result × player × hand feature]`."""
    width = RESULTS * 2 * hand_features(np.zeros(HANDS)).shape[1]
    return np.frombuffer(read_data(DATA), DATA_TYPE).reshape(-1, width).astype(np.float64)


@cache
def _equity_sums() -> Floats:
    table = matchups()
    return np.vstack([table.equity * table.meetings, table.meetings])


def _traits() -> tuple[Floats, Floats]:
    """`[hand, trait]` for hands, the most telling first, and for the shape of a range."""
    row, column = np.divmod(np.arange(HANDS), 13)
    high, low = 14 - np.minimum(row, column), 14 - np.maximum(row, column)
    pair, suited, ace = row == column, row < column, (high == 14) & (low < 14)
    top, bottom = (high - 10) / 3, (low - 6) / 3
    runs = [
        {14 if rank == 1 else rank for rank in range(start, start + 5)} for start in range(1, 11)
    ]
    straights = np.array(
        [sum({a, b} <= run for run in runs) for a, b in zip(high, low, strict=True)]
    )
    links = ~pair * (straights - 1.2) / 1.5
    broadway, best = ~pair & (low >= 10), (low >= 12) & (pair | (high + low == 27))
    hands = [
        *(row >= 0, 2 * suited - 0.7, 2.5 * pair, top, bottom, links, 2 * ace),
        *(pair * bottom, pair * (bottom**2 - 1.5), pair * (high <= 3) * 3),
        *(3 * (pair & (high == rank)) for rank in (14, 13, 12)),
        2.5 * (ace & (low == 13)),
        *(~pair * (top**2 - 1) / 2, ~pair * (bottom**2 - 1) / 2, ~pair * top * bottom / 2),
        *(suited * top, suited * bottom, suited * links, 2 * (suited & ace), links * bottom),
        *(ace * bottom, 1.5 * (ace & (low <= 5)), 1.5 * ((high == 13) & ~pair), 1.5 * broadway),
        1.5 * (high - low == 1),
    ]
    ranges = [
        *((pair - 0.15) * 6, (suited - 0.35) * 6, (ace - 0.25) * 6, (broadway - 0.25) * 6),
        *((best - 0.08) * 8, (high - 11.7) / 1.2, (low - 8) / 1.6, (links - 0.1) * 4),
    ]
    return np.array(hands, dtype=np.float64).T, np.array(ranges).T


_TRAITS, _SHAPES = _traits()
_MAIN = 7
"""This many traits also count in proportion to the hand's equity."""
