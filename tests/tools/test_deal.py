import json
import random
from decimal import Decimal

import pytest

import pyapp
from pyapp.words import render
from tests.views import Solved

TABLE = {"stacks": "Ann 90\nBo 5\nCy 5", "payouts": "50 30 20"}


@pytest.mark.parametrize("seed", range(40))
def test_every_split_adds_up_exactly(seed):
    chooser = random.Random(seed)
    players = chooser.choice([2, 3, 6, 9, 40])
    stacks = [1, *(chooser.choice([0, 50, chooser.randint(1, 10**9)]) for _ in range(players - 1))]
    cents = sorted((chooser.randint(1, 10**6) for _ in range(players)), reverse=True)
    prizes = [Decimal(cent) / 100 for cent in cents[: chooser.randint(1, players)]]
    reserve = chooser.choice([0, prizes[0] - [*prizes, 0][1]])
    unit = Decimal(chooser.choice(["0.01", "0.25", "1", "20", "100000"]))
    solved = Solved(
        "deal",
        stacks=" ".join(map(str, stacks)),
        payouts="\n".join(map(str, prizes)),
        reserve=str(reserve),
        unit=str(unit),
    )
    result = solved.job.result(solved.solution)
    for method in ("icm", "chip_chop", "even"):
        amounts = [Decimal(repr(amount)) for amount in result[method]]
        assert sum(amounts) == sum(prizes) - reserve
        assert sum(amount % unit != 0 for amount in amounts) <= 1
        assert min(amounts) >= 0
        json.dumps(solved.page(split=method), allow_nan=False)


def test_heads_up_a_chip_chop_is_icm():
    result = pyapp.run("deal", stacks="7 3", payouts="650 350", reserve="100")
    assert result["icm"] == result["chip_chop"] == [490, 410]


def test_a_chip_chop_above_first_prize_is_noted():
    assert pyapp.run("deal", **TABLE)["notes"] == [
        "A chip chop pays Ann 56, which is more than the first prize of 50."
    ]


def test_odd_money_and_a_coarse_unit_are_noted():
    odd, coarse = pyapp.run("deal", stacks="1 1", payouts="65 60", unit="50")["notes"][::2]
    assert odd.startswith("25 is left over")
    assert "50, which is less than the 60" in coarse


@pytest.mark.parametrize(
    ("fields", "advice"),
    [({"reserve": "20.01"}, "at most 20."), ({"unit": "0.0000000000001"}, "0.000000000001.")],
)
def test_refusals_say_what_would_work(fields, advice):
    with pytest.raises(pyapp.InputError) as refusal:
        pyapp.run("deal", **TABLE, **fields)
    assert [refusal.value.field] == [*fields]
    assert refusal.value.message.endswith(advice)


def test_the_terms_can_be_read_aloud():
    """20 each, and the other 30 by chips."""
    lines = Solved("deal", **TABLE, reserve="10").block("terms", split="chip_chop").lines
    assert [*map(render, lines)] == [
        "Chip chop: 3 players with 100 chips split 90.",
        "Ann (90 chips): 47.00, or 57.00 with the win",
        "Bo (5 chips): 21.50, or 31.50 with the win",
        "Cy (5 chips): 21.50, or 31.50 with the win",
        "This includes the 20 that everyone has locked up.",
        "Play goes on for the last 10.",
    ]


def test_the_reserve_counts_when_a_chip_chop_passes_the_first_prize():
    """40 + (170 − 120) × 0.7 is 75, and the win adds 30."""
    notes = pyapp.run("deal", stacks="70 15 15", payouts="100 60 40", reserve="30")["notes"]
    assert notes == [
        "A chip chop pays Player 1 75, or 105 with the win, which is more than the first prize of"
        " 100."
    ]


def verdict(solved, **focus):
    return render(solved.blocks(**focus)[0].sentence)


def test_unequal_amounts_are_never_called_even():
    solved = Solved("deal", stacks="5 5 5", payouts="500 300 200", unit="20")
    assert solved.job.result()["even"] == [340, 340, 320]
    for split in ("icm", "chip_chop", "even"):
        assert verdict(solved, split=split) == (
            "1,000 does not divide equally in payments of 20, so players take from 320 to 340."
        )
    assert verdict(Solved("deal", stacks="9 1", payouts="60 40"), split="even").startswith(
        "Everyone takes 50 "
    )


def test_percentages_with_no_pool_ask_for_it():
    solved = Solved("deal", **TABLE | {"payouts": "50% 30% 20%"})
    assert "takes 47.95% of the 100%" in verdict(solved)
    assert solved.blocks()[1].field == "pool"
    assert "To read aloud" not in solved.text()
    assert "prize pool?" not in Solved("deal", **solved.fields, pool="900").text()


def test_bounties_are_split_by_chips_or_evenly():
    fields = {"stacks": "50 30 20", "payouts": "70 30", "bounties": "10"}
    result = pyapp.run("deal", **fields)
    assert result["icm"] == [60.18, 41.25, 28.57]
    assert result["chip_chop"] == [65, 39, 26]
    assert result["even"] == [43.34, 43.33, 43.33]
    assert result["notes"] == []
    assert "It settles the 30 in bounties too." in Solved("deal", **fields).text()


def test_the_currency_is_shown_and_yen_are_whole():
    solved = Solved("deal", stacks="5万 3万 2万", payouts="30万円 20万円 10万円")
    assert solved.solution.amounts["icm"].tolist() == [233_929, 197_500, 168_571]
    assert "Player 1 (50,000 chips): 233,929円" in solved.text()


def test_a_prize_table_brings_its_currency():
    table = Solved("payouts", entrants="10", buyin="£20", model="shares", shares="50% 30% 20%")
    change = table.tap(table.block("carry").buttons[1].command)
    assert change.fields["payouts"] == "£100\n£60\n£40"
