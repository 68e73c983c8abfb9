import json
import random
import re
from fractions import Fraction
from urllib.parse import urlencode

import pytest

import pyapp
from pyapp.core.tool import load_tool
from pyapp.tools.payouts import TOOL
from pyapp.view.blocks import edit
from pyapp.view.export import as_csv
from pyapp.view.terminal import as_text
from pyapp.words import render
from tests.views import Solved

NIGHT, _, _, _, HUNDRED, CLUB, MAJOR, WSOP = (dict(example.fields) for example in TOOL.examples)
POWER = {"model": "power", "pool": "1000", "paid": "10", "min_cash": "10"}
ANCHORED = POWER | {"model": "anchored"}
TIGHT = POWER | {"rounding": "nice"}


def run(fields, **changes):
    return pyapp.run("payouts", **fields | changes)


def offer_in(error):
    """A refusal ends with the value that would work."""
    found = re.search(r"(?:at most|at least|such as|Use) ([\d,.]*\d)\.$", error.message)
    return found and found[1]


@pytest.mark.parametrize(
    ("fields", "blamed", "offer", "just_past"),
    [
        (POWER | {"first": "2000"}, "first", "910", "910.01"),
        (POWER | {"first": "150%"}, "first", "910", "910.01"),
        (POWER | {"first": "5", "paid": "3"}, "first", "333.34", "333.33"),
        (ANCHORED | {"first": "100"}, "first", "110", "109.99"),
        (ANCHORED | {"first": "600", "paid": "2"}, "first", "990", "989.99"),
        (POWER | {"first": "600", "paid": "1"}, "first", "1,000", "999.99"),
        (POWER | {"first": "400", "min_cash": "200"}, "min_cash", "66.66", "66.67"),
        ({"pool": "1000", "paid": "3", "min_cash": "400"}, "min_cash", "333.33", "333.34"),
        ({"entrants": "20", "buyin": "10", "rake": "10%", "paid": "100%"}, "min_cash", "9", "9.01"),
        ({"entrants": "9", "buyin": "10", "paid": "10"}, "paid", "9", "10"),
        ({"entrants": "5000000", "buyin": "10"}, "paid", "200,000", "200001"),
        (HUNDRED | {"pool": "1e13", "rounding": "0.01"}, "rounding", "0.10", "0.09"),
        (POWER | {"paid": "3", "rounding": "nice", "tiers": "1"}, "tiers", "2", "1"),
        (TIGHT | {"pool": "223", "paid": "19", "min_cash": "11.7"}, "min_cash", "10", "11.7"),
        (TIGHT | {"pool": "1", "paid": "7", "min_cash": "0.05"}, "rounding", "0.001", "nice"),
    ],
)
def test_a_refusal_offers_the_nearest_value_that_works(fields, blamed, offer, just_past):
    with pytest.raises(pyapp.InputError) as refusal:
        run(fields)
    assert (refusal.value.field, offer_in(refusal.value)) == (blamed, offer)
    assert run(fields, **{blamed: offer})["prizes"]
    with pytest.raises(pyapp.InputError):
        run(fields, **{blamed: just_past})


def random_fields(rng):
    amounts = ["0.01", "0.25", "1", "5.5", "11", "12.3456", "100", "109", "2500", "1e6", "1e12"]
    rare = ["0", "1e-15", "1e15", "1e308", "-1", "x", "50%"]
    choices = {
        "entrants": ["1", "2", "9", "45", "137", "137", "300"],
        "buyin": [*amounts, "$100+10", "5.5+20"],
        "rake": ["", "", "9.09%", "10", "99.9%"],
        "guarantee": ["", "", "", "1000", "12345.67"],
        "pool": [""] * 20 + amounts,
        "paid": ["", "", "1", "2", "3", "7", "15%", "40"],
        "extras": ["", "", "22 x 50", "3 x 0.333+1, 7 x 20"],
        "model": ["geometric", "power", "anchored", "standard", "standard", "shares", "satellite"],
        "shares": [
            "100%",
            "50% 30% 20%",
            "33.3% x 3",
            "9 5 5 1 1 1",
            "40% 20% x 3",
            "Ticket + 9\nTicket\n1",
        ],
        "ticket": amounts,
        "save": ["", "", "", *amounts[:5]],
        "save_from": ["", "1", "2"],
        "beta": ["", "", "1", "1.0000001", "1.35", "40"],
        "first": [""] * 6 + ["30%", "100%", *amounts],
        "min_cash": [""] * 10 + amounts,
        "rounding": ["", "", "0.01", "0.25", "5", "1000", "nice", "auto"],
        "tiers": ["", "1", "2", "5"],
    }
    return {
        name: rng.choice(texts if rng.random() < 0.97 else rare) for name, texts in choices.items()
    }


