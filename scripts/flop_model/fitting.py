"""Ridge regression of the flop model on solved flops, with most of each flop's luck taken out."""

from collections.abc import Sequence
from dataclasses import fields

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.ranges import CLASS_SIZES
from pyapp.games.preflop import flop_model as model
from scripts.flop_model.samples import Sample

RIDGE = 300.0


class Samples:
    """Many samples side by side. Tables are `[player, sample, hand]`."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        all_of = {f.name: np.array([getattr(s, f.name) for s in samples]) for f in fields(Sample)}
        self.ranges, weights, on_flop, strengths, self.worth = (
            all_of[name].swapaxes(0, 1)
            for name in ("ranges", "weights", "equities", "strengths", "worth")
        )
        self.depths, self.worths = all_of["depth"], all_of["worths"]
        self.shares, self.equities = (
            model.shares_of_hands(self.ranges),
            model.equities_of(self.ranges),
        )
        self.chances = weights / CLASS_SIZES / 1000
        """In proportion to the chance of this flop, for the hand."""
        self.features = model.pot_features(
            self.shares, self.equities, self.depths, model.risk_premiums(self.worths)
        )
        self.results = all_of["results"].transpose(2, 0, 3, 1)
        """`[player, sample, hand, result]`, as the model gives them."""
        self.results[..., 0] -= [on_flop[0], 1 - on_flop[1]]
        self.results[..., 1:] *= np.abs(model.outcome_chips(self.depths)[:, None, 2:] - 0.5)
        lost, won = self.worths[:, [0, 1], [0, 1]].T, self.worths[:, [0, 1], [1, 0]].T
        self.pot_worths = (won - lost)[..., None]
        self.gains = (self.worth - lost[..., None]) / self.pot_worths - on_flop
        """The player's own worth over checking down, in pots."""
        self._hits = on_flop - self.equities, strengths

    def luck(self, usual_strengths: Floats) -> Floats:
        """`[player, sample, hand, feature]`: how well a hand and both ranges hit this flop. Over
        all flops each has a mean of 0, so any multiple of it may be taken from a result."""
        hits = np.stack([self._hits[0], self._hits[1] - usual_strengths], axis=-1)
        held = self.shares * self.chances
        of_range = np.einsum("psh,pshf->psf", held / held.sum(axis=2, keepdims=True), hits)
        both = np.concatenate([of_range, of_range[::-1, :, 1:]], axis=2)[:, :, None]
        lead = self.equities[..., None] - 0.5
        own = np.concatenate([hits, hits * lead, both + 0 * lead, both * lead], axis=3)
        live = self.depths / (self.depths + np.array([[0.7], [5]]))
        return np.concatenate([own * curve[:, None, None] for curve in live], axis=3)

    @property
    def usual_strengths(self) -> Floats:
        means: Floats = np.average(self._hits[1], axis=(0, 1), weights=self.chances)
        return means

    @property
    def importance(self) -> Floats:
        """Every hand counts, those in the range more, and a deep pot's noisier results less."""
        in_range = self.ranges / self.ranges.max(axis=2, keepdims=True)
        weights = self.chances * (0.5 + in_range) * np.sqrt(CLASS_SIZES / 6)
        importance: Floats = weights / (1 + self.depths[:, None] / 15)
        return importance


def without_luck(values: Floats, luck: Floats, weights: Floats) -> Floats:
    """`values` is `[sample, hand, result]` for one player."""
    rows = luck.reshape(-1, luck.shape[-1])
    weighted = rows.T * weights.ravel()
    effects = np.linalg.lstsq(weighted @ rows, weighted @ values.reshape(len(rows), -1))[0]
    steadied: Floats = values - luck @ effects
    return steadied


def fit(samples: Samples, ridge: float = RIDGE) -> Floats:
    """`[pot feature, result, player, hand feature]`."""
    luck, pots, found = samples.luck(samples.usual_strengths), samples.features, []
    pairs = (pots[:, :, None] * pots[:, None]).reshape(len(pots), -1)
    for player, weights in enumerate(samples.importance):
        results = without_luck(samples.results[player], luck[player], weights)
        hands = model.hand_features(samples.equities[player])
        weighted = (hands * weights[..., None]).swapaxes(1, 2)
        across, down = pots.shape[1], hands.shape[2]
        sums = pairs.T @ (weighted @ hands).reshape(len(pots), -1)
        sums = sums.reshape(across, across, down, down).swapaxes(1, 2).reshape(across * down, -1)
        wanted = pots.T @ (weighted @ results).reshape(len(pots), -1)
        sums += np.diag(ridge / _priors(across, down).ravel() ** 2)
        solved = np.linalg.solve(sums, wanted.reshape(across * down, -1))
        found.append(solved.reshape(across, down, -1))
    return np.array(found).transpose(1, 3, 0, 2)


def _priors(across: int, down: int) -> Floats:
    """The sizes to expect: depth and the plain traits matter most, and their products less."""
    described = np.full(across // 3, 0.2)
    described[:4] = 3, 0.5, 0.7, 0.7
    pots = np.append(np.outer([1, 0.6, 0.25], described), 0.5)
    hands = np.full(down, 0.6)
    hands[:7], hands[[0, -9]] = 1, 2
    return np.outer(pots, hands)
