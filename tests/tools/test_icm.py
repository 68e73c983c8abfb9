import itertools
import json
import random
from functools import partial

import numpy as np
import pytest

import pyapp
from pyapp.app.job import Job
from pyapp.app.run import Run
from pyapp.core.tool import load_tool
from pyapp.games.stakes import Icm
from pyapp.poker.pots import Outcomes
from pyapp.steps import finish
from pyapp.view.blocks import Notice
from pyapp.view.page import EVERY_TAB, present
from pyapp.words import render
from tests.matching import SAMPLES
from tests.views import Solved

BUBBLE = {"stacks": "6000 4000 2500 1000", "payouts": "50 30 20"}
LARGE = {"stacks": "\n".join(map(str, range(1000, 4000))), "payouts": "90\n20 x 9\n5 x 440"}
HUGE = LARGE | {"stacks": "\n".join(map(str, range(1000, 22_000)))}


def words(solved, **focus):
    return " ".join(solved.text(**focus).split())


def test_second_place_is_worked_out_from_the_stacks():
    """30/100 × 50/70 + 20/100 × 50/80."""
    text = words(Solved("icm", stacks="50 30 20", payouts="70 30"))
    assert "If Player 2 wins: 30 / 100 × 50 / 70 = 21.43%" in text
    assert "50.00% × 70 + 33.93% × 30 = 45.18" in text


def test_second_place_counts_the_unlisted():
    fields = BUBBLE | {"remaining": "40", "average": "3000"}
    second = pyapp.run("icm", **fields)["places"][2][1]
    assert f"second place: {second:.2%}" in words(Solved("icm", **fields), player="3")


def test_the_call_is_spelt_out_for_the_player_in_focus():
    """The case bubble-sit-and-go has a factor of 2.9548 here."""
    solved = Solved("icm", **BUBBLE)
    assert "Player 2 needs 74.7% to call Player 1, not 50%" in words(solved, player="2")
    factors = solved.block("all-ins", risk="factors").figure["data"][0]["z"]
    assert factors[1, 0] == pytest.approx(2.9548, abs=1e-4)


KNOCKOUT = {
    "stacks": "Aiko 8000\nBen 30000\nCarla 14000\nDev 22000",
    "payouts": "400 300 200 100",
    "bounties": "360 120 80 200",
    "bounty_paid": "50%",
}


def test_a_bounty_has_its_own_lines_and_a_worth_in_chips():
    """760 in bounties and 600 in prizes above fourth are played for with 74,000 chips."""
    text = words(Solved("icm", **KNOCKOUT, bb="1000"), rival="1")
    assert "Bounties: 30,000 / 74,000 × 760 = 308.11" in text
    assert "+180.00 for the knockout" in text
    assert "180 ÷ 1,360 × 74,000 = 9,794.12 chips, or 9.8 big blinds" in text
    result = pyapp.run("icm", **KNOCKOUT)
    parts = zip(result["prize_equities"], result["bounty_equities"], strict=True)
    assert result["equities"] == [*map(sum, parts)]


@pytest.mark.parametrize("seed", range(6))
def test_required_equity_agrees_with_the_stakes_of_a_played_hand(seed):
    rng = random.Random(seed)
    stacks = [rng.choice([10, 25, rng.randint(1, 60)]) for _ in range(4)]
    fields = {"stacks": " ".join(map(str, stacks)), "payouts": "90 50 30", "bounty_paid": "50%"}
    fields |= {"bounties": "10 40 25 5", "remaining": rng.choice(["", "30"])}
    valuation = Solved("icm", **fields).solution
    stakes = Icm(valuation.players.stacks[:2], valuation.tournament, valuation.players.stacks[2:])
    risked = min(stacks[:2])
    won = np.array([[risked, -risked], [0, 0], [-risked, risked]], dtype=float)
    win, fold, lose = finish(stakes.worth(Outcomes(won)))[:, 0]
    assert valuation.all_ins.required_equity[0, 1] == pytest.approx((fold - lose) / (win - lose))


def test_named_bounties_follow_their_players():
    named = KNOCKOUT | {"bounties": "dev 200, Ben 120, Aiko 360, Carla 80"}
    assert pyapp.run("icm", **named) == pyapp.run("icm", **KNOCKOUT)
    with pytest.raises(pyapp.InputError, match="bounties: Nobody in the stacks is called “Di”"):
        pyapp.run("icm", **KNOCKOUT | {"bounties": "Di 200, Ben 120, Aiko 360, Carla 80"})