def after_taking_offers(fields):
    """The solution once each offer is typed in, or None for a refusal that has no number."""
    taken = []
    while True:
        try:
            return Solved("payouts", **fields)
        except pyapp.InputError as error:
            refusal = error
        assert refusal.field in fields
        if not (offer := offer_in(refusal)):
            return None
        assert (refusal.field, refusal.reason.template) not in taken, fields
        taken.append((refusal.field, refusal.reason.template))
        fields = fields | {refusal.field: offer}


@pytest.mark.parametrize("seed", range(4))
def test_any_request_ends_in_a_table_that_adds_up(seed):
    rng = random.Random(seed)
    solutions = [after_taking_offers(random_fields(rng)) for _ in range(100)]
    assert sum(map(bool, solutions)) > 45
    for solved in filter(None, solutions):
        result = solved.job.result(solved.solution)
        prizes = result["prizes"]
        assert prizes == sorted(prizes, reverse=True), solved.fields
        assert sum(Fraction(repr(prize)) for prize in prizes) == Fraction(repr(result["pool"]))
        assert prizes[-1] >= 0
        assert sum(result["ideal"]) == pytest.approx(result["pool"], rel=1e-11)
        page = json.dumps([result, solved.page(rng.choice(["en", "ja"]))], allow_nan=False)
        assert not re.search(r"\b(nan|inf)\b", page), solved.fields


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (CLUB, "an overlay of 2,670"),
        (HUNDRED | {"beta": "1.6"}, "steepest beta that pays it is 1.4521."),
        (HUNDRED | {"beta": "1.6", "rounding": "nice"}, "the lowest prizes were raised"),
        (HUNDRED | {"beta": "10"}, "From 6th place down, the prize is nothing"),
        (HUNDRED | {"min_cash": "1000"}, "too small to pay every place"),
        (HUNDRED | {"beta": "", "min_cash": "104", "rounding": "25"}, "Rounding took it there"),
        (HUNDRED | {"rounding": "7"}, "The last 5 of the pool"),
        (HUNDRED | {"pool": "5000"}, "(rake) does not apply"),
        (HUNDRED | {"model": "power"}, "No first prize was given, so it is 2,900"),
        (CLUB | {"first": "3900"}, "1st place 4,000, not 3,900"),
        (CLUB | {"min_cash": "210"}, "20th place 225, not 210"),
        (HUNDRED | {"pool": "9005", "min_cash": "90", "rounding": "nice"}, "far below the curve"),
        ({"fit": "50 30 20 0"}, "Prizes of 0"),
    ],
)
def test_notes(fields, words):
    assert words in " ".join(run(fields)["notes"])


@pytest.mark.parametrize("beta", ["1.352", "1,352", "１.３５２"])
def test_three_decimals_in_beta_are_never_thousands(beta):
    assert run(HUNDRED, beta=beta)["beta"] == 1.352


def test_dragging_beta_adds_no_note():
    assert run(HUNDRED, beta="1.352")["notes"] == []


def test_a_large_field_is_pointed_to_the_other_curves():
    assert "pays the winner little" in Solved("payouts", entrants="5000", buyin="10").text()
    assert "pays the winner little" not in Solved("payouts", entrants="100", buyin="10").text()


def test_a_share_of_the_entrants_is_not_rounded_up_by_float_noise():
    assert len(run(HUNDRED, paid="7%")["prizes"]) == 7


def test_the_club_keeps_its_three_promises_in_published_tiers():
    solved = Solved("payouts", **CLUB)
    rows = [(render(places), prize) for places, prize in solved.block("sheet").rows]
    assert (rows[0], rows[-1]) == (("1st", "4,000"), ("18th–20th", "200"))


def test_a_note_names_the_tier_that_is_not_nice():
    result = run(CLUB, guarantee="")
    [odd] = {prize for prize in result["prizes"] if prize % 25}
    [note] = [note for note in result["notes"] if "nice amounts" in note]
    assert re.search(rf"for {result['prizes'].index(odd) + 1}\w\w.* is {odd:,.0f}\.$", note)


