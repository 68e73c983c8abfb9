"""Figures are from The Mathematics of Poker, chapter 7, unless a test says otherwise."""

import json
import random
from dataclasses import replace

import pytest

import pyapp
from pyapp.app.job import Job
from pyapp.view.page import present
from pyapp.words import render
from tests.views import Solved

OUTS = {"pot": "100", "stack": "400", "outs": "15"}
CARDS = {"pot": "100", "stack": "400", "made": "AhAd", "draw": "8c7c", "board": "9c6c2d"}
STUD = OUTS | {"pot": "400", "stack": "120", "betting": "limit", "bets": "60"}
STUD |= {"outs": "8", "unseen": "42"}
BUBBLE = {"pot": "100", "outs": "15", "stakes": "icm"}
BUBBLE |= {"stacks": "1500 400 100 1000", "payouts": "50 30 20"}


def words(fields, **focus):
    return " ".join(Solved("potcontrol", **fields).text(**focus).split())


def test_the_headline_tells_the_line_and_the_tree_prices_each_mistake():
    text = words(STUD)
    assert "the made hand bets 60, the draw raises all-in to 120 and the made hand calls" in text
    assert "Made hand's EV: 297.00" in text
    assert "- Made hand checks EV 290.24, costs 6.76" in text
    assert "- Draw calls EV 91.57, costs 11.43 * Draw raises all-in to 120 EV 103.00" in text


def test_the_arithmetic_gives_the_exact_fraction():
    text = words(OUTS)
    assert "30/45 × 29/44 = 43.9%" in text
    assert "29/66 × 900 − 400 = -4.55" in text
    assert "15/45 × 0.00 + 30/45 × 97.73 = 2150/33 = 65.15" in text


def test_each_next_card_has_its_chance_line_odds_and_ev():
    assert "30 blanks 66.7% bet 100, call 34.1% / 33.3% 97.73" in words(OUTS)


def test_a_fold_is_followed_as_if_it_were_a_call():
    text = words(OUTS | {"stack": "1000", "outs": "4"})
    assert "To the draw, a call is worth -73.33 and a fold 0.00, so it folds." in text


@pytest.mark.parametrize(
    ("bet", "readout"),
    [
        ("", "23.26 earns 72.20"),
        ("23", "23.26 earns 72.20"),
        ("100", "100 earns -4.55"),
        ("1e9", "100 earns -4.55"),
        ("10", "10 earns 68.18"),
        ("-5", "0 earns 65.15"),
        ("nan", "23.26 earns 72.20"),
        ("pot", "23.26 earns 72.20"),
    ],
)
@pytest.mark.parametrize("first", ["made", "draw"])
def test_the_slider_shows_what_is_left_of_any_bet(first, bet, readout):
    solved = Solved("potcontrol", **OUTS, betting="potlimit", first=first)
    assert render(solved.block("bet", bet=bet).readout) == readout


def test_a_pot_sized_bet_opens_the_whole_stack_to_a_raise():
    solved = Solved("potcontrol", **OUTS, betting="potlimit")
    [span] = solved.block("amounts", bet="100").figure["layout"]["shapes"]
    assert (span["x0"], span["x1"]) == (100, 400)
    text = words(solved.fields, bet="100")
    assert "If called, a bet of 100 earns 95.45." in text
    assert "the draw raises all-in to 400 and the made hand calls" in text


def test_the_ratio_table_marks_this_spot():
    """By hand: the draw stops betting at 18/7 pots, and the made hand starts at 51/7."""
    table = next(b for b in Solved("potcontrol", **OUTS).page() if b.get("id") == "lines")
    assert table["rows"][table["highlight"]] == [
        "2.57 to 7.29",
        "the made hand checks and the draw checks",
    ]


def test_real_cards_are_set_beside_counted_outs():
    assert "Real cards check, check 43.7% 61.06 15 outs check, check 43.9% 65.15" in words(CARDS)
    left = {cell.key: cell.value for cell in Solved("potcontrol", **CARDS).block("deck").cells}
    # After the 2♣, two aces and two deuces of the 44 cards fill the made hand up.
    assert (left["Ah"], left["Kc"], left["2c"]) == (None, 0, 4 / 44)


def test_stakes_are_set_beside_chips():
    """The costs follow from the case potcontrol-icm-bubble-made-covers: 1.06 less 0.71."""
    text = words(BUBBLE)
    assert "With these stakes the made hand bets 100, where for chips it checks." in text
    assert "would cost the made hand 0.35 and" in text
    assert "chips check, check 65.15 34.85" in text


def test_gamma_0_changes_nothing():
    text = words(OUTS | {"stakes": "crra", "gamma": "0"})
    assert "is also best for chips" in text
    assert "would cost neither player anything" in text


