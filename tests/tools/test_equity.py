import json

import pytest

import pyapp
from pyapp.app.carry_over import carry_over
from pyapp.app.job import Job
from pyapp.cards.deck import NAMES
from pyapp.words import render
from tests.views import Solved

DRAW = {"hands": "AhAd vs 8c7c", "board": "9c6c2d"}
BUBBLE = {"stakes": "icm", "stacks": "400 900 300 250", "payouts": "500 300 200", "pot": "100"}


def run(**fields):
    return pyapp.run("equity", **fields)


@pytest.mark.parametrize(
    ("fields", "blamed", "cause"),
    [
        ({"hands": "AhAd"}, "hands", "2 to 9"),
        ({"hands": "any;" * 10}, "hands", "not 10"),
        ({"hands": "AhAd; KhAh"}, "hands", "Ah is used twice"),
        ({"hands": "AhAhKsQs; any"}, "hands", "Ah is used twice"),
        ({"board": "Ah7d2c"}, "board", "Ah is used twice"),
        ({"dead": "8c"}, "dead", "8c is used twice"),
        ({"hands": "AAxx; KK"}, "hands", "Hold'em .“KK”., Omaha .“AAxx”."),
        ({"hands": "AAxx; KKxxx"}, "hands", "different games"),
        ({"hands": "AAxx, KK; any"}, "hands", "“kk” is not an Omaha hand"),
        ({"hands": "AA; AA; 72o; AKs"}, "hands", "together: “AA”, “AA”, “AKs”"),
        ({"hands": "AAAx; AAxx"}, "hands", "never be dealt together"),
        ({"hands": "99; any", "dead": "9h9d"}, "hands", "“99” has no hand"),
        ({"hands": "xxxxx;" * 9, "dead": "AsKsQs"}, "dead", "50 of the 52"),
        ({"pot": "10"}, "stack", "required"),
        ({"pot": "10", "stacks": "5"}, "stacks", "2 players"),
    ],
)
def test_refusals_name_the_field_and_the_cause(fields, blamed, cause):
    with pytest.raises(pyapp.InputError, match=cause) as refusal:
        run(**DRAW | fields)
    assert refusal.value.field == blamed


@pytest.mark.parametrize("hands", ["A♥A♦ v. 8♣7♣", "ah ad\r\n8c 7c\r\n", "ＡｈＡｄ 対 ８ｃ７ｃ"])
def test_hands_are_read_as_people_type_them(hands):
    assert run(**DRAW | {"hands": hands})["equities"] == run(**DRAW)["equities"]


def test_wins_and_ties_make_up_the_equity():
    result = run(hands="AsKd; AhKc", board="Qh7h2d")
    # Only two more hearts break the tie.
    assert result["wins"] == pytest.approx([0, 45 / 990])
    assert result["ties"] == pytest.approx([945 / 990] * 2)
    assert (result["errors"], result["trials"]) == ([0, 0], None)


def test_nine_ranges_that_block_each_other_are_simulated_and_a_seed_repeats():
    fields = {"hands": "15%;" * 9, "trials": "3000"}
    result = run(**fields)
    assert (result["exact"], result["trials"]) == (False, 3000)
    assert result["equities"] == pytest.approx([1 / 9] * 9, abs=4 * max(result["errors"]))
    assert result == run(**fields) != run(**fields, seed="1")


def test_stop_writes_trials_that_reproduce_what_was_shown():
    job = Job("equity", {"hands": "AAxx; any; KKxx ds"})
    report = next(report for report in job.work(explore=False) if report.partial)
    again = run(hands="AAxx; any; KKxx ds", **report.on_stop)
    assert job.result(report.partial())["equities"] == again["equities"]


def test_an_all_in_for_chips_follows_the_pot_odds():
    equity = 433 / 990
    all_in = run(**DRAW, pot="100", stack="400")["all_in"]
    assert all_in["needed"] == pytest.approx(4 / 9)
    assert all_in["gain"] == pytest.approx(equity * 900 - 400)
    assert all_in["largest_ratio"] == pytest.approx(equity / (1 - 2 * equity))
    ahead = run(hands="8c7c; AhAd", board="9c6c2d", pot="100", stack="400")["all_in"]
    assert ahead["largest_ratio"] is None
    three = run(hands="AhAd; 8c7c; KsKh", board="9c6c2d", pot="100", stack="400")
    assert three["all_in"]["gain"] == pytest.approx(three["equities"][0] * 1300 - 400)


def test_an_all_in_for_prizes_is_the_difference_in_icm_equity():
    def worth(*stacks):
        return pyapp.run("icm", stacks=" ".join(map(str, stacks)), payouts="500 300 200")[
            "equities"
        ][0]

    result = run(hands="8c7c; AhAd", board="9c6c2d", **BUBBLE)
    win, fold = worth(900, 500, 300, 250), worth(400, 1000, 300, 250)
    assert result["all_in"]["gain"] == pytest.approx(result["wins"][0] * win - fold)
    assert result["all_in"]["needed"] == pytest.approx(fold / win)
    # At the largest ratio, the same 450 chips are split so that folding is as good.
    behind = 450 / (1 + 1 / (2 * result["all_in"]["largest_ratio"]))
    assert worth(behind, 1400 - behind, 300, 250) == pytest.approx(result["wins"][0] * win)


def test_a_bounty_lowers_the_equity_that_a_covering_stack_needs():
    covering = BUBBLE | {"stacks": "900 400 300 250"}
    plain, knockout = (run(**DRAW, **covering, bounties=heads)["all_in"] for heads in ("", "100"))
    assert knockout["needed"] < plain["needed"] - 0.02