@pytest.mark.parametrize("tool", ["icm", "deal"])
def test_a_pasted_knockout_gives_what_the_history_itself_does(tool):
    fields = {"stacks": (SAMPLES / "pokerstars-bounty.txt").read_text(encoding="utf-8-sig")}
    fields["payouts"] = "500 300 200"
    change = load_tool(tool).absorb(fields, "stacks", fields["stacks"])
    pasted, direct = Solved(tool, **fields | change.fields), Solved(tool, **fields)
    assert "Hand #" not in change.fields["stacks"]
    headlines = [present(each.blocks()[:1], {}, "en") for each in (pasted, direct)]
    assert headlines[0] == headlines[1]
    assert change.fields["hero"] in render(pasted.blocks()[0].sentence)
    tables = (each.block("bounties").columns for each in (pasted, direct))
    by_name = [dict(zip(table[0].values, table[-1].values, strict=True)) for table in tables]
    assert by_name[0] == pytest.approx(by_name[1])


def test_the_user_is_found_by_name_or_number():
    for hero in ("Carla", "carla", "3"):
        assert words(Solved("icm", **KNOCKOUT, hero=hero)).startswith("Carla has")
    assert "Nobody in the stacks is called “Zed”" in words(Solved("icm", **KNOCKOUT, hero="Zed"))


def test_the_best_gamma_is_shown_beside_the_one_chosen():
    solved = Solved("icm", **load_tool("icm").examples[0].fields)
    caption = render(solved.block("gamma").readout)
    assert caption == "Gamma 0.25 fits with R² 0.9923. The best gamma is 0.527 (R² 0.9997)."
    assert solved.job.inputs.marks["gamma"].value == pytest.approx(0.527, abs=1e-3)
    assert "1 − 1/beta = 0.26" in words(solved)


def test_a_hand_history_with_too_few_seats_asks_how_many_are_left():
    def asks(focus=None, **fields):
        blocks = Solved("icm", **{"payouts": "10 x 20"} | fields).blocks(**focus or {})
        return any(isinstance(block, Notice) and block.field == "remaining" for block in blocks)

    hand = (SAMPLES / "ggpoker.txt").read_text(encoding="utf-8-sig")
    assert asks(stacks=hand)
    assert asks({"source": "hand"}, stacks="5 4 3")
    assert not asks(stacks="5 4 3")
    assert not asks(stacks=hand, remaining="50")
    assert not asks(stacks=hand, payouts="70 30")


def test_places_and_bubble_factors_stop_at_their_limits():
    assert len(pyapp.run("icm", **BUBBLE, remaining="100")["places"][0]) == 100
    assert pyapp.run("icm", **BUBBLE, remaining="101")["places"] is None
    assert len(pyapp.run("icm", stacks="5 x 10", payouts="7 3")["bubble_factors"]) == 10
    assert pyapp.run("icm", stacks="5 x 11", payouts="7 3")["bubble_factors"] is None


def test_the_outlook_comes_with_the_players_left():
    trace = Solved("icm", **BUBBLE, remaining="60").block("outlook").figure["data"][0]
    assert (trace["x"][0], trace["x"][-1]) == (3, 60)
    assert "outlook" not in [getattr(block, "id", "") for block in Solved("icm", **BUBBLE).blocks()]


@pytest.mark.parametrize(
    "fields",
    [BUBBLE, BUBBLE | {"remaining": "300"}, LARGE, HUGE],
    ids=["table", "lobby", "field", "fitted in steps"],
)
def test_the_link_that_stop_writes_gives_the_same_page(fields, monkeypatch):
    monkeypatch.setattr("pyapp.app.run.monotonic", partial(next, itertools.count(0, 0.005)))
    fields = fields | {"method": "montecarlo", "seed": "3"}
    for steps in (1, 30, 130):
        run = Run("icm", fields | {"trials": "1000000000"})
        while not run.progress.on_stop:
            run.advance()
        for _ in range(steps):
            run.advance()
        again = Solved("icm", **fields, **run.stop())
        assert run.job.result(run.solution) == again.job.result(again.solution)
        assert present(run.job.tool.view(run.solution, {}), {}, "en") == present(
            again.job.tool.view(again.solution, {}), {}, "en"
        )
        assert run.job.inputs.marks == again.job.inputs.marks
    assert run.solution.curve


def test_noise_is_not_taken_for_the_shape_of_the_curve():
    """On this bubble the exact equities bend sharply, and with one prize not at all."""
    rough = {"stacks": "52 50 48 45", "method": "montecarlo", "trials": "20"}
    bubble = [words(Solved("icm", **rough, payouts="1 1 1", seed=str(seed))) for seed in range(8)]
    assert any("its noise may hide one" in text for text in bubble)
    assert not any("close to a straight line" in text for text in bubble)
    for seed in range(8):
        solved = Solved("icm", **rough, payouts="9 1 1 1", seed=str(seed))
        assert "close to a straight line" in words(solved)


def test_a_gamma_at_the_end_of_the_search_says_so():
    assert "stops at 0.999" in words(Solved("icm", stacks="50 30 20", payouts="51 49"))
    assert "stops at" not in words(Solved("icm", stacks="10 9 8 1", payouts="1 1"))