def test_any_size_is_searched_for_risk_averse_players_and_charted_against_gamma():
    solved = Solved("potcontrol", **OUTS, betting="potlimit", stakes="crra", gamma="0")
    result = solved.job.result(solved.solution)
    assert (result["lines"][0], round(result["ev_made"], 2)) == ("bet 23.26/call", 72.20)
    assert "This round's best line is also best for chips." in " ".join(solved.text().split())
    curve = solved.block("gammas").figure["data"][0]
    bets = dict(zip(curve["x"], curve["y"], strict=True))
    assert round(bets[0], 2) == 23.26
    half = pyapp.run("potcontrol", **solved.fields | {"gamma": "0.5"})
    assert half["lines"][0] == f"bet {bets[0.5]:.2f}/call" != result["lines"][0]
    assert 0 <= half["ev_error"] < 0.5


def test_one_prize_gives_the_chip_answer_with_any_size():
    prize = {"stakes": "icm", "stacks": "400 900 600", "payouts": "2000", "betting": "potlimit"}
    result = pyapp.run("potcontrol", **OUTS | prize)
    assert (result["lines"][0], round(result["ev_made"], 2)) == ("bet 23.26/call", 72.20)


def test_on_the_bubble_the_chip_leader_takes_the_pot_with_any_size():
    """For chips the draw would raise this bet all-in, and the made hand bets only 23.26."""
    result = pyapp.run("potcontrol", **BUBBLE, betting="potlimit")
    assert result["lines"][0] == "bet 100/fold"
    assert result["ev_made"] == pytest.approx(pyapp.run("potcontrol", **BUBBLE)["ev_made"])


def test_five_card_omaha_has_the_equity_that_the_calculator_gives():
    hands = {"made": "AcAdKhKs2h", "draw": "Jc8c7d4hTs", "board": "9c6c2d"}
    ours = pyapp.run("potcontrol", **CARDS | hands)["equity_made"]
    theirs = pyapp.run("equity", hands="AcAdKhKs2h; Jc8c7d4hTs", board="9c6c2d")["equities"]
    assert ours == pytest.approx(theirs[0])


def face_down(fields):
    solved = Solved("potcontrol", **fields)
    change = solved.tap(solved.block("next-tools").buttons[0].command)
    assert change.tool == "postflop"
    return change.fields


def test_the_users_own_cards_and_chips_go_on_to_postflop():
    own = {"pot": "60", "stack": "150", "made": "KhTd", "draw": "5s4s", "board": "Ks7s2d3h"}
    fields = face_down(own | {"first": "draw"})
    assert [fields[name] for name in ("board", "pot", "stack")] == ["Ks7s2d3h", "60", "150"]
    assert ("54s" in fields["oop"], "KTo" in fields["ip"]) == (True, True)
    assert "bet 60" in pyapp.run("postflop", **fields | {"accuracy": "5%"})["frequencies"][""]


def test_counted_outs_take_their_stakes_and_sizes_to_postflop():
    fields = face_down(BUBBLE | {"betting": "limit", "bets": "20 40"})
    assert fields["stacks"].split() == ["1500", "400", "100", "1000"]
    assert (fields["stakes"], fields["payouts"], fields["board"]) == ("icm", "50 30 20", "9c6c2d")
    assert (fields["oop_bets"], fields["turn_bets"], fields["lock"]) == ("20", "40", "")


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        (CARDS | {"board": "9c6cAh"}, "board", "Ah is used twice"),
        (CARDS | {"draw": "Ad7c"}, "draw", "Ad is used twice"),
        (CARDS | {"outs": "15"}, "outs", "cannot be used together"),
        (CARDS | {"draw": "8c7c5s4s"}, "draw", "has 2 cards and the draw has 4"),
        (CARDS | {"board": "9c6c2d3d4d"}, "board", "has 5 cards"),
        (CARDS | {"board": ""}, "board", "required"),
        (CARDS | {"cards": "1"}, "cards", "it is 2"),
        (CARDS | {"unseen": "42"}, "unseen", "it is 45"),
        (OUTS | {"outs": "46"}, "outs", "more outs than the 45 unseen"),
        (OUTS | {"outs": ""}, "outs", "or both hands and the board"),
        (OUTS | {"outs": "1", "unseen": "1"}, "unseen", "at least 2"),
        (OUTS | {"pot": "0"}, "pot", "above 0"),
        (OUTS | {"stack": "1e9", "betting": "nolimit"}, "stack", "factor of 1,000,000"),
        (STUD | {"bets": ""}, "bets", "required"),
        (STUD | {"bets": "10 20 40"}, "bets", "at most two rounds"),
    ],
)
def test_impossible_input_is_refused_with_its_cause(fields, field, cause):
    with pytest.raises(pyapp.InputError, match=cause) as refusal:
        pyapp.run("potcontrol", **fields)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("fields", "note"),
    [
        (OUTS | {"betting": "nolimit"}, "no minimum bet"),
        (CARDS | {"unseen": "45"}, "(unseen) does not apply"),
        (CARDS | {"made": "8c7c", "draw": "AhAd"}, "already ahead"),
        (STUD | {"bets": "60 120", "cards": "1"}, "the first bet size is used"),
    ],
)
def test_assumptions_are_noted(fields, note):
    assert any(note in each for each in pyapp.run("potcontrol", **fields)["notes"])


