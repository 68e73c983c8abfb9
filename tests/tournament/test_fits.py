import math

import numpy as np
import pytest

from pyapp.steps import finish
from pyapp.tournament.prizes.curves import geometric, power_curve
from pyapp.tournament.prizes.fits import fit_models


def test_each_model_recognises_its_own_table():
    anchored = finish(power_curve(12_330, 14, 3300, 200, anchored=True))
    tables = {
        "geometric": (geometric(9000, 14, 1.35), 1.35),
        "power": (1000 / np.arange(1, 15) ** 0.8, 0.8),
        "anchored": (anchored.prizes, anchored.alpha),
    }
    for model, (prizes, parameter) in tables.items():
        fit = finish(fit_models(prizes))[model]
        assert (fit.parameter, fit.r2, fit.typical_miss) == pytest.approx(
            (parameter, 1, 0), abs=1e-9
        )


def test_the_lines_agree_with_numpy():
    prizes = np.sort(np.random.default_rng(0).lognormal(5, 1, 40))[::-1]
    places, logs = np.arange(1, 41), np.log(prizes)
    fits = finish(fit_models(prizes))
    assert fits["geometric"].parameter == pytest.approx(math.exp(-np.polyfit(places, logs, 1)[0]))
    assert fits["power"].parameter == pytest.approx(-np.polyfit(np.log(places), logs, 1)[0])
    assert fits["power"].r2 == pytest.approx(np.corrcoef(np.log(places), logs)[0, 1] ** 2)


def test_equal_prizes_are_flat_and_have_no_r2():
    fits = finish(fit_models(np.full(7, 0.1)))
    assert (fits["geometric"].parameter, fits["power"].parameter) == (1, 0)
    assert all(math.isnan(fit.r2) and fit.typical_miss < 1e-12 for fit in fits.values())
