"""Exact ICM for a field of any size, as an integral over the random times of `players_ahead`.

Player `i` takes place `m + 1` if `m` others have an earlier time. With `N_i(t)` the number of
others whose time is before `t`:

    equity_i = ∫ s_i exp(−s_i t) · Σ_m prize[m] · P(N_i(t) = m) dt

`N_i` has the characteristic function `φ / f_i`, so the sum over `m` is a short dot product with
the Fourier transform of the prizes. Every `prizes` here has an entry for each player.
"""

from collections.abc import Iterator

import numpy as np

from pyapp.arrays import Floats
from pyapp.steps import Steps
from pyapp.tournament.icm.players_ahead import (
    NODES,
    Complexes,
    WeightedStacks,
    Window,
    quadrature,
    spectrum_at,
    whole_window,
    window_at,
)

STACKS_IN_A_STEP = 4096
"""Times × stacks. Each is worked out at some thirty frequencies."""

OUTCOMES_IN_A_STEP = 256


def equities(stacks: WeightedStacks, prizes: Floats) -> Steps[Floats]:
    """The equity of a player with each stack."""
    values = np.zeros(len(stacks.rates))
    for done, times, weights in _batches(
        stacks, *quadrature(stacks, int(np.count_nonzero(prizes)))
    ):
        yield done
        window = window_at(stacks, times)
        spectrum = spectrum_at(stacks, times, window)
        terms = spectrum.whole * _transformed(prizes, window)
        expected = np.einsum("ta,tac->tc", terms.real, spectrum.real)
        expected -= np.einsum("ta,tac->tc", terms.imag, spectrum.imaginary)
        values += (_time_density(stacks.rates, times, weights) * expected).sum(axis=0)
    return values


def places(stacks: WeightedStacks) -> Steps[Floats]:
    """`[stack, place]`."""
    players = round(float(stacks.weights.sum()))
    sums = np.zeros((len(stacks.rates), players // 2 + 1), dtype=np.complex128)
    for done, times, weights in _batches(stacks, *quadrature(stacks, players)):
        yield done
        spectrum = spectrum_at(stacks, times, whole_window(stacks, times))
        others = spectrum.whole[:, :, None] * (spectrum.real + 1j * spectrum.imaginary)
        sums += np.einsum("tc,tac->ca", _time_density(stacks.rates, times, weights), others)
    chances: Floats = np.fft.irfft(sums.conj(), players | 1)[:, :players].clip(0, 1)
    return chances


def table_equities(outcomes: Floats, rest: WeightedStacks, prizes: Floats) -> Steps[Floats]:
    """`[outcome, seat]`, where the `rest` of the field is the same in every outcome.

    The rest is worked out once, into the prize to expect when `k` of the table are also ahead.
    """
    seats = outcomes.shape[1]
    values = np.zeros(outcomes.shape)
    nodes = quadrature(rest, int(np.count_nonzero(prizes)), outcomes)
    for done, times, weights in _batches(rest, *nodes):
        window = window_at(rest, times, seats)
        terms = spectrum_at(rest, times, window).whole * _transformed(prizes, window)
        shifts = np.exp(1j * np.arange(seats)[:, None] * window.angles)
        prize_after = np.einsum("ta,ka->kt", terms, shifts).real
        for start in range(0, len(outcomes), OUTCOMES_IN_A_STEP):
            yield done
            rows = slice(start, start + OUTCOMES_IN_A_STEP)
            values[rows] += _at_table(outcomes[rows].T, times, weights, prize_after).T
    return values


def _at_table(rates: Floats, times: Floats, weights: Floats, prize_after: Floats) -> Floats:
    """`[seat, outcome]`. Earlier seats are counted forwards, and later ones averaged backwards."""
    ahead = -np.expm1(-times[:, None] * rates[:, None, :])
    later_seats = [prize_after[:, :, None] + np.zeros(rates.shape[1])]
    for chance in ahead[:0:-1]:
        later_seats.append(later_seats[-1][:-1] + chance * np.diff(later_seats[-1], axis=0))
    counts = np.zeros(ahead.shape)
    counts[0] = 1
    expected = np.empty(ahead.shape)
    for seat, chance in enumerate(ahead):
        expected[seat] = (counts[: seat + 1] * later_seats.pop()).sum(axis=0)
        if later_seats:
            moved = counts[: seat + 1] * chance
            counts[: seat + 1] -= moved
            counts[1 : seat + 2] += moved
    values: Floats = rates * np.einsum("sto,t->so", (1 - ahead) * expected, weights)
    return values


def _batches(
    stacks: WeightedStacks, times: Floats, weights: Floats
) -> Iterator[tuple[float, Floats, Floats]]:
    size = min(max(STACKS_IN_A_STEP // max(len(stacks.rates), 1), 1), NODES)
    for start in range(0, len(times), size):
        yield start / len(times), times[start : start + size], weights[start : start + size]


def _time_density(rates: Floats, times: Floats, weights: Floats) -> Floats:
    """`[time, stack]`: the chance that the player's time falls at that node."""
    return weights[:, None] * rates * np.exp(-times[:, None] * rates)


def _transformed(prizes: Floats, window: Window) -> Complexes:
    """`[time, angle]`: weights that turn a characteristic function into the expected prize."""
    inside = prizes.take(window.starts[:, None] + np.arange(window.length), mode="clip")
    terms: Complexes = np.fft.rfft(inside)[:, : len(window.angles)] * (2 / window.length)
    terms[:, 0] /= 2  # Every other angle also stands for its negative.
    return terms
