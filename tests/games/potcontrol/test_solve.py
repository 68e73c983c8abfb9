import numpy as np
import pytest

from pyapp.games.potcontrol.lines import last_amounts
from pyapp.games.potcontrol.solve import solve_spot
from pyapp.steps import finish
from tests.games.potcontrol.spots import random_spot


@pytest.mark.parametrize("betting", ["limit", "pot", "potlimit", "nolimit"])
@pytest.mark.parametrize("seed", range(18))
def test_the_next_cards_average_to_the_ev_of_the_amount_called(seed, betting):
    spot = random_spot(seed, betting)
    play = finish(solve_spot(spot))
    worths = [play.next_street(kind).worth for kind in range(len(spot.runouts.kinds))]
    called = np.interp(last_amounts(play.line)[1], play.amounts, play.evs)
    assert spot.runouts.chances @ worths == pytest.approx([called, spot.pot - called], abs=1e-8)