@pytest.mark.parametrize("paid", ["2", "10", "1000", "200000"])
def test_the_slider_marks_beta_max_well_inside_its_scale(paid):
    solved = Solved("payouts", entrants="1000000", buyin="10", paid=paid)
    mark = solved.job.inputs.marks["beta"]
    assert mark.value == solved.job.result(solved.solution)["beta_max"]
    assert 0.19 < (mark.value - 1) / (mark.scale.high - 1) < 0.51
    assert (mark.value - 1) / mark.scale.step > 30


@pytest.mark.parametrize("target", ["icm", "deal"])
@pytest.mark.parametrize("fields", [HUNDRED, MAJOR, WSOP, HUNDRED | {"beta": "10"}])
def test_prizes_carry_over_to_every_example_in_a_short_link(fields, target):
    solved = Solved("payouts", **fields)
    change = solved.tap(edit("carry", to=target))
    assert change.tool == target
    assert len(urlencode({name: text for name, text in change.fields.items() if text})) < 400
    for example in load_tool(target).examples:
        result = pyapp.run(target, **{**example.fields, **change.fields})
        paid = [prize for prize in solved.solution.prizes if prize][: len(result["stacks"])]
        assert result["payouts"][: len(paid)] == paid


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("fields", [NIGHT, NIGHT | {"save": "110"}, HUNDRED, CLUB, MAJOR])
def test_the_exported_table_and_the_posted_text_read_back(fields, language):
    solved = Solved("payouts", **fields)
    posted = as_text([solved.block("sheet")], language)
    for text in (posted, as_csv(solved.block("prizes"), language).decode("utf-8-sig")):
        assert Solved("payouts", fit=text).solution.prizes.tolist() == run(fields)["prizes"]


@pytest.mark.parametrize(
    "table", ["70 30", "5 x 9", "50% 30% 20%", "1e15 1e-15", "1e15 1 1e-15", "9 9 9 1", "9 1 1 1"]
)
def test_any_table_can_be_fitted(table):
    solved = Solved("payouts", fit=table)
    for scale in ("", "log", "plain", "?"):
        page = json.dumps(solved.page(places=scale), allow_nan=False)
        assert not re.search(r"\b(nan|inf)\b", page)
    assert solved.job.result()["beta"] >= 1


def test_one_prize_cannot_be_fitted():
    with pytest.raises(pyapp.InputError, match="fit: Give at least two"):
        run({"fit": "100 0"})


def test_a_fitted_table_leads_to_a_design_with_the_same_ends_and_pool():
    button = Solved("payouts", **WSOP).block("carry").buttons[-1]
    result = run(WSOP, **button.command["edit"]["fields"])
    assert (result["prizes"][0], result["prizes"][-1], result["pool"]) == (8e6, 1e6, 25_432_920)


def test_a_view_of_200000_places_stays_small():
    solved = Solved("payouts", pool="1e10", paid="200000", min_cash="1", rounding="0.01")
    assert len(json.dumps(solved.page())) < 60_000


@pytest.mark.parametrize(
    ("prizes", "verdict"),
    [
        ("65 35", "none is better"),
        ("50 30 20", "Of the others, Geometric is closer"),
        ("40 20 10", "Geometric is the closest"),
    ],
)
def test_a_curve_that_cannot_miss_is_not_called_the_best(prizes, verdict):
    assert verdict in " ".join(Solved("payouts", fit=prizes).text().split())


@pytest.mark.parametrize("model", ["geometric", "anchored", "power", "standard"])
@pytest.mark.parametrize("rounding", ["", "1", "auto"])
@pytest.mark.parametrize(("pool", "least"), [(1000, 22.2), (437.5, 5.4), (115, 11.25)])
def test_rounding_keeps_a_fractional_minimum_cash(model, rounding, pool, least):
    fields = {"pool": str(pool), "paid": "10", "min_cash": str(least), "rounding": rounding}
    prizes = pyapp.run("payouts", model=model, **fields)["prizes"]
    assert prizes == sorted(prizes, reverse=True)
    assert prizes[-1] >= least
    assert sum(prizes) == pytest.approx(pool, abs=1e-9)
    if pool == 1000:
        assert all(prize % 1 == 0 for prize in prizes)


def test_a_first_prize_that_was_asked_for_does_not_make_up_the_minimum_cash():
    fields = {"pool": "1000", "paid": "30", "first": "500", "min_cash": "12.1"}
    prizes = pyapp.run("payouts", model="anchored", **fields)["prizes"]
    assert (prizes[0], prizes[-1], sum(prizes)) == (500, 13, 1000)
