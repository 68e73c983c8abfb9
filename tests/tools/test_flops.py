"""Many flops: the subsets, the weights, the means and the view."""

from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pytest

import pyapp
from pyapp.app.job import Job
from pyapp.cards.deck import cards_named, names_of
from pyapp.cards.flops import distinct_flops, subset, texture_of
from pyapp.steps import finish
from pyapp.tools.flops.fields import FLOPS
from pyapp.words import render
from tests.views import Solved, reports

SPOT = {"oop": "AA,76s", "ip": "KK,AQs", "pot": "10", "stack": "10", "detail": "quick"}
SPOT |= {"oop_bets": "allin", "ip_bets": "allin", "turn_bets": "none", "river_bets": "none"}
BOARDS = ["8h5h4c", "AsAdKc", "Kh9h2h"]


@pytest.fixture(scope="module")
def three():
    return Solved("flops", **SPOT, flops=", ".join(BOARDS))


def test_the_distinct_flops_are_every_flop_up_to_its_suits():
    def least(flop):
        return min(
            tuple(sorted(card - card % 4 + suits[card % 4] for card in flop))
            for suits in permutations(range(4))
        )

    low = Counter(map(least, combinations(range(16), 3)))
    assert low == {least(flop): count for flop, count in distinct_flops().items() if max(flop) < 16}


@pytest.mark.parametrize(
    ("count", "tolerance"), [(25, 0.05), (184, 0.01), (1400, 0.005), (1755, 1e-12)]
)
def test_a_subset_has_each_rank_and_texture_about_as_often_as_all_flops(count, tolerance):
    def shares(flops):
        found = Counter()
        for flop, weight in flops.items():
            for feature in {*texture_of(flop), *(card // 4 for card in flop)}:
                found[feature] += weight
        return found

    chosen = finish(subset(count))
    assert (len(chosen), sum(chosen.values())) == (count, pytest.approx(1))
    found, due = shares(chosen), shares({flop: n / 22100 for flop, n in distinct_flops().items()})
    assert max(abs(found[feature] - share) for feature, share in due.items()) <= tolerance


@pytest.mark.parametrize(
    "text",
    [
        "Ks9h5d, AsKd2c",
        "ks 9h 5d\r\nas kd 2c\r\n",
        "Ks,9h,5d;As,Kd,2c",
        "K♠9♥5♦ A♠K♦2♣",
        "Ks9h5d、AsKd2c 5d9hKs",
    ],
)
def test_a_list_is_read_as_people_write_it(text):
    assert [*map(names_of, FLOPS.read(text, []))] == ["Ks9h5d", "AsKd2c"]


@pytest.mark.parametrize(
    "text",
    [
        "0",
        "1756",
        "2.5",
        "some",
        "Ks9h",
        "Ks9h5d2c7s3h",
        "KsKs2d",
        "Ks9h\n5d",
        "Ks9h5d K95r",
        ",",
        "AsAdAh",
    ],
)
def test_what_is_no_set_of_flops_is_refused(text):
    with pytest.raises(pyapp.InputError) as refusal:
        pyapp.run("flops", **SPOT | {"oop": "AA"}, flops=text)
    assert refusal.value.field == "flops"


def test_each_row_is_postflops_and_the_means_allow_for_the_cards_held(three):
    result = three.job.result(three.solution)
    hands = [
        [set(cards_named(a + b)) for a, b in pairs]
        for pairs in (
            [*combinations(["Ac", "Ad", "Ah", "As"], 2), *((f"7{s}", f"6{s}") for s in "cdhs")],
            [*combinations(["Kc", "Kd", "Kh", "Ks"], 2), *((f"A{s}", f"Q{s}") for s in "cdhs")],
        )
    ]
    deals = np.array(
        [
            sum(len(a | b | set(cards_named(board))) == 7 for a in hands[0] for b in hands[1])
            for board in BOARDS
        ]
    )
    rows = result["flops"]
    assert [row["weight"] for row in rows] == pytest.approx(deals / deals.sum())
    alone = pyapp.run("postflop", **SPOT, board=BOARDS[0])
    assert rows[0]["ev"] == alone["ev"]
    assert rows[0]["frequencies"][""] == pytest.approx(alone["frequencies"][""])
    assert result["ev"] == pytest.approx(np.average([row["ev"] for row in rows], 0, deals))
    checks = deals * [row["frequencies"][""]["check"] for row in rows]
    bets = [row["frequencies"]["check"]["bet 10"] or 0 for row in rows]
    assert result["frequencies"]["check"]["bet 10"] == pytest.approx(checks @ bets / checks.sum())
    aces = (
        sum(
            len(a | b | set(cards_named(board))) == 7
            for a in hands[0][:6]
            for b in hands[1]
            for board in BOARDS
        )
        / deals.sum()
    )
    evs = result["hand_ev"][0]
    assert aces * evs["AA"] + (1 - aces) * evs["76s"] == pytest.approx(result["ev"][0])
    assert (len(evs), evs["KK"]) == (169, None)


def test_the_view_filters_sorts_and_opens_a_row(three):
    def boards(**focus):
        return [
            text.replace(" ", "")[::2] for text in three.block("flops", **focus).columns[0].values
        ]

    assert boards() == ["AAK", "K92", "854"]
    assert boards(sort="suits", pairing="unpaired") == ["854", "K92"]
    assert boards(sort="equity", node="start") == ["854", "K92", "AAK"]
    assert "No flop has" in three.text(pairing="trips")
    assert three.page("ja", sort="bets", node="nonsense", high="Z")
    change = three.tap(three.block("flops", node="check").on_tap(2))
    assert (change.tool, change.fields["board"], change.focus["node"]) == (
        "postflop",
        "8h5h4c",
        "check",
    )
    assert change.fields["oop"] == SPOT["oop"]


def test_it_fills_in_as_it_goes():
    job = Job("flops", SPOT | {"flops": "2"})
    first = next(step.partial() for step in reports(job) if step.partial)
    assert render(job.tool.view(first, {})[0].sentence).startswith("After 1 of 2 flops")
