"""Every button that leads on from `icm` or `deal` must land on a scenario that solves."""

import pytest

import pyapp
from pyapp.app.carry_over import carry_over
from pyapp.app.job import Job
from pyapp.core.tool import load_tool
from pyapp.view.blocks import Buttons
from tests.views import Solved

NAMED = {"stacks": "Ann 6000\nBo 0\nCy 2500\nDi 900", "payouts": "50% 30% 20%", "pool": "900"}
FIELD = {"stacks": "5 4 3", "payouts": "9 5 3 2 1", "remaining": "20", "total_chips": "90"}


def carried(solved, **event):
    """The fields of the other tool, which was showing its last example."""
    change = carry_over(solved.edit("carry", **event))
    return {**load_tool(change.tool).examples[-1].fields, **change.fields}


@pytest.mark.parametrize(("tool", "fields"), [("icm", NAMED), ("icm", FIELD), ("deal", NAMED)])
def test_every_button_leads_to_a_result(tool, fields):
    solved = Solved(tool, **fields)
    rows = [block.buttons for block in solved.blocks() if isinstance(block, Buttons)]
    events = [button.command["edit"] for row in rows for button in row if "edit" in button.command]
    assert len(events) >= 2
    for event in events:
        details = {key: value for key, value in event.items() if key != "kind"}
        notes = pyapp.run(event["to"], **carried(solved, **details))["notes"]
        assert not [note for note in notes if "ignored" in note and "apply" not in note]


@pytest.mark.parametrize("stakes", ["icm", "crra"])
@pytest.mark.parametrize("tool", ["potcontrol", "akq", "postflop"])
def test_nothing_stale_is_left_whichever_example_a_game_showed(tool, stakes):
    change = carry_over(Solved("icm", **NAMED).edit("carry", to=tool, stakes=stakes))
    for example in load_tool(tool).examples:
        assert not Job(tool, {**example.fields, **change.fields}).inputs.notes


@pytest.mark.parametrize(("tool", "fields"), [("deal", NAMED), ("payouts", {"fit": "5 3 2"})])
def test_icm_is_exact_after_a_carry(tool, fields):
    before = {"stacks": "3 2 1", "method": "montecarlo", "trials": "10", "seed": "4"}
    result = pyapp.run(
        "icm", **before | carry_over(Solved(tool, **fields).edit("carry", to="icm")).fields
    )
    assert (result["errors"], result["notes"]) == (None, [])


def test_a_carried_gamma_is_not_rounded_up_to_1():
    assert (
        carried(Solved("icm", **NAMED, gamma="0.9999"), to="akq", stakes="crra")["gamma"] == "0.999"
    )


def test_a_hand_takes_its_pot_from_the_two_stacks():
    fields = carried(Solved("icm", **NAMED), to="akq", player="4")
    assert (fields["stakes"], fields["pot"]) == ("icm", "600")
    assert fields["stacks"].splitlines() == ["Di: 600", "Ann: 5700", "Bo: 0", "Cy: 2500"]


def test_the_fitted_gamma_is_carried():
    gamma = pyapp.run("icm", **NAMED)["crra"]["gamma"]
    fields = carried(Solved("icm", **NAMED), to="postflop", stakes="crra")
    assert (fields["stakes"], float(fields["gamma"])) == ("crra", round(gamma, 3))


def test_push_fold_seats_the_player_in_focus_and_keeps_the_rest():
    solved = Solved("icm", stacks=" ".join(map(str, range(101, 113))), payouts="5 3 2")
    fields = carried(solved, to="pushfold", player="12")
    assert fields["stacks"].split() == [*map(str, range(101, 109)), "112"]
    assert fields["others"].split() == ["109", "110", "111"]
    assert (fields["sb"], fields["bb"]) == ("5", "10")


def test_a_deal_keeps_its_reserve_and_unit():
    change = carry_over(Solved("icm", **NAMED).edit("carry", to="deal"))
    assert not {"reserve", "unit"} & set(change.fields)


def test_bounties_follow_their_players():
    solved = Solved("icm", **NAMED, bounties="10 20 30 40", bounty_paid="50%")
    fields = carried(solved, to="akq", player="4")
    assert (fields["bounties"].split(), fields["bounty_paid"]) == (["40", "10", "20", "30"], "50%")