def tapped(solved, player, *cards):
    focus = {"player": player, "editing": "cards"}
    for card in cards:
        [cell] = [cell for cell in solved.block("picker", **focus).cells if cell.key == card]
        outcome = solved.tap(cell.command)
        focus |= outcome if isinstance(outcome, dict) else {}
    return outcome.fields


def test_tapping_cards_and_painting_change_only_their_own_player():
    solved = Solved("equity", hands="AhAd; any; KK", board="9c6c2d8s")
    assert tapped(solved, "2", "7c", "Qs", "Qs", "8c") == {"hands": "AhAd\n8c7c\nKK"}
    taken = {
        c.key for c in solved.block("picker", player="2", editing="cards").cells if not c.command
    }
    assert taken == {"Ah", "Ad", "9c", "6c", "2d", "8s"}
    painted = solved.edit("paint", player=2, cells=["QQ"], weight=1)
    assert painted.fields == {"hands": "AhAd\nany\nKK-QQ"}
    assert solved.edit("player", player=0, text="").fields == {"hands": "any\nKK"}
    assert solved.edit("deal", card=NAMES.index("2s")).fields == {"board": "9c6c2d8s2s"}


@pytest.mark.parametrize("hands", ["AA; KK,AK", "AsKs; QhQd; any", "AAxx; any", "AhAd; KsKc"])
@pytest.mark.parametrize("board", ["", "9c6c2d", "9c6c2d8s3h"])
def test_every_kind_of_matchup_has_a_view_for_each_player(hands, board):
    solved = Solved("equity", hands=hands, board=board, trials="2000", pot="10", stack="30")
    for focus in ({}, {"player": "2", "editing": "range"}, {"player": "9", "editing": "cards"}):
        json.dumps(solved.page("ja", **focus), allow_nan=False)
    made = solved.block("categories").columns[1].values
    assert sum(made) == pytest.approx(1)


@pytest.mark.parametrize("stakes", [{}, BUBBLE])
def test_two_known_hands_carry_to_pot_control(stakes):
    solved = Solved("equity", hands="8c7c; AhAd", board="9c6c2d", **stakes)
    change = carry_over(solved.edit("carry", to="potcontrol"))
    assert (change.fields["made"], change.fields["draw"]) == ("AhAd", "8c7c")
    assert pyapp.run("potcontrol", **change.fields)["notes"] == []


def test_two_ranges_carry_to_postflop():
    solved = Solved("equity", hands="TT+,AK; 99,87s", board="9c6c2d8s3h", **BUBBLE)
    change = carry_over(solved.edit("carry", to="postflop"))
    equity = pyapp.run("postflop", **change.fields)["equity"]
    assert equity == pytest.approx(solved.job.result(solved.solution)["equities"])


def test_a_carry_says_what_it_drops_and_what_it_makes_up():
    solved = Solved("equity", hands="8c7c; AhAd", board="9c6c2d", dead="5c")
    made_up, dead = map(render, carry_over(solved.edit("carry", to="potcontrol")).notices)
    assert "made up" in made_up
    assert "dead cards" in dead


def test_each_combination_of_a_range_has_its_equity():
    hands, _, equities = (
        Solved("equity", hands="AKs; QhQd", board="9c6c2d").block("combinations").columns
    )
    alone = pyapp.run("equity", hands="AcKc; QhQd", board="9c6c2d")["equities"][0]
    assert (hands.values[0], equities.values[0]) == ("A♣ K♣", pytest.approx(alone))


def test_one_trial_does_not_claim_to_be_sure():
    assert pyapp.run("equity", hands="AAxx; any", trials="1")["errors"] == [0.5, 0.5]


THREE = BUBBLE | {"hands": "AhAd\nKhKd\nQhQd"}


@pytest.mark.parametrize(
    ("bounties", "heads"),
    [("10 20 30 40", [10, 30, 20, 40]), ("10 20 60", [10, 60, 20, 30]), ("10", [10] * 4)],
)
def test_a_player_who_is_removed_sits_out_with_their_stack_and_bounty(bounties, heads):
    fields = THREE | {"bounties": bounties}
    change = Solved("equity", **fields).edit("player", player=1, text="")
    pot = Solved("equity", **fields | change.fields).solution.pot
    assert (pot.stacks.tolist(), pot.stakes.others.tolist()) == ([400, 300], [900, 250])
    assert pot.stakes.played_for.bounties.heads.tolist() == heads


def test_a_range_that_is_painted_out_starts_afresh_and_never_becomes_any():
    solved = Solved("equity", hands="AhAd\nKK")
    emptied = solved.edit("paint", player=1, cells=["KK"], weight=0)
    assert emptied.fields == {}
    grid = solved.block("picker", player="2", editing="range", **emptied.focus)
    assert not any(any(cell.shares) for cell in grid.cells)
    change = solved.tap({"edit": grid.paint["edit"] | {"cells": ["22"], "weight": 1}})
    assert (change.fields["hands"], change.focus["emptied"]) == ("AhAd\n22", "")


def test_matching_a_short_stack_beside_a_deep_one_is_not_called_an_all_in():
    assert "Matching the shortest stack" in " ".join(Solved("equity", **THREE).text().split())
    shortest = Solved("equity", **THREE | {"stacks": "200 900 300 250"})
    assert "Getting all-in" in " ".join(shortest.text().split())


def test_only_a_player_who_is_covered_pays_a_bounty():
    """The aces always win. The chips and the bounties are both 1,000 in all."""
    fields = {"hands": "AhAd; KhKd", "board": "AsAc2d3h7s", "pot": "100", "stakes": "icm"}
    fields |= {"payouts": "1 1", "bounties": "500"}
    assert run(**fields, stacks="300 600")["all_in"]["winning"] == pytest.approx(400)