def odd_scenario(seed):
    pick = random.Random(seed).choice
    amounts = [
        "1e-15",
        "0.001",
        "0.3",
        "1",
        "33.33",
        "100",
        "100",
        "400",
        "400",
        "1300",
        "1e8",
        "1e15",
    ]
    hands = [("AhAd", "8c7c", "9c6c2d"), ("AhKd", "AsKc", "QsJsTs2d"), ("2c3d", "2h3s", "AhKhQd")]
    fields = {"pot": pick(amounts), "stack": pick(amounts), "first": pick(["made", "draw"])}
    fields |= {"betting": pick(["limit", "pot", "potlimit", "nolimit"])}
    fields |= {"bets": f"{pick(amounts)} {pick(amounts)}", "cap": pick(["1", "4", "20"])}
    if seed % 4:
        fields |= {"outs": pick(["0", "1", "2", "15", "22", "44"]), "cards": pick("12")}
        fields |= {"unseen": pick(["", "", "2", "44", "100"])}
    else:
        fields |= dict(zip(("made", "draw", "board"), pick(hands), strict=True))
    fields |= {"stakes": pick(["chips", "crra", "icm"]), "gamma": pick(["0", "0.5", "0.999999"])}
    if fields["stakes"] != "chips":
        fields["stacks"] = " ".join(pick(amounts) for _ in range(pick([2, 3, 5])))
    return fields | {"payouts": pick(["1", "10 10 10 10 10", "10 10", "50 30 20"])}


def field_to_blame(fields):
    """By the manual's limits."""

    def is_beyond(amount, widest):
        ratio = float(amount) / float(fields["pot"])
        return max(ratio, 1 / ratio) > 1.001 * widest

    name, betting = "stacks" if "stacks" in fields else "stack", fields["betting"]
    stack = min(map(float, fields[name].split()[:2]))
    if is_beyond(stack, 1e12 if betting in ("limit", "pot") else 1e6):
        return name
    cards = int(fields.get("cards") or 5 - len(fields["board"]) // 2)
    if "outs" in fields and int(fields["outs"]) > int(fields["unseen"] or 43 + cards):
        return "outs"
    if betting == "limit" and any(is_beyond(bet, 1e12) for bet in fields["bets"].split()[:cards]):
        return "bets"
    return None


@pytest.mark.parametrize("seed", range(80))
def test_odd_input_ends_in_a_refusal_or_in_views_at_every_stage(seed):
    job = Job("potcontrol", odd_scenario(seed))
    work, solutions = job.work(explore=True), []
    try:
        while True:
            if partial := next(work).partial:
                solutions.append(partial())
    except pyapp.InputError as refusal:
        assert refusal.field == field_to_blame(odd_scenario(seed))  # noqa: PT017
        return
    except StopIteration as end:
        solutions.append(end.value)
    assert field_to_blame(odd_scenario(seed)) is None
    result = job.result(solutions[-1])
    assert result["lines"]
    assert min(result["ev_made"], result["ev_draw"]) >= 0
    for solution in solutions:
        blocks = job.tool.view(solution, {"bet": str(seed)})
        json.dumps(present(blocks, {}, "ja"), allow_nan=False)


def test_outs_beside_real_cards_are_refused_with_what_to_clear():
    with pytest.raises(pyapp.InputError) as refusal:
        pyapp.run("potcontrol", **OUTS, made="Ah", board="9c")
    assert "clear “Outs”. To count outs, clear “Made hand”, “Board”." in str(refusal.value)


def test_a_pot_that_changes_no_prize_is_pointed_out():
    assert "adds nothing" in Solved("potcontrol", **BUBBLE | {"payouts": "5 x 4"}).text()
    assert "adds nothing" not in Solved("potcontrol", **BUBBLE).text()


def test_a_rough_search_is_owned_up_to_beside_the_verdict():
    solved = Solved("potcontrol", **OUTS, betting="potlimit", stakes="crra", gamma="0")
    assert "rough guide" not in solved.text()
    play = solved.solution.play
    rough = replace(play, error=play.error._replace(ev=2.0))
    solved.solution = replace(solved.solution, play=rough)
    assert "moves an EV by 2.00" in " ".join(solved.text().split())
