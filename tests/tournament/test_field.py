import re
from statistics import NormalDist

import numpy as np
import pytest

import pyapp
from pyapp.steps import finish
from pyapp.tournament.field import unlisted_stacks
from pyapp.tournament.icm import Tournament, equities, outcome_equities, places
from tests.views import Solved

LISTED = np.array([60, 25, 0.5, 8])


@pytest.mark.parametrize("players", [1, 2, 7, 1000])
def test_the_stacks_are_quantiles_of_a_log_normal(players):
    stacks = np.exp([0.7 * NormalDist().inv_cdf((i + 0.5) / players) for i in range(players)])
    assert unlisted_stacks(players, 0.7) == pytest.approx(stacks / stacks.mean(), rel=1e-5)


@pytest.mark.parametrize("spread", [1e-9, 0.7, 1.5])
@pytest.mark.parametrize("players", [3, 21, 50, 300])
def test_grouping_moves_no_equity_by_a_two_thousandth(players, spread):
    for paid in (3, players // 2, players + 3):
        grouped = Tournament(np.ones(paid), players, 30, spread=spread)
        whole = finish(equities(np.append(LISTED, grouped.field()), Tournament(grouped.prizes)))
        assert finish(equities(LISTED, grouped)) == pytest.approx(whole[:4], rel=5e-4)
        at_table = finish(outcome_equities(LISTED[None], grouped))[0]
        assert at_table == pytest.approx(whole[:4], rel=5e-4)


def test_places_are_those_of_the_whole_field():
    grouped = Tournament(np.ones(3), 60, 30, spread=0.7)
    whole = finish(places(np.append(LISTED, grouped.field()), Tournament(grouped.prizes)))
    assert finish(places(LISTED, grouped)) == pytest.approx(whole[:4], abs=1e-4)


@pytest.mark.parametrize(("left", "paid"), [(8, 6), (22, 20), (60, 58), (60, 9), (400, 380)])
def test_monte_carlo_plays_the_uneven_field(left, paid):
    fields = {"stacks": "20 9 2", "payouts": f"1 x {paid}", "remaining": str(left), "average": "20"}
    exact = pyapp.run("icm", **fields)["equities"]
    drawn = pyapp.run("icm", **fields, method="montecarlo", trials="100000")
    assert (np.abs(np.subtract(drawn["equities"], exact)) < 4 * np.array(drawn["errors"])).all()


def test_a_mystery_knockout_pays_the_mean_once_they_start():
    table = {"stacks": "50 30 12 8", "payouts": "70 30"}
    mystery = pyapp.run("icm", **table, bounty_pool="240", bounty_from="4")
    flat = pyapp.run("icm", **table, bounties="60")
    assert mystery["required_equity"] == flat["required_equity"]


def test_mystery_bounties_need_their_pool():
    with pytest.raises(pyapp.InputError) as refusal:
        pyapp.run("icm", stacks="50 30 20", payouts="70 30", bounty_from="3")
    assert refusal.value.field == "bounty_pool"


MYSTERY_HAND = """\
PokerStars Hand #21: Tournament #28, Mystery Bounty $5+$5+$1 USD Hold'em No Limit - Level IX \
(200/400) - 2020/02/03 19:10:22 ET
Table '28 2' 9-max Seat #1 is the button
Seat 1: Ann (3000 in chips, $8 bounty)
Seat 2: Bo (2000 in chips, $11 bounty)
Seat 3: Cy (2400 in chips, $5 bounty)
Bo: posts small blind 200
Cy: posts big blind 400
*** HOLE CARDS ***
Dealt to Ann [Kh 9h]
Ann: folds
Bo: folds
"""


@pytest.mark.parametrize("tool", ["icm", "deal", "pushfold"])
def test_a_mystery_history_asks_for_the_pool_and_the_start(tool):
    fields = {"stacks": MYSTERY_HAND, "payouts": "26 14"}
    unasked = pyapp.run(tool, **fields)
    assert any("mystery bounties. Give" in note for note in unasked["notes"])
    assert not any(unasked.get("bounty_equities", []))
    answered = pyapp.run(tool, **fields, bounty_pool="90", bounty_from="3")
    assert not any("mystery" in note for note in answered["notes"])


def test_a_review_shows_its_guess_at_mystery_bounties():
    solved = Solved("review", hands=MYSTERY_HAND, payouts="26 14")
    assert "The mystery bounties are a guess" in solved.text()


@pytest.mark.parametrize(
    ("hand", "more"),
    [
        (MYSTERY_HAND, {"bounty_pool": "90", "bounty_from": "3"}),
        (re.sub(r"Mystery Bounty \$5\+|, \$\d+ bounty", "", MYSTERY_HAND), {"future": "1"}),
    ],
    ids=["mystery", "future"],
)
def test_a_review_counts_them_as_the_solver_does(hand, more):
    reviewed = pyapp.run("review", realisation="100%", hands=hand, payouts="26 14", **more)
    solved = pyapp.run("pushfold", stacks=hand, payouts="26 14", **more)
    gain = reviewed["hands"][0]["decisions"][0]["action_ev"]["allin"]
    assert gain == pytest.approx(solved["gain"]["BTN"]["K9s"], rel=0.02, abs=0.02)
    plain = pyapp.run("pushfold", stacks=hand, payouts="26 14")
    assert gain != pytest.approx(plain["gain"]["BTN"]["K9s"], abs=0.05)