def test_the_outlook_names_no_peak_where_the_winner_takes_all():
    caption = Solved("icm", stacks="9 5 1", payouts="1", remaining="100").block("outlook").caption
    assert render(caption) == "With these prizes, gamma stays at 0 however many players are left."


def test_a_large_field_sends_little_to_the_page():
    assert len(json.dumps(Solved("icm", **LARGE).page())) < 60_000


ODD_VALUES = {
    "stacks": ["1 1", "5 0", "5 0 0 0", "3 2 1", "999999999999999 0.000000000000001 1", "7 x 150",
               "0 x 120\n1\n2", "1 1.0000000000000002 1.0000000000000004", "9 8 7 6 5 4 3 2 1 1 0"],
    "payouts": ["1", "5 5 5", "9 0 0", "999999999999999 0.000000000000001", "1 x 400", "50% 50%",
                "8 4 2 1"],
    "pool": ["", "", "0.000000000000001", "999999999999999"],
    "remaining": ["", "", "", "3", "11", "150", "3000"],
    "average": ["", "", "4", "999999999999999"],
    "bounties": ["", "", "0", "5", "999999999999999"],
    "bb": ["", "0.000000000000001"],
    "gamma": ["", "0", "0.9999999999999999"],
    "method": ["exact", "montecarlo"],
    "trials": ["1", "2", "12"],
}  # fmt: skip


def test_odd_input_gets_a_view_or_a_refusal():
    chooser, solved = random.Random(0), 0
    for _ in range(150):
        job = Job("icm", {name: chooser.choice(texts) for name, texts in ODD_VALUES.items()})
        focus = {"player": chooser.choice(["", "2", "0", "999", "²", "x"])}
        try:
            solutions = [step.partial() for step in job.work(explore=True) if step.partial]
        except pyapp.InputError:
            continue
        solved += 1
        json.dumps(job.result(solutions[-1]), allow_nan=False)
        for solution in (solutions[0], solutions[-1]):
            blocks = present(
                job.tool.view(job.adjusted(solution), focus), focus | {EVERY_TAB: "1"}, "en"
            )
            assert "nan" not in json.dumps(blocks, allow_nan=False).split()
    assert solved > 80


NAMED = {"stacks": "Ana 50\nBo 30\nCy 20", "payouts": "70 30"}


@pytest.mark.parametrize(
    ("more", "pool"),
    [
        ({"bounties": "Bo 300"}, 300),
        ({"bounties": "cy 100\nBo 300"}, 400),
        ({"bounties": "Bo 300", "remaining": "30"}, 30),
        ({"bounties": "300"}, 900),
    ],
)
def test_players_who_are_not_named_have_no_bounty(more, pool):
    assert sum(pyapp.run("icm", **NAMED | more)["bounty_equities"]) == pytest.approx(pool)


def test_a_named_bounty_is_carried_without_spreading_to_the_field():
    solved = Solved("icm", **NAMED, bounties="Bo 300", remaining="30")
    fields = solved.tap(solved.block("tools").buttons[0].command).fields
    assert fields["bounty_pool"] == "300"


@pytest.mark.parametrize("stacks", ["50 30 20", "Bo 50\nBo 30\nCy 20"])
def test_a_named_bounty_needs_one_player_of_that_name(stacks):
    with pytest.raises(pyapp.InputError, match=r"bounties: .*“Bo”"):
        pyapp.run("icm", stacks=stacks, payouts="70 30", bounties="Bo 300")


@pytest.mark.parametrize(("payouts", "first"), [("70 30", 4060), ("$70 $30", 70), ("80 30", 80)])
def test_bare_prizes_that_add_up_to_100_share_the_pool(payouts, first):
    assert pyapp.run("icm", **NAMED | {"payouts": payouts}, pool="5800")["payouts"][0] == first


def test_naming_yourself_stops_following_another_player():
    assert "player" in load_tool("icm").field_named("hero").resets_focus


def test_an_estimate_is_charted_when_the_user_is_far_down_a_long_list():
    fields = {"stacks": "\n".join(map(str, range(300, 100, -1))), "payouts": "70 30", "hero": "150"}
    solved = Solved("icm", **fields, method="montecarlo", trials="20")
    assert render(solved.block("convergence").title) == "The estimate for Player 1"


@pytest.mark.parametrize("tool", ["icm", "deal"])
@pytest.mark.parametrize("pool", ["100万円", "1百万円", "100 万円", "1,000,000  円"])
def test_a_pool_in_yen_keeps_its_sign(tool, pool):
    solved = Solved(tool, stacks="5 5", payouts="70% 30%", pool=pool)
    assert "500,000円" in solved.text()


def test_pasted_prizes_keep_their_sign():
    change = load_tool("deal").absorb({}, "payouts", "順位\t賞金\n1位\t70,000円\n2位\t30,000円")
    assert change.fields["payouts"] == "70000円\n30000円"
